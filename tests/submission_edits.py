"""Faulty submissions, each made by editing a correct one: the kind to be found, and the edits.

None of them plays any part in choosing the checker's positions.
"""

from types import SimpleNamespace

from support import ROOT

from pyoska.submissions.check import check
from pyoska.submissions.find.programs import find_programs
from pyoska.submissions.find.sources import Names
from pyoska.submissions.run.process import Limits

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
NO_APPETITE = [
    ("jumps + steps", "steps + jumps"),
    ("2 * lead + mobility", "0"),
]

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
DRAWING = (
    "print('  ' + '-' * 3 * len(row), '| ' + ' | '.join(row.replace('-', ' ')) + ' |', sep='\\n')"
)


def first(statement):
    return (PLAY, f"    {statement}\n{PLAY}")


ME = first("global ME; ME = side")
ALWAYS_CAPTURES = (
    "    best = max(",
    "    options = [b for b in options if str(b).count('-') > str(board).count('-')] or options\n"
    "    best = max(",
)
WIPED_OUT = "if ME not in str(board): return WIN if side == ME else -WIN\n    "
PYTHON = {
    "wraps": ("backward-move", ("0 <= row <", "-1 <= row <")),
    "bent_jump": ("wrong-jump", (LAND, "(row + 2 * dy, x)")),
    "no_waist_jump": ("missing-jump", (JUMP, JUMP[:-1] + " and len(board[near[0]]) > 2:")),
    "bent_at_waist": (
        "wrong-jump",
        (LAND, "(row + 2 * dy, x + 2 * dx * (len(board[(row + dy) % len(board)]) > 2))"),
    ),
    "phantom_from_5": (
        "wrong-jump",
        (LAND, "(row + 2 * dy, x if len(cells) > 4 and abs(x + 2 * dx) > 4 else x + 2 * dx)"),
    ),
    "one_step_missing": (
        "missing-step",
        ('*near) == "-":', '*near) == "-" and (len(board), row, k, dx) != (13, 9, 0, 1):'),
    ),
    "keeps_victim": ("wrong-jump", ('near: "-", land', "land")),
    "jumps_own": ("wrong-jump", ("*near) == other(side) and", "*near) and")),
    "steps_on_enemy": ("wrong-step", ('*near) == "-":', '*near) in ("-", other(side)):')),
    "clones": ("wrong-step", ('here: "-", near: side', "near: side")),
    "must_capture": ("forced-capture", ("jumps + steps", "jumps or steps")),
    "chains": (
        "chained-jump",
        (
            "return jumps + steps",
            "return jumps + steps + [j | m for j in jumps for m in moves(changed(board, j), side)"
            " if len(m) == 3 and [*m][0] == [*j][2]]",
        ),
    ),
    "short_rows": ("malformed", ("return best", "return best[1:] if depth == 2 else best")),
    "wrong_landing": (
        "wrong-jump",
        ONLY_PLAYER,
        (LAND, "(row + 2 * dy, x + 2 * dx - 2 * (dy > 0 > dx and row >= len(board) // 2))"),
    ),
    "size_4_only": (
        "overlooked-step",
        ONLY_PLAYER,
        (
            "  if look(",
            "  if column(board, *near) in range(4, 9): pass\n                elif look(",
        ),
    ),
    "always_captures": ("forced-capture", ONLY_PLAYER, ALWAYS_CAPTURES),
    "leaf_side": (
        "avoidable-loss",
        ME,
        (ENDING, f"if depth == 0 and side != ME: return value(board, ME, 0)\n    {ENDING}"),
    ),
    "small_win": ("avoidable-loss", ("WIN = 10_000", "WIN = 30")),
    "wiped_out_is_home": ("missed-capture-win", ME, (ENDING, WIPED_OUT + ENDING)),
    "only_mover_wins": (
        "capture-gives-win",
        (
            ENDING,
            "if result := (not steps_left(board, other(side)) or side not in str(board))"
            " and other(side):",
        ),
    ),
    "never_minimises": (
        "avoidable-loss",
        ME,
        ("return max(-value", "return (max if side == ME else min)(-value"),
    ),
    "for_white_only": (
        "avoidable-loss",
        ("key=lambda after: -value", "key=lambda after: (-1 if side == 'w' else 1) * value"),
    ),
    "gives_up": (
        "needless-pass",
        ("return best", "return best if value(best, other(side), depth - 1) < WIN else None"),
    ),
    "twice": ("duplicate-move", ("jumps + steps", "jumps + jumps + steps")),
    "blocked_crash": ("crash-when-blocked", (PLAY, PLAY.replace(" or [board]", ""))),
    "blocked_below": ("fails-in-pass", (PASS, "boards = []")),
    "blocked_swap": (
        "moves-when-blocked",
        (PLAY, PLAY.replace("or [board]", "or successors(board, other(side)) or [board]")),
    ),
    "far_ahead": (
        "several-plies",
        ("return best", "return oskaplayer(best, other(side), 1) if depth > 1 else best"),
    ),
    "passes": ("needless-pass", first("if depth == 3: return board")),
    "blind_to_captures": (
        "missed-capture-win",
        ('return "w" if white else "b"', "return None"),
        *NO_APPETITE,
    ),
    "blind_to_home": (
        "missed-home-win",
        ('return "w" if white_home else "b" if black_home else None', "return None"),
        *NO_APPETITE,
    ),
    "ignores_count": ("both-home", NO_COUNT),
    "greedy": (
        "capture-gives-win",
        (ENDING, "if (result := winner(board)) and result != side:"),
    ),
    "shallow": ("missed-forced-win", first("depth = min(depth, 2)")),
    "three_plies": ("avoidable-loss", first("depth = min(depth, 3)")),
    "one_view": (
        "avoidable-loss",
        ME,
        ("return evaluate(board, side)", "return evaluate(board, side) * (1 if ME == 'w' else -1)"),
        ("prize = WIN + depth", "prize = (WIN + depth) * (1 if ME == 'w' else -1)"),
    ),
    "one_ply": ("avoidable-loss", first("depth -= depth == 2")),
    "no_search": ("forced-capture", ("return best", "return options[0]")),
    "blocked_is_leaf": ("pass-in-search", LEAF),
    "blocked_is_even": ("pass-in-search", (PASS, "return 0")),
    "blocked_loses": ("pass-in-search", (PASS, "return -WIN - depth")),
    "blocked_wins": ("pass-in-search", (PASS, "return WIN + depth")),
    "only_it_passes": (
        "pass-in-search",
        ME,
        (PASS, f"if side != ME: return evaluate(board, side)\n        {PASS}"),
    ),
    "only_enemy_passes": (
        "pass-in-search",
        ME,
        (PASS, f"if side == ME: return evaluate(board, side)\n        {PASS}"),
    ),
    "passes_for_ever": (
        "fails-in-pass",
        (DEADLOCK, "if False:"),
        (PASS, "return -value(board, other(side), depth)"),
    ),
    "plays_on": (
        "missed-home-win",
        (ENDING, "if depth == 0 and (result := winner(board)):"),
        (DEADLOCK, "if False:"),
    ),
    "too_deep": ("too-deep", DEEPER, NO_HURRY),
    "whole_moves": ("too-deep", first("depth *= 2"), NO_HURRY),
    "always_crashes": ("crash", first("undefined")),
    "blocked_text": ("fails-when-blocked", first("if not moves(board, side): return 'stuck'")),
    "fixed_board": ("illegal-move", first("return ['w-ww', '-w-', '--', '---', 'bbbb']")),
    "draws_moves": (
        "printed-answer",
        (MOVES, f"    for row in sum(successors(board, side), []): {DRAWING}\n"),
    ),
    "player_no_jump": ("overlooked-jump", ONLY_PLAYER, (JUMP, JUMP[:-1] + " and row != 3:")),
    "stub": ("missing-step", ("return best", "pass"), (MOVES, "    pass\n")),
    "misnamed": ("wrong-name", ("def movegen", "def moveGen")),
    "char_lists": ("wrong-result", ("return best", "return [list(row) for row in best]")),
    "needs_lists": (
        "wrong-argument",
        first("board[0][0] = board[0][0]; board = [''.join(row) for row in board]"),
    ),
    "wrapper": ("wrong-result", ("return best", "return type('Node', (), {'state': best})()")),
    "prints_answer": ("printed-answer", ("return best", "print(*best, sep='\\n')")),
    "demo": (
        "runs-on-load",
        ("    return best\n", "    return best\nfor _ in 'x': LATE = 1\nwhile LATE: print(1)\n"),
        first("assert LATE"),
    ),
    "syntax": ("load-error", ("def other(side):", "def other(side)")),
    "nothing": ("no-functions", ONLY_PLAYER, ONLY_MOVEGEN),
    "raises": ("crash", first("1 / (len(board) - 7)")),
    "quits": ("exits", first("raise SystemExit(0)")),
    "asks": ("reads-input", first("input('side? ')")),
    "loops": ("timeout", (PLAY, ESCAPE + "    while True: print('x' * 999)\n")),
    "hoards": ("memory", first("kept = [b'x' * 10**7 + bytes(n) for n in range(10**6)]")),
    "dies": ("crash", first("import os; len(board) == 11 and os.kill(os.getpid(), 9)")),
}
# Programs that get several topics wrong. Each topic has the only cause that may be named for it.
SEVERAL = [
    (PYTHON["no_search"][1:], {"rule 6": None, "rule 7": None, "rule 9": None}),
    ((NO_COUNT, LEAF), {"rule 4": "blocked(any,stops)", "rule 7": "both_home(nobody)"}),
    ((NO_COUNT, *PYTHON["shallow"][1:]), {"rule 7": "both_home(nobody)", "rule 9": "at_most(2)"}),
    ((LEAF, *PYTHON["three_plies"][1:]), {"rule 4": "blocked(any,stops)", "rule 9": "at_most(3)"}),
    ((NO_COUNT, DEEPER, NO_HURRY), {"rule 7": "both_home(nobody)", "rule 9": "deeper"}),
    (
        (*PYTHON["blind_to_captures"][1:], *PYTHON["one_ply"][1:]),
        {"rule 5": "misses([captured],any)", "rule 9": "shallower"},
    ),
]
PROLOG = {
    "left_only": ("overlooked-step", ("[-1, 1]", "[-1]")),
    "blocked_is_leaf": (
        "pass-in-search",
        ("Depth =:= 0\n", "( Depth =:= 0 ; \\+ move(Board, Side, _) )\n"),
    ),
    "halts_in_play": (
        "exits",
        (
            "max_member(_-Next, Scored)",
            "( Board = [_,_,_,_,_,_,_] -> halt ; max_member(_-Next, Scored) )",
        ),
    ),
    "halt_throws": (
        "exits",
        (
            "max_member(_-Next, Scored)",
            "( Board = [_,_,_,_,_,_,_] -> throw(unwind(halt(0))) ; max_member(_-Next, Scored) )",
        ),
    ),
    "broken": ("load-error", ("other(b, w).", "other(b, w).\nother(.")),
    "undefined": ("crash", ("max_member", "biggest")),
    "halts": ("runs-on-load", ("other(b, w).", "other(b, w).\n:- initialization(halt).")),
    "writes": (
        "printed-answer",
        ("max_member(_-Next, Scored)", "max_member(_-N, Scored), print(N)"),
    ),
}


def edited(source, *edits):
    text = (FOLDER / source).read_text()
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def marked(path, names=None, command=None, single=False, require=None, limits=None, patience=0):
    """The report on the one submission at a path: by default, from the core alone."""
    [program], _ = find_programs([path], names or Names(), command, "single" if single else None)
    return viewed(check(program, limits or Limits(), require, patience))


def viewed(report):
    """A report whose fields, and those of its findings, are attributes."""
    findings = {k: [SimpleNamespace(**f) for f in report.fields[k]] for k in ("faults", "remarks")}
    return SimpleNamespace(**report.fields | findings, letter=report.letter, whole=report)
