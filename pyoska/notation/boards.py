"""Boards as people write them.

Inside the package a board is `Rows`: a tuple of strings of 'w', 'b' and '-'.
"""

import numbers
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeGuard, TypeVar

from pyoska.errors import InputError
from pyoska.notation.arguments import SIZES, quoted

Rows = tuple[str, ...]
Board = str | Sequence[str] | Sequence[Sequence[str | int]]
Nested = list[list[str | int]]
Written = str | list[str] | Nested  # a board as it comes back
B = TypeVar("B", str, list[str], Nested)
Writer = Callable[[Sequence[str]], Any]

MAX_TEXT = 64 * 1024
ROW_COUNTS = [2 * size - 3 for size in SIZES]
CELLS = {"w": "w", "W": "w", "b": "b", "B": "b", "0": "-", "-": "-", ".": "-", "_": "-"}
TYPOGRAPHY = str.maketrans('\u2018\u2019\u201c\u201d"', "'" * 5, "\ufeff\u200b")


def read_board(board: object) -> tuple[Rows, Writer]:
    """The rows of a board in any notation, and the function that writes that kind of notation."""
    if rows := _standard_rows(board):
        return rows, as_text if isinstance(board, str) else list
    if isinstance(board, str):
        return _checked(_text_rows(board)), as_text
    if not _is_list(board):
        raise InputError(f"a board is text or a list of rows, not {quoted(board)}")
    if len(board) > ROW_COUNTS[-1]:
        raise _row_count_error(len(board))
    for number, row in enumerate(board, 1):
        if not (isinstance(row, str) or _is_list(row)):
            raise InputError(f"row {number} must be a string or a list, not {quoted(row)}")
        if len(row) > MAX_TEXT:
            raise InputError(f"row {number} is too long: a row has at most {SIZES[-1]} squares")
    if all(isinstance(row, str) for row in board):
        return _checked([_cells(row) for row in board]), list
    return _checked([_cells(row) if isinstance(row, str) else row for row in board]), as_nested


def read_rows(board: object) -> Rows:
    return read_board(board)[0]


def decode(data: bytes) -> str:
    """The text of a saved board: UTF-8, or UTF-16 or Windows-1252 as Windows saves it."""
    check_length(data)
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def as_text(rows: Sequence[str]) -> str:
    return "/".join(rows)


def as_nested(rows: Sequence[str]) -> Nested:
    return [[0 if cell == "-" else cell for cell in row] for row in rows]


def as_prolog(rows: Sequence[str]) -> str:
    return "[[" + "],[".join(map(",".join, rows)).replace("-", "0") + "]]"


def from_prolog(rows: Sequence[str]) -> list[str]:
    """Rows as Prolog's replies spell them, with 0 for an empty square."""
    return [row.replace("0", "-") for row in rows]


def row_lengths(size: int) -> list[int]:
    return [abs(row - size + 2) + 2 for row in range(2 * size - 3)]


_SHAPES = {tuple(row_lengths(size)) for size in SIZES}


def _standard_rows(board: Any) -> Rows | None:
    """The quick way, for a sound board that is already spelt as we spell it."""
    if type(board) is str:
        board = board.split("/", ROW_COUNTS[-1])
    if type(board) not in (list, tuple) or len(board) > ROW_COUNTS[-1]:
        return None
    if set(map(type, board)) != {str} or tuple(map(len, board)) not in _SHAPES:
        return None
    cells = "".join(board)
    return tuple(board) if cells.strip("-") and not cells.strip("wb-") else None


def _is_list(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def check_length(text: str | bytes) -> None:
    head = text[: MAX_TEXT + 1]
    if len(head.encode(errors="replace") if isinstance(head, str) else head) > MAX_TEXT:
        raise InputError("the text is longer than 64 KiB")


def _text_rows(text: str) -> list[Sequence[str]]:
    check_length(text)
    text = re.sub(r"```\w*\s*\n|```\s*$", "", text.translate(TYPOGRAPHY)).strip()
    if not text:
        raise InputError("no board was given: the text is empty")
    if "|" in text:
        lines = [line.strip() for line in text.splitlines() if "|" in line]
        return [_boxed_cells(line, number) for number, line in enumerate(lines, 1)]
    text = re.sub(r"\A\w+ *= *(?=[\[('])", "", text)  # as in Prolog's answer: Move = [[...]].
    if text.startswith(("[", "(")):
        return [_cells(row) for row in _list_rows(text.replace("(", "[").replace(")", "]"))]
    if "[" in text:
        before = quoted(text.partition("[")[0])
        raise InputError(f"give the board alone, without {before} before row 1")
    if len(text) > 1 and text[0] == text[-1] == "'" and text.count("'") == 2:
        text = text[1:-1]
    lines = [line.strip().removesuffix("/") for line in text.splitlines() if line.strip()]
    return [_cells(row) for line in lines for row in line.split("/")]


def _boxed_cells(line: str, number: int) -> list[str]:
    if len(line) < 2 or not line[0] == line[-1] == "|":
        raise InputError(f"row {number} of a boxed drawing must begin and end with |")
    return [cell.strip() or "-" for cell in line[1:-1].split("|")]


def _list_rows(text: str) -> list[str]:
    """The text of each row of a bracketed list, whose rows are lists or words."""
    body = text.removesuffix(".").removesuffix(";").rstrip()[1:]
    rows: list[str] = []
    row_pattern = re.compile(r"\s*(?:\[([^][]*)\]|'([^']*)'|([^][',\s]+))\s*,?")
    at = 0
    while match := row_pattern.match(body, at):
        rows.append(match[match.lastindex or 0])
        at = match.end()
    rest = body[at:].strip()
    if not rest:
        raise InputError(f"the list's closing bracket is missing after row {len(rows)}")
    if rest.startswith("]") and rest != "]":
        raise InputError(f"unexpected {quoted(rest[1:].strip())} after row {len(rows)}")
    if rest != "]":
        raise InputError(f"row {len(rows) + 1} has a stray bracket, quote or comma: {quoted(rest)}")
    return rows


def _cells(row: str) -> Sequence[str]:
    """A row's cells: between its commas if it has any, else one to a character."""
    if not row.strip("wb-"):
        return row
    row = row.translate(TYPOGRAPHY).strip().removesuffix(",")
    if "," in row:
        return [_unquoted(cell.strip()) for cell in row.split(",")]
    return [cell for word in row.split() for cell in _unquoted(word)]


def _unquoted(word: str) -> str:
    return word[1:-1] if len(word) > 2 and word[0] == word[-1] == "'" else word


def _checked(board: Sequence[Sequence[object]]) -> Rows:
    rows = tuple(_row(cells, number) for number, cells in enumerate(board, 1))
    size = len(rows[0]) if rows else 0
    if len(rows) > 1 and size == len(rows[-1]) and size in SIZES:
        if len(rows) != 2 * size - 3:
            raise InputError(f"a board of size {size} needs {2 * size - 3} rows, not {len(rows)}")
    elif len(rows) in ROW_COUNTS:
        size = (len(rows) + 3) // 2
    else:
        raise _row_count_error(len(rows))
    for number, (row, needed) in enumerate(zip(rows, row_lengths(size), strict=True), 1):
        if len(row) != needed:
            squares = "square" if len(row) == 1 else "squares"
            raise InputError(f"row {number} has {len(row)} {squares} and needs {needed}")
    if not "".join(rows).strip("-"):
        raise InputError("the board has no pieces")
    return rows


def _row_count_error(count: int) -> InputError:
    if count == 1:
        return InputError("the board has only 1 row; put / or a new line between its rows")
    return InputError(
        f"a board needs an odd number of rows from 3 to 49 (sizes 3 to 26), not {count}"
    )


def _row(cells: Sequence[object], number: int) -> str:
    if isinstance(cells, str):  # already in the standard spelling
        return cells
    row = ""
    for cell in cells:
        if isinstance(cell, str) and cell in CELLS:
            row += CELLS[cell]
        elif isinstance(cell, numbers.Integral) and not isinstance(cell, bool) and not int(cell):
            row += "-"
        else:
            raise InputError(
                f"row {number}, square {len(row) + 1} is {quoted(cell)}; write w, b, or - for empty"
            )
    return row
