"""What, if anything, is wrong with one answer."""

from typing import NamedTuple

from pyoska import api
from pyoska.grading.kinds import topic_of
from pyoska.grading.probes import Probe
from pyoska.notation.boards import Rows
from pyoska.results import WIN, describe
from pyoska.sides import OTHER
from pyoska.submissions.run.session import Answer


class Fault(NamedTuple):
    kind: str
    detail: str
    expected: list[Rows]
    got: list[Rows]


def judge(request: str, probe: Probe, answer: Answer) -> list[Fault]:
    """A list of moves can break several rules at once. A choice breaks at most one."""
    legal = list(probe.legal)
    if failure := answer.failure:
        return [Fault(failure.kind, failure.detail, legal, [])]
    if probe.blocked and not answer.boards:
        return []
    if not answer.boards and "printed-answer" in answer.notes:
        return [Fault("printed-answer", answer.notes["printed-answer"], legal, [])]
    depth = probe.depth if request == "play" else 1
    illegal = [after for after in answer.boards if after not in probe.legal]
    faults = [Fault(_illegal_kind(probe, after, depth), "", legal, [after]) for after in illegal]
    if request == "play":
        return faults or _choice_faults(probe, answer.boards)
    if not probe.blocked:
        faults += _list_faults(probe, answer.boards)
    first_of_topic = {topic_of(fault.kind): fault for fault in reversed(faults)}
    return list(first_of_topic.values())


def _list_faults(probe: Probe, boards: list[Rows]) -> list[Fault]:
    twice = [after for after in probe.legal if boards.count(after) > 1]
    faults = [Fault("duplicate-move", probe.legal[after], [after], [after] * 2) for after in twice]
    steps = probe.legal.keys() - probe.jumps
    only_jumps = probe.jumps & set(boards) and not steps & set(boards)
    kinds = {"missing-jump": probe.jumps, "forced-capture" if only_jumps else "missing-step": steps}
    for kind, wanted in kinds.items():
        if missing := [after for after in probe.legal if after in wanted and after not in boards]:
            names = " ".join(probe.legal[after] for after in missing)
            faults.append(Fault(kind, f"missing: {names}", missing, boards))
    return faults


def _choice_faults(probe: Probe, boards: list[Rows]) -> list[Fault]:
    if not boards:
        return [Fault(_pass_kind(probe), "it gave no board", list(probe.legal), [])]
    chosen = boards[0]
    if chosen in probe.good:
        return []
    values = probe.values
    good = [after for after in values if after in probe.good]
    best, value = values[good[0]], values[chosen]
    played = f"{probe.legal[chosen]} {describe(value) if value else 'forces no win'}"
    detail = f"{played}, and {probe.legal[good[0]]} {describe(best) if best else 'does not'}"
    kind = {
        "both_home": "both-home",
        "pass": "pass-in-search",
        "captured": "missed-capture-win",
        "home": "missed-home-win" if best == WIN - 1 else "capture-gives-win",
    }.get(str(probe.lesson), search_kind(probe))
    return [Fault(kind, detail, good, [chosen])]


def search_kind(probe: Probe) -> str:
    """A wrong choice as a fault of the search, whatever ends the game."""
    return "missed-forced-win" if max(probe.values.values()) > 0 else "avoidable-loss"


def _illegal_kind(probe: Probe, after: Rows, depth: int) -> str:
    """Name an illegal answer by how it differs from the board that was given."""
    own, enemy = (_squares(probe.rows, side) for side in (probe.side, OTHER[probe.side]))
    own_now, enemy_now = (_squares(after, side) for side in (probe.side, OTHER[probe.side]))
    left, arrived, taken = own - own_now, own_now - own, enemy - enemy_now
    if after == probe.rows:
        return _pass_kind(probe)
    if not arrived and enemy_now - enemy and after in Probe(probe.rows, OTHER[probe.side], 1).legal:
        return "moves-when-blocked" if probe.blocked else "wrong-side"
    near = len(left | arrived | enemy ^ enemy_now) <= 3 * depth
    if depth > 1 and near and _reachable(probe.rows, probe.side, after, depth):
        return "several-plies"
    if (len(left), len(arrived), enemy_now) == (2, 1, enemy):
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
    if len(probe.jumps) == len(probe.legal):
        return "overlooked-jump"
    return "overlooked-step" if len(probe.legal) == 1 else "needless-pass"


def _squares(rows: Rows, side: str) -> set[tuple[int, int]]:
    return {(y, k) for y, row in enumerate(rows) for k, cell in enumerate(row) if cell == side}


def _reachable(rows: Rows, side: str, target: Rows, depth: int) -> bool:
    if rows == target or depth == 0:
        return rows == target
    boards = api.legal_moves(rows, side).values()
    return any(_reachable(tuple(after), OTHER[side], target, depth - 1) for after in boards)
