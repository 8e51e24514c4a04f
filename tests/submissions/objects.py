"""Correct, in another style: it chatters, tosses coins, and reads the open points its own way."""

from __future__ import annotations

import random
from dataclasses import dataclass


@dataclass
class State:
    cells: dict
    turn: str

    @classmethod
    def read(cls, board, turn):
        cells = {}
        for y, row in enumerate(board):
            cells |= {complex(2 * k - len(row), y): cell for k, cell in enumerate(row)}
        return cls(cells, turn)

    def rows(self):
        heights = sorted({z.imag for z in self.cells})
        return ["".join(c for z, c in self.cells.items() if z.imag == y) for y in heights]

    def children(self):
        enemy, ahead = ("b", 1j) if self.turn == "w" else ("w", -1j)
        for z in [z for z, cell in self.cells.items() if cell == self.turn]:
            for d in (ahead + 1, ahead - 1):
                if self.cells.get(z + d) == "-":
                    yield State(self.cells | {z: "-", z + d: self.turn}, enemy)
                if (self.cells.get(z + d), self.cells.get(z + 2 * d)) == (enemy, "-"):
                    yield State(self.cells | {z: "-", z + d: "-", z + 2 * d: self.turn}, enemy)

    def score(self, me, depth):
        rows = self.rows()
        count = {side: "".join(rows).count(side) for side in "wb"}
        home = {"w": rows[-1].count("w"), "b": rows[0].count("b")}
        done = [side for side in "wb" if home[side] == count[side]]
        if len(done) == 2 or 0 in count.values():
            return 9 if count[me] > sum(count.values()) / 2 else -9  # a draw is as bad as a loss
        if done:
            return 9 if done == [me] else -9
        children = list(self.children())
        if not children:  # a pass is free, and a deadlock is lost
            passed = State(self.cells, "b" if self.turn == "w" else "w")
            return passed.score(me, depth) if any(passed.children()) else -9
        if depth == 0:
            return random.random()
        return (max if self.turn == me else min)(c.score(me, depth - 1) for c in children)


def movegen(board, side):
    return [child.rows() for child in State.read(board, side).children()] or [board]


def oskaplayer(board, side, depth):
    print("thinking about", board)
    children = list(State.read(board, side).children())
    if children:
        return max(children, key=lambda child: child.score(side, depth - 1)).rows()


if __name__ == "__main__":
    print(oskaplayer(input().split(), "w", 2))
