"""Users' own evaluators, `explain`, and the rating of players."""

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
from pyoska.comparing.crosscheck import seeded_positions
from pyoska.players import rating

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


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.py", "def evaluate(b, s):\n return 1/0", "division by zero (a.py, line 2) on www-/"),
        ("a.py", "def evaluate(b, s)", "a.py cannot be loaded: SyntaxError"),
        ("a.py", "raise SystemExit", "cannot be loaded"),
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


def test_a_crash_or_an_illegal_move_is_a_miss_and_is_said():
    def player(board, side, depth):
        if side == "b":
            raise ValueError("not Black")
        return board if board[0] == "----" else pyoska.solve(board, side).best[0]

    found = pyoska.rate(player)
    kept = [c for c in rating.choices(4) if c.side == "w" and not c.board.startswith("----")]
    assert (found.score, found.positions) == (len(kept) / 1000, 1000)
    assert {m.failure.split(":")[0] for m in found.mistakes} == {"crash", "illegal-move"}


@pytest.mark.parametrize(("size", "least"), [(4, 0.9), (5, 0.87)])
def test_our_strength_at_depth_3(size, least):
    found = pyoska.rate(pyoska.oska, size=size)
    assert least < found.score == 1 - len(found.mistakes) / found.positions
    assert all(mistake.played not in mistake.good for mistake in found.mistakes)


def test_a_class_is_ranked(tmp_path):
    (tmp_path / "race.pl").write_text((PROJECT / "racer.pl").read_text())
    (tmp_path / "count").mkdir()
    (tmp_path / "count" / "aid.py").write_text("SIDES = 'wb'")
    (tmp_path / "count" / "mine.py").write_text(
        "import aid\n" + (PROJECT / "starter.py").read_text()
    )
    (tmp_path / "gone.py").write_text("import os\ndef oskaplayer(*_): os._exit(1)")
    rows = cli_json("rate", f"{tmp_path}:1", "perfect")
    assert [row["name"] for row in rows] == ["perfect", "race.pl:1", "count:1", "gone.py:1"]
    assert (rows[0]["score"], rows[3]["score"], rows[3]["positions"]) == (1, 0, 1000)


def test_a_file_that_will_not_load_is_told_why(tmp_path):
    (tmp_path / "a.py").write_text("def evaluate(board, side)\n    return 0")
    assert "SyntaxError" in cli("rate", tmp_path / "a.py", "--depth", "1").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least one player"),
        (["engine", "--size", "6"], "size 4 or 5"),
        (["perfect", "--size", "5"], "perfect play"),
        (["nowhere.py:2"], "there is no file or folder 'nowhere.py'"),
        (["engine:0"], "depth must be"),
    ],
)
def test_rate_refusals(arguments, cause):
    assert_refused(cli("rate", *arguments), cause)
