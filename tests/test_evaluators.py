"""Users' own evaluators, and `explain`."""

import math

import pytest
from support import (
    BLOCKED,
    FINISHED,
    ROOT,
    START,
    WIN,
    assert_refused,
    cli,
    cli_json,
    interrupt,
    running,
)

import pyoska
from pyoska import reference
from pyoska.crosscheck import seeded_positions

PROJECT = ROOT / "docs" / "project"
POSITIONS = [(b, s) for b, s in seeded_positions([3, 4, 5], 30, seed=5) if not pyoska.outcome(b)]


def found(result):
    return result.board, result.value, result.line, result.depth


def test_with_our_evaluator_plugged_in_the_answers_are_the_engines():
    for board, side in [*POSITIONS, (BLOCKED, "w")]:
        own = pyoska.search(board, side, evaluator=reference.evaluate)
        assert found(own) == found(pyoska.search(board, side))
        every = pyoska.analyse(board, side, depth=2, evaluator=pyoska.evaluate)
        assert list(map(found, every)) == list(map(found, pyoska.analyse(board, side, depth=2)))


def test_it_sees_only_unfinished_boards_and_may_give_floats():
    def tiny(board, side):
        assert reference.outcome(board) is None
        return 1e-7 if side == "w" else -0.5

    assert pyoska.search(START, "w", depth=2, evaluator=tiny).value == 1e-7
    assert pyoska.search(START, "w", depth=1, evaluator=tiny).value == 0.5
    assert pyoska.search("www/--/bbb", "w", time=600, evaluator=tiny).value == 7 - WIN


def test_a_timed_search_ends_even_if_the_time_is_too_short_for_one_ply():
    assert pyoska.search(START, "w", time=1e-9, evaluator=lambda *_: 0).depth == 1


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt()])
def test_an_exception_reaches_the_caller_as_itself(error):
    def evaluate(*_):
        raise error

    with pytest.raises(type(error)) as caught:
        pyoska.analyse(START, "w", time=60, evaluator=evaluate)
    assert caught.value is error
    assert not isinstance(error, Exception) or "on www-/--w/--/---/bbbb" in error.__notes__[0]
    assert pyoska.search(START, "w").move == "4-7"


@pytest.mark.parametrize(
    "value", [None, "3", True, math.nan, math.inf, 900_001, 10**5000], ids=type
)
def test_a_bad_value_is_reported_with_its_board(value):
    with pytest.raises(pyoska.InputError, match="on www-/--w/--/---/bbbb with b to move"):
        pyoska.search(START, "w", depth=1, evaluator=lambda *_: value)


@pytest.mark.parametrize("command", ["move", "analyse", "tree"])
def test_a_file_in_either_language(command):
    python, prolog = (
        cli_json(command, "--evaluator", PROJECT / f"racer.{x}") for x in ("py", "pl")
    )
    assert python == prolog != cli_json(command)


def test_an_evaluator_may_be_written_in_cilog(tmp_path):
    (tmp_path / "a.pl").write_text("evaluate(_, Side, V) <- Side \\= w & V = 7.")
    assert cli_json("move", "--depth", "1", "--evaluator", tmp_path / "a.pl")["value"] == -7


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.py", "def evaluate(b, s):\n return 1/0", "division by zero (a.py, line 2) on www-/"),
        ("a.py", "def evaluate(b, s)", "a.py cannot be loaded: SyntaxError"),
        ("a.py", "x = 1", "does not define evaluate"),
        ("it's é.pl", "evaluate(_, _, _) :- fail.", "the evaluator failed on [[w,w,w,0],"),
        ("a.pl", "evaluate(_, _, V) :- V is foo + 1.", "foo/0"),
        ("a.pl", "evaluate(_, _, _", "a.pl cannot be loaded"),
        ("a.pl", "evaluate(_, _, _) :- halt.", "threw halt"),
        ("a.pl", "score(_, _, 1).", "does not define evaluate"),
        ("a.txt", "", "a .py or .pl file"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    assert_refused(cli("move", "--depth", "1", "--evaluator", tmp_path / name), cause)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def evaluate(b, s):\n print('in', flush=True)\n while True: pass"),
        ("a.pl", "evaluate(_, _, _) :- writeln(in), repeat, fail."),
    ],
)
def test_ctrl_c_stops_an_evaluator_that_loops(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with running("move", "--evaluator", tmp_path / name) as process:
        assert process.stderr.readline() == "in\n"
        interrupt(process)
        assert (process.stdout.read(), process.wait()) == ("", 130)


def test_the_terms_add_up():
    for board, side in POSITIONS:
        terms = pyoska.explain(board, side)
        assert sum(term.value for term in terms) == pyoska.evaluate(board, side)
        assert all(t.value == t.count * t.weight * (1 if t.side == side else -1) for t in terms)
    assert pyoska.explain(FINISHED, "w") == []
    assert "nothing is estimated" in cli("explain", FINISHED).stdout
