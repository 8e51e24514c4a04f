"""A user's evaluator, as Prolog's search calls it."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass

from pyoska.bridge import goals
from pyoska.bridge.calls import Scorer
from pyoska.errors import InputError
from pyoska.notation.arguments import quoted
from pyoska.notation.boards import as_text, from_prolog
from pyoska.results import MAX_ESTIMATE, V


@dataclass(frozen=True)
class PrologFile:
    """A file that defines evaluate/3."""

    path: str


Evaluator = Callable[[list[str], str], V] | PrologFile


def plug(evaluator: Evaluator[float] | None) -> tuple[object, Scorer | None]:
    """The argument of Prolog's option evaluator/1, and the scorer that stands behind it."""
    if evaluator is None:
        return None, None
    if isinstance(evaluator, PrologFile):
        return goals.Term("file_value", (evaluator.path,)), None
    if not callable(evaluator):
        raise InputError(f"evaluator must be a function of board and side, not {quoted(evaluator)}")
    return "python_value", lambda rows, side: _score(evaluator, from_prolog(rows), side)


def _score(function: Callable[[list[str], str], object], rows: list[str], side: str) -> str:
    place = f"on {as_text(rows)} with {side} to move"
    try:
        value = function(rows, side)
    except Exception as error:
        error.__notes__ = [*getattr(error, "__notes__", []), f"The evaluator raised this {place}."]
        raise
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise InputError(f"the evaluator gave {quoted(value)}, which is no number, {place}")
    number = int(value) if isinstance(value, numbers.Integral) else float(value)
    if not abs(number) <= MAX_ESTIMATE:
        limits = f"from -{MAX_ESTIMATE} to {MAX_ESTIMATE}"
        raise InputError(f"the evaluator gave {quoted(value)}, outside the range {limits}, {place}")
    return goals.written(number)
