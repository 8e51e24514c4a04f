"""A game in progress, for the terminal and the web board. Its legal moves come from the engine."""

import re
from dataclasses import dataclass

from pyoska import engine
from pyoska.arguments import OTHER, SIDE_NAMES, quoted
from pyoska.errors import GameOverError, InputError
from pyoska.notation import Rows
from pyoska.render import describe_outcome


@dataclass(frozen=True)
class Turn:
    """A position, its legal moves with the board after each, and the move that led to it."""

    rows: Rows
    side: str
    legal: dict[str, Rows]
    last_move: str | None

    @classmethod
    def at(cls, rows: Rows, side: str, last_move: str | None = None) -> "Turn":
        legal = {move: tuple(after) for move, after in engine.legal_moves(rows, side).items()}
        return cls(rows, side, legal, last_move)

    def after(self, move: str) -> "Turn":
        """The next turn. The move may be written loosely, and a wrong one is explained."""
        move = self._read(move)
        return Turn.at(self.legal[move], OTHER[self.side], move)

    def ending(self) -> str | None:
        """Who won and why, once the game is over."""
        return None if self.legal else describe_outcome(self.rows, str(engine.outcome(self.rows)))

    def _read(self, text: str) -> str:
        if not self.legal:
            raise GameOverError
        if text.strip().lower() == "pass":
            if "pass" in self.legal:
                return "pass"
            raise InputError("only a side with no move may pass")
        pattern = r"\s*([0-9]{1,4})\s*[-x:,\s\u00d7\u2013]\s*([0-9]{1,4})\s*"
        if not (squares := re.fullmatch(pattern, text, re.IGNORECASE)):
            raise InputError(f"{quoted(text)} is not a move such as 4-7 or 6x10")
        start, end = map(int, squares.groups())
        for move in (f"{start}-{end}", f"{start}x{end}"):
            if move in self.legal:
                return move
        raise InputError(self._objection(start, end))

    def _objection(self, start: int, end: int) -> str:
        cells = "".join(self.rows)
        if not (1 <= start <= len(cells) and 1 <= end <= len(cells)):
            return f"the squares run from 1 to {len(cells)}"
        if cells[start - 1] != self.side:
            return f"{SIDE_NAMES[self.side]} has no piece on {start}"
        if cells[end - 1] != "-":
            return f"square {end} is not empty"
        options = [move for move in self.legal if re.match(f"{start}[-x]", move)]
        can = f"it can play {' or '.join(options)}" if options else "it is blocked"
        return f"the piece on {start} cannot reach {end}; {can}"
