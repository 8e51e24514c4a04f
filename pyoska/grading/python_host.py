"""Runs as a script of its own, and puts one Python submission behind the line protocol.

Its arguments are a file, the wanted name and the nearest name in that file, for the player and
then for the move generator; `own` or `shared` for the folder; and `whole` or `lenient` for the way
to load it. Beyond the documented protocol it sends notes, `!KIND detail`, and failures in place
of an answer, `?KIND detail`.
"""

import contextlib
import io
import os
import re
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from pyoska.grading.python_loader import Loader
else:  # as a sibling, so that the submission's process does not load pyoska
    from python_loader import Loader

HERE = os.path.dirname(__file__)
OUTPUT_KEPT = 20_000


class WantsInput(BaseException):
    """Not an Exception, so that a loop that retries on errors does not swallow it."""


class NoKeyboard(io.StringIO):
    def read(self, *_: object) -> NoReturn:
        raise WantsInput

    readline = readlines = read


class Printed(io.RawIOBase):
    """Lies under sys.stdout, and keeps the end of what is printed."""

    end = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.end = (self.end + bytes(data))[-OUTPUT_KEPT:]
        return len(data)

    def fileno(self) -> int:
        return 1

    def take(self) -> str:
        with contextlib.suppress(ValueError, OSError, AttributeError):
            sys.stdout.flush()
        text, self.end = self.end.decode(errors="replace"), b""
        return text


class Host:
    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0))
        self.replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        sys.stdin = NoKeyboard()
        self.functions: dict[str, Callable[..., object]] = {}
        self.printed = Printed()
        self.stdout = sys.stdout = io.TextIOWrapper(io.BufferedWriter(self.printed), "utf-8")

    def send(self, line: str) -> None:
        self.replies.write(" ".join(line.split())[:50_000] + "\n")

    def called(self, function: Callable[..., object], *arguments: object) -> Any:
        self.printed.take()
        result = function(*arguments)
        if isinstance(result, Iterator | set | frozenset):
            self.send("!not-a-list")
            return list(result)
        return result

    def load(self, arguments: list[str]) -> None:
        loader = Loader(shared=arguments[-2] == "shared", lenient=arguments[-1] == "lenient")
        for request, at in (("play", 0), ("moves", 3)):
            file, wanted, nearest = arguments[at : at + 3]
            module = loader.load(file)
            if self.printed.take():
                self.send("!prints")
            for name in (wanted, nearest):
                if callable(getattr(module, name, None)):
                    self.functions[request] = getattr(module, name)
                    self.send(f"!offers {request} {name}")
                    if name != wanted:
                        self.send(f"!wrong-name {name} should be {wanted}")
                    break
        self.send("ready")

    def answer(self, request: str, board: str, side: str, *depth: str) -> None:
        function, rows, more = self.functions[request], board.split("/"), [int(d) for d in depth]
        try:
            result = self.called(function, rows[:], side, *more)
        except (TypeError, AttributeError) as error:
            try:
                result = self.called(function, [list(row) for row in rows], side, *more)
            except Exception:
                raise error from None
            self.send("!wrong-argument")
        printed = self.printed.take()
        if result is None and (boards := printed_boards(printed, len(rows))):
            self.send("!printed-answer")
            return self.send(" ".join(boards[-1:] if request == "play" else boards))
        if printed:
            self.send("!prints")
        found = [] if result is None else self.boards(result, many=request == "moves")
        self.send(f"?malformed {show(result)}" if found is None else " ".join(found))

    def boards(self, result: Any, many: bool) -> list[str] | None:
        """The boards in a result, or None if it holds something else."""
        if result in ([], (), "", False):
            return []
        items = result if many and isinstance(result, list | tuple) else [result]
        found = [board_text(item) for item in items]
        if not all(found):
            return None
        for item, text in zip(items, found, strict=True):
            if not isinstance(item, list | tuple) or list(item) != text.split("/"):
                self.send(f"!wrong-result {show(item)} is not a list of strings of w, b and -")
                break
            if isinstance(item, tuple):
                self.send("!not-a-list")
                break
        return found

    def serve(self, arguments: list[str]) -> None:
        self.guarded(self.load, arguments)
        for line in self.requests:
            self.guarded(self.answer, *line.split())

    def guarded(self, action: Callable[..., None], *arguments: object) -> None:
        try:
            action(*arguments)
        except BaseException as error:
            kinds = {WantsInput: "reads-input", SystemExit: "exits", MemoryError: "memory"}
            self.send(f"?{kinds.get(type(error), 'crash')} {describe(error)}")


def board_text(value: Any, unwrap: bool = True) -> str:
    """A board in slash notation, dug out of a wrapper if need be. Empty if there is none."""
    rows = re.split(r"[/\n]", value.strip()) if isinstance(value, str) else value
    if isinstance(rows, list | tuple) and all(isinstance(r, str | list | tuple) for r in rows):
        text = "/".join("".join(map(str, row)) for row in rows).lower()
        if re.fullmatch(r"[-wb0._]+(/[-wb0._]+){2,}", text):
            return re.sub(r"[0._]", "-", text)
    if not unwrap:
        return ""
    if isinstance(value, list | tuple):
        parts = list(value)
    elif isinstance(value, dict):
        parts = list(value.values())
    else:
        parts = [getattr(value, name, None) for name in dir(value) if not name.startswith("__")]
    inside = {board_text(part, unwrap=False) for part in parts} - {""}
    return inside.pop() if len(inside) == 1 else ""


def printed_boards(text: str, height: int) -> list[str]:
    """The boards in some output, whether printed as lists or a row to a line."""
    cells = re.sub(r"'(.)'(, )?", r"\1", text)
    cells = re.sub(r"(?<![^\s])([-wb]) +(?=[-wb](\s|$))", r"\1", cells)
    rows = re.findall(r"(?<![\w-])[-wb]{2,}(?![\w-])", cells)
    if len(rows) % height:
        rows = rows[-height:] if len(rows) > height else []
    return ["/".join(rows[at : at + height]) for at in range(0, len(rows), height)]


def show(value: object) -> str:
    printer = reprlib.Repr()
    printer.maxlist = printer.maxtuple = 13
    return re.sub(r" at 0x\w+", "", printer.repr(value))[:200]


def describe(error: BaseException) -> str:
    frames = [
        f
        for f in traceback.extract_tb(error.__traceback__)
        if not f.filename.startswith((HERE, "<"))
    ]
    place = f"{os.path.basename(frames[-1].filename)}, line {frames[-1].lineno}" if frames else ""
    if isinstance(error, WantsInput):
        return place
    where = f" ({place})" if place and not isinstance(error, SyntaxError) else ""
    return f"{type(error).__name__}: {str(error)[:200]}{where}"


if __name__ == "__main__":
    if sys.path[0] == HERE:
        del sys.path[0]
    Host().serve(sys.argv[1:])
