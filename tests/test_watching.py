"""What watching a program's search tells its author, and that it says nothing of a right search."""

import pytest
from submission_edits import ENDING, LEAF, NO_COUNT, ONLY_PLAYER, PYTHON, edited, first, marked
from support import ROOT, prolog
from test_marks import ALPHA_BETA, EVALUATION, WIPED_OUT_WINS

from pyoska.submissions.find.sources import Names
from pyoska.submissions.run.process import Limits

CHOOSE = "max_member(_-Next, Scored)"
LEAF_VALUE = """
def leaf(board, me, depth):
    result = winner(board)
    if result:
        return 0 if result == "draw" else WIN + depth if result == me else -WIN - depth
    return evaluate(board, me)
def options(board, side):
    return successors(board, side) or [board]
"""
# Each of these right searches takes the place of the player in ordinary.py.
SEARCHES = {
    "a tree of nodes, built first": """
class Node:
    def __init__(self, board, side, depth):
        self.board, self.depth, self.guess = board, depth, evaluate(board, side)
        later = options(board, side) if depth else []
        self.children = [Node(after, other(side), depth - 1) for after in later]
    def worth(self, me, mine):
        if winner(self.board) or not self.children:
            return leaf(self.board, me, self.depth)
        return (max if mine else min)(child.worth(me, not mine) for child in self.children)
def choose(board, side, depth):
    return max(Node(board, side, depth).children, key=lambda n: n.worth(side, False)).board
""",
    "max and min": """
def max_value(board, me, depth):
    if not depth or winner(board):
        return leaf(board, me, depth), board
    return max((min_value(after, me, depth - 1)[0], after) for after in options(board, me))
def min_value(board, me, depth):
    if not depth or winner(board):
        return leaf(board, me, depth), board
    return min((max_value(after, me, depth - 1)[0], after) for after in options(board, other(me)))
def choose(board, side, depth):
    return max_value(board, side, depth)[1]
""",
    "a memo, and iterative deepening": """
memo = {}
plain = value
def value(board, side, depth):
    if (key := (str(board), side, depth)) not in memo:
        memo[key] = plain(board, side, depth)
    return memo[key]
def choose(board, side, depth):
    for plies in range(depth):
        best = max(options(board, side), key=lambda after: -value(after, other(side), plies))
    return best
""",
    "one board, changed in place": """
def search(board, side, me, depth):
    if not depth or winner(board):
        return leaf(board, me, depth)
    before, values = board[:], []
    for after in options(before, side):
        board[:] = after
        values.append(search(board, other(side), me, depth - 1))
    board[:] = before
    return max(values) if side == me else min(values)
def choose(board, side, depth):
    return max(options(board, side), key=lambda a: search(a[:], other(side), side, depth - 1))
""",
    "an evaluator written inline": """
def search(board, side, depth):
    if winner(board):
        return leaf(board, side, depth)
    if not depth:
        return steps_left(board, other(side)) - steps_left(board, side) + board[1].find('w')
    return max(-search(after, other(side), depth - 1) for after in options(board, side))
def choose(board, side, depth):
    return max(options(board, side), key=lambda after: -search(after, other(side), depth - 1))
""",
}
CRASH = "    assert len(board) != 7 or depth != 2\n"  # any fault has the search watched


@pytest.fixture
def checked(tmp_path):
    def check(source, *edits, more="", **options):
        (path := tmp_path / source.replace("ordinary", "mine")).write_text(
            edited(source, *edits) + more
        )
        return marked(path, **options)

    return check


def seen(report):
    return {found.cause: found for found in report.remarks if found.kind == "watched"}


def line_of(source, start):
    return edited(source).split("\n" + start)[0].count("\n") + 2


@pytest.mark.parametrize("name", SEARCHES)
def test_a_right_search_gets_no_finding_however_it_is_built(checked, name):
    player = f"def oskaplayer(board, side, depth):\n{CRASH}    return choose(board, side, depth)\n"
    report = checked("ordinary.py", ONLY_PLAYER, more=LEAF_VALUE + SEARCHES[name] + player)
    assert (report.score, seen(report)) == (10, {})


@pytest.mark.parametrize("edits", [[], ALPHA_BETA], ids=["negamax", "alpha-beta"])
@pytest.mark.slow
def test_nor_does_one_behind_a_wrong_jump(checked, edits):
    assert seen(checked("ordinary.py", *edits, *PYTHON["bent_jump"][1:])) == {}


def test_several_bugs_are_each_told_with_their_place_behind_a_wrong_jump(checked):
    jump = PYTHON["phantom_from_5"][1:]
    report = checked("ordinary.py", *jump, LEAF, WIPED_OUT_WINS, NO_COUNT)
    found = seen(report)
    assert set(found) == {"stops_when_blocked", "wrong_view(captured)", "ending_unseen(both_home)"}
    assert (
        found["stops_when_blocked"].place
        == f"mine.py, line {line_of('ordinary.py', 'def evaluate')}"
    )
    assert "where Black wins: every enemy piece is captured" in report.letter


@pytest.mark.parametrize(
    ("edits", "cause", "words"),
    [
        ([first("depth += 1")], "too_deep", "scored boards 2 plies ahead"),
        (
            [first("depth = min(depth, 2)")],
            "too_shallow",
            "2 plies ahead, when the player was asked for depth 3",
        ),
        (PYTHON["never_minimises"][1:], "not_minimax", "These are the values of the last boards"),
        (PYTHON["plays_on"][1:], "plays_on", "after the game is over"),
        (PYTHON["for_white_only"][1:], "wrong_view(home)", "only when it played Black"),
        (
            [(ENDING, "if result := None:")],
            "ending_unseen(home)",
            "A win must be worth more than any game",
        ),
        (
            [
                (
                    "key=lambda after: -value(after, other(side)",
                    "key=lambda after: value(after, side",
                )
            ],
            "wrong_side_moves",
            "White had made 2 moves, and Black had made 0",
        ),
    ],
)
@pytest.mark.slow
def test_each_cause(checked, edits, cause, words):
    assert words in seen(checked("ordinary.py", *edits))[cause].message


def test_a_prolog_search_is_watched_too_and_gets_the_compilers_warnings(checked):
    report = checked("student.pl", ("Less is Depth - 1", "Less is min(1, Depth - 1), Typo = _"))
    assert "`evaluate/3` (student.pl, line" in seen(report)["too_shallow"].message
    [warning] = [remark for remark in report.remarks if remark.kind == "warnings"]
    assert "Singleton variables: [Typo]" in warning.detail


@pytest.mark.parametrize(
    ("edit", "cause", "start", "words"),
    [
        (
            ("    findall(Value-After", "    value(Board, Side, 0, 9), findall(Value-After"),
            "failed_goal",
            "oska(",
            "The last call in it to fail was `value([[",
        ),
        (("Depth =:= 0\n", "Depth =:= -99\n"), "endless", "reply(", "calls deep in itself"),
        ((EVALUATION, f"{EVALUATION} + 1/Moves"), "error_raised", "evaluate(", "`evaluate([["),
    ],
)
@pytest.mark.slow
def test_prologs_own_troubles_name_the_goal_and_its_line(checked, edit, cause, start, words):
    report = checked("student.pl", edit, limits=Limits(1))
    fault, *_ = (fault for fault in report.faults if fault.cause == cause)
    assert fault.place == f"student.pl, line {line_of('student.pl', start)}"
    assert words in fault.detail


def test_a_second_answer_is_a_remark(checked):
    report = checked("student.pl", (CHOOSE, "sort(1, @>=, Scored, Ranked), member(_-Next, Ranked)"))
    assert report.score == 11
    assert [r.place for r in report.remarks if r.cause] == ["student.pl, line 7"]


def test_a_crash_in_python_has_its_place(checked):
    [fault] = checked("ordinary.py", first("1 / (len(board) - 7)")).faults
    assert fault.place == f"mine.py, line {line_of('ordinary.py', '    options = ')}"


def test_a_rating_names_the_evaluator_that_failed(tmp_path):
    (tmp_path / "a.pl").write_text("\nevaluate(_, _, _) :- fail.")
    course = ROOT / "prolog/oska/course.pl"
    done = prolog("-g", "oska_rate('a.pl')", "-t", "halt", course, cwd=tmp_path)
    assert "`evaluate/3` (a.pl, line 2) failed on [[" in done.stdout


def test_wrong_jumps_are_listed_beside_the_right_ones(checked):
    clause = ("other(b, w).", "other(b, w).\nnext(B, S, N) :- move(B, S, N).")
    bug = (";   other(Side, Enemy),", ";   other(Side, Enemy), \\+ (Side-DX == b-(-1), Y > 2),")
    report = checked("student.pl", clause, bug, names=Names(movegen="next"), require="movegen")
    wrong, right = report.faults[0].detail.split("always right")
    assert "wrong: Black's to the left from 11, 12, 15, 16 (all in the lower half)." in wrong
    assert "Black's to the left from 8, 9;" in right


def test_a_board_that_is_not_allowed_is_drawn_first(checked):
    letter = checked("ordinary.py", *PYTHON["bent_jump"][1:], require="movegen").letter
    assert "to move      not allowed" in letter
    assert "it made boards that no move leads to, by moving" in letter


@pytest.mark.slow
def test_a_base_case_that_comes_last_is_seen_even_if_the_answers_are_in_time(checked):
    late = "value(B, S, D, _) :- once(move(B, S, A)), reply(A, S, D, _), fail.\nvalue(Board, Side,"
    edit = ("\nvalue(Board, Side,", f"\n{late}")
    ends = ("    (   winner(Board, Winner)", "    Depth >= 0,\n    (   winner(Board, Winner)")
    report = checked("student.pl", edit, ends, ("W > 0, W =:= WHome", "W > 1, W =:= WHome"))
    assert ",-" in seen(report)["endless"].message
