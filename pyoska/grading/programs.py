"""Finding the submissions under some paths, and how to start each."""

import difflib
import os
import re
import shlex
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pyoska.bridge import swipl
from pyoska.errors import InputError

LANGUAGES = {".py": "python", ".pl": "prolog", ".pro": "prolog", ".prolog": "prolog"}
# Submissions that cannot be run as they are. They get a finding, so that nobody is overlooked.
UNREADABLE = {".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".ipynb", ".hs", ".java", ".c", ".cpp"}
_HERE = Path(__file__).resolve().parent
_DEFINITION = {
    "python": re.compile(r"^[ \t]*def +(\w+)|^(\w+) *=", re.MULTILINE),
    "prolog": re.compile(r"^([a-z]\w*)\(", re.MULTILINE),
}


@dataclass(frozen=True)
class Names:
    """The names that the assignment gives the functions, if not the handouts' own."""

    player: str | None = None
    movegen: str | None = None

    def wanted(self, language: str) -> dict[str, str]:
        if language == "prolog":
            return {"play": self.player or "oska"}
        return {"play": self.player or "oskaplayer", "moves": self.movegen or "movegen"}


@dataclass
class Program:
    name: str
    path: Path
    language: str  # python, prolog, command, or none for a folder with no program in it
    folder: Path
    command: list[str]
    rivals: tuple[str, ...] = ()  # other files that define the player too
    lenient: bool = False  # set once loading the whole file has failed


def find_programs(
    paths: Sequence[Path], names: Names, command: str | None = None
) -> tuple[list[Program], list[Path]]:
    """The submissions, and the files in class folders that are not submissions."""
    programs, skipped = [], []
    for path in paths:
        if not path.exists():
            raise InputError(f"there is no file or folder {str(path)!r}")
        if path.is_dir():
            entries = sorted(entry for entry in path.iterdir() if not _is_clutter(entry))
            kept = entries if command else _submissions(entries, names)
            if not kept:
                raise InputError(f"there is no submission in {str(path)!r}")
            skipped += [entry for entry in entries if entry not in kept]
        elif command or path.suffix.lower() in LANGUAGES:
            kept = [path]
        else:
            raise InputError(f"{str(path)!r} is not a Python or Prolog file; see --command")
        programs += [command_program(command, p) if command else _program(p, names) for p in kept]
    uses = Counter(program.name for program in programs)
    for program in programs:
        if uses[program.name] > 1:
            program.name = str(program.path)
    return programs, skipped


def command_program(command: str, path: Path | None = None) -> Program:
    """A program that speaks the line protocol. In its words, {} stands for the submission."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"--command cannot be split into words: {error}") from None
    if not words:
        raise InputError("--command is empty")
    if path is None and "{}" in command:
        raise InputError("the {} in --command needs a file or folder to stand for")
    if path is None:
        return Program(command, Path(), "command", Path(), words)
    words = [word.replace("{}", str(path.absolute())) for word in words]
    return Program(path.name, path, "command", path if path.is_dir() else path.parent, words)


def _is_clutter(path: Path) -> bool:
    return path.name.startswith((".", "__")) or (path / "pyvenv.cfg").exists()


def _submissions(entries: list[Path], names: Names) -> list[Path]:
    """Subfolders and source files, but no file that is only there for another to import."""
    files = [entry for entry in entries if entry.suffix.lower() in LANGUAGES and entry.is_file()]
    imports = {file: _imports(file) for file in files}
    helpers = {
        file
        for file in files
        if any(file.stem in imports[f] and f.stem not in imports[file] for f in files)
        and not _has_player(file, names)
    }
    kept = set(files) - helpers
    return [e for e in entries if e.is_dir() or e in kept or e.suffix.lower() in UNREADABLE]


def _has_player(file: Path, names: Names) -> bool:
    return _closest(names.wanted(LANGUAGES[file.suffix.lower()])["play"], file)[0] == 2


def _imports(file: Path) -> set[str]:
    pattern = r"^(?:from|import) +(\w+)|^:- *(?:\[|consult\(|ensure_loaded\(|use_module\()'?(\w+)"
    found = re.findall(pattern, _text(file), re.MULTILINE)
    return {a or b for a, b in found} - sys.stdlib_module_names


def _text(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            return stream.read(2_000_000)
    except OSError:
        return ""


def _sources(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_clutter(Path(parent, name)))
        for file in (Path(parent, name) for name in sorted(files) if not name.startswith(".")):
            if file.suffix.lower() in LANGUAGES and file.is_file():
                yield file


def _closest(wanted: str, file: Path) -> tuple[float, str]:
    """How near the file comes to defining a function, from 0 to 2, and under which name."""

    def plain(name: str) -> str:
        return name.lower().replace("_", "")

    def nearness(name: str) -> float:
        ratio = difflib.SequenceMatcher(None, plain(name), plain(wanted)).ratio()
        near = ratio >= 0.8 or plain(name).startswith(plain(wanted))
        return 2 if name == wanted else ratio if near else 0

    found = _DEFINITION[LANGUAGES[file.suffix.lower()]].finditer(_text(file))
    defined = {match[match.lastindex or 0] for match in found}
    scored = ((nearness(name), name) for name in defined)
    return max((pair for pair in scored if pair[0]), default=(0, wanted))


def _program(path: Path, names: Names) -> Program:
    files = list(_sources(path)) if path.is_dir() else [path]
    if not files or files[0].suffix.lower() not in LANGUAGES:
        return Program(path.name, path, "none", path, [])

    def merit(file: Path) -> tuple[object, ...]:
        wanted = names.wanted(LANGUAGES[file.suffix.lower()])
        play, moves = (
            _closest(wanted[r], file)[0] if r in wanted else 0 for r in ("play", "moves")
        )
        stale = re.search("old|draft|backup|copy|test", file.stem.lower())
        usual = file.stem.lower() in ("main", "oska", "oskaplayer")
        return play, not stale, usual, moves, -len(file.parts)

    main = max(files, key=merit)
    language = LANGUAGES[main.suffix.lower()]
    if language == "python":
        command = [sys.executable, "-B", str(_HERE / "python_host.py")]
    else:
        command = [
            swipl.program(),
            "-q",
            "-f",
            "none",
            "--no-packs",
            "-g",
            "oska_host:main",
            "-t",
            "halt",
        ]
        command += [str(_HERE / "prolog_host.pl"), "--"]
    kin = [main, *(file for file in files if LANGUAGES[file.suffix.lower()] == language)]
    for wanted in names.wanted(language).values():
        file = max(kin, key=lambda file: _closest(wanted, file)[0])
        command += [str(file.absolute()), wanted, _closest(wanted, file)[1]]
    if language == "python":
        command.append("own" if path.is_dir() else "shared")
    rivals = tuple(file.name for file in files if file != main and _has_player(file, names))
    return Program(path.name, main, language, main.parent, command, rivals)
