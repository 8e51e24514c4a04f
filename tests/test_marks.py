"""The judging, on answers that are written down: no submission runs, and no clock is read."""

import pytest

from pyoska import api
from pyoska.grading import marks, paper
from pyoska.grading.judge import judge
from pyoska.grading.kinds import TOPICS, topic_of
from pyoska.grading.probes import Probe
from pyoska.grading.reports import feedback_names
from pyoska.notation.boards import read_rows
from pyoska.submissions.hosts.python_answers import printed_boards
from pyoska.submissions.run.meter import Usage
from pyoska.submissions.run.process import Failure
from pyoska.submissions.run.session import Answer

START = "wwww/---/--/---/bbbb"
JUMPER = "w---/-w-/-b/---/---b"  # 1-5, 6-8 or 6x12


def probe(board, side, depth):
    return Probe(read_rows(board), side, depth)


@pytest.mark.parametrize(
    ("board", "side", "depth", "moves"),
    [
        ("bbb-/---/-b/-w-/-ww-", "b", 3, {"9-7", "9-6"}),  # 9-7 wins, but 9-6 is a deadlock
        ("--ww/-wb/b-/---/----", "w", 3, {"6x10"}),  # it wins through Black's pass
        ("-b-b/---/-w/-b-/----", "w", 1, {"9-12"}),  # 9x14 loses by rule 7
        ("---b/---/-w/-b-/----", "w", 1, {"9-12", "9x14"}),  # a draw may be declined
    ],
)
def test_a_choice_is_judged_only_where_all_readings_agree(board, side, depth, moves):
    asked = probe(board, side, depth)
    assert {asked.legal[after] for after in asked.good} == moves


def test_near_a_deadlock_any_legal_move_will_do():
    near = [asked for asked in paper.core("play") if "deadlock" in asked.events]
    assert near
    assert all(asked.good == set(asked.legal) for asked in near)


def test_our_own_search_is_one_of_the_fair_readings():
    for asked in paper.core("play"):
        assert api.search(asked.rows, asked.side, depth=asked.depth).move in api.fair_moves(
            asked.rows, asked.side, asked.depth
        )


@pytest.mark.parametrize(
    ("request_", "board", "depth", "answer", "kinds"),
    [
        ("play", START, 2, "www-/--w/--/--b/bbb-", {"several-plies"}),
        ("play", START, 2, "w--w/w-w/--/---/bbbb", {"illegal-move"}),
        ("play", JUMPER, 3, "ww-w/--w/--/---/bbbb", {"illegal-move"}),
        ("play", START, 1, "wwww/---/--/--b/bbb-", {"wrong-side"}),
        ("play", START, 1, START, {"needless-pass"}),
        ("play", JUMPER, 1, "w---/---/--/-w-/---b", {"wrong-jump"}),
        ("moves", JUMPER, 1, "w---/---/--/--w/---b", {"forced-capture"}),
        ("moves", JUMPER, 1, "", {"missing-step", "missing-jump"}),
        (
            "moves",
            JUMPER,
            1,
            "----/ww-/-b/---/---b ----/ww-/-b/---/---b ww--/---/-b/---/---b",
            {"duplicate-move", "missing-jump", "backward-move"},
        ),
    ],
)
def test_one_answer(request_, board, depth, answer, kinds):
    boards = [read_rows(word) for word in answer.split()]
    assert {f.kind for f in judge(request_, probe(board, "w", depth), Answer(boards))} == kinds


def wrongly(asked):
    return Answer([min(asked.legal.keys() - asked.good)])


def crashing(_):
    return Answer(failure=Failure("crash", ""))


def garbled(_):
    return Answer(failure=Failure("malformed", ""))


def lesson(*names):
    return lambda asked: asked.lesson in names


@pytest.mark.parametrize(
    ("habits", "blamed", "unseen"),
    [
        ([], [], []),
        ([(lesson("both_home"), wrongly)], ["rule 7"], []),
        ([(lesson("pass"), wrongly)], ["rule 4"], []),
        ([(lesson("ply 4"), wrongly)], ["rule 9"], []),
        ([(lesson("ply 4", "both_home", "pass"), wrongly)], ["rule 4", "rule 7", "rule 9"], []),
        ([(lambda p: p.lesson and "captured" in p.needs, wrongly)], ["rule 5"], []),
        (
            [(lambda p: p.blocked, garbled), (lesson("both_home"), wrongly)],
            ["rule 7", "rule 8"],
            [],
        ),
        ([(lambda p: p.blocked, crashing)], ["rule 8"], []),
        ([(lambda p: p.size > 4, crashing)], ["running"], []),
        ([(lambda p: p.depth > 2, crashing)], ["running"], ["rule 4", "rule 9"]),
        ([(lambda p: True, crashing)], ["running"], [t for t in TOPICS if t != "running"]),
    ],
)
def test_a_players_habits_cost_these_topics(habits, blamed, unseen):
    trials = []
    for asked in paper.core("play"):
        odd = [reply(asked) for applies, reply in habits if applies(asked)]
        answer = odd[0] if odd else Answer([min(asked.good)])
        trials.append(marks.Trial("play", asked, answer, judge("play", asked, answer)))
    topics = {topic_of(kind) for kind in marks.blame(trials, too_deep=False)}
    assert sorted(topics) == blamed
    assert TOPICS.keys() - marks.shown(trials, ["play"]) - topics == set(unseen)


@pytest.mark.parametrize(
    ("readings", "late"),
    [
        ([(0.1 * n, 0.1, True) for n in range(12)], True),  # it computes
        ([(0.01 * n, 0.1, True) for n in range(90)], False),  # with a tenth of a processor
        ([(0.1, 0.1, True), (0.1, 3600, False)], False),  # the machine was paused for an hour
        ([(0, 0.1, False)] * 25, False),  # it sleeps
        ([(0, 0.1, False)] * 35, True),  # for too long
        ([(0, 0.1, True)] * 250, True),  # on a system that always calls it awake
    ],
)
def test_what_counts_against_a_limit_of_one_second(readings, late):
    usage = Usage()
    for reading in readings:
        usage = usage.after(*reading)
    assert usage.exceeds(1) == late


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("['-ww', 'w-', 'bbb']\n", ["-ww/w-/bbb"]),
        ("from\nwww\n--\nbbb\n---\n-ww\nw-\nbbb\n", ["-ww/w-/bbb"]),
        (". w w\n w .\nb b b\n", ["-ww/w-/bbb"]),
        ("-------\n|   | W | W |\n  | W |   |\n| B | B | B |\n", ["-ww/w-/bbb"]),
        ("-ww\n-ww\n-ww\n", []),
    ],
)
def test_printed_boards(text, boards):
    assert printed_boards(text, ["www", "--", "bbb"]) == boards


def test_feedback_files_stay_in_their_folder_and_apart():
    names = ["../a.py", "A.py", "a/b", "a b", ".."]
    assert feedback_names(names) == [
        "a.py.txt",
        "A.py-2.txt",
        "a_b.txt",
        "a_b-2.txt",
        "submission.txt",
    ]
