"""An edit of the logic counts everywhere. Each test edits a copy of the project."""

import json
import re
import shutil

import pytest
from support import ROOT, START, cli, python, run

OFF = "Oska: {} has been edited, so the engine is off and the logic answers.\n"
TEMPTED = "----/ww-/b-/---/--bb"  # 5x11 and 6x10 are possible, and so is 6-9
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
    shown = re.search(r"```pl\n(.*?)```", (ROOT / "docs/rules.md").read_text("utf-8"), re.S)[1]
    return edited(folder, "rules.pl", shown[: shown.rindex(",\n")] + ".\n", shown)


def prolog(folder, *goals):
    steps = [word for goal in goals for word in ("-g", goal)]
    return run("swipl", "-q", "-f", "none", *steps, "-t", "halt", "prolog/oska.pl", cwd=folder)


def test_compulsory_captures_count_after_make_and_can_be_undone(copy):
    rules = "prolog/oska/logic/rules.pl"
    shutil.copy(copy / rules, copy / "usual.txt")
    (copy / "changed.txt").write_text(compulsory_captures(copy))

    def reload(version, stamp):
        replace = f"copy_file('{version}.txt', '{rules}')"
        return f"{replace}, set_time_file('{rules}', _, [modified({stamp})]), make"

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
    (copy / "prolog/oska/logic/rules.pl").write_text(compulsory_captures(copy))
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


def test_crosscheck_notices_a_broken_jump(copy):
    edit(copy, "rules.pl", "Next-[0, 0, Side]", "Next-[0, Enemy, Side]")
    done = cli("crosscheck", TEMPTED, cwd=copy)
    assert done.returncode == 1
    assert re.search("^logic ", done.stdout, re.M)


def test_comments_names_and_line_ends_are_no_edit(copy):
    text = edited(copy, "rules.pl", "% Rule 1:", "% My note on rule 1:").replace("Enemy", "Foe")
    (copy / "prolog/oska/logic/rules.pl").write_text(text, "utf-8-sig", newline="\r\n")
    done = prolog(copy, "oska_edits:usual_logic")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_trace_shows_the_logic_and_not_the_engine():
    query = "leash(-all), trace, oska([[w,0,0],[0,0],[0,0,b]], w, 1, _).\n"
    done = run("swipl", "-q", "-f", "none", "prolog/oska.pl", input=query, cwd=ROOT)
    modules = set(re.findall(r"Call: \(\d+\) oska_(\w+):", done.stdout + done.stderr))
    assert {"minimax", "rules", "evaluate"} <= modules
    assert not modules & {file.stem for file in (ROOT / "prolog/oska/engine").iterdir()}


@pytest.mark.slow
def test_the_checker_marks_by_the_edited_rules(copy):
    (copy / "prolog/oska/logic/rules.pl").write_text(compulsory_captures(copy))
    student = (ROOT / "tests/submissions/ordinary.py").read_text()
    (copy / "usual.py").write_text(student)
    (copy / "changed.py").write_text(student.replace("jumps + steps", "jumps or steps"))
    usual, changed = json.loads(cli("check", "usual.py", "changed.py", "--json", cwd=copy).stdout)
    assert ([fault["topic"] for fault in usual["faults"]], changed["score"]) == (["rule 3"], 11)
