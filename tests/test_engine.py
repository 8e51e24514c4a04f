"""Search, analysis and the solver, through the Python functions."""

import dataclasses

import pytest
from support import BLOCKED, FINISHED, START, WIN, rated_positions, vectors

import pyoska
from pyoska import api, reference
from pyoska.crosscheck import piece_count, seeded_positions
from pyoska.results import describe
from pyoska.sides import OTHER


def live_positions(sizes, count):
    return [(b, s) for b, s in seeded_positions(sizes, count, seed=2) if not pyoska.outcome(b)]


def test_a_result_is_frozen_and_has_depth_3_by_default():
    result = pyoska.search(START, "w")
    assert (result.move, result.depth, len(result.line)) == ("4-7", 3, 3)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.value = 0


@pytest.mark.parametrize(("size", "depth", "nodes"), [(4, 10, 6343), (5, 10, 15485), (6, 8, 6131)])
def test_node_counts_are_pinned_and_independent_of_earlier_calls(size, depth, nodes):
    for _ in range(2):
        assert pyoska.search(pyoska.start(size), "w", depth=depth).nodes == nodes


def test_a_tiny_table_changes_only_the_node_count():
    for board, side in live_positions([4, 5], 30):
        full = pyoska.search(board, side, depth=7)
        tiny = pyoska.search(board, side, depth=7, memory=0.001)
        assert dataclasses.replace(tiny, nodes=full.nodes) == full


def without_nodes(results):
    return [dataclasses.replace(result, nodes=0) for result in results]


@pytest.mark.parametrize("limits", [{"threads": 2}, {"threads": 5, "memory": 0.01}])
def test_threads_change_only_the_node_count(limits):
    cases = [(*position, 1 + n % 8) for n, position in enumerate(live_positions([3, 4, 5], 24))]
    for board, side, depth in [*cases, (BLOCKED, "w", 9), (pyoska.start(6), "w", 8)]:
        expected = without_nodes(pyoska.analyse(board, side, depth=depth))
        assert without_nodes(pyoska.analyse(board, side, depth=depth, **limits)) == expected
        assert without_nodes([pyoska.search(board, side, depth=depth, **limits)]) == expected[:1]


@pytest.mark.parametrize("distance", [True, False])
def test_threads_solve_as_one_does(distance):
    for board, side in [("w-ww/-w-/--/-b-/b-bb", "w"), *live_positions([3, 4], 12)]:
        one, three = (
            pyoska.solve(board, side, distance=distance, library=False, threads=n) for n in (1, 3)
        )
        assert one == three


@pytest.mark.parametrize("ask", [pyoska.search, pyoska.analyse, pyoska.solve])
@pytest.mark.parametrize("threads", [0, 65, 1.5])
def test_a_bad_number_of_threads_is_refused(ask, threads):
    with pytest.raises(pyoska.InputError, match="threads must be a whole number from 1"):
        ask(START, "w", threads=threads)


def test_depth_past_the_end_changes_nothing():
    for depth in (7, 1000, 10**30):
        result = pyoska.search("www/--/bbb", "w", depth=depth)
        assert (result.move, describe(result.value)) == ("2-5", "loses in 7")


def test_analyse_gives_true_values_best_first():
    for board, side in live_positions([4, 5], 20):
        results = pyoska.analyse(board, side, depth=3)
        best = pyoska.search(board, side, depth=3)
        assert dataclasses.replace(results[0], nodes=best.nodes) == best
        assert [r.value for r in results] == sorted((r.value for r in results), reverse=True)
        assert {r.move for r in results} == set(pyoska.Game(board, side).legal_moves)
        for result in results:
            if reference.outcome(result.board):
                reply = reference.evaluate(result.board, OTHER[side])
            else:
                reply = reference.search(result.board, OTHER[side], depth=2).value
            assert result.value == -reply + (reply > 900_000) - (reply < -900_000)


def test_a_timed_search_stops_at_a_proven_result_with_its_exact_distance():
    for case in [case for case in vectors("solved") if case["plies"] in range(1, 12)][:25]:
        result = pyoska.search(case["board"], case["side"], time=600)
        assert WIN - abs(result.value) == case["plies"] == len(result.line)
        assert result.board in case["best"]


def test_every_win_or_loss_that_a_search_states_is_exact():
    for board, side, _ in rated_positions(4)[:60]:
        exact = api.solve_moves(board, side)
        for limits in ({"depth": 5}, {"time": 0.002}):
            for result in pyoska.analyse(board, side, **limits):
                assert abs(result.value) < 900_000 or result.value == exact[result.move]


def test_a_timed_search_stops_at_a_proven_draw():
    for case in [case for case in vectors("solved") if case["result"] == "draw"][:5]:
        assert pyoska.search(case["board"], case["side"], time=600).value == 0


def test_with_depth_and_time_the_depth_is_never_passed():
    for board, side in live_positions([4], 20):
        timed, fixed = (pyoska.search(board, side, depth=4, time=t) for t in (600, None))
        assert (timed.value, timed.line) == (fixed.value, fixed.line)


def test_the_shortest_time_still_gives_a_move_on_the_largest_board():
    board = pyoska.start(26)
    result = pyoska.search(board, "w", time=1e-9)
    assert result.depth == 1
    assert result.board in pyoska.moves(board, "w")


def test_solved_vectors():
    for case in vectors("solved")[::4]:
        found = pyoska.solve(case["board"], case["side"], library=False)
        expected = (case["result"], case["plies"], case["best"])
        assert (found.result, found.plies, sorted(found.best)) == expected, case


def test_solving_without_distance_keeps_the_result():
    for board, side, good in rated_positions(4)[::10]:
        found = pyoska.solve(board, side, distance=False, library=False)
        assert found.plies is None
        assert len(found.best) == 1
        assert found.moves[0] in good


@pytest.mark.slow
def test_the_solver_agrees_with_a_full_search_on_crowded_and_larger_boards():
    positions = live_positions([3, 4], 24)
    positions += [(b, s) for b, s in live_positions([5, 7], 80) if piece_count(b) < 5]
    for board, side in positions:
        found, results = (
            pyoska.solve(board, side, library=False),
            pyoska.analyse(board, side, depth=999),
        )
        value = {"win": 1, "draw": 0, "loss": -1}[found.result] * (WIN - (found.plies or 0))
        assert value == results[0].value
        assert found.best == [result.board for result in results if result.value == value]


def test_white_wins_size_4_in_21():
    found = pyoska.solve(START, "w", library=False)
    assert (found.result, found.plies) == ("win", 21)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("limit", ["time", "memory"])
@pytest.mark.slow
def test_a_hard_position_is_not_solved(limit, threads):
    with pytest.raises(pyoska.NotSolvedError, match=f"not solved within the {limit} limit"):
        pyoska.solve(pyoska.start(7), "w", threads=threads, **{limit: 0.1})


def test_a_blocked_side_passes():
    assert [result.move for result in pyoska.analyse(BLOCKED, "w")] == ["pass"]
    assert pyoska.solve(BLOCKED, "w") == pyoska.Solution("loss", 2, [BLOCKED], ["pass"], True)


@pytest.mark.parametrize("ask", [pyoska.search, pyoska.analyse, pyoska.solve])
def test_a_finished_game_raises(ask):
    with pytest.raises(ValueError, match="game is over"):
        ask(FINISHED, "w")


@pytest.mark.parametrize(
    "bad",
    [
        {"depth": 0},
        {"depth": 2.0},
        {"depth": True},
        {"depth": "3), halt, x("},
        {"time": 0},
        {"time": float("nan")},
        {"time": float("inf")},
        {"memory": -1},
        {"side": "w, halt"},
    ],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(pyoska.InputError, match=f"{next(iter(bad))} must be"):
        pyoska.search(START, **{"side": "w"} | bad)


@pytest.mark.parametrize("size", [2, 27, 4.0, "4"])
def test_bad_sizes(size):
    with pytest.raises(pyoska.InputError, match="from 3 to 26"):
        pyoska.start(size)


def test_the_course_functions():
    board = START.split("/")
    assert pyoska.course.oskaplayer(board, "w", 2) in pyoska.course.movegen(board, "w")
