"""Checking one submission against the specification."""

import time
from dataclasses import dataclass, replace

from pyoska.comparing import sample
from pyoska.grading.judge import Fault, judge
from pyoska.grading.kinds import CHOICE_TOPICS, KINDS, MOVE_TOPICS, TOPICS, Finding, finding
from pyoska.grading.probes import Probe, all_probes
from pyoska.grading.process import Failure, Limits
from pyoska.grading.programs import Program
from pyoska.grading.session import Session
from pyoska.notation.boards import Rows, as_text

PATIENCE = 12  # each function gets this many time limits in all
RESTARTS = 3  # for each function
SLOW_KINDS = ("timeout", "memory")  # too slow to show again and again

# A fault of the first kind is only a symptom where one of the others was found as well.
_ONE_PLY = {"missed-capture-win", "missed-home-win", "capture-gives-win"}
_MOVE_KINDS = {kind for kind, (topic, _) in KINDS.items() if topic in MOVE_TOPICS}
EXPLAINED_BY = {
    "crash-when-blocked": {"crash"},
    "overlooked-step": {"needless-pass", "missing-step"},
    "overlooked-jump": {"needless-pass", "missing-jump"},
    "forced-capture": {"missing-step"},
    "several-plies": {"chained-jump"},
    "moves-when-blocked": {"wrong-side", "several-plies"},
    "both-home": _ONE_PLY | _MOVE_KINDS | {"missed-forced-win", "avoidable-loss"},
    "missed-forced-win": _ONE_PLY,
    "avoidable-loss": _ONE_PLY,
}


@dataclass(frozen=True)
class Report:
    name: str
    path: str
    language: str
    faults: list[Finding]
    remarks: list[Finding]
    unchecked: list[str]  # topics that could not be reached
    positions: int


def check(program: Program, limits: Limits) -> Report:
    with Session(program, limits) as session:
        examination = _Examination(session)
        findings = examination.run()
    # The 2004 course, which set the task in Prolog, never stated rule 7.
    excused = (None, "rule 7") if program.language == "prolog" else (None,)
    faults = [found for found in findings if found.topic not in excused]
    faults.sort(key=lambda found: list(KINDS).index(found.kind))
    remarks = [found for found in findings if found.topic in excused]
    finished = examination.finished
    unchecked = [] if "play" in finished else list(CHOICE_TOPICS if finished else TOPICS)
    path, asked = str(program.path), len(examination.asked)
    return Report(program.name, path, program.language, faults, remarks, unchecked, asked)


class _Examination:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.asked: set[Probe] = set()
        self.finished: set[str] = set()  # requests that got enough legal answers to judge
        self.smallest: dict[str, tuple[str, Probe, Fault]] = {}
        self.notes: dict[str, Finding] = {}

    def run(self) -> list[Finding]:
        session = self.session
        try:
            session.load()
        except Failure as failure:
            return [finding(failure.kind, failure.detail)]
        for request in ("moves", "play"):
            self.try_all(request)
        if not session.offers:
            session.notes["no-functions"] = ""
        elif len(session.offers) == 1 and session.program.language != "prolog":
            session.notes["one-function"] = f"only {next(iter(session.offers.values()))}"
        if session.program.rivals:
            session.notes["several-files"] = "not checked: " + ", ".join(session.program.rivals)
        kinds = [k for k in self.smallest if not EXPLAINED_BY.get(k, set()) & self.smallest.keys()]
        shown = [self.shrunk(*self.smallest[kind]) for kind in kinds]
        notes = {kind: finding(kind, detail) for kind, detail in session.notes.items()}
        return [*(self.notes | notes).values(), *shown]

    def try_all(self, request: str) -> None:
        session, answered = self.session, 0
        deadline = time.monotonic() + PATIENCE * session.limits.seconds
        most_starts = session.starts + RESTARTS
        slow: list[Probe] = []
        for probe in all_probes():
            if time.monotonic() > deadline or session.starts >= most_starts or len(slow) > 1:
                self.notes["cut-short"] = finding("cut-short", "it is too slow, or keeps failing")
                break
            if any(earlier.blocked and probe.blocked for earlier in slow):
                continue
            if request not in session.offers:
                return
            fault = self.ask(request, probe)
            self.asked.add(probe)
            answered += not probe.blocked and (not fault or KINDS[fault.kind][0] in CHOICE_TOPICS)
            if fault is None:
                continue
            if fault.kind in SLOW_KINDS:
                slow.append(probe)
            known = self.smallest.get(fault.kind)
            if known is None or _size(probe) < _size(known[1]):
                self.smallest[fault.kind] = (request, probe, fault)
        if answered > len(all_probes()) // 10:
            self.finished.add(request)

    def ask(self, request: str, probe: Probe) -> Fault | None:
        answer = self.session.ask(request, probe.rows, probe.side, probe.depth)
        if request not in self.session.offers:
            return None
        for kind, detail in answer.notes.items():
            if kind not in self.notes and not probe.blocked:
                self.notes[kind] = self.placed(finding(kind, detail), request, probe)
        return judge(request, probe, answer)

    def shrunk(self, request: str, probe: Probe, fault: Fault) -> Finding:
        def still_shows(rows: Rows, depth: int) -> bool:
            nonlocal probe, fault
            smaller = Probe(rows, probe.side, depth)
            if time.monotonic() > deadline or not smaller.fair:
                return False
            again = self.ask(request, smaller)
            if again is None or again.kind != fault.kind:
                return False
            probe, fault = smaller, again
            return True

        deadline = time.monotonic() + self.session.limits.seconds
        if fault.kind not in SLOW_KINDS:
            sample.shrink(probe.rows, probe.depth, still_shows)
            self.session.close()
            if not self.ask(request, probe):
                doubt = "(not on a fresh start, so it depends on earlier calls or on chance)"
                fault = fault._replace(detail=f"{fault.detail} {doubt}".strip())
        expected, got = ([as_text(rows) for rows in part] for part in (fault.expected, fault.got))
        found = replace(finding(fault.kind, fault.detail), expected=expected, got=got)
        if found.topic in CHOICE_TOPICS and _MOVE_KINDS & self.smallest.keys():
            found = replace(found, detail=f"{found.detail} (this may follow from its wrong moves)")
        return self.placed(found, request, probe)

    def placed(self, found: Finding, request: str, probe: Probe) -> Finding:
        return replace(
            found,
            board=as_text(probe.rows),
            side=probe.side,
            depth=probe.depth if request == "play" else None,
            reproduce=self.session.reproduction(request, probe.rows, probe.side, probe.depth),
        )


def _size(probe: Probe) -> tuple[int, ...]:
    return len(probe.rows), probe.depth, sample.piece_count(probe.rows)
