"""Fit the evaluator's weights, so that a depth 3 search keeps the perfect-play result.

The positions come from seeded random games and are labelled by our solver. Those of
`pyoska rate`, which measure strength, are left out. Labels are kept in build/ for the next run.
"""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from common import ROOT, prolog, run
from numpy.typing import NDArray
from scipy.optimize import minimize

import pyoska
from pyoska.notation.boards import as_prolog, as_text, read_rows
from pyoska.players.rating import choices

# Size, games, and the first ply that is labelled. Early positions of size 5 take seconds each.
SAMPLES = [(4, 10_000, 2), (5, 3_000, 21), (5, 400, 15)]
EXAMPLE_SHARE = 0.05  # how much the course's two example queries count, beside each sample
STEP_WEIGHT = 20  # the scale of the integer weights
FLOOR = 0.15  # keeps positions that no weights get right from steering the fit

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Case = tuple[str, str, list[bool]]


def labelled(size: int, games: int, first_ply: int) -> list[Case]:
    """The positions where the choice matters, and which of their moves are good."""
    cache = ROOT / "build" / f"labels-{size}-{games}-{first_ply}.txt"
    if not cache.exists():
        print(f"Labelling {games:,} games of size {size}", flush=True)
        labels = subprocess.check_output(prolog("label", size, games, first_ply, first_ply))
        cache.parent.mkdir(exist_ok=True)
        cache.write_bytes(labels)
    held_out = {(case.board, case.side) for case in choices(size)}
    cases = []
    for line in dict.fromkeys(cache.read_text().splitlines()):
        board, side, *results = line.split()
        board = board.replace("0", "-")
        best = max(results, key=int)
        if len(set(results)) > 1 and held_out.isdisjoint(twins(board, side)):
            cases.append((board, side, [result == best for result in results]))
    return cases


def course_example(size: int) -> Case:
    """The course's answer is the first listed move. Its mirror image is the last."""
    board = as_text(read_rows(pyoska.start(size)))
    return board, "w", [True, *[False] * (len(pyoska.moves(board, "w")) - 2), True]


def twins(board: str, side: str) -> list[tuple[str, str]]:
    """The same position mirrored, and with the colours exchanged."""
    swap = str.maketrans("wb", "bw")
    mirrored = "/".join(row[::-1] for row in board.split("/"))
    same = [(board, side), (mirrored, side)]
    return same + [(text[::-1].translate(swap), side.translate(swap)) for text, _ in same]


def group_starts(keys: NDArray[np.int32]) -> Ints:
    return np.flatnonzero(np.r_[True, (keys[1:] != keys[:-1]).any(axis=1)])


def first_best(values: Floats, starts: Ints) -> Ints:
    """The index of the first largest value in each group."""
    best = np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(values)))
    return np.minimum.reduceat(
        np.where(values == best, np.arange(len(values)), len(values)), starts
    )


class Trees:
    """The depth 3 trees of some cases, as flat arrays."""

    def __init__(self, cases: list[Case], share: float = 1) -> None:
        self.share = share
        terms = (f"case({n},{as_prolog(read_rows(c[0]))},{c[1]}).\n" for n, c in enumerate(cases))
        output = subprocess.check_output(prolog("features"), input="".join(terms), text=True)
        header, *lines = output.splitlines()
        table = np.loadtxt(lines, dtype=np.int32)
        self.names = header.split()
        self.results = table[:, 4].astype(float)
        # The leaves have the opponent to move, so its features count against the root.
        self.features = table[:, 5:] * np.repeat([-1.0, 1.0], len(self.names))
        self.replies = group_starts(table[:, :3])
        self.moves = group_starts(table[self.replies, :2])
        self.cases = group_starts(table[self.replies[self.moves], :1])
        self.case_of = table[self.replies[self.moves], 0]
        self.good = np.array([good for case in cases for good in case[2]])

    def principal_leaves(self, weights: Floats) -> Ints:
        """For each first move, the leaf whose value minimax backs up."""
        values = self.features @ weights + self.results
        leaves = first_best(values, self.replies)
        return leaves[first_best(-values[leaves], self.moves)]

    def strength(self, weights: Floats) -> float:
        leaves = self.principal_leaves(weights)
        values = self.features[leaves] @ weights + self.results[leaves]
        return float(self.good[first_best(values, self.cases)].mean())

    def loss(self, weights: Floats, leaves: Ints) -> tuple[float, Floats]:
        """How unlikely a softmax choice is to be good, and the gradient of that."""
        features = self.features[leaves]
        values = features @ weights + self.results[leaves]
        odds = np.exp(values - np.maximum.reduceat(values, self.cases)[self.case_of])
        chance = odds / np.add.reduceat(odds, self.cases)[self.case_of]
        right = np.add.reduceat(chance * self.good, self.cases)
        slope = chance * (right[self.case_of] - self.good) / (right + FLOOR)[self.case_of]
        each = self.share / len(right)
        return each * float(-np.log(right + FLOOR).sum()), each * slope @ features


def fit(forests: list[Trees]) -> Floats:
    """Find the principal leaves, fit the weights to them, and repeat."""

    def objective(weights: Floats, leaves: list[Ints]) -> tuple[float, Floats]:
        parts = [trees.loss(weights, found) for trees, found in zip(forests, leaves, strict=True)]
        loss = sum(part[0] for part in parts) + 5e-5 * float(weights @ weights)
        slope = np.sum([part[1] for part in parts], axis=0) + 1e-4 * weights
        slope[steps] = slope[steps].mean()
        return loss, slope

    # Both sides' steps share one weight. Their count grows with the square of the size, so any
    # difference would swamp the other features on a large board.
    steps = np.array([name == "steps" for name in forests[0].names * 2])
    weights = np.where(steps, -1.0, 0.0)
    for _ in range(25):
        leaves = [trees.principal_leaves(weights) for trees in forests]
        fitted = minimize(objective, weights, (leaves,), method="L-BFGS-B", jac=True).x
        weights += 0.5 * (fitted - weights)
    whole: Floats = np.round(weights * STEP_WEIGHT / -weights[0])
    return whole


def main() -> None:
    with ThreadPoolExecutor() as pool:
        forests = list(pool.map(lambda sample: Trees(labelled(*sample)), SAMPLES))
    examples = Trees([course_example(4), course_example(5)], EXAMPLE_SHARE)
    weights = fit([*forests, examples])
    if examples.strength(weights) < 1:
        raise SystemExit("These weights break the course's examples; raise EXAMPLE_SHARE.")
    for (size, _, _), trees in zip(SAMPLES, forests, strict=True):
        print(
            f"size {size}: {trees.strength(weights):.1%} of {len(trees.cases):,} fitted positions"
        )
    for name, mover, waiter in zip(forests[0].names, *weights.reshape(2, -1), strict=True):
        same = pyoska.reference.WEIGHTS.get(name) == (mover, waiter)
        print(f"{name:14}{int(mover):4},{int(waiter):4}{'' if same else '  new'}")


if __name__ == "__main__":
    run(main)
