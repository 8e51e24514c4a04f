"""Carries the lines between one submission and course/running/session.pl, which reads them."""

import os
import re
from pathlib import Path
from typing import Any

from pyoska.bridge import Term, Text
from pyoska.classroom.find.programs import Program
from pyoska.classroom.run.meter import Usage
from pyoska.classroom.run.process import Failure, Limits, Process
from pyoska.classroom.run.workspace import Workspace
from pyoska.errors import InputError
from pyoska.notation.boards import as_text, read_rows

START_UP = 2  # seconds that an interpreter and its libraries may take, however low the limit
PROLOG_TAG = b"oska-host "  # begins each line of course/running/host.pl
_FOLDER_OR_ADDRESS = re.compile(r"""(?<![^\s('"])(\w:)?[\\/]+([^\s\\/'"]+[\\/]+)+| at 0x\w+""")


def heard(lines: list[str], seconds: float = 0) -> Term:
    return Term("heard", (list(map(Text, lines)), seconds))


class Link:
    """Use it in a `with` block. With `playing`, a lone evaluator plays under our search."""

    def __init__(self, program: Program, limits: Limits, playing: bool = False) -> None:
        self.program, self.limits, self.playing = program, limits, playing
        self.hosted = program.language != "command"
        self.process: Process | None = None
        self.workspace: Workspace | None = None
        self._warm = False

    def __enter__(self) -> "Link":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        if self.workspace:
            self.workspace.remove()

    def reply(self, order: str, argument: Any = None) -> object:
        self.limits.check_stop()
        if order in ("start", "stop"):
            self.close()
        if order == "stop":
            return True
        if order == "ask" and not self.process:
            return "stopped"
        lines: list[str] = []
        before = self._spent()
        try:
            (self._start if order == "start" else self._ask)(argument, lines)
        except Failure as failure:
            lines += ["!ended", f"?{failure.kind} {failure.detail}"]
        spent = self._spent() - before
        if "!ended" in lines:
            self.close()
        return heard(list(map(self._tidy, lines)), spent)

    def _spent(self) -> float:
        return self.process.meter.usage.cost if self.process else 0

    def _start(self, skip: list[str], lines: list[str]) -> None:
        program = self.program
        if program.error:
            raise program.error
        if program.language == "none":
            raise Failure("no-functions", program.problem)
        if program.rivals:
            lines.append(f"!several-files not checked: {', '.join(program.rivals)}")
        command = program.command
        if self.hosted:
            command = [*command, "play" if self.playing else "check", *program.arguments, *skip]
        if program.language == "prolog":
            command.insert(len(program.command), f"{self.limits.megabytes}")
        tag = PROLOG_TAG if program.language == "prolog" else b""
        own = self.workspace = self.workspace or Workspace(program.source)
        command, folder = list(map(own.in_copy, command)), Path(own.in_copy(str(program.folder)))
        self.process = Process(command, folder, own, self.limits, program.environment, tag)
        self._warm = self.hosted
        if self.hosted:
            self._listen(self.process, Usage(), max(self.limits.seconds, START_UP), lines)
        else:
            lines += [f"!offers {request} {name} none" for request, name in program.wanted.items()]
            lines.append("ready")

    def _ask(self, request: str, lines: list[str]) -> None:
        assert self.process
        start = self.process.meter.read()
        self.process.send(request)
        self._listen(
            self.process, start, self.limits.seconds + (0 if self._warm else START_UP), lines
        )
        self._warm = True
        if not self.hosted and lines[-1] != "skip" and not lines[-1].startswith("?crash "):
            line = lines.pop()
            try:
                lines.append(" ".join(_plain(word) for word in line.split()))
            except InputError as error:
                # A command's next line may still belong to this answer.
                lines += [] if self.process.settled() else ["!ended"]
                lines.append(f"?malformed {error}, in {line[:120]!r}")

    def _listen(self, process: Process, start: Usage, seconds: float, lines: list[str]) -> None:
        while True:
            lines.append(process.receive(start, seconds))
            if not lines[-1].startswith("!" if self.hosted else "!wrong-name "):
                return
            if lines[-1].startswith("!at"):  # each top-level statement has the limit to itself
                start = process.meter.read()

    def _tidy(self, line: str) -> str:
        """A program's words, without the grader's folders or the addresses of objects."""
        if not line.startswith(("!", "?")):
            return line
        if self.workspace and self.program.source:
            line = line.replace(str(self.workspace.copy), str(self.program.source))
        if line.startswith("!offers ") and self.hosted and not line.endswith(" none"):
            *words, file = line.split(" ", 3)
            inside = os.path.relpath(self.program.folder / file, self.program.root)
            return printable(" ".join([*words, Path(inside).as_posix()]))
        if self.program.root != Path():
            line = line.replace(f"{self.program.root}{os.sep}", "")
        return printable(_FOLDER_OR_ADDRESS.sub("", line))

    def close(self) -> None:
        if self.process:
            self.process.close()
            self.process = None


def printable(text: str) -> str:
    """A submission's words, with nothing in them that a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in text)


def _plain(word: str) -> str:
    """Rows with slashes go to the judge as they are, whatever their shape and pieces."""
    return word if re.fullmatch("[wb-]*(/[wb-]*)+", word) else as_text(read_rows(word))
