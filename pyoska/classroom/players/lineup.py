"""Reads the players that a user names, for matches, ratings and the terminal game.

A player is a built-in opponent, a submission, a file that defines only `evaluate`, a command,
or a Python function.
"""

import os
import random
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pyoska.bridge import Responder, Term, judge
from pyoska.classroom.find import archives, sources
from pyoska.classroom.find.layouts import OneOrManyError
from pyoska.classroom.find.programs import Program, command_program, command_words, find_programs
from pyoska.classroom.find.sources import Names
from pyoska.classroom.players.function_player import FunctionPlayer
from pyoska.classroom.players.opponents import NAMES, Opponent, is_strength, read_opponent
from pyoska.classroom.run.link import Link, heard, printable
from pyoska.classroom.run.process import Failure, Limits
from pyoska.errors import InputError
from pyoska.game import Game
from pyoska.notation.arguments import DEFAULT_DEPTH, quoted, read_count


@dataclass
class Player:
    name: str
    chooser: Program | Opponent | FunctionPlayer
    depth: int  # what a program is told
    limits: Limits

    @property
    def skipped(self) -> str | None:
        """The top-level code that did not run, and why."""
        notes = judge("notes", self.chooser.key) if isinstance(self.chooser, Program) else []
        told = [detail for kind, detail in notes if kind in ("runs-on-load", "missing-import")]
        return "; ".join(told) or None

    def require_can_play(self, game: Game, side: str) -> None:
        if isinstance(self.chooser, Opponent):
            self.chooser.require_can_play(game, side)

    def term(self, number: int) -> Term | str:
        if isinstance(self.chooser, Opponent):
            return self.chooser.term()
        return Term("program", (self.chooser.key, number, self.depth))

    @contextmanager
    def running(self) -> Iterator[Responder]:
        if isinstance(self.chooser, Opponent):
            yield bool  # Prolog plays it, and never calls this
            return
        if isinstance(self.chooser, FunctionPlayer):
            yield self.chooser.reply
            return
        with Link(self.chooser, self.limits, playing=True) as link:

            def reply(order: str, *arguments: object) -> object:
                try:
                    return link.reply(order, *arguments)
                except Exception as error:  # This must not cost the other players their results.
                    self.limits.check_stop()
                    return heard([f"?not-marked {printable(str(error))}"])

            yield reply

    def move(self, game: Game, rng: random.Random, running: Responder) -> str:
        """A legal move, or else Failure. A forced pass is made for it."""
        position = tuple(game.board), game.side, rng.getrandbits(32)
        choice = judge("choice", self.term(0), *position, programs={0: running})
        if isinstance(choice, list):
            raise Failure(*choice)
        return str(choice)


def read_player(given: object, limits: Limits, depth: int = DEFAULT_DEPTH) -> Player:
    """The one player that a function, path or word names. A word like '5' is never a file."""
    if callable(given):
        return Player("function", FunctionPlayer(given), depth, limits)
    if not isinstance(given, str | os.PathLike):
        kinds = "a function of board, side and depth, a file, or a text such as 'engine:5'"
        raise InputError(f"a player is {kinds}, not {quoted(given)}")
    word = given if isinstance(given, str) else os.path.join(os.curdir, given)
    if is_strength(word):
        return Player(word, read_opponent(word, depth), depth, limits)

    def find(paths: Sequence[Path]) -> list[Program]:
        try:
            return find_programs(paths, Names())[0]
        except OneOrManyError:  # The caller has said that it is one player.
            return find_programs(paths, Names(), layout="single")[0]

    players = read_players(word, depth, limits, find, Names())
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
    """The players that a word names. With no `names`, the word is never taken for a command."""
    stem, suffix = word, ""
    if not os.path.exists(word) and (own := re.fullmatch(r"(.+):([0-9]{1,30})", word, re.DOTALL)):
        stem, suffix, depth = own[1], f":{own[2]}", read_count("depth", int(own[2]))
    if is_strength(word) and (stem in NAMES or not os.path.exists(stem)):
        return [Player(word, read_opponent(word, depth), depth, limits)]
    if _is_command(stem) and names:
        return [Player(word, command_program(stem, names), depth, limits)]
    if not os.path.exists(stem):
        kinds = "a file, a command, random, perfect, engine, a depth such as 5 or a time such as 2s"
        raise InputError(f"there is no file or folder {quoted(stem)}; a player is {kinds}")
    programs = find([Path(stem)])
    several = len(programs) > 1
    return [Player(p.name + suffix if several else word, p, depth, limits) for p in programs]


def _is_command(word: str) -> bool:
    """An executable's path, or a program with arguments. One word alone may be a mistyped file."""
    if os.path.exists(word):
        source = sources.language(Path(word)) or archives.is_zip(Path(word))
        return bool(os.path.dirname(word)) and not source and bool(shutil.which(word))
    words = command_words(word) if word.startswith(("'", '"')) else word.split()
    return len(words) > 1 and bool(shutil.which(words[0]))
