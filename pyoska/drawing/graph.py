"""A searched tree as a Graphviz picture."""

import shutil
import subprocess
from pathlib import Path

from pyoska.drawing.tree import Node, Tree
from pyoska.errors import InputError, OskaError

MAX_NODES = 2_000
FORMATS = (".dot", ".svg", ".png")

_SYMBOLS = {"alpha": "\u03b1", "beta": "\u03b2", "inf": "\u221e", "->": "\u2192"}
_SYMBOLS |= {"<=": "\u2264", ">=": "\u2265"}
_PRUNED = 'style=dashed color="#8a8a8a" fontcolor="#6a6a6a"'
_CHOSEN = 'penwidth=2.5 color="#b3470c"'


def check_format(path: Path) -> None:
    """Refuse, before any work is done, a picture that cannot be made."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"the picture's name must end in .dot, .svg or .png, not {path.name!r}")
    if path.suffix.lower() != ".dot" and not shutil.which("dot"):
        raise OskaError(
            "this needs Graphviz, which was not found; install it, or write a .dot file"
        )


def save(tree: Tree, path: Path) -> None:
    data = _source(tree).encode()
    if (kind := path.suffix.lower()[1:]) != "dot":
        done = subprocess.run(["dot", f"-T{kind}"], input=data, capture_output=True)
        if done.returncode:
            raise OskaError(f"Graphviz failed: {done.stderr.decode(errors='replace')[:200]}")
        data = done.stdout
    path.write_bytes(data)


def _source(tree: Tree) -> str:
    # A tree with many leaves is easier to read on its side.
    direction = "LR" if sum(not node.children for node in tree.nodes) > 16 else "TB"
    caption = _text([line.replace(" (*)", "") for line in tree.summary])
    lines = [
        "digraph search {",
        f"graph [ordering=out rankdir={direction} nodesep=0.15 fontname=Helvetica label={caption}]",
        "node [fontname=Helvetica fontsize=11]",
        "edge [fontname=Helvetica fontsize=10 arrowhead=none]",
    ]
    numbers = {id(node): number for number, node in enumerate(tree.nodes)}
    for number, node in enumerate(tree.nodes):
        lines.append(f"{number} [{_shape(node)} {_emphasis(node)}]")
        for child in node.children:
            edge = f"{number} -> {numbers[id(child)]}"
            lines.append(f"{edge} [label={_text([f' {child.move} '])} {_emphasis(child)}]")
    return "\n".join([*lines, "}\n"])


def _shape(node: Node) -> str:
    label = _text([words.removeprefix("leaf ") for words in node.label])
    if not node.children:
        return f"label={label} shape=box width=0.4 height=0.25"
    if node.turn == "max":
        return f'label={label} shape=box style=filled fillcolor="#dbe9fa"'
    return f'label={label} shape=box style="filled,rounded" fillcolor="#fdeccf"'


def _emphasis(node: Node) -> str:
    return _PRUNED if node.turn is None else _CHOSEN if node.chosen else ""


def _text(lines: list[str]) -> str:
    text = "\n".join(lines).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    for word, symbol in _SYMBOLS.items():
        text = text.replace(word, symbol)
    return f'"{text}"'
