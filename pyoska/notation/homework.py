"""The games of homework: a tree written as nested lists of numbers, and piles for Grundy."""

import json
import math
import re

from pyoska.errors import InputError
from pyoska.notation.arguments import quoted, read_count
from pyoska.notation.boards import MAX_TEXT

MAX_HEIGHT = 100


def read_piles(text: str) -> list[int]:
    """From '7', '1,6' or '(1,6)'."""
    piles = re.split(r"\s*,\s*|\s+", text.strip().strip("()[]").strip())
    if len(piles) > 1000 or not all(re.fullmatch(r"[-+]?[0-9]{1,30}", pile) for pile in piles):
        raise InputError(f"write up to 1,000 piles like 7 or 1,6, not {quoted(text)}")
    return [read_count("the pile", int(pile)) for pile in piles]


def read_leaves(text: str) -> object:
    if len(text) > MAX_TEXT:
        raise InputError("the tree's text is longer than 64 KiB")
    typed = text.lstrip("\ufeff").strip().removesuffix(".")
    text = typed.translate(str.maketrans("()\u2212\u2013", "[]--"))
    text = re.sub(r"(?<=[\[,\s])\+(?=\d)", " ", text)
    try:
        return _subtree(json.loads(text, parse_int=_integer), 0)
    except json.JSONDecodeError as error:
        rest = quoted(typed[error.pos :]) if typed[error.pos :] else "its end"
        raise InputError(f"write the tree like [[3,12],[2,4]]; it goes wrong at {rest}") from None
    except RecursionError:
        raise _too_high() from None


def _integer(digits: str) -> float:
    return int(digits) if len(digits) < 20 else math.inf


def _subtree(tree: object, height: int) -> object:
    if height > MAX_HEIGHT:
        raise _too_high()
    if isinstance(tree, list) and tree:
        return [_subtree(branch, height + 1) for branch in tree]
    if isinstance(tree, bool) or not isinstance(tree, int | float):
        raise InputError(f"a leaf must be a number, not {quoted(tree)}")
    if not abs(tree) <= 1e15:
        raise InputError("a leaf must lie between -1e15 and 1e15")
    return tree


def _too_high() -> InputError:
    return InputError(f"the tree is more than {MAX_HEIGHT} levels deep")
