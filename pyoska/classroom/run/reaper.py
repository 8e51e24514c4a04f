"""Leaves nothing of a submission behind, even when the checker is killed outright.

Run as a script, it reads a pipe that only the checker holds open: `+PID` and `-PID` as programs
come and go, and the path of a temporary folder. When the pipe closes, it clears them up.
"""

import atexit
import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import uuid
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import psutil

MARK = "PYOSKA_SUBMISSION"  # in the environment, so that it follows a process whose parent ends
RUN = uuid.uuid4().hex  # every mark of this checker begins so

_lock = threading.Lock()
_reaper: "subprocess.Popen[bytes] | None" = None


def start(
    command: list[str], output: int, folder: Path, environment: Mapping[str, str]
) -> "subprocess.Popen[bytes]":
    """Start a process apart from our terminal, so that Ctrl-C reaches only us."""
    return subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def tell(line: str) -> None:
    """Start the reaper if need be, and give it a line."""
    global _reaper
    with _lock:
        command = [sys.executable, "-B", __file__, RUN]
        _reaper = _reaper or start(command, subprocess.DEVNULL, Path(__file__).parent, os.environ)
        assert _reaper.stdin
        with contextlib.suppress(OSError):
            os.write(_reaper.stdin.fileno(), json.dumps(line).encode() + b"\n")


@cache
def scratch() -> Path:
    """The folder for all the copies of this run. It goes when the run ends, however that comes."""
    folder = Path(tempfile.mkdtemp(prefix="pyoska-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    tell(str(folder))
    return folder


def end(programs: Sequence[psutil.Process], mark: str, older: Iterable[int] = ()) -> None:
    """Kill these, all that they started, and every process but the `older` with such a mark."""
    doomed = list(programs)
    for program in programs:
        with contextlib.suppress(psutil.Error, OSError):
            doomed += program.children(recursive=True)
        if sys.platform != "win32":  # macOS may hide the mark, but it has process groups
            with contextlib.suppress(OSError):
                os.killpg(program.pid, signal.SIGKILL)
    for pid in set(psutil.pids()).difference(older):
        with contextlib.suppress(psutil.Error, OSError, SystemError):  # the last is macOS's
            if (process := psutil.Process(pid)).environ().get(MARK, "").startswith(mark):
                doomed.append(process)
    for process in doomed:
        with contextlib.suppress(psutil.Error):
            process.kill()


def main(run: str) -> None:
    programs, folders = {}, []
    for line in map(json.loads, sys.stdin):
        if line.startswith("+"):
            with contextlib.suppress(psutil.Error):
                programs[line[1:]] = psutil.Process(int(line[1:]))
        elif line.startswith("-"):
            programs.pop(line[1:], None)
        elif line:
            folders.append(line)
    end(list(programs.values()), run)
    psutil.wait_procs(programs.values(), 3)  # Windows keeps a folder that a process runs in
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(sys.argv[1])
