"""The two functions that the Python course asks for. They only pass the question on to Prolog."""

from collections.abc import Sequence
from typing import cast

from pyoska import api


def oskaplayer(board: Sequence[str], side: str, depth: int) -> list[str]:
    """The board after the best move, or the unchanged board if `side` is blocked."""
    return cast(list[str], api.oska(board, side, depth))


def movegen(board: Sequence[str], side: str) -> list[list[str]]:
    """The boards after each legal step or jump."""
    return cast(list[list[str]], api.moves(board, side))
