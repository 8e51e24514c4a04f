"""The built-in opponents, which matches, the terminal game and the web board share."""

import random
import re
from dataclasses import dataclass
from functools import lru_cache

from pyoska import engine
from pyoska.arguments import quoted, read_amount, read_count
from pyoska.errors import InputError
from pyoska.notation import Rows

LARGEST_PERFECT_SIZE = 4


@dataclass(frozen=True)
class Strength:
    """A search to a depth or for a time, perfect play, or with none of these a random mover."""

    depth: int | None = None
    time: float | None = None
    perfect: bool = False

    def choose(self, rows: Rows, side: str, rng: random.Random) -> str:
        """A move in an unfinished game."""
        if self.perfect:
            return rng.choice(_best_moves(rows, side, self.time))
        if self.depth or self.time:
            return engine.search(rows, side, depth=self.depth, time=self.time).move
        return rng.choice(list(engine.legal_moves(rows, side)))


def read_strength(text: str, size: int) -> Strength:
    """From 'random', 'perfect', a depth such as '5', or a time such as '0.5s'."""
    word = text.strip().lower()
    if word == "perfect" and size > LARGEST_PERFECT_SIZE:
        raise InputError(f"perfect play is only for sizes 3 and 4; try a time such as 2s on {size}")
    if word in ("random", "perfect"):
        return Strength(perfect=word == "perfect")
    if re.fullmatch(r"[0-9]{1,30}", word):
        return Strength(depth=read_count("depth", int(word)))
    if re.fullmatch(r"[0-9]*\.?[0-9]+s", word):
        return Strength(time=read_amount("time", float(word[:-1]), "seconds"))
    choices = "a depth such as 5, a time such as 0.5s, random or perfect"
    raise InputError(f"a strength is {choices}, not {quoted(text)}")


@lru_cache(maxsize=10_000)
def _best_moves(rows: Rows, side: str, time: float | None) -> list[str]:
    best = engine.solve(rows, side, time=time).best
    return [move for move, after in engine.legal_moves(rows, side).items() if after in best]
