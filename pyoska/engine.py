"""The questions that Prolog answers. A board comes back in the kind of notation it went in."""

from typing import Any

from pyoska import bridge
from pyoska.arguments import read_amount, read_count, read_side, read_size
from pyoska.errors import InputError
from pyoska.notation import Board, Writer, as_nested, as_prolog, read_board, read_rows
from pyoska.results import SearchResult, Solution


def oska(board: Board, side: str, depth: int) -> Any:
    """The board after the best move that minimax finds `depth` plies ahead."""
    position, write = _position(board, side)
    return write(bridge.ask(f"oska({position}, {read_count('depth', depth)})"))


def start(size: int = 4) -> list[list[str | int]]:
    """The start position, as nested lists."""
    return as_nested(bridge.ask(f"start({read_size(size)})"))


def moves(board: Board, side: str) -> list[Any]:
    """The boards after each step or jump. There are none if blocked or finished."""
    return [after for move, after in legal_moves(board, side).items() if move != "pass"]


def legal_moves(board: Board, side: str) -> dict[str, Any]:
    """Each legal move, a forced pass included, and the board after it."""
    position, write = _position(board, side)
    return {move: write(rows) for move, rows in bridge.ask(f"moves({position})")}


def outcome(board: Board) -> str | None:
    """'w', 'b' or 'draw', or None while the game goes on."""
    return bridge.ask(f"outcome({as_prolog(read_rows(board))})") or None


def evaluate(board: Board, side: str) -> int:
    """The static evaluation for the side to move."""
    return int(bridge.ask(f"value({_position(board, side)[0]})"))


def perft(board: Board, side: str, depth: int) -> int:
    """The number of sequences of `depth` moves, a forced pass counting as a move."""
    if read_count("depth", depth, least=0) == 0:
        _position(board, side)
        return 1
    return sum(perft_by_move(board, side, depth).values())


def perft_by_move(board: Board, side: str, depth: int) -> dict[str, int]:
    """How many of those sequences begin with each move."""
    return dict(bridge.ask(f"perft({_position(board, side)[0]}, {read_count('depth', depth)})"))


def search(
    board: Board,
    side: str,
    *,
    depth: int | None = None,
    time: float | None = None,
    memory: float | None = None,
) -> SearchResult:
    """The best move within `depth` plies or `time` seconds, whichever ends first.

    With neither, the depth is 3. `memory` bounds the transposition table, in MB.
    """
    position, write = _position(board, side)
    return _result(_ask("search", position, depth, time, memory), write)


def analyse(
    board: Board,
    side: str,
    *,
    depth: int | None = None,
    time: float | None = None,
    memory: float | None = None,
) -> list[SearchResult]:
    """A result of `search` for every move, best first, each with its true value."""
    position, write = _position(board, side)
    return [_result(fields, write) for fields in _ask("analyse", position, depth, time, memory)]


def solve(
    board: Board,
    side: str,
    *,
    distance: bool = True,
    time: float | None = None,
    memory: float | None = None,
) -> Solution:
    """The result of perfect play, its length, and all best moves.

    With `distance=False`, just the result and one move that keeps it, which is quicker.
    Raises NotSolvedError if `time` seconds or `memory` MB are not enough.
    """
    position, write = _position(board, side)
    if not isinstance(distance, bool):
        raise InputError("distance must be True or False")
    option = f"distance({str(distance).lower()})"
    result, plies, best = _ask("solve", position, None, time, memory, option)
    return Solution(result, None if plies == "none" else plies, [write(rows) for rows in best])


def solve_moves(board: Board, side: str, *, time: float | None = None) -> dict[str, int]:
    """The value of each legal move under perfect play."""
    return dict(_ask("solve_moves", _position(board, side)[0], None, time, None))


def disputed(board: Board, side: str, depth: int) -> set[str]:
    """Which of 'blocked', 'deadlock', 'both_home' and 'draw' can occur within `depth` plies."""
    return set(bridge.ask(f"disputed({_position(board, side)[0]}, {read_count('depth', depth)})"))


def _position(board: Board, side: str) -> tuple[str, Writer]:
    rows, write = read_board(board)
    return f"{as_prolog(rows)}, {read_side(side)}", write


def _ask(name: str, position: str, depth: object, time: object, memory: object, *more: str) -> Any:
    options = list(more)
    seconds = None
    if depth is not None:
        options.append(f"depth({read_count('depth', depth)})")
    if time is not None:
        seconds = read_amount("time", time, "seconds")
        options.append("time({time})")
    if memory is not None:
        options.append(f"memory({read_amount('memory', memory, 'MB'):.6e})")
    return bridge.ask(f"{name}({position}, [{', '.join(options)}])", seconds)


def _result(fields: list[Any], write: Writer) -> SearchResult:
    rows, value, line, depth, nodes = fields
    return SearchResult(write(rows), line[0], value, tuple(line), depth, nodes)
