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
    bug,
    edited,
    first,
    marked,
)
from support import ROOT, prolog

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
WIPED_OUT_WINS = ('return "w" if white else "b"', 'return "b" if white else "w"')
RARE_STEP = (
    MOVES,
    "    return successors(board, side)[board[1:3] == ['-w-', '--'] and side == 'w' :]\n",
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
# Bugs in the search, by the topic that each must cost. Two of one topic are never combined.
BUGS = {
    "ordinary.py": {
        "4": [[LEAF], bug("blocked_loses"), bug("one_reply_after_a_pass")],
        "5": [[WIPED_OUT_WINS], [('return "w" if white else "b"', 'return "w"')]],
        "6": [bug("greedy"), [('"w" if white_home else "b" if', '"b" if white_home else "b" if')]],
        "7": [[NO_COUNT], [("if white > black", "if white < black")]],
        "9": [bug("never_minimises"), bug("one_ply"), [first("depth = min(depth, 3)")]],
    },
    "student.pl": {
        "4": [PROLOG["blocked_is_leaf"][2:]],
        "5": [[("( B =:= 0 ; W > 0, W =:= WHome )", "( B =:= 0 ; W =:= WHome )")]],
        "6": [[("( W =:= 0 ; B =:= BHome )", "( W =:= 0 ; B =:= BHome, W < 2 )")]],
        "9": [
            [("Less is Depth - 1", "Less is min(1, Depth - 1)")],
            [(SEARCH, "once(turn(Board, Side, After)), reply(After, Side, Depth, Value)")],
        ],
    },
}


@pytest.fixture
def save(tmp_path):
    def saved(source, *groups):
        (tmp_path / source).write_text(edited(source, *(e for group in groups for e in group)))
        return tmp_path / source

    return saved


@pytest.fixture(scope="module")
def other_sample():
    sampler = ROOT / "tests/prolog/other_sample.pl"
    lines = prolog("-g", "test_other_sample:main", "-t", "halt", sampler).stdout.splitlines()
    assert len(lines) > 300
    return [line.split() for line in lines]


def answers(path, sample):
    """What the program plays on each position, when it is called with no checker in between."""
    if path.suffix == ".py":
        exec(path.read_text(), names := {})
        play = names["oskaplayer"]
        return ["/".join(play(b.split("/"), side, int(depth))) for _, b, side, depth, *_ in sample]
    asked = "".join(f'"{board}"-{side}-{depth}.\n' for _, board, side, depth, *_ in sample)
    goal = f"""use_module('{ROOT.as_posix()}/prolog/oska/lecture/text'),
        prompt(_, ''), repeat, read(Term),
        ( Term = Text-Side-Depth -> board_text(Board, Text), once(oska(Board, Side, Depth, Next)),
          board_text(Next, After), writeln(After), fail ; true )"""
    return prolog("-g", " ".join(goal.split()), "-t", "halt", path, input=asked).stdout.split()


def not_earned(report):
    return {str(rule) for rule in range(1, 10) if f"rule {rule}" not in report.earned}


def seeds(quick, all):
    return [pytest.param(n, marks=[pytest.mark.slow] * (n not in quick)) for n in range(all)]


@pytest.mark.parametrize("source", STYLES)
@pytest.mark.parametrize("seed", seeds([3], 4))
def test_a_right_program_gets_full_marks(save, source, seed):
    rng = random.Random(seed)
    styles = [rng.choice(group) for group in rng.sample(STYLES[source], seed + 1)]
    report = marked(save(source, *styles))
    assert report.score == 11
    assert report.letter.count("\n") <= 3


@pytest.mark.all_questions
def test_a_program_whose_pass_is_free_gets_full_marks(save):
    assert marked(save("ordinary.py", *STYLES["ordinary.py"][3])).score == 11


@pytest.mark.parametrize("source", BUGS)
@pytest.mark.parametrize("seed", seeds([1], 8))
@pytest.mark.all_questions
def test_no_topic_is_earned_that_another_sample_shows_misplayed(save, other_sample, source, seed):
    rng, bugs = random.Random(seed), BUGS[source]
    topics = rng.sample(sorted(bugs), seed % 4 + 1)
    path = save(source, *(rng.choice(bugs[topic]) for topic in topics))
    played = zip(other_sample, answers(path, other_sample), strict=True)
    misplayed = {topic for (topic, _, _, _, *right), answer in played if answer not in right}
    report = marked(path)
    assert not_earned(report) >= misplayed | set(topics), report.letter
    assert not_earned(report) <= set("45679")


@pytest.mark.all_questions
def test_a_rare_wrong_step_excuses_no_other_bug(save):
    report = marked(save("ordinary.py", [RARE_STEP, NO_COUNT, LEAF]))
    assert (not_earned(report), report.unchecked) == (set("147"), [])
    assert [fault.topic for fault in report.faults] == ["rule 1", "rule 7", "rule 4"]
    assert "set-aside" in [remark.kind for remark in report.remarks]
    assert "set-aside" not in report.letter


@pytest.mark.parametrize("source", BUGS)
@pytest.mark.slow
def test_the_same_file_gets_the_same_report(save, source):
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
    one, other = (marked(save(source, [edit])) for _ in range(2))
    assert (one.whole.fields, one.letter) == (other.whole.fields, other.letter)
    assert not_earned(one) == set("45679") - ({"7"} if source == "student.pl" else set())


@pytest.mark.slow
def test_a_crash_where_every_line_ends_in_a_deadlock_is_found(save):
    crash = (BEST, f"{BEST}    assert value(best, other(side), depth - 1) < 1e9\n")
    report = marked(save("ordinary.py", [("return 0  #", "return -1e9  #"), crash]))
    assert (not_earned(report), report.score) == ({"4"}, 10)


@pytest.mark.slow
def test_a_jump_that_breaks_the_boards_shape_costs_rule_2(save):
    edit = (
        "    return rows\n",
        "    return rows[:-1] + ['w'] if len(move) == 3 and (4, -3) == [*move][2] else rows\n",
    )
    report = marked(save("ordinary.py", [edit]))
    assert (not_earned(report), report.faults[0].kind) == ({"2"}, "wrong-jump")
