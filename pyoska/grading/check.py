"""Checking one submission against the specification, and writing down what was found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyoska.bridge import swipl
from pyoska.grading import marks, paper
from pyoska.grading.examiner import PATIENCE, Examiner
from pyoska.grading.judge import Fault
from pyoska.grading.kinds import CHOICE_TOPICS, KINDS, REMARKS, Finding, finding
from pyoska.grading.marks import Blame, Trial
from pyoska.notation.boards import as_text
from pyoska.submissions.find.programs import Program
from pyoska.submissions.run.process import Failure, Limits
from pyoska.submissions.run.session import Answer, Session

REQUIRED = {None: (), "player": ("play",), "movegen": ("moves",), "both": ("moves", "play")}
FUNCTIONS = {"moves": "movegen", "play": "player"}
_OURS = (swipl.source_folder(), Path(__file__).resolve().parent.parent)


@dataclass(frozen=True)
class Report:
    """Every form of report is written from this. Each topic at stake is in one of three states."""

    name: str
    path: str
    language: str
    faults: list[Finding]
    remarks: list[Finding]
    unchecked: list[str]  # topics with no fault, but not seen to be right
    positions: int
    earned: list[str]
    max_score: int
    files: dict[str, str] = field(default_factory=dict)  # of the player and the move generator

    @property
    def score(self) -> int:
        return len(self.earned)


def check(
    program: Program, limits: Limits, require: str | None = None, patience: float = PATIENCE
) -> Report:
    """`require` is 'player', 'movegen' or 'both'. With no `patience`, only the core is asked."""
    trials: list[Trial] = []
    with Session(program, limits) as session:
        try:
            session.load()
        except Failure as failure:
            findings, shown = [finding(failure.kind, failure.detail)], set[str]()
        else:
            examiner = Examiner(session, patience)
            requests = ["moves"] if require == "movegen" else list(FUNCTIONS)
            trials = [trial for request in requests for trial in examiner.sit(request)]
            offered = [r for r in requests if r in session.offers or r in REQUIRED[require]]
            shown = marks.shown(trials, offered)
            findings = [*_on_answers(examiner, trials), *_on_the_whole(session, trials, require)]
    main = session.files.get("play") or session.files.get("moves")
    named = program.language in ("python", "prolog")
    findings = [
        replace(f, file=f.file or main or program.files[0].name) if named else f for f in findings
    ]

    faults, remarks = list[Finding](), list[Finding]()
    for found in findings:
        # The 2004 course, which set the task in Prolog, never stated rule 7.
        excused = found.topic == "rule 7" and program.language == "prolog"
        unproved = found.kind == "too-deep" and not found.board
        (remarks if excused or unproved or not found.topic else faults).append(found)
    if program.language == "prolog" and "rule 6" in shown:
        shown.add("rule 7")
    faults.sort(key=lambda found: list(KINDS).index(found.kind))
    topics = marks.at_stake(require)
    faultless = [topic for topic in topics if all(topic != found.topic for found in faults)]
    return Report(
        program.name,
        str(program.path),
        program.language,
        faults,
        remarks,
        unchecked=[topic for topic in faultless if topic not in shown],
        positions=len({trial.probe for trial in trials}),
        earned=[topic for topic in faultless if topic in shown],
        max_score=len(topics),
        files={FUNCTIONS[request]: file for request, file in session.files.items()},
    )


def _on_the_whole(session: Session, trials: Sequence[Trial], require: str | None) -> list[Finding]:
    program, notes = session.program, dict(session.notes)
    missing = [request for request in REQUIRED[require] if request not in session.offers]
    if not session.offers:
        notes["no-functions"] = "wanted: " + " or ".join(program.wanted.values())
    elif missing:
        notes["missing-function"] = " and ".join(program.wanted.get(r, "movegen") for r in missing)
    elif len(session.offers) < len(program.wanted) and not require:
        notes["one-function"] = f"only {next(iter(session.offers.values()))}"
    if program.rivals:
        notes["several-files"] = "not checked: the player in " + ", ".join(program.rivals)
    if any("uses-our-library" in trial.answer.notes for trial in trials):
        notes["uses-our-library"] = ""
    if any(program.path.resolve().is_relative_to(folder) for folder in _OURS):
        notes.pop("uses-our-library", None)
    total = len(paper.everything())
    asked = Counter(trial.request for trial in trials)
    if short := [f"{session.offers[r]}: {n:,} of {total:,}" for r, n in asked.items() if n < total]:
        notes["cut-short"] = "; ".join(short)
    return [finding(kind, detail) for kind, detail in notes.items()]


def _on_answers(examiner: Examiner, trials: Sequence[Trial]) -> Iterator[Finding]:
    """One finding for each kind of fault or slip in each file."""
    session = examiner.session
    playing = any(trial.request == "play" and trial.legal for trial in trials)
    evidence = examiner.sees_too_far() if playing else None
    blamed = marks.blame(trials, too_deep=bool(evidence))
    if evidence and "too-deep" not in blamed:
        yield finding("too-deep", evidence)
    slips = {kind for trial in trials for kind in trial.answer.notes} - blamed.keys()
    for kind in [*KINDS, *REMARKS]:
        if kind in slips - session.notes.keys() - {"uses-our-library"}:
            noted = [t for t in trials if kind in t.answer.notes and not t.probe.blocked]
            blamed[kind] = [Blame(t, Fault(kind, "", [], [])) for t in noted]
    asked = Counter(trial.request for trial in trials)
    for kind, blames in blamed.items():
        for file in dict.fromkeys(session.files.get(b.trial.request) for b in blames):
            here = [b for b in blames if session.files.get(b.trial.request) == file]
            total = sum(asked[request] for request in {b.trial.request for b in here})
            found = _example(examiner, kind, here, evidence if kind == "too-deep" else None)
            yield replace(found, count=len(here), asked=total, file=file)


def _example(
    examiner: Examiner, kind: str, blames: Sequence[Blame], evidence: str | None
) -> Finding:
    def clarity(blame: Blame) -> tuple[object, ...]:
        trial, doubtful = blame.trial, blame.after in CHOICE_TOPICS
        incidental = doubtful and trial.probe not in paper.core("play")
        return doubtful, incidental, trial.probe.bulk

    first = min(blames, key=clarity)
    sign = first.fault.kind
    trial = examiner.smallest(first.trial, sign)
    slip = Fault(sign, trial.answer.notes.get(sign, ""), [], [])
    fault = next((fault for fault in trial.faults if fault.kind == sign), slip)
    details = [fault.detail, evidence and f"({evidence})"]
    if first.after:
        details.append(f"(this may follow from its fault under {first.after})")
    if fault is not slip and not examiner.repeats(trial):
        details.append("(not on a fresh start, so it depends on earlier calls or on chance)")
    request, probe = trial.request, trial.probe
    answer = Answer() if kind == "wrong-argument" else trial.answer  # which shows with strings
    asking = examiner.session.reproduction(request, probe.rows, probe.side, probe.depth, answer)
    return replace(
        finding(kind, " ".join(filter(None, details))),
        board=as_text(probe.rows),
        side=probe.side,
        depth=probe.depth if request == "play" else None,
        expected=list(map(as_text, fault.expected)),
        got=list(map(as_text, fault.got)),
        reproduce=asking,
    )
