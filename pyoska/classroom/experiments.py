"""Checking, rating and matching programs from Python."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyoska.classroom.check import check as check_program
from pyoska.classroom.find.programs import find_programs
from pyoska.classroom.find.sources import Names
from pyoska.classroom.players.contests import Contest
from pyoska.classroom.players.function_player import FunctionPlayer
from pyoska.classroom.players.lineup import Player, read_player
from pyoska.classroom.run.process import Limits
from pyoska.errors import InputError
from pyoska.game import Game
from pyoska.notation.arguments import quoted, read_amount, read_count, read_size
from pyoska.notation.boards import Board

AnyPlayer = Callable[[list[str], str, int], Board] | str | os.PathLike[str]


class Fields(dict[str, Any]):
    """An object of the JSON report, whose fields are its attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class Checked(Fields):
    """The fields that `pyoska check --json` gives for one program. `str` gives the letter."""

    letter = ""

    def __str__(self) -> str:
        return self.letter

    def __repr__(self) -> str:
        return f"<Checked {self.letter.splitlines()[0].removeprefix('== ')}>"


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
    white: float  # the score on the positions where White moves
    black: float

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

    @property
    def forfeits(self) -> tuple[int, int]:
        """How many games each player forfeited."""
        return len(self._forfeited("first")), len(self._forfeited("second"))

    def _forfeited(self, name: str) -> list[Played]:
        return [g for g in self.games if g.forfeit and (g.white, g.black)[len(g.moves) % 2] == name]

    def __repr__(self) -> str:
        first, second = self.points
        parts = [f"{self.score:.0%} for the first player ({self.low:.0%} to {self.high:.0%})"]
        for name in "first", "second":
            if lost := self._forfeited(name):
                parts.append(f"the {name} forfeited {len(lost)}, as by {lost[0].reason}")
        return f"<Match {first:g} to {second:g}: {'; '.join(parts)}>"


def check(
    path: str | os.PathLike[str], *, require: str | None = None, timeout: float = 5
) -> Checked:
    """Mark one student's file or folder. `require` is 'player', 'movegen' or 'both'."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"give the path of a file or folder to check, not {quoted(path)}")
    if require not in (None, "player", "movegen", "both"):
        raise InputError(f"require must be player, movegen or both, not {quoted(require)}")
    limits = Limits(read_amount("timeout", timeout, "seconds"))
    [program], _ = find_programs([Path(path)], Names(), layout="single")
    report = check_program(program, limits, require)
    findings = {key: list(map(Fields, report.fields[key])) for key in ("faults", "remarks")}
    checked = Checked(report.fields | findings)
    checked.letter = report.letter
    return checked


def rate(player: AnyPlayer, *, size: int = 4, depth: int = 3) -> Rating:
    """Rate a function `player(board, side, depth)`, a file, or a text such as 'engine:5'.

    An exception counts as a miss. Raises InputError if a function never returns a board.
    """
    size, depth = read_size(size), read_count("depth", depth)
    contest = Contest(_lineup(size, depth, player=player), size=size, depth=depth, seed=0)
    try:
        contest.rate(1, "wb")
    finally:
        ratings, _ = contest.ratings()
    _require_answers(contest)
    mistakes = [Mistake(**fields) for fields in ratings[0]["mistakes"]]
    figures = {
        name: ratings[0][name] for name in ("score", "positions", "margin", "white", "black")
    }
    return Rating(mistakes=mistakes, **figures)


def match(
    first: AnyPlayer,
    second: AnyPlayer,
    *,
    size: int = 4,
    depth: int = 3,
    games: int = 20,
    seed: int = 0,
) -> Match:
    """Let two players meet, as `rate` takes them. An exception or an illegal move forfeits."""
    size, depth = read_size(size), read_count("depth", depth)
    games, seed = read_count("games", games), read_count("seed", seed, least=0)
    lineup = _lineup(size, depth, first=first, second=second)
    contest = Contest(lineup, size=size, depth=depth, games=games, seed=seed)
    try:
        for pairing in contest.schedule():
            contest.play(pairing)
    finally:
        standings, played, _ = contest.results()
    _require_answers(contest)
    one, other = sorted(standings, key=lambda row: row["name"])
    points = one["points"], other["points"]
    return Match(points[0] / games, one["low"], one["high"], points, [Played(**g) for g in played])


def _lineup(size: int, depth: int, **named: AnyPlayer) -> list[Player]:
    lineup = [read_player(given, Limits(), depth) for given in named.values()]
    for name, player in zip(named, lineup, strict=True):
        player.require_can_play(Game(size=size), "w")  # each plays both colours
        player.name = name
    return lineup


def _require_answers(contest: Contest) -> None:
    for player in contest.entrants:
        if isinstance(player.chooser, FunctionPlayer):
            player.chooser.require_an_answer()
