"""Python values as Prolog text. Whatever a string holds, it stays one atom or one string."""

import re
from dataclasses import dataclass

from pyoska.notation.boards import as_prolog

# Half of a surrogate pair is no character, so Prolog cannot hold it. Python makes one for each
# byte of a file's name that is not UTF-8. Prolog also refuses the second range, which is unused.
_NO_CHARACTER = re.compile("[\ud800-\udfff\U000d8000-\U000dffff]")
_NEEDS_ESCAPE = re.compile("[^A-Za-z0-9 _./-]")


@dataclass(frozen=True)
class Term:
    name: str
    arguments: tuple[object, ...]


class Text(str):
    """A user's words. They become a Prolog string, and so are never taken for one of our atoms."""


def written(value: object) -> str:
    """A tuple is the checked rows of a board. A dict holds options, less those that are None."""
    match value:
        case tuple():
            return as_prolog(value)
        case Text():
            return f'"{_escaped(value)}"'
        case "w" | "b":
            return str(value)
        case bool():
            return str(value).lower()
        case int():
            return str(value)
        case float():
            return f"{value:.17e}"
        case str():
            return f"'{_escaped(value)}'"
        case list():
            return f"[{','.join(map(written, value))}]"
        case dict():
            return written([Term(name, (x,)) for name, x in value.items() if x is not None])
        case Term(name, arguments):
            return f"{name}({','.join(map(written, arguments))})" if arguments else name
    raise TypeError(f"{type(value).__name__} has no form in Prolog")


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(
        lambda found: f"\\x{ord(found[0]):x}\\", _NO_CHARACTER.sub("\ufffd", text)
    )
