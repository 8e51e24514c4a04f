"""Finding the makers' own installations of SWI-Prolog, in mock folders."""

import os
import shutil
import sys

import pytest
from support import WINDOWS, assert_refused, cli, posix_only, run

from pyoska.bridge import swipl

APP = "Applications/SWI-Prolog.app/Contents"
FRAMEWORK = "Library/Frameworks/swipl.framework/Versions/A"
# The program, the home and the library.
LAYOUTS = {
    "9.2": (f"{APP}/MacOS/swipl", f"{APP}/swipl", f"{APP}/Frameworks/libswipl.9.dylib"),
    "10.0": (f"{APP}/MacOS/swipl", f"{APP}/Resources/swipl", f"{APP}/Frameworks/libswipl.10.dylib"),
    "10.1.8": (
        "Applications/swipl-win.app/Contents/MacOS/swipl",
        f"{FRAMEWORK}/Resources/swipl",
        f"{FRAMEWORK}/swipl",
    ),
}


@posix_only("the mock program is a shell script")
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_the_macos_application_is_found_off_the_path(tmp_path, monkeypatch, layout):
    program, home, library = (tmp_path / name for name in layout)
    for folder in program.parent, home, library.parent:
        folder.mkdir(parents=True, exist_ok=True)
    library.touch()
    dump = f'PLBASE="{home}";\nPLVERSION="90209";\nPLLIBSWIPL="/where/it/was/built.dylib";'
    program.write_text(f"#!/bin/sh\necho '{dump}'\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    monkeypatch.setattr(swipl, "APPLICATIONS", [tmp_path / "Applications"])
    assert swipl.program() == str(program)
    assert swipl.installation.__wrapped__() == (str(library), str(home))


@posix_only("the mock program is a shell script")
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_macos_application_that_will_not_load_ends_in_advice(tmp_path):
    """As in 10.0, a library that it needs lies beside it, but calls itself by another name."""
    program, home, library = (tmp_path / name for name in LAYOUTS["10.0"])
    for folder in program.parent, home, library.parent:
        folder.mkdir(parents=True)

    def build(file, source, name, *needed):
        option = "-install_name," if sys.platform == "darwin" else "-soname,"
        options = ["-shared", "-fPIC", f"-Wl,{option}{name}", "-o", file]
        run("cc", *options, "-xc", "-", "-xnone", *needed, input=source, check=True)

    needed = library.with_name("libgmp.dylib")
    build(needed, "int gmp() { return 7; }", "@rpath/libgmp.dylib")
    build(library, "int gmp(); int pl() { return gmp(); }", "@rpath/libswipl.10.dylib", needed)
    build(needed, "int gmp() { return 7; }", "/opt/local/lib/libgmp.dylib")
    program.write_text(f"#!/bin/sh\necho 'PLBASE=\"{home}\";'\n")
    program.chmod(0o755)
    done = cli("move", env={"PATH": str(program.parent)})
    assert_refused(done, "install SWI-Prolog with: brew install swi-prolog", status=3)


def test_an_accent_in_a_code_page_does_not_stop_the_start(tmp_path, monkeypatch):
    """Since 9.1.22 the dump names the user's folder, in the ANSI code page on Windows."""
    home, library = tmp_path, tmp_path / "libswipl"
    library.touch()
    dump = f'PLBASE="{home}";\nPLLIBSWIPL="{library}";\n'.encode() + b'SWIPL_PACK_PATH="Jos\xe9";'
    (tmp_path / "dump").write_bytes(dump)
    program = tmp_path / ("swipl.bat" if WINDOWS else "swipl")
    program.write_text(f'@type "{home}\\dump"' if WINDOWS else f"#!/bin/sh\n/bin/cat '{home}/dump'")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert swipl.installation.__wrapped__() == (str(library), str(home))
