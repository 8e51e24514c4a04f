"""A try at a board, however badly it is typed, and how rows are told from other text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pyoska.errors import InputError
from pyoska.notation.rows import CELLS, Rows, cells, checked

Cells = Sequence[str]

ROUND = str.maketrans("()", "[]")
_NUMBER_OR_MOVE = re.compile(r"-?(?:0\.[0-9]*|[1-9][0-9]*(?:[-x.][0-9]+)?)(?:m?s|\.)?")


@dataclass
class Draft:
    rows: Sequence[Cells]
    fault: str | None = None

    def read(self) -> Rows | InputError:
        try:
            return InputError(self.fault) if self.fault else checked(self.rows)
        except InputError as error:
            return error


def is_row(row: Cells) -> bool:
    """Whether these cells are meant as a row, perhaps a mistyped one, and not as a word."""
    odd = [cell for cell in row if cell not in CELLS]
    if len(row) < 2 or len(set(odd)) > 2 or _NUMBER_OR_MOVE.fullmatch("".join(row)):
        return False
    return 2 * len(odd) < len(row) or (len(row) > 2 and len(set(odd)) == 1 and odd[0].isalpha())


def slashed(line: str) -> list[Cells]:
    return [cells(row) for row in line.strip().removesuffix("/").split("/")]
