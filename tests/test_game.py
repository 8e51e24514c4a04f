import copy
import pickle
import random
import re
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AFTER, BLOCKED, FINISHED, ROOT, START, run

import pyoska
from pyoska import Game, InputError

MOVES = ["2-6", "16-12", "6-9", "13-10", "1-5", "15-11", "9x16"]
RECORD = """\
[Game "Oska"]
[Board "wwww/---/--/---/bbbb"]
[Side "w"]
[Result "*"]
[White "a \\"quoted\\" name"]

1. 2-6 16-12 2. 6-9 13-10 3. 1-5 15-11 4. 9x16 *
"""


def random_game(seed, **start):
    rng, game = random.Random(seed), Game(**start)
    while game.outcome is None:
        game.push(rng.choice(game.legal_moves))
    return game


def test_push_pop_and_copies():
    game = Game()
    game.push("4 7")
    twins = [game.copy(), copy.copy(game), pickle.loads(pickle.dumps(game))]
    assert (game.board, game.side, game.history) == (AFTER.split("/"), "b", ["4-7"])
    assert (game.pop(), game) == ("4-7", Game(START))
    assert [twin.history for twin in twins] == [["4-7"]] * 3
    assert game.move_to(AFTER) == "4-7"
    with pytest.raises(InputError, match="no move to take back"):
        game.pop()


@pytest.mark.parametrize("move", ["4-5", "pass", "", None, 47, "4-7 16-12", "0-1"])
def test_a_refused_move_changes_nothing(move):
    game = Game()
    with pytest.raises(InputError):
        game.push(move)
    assert game == Game()


def test_blocked_and_finished_games():
    assert Game(BLOCKED).legal_moves == ["pass"]
    assert Game(FINISHED).legal_moves == []
    with pytest.raises(InputError, match="game is over"):
        Game(FINISHED).push("pass")


@pytest.mark.parametrize(
    ("board", "reason", "words"),
    [
        ("---/-w/---", "captured", "White wins: every enemy piece is captured."),
        (FINISHED, "home", "White wins: all its remaining pieces are home."),
        ("bb-/--/w--", "both_home", "Black wins: both sides are home, and Black has more pieces."),
        ("b--/--/w--", "both_home", "Draw: both sides are home with equal numbers."),
        ("-bb-/-b-/--/--w/--ww", "deadlock", "Draw: neither side can move."),
    ],
)
def test_endings_have_reasons(board, reason, words):
    outcome = Game(board).outcome
    assert (outcome.winner, outcome.reason, str(outcome)) == (pyoska.outcome(board), reason, words)


def test_it_draws_itself():
    game = Game(size=5)
    assert Game(str(game)) == game
    texts = ElementTree.fromstring(game._repr_svg_()).findall("{*}text")
    assert [text.text for text in texts] == [*map(str, range(1, 27)), "White to move"]


def test_a_record_of_version_1_is_read_and_written_whole():
    game = Game.from_record(RECORD)
    assert (game.history, game.tags) == (MOVES, {"White": 'a "quoted" name'})
    assert game.record() == RECORD


def test_a_record_that_black_began_says_so_in_its_first_number():
    game = Game.from_record("16-12 2-6 12-9", side="b")
    assert game.record().endswith("\n1... 16-12 2. 2-6 12-9 *\n")


def test_the_longest_run_of_comments_is_kept():
    assert Game.from_record("{a}" * 21_000).record().count("{a}") == 21_000


def test_comments_stay_with_their_moves():
    game = Game.from_record("{first} 1. 4-7 {my_note,\n 2-6?} {more} 16-12 {last}")
    assert game.record().endswith("{first} 1. 4-7 {my_note, 2-6?} {more} 16-12 {last} *\n")
    game.pop()
    game.push("13-10")
    assert game.record().endswith("{more} 13-10 *\n")


@pytest.mark.slow
@given(st.integers(), st.integers(3, 6), st.sampled_from("wb"), st.text().map(repr))
def test_records_round_trip(seed, size, side, name):
    game = random_game(seed, size=size, side=side)
    game.tags["Event"] = name
    again = Game.from_record(game.record())
    assert (again, again.history, again.tags) == (game, game.history, game.tags)
    assert Game.from_record(" ".join(game.history), side=side) == game


@pytest.mark.parametrize(
    "text",
    [
        MOVES,
        str(MOVES),
        RECORD.replace('\\"', "").replace('"', "\u201d"),
        ",".join(MOVES),
        "White> quit\nStopped.\nMoves played: " + " ".join(MOVES) + "\n",
        "White> ^CMoves played: " + " ".join(MOVES) + "\n\npyoska: stopped\n",
        RECORD + "pyoska: stopped",
        "\ufeff" + RECORD.replace("\n", "\r\n"),
        f"```text\n{RECORD}```",
        "1.2\u20136 {a comment} 1... 16 - 12?? 2. 6-9! 13-10 3. 1-5 15-11 4. 9\u00d716",
    ],
)
def test_records_as_people_keep_them(text):
    assert Game.from_record(text).history == MOVES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "1. 4-7 16-12 2. 4-7",
            "move 2 for White (ply 3): 4-7 is not legal. Rule 1: White has no piece on 4.",
        ),
        ("1. 4-7 16-l2", "move 1 for Black (ply 2): '16-l2' is not a move"),
        ("4-8", "the piece on 4 cannot reach 8"),
        ("4-7 1-0", "the record says 1-0, but after 1 plies the game is not over"),
        ("4-7 * 16-12", "'16-12' comes after the result"),
        (RECORD * 2, "more than one game"),
        (RECORD.replace("wwww", "www"), "in the tag Board, row 1 has 3 squares"),
        (RECORD.replace("Oska", "Chess"), "a record of 'Chess'"),
        ("", "the text is empty"),
        (None, "a record is text"),
        pytest.param("4-7 " * 20_000, "64 KiB", id="long"),
    ],
)
def test_a_bad_record_names_the_move_and_the_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Game.from_record(text)


def test_a_list_of_moves_begins_with_the_side_that_its_board_states():
    assert Game.from_record([], board="Black to move\nwww/--/bbb").side == "b"


def test_results_are_typed(tmp_path):
    (tmp_path / "use.py").write_text(
        """import array, pyoska
rows = pyoska.Game().board
pyoska.oska([array.array("u", row) for row in rows], "w", 3)[0]
text: int = pyoska.oska("www/--/bbb", "w", 3)
best: pyoska.SearchResult = pyoska.search(rows, "w")
reveal_type(pyoska.search(rows, "w"))
reveal_type(pyoska.solve(pyoska.start(), "w").best[0][0][0])
"""
    )
    cache = ["--cache-dir", ROOT / ".mypy_cache"]
    out = run(sys.executable, "-m", "mypy", *cache, tmp_path / "use.py", cwd=ROOT).stdout
    out = out.replace("builtins.", "")
    assert 'expression has type "str"' in out
    assert "SearchResult[list[str], int]" in out
    assert '"str | int"' in out
    assert "Found 1 error" in out
