"""A player that is a Python function, called in this process with no time limit."""

import uuid
from collections.abc import Callable

from pyoska.bridge import Term
from pyoska.classroom.run.link import heard
from pyoska.errors import InputError, PrologError
from pyoska.notation.boards import as_text, read_rows


class FunctionPlayer:
    def __init__(self, function: Callable[..., object]) -> None:
        self.function, self.has_answered, self.failure = function, False, ""
        self.key, self.started = uuid.uuid4().hex, False

    def reply(self, order: str, request: str = "") -> Term | str:
        if order == "start":
            self.started = True
            return heard(["!offers play function none", "ready"])
        return heard([self._answer(*request.split()[1:])]) if self.started else "stopped"

    def _answer(self, board: str, side: str, depth: str) -> str:
        kind = "crash"
        try:
            answer = self.function(board.split("/"), side, int(depth))
            kind = "illegal-move"
            rows = read_rows(answer)
        except PrologError:
            raise
        except (Exception, SystemExit) as error:
            self.failure = f"{type(error).__name__}: {error}" if kind == "crash" else str(error)
            return f"?{kind} {self.failure}"
        self.has_answered = True
        return as_text(rows)

    def require_an_answer(self) -> None:
        if self.failure and not self.has_answered:
            name = getattr(self.function, "__name__", "the player")
            raise InputError(f"{name}(board, side, depth) never gave a board: {self.failure}")
