"""Records which of a student's functions give a number for a board. Runs in its process.

course/explaining/watching.pl reads the record, and draws every conclusion.
"""

import inspect
import math
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

MOST_EVENTS = 400_000  # far more than a search of the small positions that are watched


class TooLong(BaseException):
    """Not an Exception, so that the student's code does not catch it."""


@dataclass
class Call:
    """A call that holds a board. `outer` is the nearest such call round it."""

    code: CodeType
    board: str
    outer: "Call | None"
    value: float | None = None


class Watcher:
    def __init__(self, rows: list[str], folder: str) -> None:
        self.shape, self.folder = list(map(len, rows)), folder + os.sep
        self.calls: list[Call] = []
        self.stack: list[tuple[FrameType, Call]] = []
        self.own: dict[CodeType, bool] = {}
        self.events = 0

    def run(self, action: Callable[[], None]) -> None:
        sys.setprofile(self._event)
        try:
            action()
        finally:
            sys.setprofile(None)

    def lines(self) -> list[str]:
        """Each different call that gave a number, with the nearest such call round it."""
        lines = {}
        for call in (call for call in self.calls if call.value is not None):
            outer = call.outer
            while outer and outer.value is None:
                outer = outer.outer
            around = f"{outer.code.co_name} {outer.board}" if outer else "none none"
            place = f"{os.path.basename(call.code.co_filename)}, line {call.code.co_firstlineno}"
            lines[f"!scored {call.code.co_name} {call.board} {call.value} {around} {place}"] = True
        return list(lines)

    def _event(self, frame: FrameType, event: str, result: object) -> None:
        if event == "return" and self.stack and self.stack[-1][0] is frame:
            self.stack.pop()[1].value = _number(result)
        elif event == "call" and self._is_own(code := frame.f_code):
            self.events += 1
            if self.events > MOST_EVENTS:
                raise TooLong
            values = frame.f_locals
            for name in code.co_varnames[: code.co_argcount]:
                if board := self._board(values.get(name), inside=True):
                    self.calls.append(Call(code, board, self.stack[-1][1] if self.stack else None))
                    self.stack.append((frame, self.calls[-1]))
                    break

    def _is_own(self, code: CodeType) -> bool:
        """Lambdas, generators and methods such as __hash__ are left out."""
        if code not in self.own:
            plain = code.co_name[0] != "<" and not code.co_name.startswith("__")
            whole = not code.co_flags & inspect.CO_GENERATOR
            self.own[code] = plain and whole and code.co_filename.startswith(self.folder)
        return self.own[code]

    def _board(self, value: Any, inside: bool) -> str:
        """The board that a value is, or that is the only one among its attributes."""
        if isinstance(value, list | tuple) and len(value) == len(self.shape):
            try:
                rows = list(map("".join, value))
            except TypeError:
                return ""
            return "/".join(rows) if list(map(len, rows)) == self.shape else ""
        parts = vars(value).values() if inside and hasattr(value, "__dict__") else ()
        boards = {self._board(part, inside=False) for part in parts} - {""}
        return boards.pop() if len(boards) == 1 else ""


def _number(result: object) -> float | None:
    """A search often returns its value in a pair, together with a move."""
    parts = result if isinstance(result, tuple | list) and len(result) == 2 else [result]
    numbers = [x for x in parts if isinstance(x, int | float) and not isinstance(x, bool)]
    if len(numbers) != 1 or numbers[0] != numbers[0]:
        return None
    return (
        numbers[0] if abs(numbers[0]) < 1e300 else math.copysign(1e300, 1 if numbers[0] > 0 else -1)
    )
