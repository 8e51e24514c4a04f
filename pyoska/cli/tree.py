"""`pyoska tree`"""

from functools import partial
from pathlib import Path

import click

from pyoska.bridge import Term
from pyoska.cli.files import check_writable, read_text, write_whole
from pyoska.cli.options import (
    colour_wanted,
    depth_option,
    evaluator_option,
    given,
    json_option,
    position_command,
    show_json,
)
from pyoska.cli.searching import searching
from pyoska.drawing import graph
from pyoska.drawing.trees import MAX_NODES, add_boards, search_tree
from pyoska.errors import InputError
from pyoska.notation.arguments import read_count
from pyoska.notation.boards import read_rows
from pyoska.notation.homework import read_leaves, read_piles


@position_command
@depth_option
@click.option("--grundy", metavar="PILES", help="Search Grundy's game from piles such as 7 or 1,6.")
@click.option("--leaves", metavar="TREE", help="Search a tree such as '[[3,12],[2,4]]' instead.")
@click.option("--algorithm", type=click.Choice(["minimax", "alphabeta"]), default="alphabeta")
@click.option(
    "--cutoff",
    type=click.Choice(["strict", "equal"]),
    default="strict",
    help="Prune when beta < alpha, or also when they are equal.",
)
@click.option(
    "--first",
    type=click.Choice(["max", "min"], case_sensitive=False),
    default="max",
    help="Who moves first.",
)
@click.option("--width", type=int, metavar="K", help="Search only the K best-looking moves.")
@click.option("--captures", is_flag=True, help="Follow captures past the depth.")
@click.option("--output", type=Path, metavar="FILE", help="Draw it as a .dot, .svg or .png file.")
@evaluator_option
@json_option
def tree(
    board: str,
    side: str,
    depth: int | None,
    grundy: str | None,
    leaves: str | None,
    algorithm: str,
    cutoff: str,
    first: str,
    width: int | None,
    captures: bool,
    output: Path | None,
    evaluator: Path | None,
    as_json: bool,
) -> None:
    """Show the tree that minimax or alpha-beta searches."""
    oska = any(map(given, ("board", "side", "size")))
    if oska + (grundy is not None) + (leaves is not None) > 1:
        raise InputError("choose one game: an Oska position, --grundy or --leaves")
    if output:
        graph.check_format(output)
        check_writable(output)
    rows = None
    if grundy is not None:
        game = Term("grundy", (read_piles(grundy),))
    elif leaves is not None:
        game = Term("leaves", (read_leaves(read_text(leaves) if leaves == "-" else leaves),))
    else:
        game = Term("oska", (rows := read_rows(board), side))
    depth = None if depth is None else read_count("depth", depth)
    limit = graph.MAX_NODES if output else MAX_NODES
    options = {"depth": depth, "algorithm": algorithm, "cutoff": cutoff, "limit": limit}
    width = None if width is None else read_count("width", width)
    options |= {"first": first, "width": width, "captures": captures}
    found = searching(partial(search_tree, game, options), evaluator)
    if output:
        if rows:
            add_boards(found.nodes[0], rows, side)
        picture, warning = graph.rendered(found, output.suffix)
        write_whole(output, picture)
        if warning:
            click.echo(f"pyoska: Graphviz warns: {warning}", err=True)
    if as_json:
        return show_json(found.as_json())
    lines = [click.style(n.text, bold=n.chosen, dim=n.turn is None) for n in found.nodes]
    drawing = f"Wrote {output}" if output else "\n".join(lines)
    click.echo("\n".join([drawing, "", *found.summary]), color=colour_wanted())
