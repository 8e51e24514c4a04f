"""A game in progress. Its legal moves and its outcome come from Prolog."""

import contextlib
import copy
from collections.abc import Iterable

from pyoska import api, bridge
from pyoska.api import Outcome as Outcome
from pyoska.drawing import svg
from pyoska.errors import InputError, UnstatedSideError
from pyoska.notation import records
from pyoska.notation.arguments import SIZES, read_side
from pyoska.notation.boards import Board, Rows, as_text, read_rows
from pyoska.notation.printed import find_board
from pyoska.notation.sides import find_side
from pyoska.sides import OTHER, SIDE_NAMES


class Game:
    """A game of Oska, from the start position of `size`, or from `board` with `side` to move.

    >>> game = Game()
    >>> game.push("4-7")
    >>> game.side, game.history
    ('b', ['4-7'])
    """

    def __init__(
        self, board: Board | None = None, side: str | None = None, *, size: int | None = None
    ) -> None:
        rows = read_rows(api.start(4 if size is None else size) if board is None else board)
        if size not in (None, len(rows[0])):
            raise InputError(f"the board has size {len(rows[0])}, but the size given is {size}")
        if side is None and isinstance(board, str):
            side = find_side(find_board(board)[1])
            if side is None and not api.outcome(rows):
                raise UnstatedSideError(as_text(rows))
        self.tags: dict[str, str] = {}  # further tag pairs of its record, such as White and Black
        self._positions = [(rows, read_side("w" if side is None else side))]  # with the mover
        self._moves: list[str] = []
        self._comments: dict[int, list[str]] = {}

    @property
    def board(self) -> list[str]:
        """The rows, as strings of 'w', 'b' and '-'."""
        return list(self._positions[-1][0])

    @property
    def side(self) -> str:
        """The side to move, 'w' or 'b'."""
        return self._positions[-1][1]

    @property
    def legal_moves(self) -> list[str]:
        """Texts such as '4-7' and '6x10'. A blocked side has 'pass', and a finished game none."""
        return list(api.legal_moves(self.board, self.side))

    @property
    def history(self) -> list[str]:
        """The moves so far."""
        return list(self._moves)

    @property
    def outcome(self) -> Outcome | None:
        """Who has won and why, or None while the game goes on."""
        return api.ending(self.board)

    def push(self, move: str) -> None:
        """Make a move. One that is not legal raises InputError, and changes nothing."""
        typed, legal = records.read_move(move), api.legal_moves(self.board, self.side)
        if not legal:
            raise InputError("the game is over, so there is no move to make")
        move = typed if typed in legal else typed.replace("-", "x")
        if move not in legal:
            raise InputError(api.why(self.board, self.side, typed))
        self._positions.append((legal[move], OTHER[self.side]))
        self._moves.append(move)

    def pop(self) -> str:
        """Take back the last move, and return it."""
        if not self._moves:
            raise InputError("there is no move to take back")
        self._positions.pop()
        self._comments.pop(len(self._moves), None)
        return self._moves.pop()

    def move_to(self, board: Board) -> str:
        """The legal move that leads to `board`, such as a course's player returns."""
        rows = read_rows(board)
        for move, after in api.legal_moves(self.board, self.side).items():
            if after == rows:
                return move
        raise InputError(f"no legal move leads to {as_text(rows)}")

    def copy(self) -> "Game":
        """The same game, to be played on independently."""
        return copy.deepcopy(self)

    __copy__ = copy

    def beginning(self) -> tuple[Rows, str]:
        """The first board, and who moved on it. This is internal."""
        return self._positions[0]

    def record(self) -> str:
        """The whole game as text, which `from_record` reads."""
        fields = *self.beginning(), self._moves, api.outcome(self.board), self.tags, self._comments
        return records.write(records.Record(*fields))

    @classmethod
    def from_record(
        cls, text: str | Iterable[str], board: Board | None = None, side: str | None = None
    ) -> "Game":
        """The game in a record, a web address, a "Moves played" line or a bare list of moves.

        `board` and `side` say where it began, if the text does not. Without them it began at the
        start position, whose size its first two moves tell.
        """
        record = records.read(text)
        game = cls(*_first_position(record, board, side))
        game.tags, game._comments = record.tags, record.comments
        for ply, move in enumerate(record.moves):
            try:
                game.push(move)
            except InputError as error:
                number = records.number(ply, game.beginning()[1]).rstrip(".")
                place = f"move {number} for {SIDE_NAMES[game.side]} (ply {ply + 1})"
                raise InputError(f"{place}: {error}") from None
        winner = api.outcome(game.board)
        if record.winner not in (None, winner):  # Moves must have been lost or changed.
            true = records.RESULTS[winner] if winner else "not over"
            stated, plies = records.RESULTS[record.winner], f"{len(record.moves)} plies"
            raise InputError(f"the record says {stated}, but after {plies} the game is {true}")
        return game

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._positions == other._positions

    def __str__(self) -> str:
        return "\n".join(bridge.ask("drawing", tuple(self.board)))

    def __repr__(self) -> str:
        return f"<Game {as_text(self.board)}, ply {len(self._moves)}: {self._status()}>"

    def _repr_svg_(self) -> str:
        before = self._positions[-2][0] if self._moves else None
        return svg.board(self.board, before, self._status())

    def _status(self) -> str:
        if self.outcome:
            return str(self.outcome)
        return f"{SIDE_NAMES[self.side]} {'must pass' if 'pass' in self.legal_moves else 'to move'}"


def _first_position(
    record: records.Record, board: Board | None, side: str | None
) -> tuple[Board, str | None]:
    """Where a record begins. Two opening moves are legal on one size's start position at most."""
    board, side = record.rows or board, record.side or side
    if board is None:
        starts = map(api.start, (4, *SIZES) if len(record.moves) > 1 else ())
        fitting = (start for start in starts if _can_be_played(start, side, record.moves[:2]))
        board = next(fitting, api.start())
    return board, side


def _can_be_played(board: Board, side: str | None, moves: list[str]) -> bool:
    game = Game(board, side)
    with contextlib.suppress(InputError):
        for move in moves:
            game.push(move)
    return len(game.history) == len(moves)
