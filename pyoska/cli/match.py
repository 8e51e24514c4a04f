"""`pyoska match`"""

import shutil
from pathlib import Path
from typing import Any

import click

from pyoska.classroom.players.contests import Contest
from pyoska.classroom.reports import as_spreadsheet
from pyoska.cli import batch, player_options
from pyoska.cli.files import write_whole
from pyoska.cli.options import json_option, seed_option, show_json
from pyoska.cli.progress import waiting
from pyoska.notation.arguments import read_count, read_size

COLUMNS = ["white", "black", "outcome", "forfeit", "reason", "opening", "moves"]


@click.command(epilog=player_options.HELP)
@player_options.options
@click.option("--games", default=20, help="Games between each two players.")
@seed_option
@click.option("--csv", type=Path, metavar="FILE", help="Also write a row for each game.")
@json_option
def match(
    size: int, depth: int, games: int, seed: int, csv: Path | None, as_json: bool, **naming: Any
) -> None:
    """Let programs play each other.

    A lone player meets the engine.
    """
    settings = {"size": read_size(size), "depth": read_count("depth", depth), "seed": seed}
    batch.check_report_file(csv)
    lineup = player_options.read(size, depth, least=2, **naming)
    contest = Contest(lineup, games=games, width=shutil.get_terminal_size().columns, **settings)
    with waiting("Drawing openings"):
        schedule = contest.schedule()
    try:
        batch.in_parallel(contest.play, schedule, lineup[0].limits, "Playing")
    finally:  # whatever stopped the match, the finished games are not lost
        standings, played, text = contest.results()
        rows = player_options.with_skipped_code(standings, lineup)
        if as_json:
            show_json(settings | {"standings": rows, "games": played})
        else:
            click.echo(text, nl=False)
    if csv:
        write_whole(csv, as_spreadsheet([COLUMNS, *map(_row, played)]).encode())


def _row(game: dict[str, Any]) -> list[object]:
    cells = game | {"forfeit": "yes" if game["forfeit"] else "no", "moves": " ".join(game["moves"])}
    return [cells[column] for column in COLUMNS]
