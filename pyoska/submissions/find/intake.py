"""A class as it arrives: Canvas's renamed files and zip files, laid out in a temporary folder."""

import atexit
import errno
import re
import shutil
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath

from pyoska.errors import InputError
from pyoska.submissions.run import reaper

MOST_FILES, MOST_MEGABYTES = 5_000, 100  # in one zip file, unpacked
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anonymous>anon_[A-Za-z0-9]+)|(?P<name>.+?)(?:_LATE|_late)?_(?P<user>\d{2,}))"
    r"_(?P<file>\d{3,})_(?P<original>[^.].*)"
)
_BAGGAGE = {"__MACOSX", "__pycache__", "site-packages", "node_modules", ".git"}


@dataclass
class Submission:
    """One student's work. `place` is where it can be run, and `path` is where it was given."""

    name: str
    path: Path
    place: Path
    origins: dict[Path, Path] = field(default_factory=dict)  # of what was copied or unpacked
    problem: str = ""

    def origin(self, file: Path) -> Path:
        """A file's path as the user knows it. One from a zip file is shown as under that."""
        known = [place for place in (file, *file.parents) if place in self.origins]
        return self.origins[known[0]] / file.relative_to(known[0]) if known else file


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def from_canvas(path: Path) -> bool:
    return bool(_CANVAS.fullmatch(path.name)) and path.is_file()


def by_student(files: Sequence[Path]) -> list[Submission]:
    """Canvas's files, gathered for each student under the names that the student gave them."""
    groups: dict[tuple[str, str], list[tuple[int, str, Path]]] = defaultdict(list)
    for file in files:
        parts = _CANVAS.fullmatch(file.name)
        assert parts
        student = parts["anonymous"] or parts["name"], parts["user"]
        groups[student].append((int(parts["file"]), parts["original"], file))
    submissions = []
    for (name, user), uploads in groups.items():
        restored: dict[str, Path] = {}
        for _, original, file in sorted(uploads, reverse=True):  # the newest has first claim
            plain = re.sub(r"(?<=.)-\d+(?=\.\w+$)", "", original)
            restored.setdefault(original if plain in restored else plain, file)
        namesakes = sum(name == other for other, _ in groups) > 1
        submissions.append(
            gathered(f"{name}_{user}" if namesakes else name, uploads[0][2], restored)
        )
    return submissions


def gathered(name: str, path: Path, files: dict[str, Path]) -> Submission:
    """Copy files into a new folder under the given names, unpacking those that are zip files."""
    submission = Submission(name, path, Path(tempfile.mkdtemp(dir=_scratch())))
    for new_name, file in files.items():
        target = submission.place / new_name
        submission.origins[target] = file
        try:
            (_unpack if is_zip(file) else shutil.copy)(file, target)
        except InputError as error:
            shutil.rmtree(target, ignore_errors=True)
            submission.problem = f"{new_name} cannot be unpacked: {error}"
        except PermissionError as error:
            submission.problem = f"{new_name} cannot be read: {error.strerror}"
    return submission


def _unpack(archive: Path, folder: Path) -> None:
    """Write plain files only, and only under `folder`. A full disk is no fault of the student's."""
    try:
        with zipfile.ZipFile(archive) as opened:
            for member, name in _members(opened):
                target = folder / name
                target.parent.mkdir(parents=True, exist_ok=True)
                with opened.open(member) as source, target.open("wb") as sink:
                    shutil.copyfileobj(source, sink)
                target.chmod(0o700 if member.external_attr >> 16 & 0o100 else 0o600)
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError):
        raise InputError("it is damaged, or no zip file") from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise InputError(error.strerror or "it is damaged") from None


def _members(archive: zipfile.ZipFile) -> list[tuple[zipfile.ZipInfo, PurePosixPath]]:
    named = [(m, PurePosixPath(m.filename.replace("\\", "/"))) for m in archive.infolist()]
    files = [(m, name) for m, name in named if m.filename[-1:] not in "/\\"]
    kept = [(member, name) for member, name in files if not _BAGGAGE & set(name.parts)]
    if len(kept) > MOST_FILES:
        raise InputError(f"it holds over {MOST_FILES:,} files")
    if sum(member.file_size for member, _ in kept) > MOST_MEGABYTES * 1e6:
        raise InputError(f"it holds over {MOST_MEGABYTES} MB")
    for member, name in kept:
        if name.is_absolute() or ".." in name.parts or len(name.parts) > 50:
            raise InputError(f"{member.filename[:80]!r} lies outside it, or too deep")
        # Only these two are read a bounded piece at a time.
        if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise InputError("it has a password, or an unusual compression")
    return kept


@cache
def _scratch() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="pyoska-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    reaper.tell(str(folder))
    return folder
