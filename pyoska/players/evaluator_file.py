"""The Python or Prolog file that a command's option --evaluator names."""

import runpy
import sys
import traceback
from pathlib import Path

from pyoska import bridge
from pyoska.bridge.evaluators import Evaluator, PrologFile
from pyoska.errors import InputError
from pyoska.notation.boards import as_text
from pyoska.submissions.find.sources import language


def load(path: Path) -> Evaluator[float]:
    """The file's evaluator. Whatever goes wrong in it, now or later, is an InputError."""
    if not path.is_file():
        raise InputError(f"there is no file {str(path)!r}")
    if language(path) == "prolog":
        bridge.ask("load_evaluator", str(path.absolute()))
        return PrologFile()
    if language(path) != "python":
        raise InputError(f"an evaluator is a .py or .pl file, not {path.name!r}")
    sys.path.append(str(path.absolute().parent))
    try:
        function = runpy.run_path(str(path), run_name="evaluator").get("evaluate")
    except (Exception, SystemExit) as error:
        raise InputError(f"{path.name} cannot be loaded: {_described(error, path)}") from None
    if not callable(function):
        raise InputError(f"{path.name} does not define evaluate(board, side)")

    def evaluate(board: list[str], side: str) -> float:
        try:
            value: float = function(board[:], side)
        except (Exception, SystemExit) as error:
            place = f"on {as_text(board)} with {side} to move"
            raise InputError(f"the evaluator raised {_described(error, path)} {place}") from None
        return value

    return evaluate


def _described(error: BaseException, path: Path) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    where = f" ({path.name}, line {lines[-1]})" if lines else ""
    return f"{type(error).__name__}: {str(error)[:200]}{where}"
