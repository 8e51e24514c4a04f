"""Every kind of finding, the topic that it falls under, and what it means in plain words."""

from dataclasses import dataclass, field

TOPICS = {
    "interface": "The functions have the names, arguments and results that the handout asks for.",
    "running": "The program loads and answers, within the limits and without crashing.",
    "rule 1": "A piece steps one square diagonally forward onto an empty square.",
    "rule 2": "A piece jumps straight over an adjacent enemy onto an empty square, and removes it.",
    "rule 3": "A turn is one step or one jump. Captures are optional, and jumps never chain.",
    "rule 4": "A side with no move loses its turn. It may not pass otherwise.",
    "rule 5": "A side wins by capturing every enemy piece.",
    "rule 6": "A side wins when all its remaining pieces are home, even by the enemy's capture.",
    "rule 7": "If both sides are home at once, more pieces win, and equal numbers draw.",
    "rule 8": "A blocked side answers with the unchanged board, or with nothing.",
    "rule 9": "Minimax looks ahead to the given depth.",
}
MOVE_TOPICS = ("rule 1", "rule 2", "rule 3")
CHOICE_TOPICS = ("rule 5", "rule 6", "rule 7", "rule 9")

KINDS = {
    "no-functions": ("interface", "There is no function to check."),
    "missing-function": ("interface", "A function that is required is missing."),
    "wrong-name": ("interface", "A function's name is not quite the one asked for."),
    "wrong-argument": ("interface", "It needs rows as lists of characters, not as strings."),
    "wrong-result": ("interface", "The answer is not in the form asked for."),
    "printed-answer": ("interface", "It prints its answer and returns nothing."),
    "runs-on-load": ("interface", "Loading it runs code that fails or does not end."),
    "malformed": ("interface", "The answer is not a board of the right shape."),
    "duplicate-move": ("interface", "The same move is listed twice."),
    "load-error": ("running", "It cannot be loaded without errors."),
    "crash": ("running", "It crashes."),
    "exits": ("running", "It ends the process in place of answering."),
    "reads-input": ("running", "It waits for keyboard input."),
    "timeout": ("running", "It does not answer in time."),
    "memory": ("running", "It takes too much memory."),
    "missing-step": ("rule 1", "A legal step is missing."),
    "overlooked-step": ("rule 1", "It passes where its only move is a step."),
    "wrong-step": ("rule 1", "A piece steps where it may not."),
    "backward-move": ("rule 1", "A piece moves backward, or wraps round to the other end."),
    "wrong-side": ("rule 1", "It moves an enemy piece."),
    "missing-jump": ("rule 2", "A legal jump is missing."),
    "overlooked-jump": ("rule 2", "It passes where its only move is a jump."),
    "wrong-jump": ("rule 2", "A jump does not exist, lands wrongly or takes the wrong piece."),
    "forced-capture": ("rule 3", "Steps are left out when a capture is possible."),
    "chained-jump": ("rule 3", "One turn captures more than one piece."),
    "several-plies": ("rule 3", "The board is more than one move ahead."),
    "illegal-move": ("rule 3", "Pieces appear or vanish in a way that no move explains."),
    "needless-pass": ("rule 4", "It passes although it can move."),
    "moves-when-blocked": ("rule 4", "It moves an enemy piece when its own side is blocked."),
    "pass-in-search": ("rule 4", "Its search misjudges a line in which a side is blocked."),
    "missed-capture-win": ("rule 5", "It misses a win by taking the last enemy piece."),
    "missed-home-win": ("rule 6", "It misses a win by bringing its last piece home."),
    "capture-gives-win": ("rule 6", "Its capture leaves all the enemy's pieces home, and loses."),
    "both-home": ("rule 7", "It misjudges a finish in which both sides are home."),
    "crash-when-blocked": ("rule 8", "It crashes when its side is blocked."),
    "fails-when-blocked": ("rule 8", "It gives no proper answer when its side is blocked."),
    "missed-forced-win": ("rule 9", "It throws away a win that is forced within the depth."),
    "avoidable-loss": ("rule 9", "Its move loses by force within the depth, and another does not."),
    "too-deep": ("rule 9", "It seems to look too far ahead, deeper than it is told."),
}
REMARKS = {
    "prints": "It prints while it loads or plays.",
    "not-a-list": "It returns a tuple, set or generator where the handout has a list.",
    "one-function": "It offers only one of the two functions.",
    "several-files": "More than one file defines the player.",
    "uses-our-library": "It loads this project's own library, so the answers may not be its own.",
    "cut-short": "Not every position was tried.",
}


@dataclass(frozen=True)
class Finding:
    """A fault or a remark. It showed on `count` of `asked` positions, `board` among them."""

    kind: str
    topic: str | None
    message: str
    detail: str = ""
    board: str | None = None
    side: str | None = None
    depth: int | None = None
    expected: list[str] = field(default_factory=list)
    got: list[str] = field(default_factory=list)
    reproduce: str | None = None
    count: int | None = None
    asked: int | None = None
    file: str | None = None


def finding(kind: str, detail: str = "") -> Finding:
    topic, message = KINDS[kind] if kind in KINDS else (None, REMARKS[kind])
    return Finding(kind, topic, message, detail)


def topic_of(kind: str) -> str | None:
    return KINDS[kind][0] if kind in KINDS else None
