"""Oska, played by a Prolog engine.

>>> oska("wwww/---/--/---/bbbb", "w", 3)
'www-/--w/--/---/bbbb'
"""

from pyoska import course, reference
from pyoska.crosscheck import crosscheck
from pyoska.engine import analyse, evaluate, moves, oska, outcome, perft, search, solve, start
from pyoska.errors import GameOverError, InputError, NotSolvedError, OskaError, PrologError
from pyoska.results import SearchResult, Solution

__version__ = "1.0.0"
__all__ = [
    "GameOverError",
    "InputError",
    "NotSolvedError",
    "OskaError",
    "PrologError",
    "SearchResult",
    "Solution",
    "analyse",
    "course",
    "crosscheck",
    "evaluate",
    "moves",
    "oska",
    "outcome",
    "perft",
    "reference",
    "search",
    "solve",
    "start",
]
