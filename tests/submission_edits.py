"""Faulty submissions, each made by editing a correct one: the kind to be found, and the edits."""

import re
import shutil

from support import ROOT

FOLDER = ROOT / "tests" / "submissions"
PLAY = "    options = successors(board, side) or [board]\n"
JUMP = 'look(board, *land) == "-":'
LAND = "(row + 2 * dy, x + 2 * dx)"
MOVES = "    return successors(board, side)\n"
ONLY_PLAYER = ("def movegen", "def _unused")
ONLY_MOVEGEN = ("def oskaplayer", "def _unused")
ESCAPE = "    import subprocess; subprocess.Popen(['sleep', '987.5'], start_new_session=True)\n"
NO_APPETITE = [
    ("jumps + steps", "steps + jumps"),
    ("2 * lead + mobility", "0"),
]


def first(statement):
    return (PLAY, f"    {statement}\n{PLAY}")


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
    "clones": ("illegal-move", ('here: "-", near: side', "near: side")),
    "must_capture": ("forced-capture", ("jumps + steps", "jumps or steps")),
    "chains": (
        "chained-jump",
        (
            "return jumps + steps",
            "return jumps + steps + [j | m for j in jumps for m in moves(changed(board, j), side)"
            " if len(m) == 3 and [*m][0] == [*j][2]]",
        ),
    ),
    "short_rows": (
        "malformed",
        (MOVES, MOVES.replace("(board, side)", "(board, side) and [board[1:]]")),
    ),
    "twice": ("duplicate-move", ("jumps + steps", "jumps + jumps + steps")),
    "blocked_crash": ("crash-when-blocked", (PLAY, PLAY.replace(" or [board]", ""))),
    "blocked_below": (
        "crash",
        ("boards = [board]", "boards = []"),
    ),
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
    "ignores_count": ("both-home", ('"draw" if white == black else', '"draw" if 1 else')),
    "greedy": (
        "capture-gives-win",
        ("if result := winner(board):", "if (result := winner(board)) and result != side:"),
    ),
    "shallow": ("missed-forced-win", first("depth = min(depth, 2)")),
    "three_plies": ("avoidable-loss", first("depth = min(depth, 3)")),
    "one_ply": ("avoidable-loss", first("depth -= depth == 2")),
    "player_no_jump": ("overlooked-jump", ONLY_PLAYER, (JUMP, JUMP[:-1] + " and row != 3:")),
    "stub": ("needless-pass", ("return best", "pass"), (MOVES, "    pass\n")),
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
    "dies": ("crash", first("import os; os.kill(os.getpid(), 9)")),
}
PROLOG = {
    "left_only": ("needless-pass", ("[-1, 1]", "[-1]")),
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


def without_the_sound_function(kind, edits):
    """One more edit, which halves the time to check a submission."""
    if ONLY_PLAYER in edits or kind in ("wrong-name", "duplicate-move", "needless-pass"):
        return []
    in_movegen = (
        r"(missing|wrong)-(step|jump)|(backward|illegal)-move|forced-capture|chained|malformed"
    )
    return [ONLY_MOVEGEN if re.match(in_movegen, kind) else ONLY_PLAYER]


def write_class(folder):
    """Fill a folder with submissions, and return each one's fault, or None if it is correct."""
    expected = {}
    for source, table in (("ordinary.py", PYTHON), ("student.pl", PROLOG)):
        for name, (kind, *edits) in table.items():
            half = [] if source == "student.pl" else without_the_sound_function(kind, edits)
            (folder / f"{name}{source[-3:]}").write_text(edited(source, *edits, *half))
            expected[f"{name}{source[-3:]}"] = kind
    for name in ("ordinary.py", "objects.py", "student.pl"):
        shutil.copy(FOLDER / name, folder)
    no_rule_7 = ("( W > B -> Winner = w ; W < B -> Winner = b ; Winner = draw )", "Winner = w")
    (folder / "no_rule_7.pl").write_text(edited("student.pl", no_rule_7))
    (folder / "=two files" / "src").mkdir(parents=True)
    shutil.copy(FOLDER / "ordinary.py", folder / "=two files" / "src" / "rules.py")
    main = "import rules\nopen('rules.py').close()\noskaplayer = rules.oskaplayer\n"
    (folder / "=two files" / "src" / "main.py").write_text(main)
    rewrap = "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nimport colorsys\n"
    (folder / "colorsys.py").write_text(rewrap + "colorsys.ONE_THIRD\n" + edited("ordinary.py"))
    (folder / "package").mkdir()
    (folder / "package" / "rules.py").write_text(edited("ordinary.py") + "input()\n")
    (folder / "package" / "main.py").write_text(
        "from . import rules\noskaplayer = rules.oskaplayer"
    )
    (folder / "late.zip").touch()
    (folder / "empty").mkdir()
    (folder / "notes.txt").write_text("not a submission")
    correct = (
        "ordinary.py",
        "objects.py",
        "student.pl",
        "no_rule_7.pl",
        "=two files",
        "colorsys.py",
    )
    others = {"empty": "no-functions", "late.zip": "no-functions", "package": "runs-on-load"}
    return expected | dict.fromkeys(correct) | others
