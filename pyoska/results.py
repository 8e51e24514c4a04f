"""What a search or a proof gives back."""

from dataclasses import dataclass
from typing import Any

WIN = 1_000_000
MAX_ESTIMATE = 900_000


@dataclass(frozen=True)
class SearchResult:
    """A move, the board after it, its value for the mover, and the play expected from it on."""

    board: Any
    move: str
    value: int
    line: tuple[str, ...]
    depth: int
    nodes: int


@dataclass(frozen=True)
class Solution:
    """The mover's result under perfect play, its distance, and the boards after the best moves."""

    result: str
    plies: int | None
    best: list[Any]


def is_proven(value: int) -> bool:
    """Whether a value is a forced win or loss, and no estimate."""
    return abs(value) > MAX_ESTIMATE


def describe(value: int) -> str:
    """A value in words: 'wins in 7', 'loses in 4', or a signed estimate."""
    if is_proven(value):
        return f"{'wins' if value > 0 else 'loses'} in {WIN - abs(value)}"
    return f"{value:+}" if value else "0"
