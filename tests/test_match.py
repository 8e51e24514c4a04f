import csv
import shlex
import sys

import pytest
from submission_edits import FOLDER, PYTHON, edited
from support import assert_refused, cli, cli_json, interrupt, running
from test_check import wait_until

import pyoska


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
        ("keeps_victim", "illegal-move"),
        ("syntax", "load-error"),
        ("quits", "exits"),
        ("loops", "timeout"),
    ],
)
def test_a_fault_forfeits_the_game(tmp_path, name, reason):
    text = edited("ordinary.py", *PYTHON[name][2:]).replace("987.5", "765.5")
    (tmp_path / "a.py").write_text(text)
    found = cli_json("match", tmp_path / "a.py", "random", "--games", "2", "--timeout", "0.5")
    assert [game["reason"].split()[0] for game in found["games"]] == [reason] * 2
    assert [(row["points"], row["forfeits"]) for row in found["standings"]] == [(2, 0), (0, 2)]


def test_a_forfeit_earns_nothing_for_a_player_that_cannot_move(tmp_path):
    (tmp_path / "a.py").write_text("def oskaplayer(*_): return 1 / 0")
    (tmp_path / "b.py").write_text("def movegen(*_): return []")
    found = cli_json("match", tmp_path, "random", "--games", "2")
    assert [row["points"] for row in found["standings"]] == [4, 0, 0]


def test_skipped_top_level_code_is_told(tmp_path):
    (tmp_path / "a.py").write_text(edited("ordinary.py") + "WEIGHTS = open('weights.txt')\n")
    done = cli("match", tmp_path / "a.py", "--games", "2")
    assert "without some top-level code" in " ".join(done.stderr.split())
    assert "weights.txt" in done.stderr


@pytest.mark.slow
def test_each_kind_of_player_takes_a_depth_of_its_own(tmp_path):
    (tmp_path / "a.py").write_text("import pyoska\nevaluate = pyoska.reference.evaluate")
    command = f"{shlex.quote(sys.executable)} {shlex.quote(str(FOLDER / 'lines.py'))}"

    def moves(player):
        return [
            game["moves"] for game in cli_json("match", player, "random", "--games", "2")["games"]
        ]

    assert moves(f"{tmp_path / 'a.py'}:1") == moves("engine:1") != moves("engine")
    assert moves(f"{command}:1") == moves(f"{FOLDER / 'ordinary.py'}:1")
    assert "Black plays" in cli("play", "--strength", f"{tmp_path / 'a.py'}:2", input="4-7").stdout


def test_a_large_field_fits_the_terminal():
    out = cli("match", *["random"] * 20, "--games", "2", "--size", "3").stdout
    assert max(map(len, out.splitlines())) <= 80
    assert "random (20)" in out


def test_two_functions_meet():
    def weak(board, side, depth):
        return pyoska.moves(board, side)[0]

    found = pyoska.match(weak, pyoska.oska, games=6)
    won = sum(game.outcome == "wb"[game.black == "first"] for game in found.games)
    assert (found.points, found.score, len(found.games)) == ((won, 6 - won), won / 6, 6)
    assert found.low <= found.score < min(0.5, found.high)


def test_a_long_match_has_no_game_twice():
    found = pyoska.match("engine:1", "random", games=1000)
    assert len({tuple(game.moves[: game.opening]) for game in found.games}) == 500
    assert len({game.opening for game in found.games}) == 1


@pytest.mark.parametrize(("size", "plies"), [(3, 2), (4, 4)])
def test_openings_are_shorter_on_the_smallest_board(size, plies):
    found = pyoska.match("random", "random", size=size, games=2)
    assert [game.opening for game in found.games] == [plies, plies]


def test_the_same_moves_with_the_colours_swapped_count_once():
    found = pyoska.match("engine", pyoska.oska, games=20)
    assert (found.points, found.low, found.high) == ((10, 10), 0.2366, 0.7634)  # as for 5 of 10


def test_python_takes_the_players_that_the_command_takes(tmp_path):
    players = FOLDER / "ordinary.py", "engine:2"
    shown = cli_json("match", *players, "--games", "4", "--csv", tmp_path / "games.csv")["games"]
    played = [game.moves for game in pyoska.match(*players, games=4).games]
    assert played == [game["moves"] for game in shown]
    with (tmp_path / "games.csv").open(encoding="utf-8-sig") as stream:
        assert [row["moves"].split() for row in csv.DictReader(stream)] == played
    assert pyoska.rate("perfect").score == 1
    with pytest.raises(pyoska.InputError, match="a player is a function"):
        pyoska.rate(5)


def test_a_match_shows_its_forfeits():
    def forgetful(board, side, depth):
        return {"w": pyoska.oska(board, side, depth)}[side]

    found = pyoska.match("random", forgetful, games=4)
    assert found.forfeits == (0, 2)
    assert "the second forfeited 2, as by crash on " in repr(found)
    assert repr(found).endswith("KeyError: 'b'>")


def test_a_stopped_match_shows_the_finished_games(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # so that we can see into the program's copy
    (tmp_path / "a.py").write_text(
        "import time\ndef oskaplayer(*_):\n    open('stuck', 'w').close()\n    time.sleep(999)"
    )
    with running("match", "random", "engine:1", tmp_path / "a.py", "--timeout", "999") as process:
        wait_until(lambda: any(tmp_path.rglob("stuck")))
        interrupt(process)
        out, _ = process.communicate()
    assert (process.returncode, "of 60 games." in out, "engine:1 " in out) == (130, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least one player"),
        (["engine", "--games", "3"], "must be even"),
        (["engine:fast"], "a strength is"),
        (["perfect", "--size", "5"], "for Black on size 5"),
        (["engine", "--size", "3", "--games", "1000"], "openings for only"),
    ],
)
def test_refusals(arguments, cause):
    assert_refused(cli("match", *arguments), cause)
