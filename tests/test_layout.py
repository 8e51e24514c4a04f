"""How the Prolog files depend on each other."""

import re
from collections import Counter, defaultdict
from graphlib import TopologicalSorter

from support import ROOT, python

LIBRARY = ROOT / "prolog" / "oska"
FILES = sorted(LIBRARY.parent.rglob("*.pl"))
IMPORT = re.compile(
    r"^:- (?:use_module|autoload|reexport|ensure_loaded)\((?!library\()'?([\w./]+)", re.M
)


def imports():
    """Each file, and each of our files that it loads."""
    for file in FILES:
        for name in IMPORT.findall(file.read_text("utf-8")):
            target = (file.parent / f"{name}.pl").resolve()
            assert target in FILES
            yield file, target


def test_imports_run_one_way():
    """In every folder, its files and subfolders can be ordered so that none needs a later one."""
    needs = defaultdict(set)
    for pair in imports():
        # oska.pl stands beside the library's folder, and counts as one of its files.
        file, target = (path if LIBRARY in path.parents else LIBRARY / path.name for path in pair)
        shared = next(folder for folder in file.parents if folder in target.parents)
        user, used = (shared / path.relative_to(shared).parts[0] for path in (file, target))
        needs[user].add(used)
    assert needs
    TopologicalSorter(needs).prepare()  # This raises an error that names any cycle.


def test_the_logic_needs_nothing_else():
    logic = LIBRARY / "logic"
    assert {target.parent for file, target in imports() if file.parent == logic} == {logic}


def test_no_two_files_share_a_name():
    assert [name for name, count in Counter(file.name for file in FILES).items() if count > 1] == []


def test_no_module_inherits_from_user():
    line = ":- set_module(base(system))."
    assert [file.name for file in FILES if line not in file.read_text("utf-8")] == []


def test_the_thin_bridge_loads_none_of_the_tools():
    code = "import sys, pyoska; pyoska.oska(pyoska.start(), 'w', 1); print(*sys.modules)"
    loaded = set(python(code).stdout.split())
    assert "pyoska.bridge" in loaded
    assert loaded.isdisjoint(["pyoska.classroom", "pyoska.cli", "pyoska.web"])
