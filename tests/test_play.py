import random
import subprocess
import time

import pytest
from support import BLOCKED, assert_refused, cli, interrupt, running

import pyoska
from pyoska.classroom.players.opponents import Opponent


def play(typed, *arguments):
    done = cli("play", *arguments, input=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout
    return done.stdout


def test_a_whole_game_against_the_engine():
    game, typed = pyoska.Game(), []
    while not game.outcome:
        move = pyoska.search(game.board, game.side, depth=2 if game.side == "w" else 5).move
        typed += [move] if game.side == "b" and move != "pass" else []
        game.push(move)
    assert str(game.outcome) in play("\r\n".join(typed), "--as", "black", "--strength", "2")


def test_mistakes_are_explained_and_cost_nothing():
    out = play("4-5\n13-10\n1-2\n99-1\nfour\npass\nundo\n4 7\nquit\n", "--as", "both")
    for words in (
        "4-5 is not legal. Rule 1: the piece on 4 cannot reach 5",
        "White has no piece on 13",
        "the piece on 1 cannot reach 2",
        "the squares run from 1 to 16",
        "'four' is not a move such as 4-7",
        "only a side with no move may pass",
        "nothing to undo",
    ):
        assert words in out
    assert out.endswith("Moves played: 4-7\n")


def test_undo_takes_back_the_engines_reply_too():
    assert play("4-7\nundo\n").endswith("Moves played: none\n")


def test_a_hint_a_pass_and_the_ending():
    out = play("hint\n6-2\n", BLOCKED, "--as", "b")
    assert "White has no move, and passes." in out
    assert "Try 6-" in out
    assert "Black wins: all its remaining pieces are home." in out


def test_the_largest_board():
    assert "Black plays" in play("1-27\n", "--size", "26", "--strength", "1")


def test_perfect_play_is_refused_where_it_would_hang():
    assert_refused(cli("play", "--size", "6", "--strength", "perfect"), "only for sizes 3 and 4")


def test_perfect_play_as_white_wins_seeded_games():
    for seed in range(2):
        rng, game = random.Random(seed), pyoska.Game()
        while not game.outcome:
            game.push(Opponent(perfect=game.side == "w").choose(game, rng))
        assert game.outcome.winner == "w"


def test_a_saved_game_goes_on_with_the_same_side(tmp_path):
    file = tmp_path / "game.txt"
    play("16-12\n", "--as", "b", "--save", file)
    first = pyoska.Game.from_record(file.read_text()).history
    assert first[:2] == ["4-7", "16-12"]
    assert play("13-10\n", "--load", file, "--save", file).count("Black> ") == 2
    assert pyoska.Game.from_record(file.read_text()).history[:4] == [*first, "13-10"]


def test_a_saved_game_keeps_its_opponent_but_never_starts_a_program(tmp_path):
    file = tmp_path / "game.txt"
    play("5-9\n", "--size", "5", "--strength", "perfect", "--save", file)
    assert "against strength perfect" in play("4-8\n", "--load", file, "--save", file)
    assert_refused(cli("play", "--load", file, "--size", "4"), "begins from another board")
    file.write_text(file.read_text().replace("perfect", "echo hello"))
    assert_refused(cli("play", "--load", file), "name the opponent with --strength")


@pytest.mark.parametrize("strength", ["Random", " ENGINE:0.01S", "random:5"])
def test_every_strength_that_is_saved_can_be_loaded(tmp_path, strength):
    play("", "--strength", strength, "--save", tmp_path / "game.txt")
    assert f"against strength {strength}." in play("", "--load", tmp_path / "game.txt")


def test_ctrl_c_keeps_the_record(tmp_path):
    arguments = ["play", "--size", "9", "--strength", "99", "--save", tmp_path / "game.txt"]
    with running(*arguments, stdin=subprocess.PIPE) as process:
        process.stdin.write("1-10\n")
        process.stdin.flush()
        next(line for line in process.stdout if "White> 1-10" in line)
        while "1-10" not in (tmp_path / "game.txt").read_text():
            time.sleep(0.05)
        interrupt(process)
        assert process.stdout.read().endswith("\nMoves played: 1-10\n")
        assert process.wait() == 130


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("Moves played: 2-6 16-12 6-9 13-10", []),
        ("Moves played: 5-9 26-21", []),
        ("Moves played: pass 6-3", [BLOCKED]),
        ("Moves played: none", []),
    ],
)
def test_a_moves_played_line_of_version_1_goes_on(line, arguments):
    assert play("", *arguments, "--as", "both", "--load", line).endswith(f"{line}\n")


@pytest.mark.parametrize(
    ("board", "side", "you", "typed"),
    [
        ("ww-w/-w-/-b/---/bb-b", "b", "b", ""),
        ("www-/---/--/---/bbbb", "w", "b", "16-12\n"),  # These moves would fit the start too.
        ("wwwww/----/---/--/---/----/bbbbb", "w", "both", "5-9\n"),
    ],
)
def test_all_the_output_of_a_game_tells_where_it_began(board, side, you, typed):
    out = play(typed, board, "--side", side, "--as", you)
    game = pyoska.Game.from_record(out)
    assert out.endswith(f"Moves played: {' '.join(game.history) or 'none'}\n")
    assert game == pyoska.Game.from_record(game.history, board, side)
    if not typed:
        assert pyoska.Game(out.partition("Stopped")[0]) == game


def test_no_file_is_overwritten_or_guessed_at(tmp_path):
    (file := tmp_path / "essay.txt").write_text("my essay")
    assert_refused(cli("play", "--save", file), "is taken")
    assert_refused(cli("play", "--load", file, "--save", file), "'my' is not a move")
    assert_refused(cli("play", "--load", "gone.txt"), "there is no file 'gone.txt'")
    assert_refused(cli("play", "--save", tmp_path / "no" / "game.txt"), "cannot be written")
    assert file.read_text() == "my essay"
