"""The trees that Prolog's textbook searches return."""

import json
import math
import re
from dataclasses import dataclass, field
from typing import Any

from pyoska import bridge
from pyoska.arguments import quoted, read_count, read_side
from pyoska.errors import InputError
from pyoska.notation import MAX_TEXT, Rows, as_prolog

MAX_NODES = 100_000
MAX_HEIGHT = 100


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


def oska_game(rows: Rows, side: str) -> str:
    return f"oska({as_prolog(rows)}, {read_side(side)})"


def grundy_game(pile: int) -> str:
    return f"grundy({read_count('the pile', pile)})"


def leaves_game(text: str) -> str:
    """The game whose tree is written out as nested lists of numbers."""
    if len(text) > MAX_TEXT:
        raise InputError("the tree's text is longer than 64 KiB")
    typed = text.lstrip("\ufeff").strip().removesuffix(".")
    text = typed.translate(str.maketrans("()\u2212\u2013", "[]--"))
    text = re.sub(r"(?<=[\[,\s])\+(?=\d)", " ", text)
    try:
        return f"leaves({_subtree(json.loads(text, parse_int=_integer), 0)})"
    except json.JSONDecodeError as error:
        rest = quoted(typed[error.pos :]) if typed[error.pos :] else "its end"
        raise InputError(f"write the tree like [[3,12],[2,4]]; it goes wrong at {rest}") from None
    except RecursionError:
        raise _too_high() from None


def _integer(digits: str) -> float:
    return int(digits) if len(digits) < 20 else math.inf


def _subtree(tree: object, height: int) -> str:
    if height > MAX_HEIGHT:
        raise _too_high()
    if isinstance(tree, list) and tree:
        return f"[{','.join(_subtree(branch, height + 1) for branch in tree)}]"
    if isinstance(tree, bool) or not isinstance(tree, int | float):
        raise InputError(f"a leaf must be a number, not {quoted(tree)}")
    if not abs(tree) <= 1e15:
        raise InputError("a leaf must lie between -1e15 and 1e15")
    return str(tree) if isinstance(tree, int) else f"{tree:.17e}"


def _too_high() -> InputError:
    return InputError(f"the tree is more than {MAX_HEIGHT} levels deep")


def search_tree(game: str, depth: int | None, minimax: bool, strict: bool, limit: int) -> Tree:
    """What minimax or alpha-beta searches in a game that one of the functions above made."""
    options = [
        f"algorithm({'minimax' if minimax else 'alphabeta'})",
        f"cutoff({'strict' if strict else 'equal'})",
        f"limit({limit:d})",
    ]
    if depth is not None:
        options.append(f"depth({read_count('depth', depth)})")
    line, evaluated, every, summary, rows = bridge.ask(f"tree({game}, [{', '.join(options)}])")
    nodes: list[Node] = []
    path: list[Node] = []
    for level, move, chosen, *fields in rows:
        nodes.append(Node(move, chosen == "true", *fields))
        path[level:] = [nodes[-1]]
        if level:
            path[-2].children.append(nodes[-1])
    return Tree(nodes, line, evaluated, None if every == "unknown" else every, summary)
