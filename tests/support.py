"""What several test files share."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pyoska.bridge import swipl
from pyoska.classroom.find import archives
from pyoska.classroom.run.workspace import UNCONFINED
from pyoska.cli import main

WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).resolve().parent.parent
FEW_QUESTIONS = (ROOT / "tests/prolog/few_questions.pl").as_posix()
START = "wwww/---/--/---/bbbb"
AFTER = "www-/--w/--/---/bbbb"
BLOCKED = "----/-b-/--/-w-/-ww-"
FINISHED = "----/-b-/--/---/-ww-"
WIN = 1_000_000


def posix_only(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


def vectors(name):
    lines = (ROOT / "tests" / "data" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def rated_positions(size):
    """The board, side and good moves of each position of the rating."""
    lines = (ROOT / "prolog" / "oska" / "course" / f"choices-{size}.txt").read_text().splitlines()
    return [(board, side, good) for board, side, *good in map(str.split, lines)]


def run(*command, env=None, timeout=120, **options):
    return subprocess.run(
        [str(part) for part in command],
        capture_output=True,
        text=True,
        timeout=timeout,
        env=os.environ | (env or {}),
        **({} if "input" in options else {"stdin": subprocess.DEVNULL}),
        **options,
    )


def python(code, **options):
    return run(sys.executable, "-c", code, **options)


def prolog(*arguments, **options):
    return run(swipl.program(), "-q", "-f", "none", *arguments, **options)


def cli(*arguments, **options):
    """Starting Python and Prolog takes longer than most commands, so those run in this process.

    A command gets its own if it needs special settings, loads a file into Prolog, or is to use
    a copy of the project in `cwd`.
    """
    folder = Path(options.get("cwd", ".")).resolve()
    is_a_copy = folder != ROOT and (folder / "pyoska").exists()
    if set(options) - {"input", "cwd", "timeout"} or "--evaluator" in arguments or is_a_copy:
        return run(sys.executable, "-m", "pyoska", *arguments, **options)
    data = {"stdin": options.get("input", "").encode(), "stdout": b"", "stderr": b""}
    streams = {name: io.TextIOWrapper(io.BytesIO(data[name]), "utf-8") for name in data}
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as end:
        patch.chdir(folder)
        patch.setattr(archives, "renamed", [])
        patch.setattr(signal, "getsignal", repr)  # so that the command leaves our signals alone
        for name, value in {"argv": ["pyoska", *map(str, arguments)], **streams}.items():
            patch.setattr(sys, name, value)
        main()
    printed = [(streams[name].seek(0), streams[name].read())[1] for name in ("stdout", "stderr")]
    return subprocess.CompletedProcess(arguments, end.value.code, *printed)


def running(*arguments, **options):
    """A command that is left running, and that Ctrl-C reaches even if this process ignores it."""
    return subprocess.Popen(
        [sys.executable, "-m", "pyoska", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=None if WINDOWS else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        creationflags=subprocess.CREATE_NEW_PROCESS_GROUP if WINDOWS else 0,
        **options,
    )


def interrupt(process):
    """Windows can send only Ctrl-Break to one process, which the command takes for Ctrl-C."""
    try:
        process.send_signal(signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGINT)
    except SystemError:  # which is how Python 3.11 reports that Windows refused
        process.kill()
        pytest.skip("Ctrl-Break cannot be sent under Wine, or with no console")


def cli_json(*arguments, status=0, **options):
    done = cli(*arguments, "--json", **options)
    complaints = re.sub(r"Read .* students?\.\n", "", done.stderr.removeprefix(UNCONFINED + "\n"))
    assert (done.returncode, complaints) == (status, "")
    return json.loads(done.stdout)


def assert_refused(done, cause, status=2):
    assert done.returncode == status
    assert done.stdout == ""
    assert done.stderr.count("\n") == 1
    assert cause in done.stderr


def wait_until(condition):
    for _ in range(1600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")
