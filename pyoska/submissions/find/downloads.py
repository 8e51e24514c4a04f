"""Telling from the names in a course system's download whose each entry is, and which count."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pyoska.submissions.find import sources
from pyoska.submissions.find.sources import Names

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
# How each course system names an entry. `original` is the student's own name for a file, and is
# empty for a folder. Canvas comes last, because other systems' names can pass for its names.
SYSTEMS = {
    "moodle": r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<original>.*)",
    "blackboard": r"(?P<name>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})_?(?P<original>.+)",
    "brightspace": rf"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<month>{'|'.join(_MONTHS)})[a-z]* "
    r"(?P<day>\d\d?), (?P<year>\d{4}) (?P<time>\d{3,4})\s(?P<half>[AP]M)"
    r"( \(\d+\))?( - (?P<original>.+))?",
    "gradescope": r"(?P<name>submission_\d+)",
    "canvas": r"((LATE_)?(?P<anon>anon_[A-Za-z0-9]+)|(?P<name>.+?)(_LATE|_late)?_(?P<id>\d{2,}))"
    r"_((?P<number>\d{3,})_|(?=(text|link)\.html$))(?P<original>[^.].*)",
}
# Canvas adds -1, -2 and so on to a name that was used before, and later on a UUID.
CANVAS_ADDITION = re.compile(r"(?<=.)-([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)(?=\.\w+$)")
MOST_UPLOADS = 8  # If more names than this share a number, it is the course's and not a student's.
_DATE = r"(?<![a-z0-9])20\d\d[-_.]?[01]\d[-_.]?[0-3]\d([-_ t.:]?\d\d){0,3}(?!\d)|\(\d\)"
_STUDENT_NUMBER = re.compile(r"(?!20\d\d$)\d{4,}")  # which is no year
# The words for a program's parts and versions, as in "oska 2" or "final".
_PART_OR_VERSION = re.compile(
    r"\b(oska|oskaplayer|player|movegen|moves|main|helpers?|utils?|board|rules|game|minimax|search"
    r"|eval|tests?|final|new|old|draft|copy|v\d+|(version|attempt|part)\d*)( \d)?\b"
)


class Upload(NamedTuple):
    """What a course system's name for an entry tells. A later attempt sorts later."""

    attempt: str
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
            found[entry] = Upload(_attempt(part), number, student, part["original"], entry)
    return found


def _attempt(part: dict[str, str]) -> str:
    if not part["month"]:
        return part["attempt"]
    month, time = _MONTHS.index(part["month"]), int(part["time"]) % 1200  # 12 comes before 1
    return f"{part['year']} {month:02} {int(part['day']):02} {part['half']} {time:04}"


def students(system: str, named: dict[Path, Upload], names: Names) -> list[Submission]:
    """A submission for each student. Two students of one name get their numbers added."""
    own = defaultdict(list)
    for upload in sorted(named.values(), reverse=True):
        own[upload.student].append(upload)
    namesakes, found = Counter(name for name, _ in own), []
    for (name, number), theirs in sorted(own.items()):
        student = Submission(
            f"{name}_{number}" if namesakes[name] > 1 else name, theirs[0].entry, []
        )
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
    latest = max((upload.attempt for upload in programs), default="")
    imported = _imported(upload for upload in own if upload.attempt >= latest)
    return {u for u in programs if u.attempt < latest and Path(u.original).stem not in imported}


def _imported(some: Iterable[Upload]) -> set[str]:
    files = (file for upload in some for file in sources.under(upload.entry))
    return {word for file in files for word in sources.imports(file)}


def of_one_student(rows: Sequence[Path], imports: dict[Path, set[str]]) -> list[Path]:
    """Two entries of a plain class that seem to be one student's, or else none.

    Their names are alike up to a student number, or differ only in dates and in words for a
    program's parts and versions. Or one imports a file that is there only under a longer name.
    """
    words = {row: _words(row.name if row.is_dir() else row.stem) for row in rows}
    common = set.intersection(*map(set, words.values())) if rows else set()
    alike = defaultdict(list)
    for row in rows:
        own = [w for w in _PART_OR_VERSION.sub("", " ".join(words[row])).split() if w not in common]
        ends = [at + 1 for at, word in enumerate(own) if _STUDENT_NUMBER.fullmatch(word)]
        if own:
            alike[tuple(own[: ends[0]]) if ends else (*own, row.suffix)].append(row)
    for group in alike.values():
        if 1 < len(group) <= MOST_UPLOADS:
            return group[:2]
    missing = set[str]().union(*imports.values()) - {row.stem for row in rows}
    holders = {name: [row for row in rows if name in row.stem] for name in missing}
    for row in rows:
        for name in sorted(imports.get(row, set()) & missing):
            for other in holders[name]:
                if other != row and set(words[other]) - set(_words(name)) <= set(words[row]):
                    return [row, other]
    return []


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(_DATE, " ", name.lower()))
