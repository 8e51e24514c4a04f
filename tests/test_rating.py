"""The rating of players, from Python and from the command line."""

import csv
import json

import pytest
from support import ROOT, assert_refused, cli, cli_json, interrupt, rated_positions, running
from test_check import wait_until

import pyoska

PROJECT = ROOT / "docs" / "project"


def test_a_crash_or_an_illegal_move_is_a_miss_and_is_said():
    def player(board, side, depth):
        if side == "b":
            raise ValueError("not Black")
        return board if board[0] == "----" else pyoska.solve(board, side).best[0]

    found = pyoska.rate(player)
    kept = [b for b, side, _ in rated_positions(4) if side == "w" and not b.startswith("----")]
    assert (found.score, found.positions) == (len(kept) / 1000, 1000)
    assert {m.failure.split(":")[0] for m in found.mistakes} == {"crash", "illegal-move"}
    assert repr(found).endswith(f"with no legal move in {1000 - len(kept)}>")


@pytest.mark.parametrize(("size", "least"), [(4, 0.9), (5, 0.87), (6, 0.92)])
def test_our_strength_at_depth_3(size, least):
    found = pyoska.rate(pyoska.oska, size=size)
    assert least < found.score == 1 - len(found.mistakes) / found.positions
    assert all(mistake.played not in mistake.good for mistake in found.mistakes)


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("name", "loading"),
    [("racer.pl", ":- use_module(library(oska))."), ("racer.py", "from pyoska import oska")],
)
def test_an_evaluator_that_loads_our_library_is_the_one_that_is_rated(tmp_path, name, loading):
    (tmp_path / name).write_text(f"{loading}\n{(PROJECT / name).read_text()}")
    rows = cli_json("rate", tmp_path / name, PROJECT / name, "--depth", "1")
    assert rows[0]["score"] == rows[1]["score"]
    assert [row["our_search"] for row in rows] == [True, True]
    assert all(round(row["score"] * 1000) + len(row["mistakes"]) == 1000 for row in rows)


def test_a_file_that_will_not_load_is_told_why(tmp_path):
    (tmp_path / "a.py").write_text("def evaluate(board, side)\n    return 0")
    assert "SyntaxError" in cli("rate", tmp_path / "a.py", "--depth", "1").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least one player"),
        (["engine", "--size", "7"], "size 4, 5 or 6"),
        (["perfect", "--size", "5"], "perfect play"),
        (["nowhere.py:2"], "there is no file or folder 'nowhere.py'"),
        (["engine", "--csv", "mine.py"], "cannot be written"),
        (["engine:0"], "depth must be"),
    ],
)
def test_rate_refusals(arguments, cause):
    assert_refused(cli("rate", *arguments), cause)


@pytest.mark.parametrize("call", [pyoska.rate, lambda player: pyoska.match(pyoska.oska, player)])
def test_a_function_that_cannot_be_called_raises(call):
    with pytest.raises(pyoska.InputError, match=r"evaluate.*TypeError.*takes 2 positional"):
        call(pyoska.reference.evaluate)


def test_players_are_compared_where_they_differ(tmp_path):
    file = tmp_path / "all.csv"
    (tmp_path / "=1.py").write_text("from pyoska.course import oskaplayer")
    deep, same, other = cli_json(
        "rate", "engine:1", "=1.py:1", "engine", "--csv", file, cwd=tmp_path
    )
    wrong = [{(m["board"], m["side"]) for m in row["mistakes"]} for row in (deep, same)]
    pair = deep["against_next"]
    assert (pair["only_this"], pair["only_next"]) == (
        len(wrong[1] - wrong[0]),
        len(wrong[0] - wrong[1]),
    )
    assert (pair["better"], same["against_next"]["chance"], other["against_next"]) == (
        True,
        1,
        None,
    )
    with file.open(encoding="utf-8-sig") as stream:
        rows = [(row["player"], row["better_than_next"]) for row in csv.DictReader(stream)]
    assert rows == [("engine", "yes"), ("engine:1", "no"), ("'=1.py:1", "")]


@pytest.mark.slow
def test_a_program_that_hangs_as_one_side_is_given_up_as_that_side(tmp_path):
    hang = "def oskaplayer(board, side, depth):\n    while side == 'b': pass\n    return board"
    (tmp_path / "a.py").write_text(hang)
    out = cli("rate", tmp_path / "a.py", "--timeout", "0.1", "--depth", "1").stdout
    assert "585 illegal-move, 405 not-asked, 10 timeout" in out


def test_a_stopped_rating_shows_what_it_has(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # so that we can see into the program's copy
    (tmp_path / "a.py").write_text(
        "import time\nasked = []\ndef oskaplayer(board, side, depth):\n"
        "    asked.append(side)\n    if len(asked) > 7:\n"
        "        open('stuck', 'w').close()\n        time.sleep(999)\n"
    )
    with running("rate", tmp_path / "a.py", "--timeout", "999", "--json") as process:
        wait_until(lambda: any(tmp_path.rglob("stuck")))
        interrupt(process)
        out, _ = process.communicate()
    assert (process.returncode, 7 <= json.loads(out)[0]["positions"] <= 14) == (130, True)


def test_an_evaluator_that_scores_every_board_for_white_is_given_away(tmp_path):
    racer = ROOT / "docs/project/racer.pl"
    (tmp_path / "a.pl").write_text(racer.read_text().replace("Side == w", "Side = _"))
    right, wrong = cli_json("rate", racer, tmp_path / "a.pl", "--depth", "1")
    assert all(min(r["white"], r["black"]) < r["score"] for r in (right, wrong))
    # One ply down, the evaluator is asked for the enemy. So it is right only when Black moves.
    assert (wrong["black"], wrong["white"] < right["white"] - 0.1) == (right["black"], True)
