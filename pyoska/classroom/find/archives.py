"""Copying and unpacking what was handed in, into temporary folders that go when this run ends."""

import errno
import itertools
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from pyoska.classroom.find import sources
from pyoska.classroom.run import reaper
from pyoska.errors import InputError

MOST_FILES, MOST_MEGABYTES = 5_000, 100  # in one student's zip file, unpacked
CLASS_FACTOR = 10  # the zip file of a whole class may be this many times as large
DISK_FULL = errno.ENOSPC, errno.EDQUOT  # which is no fault of the student's
LONGEST_NAME, DEEPEST = 255, 50  # the bytes in a file's name, and the folders around it
_UNFIT = re.compile(r'[<>:"|?*\x00-\x1f]|^[. ]+$')  # for a name on Windows, or for one like ".."
_origins: dict[Path, Path] = {}
renamed: list[str] = []  # a sentence for each file that was unpacked under another name


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=reaper.scratch()))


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
    elif source.is_dir() and not sources.is_baggage(source) and real != reaper.scratch():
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
            made: dict[tuple[Path, str], Path] = {}  # the folder for each name in a folder
            for number, (member, (*folders, name)) in enumerate(_members(opened, factor), 2):
                place = folder
                for part in folders[:DEEPEST]:
                    if (place, part) not in made:
                        made[place, part] = _free_name(place, part, number)
                        made[place, part].mkdir()
                    place = made[place, part]
                if name:
                    target = _free_name(place, name, number)
                    with opened.open(member) as source, target.open("xb") as sink:
                        shutil.copyfileobj(source, sink)
                    if (new := target.relative_to(folder)).parts != (*folders, name):
                        renamed.append(f"In {origin(archive)}, {member.filename} became {new}.")
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError):
        raise InputError("it is damaged, or no zip file") from None
    except OSError as error:
        if error.errno in DISK_FULL:
            raise
        raise InputError(error.strerror or "it is damaged") from None
    return folder


def _free_name(folder: Path, name: str, number: int) -> Path:
    """The name as any system can hold it, with a number added if it is taken."""
    fit = _UNFIT.sub("_", name)
    stem, suffix = os.path.splitext(fit)
    if len(fit.encode()) > LONGEST_NAME - len(f"-{number}"):
        stem, suffix = stem.encode()[: LONGEST_NAME // 2].decode(errors="ignore"), suffix[:9]
    additions = itertools.chain([""], (f"-{n}" for n in itertools.count(number)))
    paths = (folder / (stem + addition + suffix) for addition in additions)
    return next(path for path in paths if not os.path.exists(path))


def _members(zipped: zipfile.ZipFile, factor: int) -> list[tuple[zipfile.ZipInfo, list[str]]]:
    """Each member with the parts of its path. The last part of a folder's path is empty."""
    named = [
        (member, re.split(r"(?:[/\\]\.?)*[/\\]", "/" + member.filename)[1:])
        for member in zipped.infolist()
    ]
    kept = [(member, parts) for member, parts in named if not sources.BAGGAGE & set(parts)]
    if len(kept) > MOST_FILES * factor:
        raise InputError(f"it holds over {MOST_FILES * factor:,} files")
    if sum(member.file_size for member, _ in kept) > MOST_MEGABYTES * factor * 1e6:
        raise InputError(f"it holds over {MOST_MEGABYTES * factor:,} MB")
    for member, _ in kept:
        # Only these two are read a bounded piece at a time.
        if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise InputError("it has a password, or an unusual compression")
    return kept
