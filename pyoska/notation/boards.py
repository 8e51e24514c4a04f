"""Boards as people write them.

Inside the package a board is `Rows`: a tuple of strings of 'w', 'b' and '-'.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeGuard, TypeVar

from pyoska.errors import InputError
from pyoska.notation.arguments import MAX_TEXT, SIZES, quoted
from pyoska.notation.printed import find_board
from pyoska.notation.rows import ROW_COUNTS, cells, check_row_count, checked
from pyoska.notation.rows import Rows as Rows
from pyoska.notation.rows import row_lengths as row_lengths

Board = str | Sequence[str] | Sequence[Sequence[str | int]]
Nested = list[list[str | int]]
Written = str | list[str] | Nested  # a board as it comes back
B = TypeVar("B", str, list[str], Nested)
Writer = Callable[[Sequence[str]], Any]
_SHAPES = {tuple(row_lengths(size)) for size in SIZES}


def read_board(board: object) -> tuple[Rows, Writer]:
    """The rows of a board in any notation, and the function that writes that kind of notation."""
    if rows := _standard_rows(board):
        return rows, as_text if isinstance(board, str) else list
    if isinstance(board, str):
        return find_board(board), as_text
    if not _is_list(board := _plain(board)):
        raise InputError(f"a board is text or a list of rows, not {quoted(board)}")
    if len(board) > ROW_COUNTS[-1]:
        check_row_count(len(board))
    board = [_plain(row) for row in board]
    for number, row in enumerate(board, 1):
        if not (isinstance(row, str) or _is_list(row)):
            raise InputError(f"row {number} must be a string or a list, not {quoted(row)}")
        if len(row) > MAX_TEXT:
            raise InputError(f"row {number} is too long: a row has at most {SIZES[-1]} squares")
    rows = checked([cells(row) if isinstance(row, str) else row for row in board])
    return rows, list if all(isinstance(row, str) for row in board) else as_nested


def read_rows(board: object) -> Rows:
    return read_board(board)[0]


def as_text(rows: Sequence[str]) -> str:
    return "/".join(rows)


def as_nested(rows: Sequence[str]) -> Nested:
    return [[0 if cell == "-" else cell for cell in row] for row in rows]


def as_prolog(rows: Sequence[str]) -> str:
    return "[[" + "],[".join(map(",".join, rows)).replace("-", "0") + "]]"


def from_prolog(rows: Sequence[str]) -> list[str]:
    """Rows as Prolog's replies spell them, with 0 for an empty square."""
    return [row.replace("0", "-") for row in rows]


def _standard_rows(board: Any) -> Rows | None:
    """Most boards are correct and already in our spelling, so this reads those quickly."""
    if type(board) is str:
        board = board.split("/", ROW_COUNTS[-1])
    if type(board) not in (list, tuple) or len(board) > ROW_COUNTS[-1]:
        return None
    if set(map(type, board)) != {str} or tuple(map(len, board)) not in _SHAPES:
        return None
    squares = "".join(board)
    return tuple(board) if squares.strip("-") and not squares.strip("wb-") else None


def _plain(value: Any) -> Any:
    """A NumPy array, or anything else that has `tolist`, as plain lists."""
    return value.tolist() if callable(getattr(value, "tolist", None)) else value


def _is_list(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)
