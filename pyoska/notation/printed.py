"""Finds the one board in a text, among the labels, prompts and answers that programs print.

Whatever looks like a try at a board is a `Draft`, however badly it is typed. A text is read only
if all its drafts are sound and alike, so a mistyped board is never skipped as if it were a label.
"""

import re

from pyoska.errors import InputError
from pyoska.notation.arguments import check_length, quoted
from pyoska.notation.rows import BRACKETS, QUOTES, Draft, Rows, cells, is_row, slashed, unquoted
from pyoska.notation.stacked import stacked_drafts

_BARS = str.maketrans("\u2502\u2503\u2551", "|||")
_FENCES_AND_COLOURS = re.compile(r"```\w*[^\S\n]*$|\x1b\[[0-9;?]*[A-Za-z]", re.MULTILINE)
_ASIDES = re.compile(
    r"""
      '''                        # the ends of a long string
    | (?:true|false)\ ?[.;]      # Prolog's verdict, which may follow the last row on its line
    | (?<=[],'])\ +[#%]\ .*      # a comment after a row
    | ^[\w.-]+@[\w.-]+:\S*[$#]   # a shell's prompt
    """,
    re.VERBOSE | re.MULTILINE,
)
_ITEM = re.compile(r"\s*(?:\[([^][]*)\]|'([^][']*)'|([^][',\s]+))\s*,?")
_CUT = re.compile(r"\| ?(?:\.\.\.|\u2026) ?\]")
_WORD = re.compile(r"'[^'\n/]*/[^'\n]*'|[^][\s'`(){}:=,;]+(?:[,;][^][\s'`(){}]+)?")
_DRAWING = re.compile(r"(?:\(?[WB.] *[1-9][0-9]*\)?\s*){8,}")  # the terminal game's, with numbers
_MOVER = r"(white|black)(?:>| to move| to play|'s turn)"
_SIDE = re.compile(
    rf"""
      (?: (?:\]|[')]\)|/[-.\w]+')(?:\s*,\s*|\ +)(?:\w+\ ?=\ ?)?  # the argument after the board,
        | \b(?:side|turn|player|to\ move|next)'?[\ =:]{{1,4}}    # or what follows a label,
      ) '?(white|black|[wb])\b
      (?!(?:[\ ,|']*[-wb0._]){{2}}(?![ac-vx-z]))                 # unless a row begins there
    | (?-x:{_MOVER})
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CUT_SHORT = "Prolog cut the list short with |...; print it with print/1, or press w at the answer"


def find_board(text: str) -> Rows:
    text = _DRAWING.sub(lambda drawing: re.sub("[0-9()]", "", drawing[0]), _plain(text))
    if not text:
        raise InputError("no board was given: the text is empty")
    alone = _whole_text(text).read()
    if not isinstance(alone, InputError):
        return alone
    if re.search(r"\[Board '|[#&](?:board|moves)=", text, re.IGNORECASE):
        raise InputError("this is a game's record or address; give one of its boards")
    drafts: list[Draft] = []
    rest = _take_slashed(_take_lists(_ASIDES.sub("\n", _without_prompts(text)), drafts), drafts)
    stacked = stacked_drafts(rest)
    if not drafts and text.startswith("[[") and "\n" not in text:
        raise alone
    drafts += [draft for draft in stacked if not _is_ornament(draft)]
    found = [draft.read() for draft in drafts or stacked] or [alone]
    boards = {rows for rows in found if not isinstance(rows, InputError)}
    faults = [error for error in found if isinstance(error, InputError)]
    if len(boards) > 1:
        count = "two" if len(boards) == 2 else len(boards)
        raise InputError(f"the text holds more than one board: give just one of its {count} boards")
    if faults and boards and "more than one" not in str(faults[0]):
        raise InputError(f"the text holds more than one board, and in one of them {faults[0]}")
    if faults:
        raise faults[0]
    return boards.pop()


def find_side(text: str) -> str:
    """The side that a text says is to move, or 'w' if it says nothing of Black."""
    text = _plain(text)
    sides = {"".join(found)[0].lower() for found in _SIDE.findall(text)}
    black = re.search(r"\bblack\b|\w\(\w+, *'?b'?[,)]", text, re.IGNORECASE)
    if len(sides) > 1 or (black and not sides and "white" not in text.lower()):
        raise InputError("the text does not make clear who is to move; give the side as well")
    return sides.pop() if sides else "w"


def drawn_positions(text: str) -> list[tuple[Rows, str]]:
    """Each board that the terminal game drew in this text, and the side that was to move on it."""
    text = _plain(text)
    drawings, remarks = _DRAWING.findall(text), _DRAWING.split(text)[1:]
    movers = [[*re.findall(_MOVER, remark.lower()), "w"][0][0] for remark in remarks]
    return list(zip(map(find_board, drawings), movers, strict=True))


def _plain(text: str) -> str:
    check_length(text)
    return _FENCES_AND_COLOURS.sub("", text.translate(QUOTES).translate(_BARS)).strip()


def _whole_text(text: str) -> Draft:
    """The text as a board, supposing that nothing stands around it."""
    text = re.sub(r"\A\w+ *= *(?=[\[('])", "", text)  # as in Prolog's answer: Move = [[...]].
    if text.startswith(("[", "(")):
        draft, end = _list_at(text.translate(BRACKETS), 0)
        if not draft.fault and text[end:].strip(" .;"):
            draft.fault = f"unexpected {quoted(text[end:].strip())} after row {len(draft.rows)}"
        return draft
    if len(text) > 1 and text[0] == text[-1] == "'" and text.count("'") == 2:
        text = text[1:-1]
    return Draft([row for line in text.splitlines() if line.strip() for row in slashed(line)])


def _is_ornament(draft: Draft) -> bool:
    """Whether these are only lines of dashes or dots, such as a program prints around a board."""
    squares = [cell for row in draft.rows for cell in row]
    return len(squares) < 3 or not any(cell.isalpha() for cell in squares)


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


def _take_lists(text: str, drafts: list[Draft]) -> str:
    """Add each list of rows to the drafts, and return the text around them."""
    square, kept, done = text.translate(BRACKETS), [], 0
    balanced = text.count("[") == text.count("]")
    for opening in re.finditer(r"\[", square):
        if (start := opening.start()) < done:
            continue
        draft, end = _list_at(square, start)
        if sum(map(is_row, draft.rows)) < 2:
            continue
        beyond = _ITEM.match(square, end + 1) if square.startswith(",", end) else None
        if not draft.fault and beyond and is_row(cells(beyond[beyond.lastindex or 0])):
            draft.fault = f"a bracket closes the list after row {len(draft.rows)}, but rows follow"
        if not draft.fault and not balanced:
            draft.fault = "the square brackets do not pair up"
        drafts.append(draft)
        kept.append(text[done:start])
        done = end
    return "\u2026".join([*kept, text[done:]])


def _list_at(text: str, start: int) -> tuple[Draft, int]:
    """The list that opens at `start`, whose rows are lists or words, and where it ends."""
    rows, at = [], start + 1
    while item := _ITEM.match(text, at):
        rows.append(cells(item[item.lastindex or 0]))
        at = item.end()
    if _CUT.search(text, start, at + 1):
        return Draft(rows, _CUT_SHORT), at
    if closing := re.compile(r"\s*\]").match(text, at):
        return Draft(rows), closing.end()
    if at == len(text):
        return Draft(rows, f"the list's closing bracket is missing after row {len(rows)}"), at
    rest = quoted(text[at : at + 80])
    return Draft(rows, f"row {len(rows) + 1} has a stray bracket, quote or comma: {rest}"), at


def _take_slashed(text: str, drafts: list[Draft]) -> str:
    """Add each board that is one word or one string to the drafts, and return the rest."""

    def take(word: re.Match[str]) -> str:
        full_stop = word.start() > 0 and word[0].find(".") == len(word[0]) - 1 and "-" in word[0]
        rows = slashed(word[0][:-1] if full_stop else unquoted(word[0]))
        before = word.string[max(word.start() - 40, 0) : word.start()].rpartition("\n")[2]
        after = word.string[word.end() : word.end() + 40].partition("\n")[0]
        beside = [] if word[0][0] == "'" else before.split()[-1:] + after.split()[:1]
        spaced = any(not other.strip("/wWbB0-._") for other in beside)  # its rows may go on there
        if len(rows) < 3 or sum(map(is_row, rows)) < 2 or spaced or re.match(r"[(:=[]\S", after):
            return word[0]
        drafts.append(Draft(rows))
        return "\u2026"

    return _WORD.sub(take, re.sub(r"(?:\\r)?\\n", "/", text))
