"""`pyoska tree`"""

from pathlib import Path

import click
from click.core import ParameterSource

from pyoska.bridge import Term
from pyoska.cli.options import (
    chosen_board,
    colour_wanted,
    depth_option,
    json_option,
    position_command,
    read_stdin,
    show_json,
)
from pyoska.cli.progress import thinking
from pyoska.drawing import graph
from pyoska.drawing.tree import MAX_NODES, search_tree
from pyoska.errors import InputError
from pyoska.notation.arguments import read_count
from pyoska.notation.leaves import read_leaves


@position_command
@depth_option
@click.option("--grundy", type=int, metavar="PILE", help="Search Grundy's game instead.")
@click.option("--leaves", metavar="TREE", help="Search a tree such as '[[3,12],[2,4]]' instead.")
@click.option("--algorithm", type=click.Choice(["minimax", "alphabeta"]), default="alphabeta")
@click.option(
    "--cutoff",
    type=click.Choice(["strict", "equal"]),
    default="strict",
    help="Prune when beta < alpha, or also when they are equal.",
)
@click.option("--output", type=Path, metavar="FILE", help="Draw it as a .dot, .svg or .png file.")
@json_option
def tree(
    board: str | None,
    side: str,
    size: int | None,
    depth: int | None,
    grundy: int | None,
    leaves: str | None,
    algorithm: str,
    cutoff: str,
    output: Path | None,
    as_json: bool,
) -> None:
    """Show the tree that minimax or alpha-beta searches."""
    source = click.get_current_context().get_parameter_source
    oska = any(source(name) != ParameterSource.DEFAULT for name in ("board", "side", "size"))
    if oska + (grundy is not None) + (leaves is not None) > 1:
        raise InputError("choose one game: an Oska position, --grundy or --leaves")
    if output:
        graph.check_format(output)
    if grundy is not None:
        game = Term("grundy", (read_count("the pile", grundy),))
    elif leaves is not None:
        game = Term("leaves", (read_leaves(read_stdin() if leaves == "-" else leaves),))
    else:
        game = Term("oska", (chosen_board(board, size), side))
    depth = None if depth is None else read_count("depth", depth)
    limit = graph.MAX_NODES if output else MAX_NODES
    with thinking("Searching"):
        found = search_tree(game, depth=depth, algorithm=algorithm, cutoff=cutoff, limit=limit)
    if output:
        graph.save(found, output)
    if as_json:
        return show_json(found.as_json())
    lines = [click.style(n.text, bold=n.chosen, dim=n.turn is None) for n in found.nodes]
    drawing = f"Wrote {output}" if output else "\n".join(lines)
    click.echo("\n".join([drawing, "", *found.summary]), color=colour_wanted())
