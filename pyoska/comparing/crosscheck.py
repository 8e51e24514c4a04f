"""The Prolog engine against the Python reference."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import ModuleType

from pyoska import api, reference
from pyoska.comparing import sample
from pyoska.errors import InputError
from pyoska.notation.arguments import DEFAULT_DEPTH, quoted, read_count, read_side, read_size
from pyoska.notation.boards import Board, Rows, as_text, read_rows

DEFAULT_SIZES = (3, 4, 5, 6)
DEFAULT_COUNT = 400


@dataclass(frozen=True)
class Difference:
    """A position on which the two disagree, and what each says about `aspect`."""

    board: str
    side: str
    depth: int
    aspect: str
    prolog: object
    reference: object


def crosscheck(
    positions: Iterable[tuple[Board, str]] | None = None, *, depth: int = DEFAULT_DEPTH
) -> Difference | None:
    """The smallest difference on these (board, side) pairs, or on seeded ones. None if none."""
    depth = read_count("depth", depth)
    if positions is None:
        positions = seeded_positions(DEFAULT_SIZES, DEFAULT_COUNT, seed=0)
    differing = [case for case in map(_read_position, positions) if _difference(*case, depth)]
    if not differing:
        return None
    rows, side = min(differing, key=lambda case: (len(case[0]), sample.piece_count(case[0])))
    rows, depth = sample.shrink(rows, depth, lambda r, d: bool(_difference(r, side, d)))
    return _difference(rows, side, depth)


def seeded_positions(sizes: Iterable[int], count: int, seed: int) -> Iterator[tuple[Rows, str]]:
    """Positions of each size in turn: half from random games, half scattered."""
    rng, checked = random.Random(seed), [read_size(size) for size in sizes]
    for index in range(count):
        size = checked[index // 2 % len(checked)]
        if index % 2:
            yield sample.scattered(rng, size, most=size + 2), rng.choice("wb")
        else:
            yield rng.choice(list(sample.random_game(rng, size)))


def _read_position(pair: object) -> tuple[Rows, str]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(f"each position must be a (board, side) pair, not {quoted(pair)}")
    return read_rows(pair[0]), read_side(pair[1])


def _difference(rows: Rows, side: str, depth: int) -> Difference | None:
    board = as_text(rows)
    answers = (_answers(player, board, side, depth) for player in (api, reference))
    for (aspect, ours), (_, theirs) in zip(*answers, strict=True):
        if ours != theirs:
            return Difference(board, side, depth, aspect, ours, theirs)
    return None


def _answers(player: ModuleType, board: str, side: str, depth: int) -> Iterator[tuple[str, object]]:
    outcome = player.outcome(board)
    yield "outcome", outcome
    yield "moves", player.moves(board, side)
    yield "evaluation", player.evaluate(board, side)
    if outcome is None:
        result = player.search(board, side, depth=depth)
        yield "value", result.value
        yield "move", (result.move, result.board)
        yield "line", result.line
