"""Finds boards that are printed one row a line: bare, numbered, labelled, or between bars."""

import itertools
import re

from pyoska.notation.rows import BRACKETS, Draft, cells, is_row, row_lengths, slashed, unquoted

Line = tuple[list[str], str]  # a row, and the line that it stands on

_NUMBERED = re.compile(r"\s*(?:row\s*)?([0-9]{1,2})(?:[.):]?\s|[):]|(?=[|[]))", re.IGNORECASE)
_LABEL = re.compile(r".*(?:[:=>]\s|[^\W0_wb]\w?[:=])|\s*[#%]+\s", re.IGNORECASE)
_GRID = re.compile(r"\+[-+=]+\+|[|+]?[-=]{2,}(?:[|+][-=]{2,})+[|+]?")


def stacked_drafts(text: str) -> list[Draft]:
    lines = _unnumbered([_unlabelled(line) for line in text.splitlines() if line.strip()])
    lines = [line for line in lines if not _GRID.fullmatch(line)]
    barred = [(_between_bars(line), line) for line in lines if "|" in line]
    if len(barred) < 3 or sum(_is_row_line(row) for row, _ in barred) < 2:
        return _without_bars(lines)
    # The other lines may be a second board. They are only a box's edges if they have no waist.
    others = _without_bars([line for line in lines if "|" not in line])
    return _split(barred) + [d for d in others if len(d.rows) > 2 and min(map(len, d.rows)) < 4]


def _without_bars(lines: list[str]) -> list[Draft]:
    """A line of dashes is left out if it is far too long to be a row beside its neighbours."""
    rows = [(row, line) for line in lines for row in _line_rows(line)]
    widths = [0, *(len(row) if _is_row_line(row) else 0 for row, _ in rows), 0]
    longest = (max(above, below, 2) + 2 for above, below in zip(widths, widths[2:], strict=False))
    kept = zip(rows, longest, strict=True)
    return _split([line for line, most in kept if line[1].strip("-_") or len(line[1]) <= most])


def _is_row_line(row: list[str] | str) -> bool:
    """A line of its own may also be a row that stray brackets, quotes or bars have spoilt."""
    return is_row(list(row)) or is_row(re.findall(r"[-.\w]", "".join(row)))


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


def _line_rows(line: str) -> list[list[str]]:
    """A line is a row, or rows between slashes, or rows in brackets of their own."""
    square = line.translate(BRACKETS)
    if re.fullmatch(r"(?:\[[^][]*\][\s,;.]*)+", square):
        return [cells(row) for row in re.findall(r"\[([^][]*)\]", square)]
    return slashed(line)


def _is_boxed(line: str) -> bool:
    return len(line) > 1 and line[0] == line[-1] == "|"


def _between_bars(line: str) -> list[str]:
    parts = [part.strip() for part in line.removeprefix("|").removesuffix("|").split("|")]
    if len(parts) == 1 and parts[0]:
        return cells(parts[0])
    return [unquoted(part) or ("-" if _is_boxed(line) else "") for part in parts]


def _split(lines: list[Line]) -> list[Draft]:
    """Each run of rows is a draft. Other lines count as rows too while a board is not yet whole."""
    boards: list[list[Line]] = []
    gap: list[Line] = []
    for are_rows, run in itertools.groupby(lines, lambda line: _is_row_line(line[0])):
        if not are_rows:
            gap = list(run)
        elif boards and len(boards[-1]) + len(gap) < 2 * len(boards[-1][0][0]) - 3:
            boards[-1] += [*gap, *run]
        else:
            boards.append(list(run))
    return [draft for board in boards for draft in _drafts(board)]


def _drafts(lines: list[Line]) -> list[Draft]:
    """One draft, unless the lines have just the shape of several, stacked or side by side."""
    rows, boxed = [row for row, _ in lines], [_is_boxed(line) for _, line in lines]
    lengths, shape = [len(row) for row in rows], row_lengths(len(rows[0]))
    across = min(lengths) // 2
    widened = [across * length for length in row_lengths((len(rows) + 3) // 2)]
    if any(boxed) and not all(boxed):
        number = boxed.index(False) + 1
        return [Draft(rows, f"row {number} of a boxed drawing must begin and end with |")]
    if len(rows) > len(shape) > 2 and lengths == shape * (len(rows) // len(shape)):
        return [Draft(rows[at : at + len(shape)]) for at in range(0, len(rows), len(shape))]
    if across > 1 and len(rows) > 2 and lengths == widened:
        return [Draft(rows, "the text holds more than one board, side by side")]
    return [Draft(rows)]
