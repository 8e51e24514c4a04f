"""A student's Prolog runs as it does in plain swipl, whether Prolog or the command starts it."""

import json
import re
import shutil
import subprocess

import psutil
import pytest
from submission_edits import edited, marked
from support import FEW_QUESTIONS, ROOT, WINDOWS, cli, cli_json, posix_only, prolog, run, wait_until

from pyoska.bridge import swipl

COURSE = ROOT / "prolog/oska/course.pl"
RIGHT = edited("student.pl")
PLAYER, RULES = RIGHT.replace("% winner(+", "\0% winner(+").split("\0")
ECHO = "cmd /c echo" if WINDOWS else "echo"
CHOOSE = "max_member(_-Next, Scored)"
TESTS = ":- begin_tests(mine).\ntest(other) :- other(w, b).\n:- end_tests(mine).\n:- run_tests.\n"


def before(text):
    return {"mine.pl": f"{text}\n{RIGHT}"}


def on_size_5(goal):
    """At one depth only, so that a program that ends its process is not started too often."""
    only = f"( Depth =:= 3, length(Board, 7) -> {goal} ; true ), {CHOOSE}"
    return {"mine.pl": edited("student.pl", (CHOOSE, only))}


QUICK = "a file that sets flags and loads the others"
FLAGS = """:- set_prolog_flag(occurs_check, true).\n:- set_prolog_flag(iso, true).
:- set_prolog_flag(stack_limit, 2_000_000).\n:- op(700, xfx, play)."""
# The files of each program, and the kinds of its faults and remarks.
PROGRAMS = {
    QUICK: (
        {
            "mine.pl": f"{FLAGS}\n:- consult(io), consult('bot.pl').",
            "io.pl": RULES,
            "bot.pl": PLAYER,
        },
        [],
    ),
    "a module that calls the main file": (
        {
            "mine.pl": f":- use_module(rules).\n{PLAYER}\nother(w, b).\nother(b, w).\n",
            "rules.pl": ":- module(rules, [winner/2, turn/3, move/3]).\n"
            + RULES.replace("other(w, b).\nother(b, w).", ""),
        },
        [],
    ),
    "a directive that is expanded": (
        {
            "mine.pl": ":- use_module(library(record)).\n:- record node(value=0).\n"
            + RIGHT.replace(CHOOSE, f"default_node(_), {CHOOSE}")
        },
        [],
    ),
    "a child that prints": (before(f":- shell('{ECHO} ready'), shell('{ECHO} www/--/bbb')."), []),
    "tests that run on loading": ({"mine.pl": RIGHT + TESTS}, []),
    "a library of another Prolog": (before(":- use_module(library(between))."), ["missing-import"]),
    "the debugger": (before(":- debug.\n:- trace."), []),
    "a main goal": (before(":- initialization(main, main).\nmain :- halt."), []),
    "an arrow that is no CILOG": (before(":- op(700, xfx, <-).\nw <- b.\n:- w <- b."), []),
    "a stray told": (on_size_5("told"), []),
    "the keyboard": (on_size_5("read(user_input, _)"), []),
    "halt in a thread": (on_size_5("thread_create(halt, Id), thread_join(Id, _)"), []),
    "abort": (on_size_5("abort"), ["exits"]),
    "its own time limit": (on_size_5("call_with_time_limit(0.01, (repeat, fail))"), ["crash"]),
    "a loop that catches all": (on_size_5("repeat, catch((repeat, fail), _, fail)"), ["timeout"]),
    "a directive that hangs": (before(":- repeat, fail."), ["runs-on-load"]),
    "a syntax error": (before("oops(."), ["load-error"]),
}


def saved(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def in_swipl(goal, folder, course=COURSE):
    done = prolog("-g", goal, "-t", "halt", course, cwd=folder, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n == QUICK else pytest.mark.slow) for n in PROGRAMS]
)
def test_prolog_and_the_command_give_one_report(tmp_path, name):
    files, kinds = PROGRAMS[name]
    saved(tmp_path, files)
    flags = "\\+ current_op(_, _, play), current_prolog_flag(occurs_check, false)"
    limit = 0.5 if {"timeout", "runs-on-load"} & set(kinds) else 5
    few = f"use_module('{FEW_QUESTIONS}'), ask_few_questions, " * (name == QUICK)
    letter = in_swipl(f"{few}oska_check('mine.pl', [timeout({limit})]), {flags}", tmp_path)
    done = cli("check", "mine.pl", "--timeout", limit, "--feedback", "letters", cwd=tmp_path)
    assert letter == (tmp_path / "letters/mine.pl.txt").read_text(), done.stderr
    assert set(re.findall(r"^(?:FAULT|remark) ([\w-]+):", letter, re.M)) == set(kinds)
    assert ("11 of 11" in letter) == (kinds in ([], ["missing-import"]))


@pytest.mark.parametrize(
    "loader",
    [
        ":- consult(board), consult(bot).",
        "/* :- consult(nothing). */\n:- [board,\n    'bot.pl'].",
        ":- initialization(load).\nload :- maplist(ensure_loaded, [board, bot]).",
        ":- module(game, []).\n:- [board, bot].",
    ],
)
def test_the_file_that_loads_the_rest_is_the_program(tmp_path, loader):
    tests = ":- consult(game).\n:- fail."
    saved(tmp_path, {"game.pl": loader, "board.pl": RULES, "bot.pl": PLAYER, "tests.pl": tests})
    options = "--single", "--games", 2, "--depth", 2
    [row, _] = cli_json("match", tmp_path, "random", *options)["standings"]
    assert (row["forfeits"], row["skipped"]) == (0, None)


def test_a_loose_file_that_loads_another_is_not_guessed_at(tmp_path):
    broken = "oska(_, _, _, _) :- fail."
    files = {"ann.pl": f":- [io].\n{broken}", "io.pl": "show(_).", "bob.pl": broken}
    assert "--layout plain" in cli("check", saved(tmp_path, files)).stderr


def test_a_mended_module_is_read_afresh_even_beside_our_folder(tmp_path):
    shutil.copytree(ROOT / "prolog", tmp_path / "prolog")
    memo = """:- module(mine, [oska/4]).\n:- dynamic memo/3.
oska(B, S, D, N) :- ( memo(B, S, N) -> true ; best(B, S, D, N), assertz(memo(B, S, N)) ).\n"""
    right = memo + RIGHT.replace("\noska(", "\nbest(")
    saved(tmp_path, {"prolog-hw/mine.pl": memo + "best(B, _, _, B).", "right.txt": right})
    count = """oska_match(['prolog-hw/mine.pl', random], [games(2), depth(1)], Rows),
        aggregate_all(sum(N), (member(Row, Rows), memberchk(forfeits(N), Row)), S), print(S)"""
    again = f"\\+ \\+ ({count})"
    goal = f"{again}, copy_file('right.txt', 'prolog-hw/mine.pl'), {again}, {again}"
    assert in_swipl(goal, tmp_path, tmp_path / "prolog/oska/course.pl") == "200"


def test_a_lone_evaluator_plays_the_same_from_prolog_and_python():
    goal = """oska_match(['docs/project/racer.pl', engine], [games(4)], [Row|_]),
        memberchk(points(Points), Row), print(Points)"""
    for file in "racer.pl", "racer.py":
        found = cli_json("match", f"docs/project/{file}", "--games", 4, cwd=ROOT)["standings"]
        assert (found[0]["points"], found[1]["forfeits"]) == (json.loads(in_swipl(goal, ROOT)), 0)


def test_the_course_library_draws_boards_beside_a_module_named_oska(tmp_path):
    saved(tmp_path, {"mine.pl": ":- module(oska, [oska/4]).\noska(B, _, _, B)."})
    goal = "use_module(mine), oska_start(3, Board), oska_print(Board)"
    assert in_swipl(goal, tmp_path).split() == list("www..bbb")


@posix_only("its program starts sleep with the shell")
@pytest.mark.parametrize("signal", ["INT", "KILL"])
def test_no_process_outlives_ctrl_c_or_the_parent(tmp_path, signal):
    saved(tmp_path, {"mine.pl": "oska(_, _, _, _) :- shell('sleep 999 &'), repeat, fail."})
    goal = "catch(oska_check('mine.pl', [timeout(999)]), _, (writeln(stopped), sleep(999)))"
    command = [swipl.program(), "-q", "-f", "none", "-g", goal, "-t", "halt", str(COURSE)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as parent:
        try:

            def left():
                return [p for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(tmp_path)]

            wait_until(lambda: any(p.name() == "sleep" for p in left()))
            run("kill", f"-{signal}", parent.pid)
            wait_until(lambda: {process.pid for process in left()} <= {parent.pid})
        finally:
            parent.kill()


def test_a_program_in_a_subfolder_names_its_files_from_the_top(tmp_path):
    saved(tmp_path, {"src/game.pl": ":- [lib/bot].", "src/lib/bot.pl": "oska(B, _, _, B)."})
    assert marked(tmp_path, single=True).files == {"player": "src/lib/bot.pl"}


def test_a_refusal_leaves_the_toplevel_out_of_the_debugger():
    typed = "use_module(library(oska/course)).\noska_check('mien.pl').\nX is 6*7.\n"
    done = prolog("docs/repl.pl", input=typed, cwd=ROOT)
    assert "does not exist" in done.stderr
    assert ("Exception:" in done.stderr, "X = 42" in done.stdout) == (False, True)
