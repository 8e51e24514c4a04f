"""`pyoska rate`"""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict

import click

from pyoska import api
from pyoska.cli import batch, field
from pyoska.cli.options import json_option, seed_option, show_boards, show_json
from pyoska.cli.progress import tally
from pyoska.game import Game
from pyoska.notation.arguments import read_count
from pyoska.players import rating
from pyoska.players.entrants import Player, Seat
from pyoska.players.opponents import Opponent
from pyoska.players.rating import Mistake, NoMove, Rating
from pyoska.results import describe
from pyoska.sides import SIDE_NAMES
from pyoska.submissions.run.process import Failure, Limits

MOST_DRAWN = 3
PATIENCE = 10  # a program that has to be restarted for each of its first so many is given up


@click.command(epilog=field.HELP)
@field.options
@seed_option
@json_option
def rate(
    players: tuple[str, ...],
    command: tuple[str, ...],
    size: int,
    depth: int,
    seed: int,
    single: bool,
    layout: str | None,
    player_name: str | None,
    timeout: float,
    memory: float,
    as_json: bool,
) -> None:
    """Measure players against perfect play, on size 4 or 5.

    The score is the share of positions, among those where the choice matters, on which the
    player's move keeps the result of perfect play.
    """
    count, depth = len(rating.choices(size)), read_count("depth", depth)
    limits = batch.read_limits(timeout, memory)
    layout = batch.read_layout(layout, single)
    entrants = field.read(players, command, player_name, depth, limits, layout)
    for entrant in entrants:
        entrant.require_can_play(Game(size=size), "w")
    everyone = [*entrants, Player("engine", Opponent(depth=depth), depth)]
    with tally(count * len(everyone), "Positions") as tick:
        *ratings, ours = batch.in_parallel(
            lambda player: _rated(player, size, seed, limits, tick), everyone, limits, "Players"
        )
    ranked = sorted(zip(entrants, ratings, strict=True), key=lambda pair: -pair[1].score)
    luck = rating.by_luck(size)
    field.mention_skipped_code(entrants)
    if as_json:
        beside = {"size": size, "random": round(luck, 4), "engine": ours.score}
        return show_json(
            [{"name": p.name} | asdict(r) | {"skipped": p.skipped} | beside for p, r in ranked]
        )
    click.echo(f"Size {size}, depth {depth}: how often the move keeps the result of perfect play,")
    click.echo(f"on {count:,} positions where the choice matters.\n")
    rows = [[str(n), field.shortened(p.name), *_figures(r)] for n, (p, r) in enumerate(ranked, 1)]
    rows += [["", "(our engine)", *_figures(ours)], ["", "(random moves)", f"{luck:.1%}", "", ""]]
    batch.show_table(["", "player", "score", "95% margin", "no legal move"], rows)
    for player, found in ranked:
        _show_failures(player.name, found)
    if len(ranked) == 1:
        for mistake in [m for m in ratings[0].mistakes if m.played][:MOST_DRAWN]:
            _show_mistake(mistake)


def _rated(
    player: Player, size: int, seed: int, limits: Limits, tick: Callable[[], None]
) -> Rating:
    rng, restarts = random.Random(seed), 0

    def move(game: Game) -> str:
        nonlocal restarts
        limits.check_stop()
        tick()
        if restarts >= PATIENCE and not seat.has_moved:
            raise NoMove(f"not-asked: it failed on all of its first {PATIENCE} positions")
        try:
            return seat.move(game, rng)
        except Failure as failure:
            restarts += seat.is_down
            raise NoMove(f"{failure.kind}: {failure.detail}") from None

    with Seat(player, limits) as seat:
        return rating.rating([rating.judge(choice, move) for choice in rating.choices(size)])


def _figures(found: Rating) -> list[str]:
    failed = sum(bool(mistake.failure) for mistake in found.mistakes)
    return [f"{found.score:.1%}", f"+/- {found.margin:.1%}", f"{failed:,}"]


def _show_failures(name: str, found: Rating) -> None:
    failed = [mistake for mistake in found.mistakes if mistake.failure]
    if failed:
        kinds = Counter(str(mistake.failure).partition(":")[0] for mistake in failed)
        counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
        first = next(m for m in failed if not str(m.failure).startswith("not-asked"))
        click.echo()
        field.say(f"{name}: counted as misses: {counts}.")
        field.say(f"For one, on {first.board} with {first.side} to move, {first.failure}")


def _show_mistake(mistake: Mistake) -> None:
    values = rating.foreseen(mistake.board, mistake.side)
    played, right = str(mistake.played), max(mistake.good, key=lambda move: values.get(move, 0))
    after = api.legal_moves(mistake.board, mistake.side)
    if values.get(played, 0) < 0:
        kept = describe(values[right]) if right in values else "does not lose"
        click.echo(f"\n{played} {describe(values[played])}, and {right} {kept}.")
    else:
        kept = describe(values[right]) if right in values else "keeps it"
        click.echo(f"\n{played} gives the result away, and {right} {kept}.")
    show_boards(
        {
            f"{SIDE_NAMES[mistake.side]} to move": mistake.board.split("/"),
            f"played {played}": after[played],
            f"right {right}": after[right],
        }
    )
