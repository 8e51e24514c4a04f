import pytest
from submission_edits import FOLDER, PYTHON, edited
from support import assert_refused, cli, cli_json

import pyoska
from pyoska.grading.match import wilson


def test_games_come_in_pairs_are_legal_and_are_seeded():
    arguments = [
        "match",
        FOLDER / "student.pl",
        "engine:4",
        "random",
        "--games",
        "4",
        "--depth",
        "2",
    ]
    found = cli_json(*arguments)
    assert found == cli_json(*arguments)
    games = found["games"]
    assert len(games) == 12
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert (one["white"], one["black"]) == (other["black"], other["white"])
        assert one["moves"][: one["opening"]] == other["moves"][: other["opening"]]
    for game in games:
        replayed = pyoska.Game.from_record(game["moves"])
        assert (replayed.outcome.winner, game["forfeit"]) == (game["outcome"], False)
    assert sum(row["points"] for row in found["standings"]) == 12


def test_a_lone_player_meets_the_engine():
    out = cli("match", "random", "--games", "30").stdout
    assert "95% interval" in out
    assert "engine is stronger." in out


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("clones", "illegal-move"),
        ("syntax", "load-error"),
        ("quits", "exits"),
        ("loops", "timeout"),
    ],
)
def test_a_fault_forfeits_the_game(tmp_path, name, reason):
    text = edited("ordinary.py", *PYTHON[name][1:]).replace("987.5", "765.5")
    (tmp_path / "a.py").write_text(text)
    found = cli_json("match", tmp_path / "a.py", "random", "--games", "2", "--timeout", "2")
    assert [game["reason"].split()[0] for game in found["games"]] == [reason] * 2
    assert [(row["points"], row["forfeits"]) for row in found["standings"]] == [(2, 0), (0, 2)]


def test_wilson_intervals():
    assert wilson(5, 10) == (0.2366, 0.7634)
    assert wilson(0, 10) == (0, 0.2775)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least one player"),
        (["engine", "--games", "3"], "must be even"),
        (["engine:fast"], "a strength is"),
        (["perfect", "--size", "5"], "only for sizes 3 and 4"),
        (["engine", "--size", "3", "--games", "1000"], "openings for only"),
    ],
)
def test_refusals(arguments, cause):
    assert_refused(cli("match", *arguments), cause)
