"""Copying and unpacking what was handed in, into temporary folders that go when this run ends."""

import atexit
import errno
import os
import shutil
import tempfile
import zipfile
import zlib
from functools import cache
from pathlib import Path, PureWindowsPath

from pyoska.errors import InputError
from pyoska.submissions.find import sources
from pyoska.submissions.run import reaper

MOST_FILES, MOST_MEGABYTES = 5_000, 100  # in one student's zip file, unpacked
CLASS_FACTOR = 10  # the zip file of a whole class may be this many times as large
DISK_FULL = errno.ENOSPC, errno.EDQUOT  # which is no fault of the student's
_origins: dict[Path, Path] = {}


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=_scratch()))


def origin(path: Path) -> Path:
    """The path of a copy as the user knows it. A file from a zip file is shown as under that."""
    for place in (path, *path.parents):
        if place in _origins:
            return _origins[place] / path.relative_to(place)
    return path


def copy(source: Path, target: Path, within: tuple[Path, ...] = ()) -> None:
    """Copy a file or a folder. Links are followed, unless they lead back to a folder `within`."""
    real = Path(os.path.realpath(source))
    _origins.setdefault(target, origin(source))
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target).chmod(0o700)
    elif source.is_dir() and not sources.is_baggage(source) and real != _scratch():
        if not any(folder.is_relative_to(real) for folder in within):
            target.mkdir(parents=True, exist_ok=True)
            for entry in source.iterdir():
                copy(entry, target / entry.name, (*within, real))


def unpack(archive: Path, factor: int = 1) -> Path:
    """A new folder with the plain files of a zip file."""
    folder = new_folder()
    _origins[folder] = origin(archive)
    try:
        with zipfile.ZipFile(archive) as opened:
            for member, parts in _members(opened, factor):
                target = folder.joinpath(*parts)
                if member.filename.endswith(("/", "\\")):
                    target.mkdir(parents=True, exist_ok=True)
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                with opened.open(member) as source, target.open("xb") as sink:
                    shutil.copyfileobj(source, sink)
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError):
        raise InputError("it is damaged, or no zip file") from None
    except OSError as error:
        if error.errno in DISK_FULL:
            raise
        raise InputError(error.strerror or "it is damaged") from None
    return folder


def _members(zipped: zipfile.ZipFile, factor: int) -> list[tuple[zipfile.ZipInfo, tuple[str, ...]]]:
    named = [(member, PureWindowsPath(member.filename).parts) for member in zipped.infolist()]
    kept = [(member, parts) for member, parts in named if not sources.BAGGAGE & set(parts)]
    if len(kept) > MOST_FILES * factor:
        raise InputError(f"it holds over {MOST_FILES * factor:,} files")
    if sum(member.file_size for member, _ in kept) > MOST_MEGABYTES * factor * 1e6:
        raise InputError(f"it holds over {MOST_MEGABYTES * factor:,} MB")
    for member, parts in kept:
        if any(part == ".." or PureWindowsPath(part).anchor for part in parts) or len(parts) > 50:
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
