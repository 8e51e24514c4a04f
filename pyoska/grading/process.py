"""A child process that is asked a line at a time, under limits. This is no security sandbox."""

import contextlib
import os
import selectors
import signal
import subprocess
import threading
import time
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import psutil

MAX_LINE = 100_000
_POLL = 0.1
_MARK = "PYOSKA_SUBMISSION"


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
    def __init__(self, command: list[str], folder: Path, limits: Limits) -> None:
        self.limits, self.mark = limits, uuid.uuid4().hex
        self.output = self.errors = b""
        self.weighed = time.monotonic()
        pipe = subprocess.PIPE
        try:
            self.child = subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | {_MARK: self.mark, "PYTHONHASHSEED": "0"},
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            raise Failure("load-error", f"{command[0]}: {error.strerror}") from None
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

    def receive(self, deadline: float) -> str:
        while b"\n" not in self.output:
            self._enforce(deadline)
            for key, _ in self.selector.select(_POLL):
                data = os.read(key.fd, 65536)
                if key.data == "output":
                    self.output += data
                    if not data:
                        raise self._ended()
                elif data:
                    self.errors = (self.errors + data)[-1000:]
                else:
                    self.selector.unregister(key.fileobj)
        line, self.output = self.output.split(b"\n", 1)
        return line.decode(errors="replace").strip()

    def _enforce(self, deadline: float) -> None:
        self.limits.check_stop()
        now = time.monotonic()
        if now > deadline:
            raise Failure("timeout", f"no answer within {self.limits.seconds:g} seconds")
        if len(self.output) > MAX_LINE:
            raise Failure("malformed", f"it wrote a line of over {MAX_LINE:,} characters")
        if now > self.weighed + _POLL:
            self.weighed = now
            with contextlib.suppress(psutil.Error):
                root = psutil.Process(self.child.pid)
                used = sum(p.memory_info().rss for p in [root, *root.children(recursive=True)])
                if used > self.limits.megabytes * 1e6:
                    raise Failure("memory", f"over {self.limits.megabytes:g} MB")

    def _ended(self) -> Failure:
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
        with contextlib.suppress(OSError):
            os.killpg(self.child.pid, signal.SIGKILL)
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, OSError):
                if process.environ().get(_MARK) == self.mark:
                    process.kill()
        self.selector.close()
        with self.child:
            self.child.kill()
