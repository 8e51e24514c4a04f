"""The logic and the engine, each against the Python reference."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from pyoska import bridge, reference
from pyoska.comparing import sample
from pyoska.errors import InputError
from pyoska.notation.arguments import DEFAULT_DEPTH, quoted, read_count, read_side, read_size
from pyoska.notation.boards import Board, Rows, as_text, read_rows

ASPECTS = ("outcome", "moves", "evaluation", "value", "move", "line")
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
    part: str = field(default="engine", compare=False)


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
    ours: list[object] = [reference.outcome(board), reference.moves(board, side)]
    ours.append(reference.evaluate(board, side))
    if ours[0] is None:
        best = reference.search(board, side, depth=depth)
        ours += [best.value, (best.move, best.board), best.line]
    for part in ("logic", "engine"):
        theirs = _prolog_answers(part, rows, side, depth)
        for aspect, answer, expected in zip_longest(ASPECTS, theirs, ours):
            if answer != expected:
                return Difference(board, side, depth, aspect, answer, expected, part)
    return None


def _prolog_answers(part: str, rows: Rows, side: str, depth: int) -> list[object]:
    """One for each of the ASPECTS. A finished game has only the first three."""

    def ask(name: str, *arguments: object) -> Any:
        if part == "logic":
            return bridge.ask("on_logic", bridge.Term(name, (rows, *arguments)))
        return bridge.ask(name, rows, *arguments)

    ending, boards = ask("outcome"), list(map(as_text, ask("moves", side)))
    answers = [ending and ending[0], boards, ask("value", side)]
    for after, value, line, *_ in [] if ending else ask("search", side, {"depth": depth}):
        answers += [value, (line[0], after), tuple(line)]
    return answers
