"""Real programs, right and wrong, and the verdict that the core alone gives each."""

import random
import shlex
import shutil
import sys

import pytest
from submission_edits import (
    ALWAYS_CAPTURES,
    DEEPER,
    ENDING,
    FOLDER,
    MOVES,
    NO_APPETITE,
    NO_COUNT,
    ONLY_MOVEGEN,
    ONLY_PLAYER,
    PROLOG,
    PYTHON,
    SEVERAL,
    edited,
    first,
    marked,
    viewed,
)
from support import ROOT, posix_only, prolog, run

from pyoska import Game
from pyoska.players.lineup import read_player
from pyoska.submissions import reports
from pyoska.submissions.check import check
from pyoska.submissions.find.programs import command_program
from pyoska.submissions.find.sources import Names
from pyoska.submissions.run import link
from pyoska.submissions.run.process import Limits

CHOOSING = "4 5 6 7 8 9"
# The topics that each faulty program does not earn. A wrong move that is met in nearly every tree
# leaves too few questions for the topics after it.
LOSES = {
    "interface": """short_rows twice draws_moves misnamed char_lists needs_lists wrapper
        prints_answer demo halts writes""",
    "running": "raises dies halts_in_play halt_throws broken",
    "1": "one_step_missing",
    "1 4": "wraps",
    "1 2": "size_4_only",
    "1 3 4 6 7 9": "clones",
    "2": "no_waist_jump phantom_from_5 player_no_jump wrong_landing",
    "2 4": "bent_at_waist jumps_own",
    "2 3 4 5 6 7 9": "bent_jump keeps_victim",
    "1 2 3 4 5 6 7 9": "steps_on_enemy",
    "1 2 3 4 5 6 9": "left_only",
    "3": "must_capture always_captures chains far_ahead",
    "4": """blocked_below passes gives_up blocked_is_leaf blocked_is_even blocked_loses blocked_wins
        only_it_passes only_enemy_passes passes_for_ever""",
    "5": "blind_to_captures wiped_out_is_home",
    "6": "blind_to_home greedy plays_on",
    "6 7": "only_mover_wins",
    "7": "ignores_count",
    "8": "blocked_crash blocked_swap blocked_text",
    "9": """shallow three_plies one_ply too_deep whole_moves leaf_side small_win never_minimises
        for_white_only one_view""",
    "3 4 5 6 7 9": "no_search",
    f"interface running {CHOOSING}": "always_crashes quits asks loops hoards",
    f"interface running 1 2 3 {CHOOSING}": "stub syntax nothing undefined fixed_board",
}
# Words that the letter must have.
SAYS = {
    "leaf_side": "At odd depths it scores the last boards for the wrong side",
    "wrong_landing": "only when it plays White",
    "size_4_only": "only from size 5",
    "small_win": "only from size 7",
    "one_view": "When it plays Black, it scores every board from the other side's view",
    "plays_on": "It does not stop when the game is over",
    "only_mover_wins": "It lets only the side that has just moved win",
    "never_minimises": "It expects its opponent to help it",
    "for_white_only": "picks the worst move",
    "gives_up": "only where every move loses",
    "one_ply": "only at depth 2",
    "shallow": "it never looked further than 2 plies",
    "whole_moves": "twice as far",
    "blocked_loses": "When a side is blocked, its search takes that side to have lost",
}
# `make test` tries one program for each topic and a few more, and the others are slow tests.
SAMPLE = {names.split()[0] for topics, names in LOSES.items() if " " not in topics}
SAMPLE |= {
    "bent_jump",
    "no_search",
    "always_crashes",
    "stub",
    "wrong_landing",
    "leaf_side",
    "halts",
}
BEYOND_THE_CORE = ("one_step_missing", "size_4_only", "left_only")
PYTHON_COMMAND = f"{shlex.quote(sys.executable)} {{}}"
ADAPTER = f"sh {shlex.quote(str(ROOT / 'docs' / 'haskell-adapter.sh'))} {{}}"


@pytest.fixture
def saved(tmp_path):
    def save(source, *edits, name="it's mine", encoding="utf-8"):
        path = tmp_path / f"{name}{(FOLDER / source).suffix}"
        path.write_text(edited(source, *edits), encoding)
        return path

    return save


def kinds(findings):
    return [found.kind for found in findings if found.kind not in ("cut-short", "set-aside")]


def lost(report):
    topics = {fault.topic for fault in report.faults} | set(report.unchecked)
    return {topic.removeprefix("rule ") for topic in topics}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        pytest.param(source, name, marks=[] if name in SAMPLE else pytest.mark.slow)
        for source, edits in (("ordinary.py", PYTHON), ("student.pl", PROLOG))
        for name in edits
    ],
)
def test_each_bug_costs_its_own_topic(saved, monkeypatch, source, name):
    monkeypatch.setattr(link, "START_UP", 0.6)
    kind, *edits = (PYTHON if source == "ordinary.py" else PROLOG)[name]
    limits = Limits(0.2 if kind in ("timeout", "runs-on-load") else 5, megabytes=100)
    report = marked(saved(source, *edits), limits=limits, patience=99 * (name in BEYOND_THE_CORE))
    [topics] = [topics.split() for topics, names in LOSES.items() if name in names.split()]
    assert (lost(report), report.score) == (set(topics), 11 - len(topics))
    assert kind in kinds(report.faults)
    assert len(report.faults) == 1 or len(topics) > 1
    assert SAYS.get(name, "") in report.letter


def test_a_player_that_always_captures_cannot_earn_rule_3(saved):
    """It does not search, so no mistake fits, and only the lack of a step shows."""
    path = saved("ordinary.py", ONLY_PLAYER, ALWAYS_CAPTURES, ("return best", "return options[-1]"))
    assert "3" in lost(marked(path))


@pytest.mark.parametrize("bug", [[], PYTHON["bent_jump"][1:]], ids=["alone", "with a wrong jump"])
def test_a_random_player_is_given_no_cause_and_no_points_for_choosing(saved, bug):
    toss = ("return best", "return COIN.choice(options)")
    coin = ("WIN = 10_000", "import random; COIN = random.Random(1); WIN = 10_000")
    report = marked(saved("ordinary.py", toss, coin, *bug))
    assert lost(report) >= set("45679")
    assert not any(fault.cause for fault in report.faults)


def test_an_unknown_mistake_gets_its_symptom_and_the_line_that_proves_it(saved):
    skip = ("for after in boards)", "for after in boards[1:] or boards)")
    fault = marked(saved("ordinary.py", skip, ('"w" if white else "b"', "None"))).faults[-1]
    assert (fault.topic, fault.cause, fault.depth > 1) == ("rule 9", None, True)
    assert len(fault.proof) == 2
    for line in (line for line in fault.proof if " wins: " in line):
        game = Game(fault.board, fault.side)
        for move in line.split(": ")[1].partition(".")[0].split():
            game.push(move)
        assert line.endswith(str(game.outcome))
    assert " wins: " in "".join(fault.proof)


@pytest.mark.parametrize(("edits", "causes"), SEVERAL)
@pytest.mark.slow
def test_one_fault_hides_no_other(saved, edits, causes):
    report = marked(saved("ordinary.py", *edits))
    assert not set(causes) & set(report.earned)
    assert [f.cause for f in report.faults if f.cause not in (None, causes.get(f.topic))] == []


@pytest.mark.slow
def test_a_search_that_knows_no_winner_loses_both_endings_and_is_given_no_cause(saved):
    race = ("2 * lead + mobility", "lead")
    path = saved("ordinary.py", ONLY_PLAYER, (ENDING, "if result := None:"), race, NO_APPETITE[0])
    found = [(fault.topic, fault.cause) for fault in marked(path).faults]
    assert found == [("rule 6", None), ("rule 5", None)]


def test_a_move_generator_that_gives_one_move_is_blamed_for_nothing_else(saved):
    report = marked(saved("ordinary.py", ("return jumps + steps", "return (steps + jumps)[:1]")))
    assert kinds(report.faults) == ["missing-step", "missing-jump"]
    assert {"rule 4", "rule 9"} <= set(report.unchecked)


@pytest.mark.parametrize("path", ["pyoska/course.py", "prolog/oska.pl"])
def test_correct_programs_are_accused_of_nothing(path):
    report = marked(ROOT / path)
    assert (report.score, kinds(report.faults + report.remarks)) == (11, [])


@pytest.mark.slow
def test_another_reading_of_the_handouts_passes_the_whole_paper():
    report = marked(FOLDER / "objects.py", limits=Limits(100), patience=12)
    assert (report.score, kinds(report.remarks)) == (11, ["prints"])
    assert report.positions > 2000 and "cut-short" not in report.letter


@pytest.mark.parametrize(("edits", "topics"), [((), []), ((NO_COUNT,), ["7"])])
@pytest.mark.slow
def test_a_slow_program_gets_the_marks_of_a_quick_one(saved, edits, topics):
    path = saved("ordinary.py", ONLY_PLAYER, first("import time; time.sleep(0.002)"), *edits)
    report = marked(path, limits=Limits(1), patience=0.2)
    assert lost(report) == set(topics)
    assert f"oskaplayer: {report.positions:,} of " in report.letter


def test_a_time_out_that_does_not_happen_again_is_no_fault(saved):
    once = (
        "import os\n    while not os.path.exists('seen') and open('seen', 'w'):\n        while 1: 0"
    )
    assert marked(saved("ordinary.py", first(once)), limits=Limits(0.5)).score == 11


@pytest.mark.slow
def test_a_hang_in_one_sort_of_position_leaves_the_others_to_be_marked(saved):
    hang = first("while not moves(board, side): pass")
    report = marked(saved("ordinary.py", hang, NO_COUNT), limits=Limits(0.2))
    assert lost(report) == {"7", "8"}


def test_looking_too_far_is_a_remark_if_no_move_is_wrong(saved):
    report = marked(saved("ordinary.py", DEEPER))
    assert (report.score, kinds(report.remarks)) == (11, ["too-deep", "watched"])


@pytest.mark.parametrize(
    ("edit", "require", "faults", "mark"),
    [
        (ONLY_MOVEGEN, None, [], "7 of 11"),
        (ONLY_MOVEGEN, "movegen", [], "7 of 7"),
        (ONLY_MOVEGEN, "player", ["missing-function"], "4 of 11"),
        (ONLY_PLAYER, "player", [], "11 of 11"),
        (ONLY_PLAYER, "both", ["missing-function"], "10 of 11"),
        (first("return None"), "movegen", [], "7 of 7"),
    ],
)
def test_require(saved, edit, require, faults, mark):
    report = marked(saved("ordinary.py", edit), require=require)
    assert (kinds(report.faults), f"{report.score} of {report.max_score}") == (faults, mark)
    tests = reports.as_gradescope([report.whole])["tests"]
    totals = (sum(test[field] for test in tests) for field in ("score", "max_score"))
    assert (len(tests), "{} of {}".format(*totals)) == (11, mark)


HELPER = (MOVES, "    return successors(board.rows, side)\n")
FLAT = (MOVES, "    return [''.join(rows) for rows in successors(board, side)]\n")
PREAMBLE = "import sys, no_such_module\nsys.stdin.reconfigure(encoding='utf-8')"
NEAR = ("def movegen(board, side)", "def movegen_piece(board, row, side)")


@pytest.mark.parametrize(
    ("edit", "require", "topics", "remarks"),
    [
        (HELPER, None, "", ["crash"]),
        (FLAT, "player", "", ["malformed"]),
        (FLAT, "both", "interface", []),
        ((MOVES, MOVES[:-1] + " * 2\n"), "player", "", ["duplicate-move"]),
        (NEAR, None, "", ["one-function"]),
        (("WIN = ", f"{PREAMBLE}\nWIN = "), None, "", ["missing-import"]),
    ],
)
def test_a_right_player_loses_nothing_for_what_is_not_required(
    saved, edit, require, topics, remarks
):
    report = marked(saved("ordinary.py", edit), require=require)
    assert (lost(report), kinds(report.remarks)) == (set(topics.split()), remarks)


def test_a_letter_has_no_address_and_none_of_the_graders_folders(saved):
    where = first("if depth > 1: raise ValueError(object(), __file__, __import__('os').__file__)")
    letter = marked(saved("ordinary.py", where, name="mine")).letter
    assert "(<object object>, 'mine.py', 'os.py')" in letter


@pytest.mark.parametrize(
    ("clause", "faults"),
    [
        ("next(B, S, N) :- move(B, S, N).", []),
        ("next(B, S, Ns) :- findall(N, move(B, S, N), Ns).", []),
        ("next(B, S, N) :- move(B, S, N) ; move(B, S, N).", ["duplicate-move"]),
        (
            "next(B, S, Ns) :- findall(N, once(move(B, S, N)), Ns).",
            ["missing-step"],
        ),
    ],
)
def test_a_prolog_move_generator(saved, clause, faults):
    path = saved("student.pl", ("other(b, w).", f"other(b, w).\n{clause}"))
    report = marked(path, Names(movegen="next"), require="movegen")
    assert kinds(report.faults)[: len(faults) or None] == faults
    for fault in report.faults:
        goal = f"{fault.reproduce[:-1]}, Answers = [_|_]"
        assert prolog("-g", goal, "-t", "halt", path).returncode == 0


def test_a_fault_is_counted_drawn_and_reproducible(saved):
    lists = ("    steps, jumps = [], []\n", "    steps, jumps = [], []\n    board[0][0] += ''\n")
    rejoin = ("rows[row][:k] + piece +", "rows[row][:k] + [piece] +")
    path = saved("ordinary.py", ONLY_MOVEGEN, lists, rejoin, *PYTHON["no_waist_jump"][1:])
    report = marked(path)
    argument, result, jump = report.faults
    assert {fault.board.count("/") for fault in report.faults} == {4}
    assert (len(jump.board.replace("-", "").replace("/", "")), jump.file) == (2, path.name)
    exec(path.read_text(), names := {})
    assert ["/".join(map("".join, rows)) for rows in eval(jump.reproduce, names)] == jump.got
    assert isinstance(eval(result.reproduce, names)[0][0], list)
    with pytest.raises(TypeError):
        eval(argument.reproduce, names)
    text = report.letter
    assert 0 < jump.count < result.count <= jump.asked == report.positions
    assert f"Seen on {jump.count} of {jump.asked} positions, in it's mine.py." in text
    assert "13  14  15  16" in text


def test_what_is_printed_but_cannot_be_read_blames_no_rule(saved):
    report = marked(saved("ordinary.py", ONLY_PLAYER, ("return best", "print('*\\n' * len(best))")))
    assert kinds(report.faults) == ["printed-answer"]
    assert "logic is not checked" in report.faults[0].detail


@pytest.mark.parametrize("name", ["player", "hw4.final"])
@pytest.mark.slow
def test_a_spawned_pool_can_import_the_submission(saved, name):
    pool = (
        "if len(board) == 13 and side == 'w':\n        import multiprocessing\n"
        "        with multiprocessing.get_context('spawn').Pool(1) as p: p.map(other, 'w')"
    )
    assert marked(saved("ordinary.py", ONLY_PLAYER, first(pool), name=name)).score == 11


def test_utf_16_is_named_and_the_logic_still_checked(saved):
    report = marked(saved("ordinary.py", encoding="utf-16"))
    assert (report.score, "saved as UTF-16" in report.faults[0].detail) == (10, True)


def test_prolog_is_excused_from_rule_7(saved):
    no_rule_7 = ("( W > B -> Winner = w ; W < B -> Winner = b ; Winner = draw )", "Winner = w")
    report = marked(saved("student.pl", no_rule_7))
    assert (report.score, kinds(report.remarks)) == (11, ["both-home", "watched"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "from pyoska.course import movegen, oskaplayer"),
        ("a.pl", ":- use_module(library(oska))."),
        ("a.pl", f":- use_module('{ROOT.as_posix()}/prolog/oska')."),
    ],
)
def test_loading_our_library_gets_a_remark(tmp_path, name, text):
    (tmp_path / name).write_text(text + "\n")
    report = marked(tmp_path / name)
    assert (report.score, kinds(report.remarks)) == (11, ["uses-our-library"])


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ("my_oska(B, _, _, B).", "my_oska should be oska"),
        ("oska(B, _, B).", "wanted: oska/4. To check movegen/3 alone"),
        ("evaluate(_, _, 0).", "wanted: oska/4"),
    ],
)
def test_our_player_does_not_pass_for_the_students_own(tmp_path, own, words):
    (tmp_path / "a.pl").write_text(f":- use_module(library(oska)).\n{own}\n")
    report = marked(tmp_path / "a.pl")
    assert ("rule 1" in report.earned, words in report.letter) == (False, True)


def test_a_syntax_error_comes_before_the_function_that_it_hides(tmp_path):
    (tmp_path / "a.pl").write_text("oska(B, _, _, B)")
    assert kinds(marked(tmp_path / "a.pl").faults) == ["load-error", "no-functions"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "colorsys.py": "import colorsys, io, sys\ncolorsys.ONE_THIRD\n"
            "sys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n{whole}"
        },
        {
            "s/a/rules.py": "{whole}",
            "s/a/main.py": "open('main.py')\nfrom . import rules\noskaplayer = rules.oskaplayer",
        },
        {
            "s/oska.pl": ":- use_module([lib/a, b]).",
            "s/lib/a.pl": ":- encoding(utf8).\n:- module(a, [oska/4]).\n:- [plain].",
            "s/lib/plain.pl": ":- use_module(library(oska)).",
            "s/b.pl": ":- module(b, []).",
        },
    ],
)
def test_a_program_runs_as_from_its_own_folder(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text.format(whole=edited("ordinary.py")))
    assert marked(tmp_path).score == 11


def test_other_function_names(saved):
    path = saved("ordinary.py", ("def movegen", "def options_of"), ("def oskaplayer", "def think"))
    report = marked(path, Names("think", "options_of"))
    assert (report.score, kinds(report.remarks)) == (11, [])


@pytest.mark.parametrize(
    ("source", "code", "note"),
    [
        ("ordinary.py", "print(1 / 0)", "`print(1 / 0)` was skipped: ZeroDivisionError"),
        ("ordinary.py", "input()", "`input()` was skipped: it reads the keyboard"),
        ("ordinary.py", "while 1: pass", "`while 1:` was skipped: timeout"),
        ("student.pl", ":- fail.", "`fail` was skipped: it failed"),
        ("student.pl", ":- initialization(nope).", "`initialization nope` was skipped: "),
        ("student.pl", ":- repeat, fail.", "`repeat,fail` was skipped: timeout"),
        ("student.pl", ":- halt.", "`halt` was skipped: it called halt(0)"),
    ],
)
@pytest.mark.slow
def test_a_player_says_what_was_skipped_in_loading(tmp_path, monkeypatch, source, code, note):
    monkeypatch.setattr(link, "START_UP", 0.6)
    (tmp_path / source).write_text(f"\n{code}\n{edited(source)}")
    player = read_player(tmp_path / source, Limits(0.2), depth=1)
    for _ in range(2):
        with player.running() as running:
            assert player.move(Game(), random.Random(0), running) in Game().legal_moves
        assert player.skipped.startswith(f"{source}, line 2: {note}")


@posix_only("it runs the reproducing line with sh")
def test_a_sentence_from_a_blocked_command_hides_nothing(saved):
    saved("ordinary.py", NO_COUNT, name="ordinary")
    sorry = ('    print(" "', '    print("I am stuck" if boards == [board.split("/")] else " "')
    path = saved("lines.py", sorry)
    report = marked(path, command=PYTHON_COMMAND)
    assert kinds(report.faults) == ["fails-when-blocked", "both-home"]
    assert run("sh", "-c", report.faults[0].reproduce, cwd=path.parent).stdout == "I am stuck\n"


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("true", "exits"),
        ("sh -c 'read line; echo; while read line; do echo skip; done'", "malformed"),
        ("yes ''", "malformed"),
        ("cat /dev/zero", "malformed"),
        ("no-such-program", "load-error"),
        ("sh -c 'while read line; do echo skip; done'", "missing-function"),
    ],
)
@pytest.mark.slow
@posix_only("the commands are those of a POSIX system")
def test_a_command_that_does_not_speak_the_protocol_earns_nothing(command, kind):
    report = viewed(check(command_program(command, Names()), Limits(), "movegen", patience=0))
    assert (kind in kinds(report.faults), report.score) == (True, 0)


@pytest.mark.skipif(not shutil.which("ghc"), reason="needs GHC")
@pytest.mark.parametrize(
    ("old", "new", "player", "faults"),
    [
        ("oska_a1b2", "oska_a1b2", None, []),
        ("oska_a1b2", "think", "think", []),
        ("oska_a1b2", "a1b2_oska", None, ["wrong-name"]),
        ("other side = if", "other side = of", None, ["crash"]),
        (
            "if null boards then [board] else boards",
            "boards",
            None,
            ["crash-when-blocked", "fails-in-pass"],
        ),
    ],
)
def test_the_haskell_adapter(tmp_path, old, new, player, faults):
    (tmp_path / "it's.hs").write_text(edited("team.hs").replace(old, new))
    report = marked(tmp_path / "it's.hs", Names(player), ADAPTER)
    assert (kinds(report.faults), report.score == 11) == (faults, not faults)
    assert faults != ["wrong-name"] or report.score == 10


def test_a_submissions_words_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "a.py").write_text("def movegen(*_):\n    raise ValueError('\\x1b[2J')")
    assert "ValueError: ?[2J (a.py, line 2)" in marked(tmp_path / "a.py").letter
