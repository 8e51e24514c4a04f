"""From judged answers to the faults that are blamed and the topics that are earned.

Nothing here runs a program or reads a clock. There are three rules:

- A wrong answer is blamed on what its position tests, unless a simpler fault explains it and
  other positions show that the program does get that topic right.
- A choice that a deeper search would make is blamed on rule 9 alone.
- A topic is earned if nothing is blamed on it, and at least half of the core's size 4 positions
  that test it were answered rightly.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pyoska.grading.judge import Fault, search_kind
from pyoska.grading.kinds import CHOICE_TOPICS, MOVE_TOPICS, TOPICS, topic_of
from pyoska.grading.paper import core
from pyoska.grading.probes import Probe
from pyoska.submissions.run.session import Answer

LESSON_TOPICS = {"captured": "rule 5", "home": "rule 6", "both_home": "rule 7", "pass": "rule 4"}
_SPECIAL = ("pass", "both_home")
# A fault of the first kind is a guess at a cause, and gives way to any of the others.
GUESSES = {
    "overlooked-step": ("needless-pass",),
    "overlooked-jump": ("needless-pass",),
    "forced-capture": ("missing-step",),
    "several-plies": ("chained-jump",),
}


@dataclass(frozen=True)
class Trial:
    request: str
    probe: Probe
    answer: Answer
    faults: Sequence[Fault]

    @property
    def legal(self) -> bool:
        return any(after in self.probe.legal for after in self.answer.boards)

    @property
    def misjudged(self) -> bool:
        """It chose a legal move that it should not have."""
        return self.request == "play" and self.legal and bool(self.faults)

    @property
    def overshot(self) -> bool:
        """It chose wrongly, but as a deeper search might."""
        return self.misjudged and self.answer.boards[0] in self.probe.good_if_deeper


class Blame(NamedTuple):
    trial: Trial
    fault: Fault
    after: str | None = None  # the topic of a fault that it may follow from


def blame(trials: Sequence[Trial], too_deep: bool) -> dict[str, list[Blame]]:
    """The wrong answers of each kind. `too_deep` is whether the traps show it looking too far."""
    blamed: dict[str, list[Blame]] = defaultdict(list)
    seen = {(t.request, f.kind) for t in trials if not t.probe.blocked for f in t.faults}
    kinds = {kind for _, kind in seen}
    for trial, fault in ((t, f) for t in trials if not t.misjudged for f in t.faults):
        kind = fault.kind
        if trial.probe.blocked and trial.answer.failure and (trial.request, kind) not in seen:
            kind = "crash-when-blocked" if kind == "crash" else "fails-when-blocked"
        if not kinds.intersection(GUESSES.get(kind, ())):
            blamed[kind].append(Blame(trial, fault))
    wrong_moves = min({str(topic_of(kind)) for kind in blamed} & set(MOVE_TOPICS), default=None)
    choices = [trial for trial in trials if trial.request == "play" and trial.legal]
    for kind, trial, after in _wrong_choices(choices, too_deep):
        blamed[kind].append(Blame(trial, trial.faults[0], after or wrong_moves))
    return blamed


def _wrong_choices(
    choices: Sequence[Trial], too_deep: bool
) -> Iterator[tuple[str, Trial, str | None]]:
    """Each one's kind, and the topic of a simpler fault that it may follow from."""
    wrong = [trial for trial in choices if trial.misjudged]
    firm = [trial.probe for trial in wrong if not trial.overshot]
    failed = {(str(probe.lesson), frozenset(probe.needs)) for probe in firm}

    def cause(probe: Probe) -> str | None:
        """The topic of a lesson that this position needs, and that was failed without its own."""
        simpler = (n for n, needs in failed if n in probe.needs and probe.lesson not in needs)
        return min({_topic(lesson) for lesson in simpler} - {_topic(probe.lesson)}, default=None)

    # What is itself explained explains nothing else.
    failed = {(str(probe.lesson), frozenset(probe.needs)) for probe in firm if not cause(probe)}
    failed_topics = {_topic(probe.lesson) for probe in firm}

    def only_depth_explains(trial: Trial) -> bool:
        return _topic(trial.probe.lesson) not in failed_topics and not cause(trial.probe)

    # If all such choices involve a pass or rule 7, then it is that which the program gets wrong.
    overshoots = any(only_depth_explains(t) and t.probe.lesson not in _SPECIAL for t in wrong)
    asked = {trial.probe for trial in choices}.intersection(core("play"))
    # Where a simpler fault could be the cause, a topic stands or falls by the core.
    in_doubt = {_topic(trial.probe.lesson) for trial in wrong if trial.probe in asked}
    in_doubt -= {_topic(probe.lesson) for probe in asked if probe.lesson and not cause(probe)}
    for trial in wrong:
        if trial.overshot and too_deep:
            yield "too-deep", trial, None
        elif overshoots and only_depth_explains(trial):
            yield search_kind(trial.probe), trial, None
        elif not cause(trial.probe) or _topic(trial.probe.lesson) in in_doubt:
            yield trial.faults[0].kind, trial, cause(trial.probe)


def shown(trials: Sequence[Trial], requests: Sequence[str]) -> set[str]:
    """The topics that these functions were seen to get right."""
    by_question = {(trial.request, trial.probe): trial for trial in trials}
    topics: set[str] = set()
    working = []
    for request in requests:
        small = [probe for probe in core(request) if probe.size == 4]
        answers = [by_question.get((request, probe)) for probe in small]
        if sum(bool(t and t.legal and not t.probe.blocked) for t in answers) < len(small) / 10:
            continue  # what a function gets right by never moving is no evidence
        working.append(request)
        tally: dict[str, list[bool]] = defaultdict(list)
        for probe, trial in zip(small, answers, strict=True):
            for topic in _tested(request, probe):
                tally[topic].append(trial is not None and _right(trial, topic))
        right = {topic for topic, results in tally.items() if 2 * sum(results) >= len(results)}
        if request == "moves" and "play" in requests:
            right -= {"rule 4", "rule 8"}  # it is the player that has to pass
        if request == "play" and not any(map(_declines_a_capture, answers)):
            right -= {"rule 3"}
        topics |= right
    all_work = working and set(working) == {trial.request for trial in trials}
    return topics | ({"interface", "running"} if all_work else set())


def at_stake(require: str | None) -> list[str]:
    """The topics that carry a point."""
    return [topic for topic in TOPICS if require != "movegen" or topic not in CHOICE_TOPICS]


def _tested(request: str, probe: Probe) -> set[str]:
    jumps, steps = probe.jumps, probe.legal.keys() - probe.jumps
    if probe.blocked:
        return {"rule 8"} if request == "play" else {"rule 4", "rule 8"}
    if steps and jumps:  # a player shows only the move that it picks
        moves = set(MOVE_TOPICS) if request == "moves" else {"rule 3"}
    else:
        moves = {"rule 1" if steps else "rule 2"}
    choice = {_topic(probe.lesson)} if request == "play" and probe.lesson else set()
    return choice | (moves if probe.depth == 1 else set())


def _declines_a_capture(trial: Trial | None) -> bool:
    if not (trial and trial.legal and trial.probe.jumps):
        return False
    return trial.answer.boards[0] not in trial.probe.jumps


def _right(trial: Trial, topic: str) -> bool:
    if trial.request == "moves":
        readable = not trial.answer.failure and (trial.probe.blocked or trial.legal)
        return readable and all(topic_of(fault.kind) != topic for fault in trial.faults)
    if topic in MOVE_TOPICS:
        return trial.legal
    return not trial.faults or trial.overshot


def _topic(lesson: str | None) -> str:
    return LESSON_TOPICS.get(str(lesson), "rule 9")
