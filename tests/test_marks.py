"""What the rule for marks promises, on seeded combinations of edits of a right program."""

import random

import pytest
from submission_edits import (
    LEAF,
    MOVES,
    NO_COUNT,
    NO_HURRY,
    PASS,
    PROLOG,
    PYTHON,
    edited,
    first,
    marked,
)

BEST = "    best = max(options, key=lambda after: -value(after, other(side), depth - 1))\n"
BELOW = "    return max(-value(after, other(side), depth - 1) for after in boards)\n"
PRUNING = """    best = -2 * WIN
    for after in boards:
        best = max(best, -value(after, other(side), depth - 1, -beta, -max(alpha, best)))
        if best >= beta:
            break
    return best
"""
ALPHA_BETA = [
    ("def value(board, side, depth):", "def value(board, side, depth, alpha=-1e9, beta=1e9):"),
    (BELOW, PRUNING),
]
TAKES_A_BOUND = """    top = -1e9
    for after in options:
        worth = -value(after, other(side), depth - 1, -1e9, -top)
        worth = worth if depth == 1 or winner(after) else max(top, worth)
        if worth >= top:
            top, best = worth, after
"""
WIPED_OUT_WINS = ('return "w" if white else "b"', 'return "b" if white else "w"')
RARE_STEP = (
    MOVES,
    "    return successors(board, side)[board[1:3] == ['-w-', '--'] and side == 'w' :]\n",
)
NO_RULE_5 = ('return "w" if white else "b"', "return None")
DEPTH_FIRST = (
    "    if result :=",
    "    if not depth: return evaluate(board, side)\n    if result :=",
)
LIKES_CAPTURES = (
    "2 * lead + mobility",
    "lead + (len(board) - 1) * (str(board).count(side) - str(board).count(other(side)))",
)
EVALUATION = "2*(EnemySteps - Steps) + Moves - EnemyMoves"
COUNTS = "( W > B -> Winner = w ; W < B -> Winner = b ; Winner = draw )"
SEARCH = "aggregate_all(max(V), ( turn(Board, Side, After), reply(After, Side, Depth, V) ), Value)"

# Each of these leaves a program right. Those of one group cannot be combined.
STYLES = {
    "ordinary.py": [
        [
            [("2 * lead + mobility", value)]
            for value in ("0", "-lead", "str(board).count(side)", "hash(str(board)) % 99")
        ],
        [[("jumps + steps", "steps + jumps")], [("jumps + steps", "(jumps + steps)[::-1]")]],
        [[first("import random"), (BEST, f"    random.shuffle(options)\n{BEST}")]],
        [[(PASS, "return -value(board, other(side), depth)")]],  # a pass is free
        [[("return 0  #", f"return {value}  #")] for value in ("WIN", "-WIN")],  # a deadlock
        [[NO_HURRY], ALPHA_BETA],
    ],
    "student.pl": [
        [[(EVALUATION, value)] for value in ("0", "Steps - EnemySteps", "random(99)")],
        [[("[-1, 1]", "[1, -1]")]],
        [[("10000 + Depth", "10000"), ("-10000 - Depth", "-10000")]],
        [[("prize(draw, _, _, 0)", "prize(draw, _, _, -1)")]],
    ],
}
# The bugs of each topic. Two of one topic are never combined.
BUGS = {
    "ordinary.py": {
        "1": [PYTHON["wraps"][1:], [RARE_STEP]],
        "2": [PYTHON[name][1:] for name in ("no_waist_jump", "bent_at_waist", "keeps_victim")],
        "3": [PYTHON["must_capture"][1:]],
        "4": [[LEAF], PYTHON["blocked_loses"][1:], PYTHON["blocked_is_even"][1:]],
        "5": [[WIPED_OUT_WINS], [('return "w" if white else "b"', 'return "w"')]],
        "6": [
            PYTHON["greedy"][1:],
            [('"w" if white_home else "b" if', '"b" if white_home else "b" if')],
        ],
        "7": [
            [NO_COUNT],
            [('"draw" if white == black', '"w" if white == black')],
            [("if white > black", "if white < black")],
        ],
        "8": [PYTHON["blocked_text"][1:]],
        "9": [
            PYTHON["shallow"][1:],
            PYTHON["never_minimises"][1:],
            [first("depth = max(1, depth - 1)")],
            [
                (
                    "    if result :=",
                    "    if depth == 0: return evaluate(board, side)\n    if result :=",
                )
            ],
        ],
    },
    "student.pl": {
        "1": [[("(   swap(Lifted", "(   Side-Y-X-DX \\== b-3-(-3)-1, swap(Lifted")]],
        "2": [[(";   other(Side, Enemy),", ";   other(Side, Enemy), Y2-X2 \\== 0-(-4),")]],
        "4": [PROLOG["blocked_is_leaf"][1:]],
        "5": [[("( B =:= 0 ; W > 0, W =:= WHome )", "( B =:= 0 ; W =:= WHome )")]],
        "6": [[("( W =:= 0 ; B =:= BHome )", "( W =:= 0 ; B =:= BHome, W < 2 )")]],
        "9": [
            [("Less is Depth - 1", "Less is min(1, Depth - 1)")],
            [(SEARCH, "once(turn(Board, Side, After)), reply(After, Side, Depth, Value)")],
        ],
    },
}


@pytest.fixture
def mark(tmp_path):
    def mark_of(source, *groups):
        (tmp_path / source).write_text(
            edited(source, *(edit for group in groups for edit in group))
        )
        return marked(tmp_path / source)

    return mark_of


def not_earned(report):
    return {str(rule) for rule in range(1, 10) if f"rule {rule}" not in report.earned}


def seeds(quick, all):
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(all)]


@pytest.mark.parametrize("source", STYLES)
@pytest.mark.parametrize("seed", range(4))
def test_a_right_program_gets_full_marks(mark, source, seed):
    rng = random.Random(seed)
    styles = [rng.choice(group) for group in rng.sample(STYLES[source], seed + 1)]
    assert mark(source, *styles).score == 11


def test_a_program_whose_pass_is_free_gets_full_marks(mark):
    assert mark("ordinary.py", *STYLES["ordinary.py"][3]).score == 11


@pytest.mark.parametrize("source", BUGS)
@pytest.mark.parametrize("seed", seeds(1, 6))
def test_a_bug_never_earns_its_topic_and_mending_it_never_lowers_the_mark(mark, source, seed):
    rng, bugs = random.Random(seed), BUGS[source]
    chosen = [(topic, rng.choice(bugs[topic])) for topic in rng.sample(sorted(bugs), 4)]
    scores = []
    while chosen:
        report = mark(source, *(edits for _, edits in chosen))
        assert not_earned(report) >= {topic for topic, _ in chosen}, report.letter
        scores.append(report.score)
        chosen.pop()
    assert scores == sorted(scores)


@pytest.mark.parametrize("seed", seeds(1, 4))
def test_bugs_in_rules_4_5_and_7_cost_just_those(mark, seed):
    rng = random.Random(seed)
    report = mark("ordinary.py", *(rng.choice(BUGS["ordinary.py"][topic]) for topic in "457"))
    assert (not_earned(report), report.score, report.unchecked) == (set("457"), 8, [])
    assert "Mend the first fault, missed-capture-win, before the others" in report.letter
    assert "that also depend on rule 5" in report.letter


@pytest.mark.parametrize(("bug", "topics"), [(NO_RULE_5, "5"), (DEPTH_FIRST, "9")])
def test_an_evaluator_that_likes_captures_shifts_no_blame(mark, bug, topics):
    assert not_earned(mark("ordinary.py", [LIKES_CAPTURES, bug])) == set(topics)


@pytest.mark.slow
def test_nor_does_it_beside_another_bug(mark):
    assert not_earned(mark("ordinary.py", [LIKES_CAPTURES, NO_RULE_5, NO_COUNT])) == set("57")


def test_a_rare_wrong_step_excuses_no_other_bug(mark):
    report = mark("ordinary.py", [RARE_STEP, WIPED_OUT_WINS, NO_COUNT, LEAF])
    assert (not_earned(report), report.score) == (set("1457"), 7)


@pytest.mark.parametrize("source", BUGS)
@pytest.mark.slow
def test_the_same_file_gets_the_same_report(mark, source):
    edit = {
        "ordinary.py": (
            "return best",
            "return __import__('random').choice([*{*map(tuple, options)}])",
        ),
        "student.pl": (
            "max_member(_-Next, Scored).",
            "luck(L), ( maybe(L) -> random_member(_-Next, Scored) ; Scored = [_-Next|_] ).\n"
            ":- random(L), assertz(luck(L)).",
        ),
    }[source]
    assert mark(source, [edit]).letter == mark(source, [edit]).letter


def test_an_answer_that_is_remembered_without_its_depth_loses_rule_9(mark):
    memo = ("return best", "return oskaplayer.__dict__.setdefault(str((board, side)), best)")
    assert not_earned(mark("ordinary.py", [memo])) == {"9"}


@pytest.mark.slow
def test_a_crash_where_every_line_ends_in_a_deadlock_is_found(mark):
    crash = (BEST, f"{BEST}    assert value(best, other(side), depth - 1) < 1e9\n")
    report = mark("ordinary.py", [("return 0  #", "return -1e9  #"), crash])
    assert ([fault.kind for fault in report.faults], report.score) == (["fails-in-pass"], 10)


@pytest.mark.parametrize("source", BUGS)
@pytest.mark.slow
def test_a_jump_that_breaks_the_boards_shape_costs_rule_2(mark, source):
    edit = {
        "ordinary.py": (
            "    return rows\n",
            "    return rows[:-1] + ['w'] if len(move) == 3 and (4, -3) == [*move][2] else rows\n",
        ),
        "student.pl": (
            "swap(Taken, Y2, X2, 0, Side, After)",
            "swap(Taken, Y2, X2, 0, Side, Whole),"
            " ( Side-Y2-X2 == w-4-(-4) -> Whole = [_|After] ; After = Whole )",
        ),
    }[source]
    report = mark(source, [edit])
    assert (not_earned(report), report.score) == ({"2"}, 10)


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([(BEST, TAKES_A_BOUND)], "bound_at_root"),
        (
            [("if best >= beta:", "if best <= beta:"), ("jumps + steps", "steps + jumps")],
            "cuts_too_soon",
        ),
        ([("if best >= beta:", "if best >= alpha:")], None),
    ],
)
@pytest.mark.slow
def test_the_usual_mistakes_of_alpha_beta_cost_rule_9(mark, edits, cause):
    report = mark("ordinary.py", ALPHA_BETA, edits)
    assert [(fault.topic, fault.cause) for fault in report.faults] == [("rule 9", cause)]


@pytest.mark.parametrize(
    ("lines", "cause"), [([BELOW], "no_minus(below)"), ([BELOW, BEST], "no_minus(anywhere)")]
)
@pytest.mark.slow
def test_negamax_without_its_minus_costs_rule_9(mark, lines, cause):
    report = mark("ordinary.py", [(line, line.replace("-value", "value")) for line in lines])
    assert [(fault.topic, fault.cause) for fault in report.faults] == [("rule 9", cause)]


@pytest.mark.slow
def test_a_search_that_is_too_deep_is_told_so_beside_its_other_faults(mark):
    report = mark("ordinary.py", [first("depth += 1"), NO_COUNT])
    assert "It looks one ply too far" in report.letter
