"""Oska, played by a Prolog engine.

>>> oska("wwww/---/--/---/bbbb", "w", 3)
'www-/--w/--/---/bbbb'
"""

import importlib
from typing import TYPE_CHECKING

from pyoska import course, reference
from pyoska.api import analyse, evaluate, explain, moves, oska, outcome, perft, search, solve, start
from pyoska.crosscheck import crosscheck
from pyoska.errors import GameOverError, InputError, NotSolvedError, OskaError, PrologError
from pyoska.game import Game, Outcome
from pyoska.results import SearchResult, Solution

if TYPE_CHECKING:
    from pyoska.classroom.experiments import check, match, rate
else:

    def __getattr__(name: str) -> object:
        """Importing what runs other people's programs would slow every start by a third."""
        if name not in ("check", "match", "rate"):
            raise AttributeError(f"module 'pyoska' has no attribute {name!r}")
        return getattr(importlib.import_module("pyoska.classroom.experiments"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "2.0.0"
__all__ = [
    "Game",
    "GameOverError",
    "InputError",
    "NotSolvedError",
    "OskaError",
    "Outcome",
    "PrologError",
    "SearchResult",
    "Solution",
    "analyse",
    "check",
    "course",
    "crosscheck",
    "evaluate",
    "explain",
    "match",
    "moves",
    "oska",
    "outcome",
    "perft",
    "rate",
    "reference",
    "search",
    "solve",
    "start",
]
