"""The questions that Prolog answers. A board comes back in the kind of notation it went in."""

from dataclasses import dataclass

from pyoska import bridge
from pyoska.bridge.evaluators import Evaluator, plug
from pyoska.notation.arguments import read_amount, read_count, read_flag, read_side, read_size
from pyoska.notation.boards import B, Board, Nested, as_nested, read_board, read_rows
from pyoska.notation.rows import Rows
from pyoska.results import FeatureTerm, SearchResult, Solution, V


@dataclass(frozen=True)
class Outcome:
    """`winner` is 'w', 'b' or 'draw'. `reason` is 'captured', 'home', 'both_home' or 'deadlock'."""

    winner: str
    reason: str

    def __str__(self) -> str:
        return str(bridge.ask("ending_words", self.winner, self.reason))


def oska(board: B, side: str, depth: int) -> B:
    """The board after the best move that minimax finds `depth` plies ahead."""
    rows, write = read_board(board)
    return write(*bridge.ask("oska", rows, read_side(side), read_count("depth", depth)))


def start(size: int = 4) -> Nested:
    """The start position, as nested lists."""
    return as_nested(*bridge.ask("start", read_size(size)))


def moves(board: B, side: str) -> list[B]:
    """The boards after each step or jump. There are none if blocked or finished."""
    rows, write = read_board(board)
    return list(map(write, bridge.ask("moves", rows, read_side(side))))


def legal_moves(board: Board, side: str) -> dict[str, Rows]:
    """Each legal move, a forced pass included, and the board after it."""
    listed = bridge.ask("legal_moves", read_rows(board), read_side(side))
    return {move: tuple(after.split("/")) for move, after in listed}


def outcome(board: Board) -> str | None:
    """'w', 'b' or 'draw', or None while the game goes on."""
    found = ending(board)
    return found.winner if found else None


def ending(board: Board) -> Outcome | None:
    """The outcome with its reason."""
    fields = bridge.ask("outcome", read_rows(board))
    return Outcome(*fields) if fields else None


def why(board: Board, side: str, move: str) -> str:
    """What `oska_why` says of a move."""
    return " ".join(bridge.ask("why", read_rows(board), read_side(side), move).splitlines())


def require_usual_rules(purpose: str) -> None:
    """Raise NotSolvedError if the rules have been edited."""
    bridge.ask("usual_rules", purpose)


def evaluate(board: Board, side: str) -> int:
    """The static evaluation for the side to move."""
    value: int = bridge.ask("value", read_rows(board), read_side(side))
    return value


def explain(board: Board, side: str) -> list[FeatureTerm]:
    """The terms whose values add up to `evaluate`. A finished game has none."""
    terms = bridge.ask("explain", read_rows(board), read_side(side))
    return [FeatureTerm(*fields) for fields in terms]


def perft(board: Board, side: str, depth: int) -> int:
    """The number of sequences of `depth` moves, a forced pass counting as a move."""
    rows, side = read_rows(board), read_side(side)
    if read_count("depth", depth, least=0) == 0:
        return 1
    return sum(perft_by_move(rows, side, depth).values())


def perft_by_move(board: Board, side: str, depth: int) -> dict[str, int]:
    """How many of those sequences begin with each move."""
    return dict(bridge.ask("perft", read_rows(board), read_side(side), read_count("depth", depth)))


# fmt: off
def search(board: B, side: str, *, depth: int | None = None, time: float | None = None,
           memory: float | None = None, evaluator: Evaluator[V] | None = None, threads: int = 1,
           ) -> SearchResult[B, V]:
    """The best move within `depth` plies or `time` seconds, whichever ends first.

    With neither, the depth is 3. `memory` bounds the transposition table, in MB.
    `evaluator(board, side)` scores an unfinished board for the side to move, in place of ours.
    More `threads` find the same move, value and line sooner.
    """
    return _search("search", board, side, _limits(depth, time, memory, threads), evaluator)[0]


def analyse(board: B, side: str, *, depth: int | None = None, time: float | None = None,
            memory: float | None = None, evaluator: Evaluator[V] | None = None, threads: int = 1,
            ) -> list[SearchResult[B, V]]:
    """A result of `search` for every move, best first, each with its true value."""
    return _search("analyse", board, side, _limits(depth, time, memory, threads), evaluator)


def solve(board: B, side: str, *, distance: bool = True, time: float | None = None,
          memory: float | None = None, library: bool = True, threads: int = 1) -> Solution[B]:
    """The result of perfect play, its length, and all best moves.

    With `distance=False`, just the result and one move that keeps it, which is quicker.
    With `library=False`, nothing is looked up.
    Raises NotSolvedError if `time` seconds or `memory` MB are not enough.
    """
    rows, write = read_board(board)
    options = _limits(None, time, memory, threads) | {"distance": read_flag("distance", distance)}
    options["library"] = read_flag("library", library)
    best, result, plies, looked_up = bridge.ask("solve", rows, read_side(side), options)
    boards, names = [write(after.split("/")) for _, after in best], [move for move, _ in best]
    return Solution(result, plies, boards, names, looked_up)
# fmt: on


def solve_moves(board: Board, side: str, *, time: float | None = None) -> dict[str, int]:
    """The value of each legal move under perfect play."""
    options = _limits(None, time, None)
    return dict(bridge.ask("solve_moves", read_rows(board), read_side(side), options))


def strategy(board: Board, side: str) -> str:
    """'holds', 'lacks' or 'ended', as strategy_covers/3 says of Black's strategy for size 5."""
    return str(bridge.ask("strategy", read_rows(board), read_side(side)))


def _limits(depth: object, time: object, memory: object, threads: object = 1) -> dict[str, object]:
    return {
        "depth": None if depth is None else read_count("depth", depth),
        "time": None if time is None else read_amount("time", time, "seconds"),
        "memory": None if memory is None else read_amount("memory", memory, "MB"),
        "threads": read_count("threads", threads),
    }


def _search(
    request: str, board: B, side: str, limits: dict[str, object], evaluator: Evaluator[V] | None
) -> list[SearchResult[B, V]]:
    (rows, write), (closure, scorer) = read_board(board), plug(evaluator)
    options = limits | {"evaluator": closure}
    found = bridge.ask(request, rows, read_side(side), options, scorer=scorer)
    return [
        SearchResult(write(after.split("/")), line[0], value, tuple(line), depth, nodes)
        for after, value, line, depth, nodes in found
    ]
