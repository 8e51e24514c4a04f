"""Finds boards that are printed one row a line: bare, numbered, labelled, or between bars."""

import itertools
import re
from collections.abc import Iterator

from pyoska.notation.rows import (
    CELLS,
    SQUARE_BRACKETS,
    Cells,
    Draft,
    cells,
    is_row,
    row_lengths,
    slashed,
    unquoted,
)

Line = tuple[Cells, str]  # a row, and the line that it stands on

_NUMBERED = re.compile(r"\s*(?:row\s*)?([0-9]{1,2})(?:[.):]?\s|[):]|(?=[|[]))", re.IGNORECASE)
_LABEL = re.compile(r".*(?:[:=>]\s|[^\W0_wb]\w?[:=])|\s*[#%]+\s", re.IGNORECASE)
_GRID = re.compile(r"\+[-+=]+\+|[|+]?[-=]{2,}(?:[|+][-=]{2,})+[|+]?")


def stacked_drafts(text: str) -> Iterator[Draft]:
    lines = _unnumbered([_unlabelled(line) for line in text.splitlines() if line.strip()])
    lines = [line for line in lines if not _GRID.fullmatch(line)]
    barred = [(_between_bars(line), line) for line in lines if "|" in line]
    if len(barred) < 3 or sum(_is_row_line(row) for row, _ in barred) < 2:
        yield from _without_bars(lines)
        return
    yield from _split(barred)
    for draft in _without_bars([line for line in lines if "|" not in line]):
        if len(draft.rows) > 2 and min(map(len, draft.rows)) < 4:  # a box's trim has no waist
            yield draft


def _without_bars(lines: list[str]) -> Iterator[Draft]:
    return _split(_without_rules([(row, line) for line in lines for row in _line_rows(line)]))


def _is_row_line(row: Cells) -> bool:
    """A line of its own may also be a row that stray brackets, quotes or bars have spoilt."""
    plain = [char for char in "".join(row) if char in CELLS or char.isalnum()]
    return is_row(row) or is_row(plain)


def _unnumbered(lines: list[str]) -> list[str]:
    """Without row numbers. Only three in sequence count, since 0 is also an empty square."""
    numbered = [(at, found) for at, line in enumerate(lines) if (found := _NUMBERED.match(line))]
    bare = list(lines)
    for trio in zip(numbered, numbered[1:], numbered[2:], strict=False):
        first, second, third = (int(found[1]) for _, found in trio)
        if second - first == third - second in (1, -1):
            for at, found in trio:
                bare[at] = lines[at][found.end() :].strip()
    return bare


def _unlabelled(line: str) -> str:
    label = _LABEL.match(line)
    if label and line[label.end() :].strip() and not _is_row_line(label[0].replace("...:", "")):
        line = line[label.end() :]
    return re.sub(r"\A\([0-9]+, (['[].*)\)\Z", r"\1", line.strip())  # as enumerate pairs it


def _line_rows(line: str) -> list[Cells]:
    """A line is a row, or rows between slashes, or rows in brackets of their own."""
    square = line.translate(SQUARE_BRACKETS)
    if re.fullmatch(r"(?:\[[^][]*\][\s,;.]*)+", square):
        return [cells(row) for row in re.findall(r"\[([^][]*)\]", square)]
    return slashed(line)


def _is_boxed(line: str) -> bool:
    return len(line) > 1 and line[0] == line[-1] == "|"


def _between_bars(line: str) -> Cells:
    parts = [part.strip() for part in line.removeprefix("|").removesuffix("|").split("|")]
    if len(parts) == 1 and parts[0]:
        return list(cells(parts[0]))
    return [unquoted(part) or ("-" if _is_boxed(line) else "") for part in parts]


def _without_rules(lines: list[Line]) -> list[Line]:
    """Without the lines of dashes that are far too long to be rows beside their neighbours."""
    widths = [0, *(len(row) if _is_row_line(row) else 0 for row, _ in lines), 0]
    return [
        (row, line)
        for (row, line), above, below in zip(lines, widths, widths[2:], strict=False)
        if line.strip("-_") or len(line) <= max(above, below, 2) + 2
    ]


def _split(lines: list[Line]) -> Iterator[Draft]:
    held: list[Line] = []
    gap: list[Line] = []
    for are_rows, run in itertools.groupby(lines, lambda line: _is_row_line(line[0])):
        if not are_rows:
            gap = list(run)
        elif held and len(held) + len(gap) < 2 * len(held[0][0]) - 3:
            held += [*gap, *run]  # the board is not yet whole, so the lines between are rows too
        else:
            yield from _drafts(held)
            held = list(run)
    yield from _drafts(held)


def _drafts(lines: list[Line]) -> Iterator[Draft]:
    """One draft, unless the lines have just the shape of several, stacked or side by side."""
    if not lines:
        return
    rows = [row for row, _ in lines]
    lengths, shape = [len(row) for row in rows], row_lengths(len(rows[0]))
    boxed = [_is_boxed(line) for _, line in lines]
    across = min(lengths) // 2
    if any(boxed) and not all(boxed):
        number = boxed.index(False) + 1
        yield Draft(rows, f"row {number} of a boxed drawing must begin and end with |")
    elif len(rows) > len(shape) > 2 and lengths == shape * (len(rows) // len(shape)):
        yield from (Draft(rows[at : at + len(shape)]) for at in range(0, len(rows), len(shape)))
    elif across > 1 and len(rows) > 2 and lengths == _widened(len(rows), across):
        yield Draft(rows, "the text holds more than one board, side by side")
    else:
        yield Draft(rows)


def _widened(height: int, times: int) -> list[int]:
    return [times * length for length in row_lengths((height + 3) // 2)]
