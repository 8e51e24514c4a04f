"""`pyoska check` as an assistant runs it: its reports, and what survives when it is stopped."""

import contextlib
import csv
import json
import os
import sys
import zipfile
from pathlib import Path
from subprocess import Popen

import psutil
import pytest
from submission_edits import ESCAPE, FOLDER, NO_COUNT, ONLY_PLAYER, edited
from support import (
    ROOT,
    WINDOWS,
    assert_refused,
    cli,
    cli_json,
    interrupt,
    posix_only,
    run,
    running,
    wait_until,
)

import pyoska
from pyoska.classroom.hosts.python_answers import printed_boards
from pyoska.classroom.reports import feedback_names
from pyoska.classroom.run.meter import Usage

TOPICS = ["Interface", "Running", *(f"Rule {number}" for number in range(1, 10))]
BROKEN = "def oskaplayer(:\n"


def sleepers(seconds):
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):  # it may be starting or ending
            found += [process] * (seconds in process.cmdline())
    return found


def test_every_form_of_report_agrees(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "=right.py").write_text(edited("ordinary.py", ONLY_PLAYER))
    (folder / "rare.py").write_text(edited("ordinary.py", ONLY_PLAYER, NO_COUNT))
    (folder / "José.pl").write_text(edited("student.pl"))
    (folder / "broken.py").write_text(BROKEN)
    (folder / "notes.txt").touch()
    files = ["--csv", "all.csv", "--gradescope", "results.json", "--feedback", "letters"]
    files += ["--points", "Rule 7=4", "--points", "running = 0.5"]
    done = cli("check", folder, "--json", *files, cwd=tmp_path)
    assert (done.returncode, done.stderr.endswith("notes.txt\n")) == (1, True)
    scores = {"=right.py": 13.5, "José.pl": 13.5, "broken.py": 0, "rare.py": 9.5}
    results = json.loads(done.stdout)
    assert {r["name"]: r["score"] for r in results} == scores
    assert [r["passed"] for r in results] == [True, True, False, False]
    [slip] = results[-1]["faults"]
    assert 0 < slip["count"] < slip["asked"] < results[-1]["positions"]

    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as stream:
        header, *rows = csv.reader(stream)
    assert header[:8] == "submission path passed faults topics kinds remarks score".split()
    assert [(row[0], row[2], row[7]) for row in rows[::3]] == [
        ("'=right.py", "yes", "13.5"),
        ("rare.py", "no", "9.5"),
    ]
    tests = json.loads((tmp_path / "results.json").read_text())["tests"]
    for name, score in scores.items():
        assert sum(test["score"] for test in tests if test["name"].startswith(name)) == score
        letter = (tmp_path / "letters" / f"{name.lstrip('=')}.txt").read_text("utf-8")
        assert (f"{score} of 13.5 points" in letter, str(tmp_path) in letter) == (True, False)
        assert "The points are 0.5 for running, 4 for rule 7, and 1 for any other topic." in letter
    assert sum(test["max_score"] for test in tests) == 4 * 13.5


def test_a_name_outside_ascii_is_written_in_any_locale(tmp_path):
    (tmp_path / "José.py").write_text(BROKEN)
    cli("check", "José.py", "--feedback", "letters", cwd=tmp_path, env={"LC_ALL": "C"})
    assert "== José.py" in (tmp_path / "letters/José.py.txt").read_text("utf-8")


def test_the_summary_names_those_who_load_our_library(tmp_path):
    (tmp_path / "a.py").write_text("import pyoska\ndef movegen(*_): return []\n")
    (tmp_path / "b.py").write_text(BROKEN)
    done = cli("check", tmp_path, "--points", "interface=2", "--layout=plain")
    summary = done.stdout.partition("submission ")[2]
    assert "uses-our-library" in summary
    assert "0 of 12" in summary
    assert summary.endswith("before you give a mark: a.py\n")


@pytest.mark.parametrize("files", [{}, {"a.pdf": "", "b.py": BROKEN, "c.py": "pass"}])
@posix_only("Gradescope runs its shell scripts on Linux")
def test_gradescope_gets_the_same_tests_whatever_was_uploaded(tmp_path, files):
    (tmp_path / "venv").symlink_to(Path(sys.executable).parent.parent)
    (tmp_path / "submission").mkdir()
    for name, text in files.items():
        (tmp_path / "submission" / name).write_text(text)
    done = run(ROOT / "docs/gradescope/run_autograder", env={"AUTOGRADER": str(tmp_path)})
    assert (done.returncode, done.stderr) == (0, "")
    tests = json.loads((tmp_path / "results" / "results.json").read_text())["tests"]
    assert [(test["name"].split(":")[0], test["score"], test["max_score"]) for test in tests] == [
        (topic, 0, 1) for topic in TOPICS
    ]


@posix_only("Windows has no limit on the size of a file")
def test_a_full_disk_leaves_the_old_report_and_shows_the_results(tmp_path):
    (tmp_path / "a.py").write_text(BROKEN)
    (tmp_path / "a.csv").write_text("old")

    def no_room():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    done = cli("check", "a.py", "--csv", "a.csv", cwd=tmp_path, preexec_fn=no_room)
    assert (done.returncode, done.stderr) == (2, "pyoska: a.csv: File too large\n")
    assert "FAULT load-error" in done.stdout
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "a.py": BROKEN,
        "a.csv": "old",
    }


@pytest.mark.parametrize("stop", [interrupt, Popen.terminate, Popen.kill])
def test_a_stopped_check_shows_what_was_finished_and_leaves_nothing_behind(tmp_path, stop):
    seconds = f"{os.getpid()}.{sum(stop.__name__.encode())}"
    (scratch := tmp_path / "tmp").mkdir()
    (tmp_path / "a.py").write_text(BROKEN)
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        escape = ESCAPE.replace("987.5", seconds)
        archive.writestr("b.py", f"def movegen(*_):\n{escape}    subprocess.run(sleep)")
    # There are as many sleepers as workers, so the last starts only when a.py is finished.
    workers = min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count(), 8)
    arguments = ["a.py", *["b.zip"] * workers, "--timeout", "999", "--csv", "a.csv"]
    env = os.environ | {"TMPDIR": str(scratch)}
    with running("check", *arguments, cwd=tmp_path, env=env) as process:
        wait_until(lambda: len(sleepers(seconds)) >= 2 * workers)
        stop(process)
        out, errors = process.communicate()
    if stop is interrupt or (stop is Popen.terminate and not WINDOWS):
        assert (process.returncode, errors.endswith("pyoska: stopped\n")) == (130, True)
        assert "== a.py: 1 fault" in out
    wait_until(lambda: not sleepers(seconds) and not any(scratch.iterdir()))
    assert not (tmp_path / "a.csv").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a file or folder"),
        (["nowhere.py"], "there is no file or folder"),
        (["README.md"], "not a Python or Prolog file"),
        (["pyoska/course.py", "--csv", "no/such/a.csv"], "cannot be written"),
        (["pyoska/course.py", "--feedback", "README.md"], "cannot be written"),
        ([FOLDER, "--layout=plain", "--feedback", FOLDER / "letters"], "would pass for a student"),
        (["docs", "tests", "--single", "--gradescope", "a.json"], "takes one path"),
        (["pyoska/course.py", "--timeout", "0"], "timeout must be"),
        (["pyoska/course.py", "--points", "rule 10=2"], "'rule 10' is no topic"),
        (["pyoska/course.py", "--points", "rule 2=-1"], "must be a number from 0"),
        (["pyoska/course.py", "--points", "rule 2=1,5"], "takes a topic and a number"),
        (["pyoska/course.py", "--points", "rule 2=1", "--points", "rule 2=2"], "given twice"),
    ],
)
def test_refusals(arguments, cause):
    assert_refused(cli("check", *arguments, cwd=ROOT), cause)


@pytest.mark.parametrize(
    ("readings", "late"),
    [
        ([(0.1 * n, 0.1, True) for n in range(12)], True),  # it computes
        ([(0.01 * n, 0.1, True) for n in range(90)], False),  # with a tenth of a processor
        ([(0.1, 0.1, True), (0.1, 3600, False)], False),  # the machine was paused for an hour
        ([(0, 0.1, False)] * 25, False),  # it sleeps
        ([(0, 0.1, False)] * 35, True),  # for too long
        ([(0, 0.1, True)] * 250, True),  # on a system that always calls it awake
    ],
)
def test_what_counts_against_a_limit_of_one_second(readings, late):
    usage = Usage()
    for reading in readings:
        usage = usage.after(*reading)
    assert usage.exceeds(1) == late


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("['-ww', 'w-', 'bbb']\n", ["-ww/w-/bbb"]),
        ("from\nwww\n--\nbbb\n---\n-ww\nw-\nbbb\n", ["-ww/w-/bbb"]),
        (". w w\n w .\nb b b\n", ["-ww/w-/bbb"]),
        ("-------\n|   | W | W |\n  | W |   |\n| B | B | B |\n", ["-ww/w-/bbb"]),
        ("-ww\n-ww\n-ww\n", []),
    ],
)
def test_printed_boards(text, boards):
    assert printed_boards(text, ["www", "--", "bbb"]) == boards


def test_feedback_files_stay_in_their_folder_and_apart():
    names = ["../a.py", "A.py", "a/b", "a b", ".."]
    assert feedback_names(names) == [
        "a.py.txt",
        "A.py-2.txt",
        "a_b.txt",
        "a_b-2.txt",
        "submission.txt",
    ]


def test_python_checks_one_program(tmp_path):
    (tmp_path / "mine.py").write_text('def oskaplayer(board, *_):\n    return board + "x"')
    found = pyoska.check(tmp_path / "mine.py", require="player", timeout=9)
    assert [found] == cli_json("check", tmp_path / "mine.py", "--require", "player", status=1)
    assert (found.score, found.passed, found.faults[0].kind) == (0, False, "crash")
    assert 'can only concatenate list (not "str") to list' in str(found)
    with pytest.raises(pyoska.InputError, match="require must be"):
        pyoska.check(tmp_path / "mine.py", require="all")


@pytest.mark.parametrize("function", ["find.programs._hosted", "run.link.Link._start"])
def test_an_error_of_ours_costs_only_that_students_mark(tmp_path, function):
    (tmp_path / "class").mkdir()
    for name in "ann", "bob":
        (tmp_path / "class" / f"{name}.py").write_text("def movegen(*_): return 1 / 0")
    code = f"""
import pyoska.cli, pyoska.classroom.check
from pyoska.classroom import find, run
usual = {function}
def broken(first, *others, **named):
    if "ann.py" in str(getattr(first, "program", first)):
        raise KeyError("our bug")
    return usual(first, *others, **named)
{function} = broken
pyoska.cli.main()
"""
    options = "check", "class", "--csv", "all.csv", "--feedback", "letters"
    done = run(sys.executable, "-c", code, *options, cwd=tmp_path)
    assert (done.returncode, "not marked" in done.stdout) == (1, True)
    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as stream:
        rows = [(row["kinds"], row["score"]) for row in csv.DictReader(stream)]
    assert [(kinds.split(", ")[0], score) for kinds, score in rows] == [
        ("not-marked", ""),
        ("crash", "0"),
    ]
    assert "our bug" in (tmp_path / "letters" / "ann.py.txt").read_text()
