"""Finding SWI-Prolog, and saying how to get it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from pyoska.errors import PrologError

OLDEST = 90004
INSTALLERS = {
    "apt-get": "sudo apt-get install swi-prolog-nox",
    "dnf": "sudo dnf install pl",
    "brew": "brew install swi-prolog",
    "micromamba": "micromamba install -c conda-forge swi-prolog",
    "conda": "conda install -c conda-forge swi-prolog",
}


def source_folder() -> Path:
    """Our Prolog code: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "prolog" if (package / "prolog").is_dir() else package.parent / "prolog"


def find() -> str | None:
    """The `swipl` program on PATH, or else the one in this Python's environment."""
    return shutil.which("swipl") or shutil.which("swipl", path=Path(sys.executable).parent)


def missing(problem: str = "SWI-Prolog was not found") -> PrologError:
    command = next((line for tool, line in INSTALLERS.items() if shutil.which(tool)), None)
    advice = f"with: {command}" if command else "from https://www.swi-prolog.org/download/stable"
    return PrologError(f"{problem}; install version 9.0.4 or later {advice}")


def pyswip_environment() -> dict[str, str]:
    """The variables that lead pyswip to a working SWI-Prolog."""
    program = find()
    if program and "SWI_HOME_DIR" not in os.environ:
        dump = subprocess.run([program, "--dump-runtime-variables"], capture_output=True).stdout
        found = dict(re.findall(r'^(\w+)="(.*)";', os.fsdecode(dump), re.MULTILINE))
        if int(found.get("PLVERSION", OLDEST)) < OLDEST:
            raise missing(f"the SWI-Prolog at {program} is too old")
        if Path(found.get("PLLIBSWIPL", "")).is_file():
            return {"LIBSWIPL_PATH": found["PLLIBSWIPL"], "SWI_HOME_DIR": found["PLBASE"]}
    # Left to its own search, pyswip may abort the process, so another process goes first.
    trial = [sys.executable, "-c", "import os, pyswip; os._exit(0)"]
    if subprocess.run(trial, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0:
        return {}
    if home := os.environ.get("SWI_HOME_DIR"):
        raise PrologError(f"SWI-Prolog cannot start with SWI_HOME_DIR={home!r}; unset it")
    raise missing(f"pyswip cannot load {program}") if program else missing()
