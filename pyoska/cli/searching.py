"""Running a command's search, with the evaluator in a user's file if one is given."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

from pyoska import bridge
from pyoska.bridge.evaluators import Evaluator, PrologFile
from pyoska.classroom.find.sources import language
from pyoska.classroom.hosts.python_loader import Loader, describe
from pyoska.cli.progress import thinking
from pyoska.errors import InputError
from pyoska.notation.boards import as_text

T = TypeVar("T")


def searching(
    search: Callable[..., T], *args: object, evaluator: Path | None, **limits: object
) -> T:
    """Call `search` with the evaluator in a file. What that prints goes to standard error."""

    def work() -> T:
        return search(*args, evaluator=evaluator and _load(evaluator), **limits)

    with thinking("Searching"), redirect_stdout(sys.stderr):
        if not evaluator or language(evaluator) != "prolog":
            return work()
        # Prolog code that loops never yields to Python. Only the main thread can hear Ctrl-C, so
        # the search runs on another.
        from multiprocessing.pool import AsyncResult, ThreadPool

        with ThreadPool(1) as pool:
            result: AsyncResult[T] = pool.apply_async(copy_context().run, (work,))
            while not result.ready():  # On Windows, Ctrl-C cannot end a wait.
                result.wait(0.1)
            return result.get()


def _load(path: Path) -> Evaluator[float]:
    """The file's evaluator. Whatever goes wrong in it, now or later, is an InputError."""
    if not path.is_file():
        raise InputError(f"there is no file {str(path)!r}")
    if language(path) == "prolog":
        bridge.ask("load_evaluator", str(path.absolute()))
        return PrologFile()
    if language(path) != "python":
        raise InputError(f"an evaluator is a .py or .pl file, not {path.name!r}")

    def mention(line: str) -> None:
        if line.startswith(("!runs-on-load", "!missing-import")):
            print(line.partition(" ")[2], file=sys.stderr)

    try:
        module = Loader(True, (), mention).load(str(path.absolute()))
    except Exception as error:
        raise InputError(f"{path.name} cannot be loaded: {describe(error)}") from None
    function = getattr(module, "evaluate", None)
    if not callable(function):
        raise InputError(f"{path.name} does not define evaluate(board, side)")

    def evaluate(board: list[str], side: str) -> float:
        try:
            value: float = function(board[:], side)
        except (Exception, SystemExit) as error:
            place = f"on {as_text(board)} with {side} to move"
            raise InputError(f"the evaluator raised {describe(error)} {place}") from None
        return value

    return evaluate
