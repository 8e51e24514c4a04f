"""Running a command's search, with the evaluator in a user's file if one is given."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import redirect_stdout
from pathlib import Path
from typing import TypeVar

from pyoska.cli.progress import thinking
from pyoska.players import evaluator_file

T = TypeVar("T")


def searching(search: Callable[..., T], file: Path | None) -> T:
    """The result of `search(evaluator=...)`. What an evaluator prints goes to standard error."""

    def work() -> T:
        with thinking("Searching"):
            return search(evaluator=file and evaluator_file.load(file))

    if file is None:
        return work()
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

    threading.Thread(target=run, daemon=True).start()
    return result.result()
