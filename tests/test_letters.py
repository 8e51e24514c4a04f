"""What a letter shows of a program's own search, and that it claims only what was seen."""

import re

import pytest
from submission_edits import CHOOSE, LEAF, NO_COUNT, ONLY_PLAYER, bug, edited, first, marked
from support import ROOT, prolog
from test_marks import ALPHA_BETA, BEST, EVALUATION

from pyoska import Game
from pyoska.classroom.run.process import Limits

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
    "a board that is one string": """
def search(text, side, depth):
    board = text.split()
    if not depth or winner(board):
        return leaf(board, side, depth)
    return max(-search(" ".join(b), other(side), depth - 1) for b in options(board, side))
def choose(board, side, depth):
    return max(options(board, side), key=lambda b: -search(" ".join(b), other(side), depth - 1))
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
}


@pytest.fixture
def checked(tmp_path):
    def check(source, *edits, more="", **options):
        (path := tmp_path / source.replace("ordinary", "mine")).write_text(
            edited(source, *edits) + more
        )
        return marked(path, **options)

    return check


def line_of(source, start):
    return edited(source).split("\n" + start)[0].count("\n") + 2


def rows(fault):
    """Each line of play that got a number, with the function, its caller's line, and the rest."""
    found = (re.match(r"(.*?)  +(\S+), from line (\d+), gave (.*)", line) for line in fault.values)
    return {match[1]: match.groups()[1:] for match in found if match}


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (i > 0)) for i, n in enumerate(SEARCHES)]
)
def test_the_boards_are_found_however_the_search_is_built(checked, name):
    player = "def oskaplayer(board, side, depth):\n    return choose(board, side, depth)\n"
    more = LEAF_VALUE + SEARCHES[name] + player
    [fault] = checked("ordinary.py", ONLY_PLAYER, NO_COUNT, more=more).faults
    game = Game(fault.board, fault.side)
    assert set(game.legal_moves) <= set(rows(fault))
    [capture] = [move for move in game.legal_moves if "x" in move]
    words = r"0 +(White|Black) has won, and (White|Black) is next"
    assert re.fullmatch(words, rows(fault)[capture][2])


def test_a_search_that_plays_on_is_shown_doing_so_with_the_line_that_called(checked):
    report = checked("ordinary.py", *bug("plays_on"), LEAF)
    fault, *others = report.faults
    [(path, (function, line, words))] = [r for r in rows(fault).items() if "over" in r[1][2]][:1]
    assert (fault.cause, function, len(path.split()) > 1) == ("plays_on", "value", True)
    assert int(line) == line_of("ordinary.py", "    return max(-value")
    assert words.endswith("the game was already over")
    for proof in (line for line in fault.proof if " wins: " in line):
        game = Game(fault.board, fault.side)
        for move in re.findall(r"\d+[-x]\d+|pass", proof)[1:] or proof.split()[:1]:
            game.push(move)
        assert proof.endswith(str(game.outcome))
    assert " wins: " in "".join(fault.proof)
    assert 2 <= len(fault.checks) <= 4
    assert report.letter.count("Try: ") == 1
    assert others and all(other.board and other.reproduce for other in others)
    assert report.letter.count("\nFAULT") == len(report.faults)


TURN = ("key=lambda after: -value(after, other(side)", "key=lambda after: value(after, side")


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (bug("too_deep"), "deeper than was asked"),
        ([TURN], "no play reaches it"),
        ([LEAF], " is blocked"),
        (bug("memo"), "On a fresh start it gave another answer"),
    ],
)
@pytest.mark.slow
def test_what_the_rules_say_of_a_board(checked, edits, words):
    assert words in checked("ordinary.py", *edits).letter


@pytest.mark.slow
def test_a_tie_at_the_root_of_alpha_beta_shows_its_two_equal_values(checked):
    ties = """    top = -1e9
    for after in options:
        if (worth := -value(after, other(side), depth - 1, -1e9, -top)) >= top:
            top, best = worth, after
"""
    hard = ("    return best\n\n\ndef movegen", "    return min(best, beta)\n\n\ndef movegen")
    fault = checked("ordinary.py", *ALPHA_BETA, (BEST, ties), hard).faults[0]
    played, right = (rows(fault)[line.split()[0]][2].split()[0] for line in fault.proof)
    assert played == right
    assert any("alpha-beta" in check for check in fault.checks)


def test_a_prolog_search_is_shown_too_and_gets_the_compilers_warnings(checked):
    report = checked("student.pl", ("Value is -Reply", "Value is Reply, Typo = _"))
    fault = report.faults[0]
    [move, *_] = Game(fault.board, fault.side).legal_moves
    assert rows(fault)[move][:2] == ("reply/4", "8")
    [warning] = [remark for remark in report.remarks if remark.kind == "warnings"]
    assert "Singleton variables: [Typo]" in warning.detail


@pytest.mark.parametrize(
    ("edits", "cause", "start", "words"),
    [
        (
            [("    findall(Value-After", "    value(Board, Side, 0, 9), findall(Value-After")],
            "failed_goal",
            "oska(",
            "The last call in it to fail was `value([[",
        ),
        (
            [("Less is Depth - 1", "Less = Depth - 1"), ("Depth =:= 0", "Depth == 0")],
            "endless",
            "reply(",
            "1-1-1",
        ),
        ([(EVALUATION, f"{EVALUATION} + 1/Moves")], "error_raised", "evaluate(", "`evaluate([["),
    ],
)
@pytest.mark.slow
def test_prologs_own_troubles_name_the_goal_and_its_line(checked, edits, cause, start, words):
    report = checked("student.pl", *edits, limits=Limits(1))
    fault = report.faults[0]
    assert (fault.cause, fault.place) == (cause, f"student.pl, line {line_of('student.pl', start)}")
    assert words in report.letter


@pytest.mark.slow
def test_a_second_answer_is_a_remark(checked):
    report = checked("student.pl", (CHOOSE, "sort(1, @>=, Scored, Ranked), member(_-Next, Ranked)"))
    assert report.score == 11
    assert [r.place for r in report.remarks if r.cause] == ["student.pl, line 7"]


def test_a_crash_comes_before_a_wrong_move_and_a_slip_comes_last(checked):
    edits = *bug("misnamed"), *bug("no_waist_jump"), first("1 / len(moves(board, side))")
    faults = checked("ordinary.py", *edits).faults
    assert (faults[0].kind, faults[-1].kind) == ("crash", "wrong-name")
    assert faults[0].place == f"mine.py, line {line_of('ordinary.py', '    options = ')}"


def test_a_rating_names_the_evaluator_that_failed(tmp_path):
    (tmp_path / "a.pl").write_text("\nevaluate(_, _, _) :- fail.")
    course = ROOT / "prolog/oska/course.pl"
    done = prolog("-g", "oska_rate('a.pl')", "-t", "halt", course, cwd=tmp_path)
    assert "`evaluate/3` (a.pl, line 2) failed on [[" in done.stdout


@pytest.mark.all_questions
def test_wrong_directions_are_listed_and_a_side_is_claimed_only_if_the_other_was_right(checked):
    jump = 'look(board, *land) == "-":'
    black = (jump, f"{jump[:-1]} and not (side == 'b' and dx < 0 and row > 2):")
    white = ("for dx in (-1, 1):", "for dx in (-1, 1)[(side, len(board), row) == ('w', 13, 0) :]:")
    one, both = (
        checked("ordinary.py", *edits, require="movegen").faults[-1].pattern
        for edits in ([black], [black, white])
    )
    assert one == [
        "It is right on all those for White.",
        "On size 4, these jumps never came back right: Black's to the left from 11, 12, 15, 16.",
    ]
    assert both == one[1:]


def test_a_wrong_board_is_drawn_narrow_and_says_which_square_differs(checked):
    letter = checked("ordinary.py", *bug("keeps_victim"), require="movegen").letter
    assert re.search(r"the board after \d+x\d+, the piece on \d+ is still there", letter)
    drawn = [line for line in letter.splitlines() if re.fullmatch(r" +\d+ [ .wb]+", line)]
    assert (len(drawn), max(map(len, drawn)) <= 40) == (5, True)


def test_a_program_that_only_makes_many_calls_is_not_called_endless(checked):
    busy = "count(0).\ncount(N) :- N > 0, M is N - 1, count(M).\n"
    slow = f"( Depth =:= 1 -> forall(between(1, 2500, _), count(1)) ; true ), {CHOOSE}"
    report = checked("student.pl", (CHOOSE, slow.replace("max_", "min_")), more=busy)
    assert (report.faults[0].depth, report.faults[0].cause) == (1, None)
    assert "fresh start" not in report.letter


def test_a_loop_over_boards_gives_none_of_them_its_value(checked):
    worst = """worst(Board, [], Side, Depth, Board, Value) :- reply(Board, Side, Depth, Value).
worst(Board, [Other|Boards], Side, Depth, Next, Value) :-
    reply(Board, Side, Depth, Own), worst(Other, Boards, Side, Depth, Later, Least),
    ( Own < Least -> Next-Value = Board-Own ; Next-Value = Later-Least ).
"""
    loop = "pairs_values(Scored, [First|Rest]), worst(First, Rest, Side, Depth, Next, _)"
    fault = checked("student.pl", (CHOOSE, loop), more=worst).faults[0]
    played, right = (float(rows(fault)[line.split()[0]][2].split()[0]) for line in fault.proof)
    assert played < right


@pytest.mark.all_questions
def test_a_player_that_always_captures_is_not_called_right_for_one_side(checked):
    fault = checked("ordinary.py", ONLY_PLAYER, *bug("must_capture")).faults[0]
    assert (fault.kind, fault.count, fault.pattern) == ("forced-capture", None, [])
