"""A child process that is asked a line at a time, under limits."""

import contextlib
import os
import queue
import shutil
import subprocess
import threading
import time
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from pyoska.classroom.run import reaper
from pyoska.classroom.run.meter import LONGEST_WAIT, Meter, Usage
from pyoska.classroom.run.workspace import Workspace

MAX_LINE = 100_000
_FIRST_WAIT = 0.02  # longer than a tick of the clock that counts CPU time
_MOST_UNREAD = 100  # lines


class Failure(Exception):
    """The program gave no answer. `kind` is one of those in course/marking/kinds.pl."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind, self.detail = kind, detail


class Stopped(Exception):
    """The whole batch is being given up."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 5
    megabytes: float = 1000
    stop: threading.Event = field(default_factory=threading.Event)

    def check_stop(self, _nodes: int = 0) -> None:
        if self.stop.is_set():
            raise Stopped


class Process:
    """Each of its pipes has a thread, since Windows cannot wait on a pipe with a time limit."""

    def __init__(
        self,
        command: list[str],
        folder: Path,
        workspace: Workspace,
        limits: Limits,
        settings: dict[str, str],
        tag: bytes,
    ) -> None:
        """Lines that do not begin with `tag` are dropped."""
        self.tag = tag
        self.limits, self.mark = limits, reaper.RUN + uuid.uuid4().hex
        self.requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()  # an empty one ends each queue
        self.errors, self.older = b"", psutil.pids()
        name, *arguments = command
        program = str(folder.absolute() / name) if os.path.dirname(name) else shutil.which(name)
        settings = os.environ | settings | workspace.settings
        settings |= {reaper.MARK: self.mark, "PYTHONHASHSEED": "0"}
        reaper.tell("")  # so that it is there first
        try:
            words = [program or name, *arguments]
            self.child = workspace.start(
                lambda: reaper.start(words, subprocess.PIPE, folder, settings)
            )
        except OSError as error:
            raise Failure("not-marked", f"{name} did not start: {error.strerror}") from None
        reaper.tell(f"+{self.child.pid}")
        self.meter = Meter(self.child.pid)
        jobs = self._write, self._read, self._read_errors
        self.threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self.threads:
            thread.start()

    def _write(self) -> None:
        assert self.child.stdin
        with contextlib.suppress(OSError), self.child.stdin as pipe:  # reading tells if it has gone
            while line := self.requests.get():
                pipe.write(line)
                pipe.flush()

    def _read(self) -> None:
        assert self.child.stdout
        with self.child.stdout as pipe:
            while line := pipe.readline(MAX_LINE):
                if line.startswith(self.tag):
                    self.lines.put(line.removeprefix(self.tag))
                while self.lines.qsize() > _MOST_UNREAD and self.child.returncode is None:
                    time.sleep(_FIRST_WAIT)
        self.lines.put(b"")

    def _read_errors(self) -> None:
        assert self.child.stderr
        with self.child.stderr as pipe:
            while data := os.read(pipe.fileno(), 65536):
                self.errors = (self.errors + data)[-1000:]

    def send(self, line: str) -> None:
        if not self.lines.empty():
            self.receive(Usage(), 0)  # which fails if the program has ended
            raise Failure("malformed", "it wrote more than one line for one request")
        self.requests.put(line.encode() + b"\n")

    def receive(self, start: Usage, seconds: float) -> str:
        """The next line, if the program gives it within `seconds` of the reading `start`."""
        wait, line = _FIRST_WAIT, None
        while line is None:
            self.limits.check_stop()
            if self.meter.megabytes > self.limits.megabytes:
                raise Failure("memory", f"over {self.limits.megabytes:g} MB")
            began = time.monotonic()
            try:
                line = self.lines.get(timeout=wait)
            except queue.Empty:
                if self.meter.read(time.monotonic() - began).since(start).exceeds(seconds):
                    raise Failure("timeout", f"no answer within {seconds:g} seconds") from None
                wait = min(1.5 * wait, LONGEST_WAIT)
        if len(self.tag + line) == MAX_LINE:
            raise Failure("malformed", f"it wrote a line of over {MAX_LINE:,} characters")
        if not line.endswith(b"\n"):
            raise self._ended()
        return line.decode(errors="replace").strip()

    def settled(self) -> bool:
        """Whether it has gone back to waiting, with nothing more to say."""
        for _ in range(10):
            before = self.meter.read()
            time.sleep(_FIRST_WAIT)
            if self.meter.read(_FIRST_WAIT).asleep > before.asleep:
                return self.lines.empty()
        return False

    def _ended(self) -> Failure:
        self.meter.read()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.child.wait(1)
        self.threads[-1].join(1)
        last = self.errors.decode(errors="replace").strip().splitlines()[-1:]
        status = self.child.returncode or 0
        how = (
            f"it was ended by signal {-status}" if status < 0 else f"it exited with status {status}"
        )
        return Failure("crash", ": ".join([how, *last])[:300]) if status else Failure("exits", how)

    def close(self) -> None:
        reaper.end(self.meter.family, self.mark, self.older)
        reaper.tell(f"-{self.child.pid}")
        self.child.wait()
        self.requests.put(b"")
