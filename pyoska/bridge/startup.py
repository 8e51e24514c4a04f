"""Starts SWI-Prolog in this process, or joins the one that is running, and loads our requests."""

import atexit
import ctypes
import importlib.util
import locale
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CFUNCTYPE, c_char_p, c_int, c_void_p
from functools import cache
from types import SimpleNamespace as Prolog

from pyoska.bridge import goals, swipl
from pyoska.errors import PrologError, missing_package

# Whoever started Prolog may have changed how it reads source, so our files load under the default
# flags. The variables begin with _, which suits either setting of var_prefix. Garbage is collected
# without a thread of its own, which a forked process would lack.
_LOAD = """
    set_prolog_gc_thread(false),
    findall(_F-_V, (member(_F, [iso, var_prefix]), current_prolog_flag(_F, _V)), _Flags),
    setup_call_cleanup(forall(member(_F-_, _Flags), set_prolog_flag(_F, false)),
                       use_module({path}, []),
                       forall(member(_F-_V, _Flags), set_prolog_flag(_F, _V)))
"""


@cache
def start() -> Prolog:
    """The C functions that pyswip declares, three that it lacks, and our predicate `answer`.

    Importing pyswip would start Prolog with the user's init file, and crashes on a thread that has
    no engine. So the few calls that must come before that import go straight to the library.
    """
    ours = not sys.modules.get("pyswip")
    if ours and not importlib.util.find_spec("pyswip"):
        raise PrologError(missing_package("pyswip"))
    library = _running_library() or _new_library()
    borrowed = library.PL_thread_self() < 0 and library.PL_thread_attach_engine(None) > 0
    try:
        if ours:
            _import_pyswip(library)
        core = sys.modules["pyswip.core"]
        # Its exit hook stalls, or warns, if another thread is in Prolog.
        atexit.unregister(core.cleanupProlog)
        if core.PL_VERSION < swipl.OLDEST:
            raise swipl.too_old("in this process")
        prolog = Prolog(**vars(core), answer=core.PL_predicate("answer", 2, "oska_bridge"))
        for name in ("PL_chars_to_term", "PL_get_chars"):  # without pyswip's slow conversions
            setattr(prolog, name, getattr(core._lib, name))
        prolog.PL_thread_destroy_engine = core._lib.PL_thread_destroy_engine
        prolog.PL_current_query = CFUNCTYPE(core.qid_t)(("PL_current_query", core._lib))
        prolog.PL_yielded = CFUNCTYPE(core.term_t, core.qid_t)(("PL_yielded", core._lib))
        _load_bridge(prolog)
        _equip_main_thread(prolog)
        return prolog
    finally:
        if borrowed:
            library.PL_thread_destroy_engine()


def _running_library() -> ctypes.CDLL | None:
    if core := sys.modules.get("pyswip.core"):
        return ctypes.CDLL(core._lib._name) if core.PL_is_initialised(None, None) else None
    janus = sys.modules.get("janus_swi._swipl")
    return ctypes.CDLL(janus.__file__) if janus else None


def _new_library() -> ctypes.CDLL:
    """Start Prolog as pyswip would, but without the user's init file."""
    found = swipl.installation()
    library = swipl.load(found.library)
    words = ["pyoska", "-q", "-f", "none", "--no-signals", "--no-tty", f"--home={found.home}"]
    _kept.append(argv := (c_char_p * (len(words) + 1))(*map(os.fsencode, words), None))
    with _environment(swipl.locale_settings()):
        if not library.PL_initialise(len(words), argv) & 1:
            raise PrologError(f"SWI-Prolog cannot start from {found.home!r}")
    return library


_kept: list[object] = []  # C keeps pointers to these, so Python must not free them.


def _import_pyswip(library: ctypes.CDLL) -> None:
    """Lead pyswip to the Prolog that is running, and take back the sys.exit that it replaces."""
    exit_function = sys.exit
    try:
        with _environment({"LIBSWIPL_PATH": library._name, "SWI_HOME_DIR": os.curdir}):
            import pyswip  # noqa: F401
    finally:
        sys.exit = exit_function


def _load_bridge(prolog: Prolog) -> None:
    if name := swipl.locale_settings().get("LC_ALL"):
        locale.setlocale(locale.LC_CTYPE, name)
    path = swipl.source_folder() / "oska" / "bridge" / "requests.pl"
    frame, goal = prolog.PL_open_foreign_frame(), prolog.PL_new_term_refs(1)
    prolog.PL_chars_to_term(_LOAD.format(path=goals.written(str(path))).encode(), goal)
    loaded = prolog.PL_call(goal, None) & 1
    prolog.PL_discard_foreign_frame(frame)
    if not loaded:
        raise PrologError(f"SWI-Prolog cannot load {str(path)!r}")


def _equip_main_thread(prolog: Prolog) -> None:
    """janus-swi crashes on a main thread with no engine, so have that thread attach one soon."""

    def attach(_: object) -> int:
        prolog.PL_thread_attach_engine(None)
        return 0

    if threading.current_thread() is not threading.main_thread():
        _kept.append(callback := ctypes.PYFUNCTYPE(c_int, c_void_p)(attach))
        ctypes.pythonapi.Py_AddPendingCall(callback, None)


@contextmanager
def _environment(added: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in added if name in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]
        os.environ.update(before)
