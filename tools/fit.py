"""Fit the evaluator's weights, so that searches of depths 2 to 6 keep the perfect-play result.

The positions come from seeded games. Our solver labels the late ones, and the early ones are
labelled by playing them out. Those of `pyoska rate`, which measure strength, are left out.
Labels are kept in build/ for the next run.

With --ablate, it fits again without each feature in turn, and prints what that feature is worth.
"""

import argparse
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

import pyoska
from pyoska.notation.boards import as_prolog, as_text, read_rows

ROOT = Path(__file__).resolve().parent.parent

# For each size, the most steps that may be left. Positions with more are slow to solve.
SOLVABLE = {4: 32, 5: 35, 6: 27}
# The script that labels, the size, and the games. More playouts would outweigh the exact labels.
SAMPLES = [
    ("label", 4, 2_500),
    ("label", 5, 2_200),
    ("label", 6, 3_000),
    ("playout", 5, 500),
    ("playout", 6, 500),
]
DEPTHS = range(2, 7)
ROUNDS = [8, 8, 8, 4, 1]  # a round searches one position in so many
MARGIN = 0.08  # by how much the course's answers should lead, so that rounding keeps them
STEP_WEIGHT = 20  # the scale of the integer weights
FLOOR = 0.15  # keeps positions that no weights get right from steering the fit
SHRINK = 5e-5  # the price of a large weight

Floats = NDArray[np.float64]


class Case(NamedTuple):
    board: str
    side: str
    good: list[bool]  # for each move, in listed order


def prolog(goal: str, script: str, *arguments: object, text: str = "") -> str:
    command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", script, "--", *map(str, arguments)]
    return subprocess.check_output(command, input=text, text=True, cwd=ROOT)


def feature_names() -> list[str]:
    goal = "forall(feature(Name, _, _, _), writeln(Name))"
    return prolog(goal, "prolog/oska/logic/evaluate.pl").split()


def rated(size: int) -> list[Case]:
    """The positions of `pyoska rate`."""
    lines = (ROOT / "prolog" / "oska" / "course" / f"choices-{size}.txt").read_text().splitlines()
    return [
        Case(board, side, [move in good for move in pyoska.Game(board, side).legal_moves])
        for board, side, *good in map(str.split, lines)
    ]


def labelled(script: str, size: int, games: int) -> list[Case]:
    """The positions where the choice matters, and which of their moves are good."""
    steps = SOLVABLE[size]
    cache = ROOT / "build" / f"{script}s-{size}-{games}-{steps}.txt"
    if not cache.exists():
        print(f"Labelling {games:,} games of size {size}", flush=True)
        labels = prolog(f"oska_{script}:main", f"tools/{script}.pl", size, games, steps)
        cache.parent.mkdir(exist_ok=True)
        cache.write_text(labels)
    held_out = {(case.board, case.side) for case in rated(size)}
    cases = []
    for line in dict.fromkeys(cache.read_text().splitlines()):
        board, side, *results = line.split()
        board = board.replace("0", "-")
        best = max(results, key=int)
        if len(set(results)) > 1 and held_out.isdisjoint(twins(board, side)):
            cases.append(Case(board, side, [result == best for result in results]))
    print(f"{cache.name} has {len(cases):,} positions", flush=True)
    return cases


def twins(board: str, side: str) -> list[tuple[str, str]]:
    """The same position mirrored, and with the colours exchanged."""
    swap = str.maketrans("wb", "bw")
    mirrored = "/".join(row[::-1] for row in board.split("/"))
    same = [(board, side), (mirrored, side)]
    return same + [(text[::-1].translate(swap), side.translate(swap)) for text, _ in same]


def whole(weights: Floats) -> NDArray[np.int_]:
    scaled: Floats = np.round(weights * STEP_WEIGHT / abs(weights[0]))
    return scaled.astype(int)


def leaves(searches: list[tuple[Case, int]], names: list[str], weights: Floats) -> Floats:
    """The rows that features.pl prints for these cases and depths."""
    table = zip(names, *whole(weights).reshape(2, -1), strict=True)
    features = ",".join(f"feature({name},{mover},{waiter})" for name, mover, waiter in table)
    terms = (f"case({as_prolog(read_rows(c.board))},{c.side},{depth}).\n" for c, depth in searches)
    text = f"[{features}].\n{''.join(terms)}"
    return np.loadtxt(prolog("oska_features:main", "tools/features.pl", text=text).splitlines())


def course_leads(names: list[str], weights: Floats) -> Floats:
    """The features by which the course's two answers differ from the other moves, a row for each.

    Each answer is the first listed move. The second half of the list mirrors the first.
    """
    leads = []
    for size in (4, 5):
        start = Case(as_text(read_rows(pyoska.start(size))), "w", [])
        rows = leaves([(start, 3)], names, weights)[:, 1:]
        leads.append(rows[0] - rows[1 : len(rows) // 2])
    return np.vstack(leads)


def refit(
    cases: list[Case], rows: Floats, leads: Floats, names: list[str], start: Floats
) -> Floats:
    """The weights under which a softmax over each case's rows most likely picks a good move."""
    results, features = rows[:, 0], rows[:, 1:]
    counts = np.array([len(case.good) for case in cases])
    starts, case_of = np.cumsum(counts) - counts, np.repeat(np.arange(len(cases)), counts)
    good = np.concatenate([case.good for case in cases])
    # This count grows fastest with the board. If the sides' weights differed, the difference
    # would swamp the other features on a large board.
    tied = np.array(names * 2) == "steps"

    def loss(weights: Floats) -> tuple[float, Floats]:
        values = features @ weights + results
        odds = np.exp(values - np.maximum.reduceat(values, starts)[case_of])
        chance = odds / np.add.reduceat(odds, starts)[case_of]
        right = np.add.reduceat(chance * good, starts)
        by_value = chance * (right[case_of] - good) / (right + FLOOR)[case_of] / len(cases)
        short = np.maximum(MARGIN - leads @ weights, 0)
        slope = by_value @ features + 2 * SHRINK * weights - 2 * short @ leads
        slope[tied] = slope[tied].sum() / 2
        penalty = SHRINK * weights @ weights + short @ short
        return float(penalty - np.log(right + FLOOR).mean()), slope

    fitted: Floats = minimize(loss, start, method="L-BFGS-B", jac=True).x
    return fitted


def fit(names: list[str], positions: list[Case]) -> Floats:
    """Search and refit in turn. The small rounds only find a good start for the last."""
    weights = np.where(np.array(names * 2) == names[0], -1.0, 0.0)
    for number, stride in enumerate(ROUNDS):
        cases = positions[::stride]
        searches = [(case, DEPTHS[n % len(DEPTHS)]) for n, case in enumerate(cases, number)]
        rows = leaves(searches, names, weights)
        weights = refit(cases, rows, course_leads(names, weights), names, weights)
    return weights


def score(cases: list[Case], names: list[str], weights: Floats) -> float:
    """The percentage of searches, over all the depths, that choose a good move."""
    searches = [(case, depth) for case in cases for depth in DEPTHS]
    rows = leaves(searches, names, weights)
    ends = np.cumsum([len(case.good) for case, _ in searches])
    values = np.split(rows[:, 0] + rows[:, 1:] @ whole(weights), ends[:-1])
    kept = [case.good[each.argmax()] for (case, _), each in zip(searches, values, strict=True)]
    return 100 * sum(kept) / len(kept)


def print_ablation(names: list[str], positions: list[Case]) -> None:
    """A feature's worth is the fall in the mean of the three sizes' scores."""

    def scores(kept: list[str]) -> Floats:
        weights = fit(kept, positions)
        return np.array([score(rated(size), kept, weights) for size in SOLVABLE])

    def print_row(title: str, row: Floats, worth: str) -> None:
        print("|", " | ".join([title, *(f"{share:.1f}%" for share in row), worth]), "|", flush=True)

    print("| Features | Size 4 | Size 5 | Size 6 | Worth |\n|---|---|---|---|---|")
    with_all = scores(names)
    print_row("all", with_all, "")
    for name in names:
        without = scores([other for other in names if other != name])
        print_row(f"without `{name}`", without, f"{np.mean(with_all - without):.1f}")


def print_weights(names: list[str], positions: list[Case]) -> None:
    weights = fit(names, positions)
    if min(course_leads(names, weights) @ whole(weights)) < 0:
        raise SystemExit("These weights break the course's examples; raise MARGIN.")
    for name, mover, waiter in zip(names, *whole(weights).reshape(2, -1), strict=True):
        same = pyoska.reference.WEIGHTS.get(name) == (mover, waiter)
        print(f"{name:14}{mover:4},{waiter:4}{'' if same else '  new'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ablate", action="store_true", help="print what each feature is worth")
    report = print_ablation if parser.parse_args().ablate else print_weights
    report(feature_names(), [case for sample in SAMPLES for case in labelled(*sample)])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
