"""A user's evaluator, as Prolog's search calls it."""

import numbers
from collections.abc import Callable
from functools import partial

from pyoska.bridge import goals
from pyoska.bridge.calls import Scorer
from pyoska.errors import InputError
from pyoska.notation.arguments import quoted
from pyoska.results import MAX_ESTIMATE, V


class PrologFile:
    """Stands for evaluate/3 in the file that the request load_evaluator has loaded."""


Evaluator = Callable[[list[str], str], V] | PrologFile


def plug(evaluator: Evaluator[float] | None) -> tuple[object, Scorer | None]:
    """The predicate for Prolog's option evaluator/1, and the function that it calls, if any."""
    if evaluator is None:
        return None, None
    if isinstance(evaluator, PrologFile):
        return "file_value", None
    if not callable(evaluator):
        raise InputError(f"evaluator must be a function of board and side, not {quoted(evaluator)}")
    return "python_value", partial(_score, evaluator)


def _score(function: Callable[[list[str], str], object], board: str, side: str) -> str:
    try:
        value = function(board.split("/"), side)
    except Exception as error:
        note = f"The evaluator raised this {_place(board, side)}."
        error.__notes__ = [*getattr(error, "__notes__", []), note]
        raise
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        fault = "which is no number"
    else:
        number = int(value) if isinstance(value, numbers.Integral) else float(value)
        if abs(number) <= MAX_ESTIMATE:
            return goals.written(number)
        fault = f"outside the range from -{MAX_ESTIMATE} to {MAX_ESTIMATE}"
    raise InputError(f"the evaluator gave {quoted(value)}, {fault}, {_place(board, side)}")


def _place(board: str, side: str) -> str:
    return f"on {board} with {side} to move"
