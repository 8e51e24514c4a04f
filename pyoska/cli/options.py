"""The arguments and options that several commands share."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from pyoska import bridge
from pyoska.cli.files import read_text
from pyoska.errors import InputError, UnstatedSideError
from pyoska.game import Game
from pyoska.notation.boards import as_text, read_rows
from pyoska.sides import SIDE_NAMES

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
depth_option = click.option("--depth", type=int, help="Plies to look ahead.  [default: 3]")
time_option = click.option("--time", type=float, metavar="SECONDS", help="Stop after this long.")
memory_option = click.option("--memory", type=float, metavar="MB", help="Largest table to keep.")
threads_option = click.option("--threads", default=1, help="Threads to work on.")
evaluator_option = click.option(
    "--evaluator", type=Path, metavar="FILE", help="Score boards with this file's `evaluate`."
)
seed_option = click.option("--seed", default=0, help="Seed of the random choices.")


class BoardCommand(click.Command):
    """A command on a position. Its function gets a checked `board` with slashes, and a `side`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A board may begin with a dash. A space before it keeps it from passing for an option."""
        dashed_board = re.compile(r"-[^=]*[/|\n]|-[-wb0._]+$", re.IGNORECASE)
        spaced = [f" {a}" if a != "--" and dashed_board.match(a) else a for a in args]
        return super().parse_args(ctx, spaced)

    def invoke(self, ctx: click.Context) -> Any:
        board, size = ctx.params["board"], ctx.params.pop("size")
        board = read_text(board) if board == "-" else board
        try:
            game = Game(board, ctx.params["side"], size=size)
        except UnstatedSideError:
            advice = "give --side w or --side b"
            raise InputError(f"the text does not state who is to move; {advice}") from None
        ctx.params |= {"board": as_text(game.board), "side": game.side}
        return super().invoke(ctx)


def given(name: str) -> bool:
    """Whether the user gave this option or argument."""
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


def position_command(function: Callable[..., Any]) -> click.Command:
    """Make a command that takes [BOARD] [--side] [--size]."""
    for decorate in (
        click.option("--size", type=int, help="Use the start position of this size.  [default: 4]"),
        click.option("--side", metavar="w|b", help="Who moves.  [default: as BOARD says, or w]"),
        click.argument("board", required=False),
    ):
        function = decorate(function)
    epilog = "BOARD is text such as wwww/---/--/---/bbbb, or - for standard input."
    return click.command(cls=BoardCommand, epilog=epilog)(function)


def show_json(value: object) -> None:
    click.echo(json.dumps(value))


def show_position(board: str, side: str, **others: str) -> None:
    """Draw a position, and beside it any other boards under their titles."""
    boards = {f"{SIDE_NAMES[side]} to move": board, **others}
    lines = bridge.ask("drawings", list(boards), list(map(read_rows, boards.values())))
    click.echo("\n".join(lines) + "\n")
