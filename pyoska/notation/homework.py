"""The games of homework: piles for Grundy's game, a tree's seed, and a tree written as lists."""

import itertools
import json
import re
import unicodedata

from pyoska.errors import InputError
from pyoska.notation.arguments import check_length, quoted, read_count

MAX_HEIGHT = 100


def read_piles(text: str) -> list[int]:
    """From '7', '1,6' or '(1,6)'."""
    piles = re.split(r"\s*,\s*|\s+", text.strip().strip("()[]").strip())
    if len(piles) > 1000 or not all(re.fullmatch(r"[-+]?[0-9]{1,30}", pile) for pile in piles):
        raise InputError(f"write up to 1,000 piles like 7 or 1,6, not {quoted(text)}")
    return [read_count("the pile", int(pile)) for pile in piles]


def read_seed(text: str) -> str:
    """The seed as it would be typed, without the invisible marks that a class list may hold."""
    seed = "".join(filter(str.isprintable, unicodedata.normalize("NFC", " ".join(text.split()))))
    if not 0 < len(seed) <= 200:
        raise InputError("a seed has from 1 to 200 characters, such as a student number")
    return seed


def read_leaves(text: str) -> object:
    """From '[[3,12],[2,4]]', or the same with round brackets and the signs that slides print."""
    check_length(text)
    typed = text.lstrip("\ufeff").strip().removesuffix(".")
    text = re.sub(r"(?<=[\[(,\s])\+(?=\d)", " ", typed)
    text = text.translate(str.maketrans("()\u2212\u2013", "[]--"))
    if max(itertools.accumulate((c == "[") - (c == "]") for c in text), default=0) > MAX_HEIGHT:
        raise InputError(f"the tree is more than {MAX_HEIGHT} levels deep")
    if odd := re.search(r"\[\s*\]|[^][\s,0-9.eE+-][^][,]*", text):
        raise InputError(f"a leaf must be a number, not {quoted(odd[0])}")
    try:
        return json.loads(text, parse_int=lambda leaf: int(_leaf(leaf)), parse_float=_leaf)
    except json.JSONDecodeError as error:
        rest = quoted(typed[error.pos :]) if typed[error.pos :] else "its end"
        raise InputError(f"write the tree like [[3,12],[2,4]]; it goes wrong at {rest}") from None


def _leaf(digits: str) -> float:
    if abs(float(digits)) > 1e15:
        raise InputError("a leaf must lie between -1e15 and 1e15")
    return float(digits)
