"""`pyoska tree`"""

from pathlib import Path
from typing import Any

import click

from pyoska import bridge
from pyoska.cli import options
from pyoska.cli.files import check_writable, read_text, write_whole
from pyoska.cli.searching import searching
from pyoska.drawing import graph
from pyoska.drawing.trees import search_tree
from pyoska.errors import InputError
from pyoska.notation.arguments import read_count
from pyoska.notation.boards import read_rows
from pyoska.notation.homework import read_leaves, read_piles, read_seed


@options.position_command
@options.depth_option
@click.option("--grundy", metavar="PILES", help="Search Grundy's game from piles such as 7 or 1,6.")
@click.option("--leaves", metavar="TREE", help="Search a tree like '[[3,12],[2,4]]', up to 64 KiB.")
@click.option("--random", metavar="SEED", help="Search the homework tree of this seed, any text.")
@click.option("--question", is_flag=True, help="Show the named tree and its leaves, unanswered.")
@click.option("--answer", is_flag=True, help="Show the key to --question. --random does so anyway.")
@click.option("--algorithm", type=click.Choice(["minimax", "alphabeta"]), default="alphabeta")
@click.option(
    "--cutoff",
    type=click.Choice(["strict", "equal"]),
    default="strict",
    help="Prune when beta < alpha, or also when they are equal.",
)
@click.option("--first", type=click.Choice(["max", "min"], False), default="max", help="Who moves.")
@click.option("--width", type=int, metavar="K", help="Search only the K best-looking moves.")
@click.option("--captures", is_flag=True, help="Follow captures past the depth.")
@click.option("--output", type=Path, metavar="FILE", help="Draw it as .dot, .svg, .png or .pdf.")
@click.option("--steps", type=Path, metavar="FILE.html", help="Write a page that steps through it.")
@options.evaluator_option
@options.json_option
def tree(board: str, side: str, output: Path | None, steps: Path | None, **asked: Any) -> None:
    """Show the tree that minimax or alpha-beta searches."""
    seed = asked["random"]
    game = _game(board, side, asked["grundy"], asked["leaves"], seed)
    if asked["question"] and (asked["answer"] or steps):
        raise InputError("--question hides the answer, so it cannot go with --answer or --steps")
    if steps and steps.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"the page's name must end in .html, not {steps.name!r}")
    if output:
        graph.check_format(output)
    for path in (files := [path for path in (output, steps) if path]):
        check_writable(path)

    search = {name: asked[name] for name in ("algorithm", "cutoff", "first", "captures")}
    for name in filter(options.given, ("depth", "width")):
        search[name] = read_count(name, asked[name])
    search["limit"] = graph.MAX_NODES if files else None
    is_answer = asked["answer"] or seed or steps
    sheet = "question" if asked["question"] else "answer" if is_answer else "none"
    found = searching(search_tree, game, search, sheet, evaluator=asked["evaluator"])
    title = f"Tree for {read_seed(seed)}" if seed else ""

    if files and game.name == "oska":
        found.nodes[0].add_boards(read_rows(board), side)
    if steps:
        write_whole(steps, found.as_steps(game).encode())
    if output:
        picture, warning = graph.rendered(found, title, output.suffix)
        write_whole(output, picture)
        if warning:
            click.echo(f"pyoska: Graphviz warns: {warning}", err=True)
    if asked["as_json"]:
        fields = found.as_json()
        return options.show_json({"tree": fields["tree"]} if asked["question"] else fields)
    lines = [click.style(node.text, bold=node.chosen, dim=node.skipped) for node in found.nodes]
    lines = [f"Wrote {path}" for path in files] or [*filter(None, [title]), *lines]
    click.echo("\n".join([*lines, "", *found.summary]))


def _game(
    board: str, side: str, grundy: str | None, leaves: str | None, seed: str | None
) -> bridge.Term:
    oska = any(map(options.given, ("board", "side", "size")))
    if oska + sum(text is not None for text in (grundy, leaves, seed)) > 1:
        raise InputError("choose one game: an Oska position, --grundy, --leaves or --random")
    if grundy is not None:
        return bridge.Term("grundy", (read_piles(grundy),))
    if leaves is not None:
        return bridge.Term("leaves", (read_leaves(read_text(leaves) if leaves == "-" else leaves),))
    if seed is not None:
        return bridge.Term("leaves", (bridge.ask("random_tree", read_seed(seed)),))
    return bridge.Term("oska", (read_rows(board), side))
