"""What `match` and `rate` share: their options, and reading the players from those."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from pyoska.classroom.find.layouts import Reader
from pyoska.classroom.find.programs import Program, command_program, find_programs
from pyoska.classroom.find.sources import Names
from pyoska.classroom.players.lineup import Player, read_players
from pyoska.classroom.run.link import printable
from pyoska.cli import batch
from pyoska.cli.progress import waiting
from pyoska.errors import InputError
from pyoska.game import Game
from pyoska.notation.arguments import DEFAULT_DEPTH

F = TypeVar("F", bound=Callable[..., object])

HELP = """A PLAYER is a submission, a file that defines only `evaluate`, a class's folder, a command
in quotes, random, perfect, engine, or engine:0.2s. Add :5 to give it a depth of its own."""


def options(function: F) -> F:
    for decorate in (
        batch.memory_option,
        batch.timeout_option,
        batch.player_option,
        batch.layout_option,
        batch.single_option,
        click.option("--depth", default=DEFAULT_DEPTH, help="Depth of players without their own."),
        click.option("--size", default=4, help="Size of the board."),
        click.option(
            "--command", multiple=True, help="A line-protocol player; with {}, runs each path."
        ),
        click.argument("players", nargs=-1, metavar="PLAYER..."),
    ):
        function = decorate(function)
    return function


def read(
    size: int,
    depth: int,
    least: int,
    players: Sequence[str],
    command: Sequence[str],
    player_name: str | None,
    single: bool,
    layout: str | None,
    timeout: float,
    memory: float,
) -> list[Player]:
    """The players, each with a different name. The engine joins if there are fewer than `least`.

    A class is read as `check` reads it.
    """
    limits, layout = batch.read_limits(timeout, memory), batch.read_layout(layout, single)
    template, names = next((c for c in command if "{}" in c), None), Names(player_name)

    def find(paths: Sequence[Path]) -> list[Program]:
        with waiting("Finding submissions"):
            programs, readings = find_programs(paths, names, template, layout)
        batch.mention_readings(readings, layout)
        batch.mention_choices(programs, err=True)
        return programs

    paths = [Path(word) for word in players if os.path.exists(word)]
    listed = list(Reader(names, layout).download(paths)[1]) if len(paths) > 1 else []
    lineup = [Player(p.name, p, depth, limits) for p in find(listed)]
    for word in (word for word in players if Path(word) not in listed):
        lineup += read_players(word, depth, limits, find, None if template else names)
    lineup += [
        Player(c, command_program(c, names), depth, limits) for c in command if c != template
    ]
    if not lineup:
        raise InputError("name at least one player, such as a file, engine or random")
    if len(lineup) < least:
        lineup += read_players("engine", depth, limits, find, None)
    seen: Counter[str] = Counter()
    for player in lineup:
        player.require_can_play(Game(size=size), "w")  # each plays both colours
        seen[name := printable(player.name)] += 1
        player.name = f"{name} ({seen[name]})" if seen[name] > 1 else name
    return lineup


def with_skipped_code(rows: list[dict[str, Any]], lineup: Sequence[Player]) -> list[dict[str, Any]]:
    """Tell of top-level code that did not run, and add that to each player's row."""
    for player in lineup:
        mention_skipped_code(player)
    skipped = {player.name: player.skipped for player in lineup}
    return [row | {"skipped": skipped[row["name"]]} for row in rows]


def mention_skipped_code(player: Player) -> None:
    if player.skipped:
        words = f"{player.name} played without some top-level code: {player.skipped}"
        click.echo(printable(words), err=True)
