"""The trees that Prolog's textbook searches return."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pyoska import api, bridge
from pyoska.bridge.evaluators import Evaluator, plug
from pyoska.notation.boards import Rows
from pyoska.sides import OTHER

MAX_NODES = 100_000


@dataclass
class Node:
    """A searched node, or a pruned or dropped branch, which has no turn and no value."""

    move: str
    chosen: bool
    label: list[str]
    text: str
    turn: str | None = None
    value: float | None = None
    alpha: float | str | None = None
    beta: float | str | None = None
    children: list["Node"] = field(default_factory=list)
    board: Rows | None = None

    @property
    def dropped(self) -> bool:
        return "dropped" in self.label

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"move": self.move or None, "pruned": "pruned" in self.label}
        fields |= {mark: True for mark in ("dropped", "extended") if mark in self.label}
        if self.turn:
            fields |= {"turn": self.turn, "value": self.value, "chosen": self.chosen}
        if self.alpha is not None:
            edges = {"alpha": self.alpha, "beta": self.beta}
            fields |= {name: None if isinstance(x, str) else x for name, x in edges.items()}
        return fields | {"children": [child.as_json() for child in self.children]}


@dataclass
class Tree:
    nodes: list[Node]  # parents first
    line: list[str]
    evaluated: int
    minimax_evaluated: int | None
    summary: list[str]

    def as_json(self) -> dict[str, Any]:
        selective = any({"dropped", "extended"} & set(node.label) for node in self.nodes)
        return {
            "value": self.nodes[0].value,
            "line": self.line,
            "evaluated": self.evaluated,
            "minimax_evaluated": self.minimax_evaluated,
            "tree": self.nodes[0].as_json(),
        } | ({"proven": False} if selective else {})


def add_boards(node: Node, rows: Rows, side: str) -> None:
    """Give each node of an Oska tree its board."""
    node.board = rows
    after = api.legal_moves(rows, side) if node.children else {}
    for child in node.children:
        add_boards(child, after.get(child.move, rows), OTHER[side])


def search_tree(
    game: bridge.Term, options: Mapping[str, object], evaluator: Evaluator[float] | None = None
) -> Tree:
    """What the textbook search does with a game and the options of Prolog's game_tree/3."""
    closure, scorer = plug(evaluator)
    options = {**options, "evaluator": closure}
    line, evaluated, every, summary, rows = bridge.ask("tree", game, options, scorer=scorer)
    nodes: list[Node] = []
    path: list[Node] = []
    for level, move, chosen, *fields in rows:
        nodes.append(Node(move, chosen == "true", *fields))
        path[level:] = [nodes[-1]]
        if level:
            path[-2].children.append(nodes[-1])
    return Tree(nodes, line, evaluated, None if every == "unknown" else every, summary)
