"""Each rule of docs/rules.md by name, the vectors, and properties: for Prolog and the reference."""

import random

import pytest
from support import AFTER, BLOCKED, FINISHED, START, WIN, vectors

import pyoska
from pyoska.crosscheck import random_game, seeded_positions
from pyoska.notation.rows import row_lengths


@pytest.fixture(params=[pyoska, pyoska.reference], ids=["prolog", "reference"])
def game(request):
    return request.param


def test_rule_1_a_piece_steps_diagonally_forward(game):
    assert game.moves("-w--/---/--/---/b---", "w") == [
        "----/-w-/--/---/b---",
        "----/w--/--/---/b---",
    ]
    assert game.moves("-w--/---/--/---/b---", "b") == ["-w--/---/--/b--/----"]


@pytest.mark.parametrize(
    ("board", "move"),
    [
        ("----/w--/b-/---/----", "5x11"),
        ("----/-w-/b-/---/----", "6x10"),
        ("----/-w-/-b/---/----", "6x12"),
        ("----/--w/-b/---/----", "7x11"),
    ],
)
def test_rule_2_jumps_across_the_waist_are_straight(game, board, move):
    assert game.search(board, "w", depth=1).move == move


def test_rule_2_a_jump_needs_an_empty_square_on_the_board(game):
    assert game.moves("----/w--/b-/-b-/----", "w") == []
    assert game.moves("-w--/b--/--/---/----", "w") == ["----/bw-/--/---/----"]


def test_rule_3_captures_are_optional_and_never_chain(game):
    assert game.moves("-w--/-b-/--/---/b---", "w") == [
        "----/---/-w/---/b---",
        "----/wb-/--/---/b---",
    ]
    assert game.moves("w---/b--/--/-b-/----", "w") == ["----/---/w-/-b-/----"]


def test_rule_4_only_a_blocked_side_passes(game):
    assert game.moves(BLOCKED, "w") == []
    assert game.search(BLOCKED, "w").move == "pass"
    assert game.perft(BLOCKED, "b", 1) == len(game.moves(BLOCKED, "b")) == 2


def test_rule_5_capturing_every_enemy_wins(game):
    assert game.outcome("----/-w-/--/---/----") == "w"
    assert game.outcome("----/-b-/--/---/----") == "b"


def test_rule_6_all_remaining_pieces_home_wins_even_by_the_enemys_capture(game):
    assert game.outcome(FINISHED) == "w"
    captured = game.moves("----/---/w-/b--/-w-w", "b")[0]
    assert (captured, game.outcome(captured)) == ("----/-b-/--/---/-w-w", "w")


def test_rule_7_when_both_are_home_more_pieces_win(game):
    assert game.outcome("b---/---/--/---/ww--") == "w"
    assert game.outcome("bb--/---/--/---/w---") == "b"
    assert game.outcome("b---/---/--/---/w---") == "draw"


def test_rule_8_a_blocked_side_answers_with_the_unchanged_board(game):
    assert game.oska(BLOCKED, "w", 3) == BLOCKED


def test_rule_9_the_search_stops_at_its_depth(game):
    board = "----/---/w-/---/---b"
    assert abs(game.search(board, "w", depth=2).value) < 1000
    assert game.search(board, "w", depth=3).value == WIN - 3


def test_rule_10_a_deadlock_is_a_draw(game):
    assert game.outcome("-bb-/-b-/--/--w/--ww") == "draw"
    assert game.evaluate("-bb-/-b-/--/--w/--ww", "w") == 0


def test_rule_11_a_pass_costs_a_ply(game):
    result = game.search(BLOCKED, "w", depth=2)
    assert (result.line, result.value) == (("pass", "6-3"), 2 - WIN)


def test_rule_12_a_finished_game_has_no_moves(game):
    assert game.moves(FINISHED, "b") == []
    assert game.evaluate(FINISHED, "b") == -WIN
    with pytest.raises(pyoska.GameOverError):
        game.oska(FINISHED, "b", 1)


def test_rule_13_crowded_boards_are_accepted(game):
    assert len(game.moves("wwww/www/--/bbb/bbbb", "w")) == 4


def test_the_courses_examples(game):
    assert game.oska(START, "w", 3) == AFTER
    five = "wwwww/----/---/--/---/----/bbbbb"
    assert game.oska(five, "w", 3) == "wwww-/---w/---/--/---/----/bbbbb"


def test_rule_vectors(game):
    for case in vectors("rules"):
        assert sorted(game.moves(case["board"], case["side"])) == case["next"], case
        assert game.outcome(case["board"]) == case["outcome"], case


def test_perft_vectors(game):
    for case in vectors("perft"):
        if game is pyoska or case["leaves"] < 4000:
            assert game.perft(case["board"], case["side"], case["depth"]) == case["leaves"], case


def mirrored(rows):
    return [row[::-1] for row in rows]


def recoloured(rows):
    return [row.translate(str.maketrans("wb", "bw")) for row in reversed(rows)]


def test_mirror_and_colour_symmetry():
    for rows, side in seeded_positions([3, 4, 5, 7], 80, seed=1):
        other = "b" if side == "w" else "w"
        for image, mover in ((mirrored, side), (recoloured, other)):
            after = sorted(map(image, pyoska.moves(rows, side)))
            assert sorted(pyoska.moves(image(rows), mover)) == after
            assert pyoska.evaluate(image(rows), mover) == pyoska.evaluate(rows, side)


@pytest.mark.parametrize("size", [3, 4, 5, 9])
def test_every_game_ends(size):
    rng = random.Random(size)
    for _ in range(5):
        *earlier, (last, _) = random_game(rng, size)
        assert len(earlier) <= 4 * size * (2 * size - 4)
        assert pyoska.outcome(last) is not None


def test_the_start_of_the_largest_board_is_nearly_even(game):
    one_walk_home = 48 * -pyoska.reference.WEIGHTS["steps"][0]
    assert abs(game.evaluate(pyoska.start(26), "w")) < one_walk_home


def test_an_estimate_never_outranks_a_win(game):
    rows = ["w" * length for length in row_lengths(26)]
    rows[1] = "b" + "-" * 24
    assert 100_000 < abs(game.evaluate(rows, "w")) < 900_000
