"""Finds the one board in a text, and the words that stand around it.

Whatever looks like a board counts as one, however badly it is typed. So a mistyped board is
refused, and never skipped as if it were a label.
"""

import itertools
import re
import unicodedata

from pyoska.errors import InputError
from pyoska.notation.arguments import SIZES, check_length
from pyoska.notation.rows import QUOTES, Rows, cells, checked, is_row, slashed
from pyoska.notation.sides import BOARD_MARK, stated_side

Draft = list[list[str]]  # the cells of something that is meant as a board

_EXAMPLE = "write a board as in wwww/---/--/---/bbbb, or with one row on each line"
_BARS = str.maketrans("\u2502\u2503\u2551", "|||")
_FENCES_AND_COLOURS = re.compile(r"```\w*[^\S\n]*$|\x1b\[[0-9;?]*[A-Za-z]", re.MULTILINE)
_CUT_LIST = re.compile(r"(?:[\[ ,][wb0]|\]) ?\| ?\.\.\. ?\]")
_INNER_LIST, _WORD = r"[\[(][^][()]*[\])]", r"'[^'\n]*'|[-.\w]+(?![-.\w])"
_ONE_LINE_BOARD = re.compile(
    rf"""
      [\[(] \s* (?P<listed> (?:{_INNER_LIST}[\s,]*){{2,}} | (?:(?:{_WORD})[\s,]*){{2,}} ) [\])]
    | (?<![-./\w]) (?<!/\ ) (?:[-\w]+(?:/[-\w]+){{2,}} | [.\w]+(?:/[.\w]+){{2,}}) (?!\.*[-\w]|\ ?/)
    """,
    re.VERBOSE,
)
_NUMBERED_SQUARES = re.compile(r"(?:\(?[WB.] *[1-9][0-9]*\)? *){2,}")  # as `pyoska play` draws
_ROW_NUMBER = re.compile(r"\A([0-9]{1,3})(?:[.):]? +|[):])")


def find_board(text: str) -> tuple[Rows, str]:
    """The board, and the rest of the text with BOARD_MARK in its place."""
    check_length(text)
    text = unicodedata.normalize("NFKC", text).translate(QUOTES).translate(_BARS)
    text = _FENCES_AND_COLOURS.sub("", text).replace(BOARD_MARK, "").strip()
    if not text:
        raise InputError("no board was given: the text is empty")
    if re.search(r"\[Board '|[#&](?:board|moves)=", text, re.IGNORECASE):
        raise InputError("this is a game's record or address; give one of its boards")
    if _CUT_LIST.search(text):
        advice = "print it with print/1, or press w at the answer"
        raise InputError(f"Prolog cut the list short with |...; {advice}")
    if text.count("[") != text.count("]"):
        raise InputError("the square brackets do not pair up")
    drafts, words = _drafts(_first_column(text))
    if not drafts:
        raise InputError(f"the text holds no board; {_EXAMPLE}")
    # Our commands draw a position under a line that says who moves, and later boards after it.
    above = [part.strip().rpartition("\n")[2] for part in words.split(BOARD_MARK)]
    drafts = [d for d, line in zip(drafts, above, strict=False) if stated_side(line)] or drafts
    try:
        boards = set(map(checked, drafts))
    except InputError as error:
        several = "the text holds more than one board, or a row that is mistyped: "
        raise InputError(several * (len(drafts) > 1) + str(error)) from None
    if len(boards) > 1:
        raise InputError(
            f"the text holds more than one board: give one of its {len(boards)} boards"
        )
    return boards.pop(), words


def _first_column(text: str) -> str:
    """Of the boards that our commands draw side by side, the first is the position."""
    lines, columns = [], 0
    for line, below in itertools.pairwise([*text.splitlines(), ""]):
        titles, squares = re.split(" {2,}", line.strip()), line.split()
        are_titles = 1 < len(titles) <= sum(map(below.split().count, "wb.")) / min(SIZES)
        if are_titles and (titles[0] == "given" or stated_side(titles[0])):
            line, columns = titles[0], len(titles) * (not any(map(stated_side, titles[1:])))
        elif columns and re.fullmatch(r"[wb.0-9 ]+", line):
            line = " ".join(squares[len(squares) % columns :][: len(squares) // columns])
        else:
            columns = 0
        lines.append(line)
    return "\n".join(lines)


def _drafts(text: str) -> tuple[list[Draft], str]:
    """Each draft in order, and the text with BOARD_MARK in the place of each."""
    taken: list[Draft] = []

    def take(found: re.Match[str]) -> str:
        items = re.findall(f"{_INNER_LIST}|{_WORD}", found["listed"] or "") or found[0].split("/")
        draft = [cells(item.strip("[]()")) for item in items]
        if sum(is_row(row) and "/" not in row for row in draft) < 2:
            inside = _ONE_LINE_BOARD.sub(take, found[0][1:]) if found["listed"] else found[0][1:]
            return found[0][0] + inside  # as in a call, whose arguments may hold a board
        taken.append(draft)
        return BOARD_MARK

    if re.fullmatch("[-./_0wbWB ]+", text):
        return [slashed(text)], BOARD_MARK
    lines = [line.strip() for line in _ONE_LINE_BOARD.sub(take, text).splitlines() if line.strip()]
    drafts: list[Draft] = []
    words, waiting = list[str](), iter(taken)
    for are_rows, run in itertools.groupby(_with_rows(lines), lambda pair: bool(pair[1])):
        own, rows = zip(*run, strict=True)
        draft = [row for some in rows for row in some]
        if are_rows and (len(draft) > 2 or any(len(r) > 2 and _has_letters(r) for r in draft)):
            drafts.append(draft)
            words.append(BOARD_MARK)
        else:
            drafts += itertools.islice(waiting, "".join(own).count(BOARD_MARK))
            words += own
    return drafts, "\n".join(words)


def _has_letters(row: list[str]) -> bool:
    return any(cell.isalpha() for cell in row)


def _with_rows(lines: list[str]) -> list[tuple[str, Draft]]:
    """Each line with the rows that it holds, if any. Lines that only draw a rule are left out."""
    lines = [part for line in lines for part in _label_and_row(line)]
    if sum("|" in line for line in lines) > 2:
        lines = [line for line in lines if not re.fullmatch(r"[-+=_ \u2500-\u257f]+", line)]
    numbered = any(re.match(r"1\b", line) for line in lines)  # Otherwise a 0 is an empty square.
    rows = [_rows(_ROW_NUMBER.sub("", line) if numbered else line) for line in lines]
    widths = [0, *(len(some[0]) * _are_rows(some) for some in rows), 0]
    found = []
    for line, some, above, below in zip(lines, rows, widths, widths[2:], strict=False):
        # A line is a row whatever it holds, if the rows above and below leave just its place.
        is_between = above and below and (abs(above - below) == 2 or len(some[0]) <= 2)
        is_rule = not line.strip("-_") and len(line) > max(above, below, 2) + 2
        if not is_rule:
            found.append((line, some if _are_rows(some) or is_between else []))
    return [(line, [] if BOARD_MARK in line else some) for line, some in found]


def _are_rows(rows: Draft) -> bool:
    """Stray bars, quotes or brackets do not keep a row from counting."""
    bare = [re.findall(r"[-.\w]", "".join(row)) for row in rows]
    return 2 * max(sum(map(is_row, rows)), sum(map(is_row, bare))) > len(rows)


def _label_and_row(line: str) -> list[str]:
    """A board may begin on the line of its label, as in "Best move: wwww"."""
    label, _, row = line.replace("= ", ": ").rpartition(": ")
    is_label = any(map(str.isalpha, label)) and not is_row(cells(label))
    return [label, row.strip()] if is_label and _are_rows(_rows(row)) else [line]


def _rows(line: str) -> Draft:
    if _NUMBERED_SQUARES.fullmatch(line):
        return [re.findall("[WB.]", line)]
    if re.fullmatch(rf"(?:{_INNER_LIST}[ ,;.]*)+", line):
        return [cells(row[1:-1]) for row in re.findall(_INNER_LIST, line)]
    parts = [part.strip() for part in line.removeprefix("|").removesuffix("|").split("|")]
    if len(parts) == 1:
        return slashed(parts[0])
    return [[part or ("-" if line[0] == line[-1] == "|" else "") for part in parts]]
