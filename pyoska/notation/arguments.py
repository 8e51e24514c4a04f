"""Checks on the arguments that come with a board."""

import math
import numbers
import reprlib

from pyoska.errors import InputError

SIZES = range(3, 27)
DEFAULT_DEPTH = 3
MAX_TEXT = 64 * 1024


def quoted(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    try:
        return " ".join(reprlib.repr(value).splitlines())
    except ValueError:
        return "a number too long to print"


def check_length(text: str) -> None:
    if len(text[: MAX_TEXT + 1].encode(errors="replace")) > MAX_TEXT:
        raise InputError("the text is longer than 64 KiB")


def read_side(side: object) -> str:
    """'w' or 'b', from the letter or the word in either case."""
    if isinstance(side, str) and (word := side.strip().lower()) in ("w", "b", "white", "black"):
        return word[0]
    raise InputError(f"the side must be w or b, not {quoted(side)}")


def read_count(name: str, value: object, least: int = 1) -> int:
    """A whole number from `least`. One too large to matter is cut to 2**62."""
    if isinstance(value, int | numbers.Integral) and not isinstance(value, bool):
        if int(value) >= least:
            return min(int(value), 2**62)
    raise InputError(f"{name} must be a whole number from {least}, not {quoted(value)}")


def read_flag(name: str, value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise InputError(f"{name} must be True or False")


def read_size(size: object) -> int:
    if isinstance(size, numbers.Integral) and int(size) in SIZES:
        return int(size)
    raise InputError(f"size must be a whole number from 3 to 26, not {quoted(size)}")


def read_amount(name: str, value: object, unit: str) -> float:
    """A positive, finite number. One too large to matter is cut to 1e9."""
    if isinstance(value, int | float | numbers.Real) and not isinstance(value, bool):
        if not value <= 0 and value < math.inf:
            return float(value) if value < 1e9 else 1e9
    raise InputError(f"{name} must be a positive number of {unit}, not {quoted(value)}")
