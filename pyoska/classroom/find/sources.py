"""Reading students' source files, without running them, for what they define and use."""

import ast
import contextlib
import difflib
import math
import os
import re
import sys
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

LANGUAGES = {".py": "python", ".pl": "prolog", ".pro": "prolog", ".prolog": "prolog"}
OTHER_LANGUAGES = {".hs", ".java", ".c", ".cpp"}
# These get a row even if they cannot be run, so that nobody is overlooked.
HANDED_IN = {".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".ipynb", *OTHER_LANGUAGES}
BAGGAGE = {"__MACOSX", ".DS_Store", "__pycache__", "site-packages", "node_modules", ".git"}
_VENV_PARTS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share", "pyvenv.cfg"}
NEAR, EXACT = 0.8, 2  # how alike two names are
_ARGUMENTS = {"play": 3, "moves": 2}  # in Python; Prolog has one more, for the result
_MAY_BE_A_FUNCTION = ast.Name, ast.Attribute, ast.Call, ast.Lambda
_LARGEST_SOURCE = 2_000_000  # bytes; a larger file is data, and is not searched for functions


class Facts(NamedTuple):
    """What a source file defines and loads, as its language's own reader finds it."""

    defined: list[tuple[str, float, float]]  # a name, and the fewest and most arguments it takes
    loaded: list[str]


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
        for name, fewest, most in facts(file).defined:
            if name == wanted:
                return EXACT, wanted
            plain, goal = (word.lower().replace("_", "") for word in (name, wanted))
            ratio = difflib.SequenceMatcher(None, plain, goal).ratio()
            if (ratio >= NEAR or plain.startswith(goal)) and fewest <= count <= most:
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


def definitions(file: Path) -> set[str]:
    return {name for name, _, _ in facts(file).defined}


def imports(file: Path) -> set[str]:
    """The words in the names of the files that a source file loads, less Python's own modules."""
    if language(file) == "prolog":
        return set(re.findall(r"[\w-]+", " ".join(facts(file).loaded)))
    return set(facts(file).loaded) - sys.stdlib_module_names


def facts(file: Path) -> Facts:
    return _facts(file.absolute(), _source(file))


@lru_cache(maxsize=256)
def _facts(file: Path, source: bytes) -> Facts:
    if source and language(file) == "prolog":
        from pyoska import bridge  # only here, since a browser has no bridge

        defined, loaded = bridge.ask("source_facts", bridge.Text(file))
        return Facts([(name, arity, arity) for name, arity in defined], loaded)
    # A file with a syntax error is read a line at a time, so that it is chosen and its error shown.
    lines = (line.strip() + b" 0" * line.strip().endswith(b":") for line in source.splitlines())
    statements = _parsed(source) or [node for line in lines for node in _parsed(line)]
    found = Facts([], [])
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.FunctionDef):
            count = len(node.args.posonlyargs + node.args.args)
            most = math.inf if node.args.vararg else count
            found.defined.append((node.name, count - len(node.args.defaults), most))
        elif isinstance(node, ast.ImportFrom) and node.module:
            found.loaded.append(node.module.partition(".")[0])
        elif isinstance(node, ast.Import | ast.ImportFrom):
            found.loaded.extend(alias.name.partition(".")[0] for alias in node.names)
    for node in statements:  # such as "oskaplayer = Player().choose"
        match node:
            case ast.Assign([ast.Name(name)], value) if isinstance(value, _MAY_BE_A_FUNCTION):
                found.defined.append((name, 0, math.inf))
    return found


def _parsed(source: bytes) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def loaded_by(file: Path) -> set[Path]:
    """A Prolog file and all that it loads, directly or not."""
    found = [file]
    for user in found:  # this list grows
        for name in facts(user).loaded:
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
    text, folder = _source(file).decode(errors="replace"), file.resolve().parent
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


def _source(file: Path) -> bytes:
    try:
        return file.read_bytes() if file.stat().st_size <= _LARGEST_SOURCE else b""
    except OSError:
        return b""
