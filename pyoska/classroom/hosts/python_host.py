"""Runs as a script of its own, and puts one Python submission behind the line protocol.

Its arguments are `check` or `play`; a file, the wanted name and the nearest name in that file,
for the player and then for the move generator;
`own` or `shared` for the folder; and the places of top-level statements to skip.
course/running/session.pl describes the lines that it sends.
"""

import contextlib
import io
import os
import random
import re
import reprlib
import sys
import types
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from pyoska.classroom.hosts.python_answers import board_text, printed_boards
    from pyoska.classroom.hosts.python_loader import Loader, WantsInput, describe, place_of
    from pyoska.classroom.hosts.python_watcher import Watcher
else:  # as siblings, so that the submission's process does not load pyoska
    from python_answers import board_text, printed_boards
    from python_loader import Loader, WantsInput, describe, place_of
    from python_watcher import Watcher

HERE = os.path.dirname(__file__)
OUTPUT_KEPT = 50_000


class NoKeyboard(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _: Any) -> NoReturn:
        raise WantsInput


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
        sys.stdin = io.TextIOWrapper(io.BufferedReader(NoKeyboard()), "utf-8")
        self.functions: dict[str, Callable[..., object]] = {}
        self.wants_lists: set[str] = set()
        self.waiting: list[str] | None = None
        self.folder = os.getcwd()
        self.printed = Printed()
        self.stdout = sys.stdout = io.TextIOWrapper(io.BufferedWriter(self.printed), "utf-8")

    def send(self, line: str) -> None:
        if self.waiting is not None:
            return self.waiting.append(line)
        self.replies.write(re.sub(r"[\r\n]+", " ", line)[:50_000] + "\n")

    def called(self, function: Callable[..., object], *arguments: object) -> Any:
        self.printed.take()
        result = function(*arguments)
        if isinstance(result, Iterator | set | frozenset):
            self.send(f"!not-a-list a {type(result).__name__}")
            return list(result)
        return result

    def load(self, use: str, arguments: list[str]) -> None:
        self.send(f"!version Python {sys.version.split()[0]}")
        random.seed(0)
        loader = Loader(arguments[6] == "shared", arguments[7:], self.send)
        main = loader.load(arguments[0])
        if not self.offer("play", main, *arguments[1:3]) and use == "play":
            if self.offer("play", main, "evaluate"):
                self.functions["play"] = partial(self.search, self.functions["play"])
        if not self.offer("moves", main, arguments[4]):
            try:
                self.offer("moves", loader.load(arguments[3]), *arguments[4:6])
            except Exception as error:
                self.send(f"!load-error {describe(error)}")
        if self.printed.take():
            self.send("!prints")
        self.send("ready")

    def search(self, evaluate: Any, board: list[str], side: str, depth: int) -> list[str]:
        """A lone evaluator plays under our search."""
        from pyoska import search

        return search(board, side, depth=depth, evaluator=evaluate).board

    def offer(self, request: str, module: types.ModuleType, *names: str) -> bool:
        name = next((name for name in names if callable(getattr(module, name, None))), None)
        if name is None:
            return False
        function = self.functions[request] = getattr(module, name)
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        own = code and code.co_filename.startswith(os.getcwd() + os.sep)
        self.send(
            f"!offers {request} {name} {code.co_filename if code and own else module.__file__}"
        )
        return True

    def result(self, request: str, rows: list[str], *more: object) -> Any:
        """What the function gives for rows as strings, or else for rows as lists."""
        try:
            return self.called(self.functions[request], rows[:], *more)
        except (TypeError, AttributeError) as error:
            try:
                result = self.called(self.functions[request], list(map(list, rows)), *more)
            except Exception:
                if request not in self.wants_lists:
                    raise error from None
                self.send("!as-lists")
                raise
            self.wants_lists.add(request)
            self.send("!as-lists")
            self.send(f"!wrong-argument {describe(error)}")
            return result

    def answer(self, request: str, board: str, side: str, *depth: str) -> None:
        random.seed(board)  # so that the same program always gives the same answer
        rows = board.split("/")
        result = self.result(request, rows, side, *map(int, depth))
        printed = self.printed.take()
        if "pyoska" in sys.modules:
            self.send("!uses-our-library")
        if result is None and (boards := printed_boards(printed, rows)):
            self.send("!printed-answer")
            return self.send(" ".join(boards[-1:] if request == "play" else boards))
        if result is None and printed.count("\n") >= len(rows):
            self.send("!printed-answer what it prints cannot be read, so its logic is not checked")
        elif printed:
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

    def serve(self, line: str) -> None:
        request, *words = line.split()
        self.guarded(*((self.watch,) if request == "watch" else (self.answer, request)), *words)

    def watch(self, request: str, board: str, *words: str) -> None:
        """The record goes before the answer's own lines, which wait for it."""
        watcher = Watcher(board.split("/"), self.folder)
        self.waiting = []
        try:
            watcher.run(lambda: self.answer(request, board, *words))
        finally:
            lines, self.waiting = watcher.lines() + self.waiting, None
            for line in lines:
                self.send(line)

    def guarded(self, action: Callable[..., None], *arguments: object) -> None:
        try:
            action(*arguments)
        except BaseException as error:
            kinds = {WantsInput: "reads-input", SystemExit: "exits", MemoryError: "memory"}
            if place := place_of(error):
                self.send(f"!place {place}")
            self.send(f"?{kinds.get(type(error), 'crash')} {describe(error)}")


def show(value: object) -> str:
    printer = reprlib.Repr()
    printer.maxlist = printer.maxtuple = 13
    printer.maxother = 100
    return printer.repr(value)[:200]


if __name__ == "__main__":
    if sys.path[0] == HERE:
        del sys.path[0]
    host = Host()
    host.guarded(host.load, sys.argv[1], sys.argv[2:])
    for line in host.requests:
        host.serve(line)
