"""Putting the paper to one running submission."""

from pyoska.comparing import sample
from pyoska.grading import paper
from pyoska.grading.judge import judge
from pyoska.grading.marks import Trial
from pyoska.grading.probes import Probe
from pyoska.notation.boards import Rows
from pyoska.submissions.run.session import Session

PATIENCE = 12  # time limits for each function, after which only the core is still asked
SHRINKING = 4  # time limits to spend on making one fault's board smaller


class Examiner:
    def __init__(self, session: Session, patience: float = PATIENCE) -> None:
        self.session, self.patience = session, patience

    def ask(self, request: str, probe: Probe) -> Trial:
        answer = self.session.ask(request, probe.rows, probe.side, probe.depth)
        return Trial(request, probe, answer, judge(request, probe, answer))

    def sit(self, request: str) -> list[Trial]:
        """The whole core, and then the rest for as long as the program's own time allows."""
        session, trials, stalls = self.session, list[Trial](), list[set[str]]()
        limit = session.spent + self.patience * session.limits.seconds

        def put(probe: Probe) -> None:
            if stalls and sum(stall <= _demands(request, probe) for stall in stalls) > 1:
                return  # it has twice failed slowly on positions that ask no more than this
            trial = self.ask(request, probe)
            if request in session.offers:
                trials.append(trial)
            if _slow(trial):
                stalls.append(_demands(request, probe))

        for probe in paper.core(request):
            if request in session.offers:
                put(probe)
        if session.spent < limit and any(not trial.answer.failure for trial in trials):
            for probe in paper.rest(request):
                put(probe)
                if session.spent >= limit:
                    break
        return trials

    def sees_too_far(self) -> str | None:
        """The evidence that the player looks past its depth, if that is strong."""

        def finds(trap: Probe) -> bool:
            boards = self.session.ask("play", trap.rows, trap.side, trap.depth).boards
            return bool(trap.at(trap.depth + 1).good.intersection(boards))

        for traps in paper.traps():
            if all(map(finds, traps)):
                found = f"all {len(traps)} moves that only a deeper search shows"
                return f"at depth {traps[0].depth} it finds {found}"
        return None

    def smallest(self, trial: Trial, kind: str) -> Trial:
        """The same kind of slip or fault, at less depth and with fewer pieces."""
        session = self.session
        limit = session.spent + SHRINKING * session.limits.seconds

        def still_shows(rows: Rows, depth: int) -> bool:
            nonlocal trial
            probe = Probe(rows, trial.probe.side, depth)
            if session.spent > limit or not probe.legal or probe.blocked != trial.probe.blocked:
                return False
            again = self.ask(trial.request, probe)
            kinds = {*again.answer.notes, *(fault.kind for fault in again.faults)}
            if kind not in kinds or _nature(again) != _nature(trial):
                return False
            trial = again
            return True

        if not _slow(trial):
            sample.shrink(trial.probe.rows, trial.probe.depth, still_shows)
        return trial

    def repeats(self, trial: Trial) -> bool:
        """Whether a fault shows on a fresh start too."""
        if _slow(trial):
            return True
        self.session.close()
        return bool(self.ask(trial.request, trial.probe).faults)


def _slow(trial: Trial) -> bool:
    """Whether its fault takes too long to show again and again."""
    return any(fault.kind in ("timeout", "memory") for fault in trial.faults)


def _nature(trial: Trial) -> tuple[bool, bool]:
    """What must not change as a wrong choice is made smaller, or it would show another fault."""
    return trial.overshot, trial.misjudged and trial.probe.sight > 1


def _demands(request: str, probe: Probe) -> set[str]:
    """What a position asks of a function, as a set that is larger for a harder one."""
    demands = {f"size {size}" for size in range(probe.size + 1)} | {probe.side}
    demands |= {"jump"} if probe.jumps else set()
    demands |= {"blocked"} if probe.blocked else set()
    if request == "play":
        demands |= {f"ply {ply}" for ply in range(probe.depth + 1)}
        demands |= probe.events
    return demands
