"""An edit of the logic counts everywhere. Each test edits a copy of the project."""

import json
import re
import shutil
import zipfile

import pytest
from support import ROOT, START, cli, posix_only, python, run

OFF = "Oska: {} has been edited, so the engine is off and the logic answers.\n"
RULES = "prolog/oska/logic/rules.pl"
MANUAL = (ROOT / "docs/rules.md").read_text("utf-8")
TEMPTED = "----/ww-/b-/---/--bb"  # 5x11 and 6x10 are possible, and so is 6-9
START_LIST = "[[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]]"
BOARD = "[[0,0,0,0],[w,w,0],[b,0],[0,0,0],[0,0,b,b]]"


@pytest.fixture
def copy(tmp_path):
    for folder in ("prolog", "pyoska"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def edited(folder, name, old, new):
    text = (folder / "prolog/oska/logic" / name).read_text()
    assert old in text
    return text.replace(old, new, 1)


def edit(folder, name, old, new):
    (folder / "prolog/oska/logic" / name).write_text(edited(folder, name, old, new))


def compulsory_captures(folder):
    """rules.pl, with the change that the manual shows."""
    shown = re.search(r"```pl\n(% Rule 3:[^\n]*must jump.*?)```", MANUAL, re.S)[1]
    usual = re.search(r"% Rule 3:.*?\)\.\n", (ROOT / RULES).read_text(), re.S)[0]
    return edited(folder, "rules.pl", usual, shown)


def first_piece_home(folder):
    some = "rows(Winner, Board, Home, _), some(Winner, [Home])"
    text = edited(folder, "rules.pl", "home(Board, Winner, _)", some)
    return text.replace("all its remaining pieces are home", "one of its pieces is home")


def with_advance(folder, clause):
    return edited(folder, "rules.pl", "\n%!  ending(", f"{clause}\n\n%!  ending(")


def backward_steps(folder):
    clause = """% Rule 1: It may also step diagonally backward.
advance(Board, Side, step(From, To), Next) :-
    opponent(Side, Enemy),
    diagonal(Enemy, [From, To], Board-[Side, 0], Next-[0, Side])."""
    return with_advance(folder, clause)


def leaps(folder):
    clause = """% Rule 14: A piece may leap over a friend.
advance(Board, Side, leap(From, Over, To), Next) :-
    diagonal(Side, [From, Over, To], Board-[Side, Side, 0], Next-[0, Side, Side])."""
    return with_advance(folder, clause)


def double_jumps(folder):
    clause = """% Rule 2: A piece that has jumped may jump again.
advance(Board, Side, jump(From, Over, To), Next) :-
    opponent(Side, Enemy),
    diagonal(Side, [From, Over, Mid], Board-[Side, Enemy, 0], Between-[0, 0, Side]),
    advance(Between, Side, jump(Mid, _, To), Next)."""
    return with_advance(folder, clause)


@posix_only("Windows has no make")
def test_the_pack_holds_the_files_as_they_stand(copy):
    for name in "Makefile", "README.md", "pack.pl":
        shutil.copy(ROOT / name, copy)
    (copy / "docs").mkdir()
    change_game(copy, compulsory_captures)
    assert run("make", "pack", "PACK=a.zip", cwd=copy).returncode == 0
    assert b"must jump" in zipfile.ZipFile(copy / "a.zip").read(f"oska/{RULES}")


def change_game(folder, change):
    (folder / RULES).write_text(change(folder))


def answers(folder, *expressions):
    """The value of each Python expression in the edited copy, or the message of its refusal."""
    code = f"""
import json, pyoska
from pyoska import Game
def answer(expression):
    try:
        return eval(expression)
    except pyoska.OskaError as error:
        return str(error)
def after(board, *moves):
    game = Game(board)
    for move in moves:
        game.push(move)
    return game
print(json.dumps([answer(expression) for expression in {expressions!r}]))"""
    done = python(code, cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def match_games(folder, *players):
    done = cli("match", *players, "--games", 6, "--depth", 2, "--json", cwd=folder)
    return json.loads(done.stdout)["games"]


def prolog(folder, *goals):
    steps = [word for goal in goals for word in ("-g", goal)]
    return run("swipl", "-q", "-f", "none", *steps, "-t", "halt", "prolog/oska.pl", cwd=folder)


def test_compulsory_captures_count_after_make_and_can_be_undone(copy):
    shutil.copy(copy / RULES, copy / "usual.txt")
    (copy / "changed.txt").write_text(compulsory_captures(copy))

    def reload(version, stamp):
        replace = f"copy_file('{version}.txt', '{RULES}')"
        return f"{replace}, set_time_file('{RULES}', _, [modified({stamp})]), make"

    count = f"oska_analyse({BOARD}, w, [], Results), length(Results, N), writeln(N)"
    done = prolog(
        copy,
        count,
        reload("changed", 2_100_000_000),
        count,
        f"\\+ oska_why({BOARD}, w, 6-9)",
        f"oska_move({BOARD}, w, 6-10, Next), once(oska_move(_, w, '6x10', Next))",
        f"catch(oska_solve({BOARD}, w, [], _), error(_, context(_, Why)), writeln(Why))",
        reload("usual", 2_100_000_100),
        count,
    )
    assert done.stdout.splitlines() == [
        "3",
        "2",
        "6-9 is not legal. Rule 3: it is ruled out, because White can play 5x11.",
        "perfect play is only for the usual game, and rules.pl has been edited",
        "3",
    ]
    assert done.stderr == OFF.format("rules.pl") + "Oska: the engine is on again.\n"


def test_python_the_trees_and_the_board_obey_edited_rules(copy):
    change_game(copy, compulsory_captures)
    code = f"""
import json, pyoska
from pyoska.web.server import app
def refusal(function, *arguments):
    try:
        function(*arguments)
    except pyoska.OskaError as error:
        return str(error)
game = pyoska.Game({TEMPTED!r})
print(json.dumps([
    game.legal_moves,
    sorted(result.move for result in pyoska.analyse({TEMPTED!r}, "w", time=0.1)),
    pyoska.oska({TEMPTED!r}, "w", 3) in pyoska.moves({TEMPTED!r}, "w"),
    pyoska.perft({TEMPTED!r}, "w", 1),
    refusal(game.push, "6-9"),
    refusal(pyoska.solve, {TEMPTED!r}, "w"),
    refusal(pyoska.rate, pyoska.oska),
    pyoska.crosscheck([({TEMPTED!r}, "w")]).part,
    app.test_client().post("/api/game", json={{"board": {TEMPTED!r}}}).text,
]))"""
    done = python(code, cwd=copy)
    assert done.stderr == OFF.format("rules.pl")
    listed, analysed, legal, count, why, solve, rate, part, page = json.loads(done.stdout)
    assert (listed, analysed, legal, count) == (["6x10", "5x11"], ["5x11", "6x10"], True, 2)
    assert "White can play" in why
    assert "only for the usual game" in solve
    assert "only for the usual game" in rate
    assert part == "logic"
    assert "6x10" in page
    assert "6-9" not in page
    tree = cli("tree", TEMPTED, "--depth", 1, cwd=copy).stdout
    assert "5x11" in tree
    assert "6-9" not in tree


def test_a_search_under_edited_rules_goes_as_deep_as_it_is_asked(copy):
    change_game(copy, compulsory_captures)
    searches = [f"pyoska.search({START!r}, 'w', depth=3, time={time})" for time in (None, 600)]
    assert answers(copy, *(f"len({search}.line)" for search in searches)) == [3, 3]


def test_a_match_obeys_compulsory_captures(copy):
    change_game(copy, compulsory_captures)
    games = [game["moves"] for game in match_games(copy, "engine", "random")]
    replayed = [f"bool(after({START!r}, *{moves!r}).outcome)" for moves in games]
    assert answers(copy, *replayed) == [True] * 6


def test_the_first_piece_home_wins(copy):
    change_game(copy, first_piece_home)
    near, over = "w---/---/-b/w--/---b", "w---/---/-b/---/w--b"
    assert answers(
        copy,
        f"pyoska.search({near!r}, 'w', depth=2).value",
        f"pyoska.moves({over!r}, 'b')",
        f"str(after({near!r}, '10-13').outcome)",
        f"after({near!r}, '10-13', '9-7')",
    ) == [
        999_999,
        [],
        "White wins: rule 6 of the edited game ends it.",
        "the game is over, so there is no move to make",
    ]
    why = prolog(copy, "\\+ oska_why([[w,0,0],[0,b],[w,0,0]], b, 5-3)")
    assert why.stdout == "5-3 is not legal. Rule 12: the game is over.\n"
    reasons = [game["reason"] for game in match_games(copy, "engine", "random")]
    assert any("rule 6" in reason for reason in reasons)
    assert not any("remaining" in reason for reason in reasons)


def test_backward_steps(copy):
    change_game(copy, backward_steps)
    board = "--w-/-w-/b-/---/---b"
    assert answers(
        copy,
        f"sorted(result.move for result in pyoska.analyse({board!r}, 'w', depth=2))",
        f"after({board!r}, '6-2').board[0]",
        f"after({board!r}, '6-8')",
        f"after({board!r}, '6-3')",
        f"after({board!r}, '6-1')",
    ) == [
        ["3-7", "6-2", "6-9", "6x10"],
        "-ww-",
        "6-8 is not legal. Rule 1: square 8 is not empty.",
        "6-3 is not legal. Rule 1: square 3 is not empty.",
        "6-1 is not legal. Rule 1: the piece on 6 cannot reach 1 along a forward diagonal in one"
        " step; the piece on 6 cannot reach 1 along a backward diagonal in one step.",
    ]
    why = prolog(copy, "oska_why([[0,0,0],[w,0],[0,0,b]], w, 4-2)")
    assert "can reach 2 along a backward diagonal" in why.stdout
    reasons = [game["reason"] for game in match_games(copy, "engine", "engine:1")]
    assert "Draw: a position came up three times." in reasons


def test_jumps_that_chain_are_refused_everywhere(copy):
    change_game(copy, double_jumps)
    shutil.copy(ROOT / "tests/submissions/ordinary.py", copy)
    calls = (
        f"pyoska.oska({START!r}, 'w', 2)",
        f"Game({START!r}).legal_moves",
        f"after({START!r}, '1-5')",
        "pyoska.match('engine', 'random')",
        "pyoska.check('ordinary.py')",
    )
    for refusal in answers(copy, *calls):
        assert "two different moves" in refusal
    assert "two different moves" in prolog(copy, f"oska_why({BOARD}, w, 6-9)").stderr


def test_an_edit_that_leaves_no_move_and_no_ending_is_refused_as_it_loads(copy):
    edit(copy, "rules.pl", "    blocked(Board, Side).\n", "    fail, blocked(Board, Side).\n")
    assert "although the game is not over" in prolog(copy).stderr
    assert "although the game is not over" in answers(copy, f"pyoska.oska({START!r}, 'w', 1)")[0]


def test_why_explains_the_move_that_was_asked_about(copy):
    change_game(copy, leaps)
    asked = (f"\\+ oska_why({START_LIST}, b, {move})" for move in ("15-8", "'15x8'"))
    assert prolog(copy, *asked).stdout.splitlines() == [
        "15-8 is not legal. Rule 14: Black has no piece on 11.",
        "15x8 is not legal. Rule 2: White has no piece on 11.",
    ]


def test_no_move_is_lost_where_only_a_rare_board_has_two_with_one_name(copy):
    clause = "advance([[w,0,0],[0,0],[0,0,b]], w, step(1, 4), [[0,0,0],[w,b],[0,0,b]])."
    (copy / RULES).write_text(with_advance(copy, clause))
    usual, rare = answers(copy, "Game('www/--/bbb').legal_moves", "Game('w--/--/--b').legal_moves")
    assert len(usual) == 4
    assert "two different moves from 1 to 4" in rare


@pytest.mark.parametrize("name", sorted(f.name for f in (ROOT / RULES).parent.iterdir()))
def test_an_edit_of_any_file_of_the_logic_is_noticed(copy, name):
    with (copy / RULES).with_name(name).open("a") as file:
        file.write("my_helper.\n")
    done = prolog(copy, "oska_solve([[w,w,w],[0,0],[b,b,b]], w, [], _)")
    assert done.stderr.startswith(OFF.format(name))
    assert (done.returncode == 0) == (name in ("evaluate.pl", "minimax.pl"))


def test_a_syntax_error_is_named_until_it_is_mended(copy):
    shutil.copy(copy / RULES, copy / "usual.txt")
    edit(copy, "rules.pl", "ending(Board, _, _)),", "ending(Board, _, _))")
    done = cli("move", START, cwd=copy)
    assert done.stderr.endswith("pyoska: rules.pl has a syntax error; mend it and load it again\n")
    mend = f"copy_file('usual.txt', '{RULES}'), consult('{RULES}')"
    done = prolog(copy, mend, f"oska_search({BOARD}, w, [engine(false)], _), writeln(mended)")
    assert done.stdout == "mended\n"


def test_edited_diagonals_are_not_answered_from_the_cache(copy):
    (copy / "changed.txt").write_text(edited(copy, "diagonals.pl", "sideways(-1).", ""))
    file = "prolog/oska/logic/diagonals.pl"
    count = f"oska_analyse({START_LIST}, w, [engine(false)], R), length(R, N), writeln(N)"
    done = prolog(copy, count, f"copy_file('changed.txt', '{file}'), consult('{file}')", count)
    assert done.stdout.split() == ["6", "3"]


@pytest.mark.parametrize("flag", ["iso", "protect_static_code"])
def test_explanations_need_no_access_to_the_loaded_clauses(flag):
    done = prolog(ROOT, f"set_prolog_flag({flag}, true)", f"oska_why({BOARD}, w, 6-9)")
    assert done.stdout.startswith("6-9 is legal.\nRule 1:")


def test_an_edited_evaluator_counts_and_leaves_perfect_play(copy):
    file = copy / "prolog/oska/logic/evaluate.pl"
    without = re.sub(r"^feature\((?!steps).*\n", "", file.read_text(), flags=re.M)
    file.write_text(
        re.sub(r"^feature\(steps,[^']*", "feature(steps, 1, 2.5, ", without, flags=re.M)
    )
    code = f"""import pyoska
print(pyoska.evaluate({START!r}, "w"), pyoska.search({START!r}, "w", depth=1).value)
print(pyoska.solve({START!r}, "w").plies)"""
    done = python(code, cwd=copy)
    assert (done.stdout.split(), done.stderr) == (
        ["-24.0", "21.5", "21"],
        OFF.format("evaluate.pl"),
    )


def test_ctrl_c_stops_the_logic(copy):
    edit(
        copy,
        "evaluate.pl",
        "estimate(Board, Side, Value) :-",
        "estimate(Board, Side, Value) :- true,",
    )
    code = """
import signal, threading, pyoska
signal.signal(signal.SIGINT, signal.default_int_handler)
big = pyoska.start(9)
threading.Timer(0.3, signal.raise_signal, (signal.SIGINT,)).start()
try:
    pyoska.oska(big, "w", 99)
except KeyboardInterrupt:
    print("stopped")
"""
    assert python(code, cwd=copy).stdout == "stopped\n"


OSKA = "prolog/oska.pl"
BROKEN_PARTS = [
    (RULES, "Next-[0, 0, Side]", "Next-[0, Enemy, Side]", "logic", "value"),
    (RULES, "sort(0, @>, Ranked", "sort(0, @<, Ranked", "logic", "moves"),
    (OSKA, "    Next = Best.", "    Next = Board.", "logic", "next board"),
    (OSKA, "estimate, Board, Side, Depth,", "estimate, Board, Side, 1,", "logic", "next board"),
    (OSKA, "shortcut(Board, Side, Depth,", "shortcut(Board, Side, 1,", "engine", "next board"),
    ("prolog/oska/engine/dispatch.pl", "[win-w, loss-b,", "[win-b, loss-w,", "engine", "outcome"),
]


@pytest.mark.parametrize(("file", "old", "new", "part", "aspect"), BROKEN_PARTS)
def test_crosscheck_notices_each_broken_part(copy, file, old, new, part, aspect):
    text = (copy / file).read_text()
    assert text.count(old) == 1
    (copy / file).write_text(text.replace(old, new))
    done = cli("crosscheck", "--count", 12, "--size", 4, "--seed", 1, "--json", cwd=copy)
    found = json.loads(done.stdout)["difference"]
    assert (done.returncode, found["part"], found["aspect"]) == (1, part, aspect)


def test_crosscheck_names_no_engine_when_that_is_off(copy):
    edit(copy, "minimax.pl", "next_turn(max, min).", "next_turn(max, min) :- true.")
    done = cli("crosscheck", TEMPTED, cwd=copy)
    assert done.stdout == "Logic and reference agree on 1 position at depth 3.\n"


def test_every_search_is_the_one_in_minimax_pl_whatever_its_helpers_are_called(copy):
    """With MAX preferring small values, all of them choose White's worst move."""
    text = edited(copy, "minimax.pl", "Value > Other", "Value < Other")
    (copy / RULES).with_name("minimax.pl").write_text(re.sub(r"\bbranch\(", "mine(", text))
    done = prolog(
        copy,
        "use_module('prolog/oska/tree'), assertz((own(B, S, V) :- oska_value(B, S, V)))",
        f"oska({START_LIST}, w, 1, Next), oska_move({START_LIST}, w, Move, Next), print(Move), nl",
        f"oska_search({START_LIST}, w, [depth(1), evaluator(own)], [_, move(M)|_]), print(M), nl",
        f"game_tree(oska({START_LIST}, w), [depth(1)], [_, line([Move])|_]), print(Move), nl",
        f"oska_trace({START_LIST}, w, 1)",
    )
    lines = done.stdout.splitlines()
    assert lines[:3] == ["step(3,7)"] * 3
    assert lines[-1].startswith("best   3-7:")


def test_comments_names_and_line_ends_are_no_edit(copy):
    text = edited(copy, "rules.pl", "% Rule 1:", "% My note on rule 1:").replace("Enemy", "Foe")
    (copy / RULES).write_text(text, "utf-8-sig", newline="\r\n")
    done = prolog(copy, f"oska_solve({BOARD}, w, [], _)")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_trace_shows_the_logic_and_not_the_engine():
    query = "leash(-all), trace, oska([[w,0,0],[0,0],[0,0,b]], w, 1, _).\n"
    done = run("swipl", "-q", "-f", "none", "prolog/oska.pl", input=query, cwd=ROOT)
    traced = set(re.findall(r"Call: \(\d+\) (\w+):", done.stdout + done.stderr))

    def modules(*files):
        return {re.match(r":- module\((\w+)", file.read_text("utf-8"))[1] for file in files}

    project = ("minimax.pl", "rules.pl", "evaluate.pl")
    assert modules(*map((ROOT / RULES).with_name, project)) <= traced
    engine = modules(*ROOT.glob("prolog/oska/engine/*.pl"))
    assert engine & traced <= {"oska_dispatch", "oska_budget"}


ORDINARY = (ROOT / "tests/submissions/ordinary.py").read_text()


def reports(folder, *options, **programs):
    for name, text in programs.items():
        assert text != ORDINARY or name == "usual"
        (folder / f"{name}.py").write_text(text)
    done = cli("check", *(f"{name}.py" for name in programs), "--json", *options, cwd=folder)
    return {report["name"].removesuffix(".py"): report for report in json.loads(done.stdout)}


def lost(report):
    return {fault["topic"] for fault in report["faults"]}


@pytest.mark.slow
def test_the_checker_marks_by_compulsory_captures(copy):
    change_game(copy, compulsory_captures)
    at_root = "return [changed(board, m) for m in [m for m in moves(board, side) if len(m) == 3]] \
or successors(board, side)"
    found = reports(
        copy,
        "--feedback=letters",
        usual=ORDINARY,
        right=ORDINARY.replace("jumps + steps", "jumps or steps"),
        partly=ORDINARY.replace("return successors(board, side)", at_root),
    )
    assert (found["right"]["score"], found["right"]["remarks"]) == (11, [])
    assert lost(found["usual"]) == lost(found["partly"]) == {"rule 3"}
    letter = (copy / "letters/usual.py.txt").read_text()
    assert "Rule 3: A turn is one step or one jump, and a side must jump if it can." in letter


@pytest.mark.slow
def test_the_checker_marks_by_the_first_piece_home(copy):
    change_game(copy, first_piece_home)
    one = """    if ("w" in board[-1]) != ("b" in board[0]):
        return "w" if "w" in board[-1] else "b"
    white_home, black_home ="""
    found = reports(
        copy, usual=ORDINARY, right=ORDINARY.replace("    white_home, black_home =", one)
    )
    # Every stored position on rules 4 and 7 has a piece at home, so that game is now over.
    assert (found["right"]["score"], found["right"]["max_score"]) == (9, 9)
    assert "rule 6" in lost(found["usual"])


@pytest.mark.slow
def test_the_checker_marks_by_backward_steps(copy):
    change_game(copy, backward_steps)
    back = """                if look(board, row - dy, x + dx) == "-":
                    steps.append({here: "-", (row - dy, x + dx): side})
                if look(board, *near) == "-":"""
    right = ORDINARY.replace('                if look(board, *near) == "-":', back)
    found = reports(copy, usual=ORDINARY, right=right)
    # No small tree meets a blocked side any more, so rule 4 is not marked.
    assert [found["right"][field] for field in ("score", "max_score", "remarks")] == [10, 10, []]
    assert "rule 1" in lost(found["usual"])


@pytest.mark.parametrize("require", ["player", "both"])
@pytest.mark.slow
def test_a_lecturers_own_rule_is_a_topic(copy, require):
    change_game(copy, leaps)
    leap = """                elif look(board, *near) == side and look(board, *land) == "-":
                    jumps.append({here: "-", land: side})
    return jumps + steps"""
    right = ORDINARY.replace("    return jumps + steps", leap)
    slips = right.replace('{here: "-", land', '{here: "-", near: "-", land')
    options = f"--require={require}", "--points=rule 14=10", "--feedback=letters"
    found = reports(
        copy, *options, "--gradescope=all.json", usual=ORDINARY, right=right, slips=slips
    )
    assert [(report["score"], lost(report)) for report in found.values()] == [
        (11, {"rule 14"}),
        (21, set()),
        (11, {"rule 14"}),
    ]
    for text in (copy / "letters/right.py.txt").read_text(), (copy / "all.json").read_text():
        assert "The game is changed" in text
        assert "Rule 14: A piece may leap over a friend." in text


@pytest.mark.slow
def test_prolog_is_not_excused_from_an_edited_rule_7(copy):
    edit(copy, "rules.pl", "majority(>, w).\nmajority(<, b).", "majority(>, b).\nmajority(<, w).")
    done = cli("check", ROOT / "tests/submissions/student.pl", "--json", cwd=copy)
    assert lost(json.loads(done.stdout)[0]) == {"rule 7"}
