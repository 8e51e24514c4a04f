"""Commands that ask the engine about one position."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

from pyoska import api
from pyoska.cli.options import (
    chosen_board,
    depth_option,
    evaluator_option,
    json_option,
    memory_option,
    position_command,
    show_boards,
    show_json,
    time_option,
)
from pyoska.cli.progress import thinking
from pyoska.cli.searching import searching
from pyoska.notation.arguments import DEFAULT_DEPTH, SIDE_NAMES
from pyoska.notation.boards import as_text, read_rows
from pyoska.results import describe


@position_command
@depth_option
@time_option
@memory_option
@evaluator_option
@json_option
def move(
    board: str | None,
    side: str,
    size: int | None,
    evaluator: Path | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Find the best move."""
    rows = chosen_board(board, size)
    best = searching(partial(api.search, as_text(rows), side, **limits), evaluator)
    if as_json:
        return show_json(asdict(best))
    show_boards({f"{SIDE_NAMES[side]} to move": rows, f"After {best.move}": read_rows(best.board)})
    click.echo(f"move   {best.move}\nvalue  {describe(best.value)}\nline   {' '.join(best.line)}")
    click.echo(f"depth  {best.depth}\nnodes  {best.nodes:,}\nboard  {best.board}")


@position_command
@depth_option
@time_option
@memory_option
@evaluator_option
@json_option
def analyse(
    board: str | None,
    side: str,
    size: int | None,
    evaluator: Path | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """List every move with its value and line, best first."""
    rows = chosen_board(board, size)
    results = searching(partial(api.analyse, as_text(rows), side, **limits), evaluator)
    if as_json:
        return show_json([asdict(result) for result in results])
    show_boards({f"{SIDE_NAMES[side]} to move": rows})
    click.echo(f"{'move':9}{'value':14}line")
    for result in results:
        click.echo(f"{result.move:9}{describe(result.value):14}{' '.join(result.line)}")
    click.echo(f"\ndepth {results[0].depth}, {results[0].nodes:,} nodes")


@position_command
@click.option(
    "--distance/--no-distance",
    default=True,
    help="Find the length of perfect play and all best moves, or just the result.",
)
@click.option(
    "--library/--no-library", default=True, help="Look it up if it is stored, or prove it afresh."
)
@time_option
@memory_option
@json_option
def solve(board: str | None, side: str, size: int | None, as_json: bool, **limits: Any) -> None:
    """Prove the result of perfect play."""
    rows = chosen_board(board, size)
    with thinking("Solving"):
        solution = api.solve(as_text(rows), side, **limits)
    if as_json:
        return show_json(asdict(solution))
    show_boards({f"{SIDE_NAMES[side]} to move": rows})
    verb = {"win": "wins", "loss": "loses", "draw": "draws"}[solution.result]
    distance = f" in {solution.plies}" if solution.plies else ""
    click.echo(f"With perfect play, {SIDE_NAMES[side]} {verb}{distance}.")
    names = " ".join(solution.moves)
    click.echo(f"{'Best' if limits['distance'] else 'A move that keeps this result'}: {names}")
    if solution.looked_up:
        click.echo("This was looked up in the library; --no-library proves it afresh.")


@position_command
@json_option
def explain(board: str | None, side: str, size: int | None, as_json: bool) -> None:
    """Show the terms of the evaluation."""
    rows = chosen_board(board, size)
    terms = api.explain(rows, side)
    if as_json:
        return show_json([asdict(term) for term in terms])
    show_boards({f"{SIDE_NAMES[side]} to move": rows})
    if not terms:
        return click.echo(f"The game is over, so nothing is estimated. {api.ending(rows)}")
    own, enemy = terms[::2], terms[1::2]
    click.echo(f"{'':12}{SIDE_NAMES[side]:>17}{SIDE_NAMES[enemy[0].side]:>18}")
    click.echo(f"{'feature':12}{'count x weight':>17}{'count x weight':>18}  what is counted")
    for pair in zip(own, enemy, strict=True):
        shares = (
            f"{term.count:3} x {term.weight:3} = {term.count * term.weight:5}" for term in pair
        )
        click.echo(f"{pair[0].feature:12}{' '.join(shares)}  {pair[0].meaning}")
    adds, takes = sum(term.value for term in own), -sum(term.value for term in enemy)
    click.echo(f"{'sum':12}{adds:17}{takes:18}")
    click.echo(f"\nvalue for {SIDE_NAMES[side]}: {adds} - ({takes}) = {describe(adds - takes)}")


@position_command
@json_option
def moves(board: str | None, side: str, size: int | None, as_json: bool) -> None:
    """List the legal moves, and the board after each."""
    rows = chosen_board(board, size)
    legal = {name: as_text(after) for name, after in api.legal_moves(rows, side).items()}
    if as_json:
        return show_json([{"move": name, "board": after} for name, after in legal.items()])
    if outcome := api.ending(rows):
        click.echo(f"The game is over. {outcome}")
    for name, after in legal.items():
        click.echo(f"{name:9}{after}")


@position_command
@click.option("--depth", default=DEFAULT_DEPTH, help="Moves in each sequence.")
@json_option
def perft(board: str | None, side: str, size: int | None, depth: int, as_json: bool) -> None:
    """Count move sequences, by their first move."""
    rows = chosen_board(board, size)
    with thinking("Counting"):
        counts = api.perft_by_move(rows, side, depth)
    total = sum(counts.values())
    if as_json:
        return show_json({"depth": depth, "leaves": total, "moves": counts})
    for name, count in (*counts.items(), ("total", total)):
        click.echo(f"{name:9}{count:>{len(str(total))}}")
