import sys

import pytest
from support import AFTER, BLOCKED, FINISHED, START, assert_refused, cli, cli_json, posix_only, run

import pyoska


def test_move_draws_both_boards():
    out = cli("move").stdout
    assert "w   w   w   w      w   w   w   ." in out
    assert "move   4-7" in out


def test_move_as_json():
    result = pyoska.search(START, "w")
    assert cli_json("move", "-", input="[[w w w w][0 0 0][0 0][0 0 0][b b b b]]") == {
        "board": AFTER,
        "move": "4-7",
        "value": result.value,
        "line": list(result.line),
        "depth": 3,
        "nodes": result.nodes,
    }


@pytest.mark.parametrize("board", ["-www/w--/--/---/bbbb", "--ww\nww-\n--\n---\nbbbb"])
def test_a_board_may_begin_with_a_dash(board):
    listed = cli_json("moves", "--side", "black", board)
    assert [entry["board"] for entry in listed] == pyoska.moves(board, "b")


def test_a_pasted_call_tells_the_side_unless_it_is_given():
    call = "oska([[w,w,w],[0,0],[b,b,b]], b, 3, Move)."
    assert cli_json("moves", "-", input=call)[0]["move"] == "8-5"
    assert cli_json("moves", call, "--side", "w")[0]["move"] == "3-5"


def test_moves_of_blocked_and_finished_games():
    assert cli("moves", BLOCKED).stdout.split() == ["pass", BLOCKED]
    assert "White wins: all its remaining pieces are home" in cli("moves", FINISHED).stdout


def test_perft_counts_each_first_move():
    counts = cli_json("perft", "--size", "3", "--depth", "2")
    assert counts == {"depth": 2, "leaves": 12, "moves": {"3-5": 3, "2-5": 3, "2-4": 3, "1-4": 3}}


def test_proven_results_are_put_in_words():
    assert "loses in 7" in cli("analyse", "--size", "3", "--time", "60").stdout
    assert "White loses in 7" in cli("solve", "--size", "3").stdout
    assert cli_json("solve", "--size", "3", "--no-distance")["plies"] is None


@pytest.mark.slow
def test_not_solved():
    assert_refused(cli("solve", "--size", "8", "--memory", "0.1"), "not solved", status=3)


@posix_only("it closes the streams with sh")
def test_closed_streams_get_one_line():
    for arguments, cause in [("move --json >&-", "output is closed"), ("move - <&-", "is empty")]:
        assert_refused(run("sh", "-c", f'"$0" -m pyoska {arguments}', sys.executable), cause)
    done = run("sh", "-c", '"$0" -m pyoska crosscheck --count 1 2>&-', sys.executable)
    assert done.returncode == 0


def test_files_are_read_as_utf_8(tmp_path):
    (file := tmp_path / "game.txt").write_text("1. 4\u20137 *\r\n", encoding="utf-8-sig")
    assert cli("play", "--as", "both", "--load", file).stdout.endswith("Moves played: 4-7\n")
    file.write_text("1. 4-7 *", encoding="utf-16")
    assert_refused(cli("play", "--load", file), "not in UTF-8")


def test_version_and_help():
    assert cli("--version").stdout == f"pyoska {pyoska.__version__}\n"
    assert "crosscheck" in cli().stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["move", "wwww/---/--/---/bbb"], "row 5 has 3 squares and needs 4"),
        (["move", FINISHED], "game is over"),
        (["move", "--depth", "0"], "depth must be"),
        (["move", "--depth", "x"], "not a valid integer"),
        (["move", "--side", "red"], "side must be"),
        (["move", START, "--size", "5"], "the board has size 4"),
        (["move", "--size", "27"], "from 3 to 26"),
        (["move", "--dept", "2"], "No such option"),
        (["mov"], "No such command"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert_refused(cli(*arguments), cause)
