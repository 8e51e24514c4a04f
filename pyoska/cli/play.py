"""`pyoska play`"""

import contextlib
import importlib
import os
import random
import re
import shutil
import sys
from pathlib import Path

import click

from pyoska.bridge import Responder
from pyoska.classroom.players.lineup import Player, read_player
from pyoska.classroom.players.opponents import Opponent, is_strength
from pyoska.classroom.run.link import printable
from pyoska.classroom.run.process import Failure, Limits
from pyoska.cli.files import check_writable, read_text, write_whole
from pyoska.cli.options import given, position_command
from pyoska.cli.player_options import mention_skipped_code
from pyoska.cli.progress import thinking
from pyoska.errors import InputError, OskaError
from pyoska.game import Game
from pyoska.notation.arguments import quoted
from pyoska.notation.boards import as_text
from pyoska.notation.records import is_record
from pyoska.sides import SIDE_NAMES

HELP = "Type a move such as 4-7 or 6x10, or hint, undo or quit. White moves down."
LIMITS = Limits(seconds=60)  # for a program that plays the other side
STYLES = {"w": (16, 254), "b": (231, 238), "-": (16, 180), "moved": (16, 150)}


@position_command
@click.option(
    "--as",
    "human",
    type=click.Choice(["w", "b", "white", "black", "both"], case_sensitive=False),
    metavar="w|b|both",
    help="The side that you play, or both for two people.  [default: --side]",
)
@click.option("--strength", default="3", help="A depth, 0.5s, random, perfect, or your program.")
@click.option("--seed", type=int, help="Seed of the engine's random choices.")
@click.option("--load", metavar="RECORD", help="Go on from a saved game: a file, or its text.")
@click.option("--save", type=Path, metavar="FILE", help="Keep the game's record here as you play.")
def play(
    board: str,
    side: str,
    human: str | None,
    strength: str,
    seed: int | None,
    load: str | None,
    save: Path | None,
) -> None:
    """Play a game in the terminal.

    Without BOARD, White starts, and --side b has you play Black.
    """
    game = _opened(board, side if given("board") else "w", load)
    if not given("strength") and "Strength" in game.tags:
        strength = game.tags["Strength"]
        if not is_strength(strength):  # A record may come from anyone, so it starts no program.
            advice = "name the opponent with --strength"
            raise InputError(f"this game was against {quoted(strength)}; {advice}")
    opponent = read_player(strength, LIMITS)
    people = "wb" if human == "both" else (human or side)[0]
    if not human and not given("side") and game.tags.get("Human") in ("w", "b", "wb"):
        people = game.tags["Human"]
    for colour in "wb".replace(people, ""):
        opponent.require_can_play(game, colour)
    if save:
        check_writable(save)
        is_loaded = load and os.path.exists(load) and save.exists() and save.samefile(load)
        if save.is_file() and save.stat().st_size and not is_loaded:
            raise InputError(f"{str(save)!r} is taken; choose another name, or --load it too")
    game.tags |= {"Human": people, "Strength": strength}
    rng = random.Random(seed)
    click.echo(HELP)
    if load and people != "wb":
        click.echo(printable(f"You play {SIDE_NAMES[people]}, against strength {strength}."))
    if game.legal_moves == ["pass"] or (game.legal_moves and game.side not in people):
        click.echo(_drawing(game))
    try:
        _keep(game, save)
        with opponent.running() as running:
            while not game.outcome and _advance(game, people, opponent, running, rng):
                _keep(game, save)
        click.echo(f"{_drawing(game)}\n{game.outcome}" if game.outcome else "Stopped.")
    except Failure as failure:
        mention_skipped_code(opponent)
        reason = printable(f"{failure.kind}: {failure.detail}")
        click.echo(f"{SIDE_NAMES[game.side]} forfeits by {reason}")
    finally:
        tags = game.record().partition("\n\n")[0].splitlines()  # so that the game can be pasted
        click.echo("\n".join(["", *map(printable, tags)]))
        click.echo("Moves played: " + (" ".join(game.history) or "none"))
        _keep(game, save)


def _opened(board: str, side: str, load: str | None) -> Game:
    if load is None:
        return Game(board, side)
    if not os.path.exists(load) and not is_record(load):
        raise InputError(f"there is no file {load!r}")
    first = board if given("board") or given("size") else None
    game = Game.from_record(read_text(load) if os.path.exists(load) else load, first, side)
    if first not in (None, as_text(game.beginning()[0])):
        raise InputError("the record begins from another board than the one that was given")
    return game


def _keep(game: Game, save: Path | None) -> None:
    if save:
        write_whole(save, game.record().encode())


def _advance(
    game: Game, people: str, opponent: Player, running: Responder, rng: random.Random
) -> bool:
    """Let whoever is to move do so. This is false if the person has left."""
    if game.side in people and game.legal_moves != ["pass"]:
        return _take_turn(game, people, rng)
    name, told = SIDE_NAMES[game.side], opponent.skipped
    with thinking("Thinking"):
        game.push(move := opponent.move(game, rng, running))
    if not told:
        mention_skipped_code(opponent)
    click.echo(f"{name} has no move, and passes." if move == "pass" else f"{name} plays {move}.")
    return True


def _take_turn(game: Game, people: str, rng: random.Random) -> bool:
    """Ask until the person has moved or undone a move. False if they have left."""
    click.echo(f"{_drawing(game)}\nMoves: {' '.join(reversed(game.legal_moves))}")
    while (text := _ask(f"{SIDE_NAMES[game.side]}> ")) not in ("quit", "q", "exit"):
        if text == "hint":
            click.echo(f"Try {_hint(game, rng)}.")
        elif text == "undo":
            if taken := _undo(game, people):
                click.echo(f"Took back {taken}.")
                return True
            click.echo("There is nothing to undo.")
        elif text in ("", "help", "?"):
            click.echo(HELP)
        else:
            try:
                game.push(text)
                return True
            except InputError as error:
                click.echo(f"Not played: {str(error).removesuffix('.')}.")
    return False


def _hint(game: Game, rng: random.Random) -> str:
    adviser = Opponent(perfect=True)
    try:
        adviser.require_can_play(game, game.side)
    except OskaError:
        adviser = Opponent(time=1)
    with thinking("Thinking"):
        return adviser.choose(game, rng)


def _undo(game: Game, people: str) -> str | None:
    """Go back to the last choice that a person made, and return it."""
    trial = game.copy()
    while trial.history:
        if (move := trial.pop()) != "pass" and trial.side in people:
            while game != trial:
                game.pop()
            return move
    return None


def _ask(prompt: str) -> str:
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")  # gives input() line editing
        try:
            return input(prompt).strip().lower()
        except EOFError:
            click.echo()
            return "quit"
    line = sys.stdin.buffer.readline(1000).decode("utf-8-sig", "replace")
    text = "".join(filter(str.isprintable, line.replace("\t", " "))).strip().lower()
    click.echo(prompt + text)
    return text if line else "quit"


def _drawing(game: Game) -> str:
    """Each square shows its number, and its piece as a letter too, for when there is no colour."""
    cells = "".join(game.board)
    digits = len(str(len(cells)))
    roomy = len(game.board[0]) * (digits + 6) <= shutil.get_terminal_size().columns
    moved = [int(number) for number in re.findall(r"\d+", "".join(game.history[-1:]))]

    def square(number: int) -> str:
        cell = cells[number - 1]
        text = f"{cell.upper().replace('-', '.')}{' ' * roomy}{number:>{digits}}"
        if roomy:
            text = f" {text} " if cell == "-" else f"({text})"
        fg, bg = STYLES["moved" if cell == "-" and number in moved else cell]
        return click.style(text, fg=fg, bg=bg, bold=cell != "-", underline=number in moved[1:])

    width = len(click.unstyle(square(1)))
    gap = " " * (2 - width % 2)
    lines, first = [], 1
    heading = "" if game.outcome else f"\n{SIDE_NAMES[game.side]} to move\n"
    for row in game.board:
        indent = " " * ((len(game.board[0]) - len(row)) * (width + len(gap)) // 2)
        lines.append(indent + gap.join(map(square, range(first, first + len(row)))))
        first += len(row)
    return heading + "\n" + ("\n\n" if len(lines) <= 7 else "\n").join(lines) + "\n"
