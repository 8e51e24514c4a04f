"""Python values as Prolog text. Whatever a string holds, it stays one atom."""

from dataclasses import dataclass

from pyoska.notation.boards import as_prolog


@dataclass(frozen=True)
class Term:
    name: str
    arguments: tuple[object, ...]


def written(value: object) -> str:
    """A tuple is the checked rows of a board. A dict holds options, less those that are None."""
    match value:
        case tuple():
            return as_prolog(value)
        case "w" | "b":
            return str(value)
        case bool():
            return str(value).lower()
        case int():
            return str(value)
        case float():
            return f"{value:.17e}"
        case str():
            return "'" + "".join(f"\\x{ord(char):x}\\" for char in value) + "'"
        case list():
            return f"[{','.join(map(written, value))}]"
        case dict():
            return written([Term(name, (x,)) for name, x in value.items() if x is not None])
        case Term(name, arguments):
            return f"{name}({','.join(map(written, arguments))})"
    raise TypeError(f"{type(value).__name__} has no form in Prolog")
