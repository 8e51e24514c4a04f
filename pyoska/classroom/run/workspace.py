"""A program's own copy, home and temporary folder, and keeping its writes inside them."""

import os
import shutil
import site
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

from pyoska.classroom.run import reaper

T = TypeVar("T")

UNCONFINED = (
    "This system cannot keep a program from changing your files or other students' marks. "
    "Use Linux, a container or a throwaway account for programs that you do not trust."
)
_HOME = "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"
_UNDER_HOME = "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"
_TEMPORARY = "TMPDIR", "TMP", "TEMP", "XDG_RUNTIME_DIR"
_SHARED_MEMORY = "/dev/shm"  # Python's multiprocessing keeps its locks here


class Workspace:
    """`source` is the folder to copy, or None if the program is no file of a student's."""

    def __init__(self, source: Path | None) -> None:
        self.folder, self.source = Path(tempfile.mkdtemp(dir=reaper.scratch())), source
        self.copy, home, temporary = (self.folder / name for name in ("copy", "home", "temp"))
        home.mkdir()
        temporary.mkdir()
        if source:
            shutil.copytree(source, self.copy)
        # What the user has installed for Python or as a Prolog pack can still be read.
        data = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
        others = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        self.settings = {"PYTHONUSERBASE": site.getuserbase(), "XDG_DATA_DIRS": f"{data}:{others}"}
        self.settings |= dict.fromkeys(_HOME + _UNDER_HOME, str(home))
        self.settings |= dict.fromkeys(_TEMPORARY, str(temporary))

    def in_copy(self, word: str) -> str:
        """A word of a command, with any path of the source turned into that of the copy."""
        return word.replace(str(self.source), str(self.copy)) if self.source else word

    def start(self, start: Callable[[], T]) -> T:
        """Landlock binds a thread and all that it starts, so a thread is made just for this."""

        def confined() -> T:
            if can_confine():
                _confine(self.folder)
            return start()

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(confined).result()

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


@cache
def can_confine() -> bool:
    if sys.platform != "linux":
        return False
    import py_landlock

    try:
        return py_landlock.get_abi_version() > 0
    except (py_landlock.LandlockError, OSError):
        return False


def _confine(folder: Path) -> None:
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False).allow_all_network().allow_read("/").allow_execute("/")
    rules.add_path_rule(folder, *filter(os.path.exists, [_SHARED_MEMORY]), access=~AccessFs(0))
    rules.add_path_rule(os.devnull, access=AccessFs.WRITE_FILE | AccessFs.TRUNCATE).apply()
