"""The squares of a row, and the shape that rows must have to be a board."""

import numbers
from collections.abc import Sequence

from pyoska.errors import InputError
from pyoska.notation.arguments import SIZES, quoted

Rows = tuple[str, ...]

ROW_COUNTS = [2 * size - 3 for size in SIZES]
CELLS = {"w": "w", "W": "w", "b": "b", "B": "b", "0": "-", "-": "-", ".": "-", "_": "-"}
TYPOGRAPHY = str.maketrans('\u2018\u2019\u201c\u201d"', "'" * 5, "\ufeff\u200b")


def row_lengths(size: int) -> list[int]:
    return [abs(row - size + 2) + 2 for row in range(2 * size - 3)]


def cells(row: str) -> Sequence[str]:
    """A row's cells: between its commas if it has any, else one to a character."""
    if not row.strip("wb-"):
        return row
    row = row.translate(TYPOGRAPHY).strip().removesuffix(",")
    if "," in row:
        return [unquoted(cell.strip()) for cell in row.split(",")]
    return [cell for word in row.split() for cell in unquoted(word)]


def unquoted(word: str) -> str:
    return word[1:-1] if len(word) > 2 and word[0] == word[-1] == "'" else word


def checked(board: Sequence[Sequence[object]]) -> Rows:
    rows = tuple(_row(row, number) for number, row in enumerate(board, 1))
    size = len(rows[0]) if rows else 0
    if len(rows) > 1 and size == len(rows[-1]) and size in SIZES:
        if len(rows) != 2 * size - 3:
            raise InputError(f"a board of size {size} needs {2 * size - 3} rows, not {len(rows)}")
    elif len(rows) in ROW_COUNTS:
        size = (len(rows) + 3) // 2
    else:
        raise row_count_error(len(rows))
    for number, (row, needed) in enumerate(zip(rows, row_lengths(size), strict=True), 1):
        if len(row) != needed:
            squares = "square" if len(row) == 1 else "squares"
            raise InputError(f"row {number} has {len(row)} {squares} and needs {needed}")
    if not "".join(rows).strip("-"):
        raise InputError("the board has no pieces")
    return rows


def row_count_error(count: int) -> InputError:
    if count == 1:
        return InputError("the board has only 1 row; put / or a new line between its rows")
    return InputError(
        f"a board needs an odd number of rows from 3 to 49 (sizes 3 to 26), not {count}"
    )


def _row(written: Sequence[object], number: int) -> str:
    if isinstance(written, str):  # already in the standard spelling
        return written
    row = ""
    for cell in written:
        if isinstance(cell, str) and cell in CELLS:
            row += CELLS[cell]
        elif isinstance(cell, numbers.Integral) and not isinstance(cell, bool) and not int(cell):
            row += "-"
        else:
            raise InputError(
                f"row {number}, square {len(row) + 1} is {quoted(cell)}; write w, b, or - for empty"
            )
    return row
