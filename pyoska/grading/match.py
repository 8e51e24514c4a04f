"""Refereeing games between submissions and the built-in opponents."""

import itertools
import math
import random
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from pyoska.errors import InputError
from pyoska.game import Game
from pyoska.grading.process import Failure, Limits
from pyoska.grading.programs import Program
from pyoska.grading.session import Session
from pyoska.notation.arguments import OTHER
from pyoska.notation.boards import Rows, as_text
from pyoska.players.opponents import Opponent


@dataclass(frozen=True)
class Player:
    name: str
    brain: Program | Opponent


@dataclass(frozen=True)
class Pairing:
    white: Player
    black: Player
    opening: tuple[str, ...]
    seed: int


@dataclass(frozen=True)
class Played:
    """`moves` run from the start position, and the first `opening` of them were drawn by lot."""

    white: str
    black: str
    opening: int
    moves: list[str]
    outcome: str
    forfeit: bool
    reason: str

    def points(self, name: str) -> float:
        winner = {"w": self.white, "b": self.black}.get(self.outcome)
        return 0.5 if winner is None else float(winner == name)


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


def play(pairing: Pairing, size: int, depth: int, limits: Limits) -> Played:
    rng, game = random.Random(pairing.seed), Game(size=size)

    def ended(outcome: str, reason: str, forfeit: bool = False) -> Played:
        names = pairing.white.name, pairing.black.name
        return Played(*names, len(pairing.opening), game.history, outcome, forfeit, reason)

    with ExitStack() as stack:
        brains = {
            colour: stack.enter_context(Session(b, limits)) if isinstance(b, Program) else b
            for colour, b in (("w", pairing.white.brain), ("b", pairing.black.brain))
        }
        for move in pairing.opening:
            game.push(move)
        while not (outcome := game.outcome):
            limits.check_stop()
            brain = brains[game.side]
            if game.legal_moves == ["pass"]:
                game.push("pass")
            elif isinstance(brain, Opponent):
                game.push(brain.choose(game, rng))
            else:
                try:
                    game.push(_submitted_move(brain, game, depth))
                except Failure as failure:
                    reason = f"{failure.kind} on {as_text(game.board)}: {failure.detail}"
                    return ended(OTHER[game.side], reason, forfeit=True)
    return ended(outcome.winner, str(outcome))


def _submitted_move(session: Session, game: Game, depth: int) -> str:
    if session.process is None:
        session.load()
    rows = tuple(game.board)
    answer = session.ask("play", rows, game.side, depth) if "play" in session.offers else None
    if answer is None or "play" not in session.offers:
        raise Failure("no-functions", "it has no player")
    if answer.failure:
        raise answer.failure
    if not answer.boards:
        raise Failure("illegal-move", "it answered nothing")
    try:
        return game.move_to(answer.boards[0])
    except InputError:
        raise Failure("illegal-move", f"it answered {as_text(answer.boards[0])}") from None


def standings(names: Sequence[str], games: Sequence[Played]) -> list[Standing]:
    """Best first."""
    table = []
    for name in names:
        own = [game for game in games if name in (game.white, game.black)]
        against = {
            other: sum(game.points(name) for game in own if other in (game.white, game.black))
            for other in names
            if other != name
        }
        points = sum(against.values())
        forfeits = sum(game.forfeit and not game.points(name) for game in own)
        table.append(Standing(name, len(own), points, *wilson(points, len(own)), forfeits, against))
    return sorted(table, key=lambda standing: -standing.points)


def wilson(points: float, games: int) -> tuple[float, float]:
    z = 1.96
    centre = points + z**2 / 2
    spread = z * math.sqrt(points * (games - points) / games + z**2 / 4)
    low, high = (round(abs(centre + sign * spread) / (games + z**2), 4) for sign in (-1, 1))
    return low, high
