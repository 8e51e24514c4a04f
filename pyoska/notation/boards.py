"""Boards as people write them.

Inside the package a board is `Rows`: a tuple of strings of 'w', 'b' and '-'.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from pyoska.errors import InputError
from pyoska.notation.arguments import SIZES, quoted
from pyoska.notation.printed import find_board
from pyoska.notation.rows import Rows as Rows
from pyoska.notation.rows import cells, checked

MOST_ROWS = 2 * max(SIZES) - 3


class Array(Protocol):
    """Anything that can turn itself into lists, such as a NumPy array."""

    def tolist(self) -> Any: ...
    def __getitem__(self, index: int, /) -> Any: ...


Board = str | Array | Sequence[str] | Sequence[Sequence[str | int] | Array]
Nested = list[list[str | int]]
B = TypeVar("B", str, list[str], Nested, Board)  # A board comes back as the kind that went in.
Writer = Callable[[Sequence[str]], B]


def read_board(board: B) -> tuple[Rows, Writer[B]]:
    """The rows of a board in any notation, and the function that writes that kind of notation."""
    rows = read_rows(board)
    write: Any = as_text
    if not isinstance(board, str):
        write = list if all(isinstance(row, str) for row in _as_list(board, "")) else as_nested
    return rows, write


def read_rows(board: object) -> Rows:
    if isinstance(board, str):
        return find_board(board)[0]
    listed = _as_list(board, "a board is text or a list of rows")
    if len(listed) > MOST_ROWS:
        raise InputError(f"a board has at most {MOST_ROWS} rows, not {len(listed)}")
    listed = [_as_list(r, f"row {n} must be a string or a list") for n, r in enumerate(listed, 1)]
    return checked([cells(row) if isinstance(row, str) else row for row in listed])


def as_text(rows: Sequence[str]) -> str:
    return "/".join(rows)


def as_nested(rows: Sequence[str]) -> Nested:
    return [[0 if cell == "-" else cell for cell in row] for row in rows]


def as_prolog(rows: Sequence[str]) -> str:
    return "[[" + "],[".join(map(",".join, rows)).replace("-", "0") + "]]"


def _as_list(value: Any, complaint: str) -> Sequence[Any]:
    """A list, a tuple or a string as it is, and anything with `tolist`, like an array, as lists."""
    listed = value.tolist() if callable(getattr(value, "tolist", None)) else value
    if not isinstance(listed, Sequence) or isinstance(listed, bytes | bytearray):
        raise InputError(f"{complaint}, not {quoted(value)}")
    return listed
