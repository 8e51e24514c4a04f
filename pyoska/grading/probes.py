"""A position to ask a submission about, and what the engine knows of it."""

from dataclasses import dataclass, replace
from functools import cached_property

from pyoska import api
from pyoska.comparing import sample
from pyoska.notation.boards import Rows, read_rows
from pyoska.results import is_proven
from pyoska.sides import OTHER


@dataclass(frozen=True)
class Probe:
    rows: Rows
    side: str
    depth: int

    @property
    def size(self) -> int:
        return len(self.rows[0])

    @property
    def bulk(self) -> tuple[int, int, int]:
        """Less for a position that is easier to follow by hand."""
        return self.size, self.depth, sample.piece_count(self.rows)

    def at(self, depth: int) -> "Probe":
        return self if depth == self.depth else replace(self, depth=depth)

    def turned(self) -> "Probe":
        """The same position for the other side."""
        swap = str.maketrans("wb", "bw")
        rows = tuple(row[::-1].translate(swap) for row in reversed(self.rows))
        return Probe(rows, OTHER[self.side], self.depth)

    @cached_property
    def legal(self) -> dict[Rows, str]:
        """The board after each legal move, a forced pass included. Empty if the game is over."""
        return {after: move for move, after in api.legal_moves(self.rows, self.side).items()}

    @property
    def blocked(self) -> bool:
        return self.rows in self.legal

    @property
    def jumps(self) -> set[Rows]:
        return {after for after, move in self.legal.items() if "x" in move}

    @cached_property
    def values(self) -> dict[Rows, int]:
        """By our own rules, best first: each move's value if it wins or loses by force, else 0."""
        results = api.analyse(self.rows, self.side, depth=self.depth)
        return {read_rows(r.board): r.value if is_proven(r.value) else 0 for r in results}

    @cached_property
    def events(self) -> set[str]:
        """What the search can meet: 'pass', 'captured', 'home', 'both_home' and 'deadlock'."""
        return api.events(self.rows, self.side, self.depth)

    @cached_property
    def good(self) -> set[Rows]:
        """The moves that a player may choose. Near a deadlock, that is any legal one."""
        if len(self.legal) == 1 or self.events <= {"pass"} or "deadlock" in self.events:
            return set(self.legal)
        return self._fair(self.depth)

    @cached_property
    def good_if_deeper(self) -> set[Rows]:
        """The moves that a player could choose by counting plies wrongly, or ignoring the depth."""
        furthest = max(self.depth + 2, 2 * self.depth, 4)
        return set().union(*map(self._fair, range(self.depth + 1, furthest + 1)))

    @cached_property
    def sight(self) -> int:
        """How many plies it takes to be sure of a good move."""
        return next((d for d in range(1, self.depth) if self._fair(d) <= self.good), self.depth)

    @cached_property
    def needs(self) -> set[str]:
        """All that a good choice may depend on: the events, and each ply past the first."""
        plies = {f"ply {ply}" for ply in range(2, self.sight + 1)}
        return self.events | plies | ({"home"} if "both_home" in self.events else set())

    @cached_property
    def lesson(self) -> str | None:
        """The most advanced of those needs, which a wrong choice is put down to."""
        if len(self.good) == len(self.legal):
            return None
        for need in ("both_home", "pass", f"ply {self.sight}"):
            if need in self.needs:
                return need
        takes_all = any(OTHER[self.side] not in "".join(after) for after in self.good)
        return "captured" if takes_all else "home"

    def _fair(self, depth: int) -> set[Rows]:
        moves = api.fair_moves(self.rows, self.side, depth)
        return {after for after, move in self.legal.items() if move in moves}
