"""Asks Prolog on the caller's own thread, so that threads work side by side.

Long work yields back to Python fifty times a second. Between two such steps this thread runs
plain Python: signal handlers fire, progress is reported, and a user's evaluator is called. If any
of them raises, the query is closed and the exception goes on its way.
"""

import ctypes
import json
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pyoska.bridge import goals, startup
from pyoska.errors import GameOverError, InputError, NotSolvedError, PrologError

Watcher = Callable[[int], object]
Scorer = Callable[[list[str], str], str]  # from rows and a side to the Prolog text of a value

_YIELDED = 256  # the status that engine_yield/1 gives

# From SWI-Prolog.h
_QUERY = 0x04 | 0x08 | 0x20 | 0x40  # no debugger, catch exceptions, allow yields, full status
_UTF8 = 0x100000
_WRITE, _WRITEQ = 0x80 | _UTF8, 0x200 | _UTF8

_ERRORS = {"input": InputError, "limit": NotSolvedError}
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def ask(name: str, *arguments: object, scorer: Scorer | None = None) -> Any:
    """The reply to a request of bridge.pl. `scorer` stands behind its `python_value`."""
    request = goals.compound(name, arguments).encode()
    prolog = _threads.prolog or _threads.start()
    if prolog.thread_self() > 0:
        return _query(prolog, request, scorer)
    try:
        with _threads.enter():
            if prolog.thread_attach_engine(None) < 0:
                raise PrologError("SWI-Prolog cannot start an engine for this thread")
        return _query(prolog, request, scorer)
    finally:
        # Other threads may end at any time, so they borrow an engine for each call.
        if threading.current_thread() is not threading.main_thread():
            with _threads.enter():
                prolog.thread_destroy_engine()


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """While this thread works in Prolog, give `watcher` the node count. It may raise to stop."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def _query(prolog: startup.Prolog, request: bytes, scorer: Scorer | None) -> Any:
    outer, frame = prolog.current_query(), None
    try:
        with _threads.enter():
            frame = prolog.open_foreign_frame()
            terms = prolog.new_term_refs(3)
            if not prolog.put_term_from_chars(terms, _UTF8, len(request), request):
                raise PrologError("Prolog cannot read the request")
            query = prolog.open_query(None, _QUERY, prolog.answer, terms)
            code = prolog.next_solution(query)
        while code == _YIELDED:
            _serve(prolog, prolog.yielded(query), scorer)
            with _threads.enter():
                code = prolog.next_solution(query)
        if code <= 0:
            raise PrologError("Prolog stopped without an answer")
        with _threads.enter():
            status = _text(prolog, terms + 1, _WRITE)
            reply = _text(prolog, terms + 2, _WRITEQ if status == "ok" else _WRITE)
    finally:
        # Ctrl-C may strike before `query` is assigned, so ask Prolog what is open.
        with _threads.enter():
            if (current := prolog.current_query()) != outer:
                prolog.close_query(current)
            if frame:
                prolog.discard_foreign_frame(frame)
    if status == "ok":
        return json.loads(reply)
    if status == "over":
        raise GameOverError
    raise _ERRORS.get(status, PrologError)(" ".join(reply.split()))


def _serve(prolog: startup.Prolog, yielded: int, scorer: Scorer | None) -> None:
    """Answer the term ask(Question, Answer): a node count, or a board and side to score."""
    with _threads.enter():
        terms = prolog.new_term_refs(2)
        prolog.get_arg(1, yielded, terms)
        question = json.loads(_text(prolog, terms, _WRITEQ))
    if isinstance(question, int):
        if watcher := _watcher.get():
            watcher(question)
    elif scorer:
        value = scorer(*question).encode()
        with _threads.enter():
            prolog.put_term_from_chars(terms + 1, _UTF8, len(value), value)
            prolog.unify_arg(2, yielded, terms + 1)


def _text(prolog: startup.Prolog, term: int, how: int) -> str:
    """Prolog keeps the buffer of a text until it is told to release it."""
    text, mark = ctypes.c_char_p(), ctypes.c_size_t()
    prolog.mark_string_buffers(ctypes.byref(mark))
    if not prolog.get_chars(term, ctypes.byref(text), how):
        raise PrologError("Prolog's answer cannot be read")
    data = text.value or b""
    prolog.release_string_buffers(mark)
    return data.decode(errors="replace")


class _Threads:
    """Keeps a fork from copying Prolog half started, or holding one of its own locks.

    Each thread holds a lock of its own while it is inside Prolog. A fork shuts the gate by which
    threads enter, and takes all those locks.
    """

    def __init__(self) -> None:
        self.prolog: startup.Prolog | None = None
        self.gate = threading.RLock()
        self.own = threading.local()
        self.locks: weakref.WeakSet[threading.RLock] = weakref.WeakSet()
        self.held: list[threading.RLock] = []

    def start(self) -> startup.Prolog:
        with self.gate:
            self.prolog = self.prolog or startup.start()
            return self.prolog

    def enter(self) -> "threading.RLock":
        with self.gate:
            if not hasattr(self.own, "lock"):
                self.own.lock = threading.RLock()
                self.locks.add(self.own.lock)
            lock: threading.RLock = self.own.lock
            return lock

    def stop_all(self) -> None:
        self.gate.acquire()
        self.held.append(self.gate)
        for lock in list(self.locks):
            lock.acquire()
            self.held.append(lock)

    def resume_all(self) -> None:
        held, self.held = self.held, []
        for lock in reversed(held):
            lock.release()


_threads = _Threads()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_threads.stop_all,
        after_in_parent=_threads.resume_all,
        after_in_child=_threads.resume_all,
    )
