"""Seeded positions to test programs on."""

import random
from collections.abc import Iterable, Iterator

from pyoska import api
from pyoska.notation.boards import read_rows
from pyoska.notation.rows import Rows, row_lengths
from pyoska.sides import OTHER


def scattered(rng: random.Random, size: int, most: int) -> Rows:
    """A board with 1 to `most` pieces a side, anywhere."""
    pieces = "w" * rng.randint(1, most) + "b" * rng.randint(1, most)
    spots = [(row, k) for row, length in enumerate(row_lengths(size)) for k in range(length)]
    cells = dict(zip(rng.sample(spots, len(spots)), pieces, strict=False))
    rows = enumerate(row_lengths(size))
    return tuple("".join(cells.get((row, k), "-") for k in range(length)) for row, length in rows)


def random_game(rng: random.Random, size: int) -> Iterator[tuple[Rows, str]]:
    """Each board and side to move of a random game, from the start to the finished board."""
    rows, side = read_rows(api.start(size)), "w"
    yield rows, side
    while moves := api.legal_moves(rows, side):
        rows, side = rng.choice(list(moves.values())), OTHER[side]
        yield rows, side


def piece_count(board: Iterable[str]) -> int:
    return sum(map("".join(board).count, "wb"))
