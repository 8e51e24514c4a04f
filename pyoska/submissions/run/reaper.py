"""Leaves nothing of a submission behind, even when the checker is killed outright.

Run as a script, it reads a pipe that only the checker holds open: `+GROUP` and `-GROUP` as process
groups come and go, and `/FOLDER` for a temporary folder. When the pipe closes, it clears them up.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import uuid
from collections.abc import Iterable

import psutil

MARK = "PYOSKA_SUBMISSION"  # in the environment, so that it follows a process out of its group
RUN = uuid.uuid4().hex  # every mark of this checker begins so

_lock = threading.Lock()
_reaper: "subprocess.Popen[bytes] | None" = None


def tell(line: str) -> None:
    """Start the reaper if need be, and give it a line."""
    global _reaper
    with _lock:
        _reaper = _reaper or subprocess.Popen(
            [sys.executable, "-B", __file__, RUN],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        assert _reaper.stdin
        with contextlib.suppress(OSError):
            _reaper.stdin.write(os.fsencode(line) + b"\0")


def end(groups: set[int], mark: str, older: Iterable[int] = ()) -> None:
    """Kill these process groups, and every process whose mark begins so. `older` ones have none."""
    for group in groups:
        with contextlib.suppress(OSError):
            os.killpg(group, signal.SIGKILL)
    for pid in set(psutil.pids()).difference(older):
        with contextlib.suppress(psutil.Error, OSError, SystemError):  # the last is macOS's
            if (process := psutil.Process(pid)).environ().get(MARK, "").startswith(mark):
                process.kill()


def main(run: str) -> None:
    lines = [os.fsdecode(line) for line in sys.stdin.buffer.read().split(b"\0")]
    groups = set()
    for line in lines:
        if line.startswith("+"):
            groups.add(int(line[1:]))
        elif line.startswith("-"):
            groups.discard(int(line[1:]))
    end(groups, run)
    for line in lines:
        if line.startswith("/"):
            shutil.rmtree(line, ignore_errors=True)


if __name__ == "__main__":
    main(sys.argv[1])
