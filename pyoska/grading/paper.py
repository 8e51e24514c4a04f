"""The question paper: the same seeded positions for every submission."""

import itertools
import random
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pyoska.comparing import sample
from pyoska.comparing.sample import Square
from pyoska.grading.probes import Probe
from pyoska.notation.boards import read_rows

SIZES = range(4, 9)
SIFTED = Path(__file__).with_name("sifted.txt")  # written by bench/endings.py
_SETTING = threading.Lock()

Layout = dict[Square, str]


@cache
def core(request: str) -> list[Probe]:
    """What every 'moves' or 'play' function is asked, however slow it is. Simplest first."""
    return sorted(_sifted(request), key=lambda p: (p.size, p.depth, len(p.events), len(p.jumps)))


@cache
def rest(request: str) -> list[Probe]:
    """What is asked as time allows, shuffled so that any first part is a fair sample."""
    asked = set(core(request))
    return [probe for probe in everything() if probe not in asked]


@cache
def traps() -> list[list[Probe]]:
    """For each depth, positions whose one good move shows a ply later, and looks bad until then."""
    by_depth = itertools.groupby(_sifted("trap"), lambda probe: probe.depth)
    return [list(probes) for _, probes in by_depth]


def everything() -> list[Probe]:
    with _SETTING:  # the first worker that needs the paper sets it for all
        return _everything()


@cache
def _everything() -> list[Probe]:
    rng = random.Random(0)
    probes = [*core("moves"), *core("play"), *_sifted("rest")]
    for size in SIZES:
        aimed = [(layout, 1) for layout in _around_each_square(size)]
        aimed += [(layout, rng.choice((1, 2))) for layout in _last_captures(size)]
        aimed += [(layout, rng.choice((2, 3))) for layout in _enemy_blocked(size)]
        for layout, depth in aimed:
            probes += [white := Probe(sample.place(size, layout), "w", depth), white.turned()]
        for _ in range(60):
            depth = rng.choice((1, 2)) if size < 6 else 1
            probes.append(Probe(sample.scattered(rng, size, size), rng.choice("wb"), depth))
        probes += [Probe(*position, 1) for position in list(sample.random_game(rng, size))[::2]]
    unfinished = [probe for probe in dict.fromkeys(probes) if probe.legal]
    rng.shuffle(unfinished)
    return unfinished


def _sifted(part: str) -> Iterator[Probe]:
    """The file has each position with White to move. Both sides are asked."""
    for name, board, depth in map(str.split, SIFTED.read_text().splitlines()):
        if name == part:
            yield from (white := Probe(read_rows(board), "w", int(depth)), white.turned())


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
