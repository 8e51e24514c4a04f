"""Running a command's search, with the evaluator in a user's file if one is given."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import redirect_stdout
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

from pyoska.cli.progress import thinking
from pyoska.players import evaluator_file

T = TypeVar("T")


def searching(
    search: Callable[..., T], *args: object, evaluator: Path | None, **limits: object
) -> T:
    """Call `search` with the evaluator in a file. What that prints goes to standard error."""

    def work() -> T:
        return search(*args, evaluator=evaluator and evaluator_file.load(evaluator), **limits)

    with thinking("Searching"), redirect_stdout(sys.stderr):
        is_prolog = evaluator and evaluator.suffix.lower() in evaluator_file.PROLOG
        return _in_another_thread(work) if is_prolog else work()


def _in_another_thread(work: Callable[[], T]) -> T:
    """Prolog code that loops never yields to Python, so it must not hold the thread of Ctrl-C."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return result.result()
