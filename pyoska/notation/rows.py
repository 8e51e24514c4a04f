"""The squares of a row, how a row is told from other text, and the shape that makes a board."""

import numbers
import re
from collections.abc import Sequence

from pyoska.errors import InputError
from pyoska.notation.arguments import SIZES, quoted

Rows = tuple[str, ...]

CELLS = {"w": "w", "W": "w", "b": "b", "B": "b", "0": "-", "-": "-", ".": "-", "_": "-"}
QUOTES = str.maketrans('\u2018\u2019\u201c\u201d"', "'" * 5, "\ufeff\u200b")
_NUMBER_OR_MOVE = re.compile(r"-?(?:0\.[0-9]*|[1-9][0-9]*(?:[-x.][0-9]+)?)(?:m?s|\.)?")


def row_lengths(size: int) -> list[int]:
    return [abs(row - size + 2) + 2 for row in range(2 * size - 3)]


def cells(row: str) -> list[str]:
    """A row's cells. They stand between its commas if it has any, or else each is one character."""
    row = row.translate(QUOTES).strip().removesuffix(",")
    if "," in row:
        return [unquoted(cell.strip()) for cell in row.split(",")]
    return [cell for word in row.split() for cell in unquoted(word)]


def slashed(line: str) -> list[list[str]]:
    return [cells(row) for row in line.strip().removesuffix("/").split("/")]


def unquoted(word: str) -> str:
    return word[1:-1] if len(word) > 2 and word[0] == word[-1] == "'" else word


def is_row(row: list[str]) -> bool:
    """Whether these cells are meant as a row, perhaps a mistyped one, and not as a word."""
    odd = [cell for cell in row if cell not in CELLS]
    if len(row) < 2 or len(set(odd)) > 2 or _NUMBER_OR_MOVE.fullmatch("".join(row)):
        return False
    return 2 * len(odd) < len(row) or (len(row) > 2 and len(set(odd)) == 1 and odd[0].isalpha())


def checked(board: Sequence[Sequence[object]]) -> Rows:
    """The rows in our own spelling. End rows that are equally long tell which size was meant."""
    rows = tuple(
        "".join(_square(cell, number, place) for place, cell in enumerate(row, 1))
        for number, row in enumerate(board, 1)
    )
    size = len(rows[0]) if len(rows) > 1 else 0
    if size in SIZES and size == len(rows[-1]) and len(rows) != 2 * size - 3:
        raise InputError(f"a board of size {size} needs {2 * size - 3} rows, not {len(rows)}")
    if len(rows) == 1:
        raise InputError("the board has only 1 row; put / or a new line between its rows")
    if len(rows) not in (2 * size - 3 for size in SIZES):
        raise InputError(f"a board needs an odd number of rows from 3 to 49, not {len(rows)}")
    for number, needed in enumerate(row_lengths((len(rows) + 3) // 2), 1):
        if (count := len(rows[number - 1])) != needed:
            squares = "square" if count == 1 else "squares"
            raise InputError(f"row {number} has {count} {squares} and needs {needed}")
    if not "".join(rows).strip("-"):
        raise InputError("the board has no pieces")
    return rows


def _square(cell: object, row: int, place: int) -> str:
    if isinstance(cell, str) and cell in CELLS:
        return CELLS[cell]
    if isinstance(cell, numbers.Integral) and not isinstance(cell, bool) and not int(cell):
        return "-"
    raise InputError(f"row {row}, square {place} is {quoted(cell)}; write w, b, or - for empty")
