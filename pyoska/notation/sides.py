"""Who is to move, as the words around a board state it. Nothing is inferred."""

import re

BOARD_MARK = "\0"  # stands in a text where a board was

_STATEMENTS = {
    form.format(name): name[0]
    for form in ("{} to move", "{} to play", "{}'s turn", "turn: {}", "side: {}")
    for name in ("w", "b", "white", "black")
}
# The argument after the board, in a call. Without quotes, a capital letter is a Prolog variable.
_ARGUMENT = re.compile(
    rf"\w\(\s*(?:\w+ ?= ?)?'?{BOARD_MARK}'?\s*,\s*(?:side ?= ?)?"
    r"(?:'|(?=[wb]))(?i:(w|b|white|black))'?\s*[,)]"
)


def stated_side(line: str) -> str | None:
    return _STATEMENTS.get(" ".join(line.lower().split()).rstrip(".:"))


def find_side(words: str) -> str | None:
    """The side to move, or None if the user must be asked. `words` come from `find_board`."""
    if not any(map(str.isalnum, words)):
        return "w"
    lines = words.replace(BOARD_MARK, "\n").splitlines()
    sides = {*map(stated_side, lines), *(side[0].lower() for side in _ARGUMENT.findall(words))}
    sides.discard(None)
    return sides.pop() if len(sides) == 1 else None
