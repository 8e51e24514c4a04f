"""Finds the one board in a text, among the labels, prompts and answers that programs print.

Whatever looks like a try at a board is a `_Draft`, however badly it is typed. A text is read only
if all its drafts are sound and alike, so a mistyped board is never skipped as if it were a label.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyoska.errors import InputError
from pyoska.notation.arguments import quoted
from pyoska.notation.rows import CELLS, TYPOGRAPHY, Rows, cells, checked, row_lengths, unquoted

Cells = Sequence[str]
Line = tuple[Cells, str]  # a row, and the line that it stands on

_ROUND = str.maketrans("()", "[]")
_BARS = str.maketrans("\u2502\u2503\u2551", "|||")
_DRESSING = re.compile(r"```\w*[^\S\n]*$|\x1b\[[0-9;]*m", re.MULTILINE)  # fences and colours
_ITEM = re.compile(r"\s*(?:\[([^][]*)\]|'([^][']*)'|([^][',\s]+))\s*,?")
_CUT = re.compile(r"\| ?(?:\.\.\.|\u2026) ?\]")
_WORD = re.compile(r"'[^'\n/]*/[^'\n]*'|[^][\s'`(){}:=,;]+(?:[,;][^][\s'`(){}]+)?")
_NUMBERED = re.compile(r"\s*(?:row\s*)?([0-9]{1,2})(?:[.):]?\s|[):]|(?=[|[]))", re.IGNORECASE)
_LABEL = re.compile(r".*(?:[:=>]\s|[^\W0_wb]\w?[:=])|\s*[#%]+\s", re.IGNORECASE)
_SIDE = re.compile(r"(?:\]|/[-.\w]+')(?:,\s*| +)'?([wb])(?:hite|lack)?'?[, )]", re.IGNORECASE)
_GRID = re.compile(r"\+[-+=]+\+|[|+]?[-=]{2,}(?:[|+][-=]{2,})+[|+]?")
_NUMBER_OR_MOVE = re.compile(r"-?(?:0\.[0-9]*|[1-9][0-9]*(?:[-x.][0-9]+)?)(?:m?s|\.)?")
_CUT_SHORT = (
    "Prolog cut the list short with |...; print it whole with print/1, "
    "or press w at the top level's answer"
)


@dataclass
class _Draft:
    rows: Sequence[Cells]
    fault: str | None = None

    def read(self) -> Rows | InputError:
        try:
            return InputError(self.fault) if self.fault else checked(self.rows)
        except InputError as error:
            return error


def find_board(text: str) -> Rows:
    text = _DRESSING.sub("", text.translate(TYPOGRAPHY).translate(_BARS)).strip()
    if not text:
        raise InputError("no board was given: the text is empty")
    alone = _whole_text(text).read()
    if not isinstance(alone, InputError):
        return alone
    if re.search(r"\[Board '|[#&](?:board|moves)=", text, re.IGNORECASE):
        raise InputError("this is a game's record or address; give one of its boards")
    drafts: list[_Draft] = []
    rest = _take_slashed(_take_lists(_without_prompts(text), drafts), drafts)
    stacked = list(_stacked(rest))
    drafts += [draft for draft in stacked if not _is_ornament(draft)]
    if not drafts and not text.startswith(("[[", "((")):
        drafts = stacked  # no board is there, but these name the cause best
    found = [draft.read() for draft in drafts] or [alone]
    boards = {rows for rows in found if not isinstance(rows, InputError)}
    faults = [error for error in found if isinstance(error, InputError)]
    if len(boards) > 1:
        count = "two" if len(boards) == 2 else len(boards)
        raise InputError(f"the text holds more than one board: give just one of its {count} boards")
    if faults and boards:
        raise InputError(f"the text holds more than one board, and in one of them {faults[0]}")
    if faults:
        raise faults[0]
    return boards.pop()


def find_side(text: str) -> str | None:
    """The side to move, where the board is passed in a call such as oska(Board, b, 3, Move)."""
    call = _SIDE.search(text.translate(TYPOGRAPHY))
    return call[1].lower() if call else None


def _whole_text(text: str) -> _Draft:
    """The reading in which nothing stands around the board."""
    text = re.sub(r"\A\w+ *= *(?=[\[('])", "", text)  # as in Prolog's answer: Move = [[...]].
    if text.startswith(("[", "(")):
        draft, end = _list_at(text.translate(_ROUND), 0)
        if not draft.fault and text[end:].strip(" .;"):
            draft.fault = f"unexpected {quoted(text[end:].strip())} after row {len(draft.rows)}"
        return draft
    if len(text) > 1 and text[0] == text[-1] == "'" and text.count("'") == 2:
        text = text[1:-1]
    return _Draft([row for line in text.splitlines() if line.strip() for row in _slashed(line)])


def _is_row(row: Cells) -> bool:
    """Whether these cells are meant as a row, perhaps a mistyped one, and not as a word."""
    odd = [cell for cell in row if cell not in CELLS]
    if len(row) < 2 or len(set(odd)) > 2 or _NUMBER_OR_MOVE.fullmatch("".join(row)):
        return False
    return 2 * len(odd) < len(row) or (len(row) > 2 and len(set(odd)) == 1 and odd[0].isalpha())


def _is_row_line(row: Cells) -> bool:
    """A line of its own may also be a row that stray brackets, quotes or bars have spoilt."""
    plain = [char for char in "".join(row) if char in CELLS or char.isalnum()]
    return _is_row(row) or _is_row(plain)


def _is_ornament(draft: _Draft) -> bool:
    return len(draft.rows) < 2 or not any(cell.isalpha() for row in draft.rows for cell in row)


def _without_prompts(text: str) -> str:
    """Without the prompts that continue a statement, which look like squares and bars."""
    lines, prompt = [], None
    for line in text.splitlines():
        if prompt and line.startswith(prompt):
            line = line.removeprefix(prompt)
            prompt = prompt if line.strip() else None
        elif re.match(r">>> (?:(?:for|while|if|def|with)\b|.*[,[(\\]\s*$)", line):
            prompt = "..."
        else:
            prompt = "|  " if re.match(r"[0-9 ]*\?- .*[^.\s]\s*$", line) else None
        lines.append(line)
    return "\n".join(lines)


# Boards in brackets


def _take_lists(text: str, drafts: list[_Draft]) -> str:
    """Add each list of rows to the drafts, and return the text around them."""
    square, kept, done = text.translate(_ROUND), [], 0
    balanced = text.count("[") == text.count("]")
    for opening in re.finditer(r"\[", square):
        if (start := opening.start()) < done:
            continue
        draft, end = _list_at(square, start)
        if sum(map(_is_row, draft.rows)) < 2:
            continue
        beyond = _ITEM.match(square, end + 1) if square.startswith(",", end) else None
        if not draft.fault and beyond and _is_row(cells(beyond[beyond.lastindex or 0])):
            draft.fault = f"a bracket closes the list after row {len(draft.rows)}, but rows follow"
        if not draft.fault and not balanced:
            draft.fault = "the square brackets do not pair up"
        drafts.append(draft)
        kept.append(text[done:start])
        done = end
    return "\u2026".join([*kept, text[done:]])


def _list_at(text: str, start: int) -> tuple[_Draft, int]:
    """The list that opens at `start`, whose rows are lists or words, and where it ends."""
    rows, at = [], start + 1
    while item := _ITEM.match(text, at):
        rows.append(cells(item[item.lastindex or 0]))
        at = item.end()
    if _CUT.search(text, start, at + 1):
        return _Draft(rows, _CUT_SHORT), at
    if closing := re.compile(r"\s*\]").match(text, at):
        return _Draft(rows), closing.end()
    if at == len(text):
        return _Draft(rows, f"the list's closing bracket is missing after row {len(rows)}"), at
    rest = quoted(text[at : at + 80])
    return _Draft(rows, f"row {len(rows) + 1} has a stray bracket, quote or comma: {rest}"), at


# Boards with slashes


def _take_slashed(text: str, drafts: list[_Draft]) -> str:
    """Add each board that is one word or one string to the drafts, and return the rest."""

    def take(word: re.Match[str]) -> str:
        rows = _slashed(unquoted(word[0]))
        before = word.string[max(word.start() - 40, 0) : word.start()].rpartition("\n")[2]
        after = word.string[word.end() : word.end() + 40].partition("\n")[0]
        beside = [] if word[0][0] == "'" else before.split()[-1:] + after.split()[:1]
        spaced = any(not other.strip("/wWbB0-._") for other in beside)  # its rows may go on there
        if len(rows) < 3 or sum(map(_is_row, rows)) < 2 or spaced or re.match(r"[(:=[]\S", after):
            return word[0]
        drafts.append(_Draft(rows))
        return "\u2026"

    return _WORD.sub(take, re.sub(r"(?:\\r)?\\n", "/", text))


def _slashed(line: str) -> list[Cells]:
    return [cells(row) for row in line.strip().removesuffix("/").split("/")]


# Boards with one row a line


def _stacked(text: str) -> Iterator[_Draft]:
    lines = _unnumbered([_unlabelled(line) for line in text.splitlines() if line.strip()])
    lines = [line for line in lines if not _GRID.fullmatch(line)]
    barred = [(_between_bars(line), line) for line in lines if "|" in line]
    if len(barred) > 2 and sum(_is_row_line(row) for row, _ in barred) > 1:
        yield from _split(barred)
        lines = [line for line in lines if "|" not in line]
    yield from _split(_without_rules([(row, line) for line in lines for row in _line_rows(line)]))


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
    return line.strip()


def _line_rows(line: str) -> list[Cells]:
    """A line is a row, or rows between slashes, or rows in brackets of their own."""
    square = line.translate(_ROUND)
    if re.fullmatch(r"(?:\[[^][]*\][\s,;.]*)+", square):
        return [cells(row) for row in re.findall(r"\[([^][]*)\]", square)]
    return _slashed(line)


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
        if line.strip("-_") or len(line) <= max(above, below) + 2
    ]


def _split(lines: list[Line]) -> Iterator[_Draft]:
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


def _drafts(lines: list[Line]) -> Iterator[_Draft]:
    """One draft, unless the lines have just the shape of several, stacked or side by side."""
    if not lines:
        return
    rows = [row for row, _ in lines]
    lengths, shape = [len(row) for row in rows], row_lengths(len(rows[0]))
    boxed = [_is_boxed(line) for _, line in lines]
    across = min(lengths) // 2
    if any(boxed) and not all(boxed):
        number = boxed.index(False) + 1
        yield _Draft(rows, f"row {number} of a boxed drawing must begin and end with |")
    elif len(rows) > len(shape) > 2 and lengths == shape * (len(rows) // len(shape)):
        yield from (_Draft(rows[at : at + len(shape)]) for at in range(0, len(rows), len(shape)))
    elif across > 1 and len(rows) > 2 and lengths == _widened(len(rows), across):
        yield _Draft(rows, "the text holds more than one board, side by side")
    else:
        yield _Draft(rows)


def _widened(height: int, times: int) -> list[int]:
    return [times * length for length in row_lengths((height + 3) // 2)]
