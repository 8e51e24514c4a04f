"""Asking one submission for moves, and starting it again when it dies."""

import shlex
import time
from dataclasses import dataclass, field

from pyoska.errors import InputError
from pyoska.grading.kinds import KINDS, REMARKS
from pyoska.grading.process import Failure, Limits, Process
from pyoska.grading.programs import Program
from pyoska.notation.arguments import quoted
from pyoska.notation.boards import Rows, as_prolog, as_text, read_rows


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
        self.starts = 0
        self.answered: set[str] = set()
        self.offers = {} if self.hosted else {"moves": "moves", "play": "play"}
        self.notes: dict[str, str] = {}

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(self) -> Process:
        """Start the program. If loading all of it fails, try again without the parts that fail."""
        if self.program.language == "none":
            raise Failure(
                "no-functions", "there is no Python or Prolog file; unpack it, or see --command"
            )
        try:
            return self._start(whole=not self.program.lenient)
        except Failure as failure:
            if not self.hosted:
                raise
            try:
                process = self._start(whole=False)
            except Failure:
                kind = "load-error" if failure.kind == "crash" else failure.kind
                raise Failure(kind, f"while loading: {failure.detail}") from None
            self.program.lenient = True
            self.notes["runs-on-load"] = f"{failure.kind}: {failure.detail}"
            return process

    def ask(self, request: str, rows: Rows, side: str, depth: int) -> Answer:
        answer = Answer()
        try:
            process = self.process or self.load()
            process.send(_request_line(request, rows, side, depth))
            line = self._reply(process, answer.notes)
        except Failure as failure:
            self.close()
            return Answer(failure=failure)
        if self.hosted and line.startswith("?"):
            answer.failure = _failure(line)
        elif line == "skip" and request not in self.answered:
            self.offers.pop(request, None)
        elif line == "skip":
            answer.failure = Failure("malformed", "it said skip to a request that it does offer")
        else:
            self.answered.add(request)
            try:
                answer.boards = _boards(line, request, len(rows))
            except InputError as error:
                answer.failure = Failure("malformed", f"{error}, in {line[:120]!r}")
                if not self.hosted:  # its next line may belong to this answer
                    self.close()
        return answer

    def reproduction(self, request: str, rows: Rows, side: str, depth: int) -> str:
        """One line in the program's own language that asks the same."""
        name = self.offers.get(request, request)
        if self.program.language == "python":
            return f"{name}({list(rows)}, {side!r}{f', {depth}' if request == 'play' else ''})"
        if self.program.language == "prolog":
            return f"{name}({as_prolog(rows)}, {side}, {depth}, Move)."
        line = _request_line(request, rows, side, depth)
        return f"echo '{line}' | {shlex.join(self.program.command)}"

    def _start(self, whole: bool) -> Process:
        self.close()
        self.starts += 1
        mode = ["whole" if whole else "lenient"] if self.hosted else []
        self.process = Process(self.program.command + mode, self.program.folder, self.limits)
        if self.hosted and (line := self._reply(self.process, self.notes)) != "ready":
            raise _failure(line)
        return self.process

    def _reply(self, process: Process, notes: dict[str, str]) -> str:
        deadline = time.monotonic() + self.limits.seconds
        while (line := process.receive(deadline)).startswith("!") and self.hosted:
            kind, _, detail = line[1:].partition(" ")
            if kind == "offers":
                request, _, name = detail.partition(" ")
                self.offers[request] = name
            elif kind in KINDS or kind in REMARKS:
                notes[kind] = "; ".join(
                    dict.fromkeys([*notes.get(kind, detail).split("; "), detail])
                )
        return line

    def close(self) -> None:
        if self.process:
            self.process.close()
            self.process = None


def _request_line(request: str, rows: Rows, side: str, depth: int) -> str:
    return f"{request} {as_text(rows)} {side}" + (f" {depth}" if request == "play" else "")


def _failure(line: str) -> Failure:
    kind, _, detail = line.removeprefix("?").partition(" ")
    return Failure(kind, detail) if kind in KINDS else Failure("malformed", quoted(line))


def _boards(line: str, request: str, height: int) -> list[Rows]:
    boards = [read_rows(word) for word in line.split()]
    if any(len(rows) != height for rows in boards):
        raise InputError("the board has another size")
    if request == "play" and len(boards) > 1:
        raise InputError("there is more than one board")
    return boards
