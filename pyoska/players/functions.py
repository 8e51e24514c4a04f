"""Rating and matching players that are Python functions."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from pyoska.bridge import Term
from pyoska.bridge.judging import Responder
from pyoska.errors import InputError, PrologError
from pyoska.notation.arguments import quoted, read_count, read_size
from pyoska.notation.boards import Board, read_rows
from pyoska.players.contests import Contest

Function = Callable[[list[str], str, int], Board]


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


@dataclass(frozen=True)
class Played:
    """A game. `moves` run from the start, and the first `opening` of them were drawn by lot."""

    white: str
    black: str
    opening: int
    moves: list[str]
    outcome: str
    forfeit: bool
    reason: str


@dataclass(frozen=True)
class Match:
    """`score` is the first player's share of the points. `low` and `high` bound it at 95%."""

    score: float
    low: float
    high: float
    points: tuple[float, float]
    games: list[Played]

    def __repr__(self) -> str:
        first, second = self.points
        share = f"{self.score:.0%} for the first player ({self.low:.0%} to {self.high:.0%})"
        return f"<Match {first:g} to {second:g}: {share}>"


def rate(player: Function, *, size: int = 4, depth: int = 3) -> Rating:
    """Rate `player(board, side, depth)`, which returns a board. An exception counts as a miss.

    Raises InputError if it never returns a board.
    """
    entrant = _Entrant("player", player, depth)
    contest = Contest([entrant], size=read_size(size), depth=entrant.depth, seed=0)
    try:
        contest.rate(1, "wb")
    finally:
        ratings, _ = contest.ratings()
    entrant.require_an_answer()
    mistakes = [Mistake(**fields) for fields in ratings[0]["mistakes"]]
    return Rating(ratings[0]["score"], ratings[0]["positions"], ratings[0]["margin"], mistakes)


def match(
    first: Function,
    second: Function,
    *,
    size: int = 4,
    depth: int = 3,
    games: int = 20,
    seed: int = 0,
) -> Match:
    """Let two players meet, as `rate` takes them. An exception or an illegal move forfeits."""
    entrants = [_Entrant("first", first, depth), _Entrant("second", second, depth)]
    games, seed = read_count("games", games), read_count("seed", seed, least=0)
    contest = Contest(entrants, size=read_size(size), depth=depth, games=games, seed=seed)
    try:
        for pairing in contest.schedule():
            contest.play(pairing)
    finally:
        standings, played, _ = contest.results()
    for entrant in entrants:
        entrant.require_an_answer()
    one, other = sorted(standings, key=lambda row: row["name"])
    points = one["points"], other["points"]
    return Match(points[0] / games, one["low"], one["high"], points, [Played(**g) for g in played])


class _Entrant:
    def __init__(self, name: str, function: Function, depth: int) -> None:
        if not callable(function):
            raise InputError(
                f"a player is a function of board, side and depth, not {quoted(function)}"
            )
        self.name, self.function, self.depth = name, function, read_count("depth", depth)
        self.has_answered, self.failure = False, ""

    def term(self, number: int) -> Term:
        return Term("program", (number, self.depth))

    def running(self) -> AbstractContextManager[Responder]:
        return nullcontext(lambda _, __, *question: Term("answer", (self.ask(*question), [], 0)))

    def ask(self, board: str, side: str, depth: int) -> Term:
        kind = "crash"
        try:
            answer = self.function(board.split("/"), side, depth)
            kind = "illegal-move"
            rows = read_rows(answer)
        except PrologError:
            raise
        except (Exception, SystemExit) as error:
            self.failure = f"{type(error).__name__}: {error}" if kind == "crash" else str(error)
            return Term("failure", (kind, self.failure))
        self.has_answered = True
        return Term("boards", ([rows],))

    def require_an_answer(self) -> None:
        if self.failure and not self.has_answered:
            name = getattr(self.function, "__name__", "the player")
            raise InputError(f"{name}(board, side, depth) never gave a board: {self.failure}")
