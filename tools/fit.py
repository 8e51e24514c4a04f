"""Fit the evaluator's weights, so that a search to depth 3 picks good moves, and write them.

label.pl says which moves are good. The positions of `pyoska rate`, which measure strength, are
left out.
"""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

import pyoska
from pyoska.notation.boards import as_prolog, as_text, read_rows

ROOT = Path(__file__).resolve().parent.parent

# The size, stage and number of the positions. Late ones alone make a player that opens badly.
SAMPLES = [(5, "early", 6_000), (5, "late", 6_000), (4, "late", 16_000)]
# The fit starts from these weights, and the quick player of label.pl uses them. So neither the
# labels nor the result depend on the last fit. A new feature starts at 0.
ROUGH = {"steps": -20, "rear": -10, "exits": 10, "jams": -20}
ROUGH |= {"mobility": 5, "reach": 5, "free": 5, "runners": 20}
DEPTH = 3  # that of the course's query
ROUNDS = [4, 1]  # a round searches one position in so many, and the first only finds a good start
MARGIN = 0.08  # by how much the course's answers should lead, so that rounding keeps them
STEP_WEIGHT = 20  # the scale of the integer weights
FLOOR = 0.15  # keeps positions that no weights get right from steering the fit
CAUTION = 3e-3  # the price of moving away from ROUGH, since many labels are wrong

Floats = NDArray[np.float64]


class Case(NamedTuple):
    board: str
    side: str
    good: list[bool]  # for each move, in listed order


def prolog(goal: str, script: str, *arguments: object, text: str = "") -> str:
    command = ["swipl", "-q", "-f", "none", "-g", goal, "-t", "halt", script, "--"]
    command += map(str, arguments)
    return subprocess.check_output(command, input=text, text=True, cwd=ROOT)


def feature_names() -> list[str]:
    goal = "forall(feature(Name, _, _, _), writeln(Name))"
    return prolog(goal, "prolog/oska/logic/evaluate.pl").split()


def rough(names: list[str]) -> Floats:
    """Weights are those of the side to move, and then those of the side that waits."""
    return np.array([ROUGH.get(name, 0) / STEP_WEIGHT for name in names * 2])


def whole(weights: Floats) -> NDArray[np.int_]:
    scaled: Floats = np.round(weights * STEP_WEIGHT / abs(weights[0]))
    return scaled.astype(int)


def by_feature(names: list[str], weights: Floats) -> list[tuple[str, int, int]]:
    return list(zip(names, *whole(weights).reshape(2, -1), strict=True))


def as_term(names: list[str], weights: Floats) -> str:
    features = (f"feature({name},{own},{other})" for name, own, other in by_feature(names, weights))
    return f"[{','.join(features)}].\n"


def rated(size: int) -> list[tuple[str, str]]:
    """The board and side of each position of `pyoska rate`."""
    lines = (ROOT / "prolog" / "oska" / "course" / f"choices-{size}.txt").read_text().splitlines()
    return [(board, side) for board, side, *_ in map(str.split, lines)]


def labelled(names: list[str]) -> list[Case]:
    """The positions of SAMPLES, each once, and which of their moves are good."""

    def labels(sample: tuple[int, str, int]) -> str:
        weights = as_term(names, rough(names))
        return prolog("oska_label:main", "tools/label.pl", *sample, text=weights)

    with ThreadPoolExecutor() as pool:
        lines = "".join(pool.map(labels, SAMPLES)).splitlines()
    held_out = {*rated(4), *rated(5)}
    cases = []
    for line in dict.fromkeys(lines):
        board, side, *results = line.split()
        best = max(results, key=int)
        if held_out.isdisjoint(twins(board, side)):
            cases.append(Case(board, side, [result == best for result in results]))
    return cases


def twins(board: str, side: str) -> list[tuple[str, str]]:
    """The same position mirrored, and with the colours exchanged."""
    swap = str.maketrans("wb", "bw")
    mirrored = "/".join(row[::-1] for row in board.split("/"))
    same = [(board, side), (mirrored, side)]
    return same + [(text[::-1].translate(swap), side.translate(swap)) for text, _ in same]


def leaves(cases: list[Case], names: list[str], weights: Floats) -> Floats:
    """The rows that features.pl prints for these cases."""
    terms = (f"case({as_prolog(read_rows(c.board))},{c.side},{DEPTH}).\n" for c in cases)
    text = as_term(names, weights) + "".join(terms)
    return np.loadtxt(prolog("oska_features:main", "tools/features.pl", text=text).splitlines())


def course_leads(names: list[str], weights: Floats) -> Floats:
    """The features by which the course's two answers differ from the other moves, a row for each.

    Each answer is the first listed move. The second half of the list mirrors the first.
    """
    leads = []
    for size in (4, 5):
        start = Case(as_text(read_rows(pyoska.start(size))), "w", [])
        rows = leaves([start], names, weights)[:, 1:]
        leads.append(rows[0] - rows[1 : len(rows) // 2])
    return np.vstack(leads)


def refit(cases: list[Case], names: list[str], start: Floats) -> Floats:
    """The weights under which a softmax over each case's rows most likely picks a good move."""
    rows, leads = leaves(cases, names, start), course_leads(names, start)
    results, features = rows[:, 0], rows[:, 1:]
    counts = np.array([len(case.good) for case in cases])
    starts, case_of = np.cumsum(counts) - counts, np.repeat(np.arange(len(cases)), counts)
    good = np.concatenate([case.good for case in cases])
    # This count grows fastest with the board. If the sides' weights differed, the difference
    # would swamp the other features on a large board.
    tied = np.array(names * 2) == "steps"
    prior = rough(names) / np.linalg.norm(rough(names))

    def loss(weights: Floats) -> tuple[float, Floats]:
        values = features @ weights + results
        odds = np.exp(values - np.maximum.reduceat(values, starts)[case_of])
        chance = odds / np.add.reduceat(odds, starts)[case_of]
        right = np.add.reduceat(chance * good, starts)
        by_value = chance * (right[case_of] - good) / (right + FLOOR)[case_of] / len(cases)
        short = np.maximum(MARGIN - leads @ weights, 0)
        change = weights - prior * (weights @ prior)  # the weights' scale is free
        slope = by_value @ features + 2 * CAUTION * change - 2 * short @ leads
        slope[tied] = slope[tied].sum() / 2
        penalty = CAUTION * change @ change + short @ short
        return float(penalty - np.log(right + FLOOR).mean()), slope

    fitted: Floats = minimize(loss, start, method="L-BFGS-B", jac=True).x
    return fitted


def fit(names: list[str], cases: list[Case]) -> Floats:
    """Search and refit in turn, since new weights lead a search to other leaves."""
    weights = rough(names)
    for stride in ROUNDS:
        weights = refit(cases[::stride], names, weights)
    return weights


def replace_in(name: str, pattern: str, new: str) -> None:
    path = ROOT / name
    text, count = re.subn(pattern, new, path.read_text())
    if count != 1:
        raise SystemExit(f"{name} should have one line that matches {pattern}, and has {count}.")
    path.write_text(text)


def write_weights(names: list[str], weights: Floats) -> None:
    """Write them to the logic and the reference, and tell the engine that the logic is usual."""
    if min(course_leads(names, weights) @ whole(weights)) < 0:
        raise SystemExit("These weights break the course's examples; raise MARGIN.")
    for name, mover, waiter in by_feature(names, weights):
        fact = f"feature({name + ',':9}{mover:4},{waiter:4},"
        replace_in("prolog/oska/logic/evaluate.pl", rf"feature\({name},[-\d ]+,[-\d ]+,", fact)
        replace_in("pyoska/reference.py", rf'"{name}": \(.*\),', f'"{name}": ({mover}, {waiter}),')
        print(f"{name:9}{mover:4},{waiter:4}")
    print("Loading the new weights, to renew the evaluator's fingerprint", flush=True)
    line = r"usual\(oska_evaluate, .*"
    (new,) = re.findall(line, prolog("oska_edits:print_fingerprints", "prolog/oska.pl"))
    replace_in("prolog/oska/engine/edits.pl", line, new)


def main() -> None:
    names = feature_names()
    print("Labelling positions, which takes most of the time", flush=True)
    cases = labelled(names)
    print(f"Fitting to {len(cases):,} positions", flush=True)
    write_weights(names, fit(names, cases))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
