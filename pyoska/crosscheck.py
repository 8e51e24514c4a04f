"""The logic and the engine, each against the Python reference."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from pyoska import api, bridge, reference
from pyoska.errors import InputError
from pyoska.notation.arguments import DEFAULT_DEPTH, quoted, read_count, read_side, read_size
from pyoska.notation.boards import Board, Rows, as_text, read_rows
from pyoska.notation.rows import row_lengths
from pyoska.sides import OTHER

ASPECTS = ("outcome", "moves", "evaluation", "value", "move", "line", "next board")
DEFAULT_SIZES = (3, 4, 5, 6)
DEFAULT_COUNT = 400


@dataclass(frozen=True)
class Difference:
    """A position where a `part` of the Prolog and the reference differ about an `aspect`."""

    board: str
    side: str
    depth: int
    aspect: str
    prolog: object
    reference: object
    part: str


def crosscheck(
    positions: Iterable[tuple[Board, str]] | None = None, *, depth: int = DEFAULT_DEPTH
) -> Difference | None:
    """The smallest difference on these (board, side) pairs, or on seeded ones. None if none."""
    depth = read_count("depth", depth)
    if positions is None:
        positions = seeded_positions(DEFAULT_SIZES, DEFAULT_COUNT, seed=0)
    differences = filter(None, (_difference(*_read_position(pair), depth) for pair in positions))
    smallest = min(differences, key=lambda d: (len(d.board), piece_count(d.board)), default=None)
    while smallest and (smaller := next(filter(None, _on_smaller(smallest)), None)):
        smallest = smaller
    return smallest


def parts() -> list[str]:
    """The parts of the Prolog that can answer. An edit of the logic turns the engine off."""
    return ["logic"] if bridge.ask("engine_is_off") else ["logic", "engine"]


def seeded_positions(sizes: Iterable[int], count: int, seed: int) -> Iterator[tuple[Rows, str]]:
    """Positions of each size in turn: half from random games, half scattered."""
    rng, checked = random.Random(seed), [read_size(size) for size in sizes]
    for index in range(count):
        size = checked[index // 2 % len(checked)]
        if index % 2:
            yield scattered(rng, size, most=size + 2), rng.choice("wb")
        else:
            yield rng.choice(list(random_game(rng, size)))


def scattered(rng: random.Random, size: int, most: int) -> Rows:
    """A board with 1 to `most` pieces a side, anywhere."""
    pieces = "w" * rng.randint(1, most) + "b" * rng.randint(1, most)
    spots = [(row, k) for row, length in enumerate(row_lengths(size)) for k in range(length)]
    cells = dict(zip(rng.sample(spots, len(spots)), pieces, strict=False))
    rows = enumerate(row_lengths(size))
    return tuple("".join(cells.get((row, k), "-") for k in range(length)) for row, length in rows)


def random_game(rng: random.Random, size: int) -> Iterator[tuple[Rows, str]]:
    """Each board and side to move of a random game, from the start to the finished board."""
    rows, side = read_rows(api.start(size)), "w"
    yield rows, side
    while moves := api.legal_moves(rows, side):
        rows, side = rng.choice(list(moves.values())), OTHER[side]
        yield rows, side


def piece_count(board: Iterable[str]) -> int:
    return sum(map("".join(board).count, "wb"))


def _read_position(pair: object) -> tuple[Rows, str]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(f"each position must be a (board, side) pair, not {quoted(pair)}")
    return read_rows(pair[0]), read_side(pair[1])


def _on_smaller(found: Difference) -> Iterator[Difference | None]:
    """The same comparison at each lower depth, and with each piece taken off but the last."""
    board, side = found.board, found.side
    for depth in range(1, found.depth):
        yield _difference(read_rows(board), side, depth)
    for at, square in enumerate(board):
        if square in "wb" and piece_count(board) > 1:
            yield _difference(read_rows(f"{board[:at]}-{board[at + 1 :]}"), side, found.depth)


def _difference(rows: Rows, side: str, depth: int) -> Difference | None:
    board = as_text(rows)
    ours: list[object] = [reference.outcome(board), reference.moves(board, side)]
    ours.append(reference.evaluate(board, side))
    if ours[0] is None:
        best = reference.search(board, side, depth=depth)
        ours += [best.value, (best.move, best.board), best.line, best.board]
    for part in parts():
        theirs = _prolog_answers(part, rows, side, depth)
        for aspect, answer, expected in zip_longest(ASPECTS, theirs, ours):
            if answer != expected:
                return Difference(board, side, depth, aspect, answer, expected, part)
    return None


def _prolog_answers(part: str, rows: Rows, side: str, depth: int) -> list[object]:
    """One for each of the ASPECTS. The last is from oska/4. A finished game has only three."""

    def ask(name: str, *arguments: object) -> Any:
        if part == "logic":
            return bridge.ask("on_logic", bridge.Term(name, (rows, *arguments)))
        return bridge.ask(name, rows, *arguments)

    ending, boards = ask("outcome"), list(map(as_text, ask("moves", side)))
    answers = [ending and ending[0], boards, ask("value", side)]
    if not ending:
        [(after, value, line, *_)] = ask("search", side, {"depth": depth})
        answers += [value, (line[0], after), tuple(line), as_text(*ask("oska", side, depth))]
    return answers
