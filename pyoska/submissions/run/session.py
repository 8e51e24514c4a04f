"""Asking one submission for moves, and starting it again when it dies."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyoska.bridge import Term
from pyoska.errors import InputError
from pyoska.notation.arguments import quoted
from pyoska.notation.boards import Rows, read_rows
from pyoska.submissions.find.programs import Program
from pyoska.submissions.run.meter import Usage
from pyoska.submissions.run.process import Failure, Limits, Process

START_UP = 2  # seconds that an interpreter and its libraries may take, however low the limit
MOST_STARTS = 6  # to get past top-level statements that hang or end the process
FAILURES = ("crash", "exits", "reads-input", "memory", "malformed")  # that a host can report
_FOLDER_OR_ADDRESS = re.compile(r"""(?<![^\s('"])(\w:)?[\\/]+([^\s\\/'"]+[\\/]+)+| at 0x\w+""")


@dataclass
class Answer:
    """The boards that came back, or why none did. Notes are slips and remarks, with details."""

    boards: list[Rows] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    failure: Failure | None = None


class Session:
    """Use it in a `with` block. The requests are 'moves' and 'play'."""

    def __init__(self, program: Program, limits: Limits) -> None:
        self.program, self.limits = program, limits
        self.hosted = program.language != "command"
        self.process: Process | None = None
        self.offers = {} if self.hosted else dict(program.wanted)
        self.files: dict[str, str] = {}  # where each function is defined
        self.notes: dict[str, str] = {}
        self.answered: set[str] = set()
        self._warm = self._timed_out = False
        self._spent_before = 0.0
        self._statement = ""  # the place and text of the top-level code that is running

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def spent(self) -> float:
        """The seconds that the program has used itself, over all its starts."""
        return self._spent_before + (self.process.meter.usage.cost if self.process else 0)

    def reply(self, call: str, *question: Any) -> object:
        """Answer one of the calls that course/checking/check.pl lists."""
        self.limits.check_stop()
        if call == "ask":
            before, answer = self.spent, self.ask(*question)
            result: object = Term("boards", (answer.boards,))
            if answer.failure or question[0] not in self.offers:
                result = self._failed(answer.failure) if answer.failure else "not_offered"
            return Term("answer", (result, self._pairs(answer.notes), self.spent - before))
        if call == "load":
            try:
                self.process or self.load()
            except Failure as failure:
                return self._failed(failure)
            offers = [
                Term("offer", (request, name, printable(self.files.get(request, "none"))))
                for request, name in self.offers.items()
            ]
            return Term("loaded", (offers, self._pairs(self.notes)))
        if call == "restart":
            self.close()
        return True

    def _failed(self, failure: Failure) -> Term:
        return Term("failure", (failure.kind, self.tidy(failure.detail)))

    def _pairs(self, notes: dict[str, str]) -> list[Term]:
        return [Term("-", (kind, self.tidy(detail))) for kind, detail in notes.items()]

    def tidy(self, detail: str) -> str:
        """A program's words, without the grader's folders or the addresses of objects."""
        if self.program.root != Path():
            detail = detail.replace(f"{self.program.root}{os.sep}", "")
        return printable(_FOLDER_OR_ADDRESS.sub("", detail))

    def load(self) -> Process:
        """Start the program, without the top-level statements that keep it from starting."""
        if self.program.error:
            raise self.program.error
        if self.program.language == "none":
            raise Failure("no-functions", self.program.problem)
        doubted, starts = False, 0
        while True:
            starts += 1
            try:
                return self._start()
            except Failure as failure:
                self.close()
                if failure.kind == "timeout" and not doubted:
                    doubted = True  # the machine may be to blame, once
                elif self._statement and starts <= MOST_STARTS:
                    self.program.skipped[self._statement] = f"{failure.kind} ({failure.detail})"
                else:
                    kind = "load-error" if failure.kind == "crash" else failure.kind
                    raise Failure(kind, f"while loading: {failure.detail}") from None

    def ask(self, request: str, board: str, side: str, depth: int) -> Answer:
        """The first time-out is believed only if it happens again, on a fresh start."""
        answer = self._ask(request, board, side, depth)
        if answer.failure and answer.failure.kind == "timeout" and not self._timed_out:
            answer = self._ask(request, board, side, depth)
            self._timed_out = answer.failure is not None and answer.failure.kind == "timeout"
        return answer

    def _ask(self, request: str, board: str, side: str, depth: int) -> Answer:
        answer = Answer()
        try:
            process = self.process or self.load()
            if request not in self.offers:
                return answer
            start = process.meter.read()
            process.send(f"{request} {board} {side}" + (f" {depth}" if request == "play" else ""))
            seconds = self.limits.seconds + (0 if self._warm else START_UP)
            line = self._reply(process, answer.notes, start, seconds)
        except Failure as failure:
            self.close()
            return Answer(notes=answer.notes | {"ended": ""}, failure=failure)
        self._warm = True
        if confessed := line.startswith("?" if self.hosted else "?crash "):
            answer.failure = _failure(line)
        elif line == "skip" and request not in self.answered:
            self.offers.pop(request, None)
        elif line == "skip":
            answer.failure = Failure("malformed", "it answers on some boards, and skips others")
        else:
            self.answered.add(request)
            try:
                answer.boards = _boards(line, request, board)
            except InputError as error:
                answer.failure = Failure("malformed", f"{error}, in {line[:120]!r}")
        garbled = answer.failure and not confessed and not self.hosted
        if garbled and not process.settled():  # a command's next line may belong to this answer
            self.close()
            answer.notes["ended"] = ""
        return answer

    def _start(self) -> Process:
        self.close()
        program, self._statement, self._warm = self.program, "", self.hosted
        skipped = program.skipped.copy()  # other sessions of the program add to it
        for statement, cause in skipped.items():
            _note(self.notes, "runs-on-load", f"{statement} was skipped: {cause}")
        places = [statement.partition(": ")[0] for statement in skipped]
        command = program.command + places
        self.process = Process(command, program.folder, self.limits, program.environment)
        if self.hosted:
            seconds = max(self.limits.seconds, START_UP)
            if (line := self._reply(self.process, self.notes, Usage(), seconds)) != "ready":
                self._statement = ""
                raise _failure(line)
        return self.process

    def _reply(self, process: Process, notes: dict[str, str], start: Usage, seconds: float) -> str:
        sign = "!" if self.hosted else "!wrong-name "
        while (line := process.receive(start, seconds)).startswith(sign):
            kind, _, detail = line[1:].partition(" ")
            if kind == "wrong-name":  # which is about the program, and not about one answer
                _note(self.notes, kind, detail)
            elif kind == "at" and notes is self.notes:  # each statement has the limit to itself
                self._statement, start = detail, process.meter.read()
            elif kind == "offers":
                request, name, file = detail.split(" ", 2)
                self.offers[request] = name
                self.files[request] = Path(os.path.relpath(file, self.program.root)).as_posix()
            else:
                _note(notes, kind, detail)
        return line

    def close(self) -> None:
        if self.process:
            self._spent_before = self.spent
            self.process.close()
            self.process = None


def printable(text: str) -> str:
    """A submission's words, with nothing in them that a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in text)


def _note(notes: dict[str, str], kind: str, detail: str) -> None:
    known = notes.get(kind, "")
    if detail not in known and len(known) < 1000:
        known = f"{known}; {detail}" if known else detail
    notes[kind] = known


def _failure(line: str) -> Failure:
    kind, _, detail = line.removeprefix("?").partition(" ")
    return Failure(kind, detail) if kind in FAILURES else Failure("malformed", quoted(line))


def _boards(line: str, request: str, given: str) -> list[Rows]:
    """A board with no pieces left is no board that a user may give, but it is an answer."""
    shape = re.sub("[wb-]", "[wb-]", given)
    boards = [tuple(w.split("/")) if re.fullmatch(shape, w) else read_rows(w) for w in line.split()]
    if any(len(rows) != given.count("/") + 1 for rows in boards):
        raise InputError("the board has another size")
    if request == "play" and len(boards) > 1:
        raise InputError("there is more than one board")
    return boards
