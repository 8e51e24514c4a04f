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
    | (?i:(?<=\ )[wb]\ to\ (?:move|play|go))  # the mover, who is no square of the row before
    | (?<=[],'])\ +[#%]\ .*      # a comment after a row
    | ^[\w.-]+@[\w.-]+:\S*[$#]   # a shell's prompt
    """,
    re.VERBOSE | re.MULTILINE,
)
_ITEM = re.compile(r"\s*(?:\[([^][]*)\]|'([^][']*)'|([^][',\s]+))\s*,?")
_CUT = re.compile(r"\| ?(?:\.\.\.|\u2026) ?\]")
_WORD = re.compile(r"'[^'\n/]*/[^'\n]*'|[^][\s'`(){}:=,;]+(?:[,;][^][\s'`(){}]+)?")
_DRAWING = re.compile(r"(?:\(?[WB.] *[1-9][0-9]*\)?\s*){8,}")  # the terminal game's, with numbers
_MOVE = r"(?:[1-9][0-9]{0,2}[-x][1-9][0-9]{0,2}|pass)"
_HEADING = re.compile("(?:White|Black) to move")  # what our commands write above a position
_NEXT_BOARD = re.compile(rf"^ *(?:After {_MOVE}(?:\s+[wb.](?!\S))+|board +\S+)\s*$", re.MULTILINE)
_MOVER = r"(?<![-<\w/])(white|black|[wb])(?:>|\ (?:is\ )?to\ (?:move|play|go)|'s\ turn)"
_SIDE = re.compile(
    rf"""
      (?: (?:\]|[')]\)|/[-.\w]+')(?:\s*,\s*|\ +)(?:\w+\ ?=\ ?)?    # the argument after the board,
        | \b(?:side|turn|player|to\ move|to\ play|next)'?[\ =:]{{1,4}}  # or what follows a label,
      ) '?(white|black|[wb])\b
      (?!(?:[\ ,|']*[-wb0._]){{2}}(?![ac-vx-z]))                   # unless a row begins there
    | {_MOVER}
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Signs that White may not be the mover, in a text that does not say who is
_DOUBT = re.compile(
    rf"""
      \A(?!(?s:.*)white)(?s:.*)\bblack\b            # Black is named, and White is not
    | \w\(\w+,\ *'?b'?[,)]                          # b is an argument
    | (?<![-\w./|])(?<![-.0_]\ )(?<!\b[wb]\ )b      # b is no square, and a word follows it
      (?:'s|_t|[-\ ](?!true|false)[ac-vx-z]\w)
    | [ac-vx-z][-_\ :=]+'?b'?[.!]?\s*$              # b ends a sentence
    | \bblack\ (?:is\ )?(?:moves|plays|goes|next) | (?:^b|\(b\))\s*\Z
    | (?:^|\b(?:after|moves?|plays|played|chose|best|line)\W+)(?-i:{_MOVE})(?![-\w]|\ board)
    | ^board\ \                                     # these two: the board may follow a move
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_CUT_SHORT = "Prolog cut the list short with |...; print it with print/1, or press w at the answer"


def find_board(text: str) -> Rows:
    text = _DRAWING.sub(lambda drawing: re.sub("[0-9()]", "", drawing[0]), _plain(text))
    text = _without_next_boards(text)
    if not text:
        raise InputError("no board was given: the text is empty")
    bare = re.sub(r"\A(?:\w+ *= *)?'([^']*)'\Z", r"\1", text)
    alone = Draft([row for line in bare.splitlines() if line.strip() for row in slashed(line)])
    if not isinstance(rows := alone.read(), InputError):
        return rows
    if re.search(r"\[Board '|[#&](?:board|moves)=", text, re.IGNORECASE):
        raise InputError("this is a game's record or address; give one of its boards")
    drafts: list[Draft] = []
    rest = _take_slashed(_take_lists(_ASIDES.sub("\n", _without_prompts(text)), drafts), drafts)
    stacked = stacked_drafts(rest)
    if not drafts and text.startswith("[[") and "\n" not in text:
        drafts.append(_list_at(text, 0)[0])  # It goes wrong before its second row.
    drafts += [draft for draft in stacked if not _is_ornament(draft)]
    if not drafts and not stacked and "\n" in text:
        raise InputError("the text holds no board")
    found = [draft.read() for draft in drafts or stacked or [alone]]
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


def find_side(text: str) -> str | None:
    """The side that a text says is to move, 'w' if it says nothing, and None if it is unclear."""
    text = _plain(text)
    remarks = _DRAWING.split(text)[-1]  # A prompt above the drawing was for the move before.
    sides = {"".join(found)[0].lower() for found in _SIDE.findall(remarks) or _SIDE.findall(text)}
    if not sides:
        return None if _DOUBT.search(text) else "w"
    return sides.pop() if len(sides) == 1 else None


def drawn_positions(text: str) -> list[tuple[Rows, str]]:
    """Each board that the terminal game drew, with the side to move, or with both if none was."""
    text = _plain(text)
    return [
        (find_board(drawing), mover[0])
        for drawing, remark in zip(_DRAWING.findall(text), _DRAWING.split(text)[1:], strict=True)
        for mover in re.findall(_MOVER, remark.lower())[:1] or "wb"
    ]


def _plain(text: str) -> str:
    check_length(text)
    return _FENCES_AND_COLOURS.sub("", text.translate(QUOTES).translate(_BARS)).strip()


def _without_next_boards(text: str) -> str:
    """Our commands draw a position under a heading, and beside or below it where moves lead."""
    if not _HEADING.search(text):
        return text
    lines, column, columns = [], 0, 0
    for line in _NEXT_BOARD.sub("", text).splitlines():
        titles, squares = re.split(r"\s{2,}", line.strip()), line.split()
        if headings := list(filter(_HEADING.fullmatch, titles)):
            column, columns = titles.index(headings[0]), len(titles) * (len(headings) == 1)
        elif columns and re.fullmatch(r"[wb.0-9\s]+", line) and len(squares) % columns == 0:
            width = len(squares) // columns
            line = " ".join(squares[column * width : (column + 1) * width])
        else:
            columns = 0
        lines.append(line)
    return "\n".join(lines)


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
        if sum(is_row(row) and "/" not in row for row in draft.rows) < 2:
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
