"""Real programs, right and wrong, and the verdict that each gets."""

import random
import shlex
import shutil
import sys

import pytest
from submission_edits import (
    FOLDER,
    MOVES,
    NO_COUNT,
    ONLY_MOVEGEN,
    ONLY_PLAYER,
    PROLOG,
    PYTHON,
    bug,
    edited,
    first,
    marked,
    viewed,
)
from support import ROOT, posix_only, prolog, run

from pyoska import Game
from pyoska.classroom import reports
from pyoska.classroom.check import check
from pyoska.classroom.find.programs import command_program
from pyoska.classroom.find.sources import Names
from pyoska.classroom.players.lineup import read_player
from pyoska.classroom.run import link
from pyoska.classroom.run.process import Limits

ALL = "interface running 1 2 3 4 5 6 7 8 9"
# `make test` tries one program for each topic, and the others are slow tests.
PLAIN = "blocked_crash wrapper stub syntax halts"
RARE = """steps_off_the_edge no_waist_jump always_captures four_plies draw_is_my_win plays_on
    one_reply_after_a_pass raises"""
MARKS = dict.fromkeys(PLAIN.split(), ()) | dict.fromkeys(RARE.split(), pytest.mark.all_questions)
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
        pytest.param(source, name, marks=MARKS.get(name, pytest.mark.slow))
        for source, edits in (("ordinary.py", PYTHON), ("student.pl", PROLOG))
        for name in edits
    ],
)
def test_each_bug_costs_the_topics_that_it_spoils(saved, monkeypatch, source, name):
    monkeypatch.setattr(link, "START_UP", 0.6)
    kind, topics, *edits = (PYTHON if source == "ordinary.py" else PROLOG)[name]
    limits = Limits(0.2 if kind in ("timeout", "runs-on-load") else 5, megabytes=100)
    report = marked(saved(source, *edits), limits=limits)
    topics = set(topics.replace("all", ALL).split())
    assert (report.faults[0].kind, lost(report)) == (kind, topics)
    assert report.score == 11 - len(topics)
    assert report.letter.count("\n") <= 45
    assert all(f.count <= f.asked <= report.positions for f in report.faults if f.count)


def test_a_move_generator_that_gives_one_move_keeps_rule_3_from_being_lost(saved):
    one = ("return jumps + steps", "return (steps + jumps)[:1]")
    report = marked(saved("ordinary.py", one), require="movegen")
    assert [fault.topic for fault in report.faults] == ["rule 1", "rule 2"]


@pytest.mark.parametrize("path", ["pyoska/course.py", "prolog/oska.pl"])
def test_correct_programs_are_accused_of_nothing(path):
    report = marked(ROOT / path)
    assert (report.score, kinds(report.faults + report.remarks)) == (11, [])


@pytest.mark.slow
def test_another_reading_of_the_handouts_passes():
    report = marked(FOLDER / "objects.py", limits=Limits(100))
    assert (report.score, kinds(report.remarks)) == (11, ["prints"])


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


@pytest.mark.parametrize(
    ("edit", "require", "faults", "mark"),
    [
        (ONLY_MOVEGEN, None, [], "7 of 11"),
        (ONLY_MOVEGEN, "movegen", [], "7 of 7"),
        (ONLY_MOVEGEN, "player", ["missing-function"], "5 of 11"),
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
PREAMBLE = "import sys, no_such_module\nsys.stdin.reconfigure(encoding='utf-8')"
NEAR = ("def movegen(board, side)", "def movegen_piece(board, row, side)")


@pytest.mark.parametrize(
    ("edit", "require", "topics", "remarks"),
    [
        ([HELPER, ("WIN = ", f"{PREAMBLE}\nWIN = ")], None, "", ["crash", "missing-import"]),
        ([(MOVES, MOVES[:-1] + " * 2\n")], "player", "", ["duplicate-move"]),
        ([NEAR], None, "", ["one-function"]),
    ],
)
def test_a_right_player_loses_nothing_for_what_is_not_required(
    saved, edit, require, topics, remarks
):
    report = marked(saved("ordinary.py", *edit), require=require)
    assert (lost(report), kinds(report.remarks)) == (set(topics.split()), remarks)


def test_a_prolog_helper_with_a_near_name_costs_nothing(saved):
    helper = ("other(b, w).", "other(b, w).\nmove_gen(B, S, N) :- move(B, S, N).")
    path = saved("student.pl", helper)
    assert [marked(path, require=require).score for require in (None, "both")] == [11, 10]


def test_a_letter_has_no_address_and_none_of_the_graders_folders(saved):
    where = first("raise ValueError(object(), __file__, __import__('os').__file__)")
    letter = marked(saved("ordinary.py", ONLY_PLAYER, where, name="mine")).letter
    assert "(<object object>, 'mine.py', 'os.py')" in letter


@pytest.mark.parametrize(
    ("clause", "faults", "score"),
    [
        ("movegen(B, S, N) :- move(B, S, N).", [], 7),
        ("movegen(B, S, Ns) :- findall(N, move(B, S, N), Ns).", [], 7),
        ("movegen(B, S, N) :- move(B, S, N) ; move(B, S, N).", ["duplicate-move"], 6),
        ("movegen(B, S, Ns) :- findall(N, once(move(B, S, N)), Ns).", ["missing-step"], None),
    ],
)
def test_a_prolog_move_generator_is_checked_by_default(saved, clause, faults, score):
    alone = ("\noska(Board", "\nunused(Board")
    path = saved("student.pl", alone, ("other(b, w).", f"other(b, w).\n{clause}"))
    report = marked(path)
    assert (kinds(report.faults)[:1], score or report.score) == (faults, report.score)
    for fault in report.faults:
        goal = f"{fault.reproduce[:-1]}, Answers = [_|_]"
        assert prolog("-g", goal, "-t", "halt", path).returncode == 0


@pytest.mark.slow
def test_a_broken_prolog_move_generator_costs_points_beside_a_right_player(saved):
    broken = "other(b, w).\nmovegen(B, w, N) :- move(B, w, N)."
    assert {"1", "2"} <= lost(marked(saved("student.pl", ("other(b, w).", broken))))


@pytest.mark.all_questions
def test_a_fault_is_counted_drawn_and_reproducible(saved):
    lists = ("    steps, jumps = [], []\n", "    steps, jumps = [], []\n    board[0][0] += ''\n")
    rejoin = ("rows[row][:k] + piece +", "rows[row][:k] + [piece] +")
    path = saved("ordinary.py", ONLY_MOVEGEN, lists, rejoin, *bug("no_waist_jump"))
    report = marked(path)
    jump, argument, result = report.faults
    assert {fault.board.count("/") for fault in report.faults} == {4}
    assert (len(jump.board.replace("-", "").replace("/", "")), jump.file) == (2, path.name)
    exec(path.read_text(), names := {})
    assert ["/".join(map("".join, rows)) for rows in eval(jump.reproduce, names)] == jump.got
    assert isinstance(eval(result.reproduce, names)[0][0], list)
    with pytest.raises(TypeError):
        eval(argument.reproduce, names)
    assert 0 < jump.count < jump.asked < result.asked == report.positions
    assert f"it's mine.py is wrong on {jump.count} of the {jump.asked} positions" in report.letter


def test_what_is_printed_but_cannot_be_read_comes_first(saved):
    report = marked(saved("ordinary.py", ONLY_PLAYER, ("return best", "print('*\\n' * len(best))")))
    assert kinds(report.faults)[0] == "printed-answer"
    assert "logic is not checked" in report.faults[0].detail


@pytest.mark.parametrize("name", ["player", "hw4.final"])
@pytest.mark.slow
def test_a_spawned_pool_can_import_the_submission(saved, name):
    pool = (
        "if len(board) == 13 and side == 'w':\n        import multiprocessing\n"
        "        with multiprocessing.get_context('spawn').Pool(1) as p: p.map(other, 'w')"
    )
    assert marked(saved("ordinary.py", ONLY_PLAYER, first(pool), name=name)).score == 11


def test_prolog_is_excused_from_rule_7(saved):
    no_rule_7 = ("( W > B -> Winner = w ; W < B -> Winner = b ; Winner = draw )", "Winner = w")
    report = marked(saved("student.pl", no_rule_7))
    assert (report.score, kinds(report.remarks)) == (11, ["both-home"])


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
        ("oska(B, _, B).", "wanted: oska/4 or movegen/3"),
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
    assert marked(tmp_path, single=True).score == 11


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
    assert kinds(report.faults) == ["malformed", "both-home"]
    assert run("sh", "-c", report.faults[0].reproduce, cwd=path.parent).stdout == "I am stuck\n"


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("true", "exits"),
        ("sh -c 'read line; echo; while read line; do echo skip; done'", "malformed"),
        ("yes ''", "malformed"),
        ("cat /dev/zero", "malformed"),
        ("sh -c 'while read line; do echo skip; done'", "missing-function"),
    ],
)
@pytest.mark.slow
@posix_only("the commands are those of a POSIX system")
def test_a_command_that_does_not_speak_the_protocol_earns_nothing(command, kind):
    report = viewed(check(command_program(command, Names()), Limits(), "movegen"))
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
            ["crash"],
        ),
    ],
)
def test_the_haskell_adapter(tmp_path, old, new, player, faults):
    (tmp_path / "it's.hs").write_text(edited("team.hs").replace(old, new))
    report = marked(tmp_path / "it's.hs", Names(player), ADAPTER)
    assert (set(kinds(report.faults)), report.score == 11) == (set(faults), not faults)
    assert faults != ["wrong-name"] or report.score == 10


def test_a_submissions_words_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "a.py").write_text("def movegen(*_):\n    raise ValueError('\\x1b[2J')")
    assert "ValueError: ?[2J (a.py, line 2)" in marked(tmp_path / "a.py").letter
