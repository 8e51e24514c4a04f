"""Print the figures of docs/performance.md. Name sections to run only those."""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import psutil
from common import ROOT, choices, prolog, run

import pyoska
from pyoska import api
from pyoska.notation.boards import Board, as_prolog, read_rows
from pyoska.players.opponents import Opponent

Table = Iterator[list[str]]


class Run(NamedTuple):
    seconds: float
    nodes: int
    depth: int
    move: str

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms, {self.nodes:,}"


def runs(search: str, positions: Iterable[tuple[Board, str]]) -> list[Run]:
    terms = "".join(f"run({search},{as_prolog(read_rows(b))},{side}).\n" for b, side in positions)
    output = subprocess.check_output(prolog("variants"), input=terms, text=True)
    return [Run(float(a), int(b), int(c), d) for a, b, c, d in map(str.split, output.splitlines())]


def from_start(search: str, size: int, times: int = 3) -> Run:
    return min(runs(search, [(pyoska.start(size), "w")] * times))


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def speed() -> Table:
    yield ["Size, depth", "Engine", "Textbook alpha-beta", "Minimax", "Python reference"]
    for size, depth in ((4, 3), (4, 7), (4, 10), (5, 6), (5, 10), (6, 8), (26, 2)):
        tuned = from_start(f"engine([depth({depth})])", size)
        row = [f"{size}, {depth}", str(tuned), "", "", ""]
        if (size, depth) != (5, 10):
            row[2] = str(from_start(f"alphabeta({depth})", size, times=1))
        if depth < 8:
            row[3] = str(from_start(f"minimax({depth})", size, times=1))
            began = time.perf_counter()
            found = pyoska.reference.search(pyoska.start(size), "w", depth=depth)
            row[4] = str(Run(time.perf_counter() - began, found.nodes, depth, found.move))
        yield row


def techniques() -> Table:
    cases = ((4, 12), (5, 10), (6, 8))
    yield ["Engine", *(f"Size {size}, depth {depth}" for size, depth in cases)]
    for off in ("", "table", "ordering", "null_window", "table, ordering, null_window"):
        found = [from_start(f"engine([depth({d}), without([{off}])])", n) for n, d in cases]
        yield [f"without {off.replace('_', ' ')}" if off else "whole", *map(str, found)]


def strength() -> Table:
    def keeps(size: int, search: str) -> str:
        cases = choices(size)
        found = runs(search, [(case["board"], case["side"]) for case in cases])
        kept = (
            "/".join(api.legal_moves(case["board"], case["side"])[chosen.move]) in case["good"]
            for case, chosen in zip(cases, found, strict=True)
        )
        return f"{statistics.mean(kept):.1%}"

    def by_luck(size: int) -> str:
        shares = (len(c["good"]) / len(pyoska.moves(c["board"], c["side"])) for c in choices(size))
        return f"{statistics.mean(shares):.1%}"

    yield ["Player", "Size 4", "Size 5"]
    yield ["random", by_luck(4), by_luck(5)]
    for depth in (1, 2, 3, 5, 7, 9):
        yield [f"depth {depth}", *(keeps(size, f"engine([depth({depth})])") for size in (4, 5))]
    for limit in (0.005, 0.05):
        yield [
            f"{limit * 1000:g} ms",
            *(keeps(size, f"engine([time({limit})])") for size in (4, 5)),
        ]


def memory() -> Table:
    def peak(call: str) -> str:
        code = f"import contextlib, pyoska\nwith contextlib.suppress(pyoska.NotSolvedError): {call}"
        child, most = psutil.Popen([sys.executable, "-c", code]), 0
        while child.poll() is None:
            most = max(most, child.memory_info().rss)
            time.sleep(0.02)
        return f"{most / 1e6:.0f} MB"

    def growth() -> str:
        def after_calls() -> int:
            for _ in range(10_000):
                pyoska.oska("wwww/---/--/---/bbbb", "w", 3)
            return psutil.Process().memory_info().rss

        before = after_calls()
        return f"{(after_calls() - before) / 1e6:.1f} MB"

    yield ["Work", "Memory"]
    yield ["Size 4, to the end of the game", peak("pyoska.oska(pyoska.start(4), 'w', 999)")]
    yield ["Size 5, for 60 s", peak("pyoska.search(pyoska.start(5), 'w', time=60)")]
    for size in (5, 8):
        call = f"pyoska.solve(pyoska.start({size}), 'w', memory=100)"
        yield [f"Solving size {size} until a 100 MB table is full", peak(call)]
    yield ["Growth over a second 10,000 calls", growth()]


def waiting() -> Table:
    def command(*words: str) -> float:
        line = [sys.executable, "-m", "pyoska", *words]
        once = partial(subprocess.run, line, capture_output=True, check=True)
        return statistics.median(seconds(once) for _ in range(3))

    overruns = [
        seconds(partial(pyoska.search, pyoska.start(size), "w", time=limit)) - limit
        for size in (5, 8, 26)
        for limit in (0.01, 0.3, 5)
    ]
    yield ["Work", "Time"]
    yield ["`pyoska move`", f"{command('move'):.2f} s"]
    yield ["`pyoska solve`, size 4", f"{command('solve'):.2f} s"]
    ordinary = str(ROOT / "tests" / "submissions" / "ordinary.py")
    yield ["`pyoska check`, one correct submission", f"{command('check', ordinary):.1f} s"]
    yield ["Worst overrun of a time limit", f"{max(overruns) * 1000:.0f} ms"]


def perfect() -> Table:
    def white_wins(black: Opponent, seed: int) -> bool:
        rng, game = random.Random(seed), pyoska.Game()
        while not game.outcome:
            game.push((Opponent(perfect=True) if game.side == "w" else black).choose(game, rng))
        return game.outcome.winner == "w"

    yield ["Perfect White on size 4 against", "Wins in 100 seeded games"]
    opponents = {"random": Opponent(), "depth 3": Opponent(3), "perfect": Opponent(perfect=True)}
    for name, black in opponents.items():
        yield [name, str(sum(white_wins(black, seed) for seed in range(100)))]


def main() -> None:
    sections = {f.__name__: f for f in (speed, techniques, strength, memory, waiting, perfect)}
    if not set(sys.argv[1:]) <= sections.keys():
        raise SystemExit(f"The sections are: {', '.join(sections)}")
    for name in sys.argv[1:] or sections:
        print(f"\n## {name}\n")
        for number, row in enumerate(sections[name]()):
            print(
                f"| {' | '.join(row)} |" + ("" if number else f"\n{'|---' * len(row)}|"), flush=True
            )


if __name__ == "__main__":
    run(main)
