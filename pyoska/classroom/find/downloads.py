"""Telling from the names in a course system's download whose each entry is, and which count."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from pyoska.classroom.find import sources
from pyoska.classroom.find.sources import Names
from pyoska.errors import InputError

_MONTHS = "january february march april may june july august september october november december"
# How each course system names an entry. `original` is the student's own name for a file, and is
# empty for a folder. The two fixed words are the same in every language.
# Canvas comes last, because other systems' names can pass for its names.
SYSTEMS = {
    "moodle": r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<original>.*)",
    "blackboard": r"(?P<name>.+?)_(?P<form>[^_]+)_(?P<date>\d{4}(-\d\d){5})"
    r"(_|(?=\.txt$))(?P<original>.+)",
    "brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>((?! - ).)*\d{4}((?! - ).)*?)\s"
    r"(?P<time>\d{3,4})(\s(?P<half>[AaPp])\.?\s?[Mm]\.?)?( \(\d+\))?( - (?P<original>.+))?",
    "gradescope": r"(?P<name>submission_\d+)",
    "canvas": r"((LATE_)?(?P<anon>anon_[A-Za-z0-9]+)|(?P<name>.+?)(_LATE|_late)?"
    r"(_|(?=\d+_question_))(?P<id>\d{2,})(_question_\d+)?)"
    r"_((?P<number>\d{3,})_|(?=(text|link)\.html$))(?P<original>[^.].*)",
}
# Canvas adds -1, -2 and so on to a name that was used before, and later on a UUID.
CANVAS_ADDITION = re.compile(r"(?<=.)-([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)(?=\.\w+$)")
_LONG_NUMBER = re.compile(r"(?<!\d)(?!20\d\d(?!\d))\d{4,}")  # which is no year


class Upload(NamedTuple):
    """What a course system's name for an entry tells.

    Of two attempts with the same `form`, the later one sorts later.
    """

    attempt: tuple[int, ...]
    form: str
    number: int
    student: tuple[str, str]  # the name and the number
    original: str
    entry: Path


@dataclass
class Submission:
    """One student's entries, each with its name in the copy. A folder with no name is its top."""

    name: str
    path: Path
    entries: list[tuple[str, Path]]  # the newest first
    replaced: list[Path] = field(default_factory=list)  # by the student's later uploads
    problem: str = ""
    id: str = ""  # the student's number or user name in the course system
    last_is_empty: bool = False  # the last attempt has no program, and an earlier one has


def uploads(system: str, entries: Iterable[Path]) -> dict[Path, Upload]:
    """The entries whose names have this system's form."""
    found = {}
    for entry in entries:
        match = re.fullmatch(SYSTEMS[system], entry.name, re.DOTALL)
        part = defaultdict(str, match.groupdict("") if match else {})
        # Canvas names only files, and Gradescope only folders.
        folder = entry.is_dir() and entry.suffix != ".zip"
        if match and (not folder if system == "canvas" else part["original"] or folder):
            student, number = (part["anon"] or part["name"], part["id"]), int(part["number"] or 0)
            found[entry] = Upload(*_attempt(part), number, student, part["original"], entry)
    return found


def _attempt(part: dict[str, str]) -> tuple[tuple[int, ...], str]:
    """An attempt's time, with the year first, and whatever in its name cannot be put in order."""
    numbers = [int(number) for number in re.findall(r"\d+", part["date"])]
    if not part["time"]:
        return tuple(numbers), part["form"]
    time = int(part["time"])
    if part["half"]:
        time = time % 1200 + 1200 * (part["half"] in "Pp")
    word = " ".join(re.findall(r"[^\W\d]+", part["date"].lower()))
    if len(numbers) > 2:  # The order of the day and the month is known only after a year.
        return (*numbers, time), "" if numbers[0] == max(numbers) else part["date"]
    year, *day = sorted(numbers, reverse=True)
    months = [at for at, name in enumerate(_MONTHS.split(), 1) if name.startswith(word)]
    return (year, *months, *day, time), "" if len(months) == 1 else word


def students(system: str, named: dict[Path, Upload], names: Names) -> list[Submission]:
    """A submission for each student. Two students of one name get their numbers added."""
    own = defaultdict(list)
    for upload in sorted(named.values(), reverse=True):
        own[upload.student].append(upload)
    namesakes, found = Counter(name for name, _ in own), []
    # Blackboard puts the assignment's title before each user name.
    parts = zip(*(name.split("_")[:-1] for name in namesakes), strict=False)
    title = "".join(f"{same[0]}_" for same in takewhile(lambda p: len(set(p)) == 1, parts))
    for (name, number), theirs in sorted(own.items()):
        if others := [upload for upload in theirs if upload.form != theirs[0].form]:
            raise InputError(
                f"it is not known whether {theirs[0].entry.name!r} or {others[0].entry.name!r} "
                "came last; remove the earlier, or give --layout plain if they are two students'"
            )
        shown = f"{name}_{number}" if namesakes[name] > 1 else name
        known_as = name.removeprefix(title) if system == "blackboard" else number
        student = Submission(shown, theirs[0].entry, [], id=known_as)
        with_code = [upload.attempt for upload in theirs if sources.holds_code(upload.entry)]
        latest = [*with_code, theirs[0].attempt][0]
        student.last_is_empty = latest != theirs[0].attempt
        if system == "brightspace":
            theirs = [part for upload in theirs for part in _parts(upload)]
            outdated = _earlier_players(theirs, names)
        else:
            outdated = {upload for upload in theirs if upload.attempt != latest}
        imported = _imported(upload for upload in theirs if upload.number)
        for upload in theirs:
            plain = upload.original
            # If the student's code imports the name with its addition, the student chose that name.
            if upload.number and Path(plain).stem not in imported:
                plain = CANVAS_ADDITION.sub("", plain)
            if upload in outdated or (plain and plain in dict(student.entries)):
                student.replaced.append(upload.entry)
            else:
                student.entries.append((plain, upload.entry))
        found.append(student)
    return found


def _parts(upload: Upload) -> list[Upload]:
    """A folder counts as an upload of each thing in it."""
    if upload.original:
        return [upload]
    inside = (entry for entry in sorted(upload.entry.iterdir()) if not sources.is_baggage(entry))
    return [upload._replace(original=entry.name, entry=entry) for entry in inside]


def _earlier_players(own: list[Upload], names: Names) -> set[Upload]:
    """Uploads to Brightspace add up, but a program gives way to a later one of any name.

    A program is a player, or a move generator if there is no player, or code that is not read here.
    """
    unread = [u for u in own if sources.holds_code(u.entry) and not any(sources.under(u.entry))]
    read = [u for u in own if names.defines("play", u.entry)]
    programs = unread + (read or [u for u in own if names.defines("moves", u.entry)])
    latest = max((upload.attempt for upload in programs), default=())
    imported = _imported(upload for upload in own if upload.attempt >= latest)
    return {u for u in programs if u.attempt < latest and Path(u.original).stem not in imported}


def _imported(some: Iterable[Upload]) -> set[str]:
    files = (file for upload in some for file in sources.under(upload.entry))
    return {word for file in files for word in sources.imports(file)}


def of_one_student(rows: Sequence[Path], imports: dict[Path, set[str]]) -> list[Path]:
    """Two entries of a plain class that may be one student's, or else none.

    Their names are alike up to the first long number that not all entries have. Or one imports a
    module that is there only at the end of a longer name.
    """
    numbers = {row: _LONG_NUMBER.findall(row.name) for row in rows}
    first: dict[tuple[str, ...], Path] = {}
    for row in rows:
        for number in [n for n in numbers[row] if any(n not in numbers[r] for r in rows)][:1]:
            if (other := first.setdefault((row.name.partition(number)[0], number), row)) != row:
                return [other, row]
    ends = {re.split(r"[\W_]", row.stem)[-1]: row for row in rows}
    pairs = ([row, ends[name]] for row in rows for name in imports.get(row, ()) if name in ends)
    return next((pair for pair in pairs if pair[0] != pair[1]), [])
