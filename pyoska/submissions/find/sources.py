"""Reading students' source files, without running them, for what they define and use."""

import contextlib
import difflib
import os
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = {".py": "python", ".pl": "prolog", ".pro": "prolog", ".prolog": "prolog"}
OTHER_LANGUAGES = {".hs", ".java", ".c", ".cpp"}
# These get a row even if they cannot be run, so that nobody is overlooked.
HANDED_IN = {".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".ipynb", *OTHER_LANGUAGES}
BAGGAGE = {"__MACOSX", ".DS_Store", "__pycache__", "site-packages", "node_modules", ".git"}
_VENV_PARTS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share", "pyvenv.cfg"}
NEAR, EXACT = 0.8, 2  # how alike two names are
_ARGUMENTS = {"play": 3, "moves": 2}  # in Python; Prolog has one more, for the result
_DEFINITION = {
    "python": re.compile(r"^[ \t]*def +(\w+) *\(|^(\w+) *= *[A-Za-z_(]", re.MULTILINE),
    "prolog": re.compile(r"^([a-z]\w*)\(", re.MULTILINE),
}
_IMPORT = re.compile(
    r"(?:^|;)[ \t]*(?:(?:from +\. +)?import +([\w., ]+)|from +\.?(\w+)[\w.]* +import)", re.MULTILINE
)


@dataclass(frozen=True)
class Names:
    """The names that the assignment gives the functions, if not the handouts' own."""

    player: str | None = None
    movegen: str | None = None

    def wanted(self, language: str | None) -> dict[str, str]:
        player = self.player or ("oska" if language == "prolog" else "oskaplayer")
        return {"play": player, "moves": self.movegen or "movegen"}

    def closest(self, request: str, file: Path) -> tuple[float, str]:
        """How near the file comes to defining a function, from 0 to EXACT, and under which name.

        A name that is only near must also take the right number of arguments.
        """
        wanted = self.wanted(language(file))[request]
        count = _ARGUMENTS[request] + (language(file) == "prolog")
        found: list[tuple[float, str]] = []
        if wanted in (defined := definitions(file)):
            return EXACT, wanted
        for name, starts in defined.items():
            plain, goal = (word.lower().replace("_", "") for word in (name, wanted))
            ratio = difflib.SequenceMatcher(None, plain, goal).ratio()
            if (ratio >= NEAR or plain.startswith(goal)) and any(_takes(s, count) for s in starts):
                found.append((ratio, name))
        return max(found, default=(0, wanted))

    def plays(self, entry: Path) -> bool:
        """Whether a file or folder defines a player, or an evaluator that can be made into one."""
        return any(self.closest("play", f)[0] or "evaluate" in definitions(f) for f in under(entry))

    def defines(self, request: str, entry: Path) -> bool:
        return any(self.closest(request, file)[0] for file in under(entry))


def holds_code(entry: Path) -> bool:
    """Whether a file, a folder or a zip file has source code in it, in any language."""
    files = [entry, *entry.rglob("*")]
    for file in [file for file in files if file.suffix.lower() == ".zip"]:
        with contextlib.suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(file) as opened:
            files += map(Path, opened.namelist())
    return any(language(file) or file.suffix.lower() in OTHER_LANGUAGES for file in files)


def is_work(entry: Path) -> bool:
    return entry.is_dir() or bool(language(entry)) or entry.suffix.lower() in HANDED_IN


def language(file: Path) -> str | None:
    return LANGUAGES.get(file.suffix.lower())


def is_baggage(path: Path) -> bool:
    """What tools leave behind, and nobody means to hand in.

    A student may have made their own folder a virtual environment. Then only its parts are baggage.
    """
    if os.path.exists(path.parent / "pyvenv.cfg") and path.name.lower() in _VENV_PARTS:
        return path.name.lower() != "lib" or not any(map(language, path.glob("*")))
    venv = "env" in path.name.lower() and os.path.exists(path / "pyvenv.cfg")
    return path.name in BAGGAGE or (venv and not any(under(path)))


def is_stale(path: str) -> bool:
    """Whether a word of this path says that it is not the final version."""
    words = map(str.lower, re.findall("[A-Z]?[a-z]+|[A-Z]+", path))
    return not {"old", "draft", "backup", "copy", "test", "tests"}.isdisjoint(words)


def under(path: Path) -> Iterator[Path]:
    """The Python and Prolog files in a folder at any depth, or the file itself if it is one."""
    if language(path) and path.is_file():
        yield path
    for parent, folders, files in os.walk(path):
        folders[:] = sorted(n for n in folders if n[0] != "." and not is_baggage(Path(parent, n)))
        for file in (Path(parent, name) for name in sorted(files) if name[0] != "."):
            yield from under(file)


def definitions(file: Path) -> dict[str, list[str]]:
    """Each name that a source file defines, with the text after each of its opening brackets."""
    text, found = _text(file), dict[str, list[str]]()
    for match in _DEFINITION[LANGUAGES[file.suffix.lower()]].finditer(text):
        start = text[match.end() : match.end() + 500] if match[1] else "*)"
        found.setdefault(match[match.lastindex or 0], []).append(start)
    return found


def imports(file: Path, ignored: frozenset[str] = sys.stdlib_module_names) -> set[str]:
    """The words in the names of the files that a source file loads, less Python's own modules."""
    if language(file) == "prolog":
        return set(re.findall(r"[\w-]+", " ".join(_loaded_names(file))))
    modules = ",".join(map("".join, _IMPORT.findall(_text(file))))
    return set(re.findall(r"(?:^|,) *(\w+)", modules)) - ignored


def _loaded_names(file: Path) -> list[str]:
    from pyoska import bridge  # only here, since a browser has no bridge

    names: list[str] = bridge.ask("source_facts", bridge.Text(file.absolute()))[1]
    return names


def loaded_by(file: Path) -> set[Path]:
    """A Prolog file and all that it loads, directly or not."""
    found = [file]
    for user in found:  # this list grows
        for name in _loaded_names(user):
            paths = (Path(os.path.normpath(user.parent / (name + end))) for end in (".pl", ""))
            found += [path for path in paths if os.path.isfile(path) and path not in found][:1]
    return set(found)


def loader(file: Path, files: list[Path]) -> Path:
    """Of the Prolog files that load this one, the one that loads most.

    A file of tests adds nothing to a program, so it is chosen only for what else it loads.
    """

    def merit(top: Path) -> tuple[bool, int, bool]:
        loaded, stale = loaded_by(top), is_stale(top.name)
        return file in loaded, len(loaded) - (stale and top != file), top == file or not stale

    return max([file, *files], key=merit)


def used_by(file: Path) -> set[Path]:
    """What a file may need from beside it: files that it names, and folders that it quotes."""
    text, folder = _text(file), file.resolve().parent
    words = set(re.findall(r"\w+", text))
    quoted = imports(file) | set(re.findall(r"""(?<=["'])(?:\./)?([^"'/\\:\n]{2,})["'/\\]""", text))
    near = entries_by_word(folder)
    named = {entry for word in words for entry, parts in near.get(word, ()) if parts <= words}
    above = re.findall(r"(?<![/.])\.\./[\w/-]+(?:\.\w+)?", text)
    files = [folder / (name + ending) for name in above for ending in ("", ".pl")]
    spelled = filter(os.path.exists, (folder / name for name in quoted if name.strip(". ")))
    return {*named, *spelled, *filter(os.path.isfile, files)}


@cache
def entries_by_word(folder: Path) -> dict[str, list[tuple[Path, set[str]]]]:
    """Each file of a folder with the words of its name, under the longest of those words.

    It is remembered, since every student of a plain class has the same folder around them.
    """
    found = defaultdict(list)
    for file in filter(os.path.isfile, folder.iterdir()):
        # A program may build the name weights_4.txt from "weights_" and a number.
        for stem in {file.stem, file.stem if language(file) else file.stem.rstrip("0123456789")}:
            if words := set(re.findall(r"\w+", stem)):
                found[max(words, key=len)].append((file, words))
    return found


def _takes(start: str, count: int) -> bool:
    """Whether the parameters at the start of this text accept `count` arguments."""
    inner = 1
    while inner:
        start, inner = re.subn(r"#.*|\([^()\[\]]*\)|\[[^()\[\]]*\]", "_", start)
    listed = [part.strip() for part in start.partition(")")[0].split(",") if part.strip()]
    required = sum("=" not in part and part[0] not in "*/" for part in listed)
    return required <= count and (count <= len(listed) or any(p[0] == "*" for p in listed))


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(2_000_000)
    except OSError:
        return ""
    return data.decode("utf-8-sig", "ignore").replace("\0", "")  # names are ASCII, even in UTF-16
