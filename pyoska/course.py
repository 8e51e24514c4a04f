"""The two functions that the Python course asks for. This file is a model submission."""

from collections.abc import Sequence

from pyoska import engine


def oskaplayer(board: Sequence[str], side: str, depth: int) -> list[str]:
    """The board after the best move, or the unchanged board if `side` is blocked."""
    best: list[str] = engine.oska(board, side, depth)
    return best


def movegen(board: Sequence[str], side: str) -> list[list[str]]:
    """The boards after each legal step or jump."""
    return engine.moves(board, side)
