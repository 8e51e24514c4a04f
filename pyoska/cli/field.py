"""What `match` and `rate` share: naming the players, and telling of them."""

import os
import shutil
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from pyoska.cli import batch
from pyoska.cli.progress import waiting
from pyoska.errors import InputError
from pyoska.grading.reports import printable
from pyoska.notation.arguments import DEFAULT_DEPTH
from pyoska.players.entrants import Player, playing, read_players
from pyoska.submissions.find.layouts import Reader
from pyoska.submissions.find.programs import Program, command_program, find_programs
from pyoska.submissions.find.sources import Names
from pyoska.submissions.run.process import Limits

F = TypeVar("F", bound=Callable[..., object])

HELP = """A PLAYER is a submission, a file that defines only `evaluate`, a class's folder, a command
in quotes, random, perfect, engine, or engine:0.2s. Add :5 to give it a depth of its own."""
LONGEST_NAME = 40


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
    words: Sequence[str],
    commands: Sequence[str],
    name: str | None,
    depth: int,
    limits: Limits,
    layout: str | None,
) -> list[Player]:
    """At least one player, each under a name of its own. A class is read as `check` reads it."""
    template, names = next((command for command in commands if "{}" in command), None), Names(name)

    def find(paths: Sequence[Path]) -> list[Program]:
        with waiting("Finding submissions"):
            programs, readings = find_programs(paths, names, template, layout)
        batch.mention_readings(readings, layout)
        batch.mention_choices(programs, err=True)
        return programs

    paths = [Path(word) for word in words if os.path.exists(word)]
    listed = list(Reader(names, layout).download(paths)[1]) if len(paths) > 1 else []
    field = [Player(p.name, playing(p, limits), depth) for p in find(listed)]
    for word in (word for word in words if Path(word) not in listed):
        field += read_players(word, depth, limits, find, None if template else names)
    field += [Player(c, command_program(c, names), depth) for c in commands if c != template]
    if not field:
        raise InputError("name at least one player, such as a file, engine or random")
    seen: Counter[str] = Counter()
    for player in field:
        seen[player.name] += 1
        player.name += f" ({seen[player.name]})" if seen[player.name] > 1 else ""
    return field


def shortened(name: str) -> str:
    half = LONGEST_NAME // 2 - 1
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}..{name[-half:]}"


def say(text: str, err: bool = False) -> None:
    """Print words that a submission had a hand in, within the terminal's width."""
    width = shutil.get_terminal_size().columns
    lines = textwrap.wrap(printable(text), width, subsequent_indent="  ", break_on_hyphens=False)
    click.echo("\n".join(lines), err=err)


def mention_skipped_code(field: Sequence[Player]) -> None:
    for player in field:
        if player.skipped:
            say(f"{player.name} played without some top-level code: {player.skipped}", err=True)
