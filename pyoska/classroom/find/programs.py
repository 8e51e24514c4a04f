"""Each student's program: a temporary copy, the file with the player, and how to start it."""

import os
import shlex
import sys
import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyoska.bridge import swipl
from pyoska.classroom.find import archives, layouts, sources
from pyoska.classroom.find.archives import origin
from pyoska.classroom.find.choice import choose
from pyoska.classroom.find.downloads import Submission
from pyoska.classroom.find.layouts import Reading
from pyoska.classroom.find.sources import Names
from pyoska.errors import InputError, OskaError

_HOSTS = Path(__file__).resolve().parent.parent / "hosts"
_PROLOG_HOST = "oska/course/running/host.pl"


@dataclass
class Program:
    name: str
    path: Path  # as the user knows it; every other path here is in the temporary copy
    language: str  # python, prolog, command, or none for a submission with no program in it
    command: list[str]
    folder: Path = Path()  # the command runs here
    environment: dict[str, str] = field(default_factory=dict)  # and with these settings added
    wanted: dict[str, str] = field(default_factory=dict)  # the name of the function for a request
    root: Path = Path()  # its files are named from here
    file: str = "none"  # the name of its main source file
    rivals: tuple[str, ...] = ()  # other files with a player, and earlier uploads: all passed over
    problem: str = ""  # why there is no program
    error: Exception | None = None  # what went wrong, through no fault of the student
    arguments: list[str] = field(default_factory=list)  # tell a host which functions to offer
    source: Path | None = None  # the folder that is copied again for each run
    id: str = ""  # the student's number or user name in the course system
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # Prolog knows it by this


def find_programs(
    paths: Sequence[Path], names: Names, command: str | None = None, layout: str | None = None
) -> tuple[list[Program], list[Reading]]:
    """A program for each student, and how the paths were read. `layout` is one of LAYOUTS."""
    sources.entries_by_word.cache_clear()
    readings = layouts.Reader(names, layout, bool(command)).read(paths)

    def assumed(reading: Reading, submission: Submission) -> str:
        """The class's layout, if nothing else says that this entry is one student's."""
        return "" if layout or submission.id or reading.layout == "single" else reading.layout

    programs = [
        replace(_program_or_none(s, names, command, assumed(r, s)), id=s.id)
        for r in readings
        for s in r.submissions
    ]
    uses = Counter(program.name for program in programs)
    return [replace(p, name=str(p.path)) if uses[p.name] > 1 else p for p in programs], readings


def command_words(command: str) -> list[str]:
    try:
        # On Windows a backslash belongs to a path, and escapes nothing.
        return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError(f"--command cannot be split into words: {error}") from None


def command_program(command: str, names: Names, path: Path | None = None) -> Program:
    """A program that speaks the line protocol. In its words, {} stands for the submission."""
    words = command_words(command)
    if not words:
        raise InputError("--command is empty")
    if path is None and "{}" in command:
        raise InputError("the {} in --command needs a file or folder to stand for")
    folder = Path() if path is None else path if path.is_dir() else path.parent
    words = [word.replace("{}", str(path)) for word in words]
    settings = {"PYOSKA_PLAYER": names.player or "", "PYOSKA_MOVEGEN": names.movegen or ""}
    wanted = {"play": names.player or "play", "moves": names.movegen or "moves"}
    return Program(command, Path(), "command", words, folder, settings, wanted, folder)


def _program_or_none(
    submission: Submission, names: Names, command: str | None, assumed: str
) -> Program:
    """Only bad input and a full disk stop a class. Any other error touches this student alone."""
    try:
        return _program(submission, names, command, assumed)
    except Exception as error:
        if isinstance(error, OskaError) or getattr(error, "errno", 0) in archives.DISK_FULL:
            raise
        return Program(submission.name, origin(submission.path), "none", [], error=error)


def _program(submission: Submission, names: Names, command: str | None, assumed: str) -> Program:
    root = archives.new_folder() / "submission"
    own = _copy(submission, root)
    files = [file for entry in own for file in sources.under(entry)]
    if assumed:
        work = [*files, *root.rglob("*.zip")]
        layouts.refuse_a_download(
            submission.path, [*work, *(file.parent for file in work)], assumed
        )
    if command and own:
        shown = [entry for entry in own if entry.name[0] != "."]
        alone = len(shown) == 1 and not submission.path.is_dir()
        program = command_program(command, names, shown[0] if alone else root)
        program.path = origin(submission.path)
    elif files:
        program = _hosted(files, root, names, shared=own == files[:1])
    else:
        found = ", ".join(entry.name for entry in own[:10]) or "nothing"
        problem = submission.problem or f"there is no .py or .pl file; found: {found}"
        if any(root.rglob("*.hs")):
            problem += ". Haskell is checked with --command and the adapter in the manual"
        program = Program("", origin(submission.path), "none", [], problem=problem)
    earlier = [entry.name for entry in submission.replaced if sources.is_work(entry)]
    earlier += ["the last attempt, which has no program"] * submission.last_is_empty
    return replace(
        program, name=submission.name, source=root.parent, rivals=(*program.rivals, *earlier)
    )


def _copy(submission: Submission, root: Path) -> list[Path]:
    """Copy a student's entries, and what they use from beside them. Give the student's own."""
    own = {root / name: entry for name, entry in submission.entries if name}
    for folder in (entry for name, entry in submission.entries if not name):
        own |= {root / entry.name: entry for entry in sorted(folder.iterdir())}
    for target, entry in own.items():
        archives.copy(entry, target, (entry.parent.resolve(),))
    users = [(root / name, entry) for name, entry in submission.entries if entry.is_file()]
    for user, entry in users:  # this list grows
        for used in [] if archives.is_zip(entry) else sources.used_by(entry):
            step = os.path.relpath(used, entry.resolve().parent)
            target = Path(os.path.normpath(user.parent / step))
            if target.is_relative_to(root.parent) and not target.exists():
                archives.copy(used, target)
                users += [(target, used)] if used.suffix == entry.suffix else []
    for _ in range(2):  # a zip file may hold another
        no_source = not any(file for top in own for file in sources.under(top))
        for file in [f for top in own for f in (top, *top.rglob("*")) if archives.is_zip(f)]:
            try:
                unpacked = archives.unpack(file)
                if no_source or any(sources.under(unpacked)):  # or else it is data
                    file.unlink()
                    archives.copy(unpacked, file)
            except InputError as error:
                submission.problem = f"{file.name} cannot be unpacked: {error}"
    return [target for target in own if target.exists()]


def _hosted(files: list[Path], root: Path, names: Names, shared: bool) -> Program:
    main, chosen, language, folder, arguments, rivals = choose(files, root, names, shared)
    if language == "python":
        command, settings = [sys.executable, "-B", str(_HOSTS / "python_host.py")], {}
    else:
        host = str(swipl.source_folder() / _PROLOG_HOST)
        command = [
            swipl.program(),
            "-q",
            "-f",
            "none",
            "-g",
            "oska_host:main",
            host,
            "--",
            "untimed",
        ]
        settings = swipl.locale_settings()
    wanted = names.wanted(language)
    program = Program("", origin(chosen), language, command, folder, settings, wanted, root)
    return replace(program, file=main.name, rivals=rivals, arguments=arguments)
