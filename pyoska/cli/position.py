"""Commands that ask the engine about one position."""

from dataclasses import asdict
from typing import Any

import click

from pyoska import api, bridge
from pyoska.cli import options
from pyoska.cli.progress import thinking
from pyoska.cli.searching import searching
from pyoska.notation.arguments import DEFAULT_DEPTH
from pyoska.notation.boards import as_text, read_rows
from pyoska.results import describe
from pyoska.sides import SIDE_NAMES


@options.position_command
@options.depth_option
@options.time_option
@options.memory_option
@options.threads_option
@options.evaluator_option
@options.json_option
def move(board: str, side: str, as_json: bool, **limits: Any) -> None:
    """Find the best move."""
    best = searching(api.search, board, side, **limits)
    if as_json:
        return options.show_json(asdict(best))
    options.show_position(board, side, **{f"After {best.move}": best.board})
    click.echo(f"move   {best.move}\nvalue  {describe(best.value)}\nline   {' '.join(best.line)}")
    click.echo(f"depth  {best.depth}\nnodes  {best.nodes:,}\nboard  {best.board}")


@options.position_command
@options.depth_option
@options.time_option
@options.memory_option
@options.threads_option
@options.evaluator_option
@options.json_option
def analyse(board: str, side: str, as_json: bool, **limits: Any) -> None:
    """List every move with its value and line, best first."""
    results = searching(api.analyse, board, side, **limits)
    if as_json:
        return options.show_json([asdict(result) for result in results])
    options.show_position(board, side)
    click.echo(f"{'move':9}{'value':14}line")
    for result in results:
        click.echo(f"{result.move:9}{describe(result.value):14}{' '.join(result.line)}")
    click.echo(f"\ndepth {results[0].depth}, {results[0].nodes:,} nodes")


@options.position_command
@click.option("--distance/--no-distance", default=True, help="Find the length and all best moves.")
@click.option("--library/--no-library", default=True, help="Look it up if it is stored.")
@options.time_option
@options.memory_option
@options.threads_option
@options.json_option
def solve(board: str, side: str, as_json: bool, **limits: Any) -> None:
    """Prove the result of perfect play."""
    with thinking("Solving"):
        solution = api.solve(board, side, **limits)
    if as_json:
        return options.show_json(asdict(solution))
    options.show_position(board, side)
    verb = {"win": "wins", "loss": "loses", "draw": "draws"}[solution.result]
    distance = f" in {solution.plies}" if solution.plies else ""
    click.echo(f"With perfect play, {SIDE_NAMES[side]} {verb}{distance}.")
    names = " ".join(solution.moves)
    click.echo(f"{'Best' if limits['distance'] else 'A move that keeps this result'}: {names}")
    if solution.looked_up:
        click.echo("This was looked up in the library; --no-library proves it afresh.")


@options.position_command
@options.json_option
def explain(board: str, side: str, as_json: bool) -> None:
    """Show the terms of the evaluation."""
    if as_json:
        return options.show_json([asdict(term) for term in api.explain(board, side)])
    options.show_position(board, side)
    if outcome := api.ending(board):
        return click.echo(f"The game is over, so nothing is estimated. {outcome}")
    click.echo(bridge.ask("terms_table", read_rows(board), side), nl=False)


@options.position_command
@options.json_option
def moves(board: str, side: str, as_json: bool) -> None:
    """List the legal moves, and the board after each."""
    legal = {name: as_text(after) for name, after in api.legal_moves(board, side).items()}
    if as_json:
        return options.show_json([{"move": name, "board": after} for name, after in legal.items()])
    if outcome := api.ending(board):
        click.echo(f"The game is over. {outcome}")
    for name, after in legal.items():
        click.echo(f"{name:9}{after}")


@options.position_command
@click.option("--depth", default=DEFAULT_DEPTH, help="Moves in each sequence.")
@options.json_option
def perft(board: str, side: str, depth: int, as_json: bool) -> None:
    """Count move sequences, by their first move."""
    with thinking("Counting"):
        counts = api.perft_by_move(board, side, depth)
    total = sum(counts.values())
    if as_json:
        return options.show_json({"depth": depth, "leaves": total, "moves": counts})
    for name, count in (*counts.items(), ("total", total)):
        click.echo(f"{name:9}{count:>{len(str(total))}}")
