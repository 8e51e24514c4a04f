"""The checks that take too long for CI. Name some to run only those."""

import subprocess
import sys

from common import prolog, run
from rich.progress import track

from pyoska import reference

REACHABLE = 782_918  # positions of size 4, as a separate solver counts them


def agreement() -> None:
    """Logic, engine and reference give the same moves, ending and value on all of size 4."""
    count = 0
    with subprocess.Popen(prolog("agreement"), stdout=subprocess.PIPE, text=True) as walker:
        for line in track(walker.stdout or (), "Comparing", REACHABLE):
            board, side, outcome, value, *boards = line.split()
            board, boards = board.replace("0", "-"), [after.replace("0", "-") for after in boards]
            ours = reference.outcome(board) or "none", reference.evaluate(board, side)
            if (outcome, int(value)) != ours or boards != reference.moves(board, side):
                walker.kill()
                raise SystemExit(f"Prolog and the reference differ on {board} {side}")
            count += 1
    if walker.returncode or count != REACHABLE:
        raise SystemExit(f"The walk ended after {count:,} of {REACHABLE:,} positions.")
    print(f"Logic, engine and reference agree on all {count:,} reachable positions of size 4.")


def libraries() -> None:
    """Size 4's entries follow from their children, and size 5's answer every White move."""
    for size in (4, 5):
        if subprocess.run(prolog("libraries", "verify", size, folder="tools")).returncode:
            raise SystemExit(1)


def main() -> None:
    checks = {check.__name__: check for check in (agreement, libraries)}
    if not set(sys.argv[1:]) <= checks.keys():
        raise SystemExit(f"The checks are: {', '.join(checks)}")
    for name in sys.argv[1:] or checks:
        checks[name]()


if __name__ == "__main__":
    run(main)
