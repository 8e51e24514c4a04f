"""Oska in plain Python, to check the Prolog engine against. It needs no SWI-Prolog.

A position is a dict from (row, x) to 'w', 'b' or '-', where x counts half squares from the
centre line. A diagonal step changes both by one.
"""

from typing import NamedTuple

from pyoska.errors import GameOverError
from pyoska.notation.arguments import DEFAULT_DEPTH, read_count, read_side
from pyoska.notation.boards import B, Board, Rows, read_board, read_rows
from pyoska.results import WIN, SearchResult
from pyoska.sides import OTHER

__all__ = ["evaluate", "moves", "oska", "outcome", "perft", "search"]

Square = tuple[int, int]
Grid = dict[Square, str]

FORWARD = {"w": 1, "b": -1}
# Each feature's weight for the side to move, and for the side that waits.
WEIGHTS = {
    "steps": (-20, -20),
    "rear": (-9, -9),
    "exits": (12, 12),
    "jams": (-21, -21),
    "mobility": (8, 2),
    "reach": (6, 4),
    "free": (5, 7),
    "runners": (23, 22),
}


def oska(board: B, side: str, depth: int) -> B:
    """The board after the best move that minimax finds `depth` plies ahead."""
    return search(board, side, depth=read_count("depth", depth)).board


def moves(board: B, side: str) -> list[B]:
    """The boards after each step or jump. There are none if blocked or finished."""
    rows, write = read_board(board)
    legal = _legal_moves(_grid(rows), read_side(side))
    return [write(_rows(_after(_grid(rows), move))) for move in legal if move]


def outcome(board: Board) -> str | None:
    """'w', 'b' or 'draw', or None while the game goes on."""
    return _outcome(_grid(read_rows(board)))


def evaluate(board: Board, side: str) -> int:
    """The static evaluation for the side to move."""
    return _value(_grid(read_rows(board)), read_side(side), ply=0)


def perft(board: Board, side: str, depth: int) -> int:
    """The number of sequences of `depth` moves, a forced pass counting as a move."""
    return _perft(_grid(read_rows(board)), read_side(side), read_count("depth", depth, least=0))


def search(board: B, side: str, *, depth: int | None = None) -> SearchResult[B]:
    """The best move within `depth` plies (3 by default), by alpha-beta."""
    rows, write = read_board(board)
    grid, side = _grid(rows), read_side(side)
    depth = DEFAULT_DEPTH if depth is None else read_count("depth", depth)
    if _outcome(grid):
        raise GameOverError
    value, line, nodes = _alphabeta(grid, side, depth, 0, -WIN, WIN)
    names = tuple(_name(grid, move) for move in line)
    return SearchResult(write(_rows(_after(grid, line[0]))), names[0], value, names, depth, nodes)


# A move lists the squares that it touches: two for a step, three for a jump, none for a pass.
Move = tuple[Square, ...]


def _grid(rows: Rows) -> Grid:
    return {
        (y, 2 * k + 1 - len(row)): cell for y, row in enumerate(rows) for k, cell in enumerate(row)
    }


def _rows(grid: Grid) -> list[str]:
    rows = [""] * (_home(grid, "w") + 1)
    for (y, _), cell in grid.items():
        rows[y] += cell
    return rows


def _name(grid: Grid, move: Move) -> str:
    numbers = [list(grid).index(square) + 1 for square in move]
    return f"{numbers[0]}{'-' if len(move) == 2 else 'x'}{numbers[-1]}" if move else "pass"


def _home(grid: Grid, side: str) -> int:
    return next(reversed(grid))[0] if side == "w" else 0


def _pieces(grid: Grid, side: str) -> list[Square]:
    return [square for square, cell in grid.items() if cell == side]


def _ahead(square: Square, side: str, distance: int = 1) -> list[Square]:
    y, x = square
    return [(y + distance * FORWARD[side], x + dx) for dx in (-distance, distance)]


def _piece_moves(grid: Grid, side: str) -> list[Move]:
    found: list[Move] = []
    for piece in _pieces(grid, side):
        for near, far in zip(_ahead(piece, side), _ahead(piece, side, 2), strict=True):
            if grid.get(near) == "-":
                found.append((piece, near))
            elif grid.get(near) == OTHER[side] and grid.get(far) == "-":
                found.append((piece, near, far))
    return sorted(found, key=lambda move: (move[0], move[-1]), reverse=True)


def _legal_moves(grid: Grid, side: str) -> list[Move]:
    return [] if _outcome(grid) else _piece_moves(grid, side) or [()]


def _after(grid: Grid, move: Move) -> Grid:
    return grid | dict.fromkeys(move, "-") | {move[-1]: grid[move[0]]} if move else grid


def _outcome(grid: Grid) -> str | None:
    white, black = _pieces(grid, "w"), _pieces(grid, "b")
    if not white or not black:
        return "w" if white else "b"
    white_home = all(y == _home(grid, "w") for y, _ in white)
    black_home = all(y == _home(grid, "b") for y, _ in black)
    if white_home and black_home:
        return "draw" if len(white) == len(black) else "w" if len(white) > len(black) else "b"
    if white_home or black_home:
        return "w" if white_home else "b"
    return None if _piece_moves(grid, "w") or _piece_moves(grid, "b") else "draw"


def _steps_left(grid: Grid, side: str) -> int:
    return sum(abs(_home(grid, side) - y) for y, _ in _pieces(grid, side))


def _onward(grid: Grid, side: str, squares: set[Square]) -> set[Square]:
    return {near for square in squares for near in _ahead(square, side) if grid.get(near) == "-"}


def _features(grid: Grid, side: str) -> dict[str, int]:
    def past_waist(square: Square) -> bool:
        return (square[0] - _home(grid, "w") // 2) * FORWARD[side] > 0

    def exits(square: Square) -> list[Square]:
        return [near for near in _ahead(square, side) if near in grid]

    pieces = _pieces(grid, side)
    reached: set[Square] = set()
    for _ in range(4):
        reached |= _onward(grid, side, {*pieces, *reached})
    jams = {
        near
        for piece in pieces
        for near in exits(piece)
        if grid[near] == side and (near[0] == _home(grid, side) or exits(piece) == [near])
    }
    moves = _piece_moves(grid, side)
    free = {move[0] for move in moves if _onward(grid, side, {move[-1]})}
    leads = _steps_left(grid, side) < _steps_left(grid, OTHER[side])
    return {
        "steps": _steps_left(grid, side),
        "rear": max(abs(_home(grid, side) - y) for y, _ in pieces),
        "exits": sum(len(exits(piece)) for piece in pieces),
        "jams": len(jams),
        "mobility": sum(not past_waist(move[1]) for move in moves),
        "reach": sum(len(exits(square)) != 1 for square in reached),
        "free": len(free),
        "runners": sum(map(past_waist, pieces)) * max(4 - len(pieces), 0) if leads else 0,
    }


def _value(grid: Grid, side: str, ply: int) -> int:
    if result := _outcome(grid):
        return 0 if result == "draw" else WIN - ply if result == side else ply - WIN
    mover, waiter = _features(grid, side), _features(grid, OTHER[side])
    return sum(own * mover[name] - enemy * waiter[name] for name, (own, enemy) in WEIGHTS.items())


def _perft(grid: Grid, side: str, depth: int) -> int:
    if depth == 0:
        return 1
    legal = _legal_moves(grid, side)
    return sum(_perft(_after(grid, move), OTHER[side], depth - 1) for move in legal)


class _Found(NamedTuple):
    value: int
    line: tuple[Move, ...]
    nodes: int


def _alphabeta(grid: Grid, side: str, depth: int, ply: int, alpha: int, beta: int) -> _Found:
    legal = _legal_moves(grid, side) if depth else []
    if not legal:
        return _Found(_value(grid, side, ply), (), 1)
    best, nodes = -WIN, 1
    line: tuple[Move, ...] = ()
    for move in legal:
        after = _after(grid, move)
        reply = _alphabeta(after, OTHER[side], depth - 1, ply + 1, -beta, -max(alpha, best))
        nodes += reply.nodes
        if -reply.value > best:
            best, line = -reply.value, (move, *reply.line)
        if best >= beta:
            break
    return _Found(best, line, nodes)
