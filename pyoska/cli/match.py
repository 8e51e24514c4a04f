"""`pyoska match`"""

import shutil
from dataclasses import asdict

import click

from pyoska.cli import batch, field
from pyoska.cli.options import json_option, seed_option, show_json
from pyoska.cli.progress import waiting
from pyoska.game import Game
from pyoska.grading.reports import printable
from pyoska.notation.arguments import read_count, read_size
from pyoska.players.entrants import Player
from pyoska.players.match import Played, Standing, pairings, play, standings
from pyoska.players.opponents import Opponent


@click.command(epilog=field.HELP)
@field.options
@click.option("--games", default=20, help="Games between each two players.")
@seed_option
@json_option
def match(
    players: tuple[str, ...],
    command: tuple[str, ...],
    size: int,
    depth: int,
    games: int,
    seed: int,
    single: bool,
    layout: str | None,
    player_name: str | None,
    timeout: float,
    memory: float,
    as_json: bool,
) -> None:
    """Let programs play each other.

    A lone player meets the engine.
    """
    size, depth = read_size(size), read_count("depth", depth)
    limits = batch.read_limits(timeout, memory)
    layout = batch.read_layout(layout, single)
    entrants = field.read(players, command, player_name, depth, limits, layout)
    if len(entrants) == 1:
        twin = entrants[0].name == "engine"
        entrants.append(Player("engine (2)" if twin else "engine", Opponent(depth=depth), depth))
    for entrant in entrants:
        entrant.require_can_play(Game(size=size), "w")  # each plays both colours
    with waiting("Drawing openings"):
        schedule = pairings(entrants, size, games, seed)
    played = batch.in_parallel(lambda pair: play(pair, size, limits), schedule, limits, "Playing")
    table = standings([player.name for player in entrants], played)
    field.mention_skipped_code(entrants)
    if as_json:
        skipped = {player.name: player.skipped for player in entrants}
        rows = [asdict(row) | {"skipped": skipped[row.name]} for row in table]
        settings = {"size": size, "depth": depth, "seed": seed}
        return show_json(settings | {"standings": rows, "games": list(map(asdict, played))})
    click.echo(f"Size {size}, depth {depth}, {games} games between each two players.\n")
    _show_standings(table)
    _show_forfeits(played)


def _show_standings(table: list[Standing]) -> None:
    """With the points against each opponent too, if the terminal has room for them."""
    numbers = [str(number) for number in range(1, len(table) + 1)]
    header = ["", "player", "points", "score", "95% interval"]
    rows = [
        [
            number,
            field.shortened(row.name),
            f"{row.points:g}/{row.games}",
            f"{row.points / row.games:.0%}",
            f"{row.low:.0%} to {row.high:.0%}",
            *("." if other is row else f"{row.against[other.name]:g}" for other in table),
        ]
        for number, row in zip(numbers, table, strict=True)
    ]
    width = sum(max(map(len, column)) + 2 for column in zip(header + numbers, *rows, strict=True))
    if width - 2 <= shutil.get_terminal_size().columns:
        batch.show_table(header + numbers, rows)
    else:
        batch.show_table(header, [row[: len(header)] for row in rows])
        click.echo("\nThe points against each opponent do not fit; --json has them.")
    if len(table) == 2 and table[0].points:
        clear = table[0].low > 0.5
        verdict = (
            f"{table[0].name} is stronger." if clear else "Too close to call; try more --games."
        )
        click.echo(f"\n{printable(verdict)}")


def _show_forfeits(games: list[Played]) -> None:
    reasons: dict[str, list[str]] = {}
    for game in games:
        if game.forfeit:
            at_fault = game.black if len(game.moves) % 2 else game.white
            reasons.setdefault(at_fault, []).append(game.reason)
    for name, all_reasons in reasons.items():
        field.say(f"{name} forfeited {len(all_reasons)}, first by {all_reasons[0]}")
    if void := sum(game.outcome == "void" for game in games):
        field.say(f"In {void} of those games the opponent could not move either, and won nothing.")
