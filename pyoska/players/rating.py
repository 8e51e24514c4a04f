"""How often a player keeps the result of perfect play, on positions where the choice matters."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pyoska import api
from pyoska.errors import InputError, PrologError
from pyoska.game import Game
from pyoska.notation.arguments import quoted, read_count
from pyoska.notation.boards import Board
from pyoska.results import WIN, is_proven

SIZES = (4, 5)
FORESIGHT = 6  # a mistake is plain if a search of so many plies sees the game's end


class Choice(NamedTuple):
    """A position from a random game, and the boards after the moves that keep its result."""

    board: str
    side: str
    good: list[str]


class NoMove(Exception):
    """A player gave no legal move. The message says why."""


@dataclass(frozen=True)
class Mistake:
    """`played` gave the result away where one of `good` kept it, or is None after a `failure`."""

    board: str
    side: str
    played: str | None
    good: list[str]
    failure: str | None = None


@dataclass(frozen=True)
class Rating:
    """`score` is a share of `positions`, and `margin` half the width of its 95% interval."""

    score: float
    positions: int
    margin: float
    mistakes: list[Mistake]  # the plainest first

    def __repr__(self) -> str:
        share = f"{self.score:.1%} +/- {self.margin:.1%} of {self.positions:,} positions"
        failed = sum(bool(mistake.failure) for mistake in self.mistakes)
        return f"<Rating {share}{f', with no legal move in {failed:,}' if failed else ''}>"


def rate(
    player: Callable[[list[str], str, int], Board], *, size: int = 4, depth: int = 3
) -> Rating:
    """Rate `player(board, side, depth)`, which returns a board. An exception counts as a miss."""
    depth = read_count("depth", depth)
    if not callable(player):
        raise InputError(f"a player is a function of board, side and depth, not {quoted(player)}")

    def move(game: Game) -> str:
        try:
            answer = player(game.board, game.side, depth)
        except PrologError:
            raise
        except (Exception, SystemExit) as error:
            raise NoMove(f"crash: {type(error).__name__}: {error}") from None
        try:
            return game.move_to(answer)
        except InputError as error:
            raise NoMove(f"illegal-move: {error}") from None

    return rating([judge(choice, move) for choice in choices(size)])


def choices(size: int) -> list[Choice]:
    if size not in SIZES:
        raise InputError(f"players are rated on size 4 or 5, not {quoted(size)}")
    api.require_usual_rules("rating")
    return _choices(int(size))


@cache
def _choices(size: int) -> list[Choice]:
    lines = Path(__file__).with_name(f"choices-{size}.jsonl").read_text().splitlines()
    return [Choice(**json.loads(line)) for line in lines]


def judge(choice: Choice, move: Callable[[Game], str]) -> Mistake | None:
    """What is wrong with the move that a player chooses, if anything."""
    game = Game(choice.board, choice.side)
    good = [game.move_to(board) for board in choice.good]
    try:
        played = move(game)
    except NoMove as error:
        return Mistake(choice.board, choice.side, None, good, str(error))
    return None if played in good else Mistake(choice.board, choice.side, played, good)


def rating(verdicts: list[Mistake | None]) -> Rating:
    mistakes = sorted(filter(None, verdicts), key=_obscurity)
    kept = len(verdicts) - len(mistakes)
    low, high = wilson(kept, len(verdicts))
    return Rating(kept / len(verdicts), len(verdicts), round((high - low) / 2, 4), mistakes)


def by_luck(size: int) -> float:
    """The score that random moves get on average."""
    shares = [len(c.good) / len(api.moves(c.board, c.side)) for c in choices(size)]
    return sum(shares) / len(shares)


@cache
def foreseen(board: str, side: str) -> dict[str, int]:
    """The values of those moves that win or lose by force within FORESIGHT plies."""
    results = api.analyse(board, side, depth=FORESIGHT)
    return {result.move: result.value for result in results if is_proven(result.value)}


def _obscurity(mistake: Mistake) -> tuple[bool, int, int]:
    """Least where the game's end shows the mistake soonest, and then where pieces are fewest."""
    values = foreseen(mistake.board, mistake.side) if mistake.played else {}
    telling = [values.get(move, 0) for move in mistake.good] + [
        -values.get(mistake.played or "", 0)
    ]
    pieces = mistake.board.count("w") + mistake.board.count("b")
    return mistake.played is None, WIN - max(telling), pieces


def wilson(points: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    z = 1.96
    centre = points + z**2 / 2
    spread = z * math.sqrt(points * (trials - points) / trials + z**2 / 4)
    low, high = (round(abs(centre + sign * spread) / (trials + z**2), 4) for sign in (-1, 1))
    return low, high
