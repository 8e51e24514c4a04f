"""The web board's address, which holds a whole game after its #. It is parsed, never fetched."""

import re
from urllib.parse import parse_qsl

from pyoska.errors import InputError

_NAME = "(?:board|side|moves|ply|you|strength|analysis)="
_FRAGMENT = re.compile(rf"#({_NAME}[^][\s\"'`<>()\u201d\u2019]*)")
_REMAINDER = re.compile(rf"\s+(?:\S*&{_NAME}|[-,x0-9]*(?:[-,x][0-9]|,pass))")


def fields(text: str) -> dict[str, str] | None:
    """The fields of the address in a text, or None if there is no address."""
    found = list(_FRAGMENT.finditer(text))
    if not found:
        if re.fullmatch(r"\W*https?://\S*\s*", text):
            raise InputError("this address holds no game: copy it whole, with all after the #")
        return None
    if len({address[1] for address in found}) > 1:
        raise InputError("the text holds more than one address")
    if _REMAINDER.match(text, found[0].end()):
        raise InputError("a space or a line break cuts the address in two")
    pairs = parse_qsl(found[0][1].replace("&amp;", "&"), keep_blank_values=True)
    return {name: value if name == "board" else value.rstrip(".,;") for name, value in pairs}
