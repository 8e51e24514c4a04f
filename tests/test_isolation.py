"""No program harms another or the lecturer's files, and none loses a point to us."""

import json
import sys

import pytest
from submission_edits import ONLY_PLAYER, edited, first, marked
from support import ROOT, cli, posix_only, prolog

from pyoska.classroom.run import workspace
from pyoska.classroom.run.process import Limits

LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines a program")
GENERATOR = edited("ordinary.py", ("def oskaplayer", "def _unused"))
CARELESS = """
import contextlib, glob, os, pathlib, shutil, tempfile
cache = pathlib.Path(tempfile.gettempdir(), "cache.txt")
assert not cache.exists() and not os.path.exists("mine.txt")
for file in cache, pathlib.Path.home() / "results.csv", pathlib.Path("mine.txt"):
    file.write_text("mine")
for folder in glob.glob(tempfile.gettempdir() + "/*oska*"):
    shutil.rmtree(folder)
"""


def test_each_program_has_its_own_copy_home_and_temporary_folder(tmp_path):
    for name in "class", "home", "temp":
        (tmp_path / name).mkdir()
    for name in "ann", "bob":
        (tmp_path / "class" / f"{name}.py").write_text(CARELESS + GENERATOR)
    (results := tmp_path / "home/results.csv").write_text("the lecturer's")
    env = dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path / "home"))
    env |= dict.fromkeys(["TMPDIR", "TEMP"], str(tmp_path / "temp"))
    done = cli("check", "class", "--require", "movegen", "--json", cwd=tmp_path, env=env)
    assert [report["score"] for report in json.loads(done.stdout)] == [7, 7]
    assert results.read_text() == "the lecturer's"
    assert (workspace.UNCONFINED in done.stderr) == (sys.platform != "linux")


@LINUX
@pytest.mark.parametrize(
    ("name", "text", "command"),
    [
        ("a.py", "open({0!r}, 'w')", None),
        ("a.pl", ":- open({0!r}, write, _).", None),
        ("a.sh", "echo >{0}; rm {0}", "sh {}"),
    ],
)
def test_on_linux_it_can_write_nowhere_else(tmp_path, name, text, command):
    (results := tmp_path / "results.csv").write_text("the lecturer's")
    (tmp_path / "student").mkdir()
    (tmp_path / "student" / name).write_text(text.format(str(results)) + "\n")
    letter = marked(tmp_path / "student" / name, command=command).letter
    assert "ermission" in letter
    assert results.read_text() == "the lecturer's"
    (tmp_path / "ours").write_text("The checker itself can still write.")


def test_a_class_run_begins_by_saying_if_the_system_cannot_confine(tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "can_confine", lambda: False)
    for name in "ann", "bob":
        (tmp_path / f"{name}.py").write_text("def oskaplayer(:")
    assert cli("check", tmp_path, "--layout=plain").stderr.splitlines()[0] == workspace.UNCONFINED


@pytest.mark.parametrize(
    "python", ["nowhere", pytest.param("/bin/false", marks=posix_only("it is a POSIX program"))]
)
def test_a_process_that_will_not_start_gives_no_mark(tmp_path, monkeypatch, python):
    (tmp_path / "a.py").write_text(GENERATOR)
    marked(tmp_path / "a.py", require="movegen")  # so that our own helper process is running
    monkeypatch.setattr(sys, "executable", python)
    report = marked(tmp_path / "a.py")
    assert (report.score, report.letter.splitlines()[0]) == (None, "== a.py: not marked")


@pytest.mark.slow
def test_a_program_that_takes_a_fifth_of_the_limit_for_every_answer_gets_full_marks(tmp_path):
    slow = first("import time; time.sleep(0.02)")
    (tmp_path / "a.py").write_text(edited("ordinary.py", ONLY_PLAYER, slow))
    assert marked(tmp_path / "a.py", limits=Limits(0.1)).score == 11


@pytest.mark.slow
def test_if_our_time_runs_out_there_is_no_mark(tmp_path):
    slow = first("import time; time.sleep(0.025)")
    (tmp_path / "a.py").write_text(edited("ordinary.py", ONLY_PLAYER, slow))
    report = marked(tmp_path / "a.py", limits=Limits(0.03))
    assert report.score is None
    assert "the time for all its answers ran out" in report.letter


def test_what_a_blocked_side_prints_is_not_its_answer(tmp_path):
    chatty = first("if not moves(board, side): return print(*successors(board, other(side)))")
    (tmp_path / "a.py").write_text(edited("ordinary.py", ONLY_PLAYER, chatty))
    assert marked(tmp_path / "a.py").score == 11


def test_a_crash_names_the_version_and_the_file_that_nothing_loads(tmp_path):
    (tmp_path / "game.pl").write_text("oska(Board, _, _, Next) :- first(Board, Next).")
    (tmp_path / "rules.pl").write_text("first(Board, Board).")
    letter = marked(tmp_path, single=True).letter
    assert "it calls first/2, which rules.pl defines, but nothing loads that file" in letter
    assert "It was run with SWI-Prolog " in letter


def test_utf_16_gets_pythons_own_error_and_a_word_on_saving(tmp_path):
    (tmp_path / "a.py").write_text(GENERATOR, "utf-16")
    letter = marked(tmp_path / "a.py").letter
    assert "null bytes; save a.py as UTF-8" in letter
    assert f"It was run with Python {sys.version.split()[0]}." in letter


@pytest.mark.parametrize("order", ["student, library", "library, student"])
def test_nothing_defined_in_user_reaches_the_library(tmp_path, order):
    script = ROOT / "tests/prolog/redefining.pl"
    listed = prolog("-g", "test_redefining:print_program", "-t", "halt", script).stdout
    assert "between(" in listed and "append(" in listed
    (tmp_path / "mine.pl").write_text(listed)
    goal = f"test_redefining:use_after([{order}])"
    done = prolog("-g", goal, "-t", "halt", script, cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["all answered"]), done.stderr
