"""Finding the submissions under some paths, and how to start each."""

import os
import re
import shlex
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyoska.bridge import swipl
from pyoska.errors import InputError
from pyoska.submissions.find import intake, sources
from pyoska.submissions.find.intake import Submission

# These get a row even if they cannot be run, so that nobody is overlooked.
HANDED_IN = {".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".ipynb", ".hs", ".java", ".c", ".cpp"}
_HOSTS = Path(__file__).resolve().parent.parent / "hosts"


@dataclass(frozen=True)
class Names:
    """The names that the assignment gives the functions, if not the handouts' own."""

    player: str | None = None
    movegen: str | None = None

    def wanted(self, language: str | None) -> dict[str, str]:
        """The Prolog handout names no move generator."""
        if language == "prolog":
            return {"play": self.player or "oska", "moves": self.movegen or ""}
        return {"play": self.player or "oskaplayer", "moves": self.movegen or "movegen"}


@dataclass
class Program:
    name: str
    path: Path
    language: str  # python, prolog, command, or none for a submission with no program in it
    folder: Path
    command: list[str]
    wanted: dict[str, str] = field(default_factory=lambda: {"play": "play", "moves": "moves"})
    root: Path = Path()  # its files are named from here
    origin: Path | None = None  # the path as the user knows it, if it was copied or unpacked
    files: tuple[Path, ...] = ()  # all its source files
    rivals: tuple[str, ...] = ()  # other files that define the player too
    problem: str = ""  # why there is no program
    skipped: dict[str, str] = field(default_factory=dict)  # top-level statements, with the causes


def find_programs(
    paths: Sequence[Path], names: Names, command: str | None = None, single: bool = False
) -> tuple[list[Program], list[Path]]:
    """The submissions, and the files in class folders that are not submissions.

    With `single`, each path is one student's, whatever is in it.
    """
    for path in paths:
        if not path.exists():
            raise InputError(f"there is no file or folder {str(path)!r}")
    canvas = [] if single else list(filter(intake.from_canvas, paths))
    found, skipped = intake.by_student(canvas), list[Path]()
    for path in (path for path in paths if path not in canvas):
        if path.is_dir() and not single:
            found += _class(path, names, command, skipped)
        elif single or command or sources.language(path) or intake.is_zip(path):
            submission = _submission(path, command)
            found += ([] if single else _download(submission)) or [submission]
        else:
            raise InputError(f"{str(path)!r} is not a Python or Prolog file; see --command")
    programs = [_commanded(command, s) if command else _hosted(s, names) for s in found]
    uses = Counter(program.name for program in programs)
    for program in programs:
        if uses[program.name] > 1:
            program.name = str(program.origin or program.path)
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


def _class(
    folder: Path, names: Names, command: str | None, skipped: list[Path]
) -> list[Submission]:
    entries = sorted(entry for entry in folder.iterdir() if not sources.is_clutter(entry))
    canvas = list(filter(intake.from_canvas, entries))
    others = [entry for entry in entries if entry not in canvas]
    kept = others if command else _without_helpers(others, names)
    if not kept and not canvas:
        raise InputError(f"there is no submission in {str(folder)!r}")
    skipped += [entry for entry in others if entry not in kept]
    return intake.by_student(canvas) + [_submission(entry, command) for entry in kept]


def _without_helpers(entries: list[Path], names: Names) -> list[Path]:
    """Subfolders and source files, but no file that is only there for another to import."""
    files = [entry for entry in entries if sources.language(entry) and entry.is_file()]
    imports = {file: sources.imports(file) for file in files}
    helpers = {
        file
        for file in files
        if any(file.stem in imports[f] and f.stem not in imports[file] for f in files)
        and not _has_player(file, names)
    }
    kept = set(files) - helpers
    return [e for e in entries if e.is_dir() or e in kept or e.suffix.lower() in HANDED_IN]


def _submission(path: Path, command: str | None) -> Submission:
    """A zip file is unpacked, and so are those in a folder that has nothing else to run."""
    name, archives = os.path.basename(os.path.abspath(path)), [path]
    if path.is_dir():
        archives = [entry for entry in sorted(path.glob("*")) if not sources.is_clutter(entry)]
        runnable = not all(map(intake.is_zip, archives)) if command else any(sources.under(path))
        archives = [] if runnable else archives
    if zips := {file.name: file for file in archives if intake.is_zip(file)}:
        return intake.gathered(name, path, zips)
    return Submission(name, path, path)


def _download(submission: Submission) -> list[Submission]:
    """The students in a zip file, if it is Canvas's download of a whole class."""
    files = sorted(submission.place.glob("*/*")) if submission.origins else []
    students = intake.by_student(list(filter(intake.from_canvas, files)))
    for student in students:
        student.path = submission.origin(student.path)
        student.origins = {new: submission.origin(old) for new, old in student.origins.items()}
    return students


def _commanded(command: str, submission: Submission) -> Program:
    """{} stands for a student's one file, or else for the folder with all of them."""
    if not submission.origins:
        program = command_program(command, submission.place)
        return replace(program, name=submission.name)
    entries = list(submission.place.iterdir())
    if not entries:
        return _nothing(submission)
    program = command_program(command, entries[0] if len(entries) == 1 else submission.place)
    return replace(program, name=submission.name, root=program.folder, origin=submission.path)


def _nothing(submission: Submission) -> Program:
    problem = submission.problem or "there is no Python or Prolog file; see --command"
    return Program(submission.name, submission.path, "none", Path(), [], problem=problem)


def _has_player(file: Path, names: Names) -> bool:
    return sources.closest(names.wanted(sources.language(file))["play"], file)[0] == sources.EXACT


def _hosted(submission: Submission, names: Names) -> Program:
    place = submission.place
    files = list(sources.under(place)) if place.is_dir() else [place]

    def merit(file: Path) -> tuple[object, ...]:
        wanted = names.wanted(sources.language(file))
        play, moves = (sources.closest(name, file)[0] for name in wanted.values())
        stale = re.search("old|draft|backup|copy|test", file.stem.lower())
        usual = file.stem.lower() in ("main", "oska", "oskaplayer")
        return play, not stale, usual, moves, -len(file.parts)

    if not files or not sources.language(files[0]):
        return _nothing(submission)
    main = max(files, key=merit)
    language = str(sources.language(main))
    command = _host_command(language)
    kin = [main, *(file for file in files if sources.language(file) == language)]
    for wanted in names.wanted(language).values():
        file = max(kin, key=lambda file: sources.closest(wanted, file)[0])
        command += [os.path.abspath(file), wanted, sources.closest(wanted, file)[1]]
    command.append("own" if place.is_dir() else "shared")
    root = place if place.is_dir() else place.parent
    rivals = [file for file in files if file != main and _has_player(file, names)]
    return Program(
        submission.name,
        main,
        language,
        main.parent,
        command,
        wanted={request: name for request, name in names.wanted(language).items() if name},
        root=root,
        files=(main, *(file for file in files if file != main)),
        origin=submission.origin(main) if submission.origins else None,
        rivals=tuple(str(file.relative_to(root)) for file in rivals),
    )


def _host_command(language: str) -> list[str]:
    if language == "python":
        return [sys.executable, "-B", str(_HOSTS / "python_host.py")]
    options = ["-q", "-f", "none", "--no-packs", "-g", "oska_host:main", "-t", "halt"]
    return [swipl.program(), *options, str(_HOSTS / "prolog_host.pl"), "--"]
