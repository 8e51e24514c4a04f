"""Write pyoska/grading/endings.txt, the deeper positions that `pyoska check` asks about.

Positions that catch out a faulty search are rare, so they are sifted here, once, from many seeded
ones. The file holds no answers: the engine works those out when the checker runs.
"""

import random
from collections import defaultdict

from common import run
from rich.progress import track

from pyoska import api
from pyoska.comparing import sample
from pyoska.grading.probes import ENDINGS, Probe
from pyoska.notation.arguments import OTHER
from pyoska.notation.boards import Rows, as_text
from pyoska.results import WIN

CANDIDATES = 80_000
EACH = 12  # for each depth, side, and way that the game is won or lost


def ending(rng: random.Random, size: int) -> Rows:
    """Few pieces, close together or close to home, so that the end is within sight."""
    squares, last = sample.squares(size), 2 * size - 4
    centre = rng.choice(squares)
    close = [(y, x) for y, x in squares if abs(y - centre[0]) + abs(x - centre[1]) <= 4]
    layout: dict[sample.Square, str] = {}
    for piece, home in (("w", last), ("b", 0)):
        at_home = [square for square in squares if square[0] == home]
        nearly = [square for square in squares if 0 < abs(square[0] - home) <= 2]
        layout |= dict.fromkeys(rng.sample(at_home, rng.choice((0, 0, 0, 1, 2))), piece)
        for _ in range(rng.randint(1, 2)):
            layout[rng.choice(rng.choice((close, close, nearly)))] = piece
    return sample.place(size, layout)


def lesson(probe: Probe) -> tuple[bool, bool] | None:
    """Whether a win is at stake, and whether by capturing all, if only the last ply shows it."""
    if len(probe.good) == len(probe.legal):
        return None
    results = api.analyse(probe.rows, probe.side, depth=probe.depth)
    decisive = results[0] if results[0].value > WIN - 99 else results[-1]
    if len(decisive.line) != probe.depth:
        return None
    rows, side = probe.rows, probe.side
    for move in decisive.line:
        rows, side = api.legal_moves(rows, side)[move], OTHER[side]
    return decisive.value > 0, not {"w", "b"} <= set("".join(rows))


def temptation(probe: Probe) -> tuple[float, ...]:
    """Greater where a capture, or the choice of a shallower search, is wrong."""
    shallow = tuple(api.oska(probe.rows, probe.side, probe.depth - 1))
    bad_capture = any("x" in move for after, move in probe.legal.items() if after not in probe.good)
    return (shallow not in probe.good) + bad_capture, -len(probe.good) / len(probe.legal)


def main() -> None:
    rng = random.Random(0)
    found = defaultdict(list)
    for _ in track(range(CANDIDATES), "Sifting"):
        rows = ending(rng, rng.choice((4, 4, 4, 5, 5, 6, 7, 8)))
        probe = Probe(rows, rng.choice("wb"), rng.choice((2, 3, 4)))
        if kind := lesson(probe):
            found[probe.depth, probe.side, kind].append(probe)
    lines = []
    for _, probes in sorted(found.items()):
        # Half are the most tempting, and half are as they came, for other kinds of evaluator.
        chosen = sorted(set(probes), key=lambda p: (temptation(p), p.rows))[-EACH:] + probes[:EACH]
        lines += [f"{as_text(p.rows)} {p.side} {p.depth}\n" for p in dict.fromkeys(chosen)]
    ENDINGS.write_text("".join(lines))
    print(f"Wrote {len(lines)} positions.")


if __name__ == "__main__":
    run(main)
