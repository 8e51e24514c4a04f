"""Seeded positions to test programs on, and ways to make one smaller."""

import random
from collections.abc import Callable, Iterator

from pyoska import api
from pyoska.notation.boards import Rows, read_rows, row_lengths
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


def piece_count(rows: Rows) -> int:
    return sum(len(row) - row.count("-") for row in rows)


def shrink(rows: Rows, depth: int, still_shows: Callable[[Rows, int], bool]) -> tuple[Rows, int]:
    """Lower the depth and take pieces off, one at a time, for as long as a fault still shows."""
    while smaller := next((case for case in _smaller(rows, depth) if still_shows(*case)), None):
        rows, depth = smaller
    return rows, depth


def _smaller(rows: Rows, depth: int) -> Iterator[tuple[Rows, int]]:
    for less in range(1, depth):
        yield rows, less
    for r, row in enumerate(rows if piece_count(rows) > 1 else ()):
        for k, cell in enumerate(row):
            if cell != "-":
                yield (*rows[:r], f"{row[:k]}-{row[k + 1 :]}", *rows[r + 1 :]), depth
