"""The positions that submissions are asked about, and what the engine knows of each."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from pyoska import api
from pyoska.comparing import sample
from pyoska.comparing.sample import Square
from pyoska.errors import GameOverError
from pyoska.notation.arguments import OTHER
from pyoska.notation.boards import Rows, read_rows
from pyoska.results import SearchResult, is_proven

SIZES = range(4, 9)
ENDINGS = Path(__file__).with_name("endings.txt")  # written by bench/endings.py

# Boards are laid out for White, as maps from squares to pieces, and then turned for Black.
Layout = dict[Square, str]


@dataclass(frozen=True)
class Probe:
    rows: Rows
    side: str
    depth: int

    @cached_property
    def _analysis(self) -> list[SearchResult]:
        try:
            return api.analyse(self.rows, self.side, depth=self.depth)
        except GameOverError:
            return []

    @cached_property
    def legal(self) -> dict[Rows, str]:
        """The board after each legal move, a forced pass included. Empty if the game is over."""
        return {tuple(result.board): result.move for result in self._analysis}

    @property
    def blocked(self) -> bool:
        return self.rows in self.legal

    @cached_property
    def proven(self) -> dict[Rows, int]:
        """The value of each move that wins or loses by force within the depth."""
        return {tuple(r.board): r.value for r in self._analysis if is_proven(r.value)}

    @cached_property
    def disputed(self) -> set[str]:
        return api.disputed(self.rows, self.side, self.depth)

    @property
    def fair(self) -> bool:
        """The game is not over, and no search meets a deadlock, even if its passes are free."""
        if not self.legal:
            return False
        if (self.depth == 1 and not self.blocked) or "blocked" not in self.disputed:
            return True
        return "deadlock" not in api.disputed(self.rows, self.side, 2 * self.depth)

    @cached_property
    def good(self) -> list[Rows]:
        """The moves that any fair reading of the handouts allows a player to choose."""
        wins = [after for after, value in self.proven.items() if value > 0]
        good = wins or [after for after in self.legal if after not in self.proven]
        if len(good) in (0, len(self.legal)):
            return list(self.legal)
        open_to_dispute = "blocked" in self.disputed or (not wins and "draw" in self.disputed)
        return list(self.legal) if open_to_dispute else good


@cache
def all_probes() -> list[Probe]:
    """The same seeded probes every time, shuffled so that any first part is a fair sample."""
    rng = random.Random(0)
    endings = map(str.split, ENDINGS.read_text().splitlines())
    probes = [Probe(read_rows(board), side, int(depth)) for board, side, depth in endings]
    for size in SIZES:
        for layout in _around_each_square(size):
            probes += [_probe(size, layout, side, 1) for side in "wb"]
        for layout in _last_captures(size):
            probes += [_probe(size, layout, side, rng.choice((1, 2))) for side in "wb"]
        for _ in range(60):
            depth = rng.choice((1, 2)) if size < 6 else 1
            probes.append(Probe(sample.scattered(rng, size, size), rng.choice("wb"), depth))
        probes += [Probe(*position, 1) for position in list(sample.random_game(rng, size))[::2]]
        for layout in _enemy_blocked(size):
            probes += [_probe(size, layout, side, rng.choice((2, 3))) for side in "wb"]
    probes = [probe for probe in dict.fromkeys(probes) if probe.fair]
    rng.shuffle(probes)
    return probes


def _probe(size: int, layout: Layout, side: str, depth: int) -> Probe:
    if side == "b":
        layout = {(2 * size - 4 - y, x): OTHER[piece] for (y, x), piece in layout.items()}
    return Probe(sample.place(size, layout), side, depth)


def _around_each_square(size: int) -> Iterator[Layout]:
    """A piece on each square, among the neighbours that tempt a wrong move or leave just one."""
    squares = sample.squares(size)
    for y, x in squares:
        piece = {(y, x): "w"}
        if y == 2 * size - 4:  # at home, while a second piece is blocked or free
            yield piece | {(size - 3, -2): "w", (size - 2, -1): "b", (size - 1, 0): "b"}
            yield piece | {(size - 2, 1): "w", (1, size - 2): "b"}
            continue
        walls = {dx: {(y + 1, x + dx): "b", (y + 2, x + 2 * dx): "b"} for dx in (-1, 1)}
        yield piece | walls[-1] | walls[1]
        for dx in (-1, 1):
            if (y + 1, x + dx) in squares:
                yield piece | walls[-dx] | {(y + 1, x + dx): "b"}
                yield piece | walls[-dx] | {(y + 1, x + 3 * dx): "b"}
            if (y + 1, x + dx) in squares and size < 6:
                yield piece | {(y + 1, x + dx): "b"}
                yield piece | {(y + 1, x + dx): "w", (y - 1, x + dx): "b", (y + 1, x - dx): "b"}
                yield piece | {(y + 1, x + dx): "b", (y + 3, x + dx): "b", (y + 3, x + 3 * dx): "b"}


def _last_captures(size: int) -> Iterator[Layout]:
    """The enemy's last runner can be taken, and pieces already home decide what that brings."""
    last = 2 * size - 4
    for y, white, black in itertools.product((1, last - 2), range(3), range(1, 4)):
        x = (size + y + 1) % 2
        layout = {(last, 1 - size + 2 * k): "w" for k in range(white)}
        layout |= {(0, size - 1 - 2 * k): "b" for k in range(black)}
        yield layout | {(y, x): "w", (y + 1, x + 1): "b"}


def _enemy_blocked(size: int) -> Iterator[Layout]:
    """The enemy is walled in, so that a search meets a pass below its root."""
    for x in (-1, 1):
        wall = {(size - 3, x - 1): "w", (size - 3, x + 1): "w", (size - 4, x - 2): "w"}
        yield wall | {(size - 4, x + 2): "w", (size - 2, x): "b"}
    yield {(0, size - 1): "b", (0, size - 3): "b", (1, size - 2): "b", (size - 2, -1): "w"}
