"""A searched tree as a Graphviz picture, laid out to fit a slide where it can."""

import itertools
import shutil
import subprocess
from collections import Counter
from html import escape
from pathlib import Path
from textwrap import wrap

from pyoska.drawing.svg import PIECES, TILE
from pyoska.drawing.trees import Node, Tree
from pyoska.errors import InputError, OskaError

MAX_NODES = 2_000
ACROSS = (16, 10, 8)  # how many boxes fit side by side, with 0, 1 or 2 levels folded into each
ACROSS_A_SHEET = 27  # the same for homework, where nothing is folded
MOST_BOARDS = 8  # on one level, in a tree that lies on its side

_SYMBOLS = {"alpha": "\u03b1", "beta": "\u03b2", "inf": "\u221e", "->": "\u2192"}
_SYMBOLS |= {"<=": "\u2264", ">=": "\u2265"}
_GREY, _ORANGE = "#6a6a6a", "#b3470c"


def check_format(path: Path) -> None:
    """Refuse, before any work is done, a picture that cannot be made."""
    if path.suffix.lower() not in (".dot", ".svg", ".png", ".pdf"):
        raise InputError(f"a picture's name ends in .pdf, .dot, .svg or .png, not {path.name!r}")
    if path.suffix.lower() != ".dot" and not shutil.which("dot"):
        raise OskaError("this needs Graphviz, which is missing; install it, or write a .dot file")


def rendered(tree: Tree, title: str, suffix: str) -> tuple[bytes, str]:
    """The picture, and whatever Graphviz warned of, such as having shrunk it."""
    source = _Layout(tree).source(title).encode()
    if (kind := suffix.lower()[1:]) == "dot":
        return source, ""
    done = subprocess.run(["dot", f"-T{kind}"], input=source, capture_output=True)
    warning = " ".join(done.stderr.decode(errors="replace").split())[:300]
    if done.returncode:
        raise OskaError(f"Graphviz failed: {warning}")
    return done.stdout, warning


class _Layout:
    """A small tree is drawn whole. In a larger one, the last level or two fold into their parents,
    and branches that were not searched merge. If it is still too wide, it lies on its side.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree, self.numbers = tree, itertools.count()
        limits = [ACROSS_A_SHEET] if tree.nodes[0].name else ACROSS
        self.sideways = not any(self._fold(levels) <= most for levels, most in enumerate(limits))
        if self.sideways or (tree.nodes[0].board and len(self.widths) > 4):
            self.sideways = True
            self._fold(min(self.folding, 1))

    def _fold(self, levels: int) -> int:
        """Fold so many levels, and count the boxes that then stand side by side."""
        self.folding, self.widths = levels, Counter[int]()
        return self._measure(self.tree.nodes[0], 0)

    def _groups(self, node: Node) -> list[list[Node]]:
        """The children that get a box each, or share one."""
        return _runs(node.children, self.folding > 0) if _height(node) > self.folding else []

    def _measure(self, node: Node, level: int) -> int:
        self.widths[level] += 1
        return sum(self._measure(group[0], level + 1) for group in self._groups(node)) or 1

    def source(self, title: str) -> str:
        words = [line for text in self.tree.summary for line in wrap(text.replace(" (*)", ""), 90)]
        title = escape(title).replace("\\", "\\\\")  # Graphviz reads escapes even in HTML.
        caption = "<br/>".join(filter(None, [" ", title, _lines(words)]))
        shape = "rankdir=LR nodesep=0.06 ranksep=0.6" if self.sideways else "nodesep=0.15"
        lines = [
            "digraph search {",
            f"graph [ordering=out {shape} pad=0.1 fontname=Helvetica label=<{caption}>]",
            "node [fontname=Helvetica fontsize=11 shape=box margin=0.06 width=0.4 height=0.25]",
            "edge [fontname=Helvetica fontsize=10 arrowhead=none]",
        ]
        self._add(lines, [self.tree.nodes[0]], 0)
        return "\n".join([*lines, "}\n"])

    def _add(self, lines: list[str], group: list[Node], level: int) -> int:
        node, number = group[0], next(self.numbers)
        lines.append(f"{number} [label={self._label(group, level)} {_box(node)}]")
        for children in self._groups(node):
            name = "" if self.sideways or len(children) > 1 else f" {_move(children[0])} "
            child = self._add(lines, children, level + 1)
            lines.append(f'{number} -> {child} [label="{name}" {_line(children[0])}]')
        return number

    def _label(self, group: list[Node], level: int) -> str:
        node = group[0]
        words = [part.removeprefix("leaf ") for part in node.label]
        if node.name:
            title = f"{node.name} {_move(node) * self.sideways}".strip()
            words = [title, *(word for word in words if word != "pruned")]
        elif len(group) > 1 or (self.sideways and node.move):
            names = [n.move for n in group] if len(group) < 7 else [f"{len(group)} moves"]
            words = [f"{' '.join(names)}: {words[0]}", *words[1:]]
        leaves = node.children if _height(node) <= self.folding else []
        roomy = not self.sideways or self.widths[level] <= MOST_BOARDS
        board = _board(node.board) if node.board and node.turn and roomy else ""
        if self.sideways and leaves:
            words = [words[0], "  ".join(words[1:])]
        parts = [board, _lines(words), _folded(leaves, self.sideways)]
        cells = [f"<td>{part}</td>" for part in parts if part]
        table = _table([cells] if self.sideways else [[cell] for cell in cells])
        return f"<{table if board or leaves else parts[1]}>"


def _move(node: Node) -> str:
    """A named node needs no branch number."""
    return "" if node.name and node.move.startswith("#") else node.move


def _height(node: Node) -> int:
    return max((_height(child) + 1 for child in node.children), default=0)


def _runs(nodes: list[Node], merged: bool) -> list[list[Node]]:
    runs = itertools.groupby(nodes, lambda n: n.label if merged and n.skipped else id(n))
    return [list(run) for _, run in runs]


def _folded(nodes: list[Node], across: bool) -> str:
    """Children as cells inside their parent's box, in a row or in a column."""
    cells = []
    for node, *others in _runs(nodes, merged=True):
        name = node.move if node.turn else str(len(others) + 1)
        value, *rest = (part.removeprefix("leaf ") for part in node.label)
        lines = [f"{name}: {value}", "  ".join(rest)] if node.children else [name, value, *rest]
        colour = _ORANGE if node.chosen else "black" if node.turn else _GREY
        words = _lines(lines, "<br/>" if across or node.children else " &nbsp;")
        content = f'<font color="{colour}" point-size="10">{words}</font>'
        if node.children:
            below = _folded(node.children, across=True)
            content = _table([[f"<td>{content}</td>"], [f"<td>{below}</td>"]], 0, 0)
        box = f'border="{1 + node.chosen}" color="{colour}" bgcolor="{_colour(node)}"'
        cells.append(f"<td {box}>{content}</td>")
    return _table([cells] if across else [[cell] for cell in cells]) if cells else ""


def _table(rows: list[list[str]], spacing: int = 2, padding: int = 1, more: str = "") -> str:
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    gaps = f'cellspacing="{spacing}" cellpadding="{padding}"'
    return f'<table border="0" {gaps} {more}>{body}</table>'


def _board(rows: tuple[str, ...]) -> str:
    """Each square spans two columns, so that the rows can be staggered."""
    size = len(rows[0])
    side = max(4, min(12, 2 * (30 // size)))
    ruler = [f'<td width="{side // 2}" height="1"></td>'] * (2 * size)
    lines = [ruler]
    for row in rows:
        margin = [f'<td colspan="{size - len(row)}"></td>'] if len(row) < size else []
        lines.append(margin + [_square(cell, side) for cell in row] + margin)
    width, height = size * (side + 2) + 2, len(rows) * (side + 1) + 4
    return _table(lines, 1, 0, f'fixedsize="true" width="{width}" height="{height}"')


def _square(cell: str, side: int) -> str:
    fill = PIECES[cell][0] if cell in PIECES else TILE
    look = 'style="rounded" border="1" color="black"' if cell in PIECES else ""
    return f'<td colspan="2" width="{side}" height="{side}" bgcolor="{fill}" {look}></td>'


def _colour(node: Node) -> str:
    if node.skipped and node.name:
        return "#eeeeee"
    return "white" if not node.children else "#dbe9fa" if node.turn == "max" else "#fdeccf"


def _box(node: Node) -> str:
    """On homework, the question's boxes are as large as the answer's, and leave room to write."""
    room = "width=1.05 height=0.8" if node.name and node.children else ""
    shape = "rounded," if node.children and node.turn == "min" else ""
    return f'{_line(node, "filled," + shape)} fillcolor="{_colour(node)}" {room}'


def _line(node: Node, style: str = "") -> str:
    if node.skipped:
        dashes = "dotted" if "dropped" in node.label else "dashed"
        return f'style="{style}{dashes}" color="{_GREY}" fontcolor="{_GREY}"'
    return f'style="{style}solid"' + (f' penwidth=2.5 color="{_ORANGE}"' if node.chosen else "")


def _lines(lines: list[str], between: str = "<br/>") -> str:
    """Prolog's words as part of a label, with symbols for alpha, beta and the like."""
    text = "\n".join(filter(None, lines))
    for word, symbol in _SYMBOLS.items():
        text = text.replace(word, symbol)
    return escape(text).replace("\n", between)
