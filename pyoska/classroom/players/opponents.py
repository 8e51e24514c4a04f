"""The built-in opponents, which matches, ratings, the terminal game and the web board share."""

import random
import re
from dataclasses import dataclass

from pyoska import api
from pyoska.bridge import Term, judge
from pyoska.errors import InputError
from pyoska.game import Game
from pyoska.notation.arguments import DEFAULT_DEPTH, quoted, read_amount, read_count

LARGEST_PERFECT_SIZE = 4
NAMES = ("engine", "random", "perfect")


@dataclass(frozen=True)
class Opponent:
    """A search to a depth or for a time, perfect play, or with none of these a random mover."""

    depth: int | None = None
    time: float | None = None
    perfect: bool = False

    def require_can_play(self, game: Game, side: str) -> None:
        """Refuse, with the reason, to play `side` from here on if it could not play as named."""
        size = len(game.board[0])
        if self.perfect:
            api.require_usual_rules("perfect play")
        if not self.perfect or size <= LARGEST_PERFECT_SIZE:
            return
        if size > 5:
            reason = "is only for sizes 3 and 4, and for Black on size 5;"
        elif side == "w":
            reason = "cannot take White here, as it is stored only for Black on size 5;"
            reason += " choose White yourself, or"
        elif not _on_strategy(game):
            reason = "on size 5 needs a game from the start in which Black kept to its strategy;"
        else:
            return
        raise InputError(f"perfect play {reason} try a time such as 2s")

    def __str__(self) -> str:
        """The strength, as `read_opponent` reads it."""
        if self.perfect:
            return "perfect"
        return f"{self.time:g}s" if self.time else str(self.depth or "random")

    def term(self) -> Term | str:
        """The same player, as course/playing/players.pl has it."""
        options = {"depth": self.depth, "time": self.time}
        if self.perfect or self.depth or self.time:
            return Term("perfect" if self.perfect else "engine", (options,))
        return "random"

    def choose(self, game: Game, rng: random.Random) -> str:
        """A move in an unfinished game."""
        return str(judge("choice", self.term(), tuple(game.board), game.side, rng.getrandbits(32)))


def _on_strategy(game: Game) -> bool:
    """Whether Black has kept to its stored strategy, so far or for as long as that lasts."""
    game = game.copy()
    while (cover := api.strategy(game.board, game.side)) == "ended" and game.history:
        game.pop()
    return cover == "holds"


def is_strength(text: str) -> bool:
    """Whether a text is meant as a built-in opponent, and not as a file or a command."""
    word = text.strip().lower()
    return word.partition(":")[0] in NAMES or bool(re.fullmatch(r"[0-9.]+s?", word))


def read_opponent(text: str, depth: int = DEFAULT_DEPTH) -> Opponent:
    """From 'random', 'perfect', a depth such as '5', or a time such as '0.5s', in either case.

    'engine:' may stand before any of these. 'engine' alone searches to `depth`. Every player may
    be given a depth, as in 'random:5', which those that need none ignore.
    """
    word = re.sub(r":[0-9]+\Z", "", text.strip().lower().removeprefix("engine:"))
    if word == "engine":
        return Opponent(depth=depth)
    if word in ("random", "perfect"):
        return Opponent(perfect=word == "perfect")
    if re.fullmatch(r"[0-9]{1,30}", word):
        return Opponent(depth=read_count("depth", int(word)))
    if re.fullmatch(r"[0-9]*\.?[0-9]+s", word):
        return Opponent(time=read_amount("time", float(word[:-1]), "seconds"))
    choices = "a depth such as 5, a time such as 0.5s, random or perfect"
    raise InputError(f"a strength is {choices}, not {quoted(text)}")
