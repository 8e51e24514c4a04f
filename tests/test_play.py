import random

import pytest
from support import BLOCKED, START, assert_refused, cli

import pyoska
from pyoska.game import Turn
from pyoska.notation import read_rows
from pyoska.render import describe_outcome
from pyoska.strength import Strength


def play(typed, *arguments):
    done = cli("play", *arguments, input=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout
    return done.stdout


def test_a_whole_game_against_the_engine():
    turn, typed = Turn.at(read_rows(START), "w"), []
    while turn.legal:
        move = pyoska.search(turn.rows, turn.side, depth=2 if turn.side == "w" else 5).move
        typed += [move] if turn.side == "b" and move != "pass" else []
        turn = turn.after(move)
    assert turn.ending() in play("\r\n".join(typed), "--as", "black", "--strength", "2")


def test_mistakes_are_explained_and_cost_nothing():
    out = play("4-5\n13-10\n1-2\n99-1\nfour\npass\nundo\n4 7\nquit\n", "--as", "both")
    for words in (
        "the piece on 4 cannot reach 5; it can play 4-7",
        "White has no piece on 13",
        "square 2 is not empty",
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
    assert_refused(cli("play", "--size", "5", "--strength", "perfect"), "only for sizes 3 and 4")


def test_perfect_play_as_white_wins_seeded_games():
    for seed in range(2):
        rng, turn = random.Random(seed), Turn.at(read_rows(START), "w")
        while turn.legal:
            turn = turn.after(Strength(perfect=turn.side == "w").choose(turn.rows, turn.side, rng))
        assert pyoska.outcome(turn.rows) == "w"


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("---/-w/---", "White wins: every enemy piece is captured."),
        ("bb-/--/w--", "Black wins: both sides are home, and Black has more pieces."),
        ("b--/--/w--", "Draw: both sides are home with equal numbers."),
        ("-bb-/-b-/--/--w/--ww", "Draw: neither side can move."),
    ],
)
def test_endings_are_explained(board, words):
    assert describe_outcome(read_rows(board), pyoska.outcome(board)) == words
