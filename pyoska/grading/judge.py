"""What, if anything, is wrong with one answer."""

from typing import NamedTuple

from pyoska import api
from pyoska.grading.probes import Probe
from pyoska.grading.session import Answer
from pyoska.notation.arguments import OTHER
from pyoska.notation.boards import Rows
from pyoska.results import WIN, describe


class Fault(NamedTuple):
    kind: str
    detail: str
    expected: list[Rows]
    got: list[Rows]


def judge(request: str, probe: Probe, answer: Answer) -> Fault | None:
    legal = list(probe.legal)
    if failure := answer.failure:
        crash = probe.blocked and failure.kind == "crash"
        return Fault("crash-when-blocked" if crash else failure.kind, failure.detail, legal, [])
    if probe.blocked and (not answer.boards or "printed-answer" in answer.notes):
        return None
    depth = probe.depth if request == "play" else 1
    for after in answer.boards:
        if after not in probe.legal:
            return Fault(_illegal_kind(probe, after, depth), "", legal, [after])
    return _choice_fault(probe, answer.boards) if request == "play" else _list_fault(probe, answer)


def _list_fault(probe: Probe, answer: Answer) -> Fault | None:
    if twice := [after for after in answer.boards if answer.boards.count(after) > 1]:
        return Fault("duplicate-move", probe.legal[twice[0]], twice[:1], twice[:1] * 2)
    missing = {after: move for after, move in probe.legal.items() if after not in answer.boards}
    if not missing:
        return None
    if any("x" in move for move in missing.values()):
        kind = "missing-jump"
    elif answer.boards and all("x" in probe.legal[after] for after in answer.boards):
        kind = "forced-capture"
    else:
        kind = "missing-step"
    return Fault(kind, "missing: " + " ".join(missing.values()), list(missing), answer.boards)


def _choice_fault(probe: Probe, boards: list[Rows]) -> Fault | None:
    if not boards:
        return Fault(_pass_kind(probe), "it gave no board", list(probe.legal), [])
    chosen = boards[0]
    if chosen in probe.good:
        return None
    best, value = probe.good[0], probe.proven.get(chosen, 0)
    if "both_home" in probe.disputed:
        kind = "both-home"
    elif probe.proven.get(best) == WIN - 1:
        kind = "missed-home-win" if OTHER[probe.side] in "".join(best) else "missed-capture-win"
    elif value == 1 - WIN:
        kind = "capture-gives-win"
    else:
        kind = "missed-forced-win" if best in probe.proven else "avoidable-loss"
    played = f"{probe.legal[chosen]} {describe(value) if value else 'forces no win'}"
    better = describe(probe.proven[best]) if best in probe.proven else "does not"
    return Fault(kind, f"{played}, and {probe.legal[best]} {better}", probe.good, [chosen])


def _illegal_kind(probe: Probe, after: Rows, depth: int) -> str:
    """Name an illegal answer by how it differs from the board that was given."""
    own, enemy = (_squares(probe.rows, side) for side in (probe.side, OTHER[probe.side]))
    own_now, enemy_now = (_squares(after, side) for side in (probe.side, OTHER[probe.side]))
    left, arrived, taken = own - own_now, own_now - own, enemy - enemy_now
    if after == probe.rows:
        return _pass_kind(probe)
    if enemy_now - enemy and taken:
        if not arrived and after in Probe(probe.rows, OTHER[probe.side], 1).legal:
            return "moves-when-blocked" if probe.blocked else "wrong-side"
        return "several-plies"
    if len(arrived) > 1 or (depth > 1 and _reachable(probe.rows, probe.side, after, depth)):
        return "several-plies"
    if (len(left), len(arrived)) == (2, 1):
        return "wrong-jump"  # over a piece of its own
    if len(left) != 1 or len(arrived) != 1 or enemy_now - enemy:
        return "illegal-move"
    forward = (min(arrived)[0] - min(left)[0]) * (1 if probe.side == "w" else -1)
    if forward < 0:
        return "backward-move"
    if len(taken - arrived) > 1:
        return "chained-jump"
    return "wrong-jump" if forward > 1 or taken - arrived else "wrong-step"


def _pass_kind(probe: Probe) -> str:
    """A pass where there is just one way on suggests that the program does not know that move."""
    if all("x" in move for move in probe.legal.values()):
        return "overlooked-jump"
    return "overlooked-step" if len(probe.legal) == 1 else "needless-pass"


def _squares(rows: Rows, side: str) -> set[tuple[int, int]]:
    return {(y, k) for y, row in enumerate(rows) for k, cell in enumerate(row) if cell == side}


def _reachable(rows: Rows, side: str, target: Rows, depth: int) -> bool:
    if rows == target or depth == 0:
        return rows == target
    boards = api.legal_moves(rows, side).values()
    return any(_reachable(tuple(after), OTHER[side], target, depth - 1) for after in boards)
