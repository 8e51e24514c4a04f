"""Records which of a student's functions give a number for a board. Runs in its process.

course/explaining/own_values.pl reads the record. course/running/seen_boards.pl recognises a board
in Prolog by the same rule: it flattens into as many cells as the given one, and holds a piece.
"""

import inspect
import itertools
import numbers
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import CodeType, FrameType

MOST_CALLS = 400_000  # far more than a search of the small positions that are watched
MOST_BOARDS = 500  # the letter shows only a few


class TooLong(BaseException):
    """Not an Exception, so that the student's code does not catch it."""


@dataclass
class Call:
    frame: FrameType
    board: str
    place: str  # the line that made the call
    number: int  # how many calls came before it


class Watcher:
    def __init__(self, rows: list[str], folder: str) -> None:
        self.shape, self.folder = list(map(len, rows)), folder + os.sep
        self.stack: list[Call] = []
        self.scored: dict[str, tuple[int, str]] = {}
        self.calls = 0

    def run(self, action: Callable[[], None]) -> None:
        sys.setprofile(self._event)
        try:
            action()
        finally:
            sys.setprofile(None)

    def lines(self) -> list[str]:
        return [line for _, line in self.scored.values()][:MOST_BOARDS]

    def _event(self, frame: FrameType, event: str, result: object) -> None:
        if event == "return" and self.stack and self.stack[-1].frame is frame:
            self._keep(self.stack.pop(), result)
        elif event == "call" and self._is_function(code := frame.f_code):
            self.calls += 1
            if self.calls > MOST_CALLS:
                raise TooLong
            names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            if board := self._board([frame.f_locals.get(name) for name in names]):
                self.stack.append(Call(frame, board, self._caller(frame), self.calls))

    def _keep(self, call: Call, result: object) -> None:
        """Of the calls for one board we keep that with the most calls inside it: the outermost."""
        inside, value = self.calls - call.number, _number(result)
        if value is not None and inside > self.scored.get(call.board, (-1,))[0]:
            name = call.frame.f_code.co_name
            self.scored[call.board] = inside, f"!scored {call.board} {value} {name} {call.place}"

    def _is_function(self, code: CodeType) -> bool:
        """Lambdas, generators and methods such as __hash__ are left out."""
        plain = not code.co_name.startswith(("<", "__"))
        whole = not code.co_flags & inspect.CO_GENERATOR
        return plain and whole and code.co_filename.startswith(self.folder)

    def _caller(self, frame: FrameType) -> str:
        caller = frame.f_back
        while caller and not caller.f_code.co_filename.startswith(self.folder):
            caller = caller.f_back
        if not caller:
            return "the checker"
        return f"{os.path.basename(caller.f_code.co_filename)}, line {caller.f_lineno}"

    def _board(self, values: list[object]) -> str:
        """The first of these that is a board, or else of their attributes, up to two deep."""
        for _ in range(3):
            for value in values:
                cells = _cells(value, levels=2)
                if len(cells) == sum(self.shape) and "?" not in cells and cells.strip("-"):
                    rest = iter(cells)
                    return "/".join("".join(itertools.islice(rest, n)) for n in self.shape)
            values = [part for value in values for part in _attributes(value)]
        return ""


def _attributes(value: object) -> Iterable[object]:
    if isinstance(value, tuple):  # such as (board, side), or a named tuple
        return value
    slots = [getattr(value, name, None) for name in getattr(type(value), "__slots__", ())]
    return [*getattr(value, "__dict__", {}).values(), *slots]


def _cells(value: object, levels: int) -> str:
    """A letter for each cell, with ? for whatever is no cell."""
    if isinstance(value, list | tuple):
        return "".join(_cells(part, levels - 1) for part in value) if levels else "?"
    if isinstance(value, str) and len(value) > 1:
        symbols = [char for char in value.lower() if char in "wb-0._"]
        return "".join(_cells(char, 0) for char in symbols) if levels else "?"
    if isinstance(value, str) and value.lower() in ("w", "b"):
        return value.lower()
    return "-" if value is None or isinstance(value, str | int) else "?"


def _number(result: object) -> str | None:
    """A search often returns its value in a pair, together with a move."""
    parts = result if isinstance(result, tuple | list) and len(result) == 2 else [result]
    found = [x for x in parts if isinstance(x, numbers.Real) and not isinstance(x, bool)]
    return str(found[0]) if len(found) == 1 else None
