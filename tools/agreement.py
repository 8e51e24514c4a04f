"""Check that logic, engine and reference give the same moves, ending and value on all of size 4."""

import subprocess
from pathlib import Path

from rich.progress import track

from pyoska import reference

REACHABLE = 782_918  # positions of size 4, as a separate solver counts them
WALKER = str(Path(__file__).with_suffix(".pl"))


def main() -> None:
    count, command = 0, ["swipl", "-f", "none", "-g", "oska_agreement:main", "-t", "halt", WALKER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as walker:
        for line in track(walker.stdout or (), "Comparing", REACHABLE):
            board, side, outcome, value, *boards = line.split()
            ours = reference.outcome(board) or "none", reference.evaluate(board, side)
            if (outcome, int(value)) != ours or boards != reference.moves(board, side):
                walker.kill()
                raise SystemExit(f"Prolog and the reference differ on {board} {side}")
            count += 1
    if walker.returncode or count != REACHABLE:
        raise SystemExit(f"The walk ended after {count:,} of {REACHABLE:,} positions.")
    print(f"Logic, engine and reference agree on all {count:,} reachable positions of size 4.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
