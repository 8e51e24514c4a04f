"""A player that is a Python function, called in this process with no time limit."""

from collections.abc import Callable

from pyoska.bridge import Term, Text
from pyoska.errors import InputError, PrologError
from pyoska.notation.boards import read_rows


class FunctionPlayer:
    def __init__(self, function: Callable[..., object]) -> None:
        self.function, self.has_answered, self.failure = function, False, ""

    def reply(self, _call: str, _request: str, board: str, side: str, depth: int) -> Term:
        return Term("answer", (self._result(board, side, depth), [], 0))

    def _result(self, board: str, side: str, depth: int) -> Term:
        kind = "crash"
        try:
            answer = self.function(board.split("/"), side, depth)
            kind = "illegal-move"
            rows = read_rows(answer)
        except PrologError:
            raise
        except (Exception, SystemExit) as error:
            self.failure = f"{type(error).__name__}: {error}" if kind == "crash" else str(error)
            return Term("failure", (kind, Text(self.failure)))
        self.has_answered = True
        return Term("boards", ([rows],))

    def require_an_answer(self) -> None:
        if self.failure and not self.has_answered:
            name = getattr(self.function, "__name__", "the player")
            raise InputError(f"{name}(board, side, depth) never gave a board: {self.failure}")
