import csv
import json
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest
from submission_edits import FOLDER, PYTHON, edited, write_class
from support import ROOT, assert_refused, cli, cli_json

from pyoska.grading import reports
from pyoska.grading.check import check
from pyoska.grading.kinds import TOPICS
from pyoska.grading.probes import all_probes
from pyoska.grading.process import Limits
from pyoska.grading.programs import Names, command_program, find_programs


def checked(path, names=None):
    [program], _ = find_programs([path], names or Names())
    return check(program, Limits(seconds=20))


def faulty(tmp_path, name):
    (tmp_path / "it's mine.py").write_text(edited("ordinary.py", *PYTHON[name][1:]))
    return tmp_path / "it's mine.py"


def sleepers(seconds):
    return [p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", seconds]]


def test_a_whole_class_in_one_command(tmp_path):
    (folder := tmp_path / "class").mkdir()
    expected = write_class(folder)
    files = ["--csv", tmp_path / "all.csv", "--gradescope", tmp_path / "results.json"]
    done = cli("check", folder, "--json", "--timeout", "3", "--memory", "200", *files, timeout=900)
    assert done.returncode == 1
    assert done.stderr.endswith("notes.txt\n")
    results = {report["name"]: report for report in json.loads(done.stdout)}
    assert results.keys() == expected.keys()
    for name, kind in expected.items():
        kinds = [fault["kind"] for fault in results[name]["faults"]]
        assert kind in kinds if kind else not kinds, (name, kinds)
    for name in (
        "misnamed.py",
        "char_lists.py",
        "prints_answer.py",
        "demo.py",
        "halts.pl",
        "package",
    ):
        assert (len(results[name]["faults"]), results[name]["unchecked"]) == (1, []), name
    assert [remark["kind"] for remark in results["objects.py"]["remarks"]] == ["prints"]
    assert [remark["topic"] for remark in results["no_rule_7.pl"]["remarks"]] == ["rule 7"]
    assert "not checked: rules.py" in [r["detail"] for r in results["=two files"]["remarks"]]
    assert not sleepers("987.5")

    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as stream:
        passed = {row["submission"]: row["passed"] for row in csv.DictReader(stream)}
    assert (passed["'=two files"], passed["twice.py"], len(passed)) == ("yes", "no", len(expected))
    tests = json.loads((tmp_path / "results.json").read_text())["tests"]
    scores = dict.fromkeys(expected, 0)
    for test in tests:
        scores[test["name"].split(":")[0]] += test["score"]
    full = len(TOPICS)
    assert (scores["ordinary.py"], scores["twice.py"], scores["stub.py"]) == (full, full - 1, 0)


@pytest.mark.parametrize("path", ["pyoska/course.py", "prolog/oska.pl"])
def test_our_own_programs_pass(path):
    report = checked(ROOT / path)
    assert (report.faults, report.remarks, report.positions) == ([], [], len(all_probes()))


def test_a_fault_is_shrunk_drawn_and_reproducible(tmp_path):
    report = checked(path := faulty(tmp_path, "no_waist_jump"))
    fault = report.faults[0]
    assert (fault.topic, len(fault.board.replace("-", "").replace("/", ""))) == ("rule 2", 2)
    names = {}
    exec(path.read_text(), names)
    assert ["/".join(rows) for rows in eval(fault.reproduce, names)] == fault.got
    text = reports.as_text(report)
    assert "Rule 2: A piece jumps" in text
    assert "to move" in text
    assert f"Try: {fault.reproduce}" in text


def test_other_function_names(tmp_path):
    edits = ("def movegen", "def options_of"), ("def oskaplayer", "def think")
    (tmp_path / "a.py").write_text(edited("ordinary.py", *edits))
    report = checked(tmp_path / "a.py", Names("think", "options_of"))
    assert (report.faults, report.remarks) == ([], [])


def test_a_program_in_any_language():
    command = f"{shlex.quote(sys.executable)} {{}}"
    [report] = cli_json("check", FOLDER / "lines.py", "--command", command)
    assert (report["passed"], report["positions"]) == (True, len(all_probes()))


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("true", "exits"),
        ("cat", "malformed"),
        ("sh -c 'read line; echo; while read line; do echo skip; done'", "malformed"),
        ("yes ''", "malformed"),
        ("cat /dev/zero", "malformed"),
        ("no-such-program", "load-error"),
        ("sh -c 'while read line; do echo skip; done'", "no-functions"),
    ],
)
def test_a_command_that_does_not_speak_the_protocol_never_passes(command, kind):
    assert kind in [fault.kind for fault in check(command_program(command), Limits()).faults]


def test_a_submissions_words_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "a.py").write_text("def movegen(*_):\n    raise ValueError('\\x1b[2J')")
    assert "ValueError: ?[2J (a.py, line 2)" in reports.as_text(checked(tmp_path / "a.py"))


def test_ctrl_c_leaves_no_process_behind():
    command = [
        sys.executable,
        "-m",
        "pyoska",
        "check",
        "--command",
        "sleep 876.5",
        "--timeout",
        "99",
    ]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not sleepers("876.5") and process.poll() is None:
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == ("pyoska: stopped", 130)
    assert not sleepers("876.5")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a file or folder"),
        (["nowhere.py"], "there is no file or folder"),
        (["README.md"], "not a Python or Prolog file"),
        (["pyoska/course.py", "--csv", "no/such/a.csv"], "cannot be written"),
        (["pyoska/course.py", "--timeout", "0"], "timeout must be"),
    ],
)
def test_refusals(arguments, cause):
    assert_refused(cli("check", *arguments, cwd=ROOT), cause)
