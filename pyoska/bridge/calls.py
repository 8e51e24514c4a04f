"""Asks Prolog on the caller's own thread, so that threads work side by side.

Long work yields back to Python fifty times a second. Between two such steps this thread runs
plain Python: signal handlers fire, progress is reported, and a user's evaluator is called. If any
of them raises, the query is closed and the exception goes on its way.

The calls go through `pyswip.core`, and not through `pyswip.Prolog.query`. That allows only one
query at a time in the whole process, and cannot pause one. Where a call returns true or false,
`& 1` reads it, since newer versions of SWI-Prolog set only the lowest byte of the result.
"""

import ctypes
import json
import os
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from pyoska.bridge import goals, startup
from pyoska.errors import GameOverError, InputError, NotSolvedError, PrologError

Watcher = Callable[[int], object]
Scorer = Callable[..., str]  # from a question that Prolog yields to the Prolog text of its answer
Responder = Callable[..., object]  # takes the orders that course/running/session.pl lists

_YIELDED = 256  # the status that engine_yield/1 gives

# From SWI-Prolog.h
_QUERY = 0x04 | 0x08 | 0x20 | 0x40  # no debugger, catch exceptions, allow yields, full status
_UTF8 = 0x100000
_WRITE = 0x80 | _UTF8

_ERRORS = {"over": GameOverError, "input": InputError, "limit": NotSolvedError}
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def ask(name: str, *arguments: object, scorer: Scorer | None = None) -> Any:
    """The reply to a request of bridge/requests.pl. `scorer` answers what Prolog asks meanwhile."""
    request = goals.written(goals.Term(name, arguments))
    with _gate:
        prolog = startup.start()
    if prolog.PL_thread_self() > 0:
        return _query(prolog, request, scorer)
    try:
        with _own_lock():
            if prolog.PL_thread_attach_engine(None) < 0:
                raise PrologError("SWI-Prolog cannot start an engine for this thread")
        return _query(prolog, request, scorer)
    finally:
        # Other threads may end at any time, so they borrow an engine for each call.
        if threading.current_thread() is not threading.main_thread():
            with _own_lock():
                prolog.PL_thread_destroy_engine()


def judge(name: str, *arguments: object, programs: Mapping[int, Responder] | None = None) -> Any:
    """The reply to a request of bridge/judging.pl, which may ask `programs` by their numbers."""

    def reply(number: int, *call: object) -> str:
        return goals.written((programs or {})[number](*call))

    return ask("course", goals.Term(name, arguments), scorer=reply)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """While this thread works in Prolog, give `watcher` the node count. It may raise to stop."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def _query(prolog: Any, request: str, scorer: Scorer | None) -> Any:
    outer, frame, lock = prolog.PL_current_query(), None, _own_lock()
    try:
        with lock:
            frame = prolog.PL_open_foreign_frame()
            terms = prolog.PL_new_term_refs(2)
            if not prolog.PL_chars_to_term(request.encode(), terms) & 1:
                raise PrologError("Prolog cannot read the request")
            query = prolog.PL_open_query(None, _QUERY, prolog.answer, terms)
            code, question = _resume(prolog, query, None)
        while code == _YIELDED:
            answer = _answer(json.loads(question), scorer)
            with lock:
                code, question = _resume(prolog, query, answer)
        if code <= 0:
            raise PrologError("Prolog stopped without an answer")
        with lock:
            reply = json.loads(_text(prolog, terms + 1))
    finally:
        # Ctrl-C may strike before `query` is assigned, so ask Prolog what is open.
        with lock:
            if (current := prolog.PL_current_query()) != outer:
                prolog.PL_close_query(current)
            if frame:
                prolog.PL_discard_foreign_frame(frame)
    if isinstance(reply, dict):
        raise _ERRORS.get(reply["error"], PrologError)(" ".join(reply["message"].split()))
    return reply


def _resume(prolog: Any, query: int, answer: str | None) -> tuple[int, str]:
    """Run until Prolog ends, or yields ask(Question, Answer). `answer` is for its last question."""
    if answer is not None:
        term = prolog.PL_new_term_refs(1)
        if not prolog.PL_chars_to_term(answer.encode(), term) & 1:
            raise PrologError("Prolog cannot read an answer from Python")
        prolog.PL_unify_arg(2, prolog.PL_yielded(query), term)
    if (code := prolog.PL_next_solution(query)) != _YIELDED:
        return code, ""
    term = prolog.PL_new_term_refs(1)
    prolog.PL_get_arg(1, prolog.PL_yielded(query), term)
    return code, _text(prolog, term)


def _answer(question: Any, scorer: Scorer | None) -> str | None:
    """A number is a node count, which needs no answer. A list holds the scorer's arguments."""
    if isinstance(question, list):
        return scorer(*question) if scorer else None
    if watcher := _watcher.get():
        watcher(question)
    return None


def _text(prolog: Any, term: int) -> str:
    """Prolog keeps the buffer of a text until it is told to release it."""
    text, mark = ctypes.c_char_p(), prolog.buf_mark_t()
    prolog.PL_mark_string_buffers(ctypes.byref(mark))
    if not prolog.PL_get_chars(term, ctypes.byref(text), _WRITE) & 1:
        raise PrologError("Prolog's answer cannot be read")
    data = text.value or b""
    prolog.PL_release_string_buffers_from_mark(mark)
    return data.decode(errors="replace")


# A fork must not copy Prolog half started, or while it holds one of its own locks. So each thread
# holds a lock while it is inside Prolog, and a fork takes all those locks. It first takes `_gate`,
# without which Prolog cannot be started and no thread can get a new lock.
_gate = threading.RLock()
_locks = weakref.WeakKeyDictionary[threading.Thread, Any]()
_held_for_fork = ExitStack()


def _own_lock() -> Any:
    if lock := _locks.get(thread := threading.current_thread()):
        return lock
    with _gate:
        return _locks.setdefault(thread, threading.RLock())


def _stop_all() -> None:
    _held_for_fork.enter_context(_gate)
    for lock in list(_locks.values()):
        _held_for_fork.enter_context(lock)


def _resume_all() -> None:
    _held_for_fork.pop_all().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_stop_all, after_in_parent=_resume_all, after_in_child=_resume_all)
