"""`pyoska match`"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from pyoska.cli import batch
from pyoska.cli.options import json_option, seed_option, show_json
from pyoska.cli.progress import waiting
from pyoska.errors import InputError
from pyoska.game import Game
from pyoska.grading.match import Played, Player, Standing, pairings, play, standings
from pyoska.grading.programs import Names, command_program, find_programs
from pyoska.grading.reports import printable
from pyoska.notation.arguments import DEFAULT_DEPTH, read_count, read_size
from pyoska.players.opponents import Opponent, read_opponent


@click.command()
@click.argument("players", nargs=-1, metavar="PLAYER...")
@click.option("--command", multiple=True, help="A line-protocol player; with {}, runs each path.")
@click.option("--size", default=4, help="Size of the board.")
@click.option("--depth", default=DEFAULT_DEPTH, help="Depth given to submissions, and to `engine`.")
@click.option("--games", default=20, help="Games between each two players.")
@seed_option
@batch.player_option
@batch.timeout_option
@batch.memory_option
@json_option
def match(
    players: tuple[str, ...],
    command: tuple[str, ...],
    size: int,
    depth: int,
    games: int,
    seed: int,
    player_name: str | None,
    timeout: float,
    memory: float,
    as_json: bool,
) -> None:
    """Let programs play each other.

    PLAYER is a submission, a class's folder, random, perfect, engine, engine:DEPTH or
    engine:SECONDSs (such as engine:5 or engine:0.2s). A lone player meets the engine.
    """
    size, depth = read_size(size), read_count("depth", depth)
    limits = batch.read_limits(timeout, memory)
    field = _field(players, command, Names(player_name), size, depth)
    with waiting("Drawing openings"):
        schedule = pairings(field, size, games, seed)
    played = batch.in_parallel(
        lambda pairing: play(pairing, size, depth, limits), schedule, limits, "Playing"
    )
    table = standings([player.name for player in field], played)
    if as_json:
        settings = {"size": size, "depth": depth, "seed": seed}
        results = {"standings": list(map(asdict, table)), "games": list(map(asdict, played))}
        return show_json(settings | results)
    click.echo(f"Size {size}, depth {depth}, {games} games between each two players.\n")
    _show_standings(table)
    _show_forfeits(played)


def _field(
    words: Sequence[str], commands: Sequence[str], names: Names, size: int, depth: int
) -> list[Player]:
    entries = []
    template = next((command for command in commands if "{}" in command), None)
    for word in words:
        if word in ("random", "perfect", "engine") or word.startswith("engine:"):
            level = str(depth) if word == "engine" else word.removeprefix("engine:")
            entries.append(Player(word, opponent := read_opponent(level)))
            opponent.promise(Game(size=size), "w")
        else:
            programs, skipped = find_programs([Path(word)], names, template)
            batch.mention_skipped(skipped)
            entries += [Player(p.name if len(programs) > 1 else word, p) for p in programs]
    entries += [Player(c, command_program(c)) for c in commands if c != template]
    if not entries:
        raise InputError("name at least one player, such as: pyoska match engine random")
    if len(entries) == 1:
        entries.append(Player("engine", Opponent(depth=depth)))
    seen: Counter[str] = Counter()
    field = []
    for entry in entries:
        seen[entry.name] += 1
        suffix = f" ({seen[entry.name]})" if seen[entry.name] > 1 else ""
        field.append(Player(entry.name + suffix, entry.brain))
    return field


def _show_standings(table: list[Standing]) -> None:
    numbers = [str(number) for number in range(1, len(table) + 1)]
    rows = [
        [
            number,
            row.name,
            f"{row.points:g}/{row.games}",
            f"{row.points / row.games:.0%}",
            f"{row.low:.0%} to {row.high:.0%}",
            *("." if other is row else f"{row.against[other.name]:g}" for other in table),
        ]
        for number, row in zip(numbers, table, strict=True)
    ]
    batch.show_table(["", "player", "points", "score", "95% interval", *numbers], rows)
    if len(table) == 2:
        clear = table[0].low > 0.5
        verdict = (
            f"{table[0].name} is stronger." if clear else "Too close to call; try more --games."
        )
        click.echo(f"\n{printable(verdict)}")


def _show_forfeits(games: list[Played]) -> None:
    reasons: dict[str, list[str]] = {}
    for game in games:
        if game.forfeit:
            loser = game.black if game.outcome == "w" else game.white
            reasons.setdefault(loser, []).append(game.reason)
    for name, all_reasons in reasons.items():
        click.echo(printable(f"{name} forfeited {len(all_reasons)}, first by {all_reasons[0]}"))
