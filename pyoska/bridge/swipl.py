"""Finding SWI-Prolog, and saying how to get it."""

import ctypes
import json
import locale
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pyoska.errors import PrologError

OLDEST = 90004
SYSTEM_PACKAGES = {
    "apt-get": "sudo apt-get install swi-prolog-nox",
    "dnf": "sudo dnf install pl",
}
NEWER_PACKAGES = {
    "brew": "brew install swi-prolog",
    "micromamba": "micromamba install -c conda-forge swi-prolog",
    "conda": "conda install -c conda-forge swi-prolog",
}
# Where the makers' installers put the program, on macOS and Windows. Neither need put it on PATH.
APPLICATIONS = [Path("/Applications"), Path(os.path.expanduser("~/Applications"))]
APPLICATIONS += [Path(os.environ["PROGRAMFILES"])] if "PROGRAMFILES" in os.environ else []
_PROGRAMS = "swipl-win*.app/Contents/MacOS", "SWI-Prolog*.app/Contents/MacOS", "swipl/bin"
# The library on macOS, seen from the home: before 9.3.11, from then on, and from 10.1.8.
_LIBRARIES = "../Frameworks/libswipl*.dylib", "../../Frameworks/libswipl*.dylib", "../../swipl"
# On Windows, SWI-Prolog prints paths in the ANSI code page.
OUTPUT_ENCODING = "mbcs" if sys.platform == "win32" else sys.getfilesystemencoding()
_ASK_PYSWIP = """
import json, os, pyswip.core as core, pyswip
home = next(pyswip.Prolog.query('current_prolog_flag(home, _Home)'))['_Home']
print('\\n' + json.dumps([core._path, home, core.PL_VERSION]), flush=True)
os._exit(0)
"""


class Installation(NamedTuple):
    library: str
    home: str


def source_folder() -> Path:
    """Our Prolog code: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "prolog" if (package / "prolog").is_dir() else package.parent / "prolog"


def program() -> str:
    """The `swipl` in one of the usual places, or else in the installation that pyswip finds."""
    if found := _usual_program():
        return found
    home = Path(installation().home)
    places = [home / "bin", *home.glob("bin/*"), home.parent.parent / "bin"]
    places += [home.parent / "MacOS", home.parent.parent / "MacOS"]
    if found := shutil.which("swipl", path=os.pathsep.join(map(str, places))):
        return found
    raise PrologError(f"the SWI-Prolog in {str(home)!r} has no swipl program; put one on PATH")


@cache
def installation() -> Installation:
    """A SWI-Prolog that is known to start. With a wrong home, it would abort this process."""
    path = _usual_program()
    settings = {}
    if path and "SWI_HOME_DIR" not in os.environ:
        dump = _run([path, "--dump-runtime-variables"], {}).stdout
        found = dict(re.findall(r'^(\w+)="(.*)";', dump, re.MULTILINE))
        if int(found.get("PLVERSION", OLDEST)) < OLDEST:
            raise too_old(f"at {path}")
        if "LIBSWIPL_PATH" in os.environ and "PLBASE" in found:
            settings = {"SWI_HOME_DIR": found["PLBASE"]}
        elif "PLBASE" in found:
            beside = [file for name in _LIBRARIES for file in Path(found["PLBASE"]).glob(name)]
            for library in filter(os.path.isfile, [found.get("PLLIBSWIPL", ""), *beside]):
                return Installation(os.path.normpath(library), found["PLBASE"])
    trial = _run([sys.executable, "-c", _ASK_PYSWIP], settings)
    if trial.returncode == 0:
        library, home, version = json.loads(trial.stdout.splitlines()[-1])
        if version < OLDEST:
            raise too_old(f"in {home}")
        return Installation(library, home)
    if error := re.search(r"^OSError: (.*)", trial.stderr, re.MULTILINE):
        raise will_not_load(error[1])
    if home := os.environ.get("SWI_HOME_DIR"):
        raise PrologError(f"SWI-Prolog cannot start with SWI_HOME_DIR={home!r}; unset it")
    if path or "LIBSWIPL_PATH" in os.environ:
        raise will_not_load("pyswip cannot start it")
    raise PrologError(f"SWI-Prolog was not found; {_advice(SYSTEM_PACKAGES | NEWER_PACKAGES)}")


def load(library: str) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(library, ctypes.RTLD_GLOBAL)
    except OSError as error:
        if ".app/Contents/" not in library:
            raise will_not_load(str(error)) from None
    # It looks for the libraries that it needs beside the running program, which is Python.
    cause = "Python cannot load the library inside the SWI-Prolog application"
    raise PrologError(f"{cause}; install SWI-Prolog with: {NEWER_PACKAGES['brew']}")


def too_old(where: str) -> PrologError:
    """The old version most likely came from the system's own package, so this advises another."""
    return PrologError(f"the SWI-Prolog {where} is too old; {_advice(NEWER_PACKAGES)}")


def will_not_load(reason: str) -> PrologError:
    unset = "unset LIBSWIPL_PATH, or " if "LIBSWIPL_PATH" in os.environ else ""
    advice = "set LIBSWIPL_PATH to a libswipl built for this machine and SWI_HOME_DIR to its home"
    return PrologError(f"SWI-Prolog's library will not load ({reason}); {unset}{advice}")


@cache
def locale_settings() -> dict[str, str]:
    """What to add to Prolog's environment, if in ours it could name only files in ASCII."""
    if sys.platform == "win32" or sys.getfilesystemencoding() != "utf-8":
        return {}
    if locale.nl_langinfo(locale.CODESET) == "UTF-8":
        return {}
    return {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}


def _advice(installers: dict[str, str]) -> str:
    command = next((line for tool, line in installers.items() if shutil.which(tool)), None)
    source = f"with: {command}" if command else "from https://www.swi-prolog.org/download/stable"
    return f"install version 9.0.4 or later {source}"


def _usual_program() -> str | None:
    """On PATH, beside this Python, or where the makers' installer puts it."""
    installed = [place for top in APPLICATIONS for name in _PROGRAMS for place in top.glob(name)]
    places = [*os.get_exec_path(), Path(sys.executable).parent, *installed]
    return shutil.which("swipl", path=os.pathsep.join(map(str, places)))


def _run(command: list[str], settings: dict[str, str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=os.environ | locale_settings() | settings,
        encoding=OUTPUT_ENCODING,
        errors="surrogateescape",
    )
