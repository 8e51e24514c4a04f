"""The only module that touches pyswip.

One daemon thread loads Prolog and runs every query, since pyswip allows one at a time.
Long work in Prolog checks in twenty times a second, which is how it reports progress and
learns that its caller has stopped waiting.
"""

import atexit
import json
import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from pyoska import swipl
from pyoska.errors import GameOverError, InputError, NotSolvedError, OskaError, PrologError

Watcher = Callable[[int], object]

_ERRORS = {"input": InputError, "limit": NotSolvedError, "failure": PrologError}
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def ask(request: str, seconds: float | None = None) -> Any:
    """The reply to one of the requests in bridge.pl, which must be built from checked data.

    `{time}` in the request stands for what is left of `seconds` when Prolog gets to it.
    """
    job = _Job(request, None if seconds is None else time.monotonic() + seconds)
    try:
        _worker.submit(job)
        while not job.done.wait(0.1):
            if watcher := _watcher.get():
                watcher(job.nodes)
    finally:
        job.wanted = False
    status, reply = job.answer
    if status == "ok":
        return reply
    raise GameOverError() if status == "over" else _ERRORS[status](reply)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """While this thread waits for Prolog, give `watcher` the node count. It may raise to stop."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@dataclass
class _Job:
    request: str
    deadline: float | None = None
    wanted: bool = True
    nodes: int = 0
    answer: tuple[str, Any] = ("failure", "")
    done: threading.Event = field(default_factory=threading.Event)

    def goal(self) -> str:
        request = self.request
        if self.deadline is not None:
            request = request.format(time=f"{max(self.deadline - time.monotonic(), 1e-6):.6f}")
        return f"oska_bridge:answer({request}, Json)"


class _Worker:
    def __init__(self) -> None:
        self.jobs: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        self.starting = threading.Lock()
        self.thread: threading.Thread | None = None
        self.current = _Job("")
        # A fork must not copy Prolog half loaded, or holding one of its own locks. So it shuts
        # the gate, and waits until the worker is between queries or checking in.
        self.gate = threading.Lock()
        self.in_prolog = threading.Lock()

    def enter(self) -> None:
        with self.gate:
            self.in_prolog.acquire()

    def submit(self, job: _Job) -> None:
        with self.starting:
            if self.thread is None or not self.thread.is_alive():
                self.thread = threading.Thread(target=self.serve, name="pyoska", daemon=True)
                self.thread.start()
        self.jobs.put(job)

    def serve(self) -> None:
        prolog = None
        while True:
            job = self.current = self.jobs.get()
            self.enter()
            try:
                prolog = prolog or _load()
                if job.wanted:
                    [solution] = prolog.query(job.goal())
                    job.answer = json.loads(solution["Json"])
            except OskaError as error:
                job.answer = ("failure", str(error))
            except Exception as error:
                job.answer = ("failure", "Prolog failed: " + " ".join(str(error).split())[:300])
            self.in_prolog.release()
            job.done.set()


def _check_in(nodes: int) -> bool:
    _worker.in_prolog.release()
    _worker.enter()
    _worker.current.nodes = nodes
    return _worker.current.wanted


def _load() -> Any:
    pyswip = sys.modules.get("pyswip") or _import_pyswip()
    path = "".join(f"\\x{ord(c):x}\\" for c in str(swipl.source_folder() / "oska" / "bridge.pl"))
    list(pyswip.Prolog.query(f"use_module('{path}', []), oska_bridge:embed(pyoska_check_in)"))
    # This needs an engine in this thread, which the query above has attached.
    pyswip.registerForeign(_check_in, name="pyoska_check_in", arity=1)
    return pyswip.Prolog


def _import_pyswip() -> Any:
    """Import pyswip, and undo what that does to the process."""
    added = swipl.pyswip_environment()
    before = {name: os.environ[name] for name in added if name in os.environ}
    exit_function = sys.exit
    os.environ.update(added)
    try:
        import pyswip
    finally:
        sys.exit = exit_function
        for name in added:
            del os.environ[name]
        os.environ.update(before)
    atexit.unregister(pyswip.core.cleanupProlog)
    return pyswip


def _after_fork_in_child() -> None:
    """A child has no worker thread, and no open query either."""
    global _worker
    _worker = _Worker()
    if prolog := getattr(sys.modules.get("pyswip"), "Prolog", None):
        prolog._queryIsOpen = False


_worker = _Worker()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _worker.enter(),
        after_in_parent=lambda: _worker.in_prolog.release(),
        after_in_child=_after_fork_in_child,
    )
