"""The trees that Prolog's textbook searches return."""

from dataclasses import dataclass, field
from typing import Any

from pyoska import bridge
from pyoska.bridge.evaluators import Evaluator, plug

MAX_NODES = 100_000


@dataclass
class Node:
    """A searched node, or a pruned branch, which has no turn and no value."""

    move: str
    chosen: bool
    label: list[str]
    text: str
    turn: str | None = None
    value: float | None = None
    alpha: float | str | None = None
    beta: float | str | None = None
    children: list["Node"] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"move": self.move or None, "pruned": self.turn is None}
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
        return {
            "value": self.nodes[0].value,
            "line": self.line,
            "evaluated": self.evaluated,
            "minimax_evaluated": self.minimax_evaluated,
            "tree": self.nodes[0].as_json(),
        }


def search_tree(
    game: bridge.Term, evaluator: Evaluator[float] | None = None, **options: object
) -> Tree:
    """What the textbook search does with a game and the options of Prolog's game_tree/3."""
    options["evaluator"], scorer = plug(evaluator)
    line, evaluated, every, summary, rows = bridge.ask("tree", game, options, scorer=scorer)
    nodes: list[Node] = []
    path: list[Node] = []
    for level, move, chosen, *fields in rows:
        nodes.append(Node(move, chosen == "true", *fields))
        path[level:] = [nodes[-1]]
        if level:
            path[-2].children.append(nodes[-1])
    return Tree(nodes, line, evaluated, None if every == "unknown" else every, summary)
