"""Print the figures of docs/performance.md. Name sections to run only those."""

import json
import multiprocessing
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil
from common import ROOT, prolog, run

import pyoska
from pyoska import api
from pyoska.bridge import Term
from pyoska.classroom.players.opponents import Opponent
from pyoska.drawing.trees import search_tree
from pyoska.notation.boards import Board, as_prolog, read_rows

Table = Iterator[list[str]]

SIZES = (4, 5, 6)
PERFECT = Opponent(perfect=True)
# The size, depth and number of the positions from games that the engine is timed on
MIDGAME = [(4, 3, 300), (5, 3, 300), (4, 6, 100), (5, 6, 100), (4, 10, 40), (5, 8, 40)]


class Run(NamedTuple):
    seconds: float
    nodes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.{2 if self.seconds < 0.01 else 0}f} ms, {self.nodes:,.0f}"


def mean_run(search: str, positions: Sequence[tuple[Board, str]], times: int = 3) -> Run:
    """The mean over the positions, in the quickest of some rounds."""
    terms = "".join(f"run({search},{as_prolog(read_rows(b))},{side}).\n" for b, side in positions)

    def once() -> Run:
        output = subprocess.check_output(prolog("variants"), input=terms, text=True)
        columns = zip(*map(str.split, output.splitlines()), strict=True)
        return Run(*(statistics.mean(map(float, column)) for column in columns))

    return min(once() for _ in range(times))


def choices(size: int) -> list[list[str]]:
    """The positions of `pyoska rate`: a board, the side to move, and the good moves."""
    path = ROOT / "prolog" / "oska" / "course" / f"choices-{size}.txt"
    return [line.split() for line in path.read_text().splitlines()]


def played(size: int, count: int) -> list[tuple[Board, str]]:
    return [(board, side) for board, side, *_ in choices(size)[:count]]


def score(size: int, move: Callable[[pyoska.Game], str]) -> str:
    kept = [move(pyoska.Game(board, side)) in good for board, side, *good in choices(size)]
    return f"{statistics.mean(kept):.1%}"


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def speed() -> Table:
    def call(function: Callable[..., object], cases: list[tuple[Board, str]], depth: int) -> str:
        rounds = (seconds(lambda: [function(*case, depth) for case in cases]) for _ in range(3))
        return f"{min(rounds) / len(cases) * 1000:,.2f} ms"

    yield ["Positions", "Depth", "Engine", "Logic", "`pyoska.oska`", "`reference.oska`"]
    work = [(f"{n} of size {size}", played(size, n), depth) for size, depth, n in MIDGAME]
    for size, depth in ((4, 3), (4, 10), (5, 10), (6, 8), (26, 2)):
        work.append((f"start of size {size}", [(pyoska.start(size), "w")], depth))
    for name, cases, depth in work:
        shallow = depth <= 3
        yield [
            name,
            str(depth),
            str(mean_run(f"engine([depth({depth})])", cases)),
            str(mean_run(f"logic([depth({depth})])", cases, times=1)) if shallow else "",
            call(pyoska.oska, cases, depth),
            call(pyoska.reference.oska, cases[:100], depth) if shallow else "",
        ]


def inferences() -> Table:
    yield ["Evaluator", "Size 4", "Size 5"]
    for name, options in {"ours": "[]", "a constant": "[evaluator(constant)]"}.items():
        runs = (mean_run(f"inferences({options})", played(size, 60), times=1) for size in (4, 5))
        yield [name, *(f"{run.nodes:,.0f}" for run in runs)]


def techniques() -> Table:
    work = MIDGAME[-3:]
    yield ["Engine", *(f"Size {size}, depth {depth}" for size, depth, _ in work)]
    for off in ("", "table", "ordering", "table, ordering"):
        found = [
            mean_run(f"engine([depth({d}), without([{off}])])", played(s, n)) for s, d, n in work
        ]
        yield [f"without {off}" if off else "whole", *map(str, found)]


def selective() -> Table:
    def keeps(options: dict[str, object]) -> list[str]:
        leaves = []

        def move(game: pyoska.Game) -> str:
            tree = search_tree(
                Term("oska", (tuple(game.board), game.side)), options | {"cutoff": "equal"}
            )
            leaves.append(tree.evaluated)
            return tree.line[0]

        return [score(4, move), f"{statistics.mean(leaves):.0f}"]

    yield ["Search", "Score", "Leaves"]
    for name, options in {
        "depth 1": {"depth": 1},
        "depth 1, following captures": {"depth": 1, "captures": True},
        "depth 3": {"depth": 3},
        "depth 3, following captures": {"depth": 3, "captures": True},
        "depth 3, width 2": {"depth": 3, "width": 2},
        "depth 5, width 2": {"depth": 5, "width": 2},
    }.items():
        yield [name, *keeps(dict(options))]


def strength() -> Table:
    def by_luck(size: int) -> str:
        shares = [len(good) / len(api.moves(board, side)) for board, side, *good in choices(size)]
        return f"{statistics.mean(shares):.1%}"

    yield ["Player", *(f"Size {size}" for size in SIZES)]
    yield ["random", *map(by_luck, SIZES)]
    players = {f"depth {depth}": Opponent(depth) for depth in (1, 2, 3, 4, 5, 6, 9)}
    players |= {f"{ms} ms": Opponent(time=ms / 1000) for ms in (5, 50)}
    for name, player in players.items():
        yield [name, *(score(size, partial(player.choose, rng=random.Random(0))) for size in SIZES)]


def matches() -> Table:
    """One match of 2,000 games would need longer openings, so this plays five of 400."""

    def points(size: int, seed: int) -> float:
        line = [sys.executable, "-m", "pyoska", "match", "engine", "tests/submissions/ordinary.py"]
        line += ["--size", str(size), "--games", "400", "--seed", str(seed), "--json"]
        standings = json.loads(subprocess.check_output(line, cwd=ROOT))["standings"]
        return float(next(row["points"] for row in standings if row["name"] == "engine"))

    yield ["Size", "Points in each match", "Score"]
    for size in (4, 5):
        won = [points(size, seed) for seed in range(5)]
        yield [str(size), ", ".join(f"{each:g}" for each in won), f"{sum(won) / 2000:.1%}"]


def timed_searches(name: str, size: int, depth: int, count: int) -> Run:
    """The mean for Black's replies to White's first moves, on `count` threads."""
    boards, began = pyoska.moves(pyoska.start(size), "w")[:4], time.perf_counter()
    found = [getattr(pyoska, name)(board, "b", depth=depth, threads=count) for board in boards]
    nodes = [(result[0] if isinstance(result, list) else result).nodes for result in found]
    return Run((time.perf_counter() - began) / len(boards), statistics.mean(nodes))


def threads() -> Table:
    """Two processes that share nothing show the most that this machine's cores can gain."""
    yield ["Work", "One thread", "Two threads", "Gain", "Gain of two processes"]
    work = [("search", 5, 15), ("search", 6, 14), ("analyse", 5, 13), ("analyse", 6, 11)]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        for case in work:
            rounds = [
                (
                    timed_searches(*case, 1),
                    timed_searches(*case, 2),
                    max(pool.starmap(timed_searches, [(*case, 1)] * 2, chunksize=1)),
                )
                for _ in range(5)
            ]
            one, two, apart = map(statistics.median_low, zip(*rounds, strict=True))
            gains = one.seconds / two.seconds, 2 * one.seconds / apart.seconds
            name = "`{}`, size {}, depth {}".format(*case)
            yield [name, str(one), str(two), *(f"{gain:.2f}" for gain in gains)]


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
    def timed(*line: str) -> float:
        once = partial(subprocess.run, line, capture_output=True, check=True, cwd=ROOT)
        return statistics.median(seconds(once) for _ in range(3))

    command = partial(timed, sys.executable, "-m", "pyoska")
    overruns = [
        seconds(partial(pyoska.search, pyoska.start(size), "w", time=limit)) - limit
        for size in (5, 8, 26)
        for limit in (0.01, 0.3, 5)
    ]
    yield ["Work", "Time"]
    yield ["`pyoska move`", f"{command('move'):.2f} s"]
    yield ["`pyoska solve`", f"{command('solve'):.2f} s"]
    yield ["`pyoska solve --no-library`", f"{command('solve', '--no-library'):.2f} s"]
    cases = played(4, 1000)
    for function in (pyoska.moves, pyoska.solve):
        total = seconds(lambda: [function(*case) for case in cases * 10])  # noqa: B023
        yield [f"`pyoska.{function.__name__}`, on size 4", f"{total / 10:.3f} ms"]
    for name in ("docs/project/racer.py", "docs/project/racer.pl", "tests/submissions/ordinary.py"):
        yield [f"`pyoska rate {name}`", f"{command('rate', str(ROOT / name)):.1f} s"]
    goal = "use_module('prolog/oska/course'), oska_rate('docs/project/racer.pl')"
    yield [
        "`oska_rate` of `racer.pl`, in a new `swipl`",
        f"{timed('swipl', '-g', goal, '-t', 'halt'):.1f} s",
    ]
    yield ["Worst overrun of a time limit", f"{max(overruns) * 1000:.0f} ms"]


def checking() -> Table:
    """How long a check takes as a command, for right, faulty and endless programs."""
    right = (ROOT / "tests/submissions/ordinary.py").read_text()
    programs = {
        "that is right": right,
        "with one wrong sign": right.replace("key=lambda after: -value", "key=lambda after: value"),
        "with three bugs": right.replace("boards = [board]", "return 0")
        .replace("if white > black", "if white < black")
        .replace('"w" if white else "b"', '"w"'),
        "that never ends": right.replace(
            "    steps, jumps =", "    while 1: 0\n    steps, jumps ="
        ),
    }
    student = "tests/submissions/student.pl"
    command = [sys.executable, "-m", "pyoska", "check"]

    def timed(*line: str) -> str:
        once = partial(subprocess.run, line, capture_output=True, cwd=ROOT)
        return f"{statistics.median(seconds(once) for _ in range(3)):.1f} s"

    yield ["Check", "Time"]
    with tempfile.TemporaryDirectory() as folder:
        for name, text in programs.items():
            (file := Path(folder, "mine.py")).write_text(text)
            yield [f"A Python program {name}", timed(*command, str(file))]
    yield ["A Prolog program that is right", timed(*command, student)]
    goal = f"use_module('prolog/oska/course'), oska_check('{student}')"
    yield ["The same with `oska_check`, in a new `swipl`", timed("swipl", "-g", goal, "-t", "halt")]


def perfect() -> Table:
    def games(size: int, side: str, chance: float, count: int) -> list[str]:
        """The other side moves at random with this chance, and else searches 1 to 6 plies."""
        wins, times = 0, []
        for seed in range(count):
            rng, game = random.Random(f"{chance} {seed}"), pyoska.Game(size=size)
            while not game.outcome:
                if game.side == side:
                    times.append(seconds(lambda: game.push(PERFECT.choose(game, rng))))  # noqa: B023
                else:
                    other = Opponent() if rng.random() < chance else Opponent(rng.randint(1, 6))
                    game.push(other.choose(game, rng))
            wins += game.outcome.winner == side
        spread = (statistics.median(times), max(times))
        return [f"{wins} of {count}", *(f"{time * 1000:,.1f} ms" for time in spread)]

    yield ["Perfect play", "Against", "Wins", "Median move", "Slowest move"]
    for size, side, name in ((4, "w", "White on size 4"), (5, "b", "Black on size 5")):
        for other, chance, count in (("random", 1, 400), ("engine", 0, 300), ("mixed", 0.3, 300)):
            yield [name, other, *games(size, side, chance, count)]


def main() -> None:
    tables = (strength, matches, selective, inferences, speed, techniques, threads, waiting, memory)
    sections = {table.__name__: table for table in (*tables, checking, perfect)}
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
