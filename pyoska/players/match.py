"""Refereeing games between submissions and the built-in opponents."""

import itertools
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pyoska.errors import InputError
from pyoska.game import Game
from pyoska.notation.boards import Rows, as_text
from pyoska.players.entrants import Player, Seat
from pyoska.players.rating import wilson
from pyoska.sides import OTHER
from pyoska.submissions.run.process import Failure, Limits


@dataclass(frozen=True)
class Pairing:
    white: Player
    black: Player
    opening: tuple[str, ...]
    seed: int


@dataclass(frozen=True)
class Played:
    """`moves` run from the start position, and the first `opening` of them were drawn by lot.

    The outcome is 'void' if one player forfeited and the other could not move either.
    """

    white: str
    black: str
    opening: int
    moves: list[str]
    outcome: str
    forfeit: bool
    reason: str

    def points(self, name: str) -> float:
        winner = {"w": self.white, "b": self.black}.get(self.outcome)
        return 0.5 if self.outcome == "draw" else float(winner == name)


@dataclass(frozen=True)
class Standing:
    """`low` and `high` bound the 95% Wilson interval of the share of points."""

    name: str
    games: int
    points: float
    low: float
    high: float
    forfeits: int
    against: dict[str, float]


def pairings(players: Sequence[Player], size: int, games: int, seed: int) -> list[Pairing]:
    """Every two players meet on the same openings, once with each colour."""
    if games < 2 or games % 2:
        raise InputError(f"games come in pairs, so --games must be even and from 2, not {games}")
    rng = random.Random(seed)
    openings = _openings(rng, size, games // 2)
    return [
        Pairing(white, black, opening, rng.getrandbits(32))
        for pair in itertools.combinations(players, 2)
        for opening in openings
        for white, black in (pair, pair[::-1])
    ]


def _openings(rng: random.Random, size: int, count: int) -> list[tuple[str, ...]]:
    """Short random starts that all end in different positions, so that no game counts twice."""
    found: dict[tuple[Rows, str], tuple[str, ...]] = {}
    repeats = 0
    while len(found) < count:
        plies = rng.randint(2, 2 if size == 3 else 4)
        game = Game(size=size)
        while len(game.history) < plies and game.legal_moves:
            game.push(rng.choice(game.legal_moves))
        position = tuple(game.board), game.side
        repeats = repeats + 1 if position in found else 0
        if repeats > 200:
            raise InputError(f"size {size} has openings for only about {2 * len(found)} games")
        found[position] = tuple(game.history)
    return list(found.values())


def play(pairing: Pairing, size: int, limits: Limits) -> Played:
    rng, game = random.Random(pairing.seed), Game(size=size)
    for move in pairing.opening:
        game.push(move)
    with Seat(pairing.white, limits) as white, Seat(pairing.black, limits) as black:
        seats = {"w": white, "b": black}
        try:
            while not (ending := game.outcome):
                limits.check_stop()
                game.push(seats[game.side].move(game, rng))
            outcome, reason = ending.winner, str(ending)
        except Failure as failure:
            outcome = OTHER[game.side] if _can_move(seats[OTHER[game.side]], game, rng) else "void"
            reason = f"{failure.kind} on {as_text(game.board)}: {failure.detail}"
    names = pairing.white.name, pairing.black.name
    return Played(*names, len(pairing.opening), game.history, outcome, not game.outcome, reason)


def _can_move(seat: Seat, game: Game, rng: random.Random) -> bool:
    """A player that has not yet moved must manage the position that its opponent failed on."""
    try:
        return seat.has_moved or bool(seat.move(game, rng))
    except Failure:
        return False


def standings(names: Sequence[str], games: Sequence[Played]) -> list[Standing]:
    """Best first."""
    against = {name: dict.fromkeys((n for n in names if n != name), 0.0) for name in names}
    counts, forfeits = Counter[str](), Counter[str]()
    for game in games:
        for name, other in ((game.white, game.black), (game.black, game.white)):
            against[name][other] += game.points(name)
            counts[name] += 1
            forfeits[name] += game.forfeit and not game.points(name)
    table = []
    for name in names:
        points = sum(against[name].values())
        interval = wilson(points, counts[name])
        table.append(Standing(name, counts[name], points, *interval, forfeits[name], against[name]))
    return sorted(table, key=lambda standing: -standing.points)
