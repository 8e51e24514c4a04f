"""`pyoska play`"""

import contextlib
import importlib
import random
import re
import shutil
import sys

import click

from pyoska.arguments import SIDE_NAMES
from pyoska.cli.options import chosen_board, colour_wanted, position_command
from pyoska.cli.progress import thinking
from pyoska.errors import InputError
from pyoska.game import Turn
from pyoska.strength import LARGEST_PERFECT_SIZE, Strength, read_strength

HELP = "Type a move such as 4-7 or 6x10, or hint, undo or quit. White moves down."
STYLES = {"w": (16, 254), "b": (231, 238), "-": (16, 180), "moved": (16, 150)}


@position_command
@click.option(
    "--as",
    "human",
    type=click.Choice(["w", "b", "white", "black", "both"], case_sensitive=False),
    metavar="w|b|both",
    help="The side that you play, or both for two people.  [default: --side]",
)
@click.option(
    "--strength", default="3", help="A depth, a time such as 0.5s, random, or perfect on size 4."
)
@click.option("--seed", type=int, help="Seed of the engine's random choices.")
def play(
    board: str | None,
    side: str,
    size: int | None,
    human: str | None,
    strength: str,
    seed: int | None,
) -> None:
    """Play a game in the terminal.

    Without BOARD, White starts, and --side b has you play Black.
    """
    rows = chosen_board(board, size)
    opponent = read_strength(strength, len(rows[0]))
    people = "wb" if human == "both" else (human or side)[0]
    turns = [Turn.at(rows, "w" if board is None else side)]
    rng = random.Random(seed)
    _say(HELP)
    try:
        while turns[-1].legal and _advance(turns, people, opponent, rng):
            pass
        turn = turns[-1]
        _say("Stopped." if turn.legal else f"{_drawing(turn)}\n{turn.ending()}")
    finally:
        _say("Moves played: " + (" ".join(str(turn.last_move) for turn in turns[1:]) or "none"))


def _advance(turns: list[Turn], people: str, opponent: Strength, rng: random.Random) -> bool:
    """Let whoever is to move do so. False if the person has left."""
    turn = turns[-1]
    if "pass" in turn.legal:
        move = "pass"
        _say(f"{SIDE_NAMES[turn.side]} has no move, and passes.")
    elif turn.side in people:
        return _take_turn(turns, people, rng)
    else:
        with thinking("Thinking"):
            move = opponent.choose(turn.rows, turn.side, rng)
        _say(f"{SIDE_NAMES[turn.side]} plays {move}.")
    turns.append(turn.after(move))
    return True


def _take_turn(turns: list[Turn], people: str, rng: random.Random) -> bool:
    """Ask until the person has moved or undone a move. False if they have left."""
    turn = turns[-1]
    _say(f"{_drawing(turn)}\nMoves: {' '.join(reversed(turn.legal))}")
    while (text := _ask(f"{SIDE_NAMES[turn.side]}> ")) not in ("quit", "q", "exit"):
        if text == "hint":
            small = len(turn.rows[0]) <= LARGEST_PERFECT_SIZE
            adviser = Strength(perfect=True) if small else Strength(time=1)
            with thinking("Thinking"):
                move = adviser.choose(turn.rows, turn.side, rng)
            _say(f"Try {move}.")
        elif text == "undo":
            own = [
                i for i, t in enumerate(turns[:-1]) if t.side in people and "pass" not in t.legal
            ]
            if own:
                _say(f"Took back {turns[own[-1] + 1].last_move}.")
                del turns[own[-1] + 1 :]
                return True
            _say("There is nothing to undo.")
        elif text in ("", "help", "?"):
            _say(HELP)
        else:
            try:
                turns.append(turn.after(text))
                return True
            except InputError as error:
                _say(f"Not played: {error}.")
    return False


def _ask(prompt: str) -> str:
    if sys.stdin and sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")  # gives input() line editing
        try:
            return input(prompt).strip().lower()
        except EOFError:
            click.echo()
            return "quit"
    line = sys.stdin.buffer.readline(1000).decode("utf-8-sig", "replace") if sys.stdin else "quit"
    text = "".join(filter(str.isprintable, line.replace("\t", " "))).strip().lower()
    click.echo(prompt + text)
    return text if line else "quit"


def _say(text: str) -> None:
    click.echo(text, color=colour_wanted())


def _drawing(turn: Turn) -> str:
    """Each square shows its number, and its piece as a letter too, for when there is no colour."""
    cells = "".join(turn.rows)
    digits = len(str(len(cells)))
    roomy = len(turn.rows[0]) * (digits + 6) <= shutil.get_terminal_size().columns
    moved = [int(number) for number in re.findall(r"\d+", turn.last_move or "")]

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
    for row in turn.rows:
        indent = " " * ((len(turn.rows[0]) - len(row)) * (width + len(gap)) // 2)
        lines.append(indent + gap.join(map(square, range(first, first + len(row)))))
        first += len(row)
    return "\n" + ("\n\n" if len(lines) <= 7 else "\n").join(lines) + "\n"
