"""The stored results, against the solver and the vectors."""

import random
import shutil

import pytest
from support import ROOT, START, assert_refused, cli, prolog, rated_positions, vectors

import pyoska
from pyoska import api
from pyoska.classroom.players.opponents import Opponent
from pyoska.crosscheck import scattered

PERFECT = Opponent(perfect=True)


def test_size_4_entries_are_the_solvers():
    rng = random.Random(6)
    for _ in range(150):
        board, side = scattered(rng, 4, most=4), rng.choice("wb")
        if not pyoska.outcome(board):
            stored, proved = (pyoska.solve(board, side, library=flag) for flag in (True, False))
            assert (stored, stored.moves) == (proved, proved.moves)
            assert (stored.looked_up, proved.looked_up) == (True, False)


def test_the_vectors():
    for case in vectors("solved"):
        found = pyoska.solve(case["board"], case["side"])
        expected = (case["result"], case["plies"], case["best"])
        assert (found.result, found.plies, sorted(found.best)) == expected, case
    for board, side, good in rated_positions(4):
        [best] = pyoska.solve(board, side, distance=False).moves
        assert best in good


@pytest.mark.parametrize("seconds", [0.001, 0.005, 0.02, 0.06])
def test_a_time_limit_during_the_first_solve_leaves_it_whole(seconds):
    goal = f"""oska_start(4, B),
        catch(call_with_time_limit({seconds}, oska_solve(B, w, [], _)), time_limit_exceeded, true),
        oska_solve(B, w, [], [_, plies(P), _]), print(P)"""
    done = prolog("-g", goal, "-t", "halt", ROOT / "prolog" / "oska.pl")
    assert (done.stdout, done.stderr) == ("21", "")


def test_a_crowded_board_goes_to_the_solver():
    assert not pyoska.solve("w---/---/--/bw-/wwww", "w").looked_up


def test_white_is_told_at_once_that_it_loses_size_5():
    found = pyoska.solve(pyoska.start(5), "w", distance=False, time=1e-9)
    assert (found.result, found.looked_up) == ("loss", True)


@pytest.mark.parametrize("white", [Opponent(), Opponent(depth=3)], ids=["random", "engine"])
def test_black_wins_size_5_and_the_solver_confirms_its_last_stored_move(white):
    for seed in range(6):
        rng, game, stored = random.Random(seed), pyoska.Game(size=5), []
        game.push(rng.choice(game.legal_moves))
        while not game.outcome:
            PERFECT.require_can_play(game, "b")
            game.push((PERFECT if game.side == "b" else white).choose(game, rng))
            if game.side == "w" and game.legal_moves and api.strategy(game.board, "w") == "holds":
                stored = game.board
        assert game.outcome.winner == "b"
        assert pyoska.solve(stored, "w", distance=False, library=False).result == "loss"


def test_perfect_play_is_refused_off_the_strategy():
    game = pyoska.Game(size=5)
    game.push("5-9")
    assert "Black plays" in cli("play", "--size", "5", "--strength", "perfect", input="5-9").stdout
    game.push(
        next(
            m
            for m, b in api.legal_moves(game.board, "b").items()
            if api.strategy(b, "w") == "lacks"
        )
    )
    with pytest.raises(pyoska.InputError, match="kept to its strategy"):
        PERFECT.require_can_play(game, "b")
    assert_refused(
        cli("play", "--size", "5", "--as", "b", "--strength", "perfect"), "for Black on size 5"
    )


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: None, "is missing"),
        (lambda data: b"", "is damaged"),
        (lambda data: data[:-1], "is damaged"),
        (lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:], "is damaged"),
    ],
)
def test_a_missing_or_damaged_file_is_an_error(tmp_path, harm, cause):
    shutil.copytree(ROOT / "pyoska", tmp_path / "pyoska")
    shutil.copytree(ROOT / "prolog", tmp_path / "pyoska" / "prolog")
    for file in tmp_path.rglob("size?.bin"):
        data = harm(file.read_bytes())
        file.unlink() if data is None else file.write_bytes(data)
    assert_refused(cli("solve", START, cwd=tmp_path), f"size4.bin {cause}", status=3)
    assert_refused(cli("solve", "--size", "5", "--no-distance", cwd=tmp_path), cause, status=3)
    assert cli("move", cwd=tmp_path).returncode == 0
