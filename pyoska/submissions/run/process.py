"""A child process that is asked a line at a time, under limits. This is no security sandbox."""

import contextlib
import os
import selectors
import subprocess
import threading
import time
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from pyoska.submissions.run import reaper
from pyoska.submissions.run.meter import LONGEST_WAIT, Meter, Usage

MAX_LINE = 100_000
_FIRST_WAIT = 0.005


class Failure(Exception):
    """The program gave no answer. `kind` is one of kinds.KINDS."""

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
    def __init__(
        self, command: list[str], folder: Path, limits: Limits, settings: dict[str, str]
    ) -> None:
        self.limits, self.mark = limits, reaper.RUN + uuid.uuid4().hex
        self.output = self.errors = b""
        self.older = psutil.pids()
        reaper.tell("")  # so that it is there first
        pipe = subprocess.PIPE
        try:
            self.child = subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | settings | {reaper.MARK: self.mark, "PYTHONHASHSEED": "0"},
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            raise Failure("load-error", f"{command[0]}: {error.strerror}") from None
        reaper.tell(f"+{self.child.pid}")
        self.meter = Meter(self.child.pid)
        assert self.child.stdin and self.child.stdout and self.child.stderr
        self.stdin = self.child.stdin
        os.set_blocking(self.stdin.fileno(), False)
        self.selector = selectors.DefaultSelector()
        self.selector.register(self.child.stdout, selectors.EVENT_READ, "output")
        self.selector.register(self.child.stderr, selectors.EVENT_READ, "errors")

    def send(self, line: str) -> None:
        if self.output:
            raise Failure("malformed", "it wrote more than one line for one request")
        with contextlib.suppress(OSError):  # reading will tell that it has gone
            self.stdin.write(line.encode() + b"\n")

    def receive(self, start: Usage, seconds: float) -> str:
        """The next line, if the program gives it within `seconds` of the reading `start`."""
        wait, last = _FIRST_WAIT, time.monotonic()
        while b"\n" not in self.output:
            if (now := time.monotonic()) >= last + wait:
                self._enforce(self.meter.read(now - last).since(start), seconds)
                wait, last = min(1.5 * wait, LONGEST_WAIT), now
            if len(self.output) > MAX_LINE:
                raise Failure("malformed", f"it wrote a line of over {MAX_LINE:,} characters")
            for key, _ in self.selector.select(last + wait - now):
                data = os.read(key.fd, 65536)
                if key.data == "output":
                    self.output += data
                    if not data:
                        raise self._ended()
                elif data:
                    self.errors = (self.errors + data)[-1000:]
                else:
                    self.selector.unregister(key.fileobj)
        self.limits.check_stop()
        line, self.output = self.output.split(b"\n", 1)
        return line.decode(errors="replace").strip()

    def settled(self) -> bool:
        """Whether it has gone back to waiting, with nothing more to say."""
        for _ in range(10):
            asleep = self.meter.read().asleep < self.meter.read(_FIRST_WAIT).asleep
            ready = self.selector.select(0 if asleep else _FIRST_WAIT)
            if self.output or any(key.data == "output" for key, _ in ready):
                return False
            if asleep:
                return True
        return False

    def _enforce(self, used: Usage, seconds: float) -> None:
        self.limits.check_stop()
        if used.exceeds(seconds):
            raise Failure("timeout", f"no answer within {seconds:g} seconds")
        if self.meter.megabytes > self.limits.megabytes:
            raise Failure("memory", f"over {self.limits.megabytes:g} MB")

    def _ended(self) -> Failure:
        self.meter.read()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.child.wait(1)
        for key, _ in self.selector.select(0):
            self.errors += os.read(key.fd, 65536)
        last = self.errors.decode(errors="replace").strip().splitlines()[-1:]
        status = self.child.returncode or 0
        how = (
            f"it was ended by signal {-status}" if status < 0 else f"it exited with status {status}"
        )
        return Failure("crash", ": ".join([how, *last])[:300]) if status else Failure("exits", how)

    def close(self) -> None:
        """End the process and all that it started, even what has left its session."""
        for process in self.meter.family[1:]:
            with contextlib.suppress(psutil.Error):
                process.kill()
        reaper.end({self.child.pid}, self.mark, self.older)
        reaper.tell(f"-{self.child.pid}")
        self.selector.close()
        with self.child:
            self.child.kill()
