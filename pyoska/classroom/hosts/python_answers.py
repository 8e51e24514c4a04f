"""Finds the boards in what a student's function returns or prints. Runs in its process."""

import re
from typing import Any


def board_text(value: Any, unwrap: bool = True) -> str:
    """A board in slash notation, dug out of a wrapper if need be. Empty if there is none."""
    rows = re.split(r"[/\n]", value.strip()) if isinstance(value, str) else value
    if isinstance(rows, list | tuple) and all(isinstance(r, str | list | tuple) for r in rows):
        text = "/".join("".join(map(str, row)) for row in rows).lower()
        if re.fullmatch(r"[-wb0._]*(/[-wb0._]*){2,}", text):
            return re.sub(r"[0._]", "-", text)
    if not unwrap:
        return ""
    if isinstance(value, list | tuple):
        parts = list(value)
    elif isinstance(value, dict):
        parts = list(value.values())
    else:
        parts = [getattr(value, name, None) for name in dir(value) if not name.startswith("__")]
    inside = {board_text(part, unwrap=False) for part in parts} - {""}
    return inside.pop() if len(inside) == 1 else ""


def printed_boards(text: str, given: list[str]) -> list[str]:
    """The boards of the given one's shape, printed as lists, a row to a line, or in boxes."""
    text = text.lower()
    if boxed := re.findall(r"^[ \t]*\|(.*)\|", text, re.MULTILINE):
        rows = ["".join(cell.strip() or "-" for cell in line.split("|")) for line in boxed]
    else:
        cells = re.sub(r"'(.)'(, )?", r"\1", text)
        cells = re.sub(r"(?<![^\s])([-wb.]) +(?=[-wb.](\s|$))", r"\1", cells)
        rows = re.findall(r"(?<![\w.-])[-wb.]{2,}(?![\w.-])", cells)
    shape, boards, at = list(map(len, given)), [], 0
    while at < len(rows):
        window = rows[at : at + len(shape)]
        board = board_text(window) if list(map(len, window)) == shape else ""
        boards += [board] if board else []
        at += len(shape) if board else 1
    return [board for board in boards if board != "/".join(given)] or boards
