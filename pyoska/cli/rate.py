"""`pyoska rate`"""

from pathlib import Path
from typing import Any

import click

from pyoska.bridge import judge
from pyoska.classroom.players.contests import Contest
from pyoska.classroom.reports import as_spreadsheet
from pyoska.cli import batch, player_options
from pyoska.cli.files import write_whole
from pyoska.cli.options import json_option, seed_option, show_json
from pyoska.cli.progress import tally
from pyoska.notation.arguments import read_count

COLUMNS = """player score margin positions no_legal_move size next_player better_than_next chance
white black"""


@click.command(epilog=player_options.HELP)
@player_options.options
@seed_option
@click.option("--csv", type=Path, metavar="FILE", help="Also write a row for each player.")
@json_option
def rate(size: int, depth: int, seed: int, csv: Path | None, as_json: bool, **naming: Any) -> None:
    """Measure players against perfect play, on size 4, 5 or 6.

    The score is the share of positions, among those where the choice matters, on which the
    player's move keeps the result of perfect play. Several players are also compared.
    """
    count, depth = judge("rated_positions", size), read_count("depth", depth)
    batch.check_report_file(csv)
    lineup = player_options.read(size, depth, least=1, **naming)
    contest, limits = Contest(lineup, size=size, depth=depth, seed=seed), lineup[0].limits
    parts = [(number, side) for number in [*range(1, len(lineup) + 1), 0] for side in "wb"]
    try:
        with tally(count * (len(lineup) + 1), "Positions") as advance:

            def tick() -> None:
                limits.check_stop()
                advance()

            batch.in_parallel(lambda part: contest.rate(*part, tick), parts, limits, "Players")
    finally:  # whatever stopped the rating, the answers so far are not lost
        ratings, text = contest.ratings()
        ratings = player_options.with_skipped_code(ratings, lineup)
        if as_json:
            show_json(ratings)
        else:
            click.echo(text, nl=False)
    if csv:
        write_whole(csv, as_spreadsheet([COLUMNS.split(), *map(_row, ratings)]).encode())


def _row(rating: dict[str, Any]) -> list[object]:
    failed = sum(bool(mistake["failure"]) for mistake in rating["mistakes"])
    row = [*(rating[key] for key in ("name", "score", "margin", "positions")), failed]
    pair = rating["against_next"]
    compared = (
        [pair["name"], "yes" if pair["better"] else "no", pair["chance"]] if pair else [""] * 3
    )
    return [*row, rating["size"], *compared, rating["white"], rating["black"]]
