"""Reading students' source files, without running them, for what they define and import."""

import difflib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LANGUAGES = {".py": "python", ".pl": "prolog", ".pro": "prolog", ".prolog": "prolog"}
EXACT = 2
_DEFINITION = {
    "python": re.compile(r"^[ \t]*def +(\w+)|^(\w+) *=", re.MULTILINE),
    "prolog": re.compile(r"^([a-z]\w*)\(", re.MULTILINE),
}


def language(file: Path) -> str | None:
    return LANGUAGES.get(file.suffix.lower())


def is_clutter(path: Path) -> bool:
    return path.name.startswith((".", "__")) or os.path.exists(path / "pyvenv.cfg")


def imports(file: Path) -> set[str]:
    pattern = r"^(?:from|import) +(\w+)|^:- *(?:\[|consult\(|ensure_loaded\(|use_module\()'?(\w+)"
    found = re.findall(pattern, _text(file), re.MULTILINE)
    return {a or b for a, b in found} - sys.stdlib_module_names


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(2_000_000)
    except OSError:
        return ""
    return data.decode("ascii", "ignore").replace("\0", "")  # names are ASCII, even in UTF-16


def under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_clutter(Path(parent, name)))
        for file in (Path(parent, name) for name in sorted(files) if not name.startswith(".")):
            if language(file) and file.is_file():
                yield file


def closest(wanted: str, file: Path) -> tuple[float, str]:
    """How near the file comes to defining a function, from 0 to EXACT, and under which name."""

    def plain(name: str) -> str:
        return name.lower().replace("_", "")

    def nearness(name: str) -> float:
        ratio = difflib.SequenceMatcher(None, plain(name), plain(wanted)).ratio()
        near = ratio >= 0.8 or plain(name).startswith(plain(wanted))
        return EXACT if name == wanted else ratio if near else 0

    if not wanted:
        return 0, wanted
    found = _DEFINITION[LANGUAGES[file.suffix.lower()]].finditer(_text(file))
    defined = {match[match.lastindex or 0] for match in found}
    scored = ((nearness(name), name) for name in defined)
    return max((pair for pair in scored if pair[0]), default=(0, wanted))
