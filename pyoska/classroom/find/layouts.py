"""Deciding, once for a whole folder or zip file, whose each entry in it is."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pyoska.classroom.find import archives, downloads, sources
from pyoska.classroom.find.archives import is_zip, origin
from pyoska.classroom.find.downloads import SYSTEMS, Submission, Upload
from pyoska.classroom.find.sources import Names, is_work
from pyoska.errors import InputError

LAYOUTS = {system: f"a download from {system.capitalize()}" for system in SYSTEMS} | {
    "plain": "one entry for each student",
    "single": "a single submission",
}


@dataclass
class Reading:
    """How a path was read. Each file under it is in one submission, or else it is skipped."""

    path: Path
    layout: str
    submissions: list[Submission]
    skipped: list[Path] = field(default_factory=list)


class OneOrManyError(InputError):
    """A folder could be one student's program, or a class."""


@dataclass(frozen=True)
class Reader:
    names: Names
    layout: str | None = None  # if the user has settled it
    any_language: bool = False  # a command runs the submissions, so any file may be one

    def read(self, paths: Sequence[Path]) -> list[Reading]:
        """A reading for each path. Files of one download that are listed one by one share one."""
        for path in paths:
            if not path.exists():
                raise InputError(f"there is no file or folder {str(path)!r}")
        system, named = self.download(paths) if len(paths) > 1 else ("", {})
        students = downloads.students(system, named, self.names)
        readings = [Reading(min(named).parent, system, students)] if named else []
        for path in (path for path in paths if path not in named):
            if self.layout != "single" and (path.is_dir() or is_zip(path)):
                readings.append(self._folder(path))
            elif self.layout == "single" or self.any_language or sources.language(path):
                readings.append(Reading(path, "single", [_whole(path)]))
            else:
                raise InputError(f"{str(path)!r} is not a Python or Prolog file; see --command")
        return readings

    def download(self, entries: Sequence[Path]) -> tuple[str, dict[Path, Upload]]:
        """The course system that named most of these entries, if any did, and those entries."""
        found = {s: downloads.uploads(s, entries) for s in SYSTEMS if self.layout in (None, s)}
        for system, named in sorted(found.items(), key=lambda pair: -len(pair[1])):
            if named and (system != "canvas" or self.layout or self._is_canvas(named, entries)):
                return system, named
        return "", {}

    def _is_canvas(self, named: dict[Path, Upload], entries: Sequence[Path]) -> bool:
        """People give such names by hand too, as in ecs_170_2024_a.py, so look for more signs."""
        uploads = named.values()
        one_name = len({upload.student[0] for upload in uploads}) == 1
        # Canvas never gives two of a student's files the same number.
        files = {
            (u.student, u.number, downloads.CANVAS_ADDITION.sub("", u.original)) for u in uploads
        }
        doubtful = len({(student, number or name) for student, number, name in files}) < len(files)
        if (doubtful and one_name) or (len(named) == 1 and sum(map(is_work, entries)) > 1):
            return False
        students = {upload.student for upload in uploads if upload.student[1]}
        doubtful |= len({number for _, number in students}) < len(students)  # nor two students
        if one_name:  # with several programs, this may be the name of the assignment
            doubtful = len({(u.student, u.original) for u in uploads}) < len(named)
            for student in downloads.students("canvas", named, self.names):
                used = {word for _, file in student.entries for word in sources.imports(file)}
                tops = [file for name, file in student.entries if Path(name).stem not in used]
                doubtful |= sum(is_zip(file) or self.names.plays(file) for file in tops) > 1
        if doubtful:
            raise _ambiguous(min(named).parent, "canvas", "plain")
        return True

    def _folder(self, path: Path, depth: int = 0) -> Reading:
        try:
            folder = archives.unpack(path, archives.CLASS_FACTOR) if is_zip(path) else path
        except InputError as error:
            problem = f"{path.name} cannot be unpacked: {error}"
            return Reading(path, "single", [Submission(path.name, path, [], problem=problem)])
        everything = [e for e in sorted(folder.iterdir(), key=str) if not sources.is_baggage(e)]
        entries = [entry for entry in everything if not entry.name.startswith((".", "__"))]
        system, named = self.download(entries)
        anything = self.any_language and not system
        work = [e for e in entries if e not in named and (anything or is_work(e))]
        if not system and len(work) == 1 and depth < 5 and (work[0].is_dir() or is_zip(work[0])):
            reading = self._folder(work[0], depth + 1)  # a folder or zip file around it is ignored
            if reading.layout != "single" or reading.submissions[0].problem:
                reading.skipped += [entry for entry in everything if entry not in work]
                return reading
        elif self.layout in SYSTEMS and not system:
            raise InputError(f"{str(origin(path))!r} is not {LAYOUTS[self.layout]}")
        given = depth == 0 and folder == path  # a folder that the user named
        if given and not work and not named:
            raise InputError(f"there is no submission in {str(path)!r}")
        if not system and len(work) < 2 and not given:
            return Reading(path, "single", [_whole(path)])
        if not system and not self.layout and len(work) > 1:
            self._refuse_other_readings(folder, work)
        found = downloads.students(system, named, self.names) + list(map(_whole, work))
        skipped = sorted(set(everything) - {*named, *work}, key=str)
        return Reading(path, system or ("plain" if len(found) > 1 else "single"), found, skipped)

    def _refuse_other_readings(self, folder: Path, work: list[Path]) -> None:
        """Stop unless the entries can only be one for each student."""
        if classes := [entry for entry in work if entry.is_dir() and self._holds_a_class(entry)]:
            raise InputError(
                f"{str(origin(classes[0]))!r} looks like a class of its own; give each class as a "
                "path of its own, or give --layout plain if it is one student's"
            )
        imports = {f: sources.imports(f) for f in work if sources.language(f) and f.is_file()}
        stems = {entry.stem for entry in work}
        programs = sum(map(self._may_be_a_program, work))
        if programs < 2 or any(imports[file] & stems - {file.stem} for file in imports):
            raise _ambiguous(folder, "plain", "single")
        if pair := downloads.of_one_student(work, imports):
            raise InputError(
                f"{pair[0].name!r} and {pair[1].name!r} in {str(origin(folder))!r} look like one "
                "student's; put each student's files in a folder, under the names that the student "
                "gave them, or give --layout plain if every entry is another student's"
            )

    def _may_be_a_program(self, entry: Path) -> bool:
        """A zip file, or code in another language, is not read here, and so it counts."""
        if any(sources.under(entry)) and not self.any_language:
            return self.names.plays(entry) or self.names.defines("moves", entry)
        return self.any_language or is_zip(entry) or sources.holds_code(entry)

    def _holds_a_class(self, folder: Path) -> bool:
        """Whether it has players in several subfolders, and none outside them."""
        players = [entry for entry in folder.iterdir() if self.names.plays(entry)]
        final = [entry for entry in players if not sources.is_stale(entry.name)]
        return len(final) > 1 and all(entry.is_dir() for entry in players)


def refuse_a_download(path: Path, entries: Sequence[Path], layout: str) -> None:
    """Stop if the files and folders of what passed for one student are those of several."""
    for system in SYSTEMS:
        if len({upload.student[0] for upload in downloads.uploads(system, entries).values()}) > 1:
            raise InputError(
                f"{str(origin(path))!r} looks like {LAYOUTS[system]}; give it as a path of its "
                f"own, or give --layout {layout} if it is one student's"
            )


def _ambiguous(folder: Path, *layouts: str) -> InputError:
    options = {name: "--single" if name == "single" else f"--layout {name}" for name in layouts}
    either = " or ".join(f"{LAYOUTS[name]} (give {option})" for name, option in options.items())
    error = OneOrManyError if "single" in layouts else InputError
    return error(f"{str(origin(folder))!r} could be {either}")


def _whole(path: Path) -> Submission:
    name = os.path.basename(os.path.abspath(path))
    return Submission(name, path, [("" if path.is_dir() else name, path)])
