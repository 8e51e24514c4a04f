"""One idea of a player, for matches, ratings and the terminal game.

A player is a built-in opponent, a submission, a file that defines only `evaluate`, or a command.
"""

import os
import random
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pyoska.errors import InputError
from pyoska.game import Game
from pyoska.notation.arguments import DEFAULT_DEPTH, quoted, read_count
from pyoska.notation.boards import as_text
from pyoska.players.opponents import NAMES, Opponent, is_strength, read_opponent
from pyoska.submissions.find import archives, sources
from pyoska.submissions.find.programs import Program, command_program, find_programs
from pyoska.submissions.find.sources import Names
from pyoska.submissions.run.process import Failure, Limits
from pyoska.submissions.run.session import Session


@dataclass
class Player:
    name: str
    brain: Program | Opponent
    depth: int  # what a program is told
    skipped: str | None = None  # top-level code that did not run, and why

    def require_can_play(self, game: Game, side: str) -> None:
        if isinstance(self.brain, Opponent):
            self.brain.require_can_play(game, side)


class Seat:
    """A player at the board, for the length of a `with` block."""

    def __init__(self, player: Player, limits: Limits) -> None:
        self.player, self.has_moved = player, False
        brain = player.brain
        self.brain = Session(brain, limits) if isinstance(brain, Program) else brain

    def __enter__(self) -> "Seat":
        return self

    def __exit__(self, *_: object) -> None:
        if isinstance(self.brain, Session):
            self.brain.close()

    @property
    def is_down(self) -> bool:
        """Its process has ended, and must be started again for the next move."""
        return isinstance(self.brain, Session) and self.brain.process is None

    def move(self, game: Game, rng: random.Random) -> str:
        """A legal move, or else Failure. A forced pass is made for it."""
        if game.legal_moves == ["pass"]:
            return "pass"
        brain = self.brain
        move = self._asked(brain, game) if isinstance(brain, Session) else brain.choose(game, rng)
        self.has_moved = True
        return move

    def _asked(self, session: Session, game: Game) -> str:
        answer = session.ask("play", tuple(game.board), game.side, self.player.depth)
        self.player.skipped = session.notes.get("runs-on-load", self.player.skipped)
        if not answer.failure and "play" not in session.offers:
            raise Failure("no-functions", "it has no player")
        if answer.failure:
            raise answer.failure
        if not answer.boards:
            raise Failure("illegal-move", "it answered nothing")
        try:
            return game.move_to(answer.boards[0])
        except InputError:
            raise Failure("illegal-move", f"it answered {as_text(answer.boards[0])}") from None


def read_player(word: str, limits: Limits) -> Player:
    """The one player that a word names. A strength is never taken for a file."""
    if is_strength(word):
        return Player(word, read_opponent(word), DEFAULT_DEPTH)
    players = read_players(
        word, DEFAULT_DEPTH, limits, lambda paths: find_programs(paths, Names())[0], Names()
    )
    if len(players) > 1:
        raise InputError(f"{word!r} holds {len(players)} players; name one of them")
    return players[0]


def read_players(
    word: str,
    depth: int,
    limits: Limits,
    find: Callable[[Sequence[Path]], list[Program]],
    names: Names | None,
) -> list[Player]:
    """The players that a word names. It may be a command if there are `names` to tell that."""
    stem, suffix = word, ""
    if not os.path.exists(word) and (own := re.fullmatch(r"(.+):([0-9]{1,30})", word, re.DOTALL)):
        stem, suffix, depth = own[1], f":{own[2]}", read_count("depth", int(own[2]))
    if is_strength(word) and (stem in NAMES or not os.path.exists(stem)):
        return [Player(word, read_opponent(word, depth), depth)]
    if _is_command(stem) and names:
        return [Player(word, command_program(stem, names), depth)]
    if not os.path.exists(stem):
        kinds = "a file, a command, random, perfect, engine, a depth such as 5 or a time such as 2s"
        raise InputError(f"there is no file or folder {quoted(stem)}; a player is {kinds}")
    programs = find([Path(stem)])
    several = len(programs) > 1
    return [
        Player(p.name + suffix if several else word, playing(p, limits), depth) for p in programs
    ]


def _is_command(word: str) -> bool:
    """An executable's path, or a program and its arguments. A bare name might be a slip."""
    if os.path.exists(word):
        source = sources.language(Path(word)) or archives.is_zip(Path(word))
        return bool(os.path.dirname(word)) and not source and bool(shutil.which(word))
    return len(word.split()) > 1 and bool(shutil.which(word.split()[0]))


def playing(program: Program, limits: Limits) -> Program:
    """The program itself, or if it has `evaluate` and no player, our search around that."""
    scoring = [file for file in program.files if "evaluate" in sources.definitions(file)]
    if not scoring or Names(program.wanted["play"]).closest("play", program.files[0])[0]:
        return program
    with Session(program, limits) as session:
        try:
            session.load()
        except Failure:
            return program
        if "play" in session.offers:
            return program
    # The search runs as a submission, so that it has the limits and reports of any other.
    shim = archives.new_folder() / "search.py"
    call = f"oskaplayer = player({str(scoring[0].absolute())!a})"
    shim.write_text(f"from pyoska.players.evaluator_file import player\n{call}\n")
    [searcher], _ = find_programs([shim], Names())
    searcher.folder = program.folder
    return searcher
