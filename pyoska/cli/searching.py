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


def searching(search: Callable[..., T], file: Path | None) -> T:
    """The result of `search(evaluator=...)`. What an evaluator prints goes to standard error."""

    with thinking("Searching"):
        if file is None:
            return search(evaluator=None)

        def work() -> T:
            return search(evaluator=evaluator_file.load(file))

        with redirect_stdout(sys.stderr):
            return _aside(work) if file.suffix.lower() in evaluator_file.PROLOG else work()


def _aside(work: Callable[[], T]) -> T:
    """Prolog code that loops never yields to Python, so it must not hold the thread of Ctrl-C."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return result.result()
