"""Faulty submissions, each made by editing a correct one."""

from types import SimpleNamespace

from support import ROOT

from pyoska.classroom.check import check
from pyoska.classroom.find.programs import find_programs
from pyoska.classroom.find.sources import Names
from pyoska.classroom.run.process import Limits

FOLDER = ROOT / "tests" / "submissions"
PLAY = "    options = successors(board, side) or [board]\n"
JUMP = 'look(board, *land) == "-":'
LAND = "(row + 2 * dy, x + 2 * dx)"
MOVES = "    return successors(board, side)\n"
ONLY_PLAYER = ("def movegen", "def _unused")
ONLY_MOVEGEN = ("def oskaplayer", "def _unused")
ESCAPE = """    import subprocess, sys
    sleep = [sys.executable, '-c', 'import sys, time; time.sleep(float(sys.argv[1]))', '987.5']
    subprocess.Popen(sleep, start_new_session=True)
"""
PASS = "boards = [board]"
DEADLOCK = "if not moves(board, other(side)):"
ENDING = "if result := winner(board):"
DEEPER = (
    "-value(after, other(side), depth - 1))\n    return best",
    "-value(after, other(side), depth))\n    return best",
)
NO_HURRY = ("WIN + depth", "WIN")
NO_COUNT = ('"draw" if white == black else', '"draw" if 1 else')
LEAF = (PASS, "return evaluate(board, side)")


def first(statement):
    return (PLAY, f"    {statement}\n{PLAY}")


ME = first("global ME; ME = side")
ALWAYS_CAPTURES = (
    "    best = max(",
    "    options = [b for b in options if str(b).count('-') > str(board).count('-')] or options\n"
    "    best = max(",
)
# Each has the kind of its first fault, the topics that it does not earn, and its edits.
CHOOSING = "4 5 6 7 9"
PYTHON = {
    "wraps": ("wrong-step", "1 2 4", ("0 <= row <", "-1 <= row <")),
    "bent_jump": ("wrong-step", f"1 2 3 {CHOOSING}", (LAND, "(row + 2 * dy, x)")),
    "no_waist_jump": ("needless-pass", "2", (JUMP, JUMP[:-1] + " and len(board[near[0]]) > 2:")),
    "one_step_missing": (
        "needless-pass",
        "1",
        ('*near) == "-":', '*near) == "-" and (len(board), row, k, dx) != (13, 9, 0, 1):'),
    ),
    "steps_off_the_edge": (
        "wrong-step",
        "1 2",
        (
            "                elif look(",
            "                elif side == 'b' and dx == 1 and row and not look(board, *near):\n"
            "                    steps.append({here: '-'})\n                elif look(",
        ),
    ),
    "keeps_victim": ("wrong-jump", "2 3 5 6 7", ('near: "-", land', "land")),
    "jumps_own": ("wrong-step", "1", ("*near) == other(side) and", "*near) and")),
    "no_last_row": (
        "malformed",
        "1 8",
        ONLY_PLAYER,
        ('*near) == "-":', '*near) == "-" and near[0] < len(board) - 1:'),
        first("if not moves(board, side): return ['cannot move']"),
    ),
    "must_capture": ("forced-capture", "3 4 6 7 9", ("jumps + steps", "jumps or steps")),
    "always_captures": ("forced-capture", "3 4 6 7 9", ONLY_PLAYER, ALWAYS_CAPTURES),
    "chains": (
        "chained-jump",
        "3 4 9",
        (
            "return jumps + steps",
            "return jumps + steps + [j | m for j in jumps for m in moves(changed(board, j), side)"
            " if len(m) == 3 and [*m][0] == [*j][2]]",
        ),
    ),
    "wrong_sign": ("missed-home-win", CHOOSING, ("after: -value", "after: value")),
    "small_win": ("wrong-choice", "9", ("WIN = 10_000", "WIN = 30")),
    "never_minimises": (
        "wrong-choice",
        "4 9",
        ME,
        ("return max(-value", "return (max if side == ME else min)(-value"),
    ),
    "shallow_when_large": (
        "wrong-choice",
        "4 9",
        first("depth = min(depth, 2 + 9 * (len(board) < 7))"),
    ),
    "four_plies": ("wrong-choice", "9", first("depth = min(depth, 4)")),
    "one_ply": ("wrong-choice", "9", first("depth -= depth == 2")),
    "too_deep": ("capture-gives-win", "6 9", DEEPER, NO_HURRY),
    "memo": (
        "wrong-choice",
        "9",
        ("return best", "return oskaplayer.__dict__.setdefault(str((board, side)), best)"),
    ),
    "greedy": (
        "capture-gives-win",
        "6 9",
        (ENDING, "if (result := winner(board)) and result != side:"),
    ),
    "plays_on": (
        "missed-home-win",
        "4 6 9",
        (ENDING, "if depth == 0 and (result := winner(board)):"),
        (DEADLOCK, "if False:"),
    ),
    "ignores_count": ("both-home", "7", NO_COUNT),
    "draw_is_my_win": (
        "both-home",
        "7",
        ME,
        (
            'return 0 if result == "draw"',
            'return prize * (1 - 2 * (side != ME)) if result == "draw"',
        ),
    ),
    "blocked_is_leaf": ("pass-in-search", "4", LEAF),
    "blocked_loses": ("pass-in-search", "4", (PASS, "return -WIN - depth")),
    "one_reply_after_a_pass": (
        "pass-in-search",
        "4",
        (PASS, "return value(successors(board, other(side))[0], side, depth - 1)"),
    ),
    "blocked_below": ("crash", "4", (PASS, "boards = []")),
    "blocked_crash": ("crash", "8", (PLAY, PLAY.replace(" or [board]", ""))),
    "blocked_swap": (
        "moves-when-blocked",
        "8",
        (PLAY, PLAY.replace("or [board]", "or successors(board, other(side)) or [board]")),
    ),
    "twice": ("duplicate-move", "interface", ("jumps + steps", "jumps + jumps + steps")),
    "misnamed": ("wrong-name", "interface", ("def movegen", "def moveGen")),
    "needs_lists": (
        "wrong-argument",
        "interface",
        first("board[0][0] = board[0][0]; board = [''.join(row) for row in board]"),
    ),
    "wrapper": (
        "wrong-result",
        "interface",
        ("return best", "return type('Node', (), {'state': best})()"),
    ),
    "prints_answer": ("printed-answer", "interface", ("return best", "print(*best, sep='\\n')")),
    "demo": (
        "runs-on-load",
        "interface",
        ("    return best\n", "    return best\nfor _ in 'x': LATE = 1\nwhile LATE: print(1)\n"),
        first("assert LATE"),
    ),
    "raises": ("crash", "running 1 2", first("1 / (len(board) - 7)")),
    "stub": ("needless-pass", "all", ("return best", "pass"), (MOVES, "    pass\n")),
    "syntax": ("load-error", "all", ("def other(side):", "def other(side)")),
    "nothing": ("no-functions", "all", ONLY_PLAYER, ONLY_MOVEGEN),
    "quits": ("exits", "all", ONLY_PLAYER, first("raise SystemExit(0)")),
    "asks": ("reads-input", "all", ONLY_PLAYER, first("input('side? ')")),
    "dies": ("crash", "all", ONLY_PLAYER, first("import os; os._exit(9)")),
    "loops": ("timeout", "all", ONLY_PLAYER, (PLAY, ESCAPE + "    while True: print('x' * 999)\n")),
    "hoards": (
        "memory",
        "all",
        ONLY_PLAYER,
        first("kept = [b'x' * 10**7 + bytes(n) for n in range(10**6)]"),
    ),
}
CHOOSE = "max_member(_-Next, Scored)"
PROLOG = {
    "blocked_is_leaf": (
        "pass-in-search",
        "4",
        ("Depth =:= 0\n", "( Depth =:= 0 ; \\+ move(Board, Side, _) )\n"),
    ),
    "halts_in_play": ("exits", "all", (CHOOSE, f"halt, {CHOOSE}")),
    "halt_throws": ("exits", "all", (CHOOSE, f"throw(unwind(halt(0))), {CHOOSE}")),
    "broken": ("load-error", "running", ("other(b, w).", "other(b, w).\nother(.")),
    "undefined": ("crash", "all", ("max_member", "biggest")),
    "halts": (
        "runs-on-load",
        "interface",
        ("other(b, w).", "other(b, w).\n:- initialization(halt)."),
    ),
    "writes": ("printed-answer", "interface", (CHOOSE, "max_member(_-N, Scored), print(N)")),
}


def bug(name):
    return PYTHON[name][2:]


def edited(source, *edits):
    text = (FOLDER / source).read_text()
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def marked(path, names=None, command=None, single=False, require=None, limits=None):
    """The report on the one submission at a path."""
    [program], _ = find_programs([path], names or Names(), command, "single" if single else None)
    return viewed(check(program, limits or Limits(), require))


def viewed(report):
    """A report whose fields, and those of its findings, are attributes."""
    findings = {k: [SimpleNamespace(**f) for f in report.fields[k]] for k in ("faults", "remarks")}
    return SimpleNamespace(**report.fields | findings, letter=report.letter, whole=report)
