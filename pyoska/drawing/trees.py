"""The trees that Prolog's textbook searches return, and their forms as JSON and as a web page."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pyoska import api, bridge
from pyoska.bridge.evaluators import Evaluator, plug
from pyoska.notation.boards import Rows
from pyoska.sides import OTHER


@dataclass
class Node:
    """Its `label` says if it was pruned, dropped or extended. Only homework gives it a `name`."""

    chosen: bool
    name: str
    move: str
    label: list[str]
    text: str
    turn: str | None = None
    value: float | None = None
    alpha: float | str | None = None
    beta: float | str | None = None
    children: list["Node"] = field(default_factory=list)
    board: Rows | None = None

    @property
    def skipped(self) -> bool:
        return "pruned" in self.label or "dropped" in self.label

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"move": self.move or None, "pruned": "pruned" in self.label}
        fields |= {mark: True for mark in ("dropped", "extended") if mark in self.label}
        if self.turn:
            fields |= {"turn": self.turn, "value": self.value, "chosen": self.chosen}
        if self.alpha is not None:
            edges = {"alpha": self.alpha, "beta": self.beta}
            fields |= {name: None if isinstance(x, str) else x for name, x in edges.items()}
        fields["children"] = [child.as_json() for child in self.children]
        return fields | ({"name": self.name} if self.name else {})

    def add_boards(self, rows: Rows, side: str) -> None:
        """Give this node of an Oska tree, and each node below it, its board."""
        self.board = rows
        after = api.legal_moves(rows, side) if self.children else {}
        for child in self.children:
            child.add_boards(after.get(child.move, rows), OTHER[side])


@dataclass
class Tree:
    nodes: list[Node]  # Parents come first.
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

    def as_steps(self, game: bridge.Term) -> str:
        """A web page that goes through the search of this game a step at a time."""
        fields = {"root": asdict(self.nodes[0]), "summary": self.summary, game.name: game.arguments}
        data = json.dumps(fields)
        page = Path(__file__).with_name("steps.html").read_text("utf-8")
        return page.replace("THE_TREE", data.replace("<", "\\u003c"))


def search_tree(
    game: bridge.Term,
    options: Mapping[str, object],
    sheet: str = "none",
    evaluator: Evaluator[float] | None = None,
) -> Tree:
    """What Prolog's game_tree/3 does with a game. `sheet` may be 'question' or 'answer'."""
    closure, scorer = plug(evaluator)
    options = {**options, "evaluator": closure}
    line, evaluated, every, summary, rows = bridge.ask("tree", game, options, sheet, scorer=scorer)
    nodes: list[Node] = []
    path: list[Node] = []
    for level, *fields in rows:
        nodes.append(Node(*fields))
        path[level:] = [nodes[-1]]
        if level:
            path[-2].children.append(nodes[-1])
    return Tree(nodes, line, evaluated, None if every == "unknown" else every, summary)
