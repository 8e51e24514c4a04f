"""What a search or a proof gives back."""

from dataclasses import dataclass, field
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, TypeVar

WIN = 1_000_000
MAX_ESTIMATE = 900_000

if TYPE_CHECKING:  # with a default, a bare SearchResult is a whole annotation
    import typing_extensions

    B = typing_extensions.TypeVar("B", covariant=True, default=Any)
    V = typing_extensions.TypeVar("V", bound=float, covariant=True, default=int)
else:
    B = TypeVar("B", covariant=True)
    V = TypeVar("V", covariant=True)


@dataclass(frozen=True)
class SearchResult(Generic[B, V]):
    """A move, the board after it, its value for the mover, and the play expected from it on."""

    board: B
    move: str
    value: V  # an integer, unless a user's evaluator gives floats
    line: tuple[str, ...]
    depth: int
    nodes: int

    def __class_getitem__(cls, arguments: Any) -> GenericAlias:
        return GenericAlias(cls, arguments)  # so that V may be left out when this runs, too


@dataclass(frozen=True)
class Solution(Generic[B]):
    """The mover's result under perfect play, its distance, and the boards after the best moves."""

    result: str
    plies: int | None
    best: list[B]
    moves: list[str]
    looked_up: bool = field(compare=False)  # An answer is the same, however it was found.


@dataclass(frozen=True)
class FeatureTerm:
    """One side's count of a feature. `value` is count times weight, negated if that side waits."""

    feature: str
    side: str
    count: int
    weight: int
    value: int
    meaning: str


def is_proven(value: float) -> bool:
    """Whether a value is a forced win or loss, and no estimate."""
    return abs(value) > MAX_ESTIMATE


def describe(value: float) -> str:
    """A value in words: 'wins in 7', 'loses in 4', or a signed estimate."""
    if is_proven(value):
        return f"{'wins' if value > 0 else 'loses'} in {WIN - abs(value)}"
    return f"{value:+g}" if value else "0"
