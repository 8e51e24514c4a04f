"""Running a command's search, with the evaluator in a user's file if one is given."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

from pyoska.cli.progress import thinking
from pyoska.players import evaluator_file
from pyoska.submissions.find.sources import language

T = TypeVar("T")


def searching(
    search: Callable[..., T], *args: object, evaluator: Path | None, **limits: object
) -> T:
    """Call `search` with the evaluator in a file. What that prints goes to standard error."""

    def work() -> T:
        return search(*args, evaluator=evaluator and evaluator_file.load(evaluator), **limits)

    with thinking("Searching"), redirect_stdout(sys.stderr):
        if not evaluator or language(evaluator) != "prolog":
            return work()
        # Prolog code that loops never yields to Python, so it must not hold the thread of Ctrl-C.
        from multiprocessing.pool import AsyncResult, ThreadPool

        with ThreadPool(1) as pool:
            result: AsyncResult[T] = pool.apply_async(copy_context().run, (work,))
            while not result.ready():  # On Windows, Ctrl-C cannot end a wait.
                result.wait(0.1)
            return result.get()
