"""`pyoska crosscheck`"""

from dataclasses import asdict

import click

from pyoska.cli import options
from pyoska.cli.progress import counting
from pyoska.crosscheck import DEFAULT_COUNT, DEFAULT_SIZES, parts, seeded_positions
from pyoska.crosscheck import crosscheck as smallest_difference
from pyoska.notation.arguments import DEFAULT_DEPTH, read_count


@options.position_command
@click.option("--depth", default=DEFAULT_DEPTH, help="Plies to look ahead.")
@click.option("--count", default=DEFAULT_COUNT, help="Number of seeded positions.")
@options.seed_option
@options.json_option
def crosscheck(board: str, side: str, depth: int, count: int, seed: int, as_json: bool) -> int:
    """Compare oska/4 and its parts, on the logic and on the engine, with the Python reference.

    Without BOARD, it takes seeded positions of sizes 3 to 6, or of --size.
    """
    count = 1 if options.given("board") else read_count("count", count)
    sizes = [board.index("/")] if options.given("size") else DEFAULT_SIZES
    positions = [(board, side)] if options.given("board") else seeded_positions(sizes, count, seed)
    with counting(positions, count, "Comparing") as tracked:
        found = smallest_difference(tracked, depth=depth)
    compared = [*parts(), "reference"]
    if as_json:
        difference = found and asdict(found)
        options.show_json({"positions": count, "difference": difference, "compared": compared})
    elif found:
        options.show_position(found.board, found.side)
        click.echo(f"They differ on the {found.aspect} of {found.board} at depth {found.depth}.")
        click.echo(f"{found.part:<11}{found.prolog}\nreference  {found.reference}")
    else:
        noun = "position" if count == 1 else "positions"
        who = f"{', '.join(compared[:-1])} and {compared[-1]}".capitalize()
        click.echo(f"{who} agree on {count:,} {noun} at depth {depth}.")
    return 1 if found else 0
