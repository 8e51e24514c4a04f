"""What a newcomer meets first: the toplevel on a terminal, and a Python with nothing installed."""

import os
import select
import subprocess
import sys

import pytest
from support import ROOT, assert_refused, posix_only, run

from pyoska.bridge import swipl

BOARD = "[[w,w,w],[0,0],[b,b,b]]"
PROBLEM = "problem([1], integer, plus, succ)"
# Each public predicate, with good arguments for all its inputs. None stands for an output.
CALLS = {
    "oska": [BOARD, "w", "2", None],
    "oska_move": [BOARD, "w", None],
    "oska_outcome": [BOARD, None],
    "oska_value": [BOARD, "w", None],
    "oska_explain": [BOARD, "w", None],
    "oska_search": [BOARD, "w", "[]", None],
    "oska_analyse": [BOARD, "w", "[]", None],
    "oska_solve": [BOARD, "w", "[]", None],
    "oska_start": ["4", None],
    "oska_print": [BOARD],
    "oska_why": [BOARD, "w", "1-4"],
    "oska_why_best": [BOARD, "w", "2"],
    "oska_trace": [BOARD, "w", "2"],
    "oska_check": ["oska", "[]"],
    "oska_rate": ["engine", "[]"],
    "oska_match": ["[engine]", "[]", None],
    "game_tree": ["grundy(3)", "[]", None],
    "print_game_tree": ["grundy(3)", "[]"],
    "path_search": ["a_star", PROBLEM, "[]", None],
    "print_frontiers": ["a_star", PROBLEM, "[]"],
    "compare_strategies": [PROBLEM, "[]"],
}
OTHERS = [
    f"oska({BOARD}, w, _, _)",
    f"oska_move({BOARD}, w, wrong, _)",
    f"oska_value({BOARD}, _, _)",
    f"oska_search({BOARD}, w, [evaluator(nothing)], _)",
    f"oska_search({BOARD}, w, [evaluator(atom_length(1))], _)",
    f"oska_analyse({BOARD}, w, [evaluator(nothing)], _)",
    f"game_tree(oska({BOARD}, w), [width(1), evaluator(nothing)], _)",
    "oska_check(_)",
    "oska_check(oska, [points([a-1])])",
    "oska_rate(evaluator(nothing))",
    "oska_match(engine, nothing)",
    "game_tree(game(nothing, nothing, 1), [], _)",
    "game_tree(grundy(0), [], _)",
    "game_tree(grundy(30), [limit(9)], _)",
    "path_search(a_star, problem([1], nothing, plus, succ), [], _)",
]


def bad_queries():
    for name, good in CALLS.items():
        for place in (n for n, argument in enumerate(good) if argument):
            for bad in "wrong", "[wrong(1)]":
                arguments = [bad if n == place else x or "_" for n, x in enumerate(good)]
                yield f"{name}({', '.join(arguments)})"
    yield from OTHERS


@pytest.fixture
def toplevel():
    """Type a query on a terminal, and get all that is printed until Prolog waits again."""
    keyboard, terminal = os.openpty()
    command = [swipl.program(), "-q", "-f", "none", "docs/repl.pl"]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
    prolog = subprocess.Popen(command, cwd=ROOT, env=os.environ | {"TERM": "dumb"}, **streams)

    def printed():
        text = ""
        while not text.endswith(("?- ", " ? ")):
            assert select.select([keyboard], [], [], 120)[0], text
            text += os.read(keyboard, 65536).decode()
        return text

    def ask(query):
        os.write(keyboard, f"{query}.\n".encode())
        return printed()

    try:
        printed()
        yield ask
    finally:
        prolog.kill()
        prolog.wait()
        os.close(keyboard)
        os.close(terminal)


@posix_only("Windows has no pseudo-terminals")
def test_a_bad_argument_gets_one_line_and_no_debugger(toplevel):
    for query in bad_queries():
        answer = toplevel(query)
        assert answer.count("ERROR") == 1, answer
        assert answer.endswith("?- "), answer
    assert "Flag = true" in toplevel("current_prolog_flag(debug_on_error, Flag)")


def test_the_toplevel_prints_a_large_board_whole():
    typed = "oska_start(12, Board).\n"
    done = run(swipl.program(), "-q", "-f", "none", "prolog/oska.pl", input=typed, cwd=ROOT)
    assert done.stdout.count("w") == done.stdout.count("b") == 12


@pytest.mark.parametrize("package", ["pyswip", "click", "psutil"])
def test_a_missing_package_gets_one_line(package):
    code = f"""import runpy, sys
sys.modules[{package!r}] = None
runpy.run_module("pyoska", run_name="__main__")"""
    done = run(sys.executable, "-c", code, "rate", "engine")
    assert_refused(done, f"the Python package {package} is missing", status=3)


def test_pytest_says_what_to_install():
    code = "import sys, pytest; sys.modules['hypothesis'] = None; pytest.main()"
    options = {"cwd": ROOT, "env": {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}}
    done = run(sys.executable, "-c", code, "--collect-only", **options)
    [line] = (done.stdout + done.stderr).strip().splitlines()
    assert "make test" in line
