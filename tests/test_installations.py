"""Finding the makers' own installations of SWI-Prolog, in mock folders."""

import os
import shutil
import sys

import pytest
from support import posix_only, python, run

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


@posix_only("Windows looks beside a library by itself")
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_library_is_loaded_with_those_beside_it_that_it_needs(tmp_path):
    sources = {"c": "int c() { return 7; }", "b": "int c(); int b() { return c(); }"}
    sources["a"], needed = "int b(); int a() { return b(); }", []
    for name, source in sources.items():
        option = "-install_name,@rpath/" if sys.platform == "darwin" else "-soname,"
        options = ["-shared", "-fPIC", f"-Wl,{option}lib{name}.so", "-o", f"lib{name}.so"]
        run("cc", *options, "-xc", "-", "-xnone", *needed, input=source, cwd=tmp_path, check=True)
        needed = [f"lib{name}.so"]
    code = f"from pyoska.bridge import swipl; print(swipl.load({str(tmp_path / 'liba.so')!r}).a())"
    assert python(code).stdout == "7\n"
