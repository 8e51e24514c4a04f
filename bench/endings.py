"""Write pyoska/grading/sifted.txt, the chosen positions that `pyoska check` asks about.

Positions that catch out a faulty program are rare, so they are sifted here, once, from many seeded
ones, by trying the tests' faulty programs on them. The file holds no answers: the engine works
those out when the checker runs.
"""

import itertools
import random
import runpy
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from common import run
from rich.progress import track

from pyoska import api
from pyoska.comparing import sample
from pyoska.grading.judge import judge
from pyoska.grading.kinds import CHOICE_TOPICS, KINDS
from pyoska.grading.marks import LESSON_TOPICS, Trial, blame
from pyoska.grading.paper import SIFTED
from pyoska.grading.probes import Probe
from pyoska.notation.boards import Rows, as_text, read_rows
from pyoska.results import MAX_ESTIMATE
from pyoska.sides import OTHER
from pyoska.submissions.run.session import Answer

ENDINGS, GAMES = 60_000, 1_500
SPARE = 3  # positions of each sort for the rest of the paper
TRAPS = 6  # for each depth

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path.append(str(TESTS))
EDITS = runpy.run_path(str(TESTS / "submission_edits.py"))
ORDINARY = runpy.run_path(str(TESTS / "submissions" / "ordinary.py"))
CHOICE_KINDS = {"pass-in-search", *(k for k in KINDS if KINDS[k][0] in CHOICE_TOPICS)} - {
    "too-deep"
}

Scorer = Callable[[list[str], str], float]
Player = Callable[[Probe], Rows]
# A sort of choice: the depth, its lesson, the one way that the game can end, and what is at stake.
Sort = tuple[int, str, str, str]
CORE: dict[Sort, int] = {
    (1, "captured", "captured", "win"): 2,
    (2, "captured", "captured", "win"): 1,
    (1, "home", "home", "win"): 2,
    (1, "home", "home", "loss"): 3,
    (4, "home", "home", "win, then overtaken"): 2,
    (3, "home", "home", "loss, then overtaken"): 2,
    (1, "both_home", "home", "win"): 2,
    (1, "both_home", "home", "loss"): 2,
    (2, "both_home", "home", "loss"): 1,
    (2, "ply 2", "captured", "loss"): 1,
    (2, "ply 2", "home", "loss"): 3,
    (3, "ply 3", "captured", "win"): 2,
    (3, "ply 3", "home", "win"): 2,
    (4, "ply 4", "captured", "loss"): 1,
    (4, "ply 4", "home", "loss"): 2,
    (3, "pass", "home", "win by a pass"): 4,
    (4, "pass", "home", "loss by a pass"): 3,
}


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


def for_white(rows: Rows, side: str, depth: int) -> Probe:
    probe = Probe(rows, side, depth)
    return probe if side == "w" else probe.turned()


def sort_of(probe: Probe) -> Sort | None:
    if not probe.legal or not probe.lesson:
        return None
    results = api.analyse(probe.rows, "w", depth=probe.depth)
    stake = "win" if results[0].value > MAX_ESTIMATE else "loss"
    bad = [result for result in results if read_rows(result.board) not in probe.good]
    if "pass" in (results[0] if stake == "win" else bad[0]).line:
        stake += " by a pass"
    elif probe.depth > 1 == probe.sight and all(map(overtaken, probe.good)):
        stake += ", then overtaken"
    elif probe.depth > 2 and any(
        overtaken(for_white(read_rows(r.board), "b", 1).rows) for r in bad
    ):
        stake += ", then overtaken"
    ways = probe.needs & {"captured", "home"}
    return probe.depth, probe.lesson, " or ".join(sorted(ways)), stake


def overtaken(rows: Rows) -> bool:
    """Whether White has won, but Black would finish with more pieces if the game went on."""
    cells = "".join(rows)
    one_step = rows[1].count("b") == 1 == cells.count("b") - rows[0].count("b")
    if "w" in "".join(rows[:-1]) or not one_step or cells.count("b") <= cells.count("w"):
        return False
    k = rows[1].index("b")
    return "-" in rows[0][k : k + 2]


def player(edits: Sequence[object], evaluator: Scorer | None = None) -> Player:
    """The tests' correct submission after some edits, and perhaps with another evaluator."""
    names: dict[str, Any] = {}
    exec(EDITS["edited"]("ordinary.py", *edits), names)
    names["evaluate"] = evaluator or names["evaluate"]
    return cache(lambda p: tuple(names["oskaplayer"](list(p.rows), p.side, p.depth)))


@cache
def counts(rows: Rows, side: str) -> list[int]:
    """What students' evaluators count: the race, pieces, pieces home, moves and captures."""
    from_home = rows[::-1] if side == "w" else rows
    moves = ORDINARY["moves"](rows, side)
    steps = sum(distance * row.count(side) for distance, row in enumerate(from_home))
    pieces, home = "".join(rows).count(side), from_home[0].count(side)
    return [-steps, pieces, home, len(moves), 3 * sum(len(move) == 3 for move in moves)]


def weighing(weights: Sequence[float]) -> Scorer:
    def evaluate(rows: list[str], side: str) -> float:
        own, enemy = (counts(tuple(rows), s) for s in (side, OTHER[side]))
        return sum(w * (a - b) for w, a, b in zip(weights, own, enemy, strict=True))

    return evaluate


@cache
def faulty() -> list[tuple[Sequence[object], set[str]]]:
    """The tests' programs that choose wrongly, and the topics that each should lose."""
    table = EDITS["PYTHON"].values()
    single = [(edits, {KINDS[kind][0]}) for kind, *edits in table if kind in CHOICE_KINDS]
    return [*single, *EDITS["SEVERAL"]]


@cache
def line_up() -> list[Player]:
    evaluators = [None, weighing([0] * 5), weighing([0, 1, 0, 0, 0]), weighing([1, 0, 0, 0, 0])]
    return [player(e, f) for e, topics in faulty() if len(topics) == 1 for f in evaluators]


@cache
def fooled(probe: Probe) -> list[int]:
    return [number for number, play in enumerate(line_up()) if play(probe) not in probe.good]


def trickiest(rng: random.Random, sort: Sort, found: Sequence[Probe]) -> list[Probe]:
    """Each is bred to fool the players that those before it did not."""
    pool = [probe for probe in found if fit(probe)][:60]
    chosen: list[Probe] = []

    def merit(probe: Probe) -> float:
        return sum(0.2 ** sum(one in fooled(p) for p in chosen) for one in fooled(probe))

    for _ in range(CORE[sort]):
        for _ in range(2):
            parents = sorted(pool, key=merit)[-30:]
            young = (variant(rng, rng.choice(parents), sort[0]) for _ in range(300))
            pool += [p for p in young if p not in pool and sort_of(p) == sort and fit(p)]
        chosen.append(max((probe for probe in pool if probe not in chosen), key=merit))
    return chosen


def traps(rng: random.Random, found: Sequence[Probe]) -> list[Probe]:
    """Positions that need one more ply, such that no likely evaluator guesses many of them."""
    weights = [
        [rng.choice((0, 0, 1, 2, 5, -1)) * rng.random() for _ in range(5)] for _ in range(300)
    ]
    players = [player([], weighing(each)) for each in weights]
    players.append(lambda p: read_rows(api.oska(p.rows, p.side, p.depth)))
    pool = [p for p in found if len(p.good) == 1 < len(p.legal) - 1 and p.size < 6]
    lucky = {
        probe.at(probe.depth - 1): [
            play(probe.at(probe.depth - 1)) in probe.good for play in players
        ]
        for probe in rng.sample(pool, min(len(pool), 120))
    }
    chosen: list[Probe] = []

    def risk(probe: Probe) -> int:
        guessed = zip(*(lucky[p] for p in [*chosen, probe]), strict=True)
        return sum(4 ** sum(results) for results in guessed) + 10**6 * lucky[probe][-1]

    for _ in range(TRAPS):
        chosen.append(min((probe for probe in lucky if probe not in chosen), key=risk))
    return chosen


def completed(core: list[Probe], spare: Sequence[Probe]) -> list[Probe]:
    """The core, with a position more for each faulty program that it would let keep a point."""

    @cache
    def trials(play: Player, white: Probe) -> list[Trial]:
        asked = [(probe, Answer([play(probe)])) for probe in (white, white.turned())]
        return [Trial("play", p, answer, judge("play", p, answer)) for p, answer in asked]

    def blamed(play: Player, probes: Sequence[Probe]) -> set[str]:
        found = blame([trial for probe in probes for trial in trials(play, probe)], too_deep=False)
        return {KINDS[kind][0] for kind in found if any(not b.after for b in found[kind])}

    for edits, topics in faulty():
        play = player(edits)
        for topic in sorted(topics - blamed(play, core)):
            apt = (p for p in spare if LESSON_TOPICS.get(str(p.lesson), "rule 9") == topic)
            wrong = itertools.islice((p for p in apt if play(p) not in p.good), 300)
            firm_first = sorted(wrong, key=lambda p: play(p) in p.good_if_deeper)
            core += itertools.islice(
                (p for p in firm_first if topic in blamed(play, [*core, p])), 1
            )
    return core


def fit(probe: Probe) -> bool:
    """Small, and a wrong move stays wrong at more depth, which is too much to ask of a wall."""
    walled_in = probe.lesson == "pass" and probe.depth == 3
    return probe.size == 4 and (walled_in or probe.good_if_deeper <= probe.good)


def variant(rng: random.Random, probe: Probe, depth: int) -> Probe:
    layout = dict(zip(sample.squares(probe.size), "".join(probe.rows), strict=True))
    for square in rng.sample(list(layout), rng.randint(1, 3)):
        layout[square] = rng.choice("wb--")
    cells = list(layout.values())
    if not all(0 < cells.count(side) <= probe.size for side in "wb"):
        return probe
    return Probe(sample.place(probe.size, layout), "w", depth)


def sorted_out(rng: random.Random, candidates: Sequence[Probe]) -> dict[Sort, list[Probe]]:
    """The candidates by sort, and more of the rare sorts, bred from their nearest relations."""
    by_sort: dict[Sort, list[Probe]] = defaultdict(list)
    seen: set[Probe] = set()

    def add(probe: Probe) -> None:
        if probe not in seen and (sort := sort_of(probe)):
            by_sort[sort].append(probe)
        seen.add(probe)

    for probe in track(candidates, "Sorting"):
        add(probe)
    for sort in track(CORE, "Breeding"):
        for _ in range(30):
            if sum(map(fit, by_sort[sort])) >= 60:
                break
            kin = [p for s in by_sort if s[1] == sort[1] for p in by_sort[s] if p.size == 4]
            own = [p for p in by_sort[sort] if p.size == 4] or kin
            for parents in (kin, own, [p for p in own if fit(p)] or own) * 200:
                add(variant(rng, rng.choice(parents), sort[0]))
    return by_sort


def choices(rng: random.Random, by_sort: dict[Sort, list[Probe]]) -> dict[str, list[Probe]]:
    core = [p for sort in track(CORE, "Choosing") for p in trickiest(rng, sort, by_sort[sort])]
    for depth in (1, 2):
        # Here all moves look alike one ply deeper, so a search that goes too far gives itself away.
        here = [p for s in by_sort if s[0] == depth for p in by_sort[s][:400] if p.size == 4]
        plain = [p for p in here if not p.at(depth + 1).events & {"pass", "both_home", "deadlock"}]
        core += sorted(plain, key=lambda p: len(p.at(p.depth + 1).good - p.good) / len(p.legal))[
            -2:
        ]
    spare = sorted(itertools.chain(*by_sort.values()), key=lambda probe: probe.bulk)
    deeper = [[p for p in spare if p.lesson == f"ply {d}" and p.depth == d] for d in (2, 3, 4)]
    return {
        "play": completed(core, spare),
        "rest": [probe for _, probes in sorted(by_sort.items()) for probe in probes[:SPARE]],
        "trap": [probe for found in deeper for probe in traps(rng, found)],
    }


def covering(probes: Sequence[Probe], shown: Callable[[Probe], set[str]]) -> list[Probe]:
    """A few of the probes that between them show all that any of them shows."""
    unseen, chosen = set().union(*map(shown, probes)), []
    while unseen:
        chosen.append(max(probes, key=lambda probe: len(shown(probe) & unseen)))
        unseen -= shown(chosen[-1])
    return chosen


def at_the_edge(probe: Probe) -> set[str]:
    """The rows in which a jump would leave the board, and could be bent back on to it."""
    cells = dict(zip(sample.squares(probe.size), "".join(probe.rows), strict=True))
    return {
        f"row {y} edge {dx}"
        for ((y, x), cell), dx in itertools.product(cells.items(), (-1, 1))
        if (cell, cells.get((y + 1, x + dx)), cells.get((y + 2, x))) == ("w", "b", "-")
        and (y + 2, x + 2 * dx) not in cells
    }


def features(probe: Probe) -> set[str]:
    """Each move, and on size 4 each way that a piece can be tempted to make an illegal one."""
    found = set(probe.legal.values()) | at_the_edge(probe)
    if probe.size == 4:
        cells = dict(zip(sample.squares(4), "".join(probe.rows), strict=True))
        for y, x in (square for square, cell in cells.items() if cell == "w"):
            for dx in (-1, 1):
                line = [cells.get((y + k, x + k * dx), "#") for k in (1, 2)]
                found |= {f"row {y} faces {line}", f"row {y} {cells.get((y - 1, x + dx))}"}
        if any(Probe(after, "w", 1).jumps for after in probe.jumps):
            found |= {f"jumps on from {probe.legal[after][-2:]}" for after in probe.jumps}
    return found


def moves(rng: random.Random) -> dict[str, list[Probe]]:
    """For a generator, every move of sizes 4 and 5 and step of 8. For a player, forced moves."""

    def boards(size: int, count: int) -> list[Probe]:
        probes = (Probe(sample.scattered(rng, size, size), "w", 1) for _ in range(count))
        return [probe for probe in probes if probe.legal]

    small = boards(4, 4000)
    blocked = [probe for probe in small if probe.blocked][:2]
    listed = blocked + covering(small, features) + covering(boards(5, 3000), features)
    listed += covering(boards(6, 3000), at_the_edge)
    listed += covering(boards(8, 3000), lambda p: {m for m in p.legal.values() if "-" in m})
    large = [max(boards(size, 200), key=lambda p: len(p.jumps)) for size in (5, 6, 7, 8)]
    forced = [probe for probe in small if len(probe.legal) == 1 and not probe.blocked]
    jumps = covering([p for p in forced if p.jumps], lambda p: set(p.legal.values()))
    steps = [probe for probe in forced if not probe.jumps][:3]
    start = Probe(read_rows(api.start(4)), "w", 1)
    opening = [start, for_white(next(iter(start.legal)), "b", 1)]
    return {
        "moves": opening + listed + large[1:],
        "play": [*opening, start.at(3), *blocked, *jumps, *steps, *large],
    }


def main() -> None:
    rng = random.Random(0)
    candidates = [
        for_white(ending(rng, rng.choice((4, 4, 4, 4, 5, 5, 6, 7, 8))), rng.choice("wb"), depth)
        for depth in (1, 2, 3, 4)
        for _ in range(ENDINGS // 4)
    ]
    stuck: list[Probe] = []  # from real games, so that no program can call them impossible
    for number in track(range(GAMES), "Playing"):
        *game, (last, _) = sample.random_game(rng, 4 if number % 5 else 5)
        late = [for_white(*game[-plies], plies) for plies in (1, 2, 3, 4)]
        candidates += late
        if (end := api.ending(last)) and end.reason == "deadlock":
            stuck += [probe.at(probe.depth + 1) for probe in late[:3] if not probe.blocked]
    parts = choices(rng, sorted_out(rng, candidates))
    stuck = list(dict.fromkeys(stuck))
    parts["play"] += [next(p for p in stuck if p.depth == depth) for depth in (2, 3, 4)]
    parts["rest"] += stuck[:15]
    for part, probes in moves(rng).items():
        parts[part] = parts.get(part, []) + probes
    lines = [f"{part} {as_text(p.rows)} {p.depth}\n" for part in parts for p in parts[part]]
    SIFTED.write_text("".join(dict.fromkeys(lines)))
    print("Wrote", ", ".join(f"{len(probes)} for {part}" for part, probes in parts.items()))


if __name__ == "__main__":
    run(main)
