"""Commands that ask the engine about one position."""

from dataclasses import asdict
from typing import Any

import click

from pyoska import api
from pyoska.cli.options import (
    chosen_board,
    depth_option,
    json_option,
    memory_option,
    position_command,
    show_boards,
    show_json,
    time_option,
)
from pyoska.cli.progress import thinking
from pyoska.notation.arguments import DEFAULT_DEPTH, SIDE_NAMES
from pyoska.notation.boards import as_text, read_rows
from pyoska.results import describe


@position_command
@depth_option
@time_option
@memory_option
@json_option
def move(board: str | None, side: str, size: int | None, as_json: bool, **limits: Any) -> None:
    """Find the best move."""
    rows = chosen_board(board, size)
    with thinking("Searching"):
        best = api.search(as_text(rows), side, **limits)
    if as_json:
        return show_json(asdict(best))
    show_boards({f"{SIDE_NAMES[side]} to move": rows, f"After {best.move}": read_rows(best.board)})
    click.echo(f"move   {best.move}\nvalue  {describe(best.value)}\nline   {' '.join(best.line)}")
    click.echo(f"depth  {best.depth}\nnodes  {best.nodes:,}\nboard  {best.board}")


@position_command
@depth_option
@time_option
@memory_option
@json_option
def analyse(board: str | None, side: str, size: int | None, as_json: bool, **limits: Any) -> None:
    """List every move with its value and line, best first."""
    rows = chosen_board(board, size)
    with thinking("Searching"):
        results = api.analyse(as_text(rows), side, **limits)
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
