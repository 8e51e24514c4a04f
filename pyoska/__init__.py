"""Oska, played by a Prolog engine.

>>> oska("wwww/---/--/---/bbbb", "w", 3)
'www-/--w/--/---/bbbb'
"""

from pyoska import course, reference
from pyoska.api import analyse, evaluate, explain, moves, oska, outcome, perft, search, solve, start
from pyoska.comparing.crosscheck import crosscheck
from pyoska.errors import GameOverError, InputError, NotSolvedError, OskaError, PrologError
from pyoska.game import Game, Outcome
from pyoska.players.functions import match, rate
from pyoska.results import SearchResult, Solution

__version__ = "1.2.0"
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
