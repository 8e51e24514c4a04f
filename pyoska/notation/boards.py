"""Boards as people write them.

Inside the package a board is `Rows`: a tuple of strings of 'w', 'b' and '-'.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from pyoska.errors import InputError
from pyoska.notation.arguments import MAX_TEXT, SIZES, quoted
from pyoska.notation.printed import find_board
from pyoska.notation.rows import ROW_COUNTS, cells, check_row_count, checked
from pyoska.notation.rows import Rows as Rows
from pyoska.notation.rows import row_lengths as row_lengths


class Array(Protocol):
    """Anything that can turn itself into lists, such as a NumPy array."""

    def tolist(self) -> Any: ...
    def __getitem__(self, index: int, /) -> Any: ...


Board = str | Array | Sequence[str] | Sequence[Sequence[str | int] | Array]
Nested = list[list[str | int]]
B = TypeVar("B", str, list[str], Nested, Board)  # A board comes back as the kind that went in.
Writer = Callable[[Sequence[str]], B]
_SHAPES = {tuple(row_lengths(size)) for size in SIZES}


def read_board(board: B) -> tuple[Rows, Writer[B]]:
    """The rows of a board in any notation, and the function that writes that kind of notation."""
    rows = read_rows(board)
    write: Any = as_text
    if not isinstance(board, str):
        write = list if all(isinstance(row, str) for row in _as_list(board, "")) else as_nested
    return rows, write


def read_rows(board: object) -> Rows:
    if rows := _standard_rows(board):
        return rows
    if isinstance(board, str):
        return find_board(board)
    listed = _as_list(board, "a board is text or a list of rows")
    if len(listed) > ROW_COUNTS[-1]:
        check_row_count(len(listed))
    listed = [_as_list(r, f"row {n} must be a string or a list") for n, r in enumerate(listed, 1)]
    if max(map(len, listed), default=0) > MAX_TEXT:
        raise InputError(f"a row is far too long: it has at most {SIZES[-1]} squares")
    return checked([cells(row) if isinstance(row, str) else row for row in listed])


def as_text(rows: Sequence[str]) -> str:
    return "/".join(rows)


def as_nested(rows: Sequence[str]) -> Nested:
    return [[0 if cell == "-" else cell for cell in row] for row in rows]


def as_prolog(rows: Sequence[str]) -> str:
    return "[[" + "],[".join(map(",".join, rows)).replace("-", "0") + "]]"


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


def _as_list(value: Any, complaint: str) -> Sequence[Any]:
    """A list, a tuple or a string as it is, and anything with `tolist`, like an array, as lists."""
    listed = value.tolist() if callable(getattr(value, "tolist", None)) else value
    if not isinstance(listed, Sequence) or isinstance(listed, bytes | bytearray):
        raise InputError(f"{complaint}, not {quoted(value)}")
    return listed
