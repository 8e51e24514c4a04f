"""Real programs, right and wrong, and the verdict that the core alone gives each."""

import shlex
import shutil
import sys

import pytest
from submission_edits import (
    DEEPER,
    FOLDER,
    NO_COUNT,
    ONLY_MOVEGEN,
    ONLY_PLAYER,
    PROLOG,
    PYTHON,
    SEVERAL,
    edited,
    first,
    marked,
)
from support import ROOT, prolog, run

from pyoska.grading import paper, reports
from pyoska.grading.check import check
from pyoska.grading.kinds import topic_of
from pyoska.submissions.find.programs import command_program, find_programs
from pyoska.submissions.find.sources import Names
from pyoska.submissions.run import session
from pyoska.submissions.run.process import Limits
from pyoska.submissions.run.session import Session

# These break more than one topic, or fail too often to show the others. Any other costs one point.
WIDE = """wraps bent_jump no_waist_jump bent_at_waist keeps_victim jumps_own steps_on_enemy clones
must_capture short_rows blocked_below blocked_swap far_ahead blind_to_home shallow no_search
always_crashes fixed_board player_no_jump stub syntax nothing quits asks loops hoards left_only
undefined""".split()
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
    return [found.kind for found in findings if found.kind != "cut-short"]


def lost(report):
    return sorted({fault.topic for fault in report.faults} | set(report.unchecked))


@pytest.mark.parametrize(
    ("source", "name"),
    [*(("ordinary.py", name) for name in PYTHON), *(("student.pl", name) for name in PROLOG)],
)
def test_the_core_exposes_every_faulty_program(saved, monkeypatch, source, name):
    monkeypatch.setattr(session, "START_UP", 0.6)
    kind, *edits = (PYTHON if source == "ordinary.py" else PROLOG)[name]
    limits = Limits(0.2 if kind in ("timeout", "runs-on-load") else 5, megabytes=100)
    report = marked(saved(source, *edits), limits=limits)
    assert kind in kinds(report.faults)
    assert topic_of(kind) not in report.earned
    assert name in WIDE or lost(report) == [topic_of(kind)]


@pytest.mark.parametrize(("edits", "topics"), SEVERAL)
def test_one_fault_hides_no_other(saved, edits, topics):
    assert topics <= {fault.topic for fault in marked(saved("ordinary.py", *edits)).faults}


@pytest.mark.parametrize("path", ["pyoska/course.py", "prolog/oska.pl", FOLDER / "student.pl"])
def test_correct_programs_are_accused_of_nothing(path):
    report = marked(ROOT / path)
    assert (report.score, kinds(report.faults + report.remarks)) == (11, [])


def test_another_reading_of_the_handouts_passes_the_whole_paper():
    report = marked(FOLDER / "objects.py", limits=Limits(100), patience=12)
    assert (report.score, kinds(report.remarks)) == (11, ["prints"])
    assert report.positions == len(paper.everything())


@pytest.mark.parametrize(("edits", "topics"), [((), []), ((NO_COUNT,), ["rule 7"])])
def test_a_slow_program_gets_the_marks_of_a_quick_one(saved, edits, topics):
    path = saved("ordinary.py", ONLY_PLAYER, first("import time; time.sleep(0.02)"), *edits)
    report = marked(path, limits=Limits(0.5), patience=1)
    assert (lost(report), report.positions) == (topics, len(paper.core("play")))
    assert f"oskaplayer: {report.positions} of {len(paper.everything()):,}" in reports.as_text(
        report
    )


def test_a_time_out_that_does_not_happen_again_is_no_fault(saved):
    once = (
        "import os\n    while not os.path.exists('seen') and open('seen', 'w'):\n        while 1: 0"
    )
    assert marked(saved("ordinary.py", first(once)), limits=Limits(0.5)).score == 11


def test_a_hang_in_one_sort_of_position_leaves_the_others_to_be_marked(saved):
    hang = first("while not moves(board, side): pass")
    report = marked(saved("ordinary.py", hang, NO_COUNT), limits=Limits(0.2))
    assert lost(report) == ["rule 7", "rule 8"]


def test_looking_too_far_is_a_remark_if_no_move_is_wrong(saved):
    report = marked(saved("ordinary.py", DEEPER))
    assert (report.score, kinds(report.remarks)) == (11, ["too-deep"])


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
    assert (kinds(report.faults), reports.mark(report)) == (faults, mark)
    tests = reports.as_gradescope([report])["tests"]
    totals = (sum(test[field] for test in tests) for field in ("score", "max_score"))
    assert (len(tests), "{} of {}".format(*totals)) == (11, mark)


@pytest.mark.parametrize(
    ("clause", "faults"),
    [
        ("next(B, S, N) :- move(B, S, N).", []),
        ("next(B, S, Ns) :- findall(N, move(B, S, N), Ns).", []),
        ("next(B, S, N) :- move(B, S, N) ; move(B, S, N).", ["duplicate-move"]),
        (
            "next(B, S, Ns) :- findall(N, once(move(B, S, N)), Ns).",
            ["missing-step", "missing-jump"],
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


def test_a_fault_is_counted_shrunk_drawn_and_reproducible(saved):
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
    text = reports.as_text(report)
    assert 0 < jump.count < result.count <= jump.asked == report.positions
    assert f"Seen on {jump.count} of {jump.asked} positions, in it's mine.py." in text
    assert "13  14  15  16" in text


def test_what_is_printed_but_cannot_be_read_blames_no_rule(saved):
    report = marked(saved("ordinary.py", ONLY_PLAYER, ("return best", "print('*\\n' * len(best))")))
    assert kinds(report.faults) == ["printed-answer"]
    assert "logic is not checked" in report.faults[0].detail


@pytest.mark.parametrize("name", ["player", "hw4.final"])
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
    assert (report.score, kinds(report.remarks)) == (11, ["both-home"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "from pyoska.course import movegen, oskaplayer"),
        ("a.pl", f":- use_module('{ROOT}/prolog/oska')."),
    ],
)
def test_loading_our_library_gets_a_remark(tmp_path, name, text):
    (tmp_path / name).write_text(text + "\n")
    assert kinds(marked(tmp_path / name).remarks) == ["uses-our-library"]


@pytest.mark.parametrize(
    "files",
    [
        {"colorsys.py": "import colorsys\ncolorsys.ONE_THIRD\n{whole}"},
        {"a.py": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n{whole}"},
        {
            "s/a/rules.py": "{whole}",
            "s/a/main.py": "from . import rules\noskaplayer = rules.oskaplayer",
        },
        {"s/a/main.py": "open('main.py').close()\n{whole}"},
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
        ("student.pl", ":- halt.", "`halt` was skipped: exits"),
    ],
)
def test_every_session_says_what_was_skipped_in_loading(tmp_path, monkeypatch, source, code, note):
    monkeypatch.setattr(session, "START_UP", 0.6)
    (tmp_path / source).write_text(f"\n{code}\n{edited(source)}")
    [program], _ = find_programs([tmp_path / source], Names())
    for _ in range(2):
        with Session(program, Limits(0.2)) as running:
            running.load()
            assert running.notes["runs-on-load"].startswith(f"{source}, line 2: {note}")
            assert "play" in running.offers


def test_a_sentence_from_a_blocked_command_hides_nothing(saved):
    saved("ordinary.py", NO_COUNT, name="ordinary")
    sorry = ('    print(" "', '    print("I am stuck" if boards == [board.split("/")] else " "')
    path = saved("lines.py", sorry)
    report = marked(path, command=PYTHON_COMMAND)
    assert kinds(report.faults) == ["both-home", "fails-when-blocked"]
    assert run("sh", "-c", report.faults[1].reproduce, cwd=path.parent).stdout == "I am stuck\n"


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
def test_a_command_that_does_not_speak_the_protocol_earns_nothing(command, kind):
    report = check(command_program(command, Names()), Limits(), "movegen", patience=0)
    assert (kind in kinds(report.faults), report.score) == (True, 0)


@pytest.mark.skipif(not shutil.which("ghc"), reason="needs GHC")
@pytest.mark.parametrize(
    ("old", "new", "player", "faults"),
    [
        ("oska_a1b2", "oska_a1b2", None, []),
        ("oska_a1b2", "think", "think", []),
        ("oska_a1b2", "a1b2_oska", None, ["wrong-name"]),
        ("other side = if", "other side = of", None, ["crash"]),
        ("if null boards then [board] else boards", "boards", None, ["crash"]),
    ],
)
def test_the_haskell_adapter(tmp_path, old, new, player, faults):
    (tmp_path / "it's.hs").write_text(edited("team.hs").replace(old, new))
    report = marked(tmp_path / "it's.hs", Names(player), ADAPTER)
    assert (kinds(report.faults), report.score == 11) == (faults, not faults)
    assert faults != ["wrong-name"] or report.score == 10


def test_a_submissions_words_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "a.py").write_text("def movegen(*_):\n    raise ValueError('\\x1b[2J')")
    assert "ValueError: ?[2J (a.py, line 2)" in reports.as_text(marked(tmp_path / "a.py"))
