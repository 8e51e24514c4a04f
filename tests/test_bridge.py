"""The hazards of embedding Prolog, most of them in a fresh process."""

import importlib.util
import multiprocessing
import os
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import AFTER, ROOT, START, assert_refused, cli, posix_only, python

import pyoska
from pyoska import bridge
from pyoska.bridge import swipl
from pyoska.classroom.players.contests import Contest
from pyoska.classroom.players.lineup import read_player
from pyoska.classroom.run.process import Limits

ASK = f"import pyoska; print(pyoska.oska({START!r}, 'w', 3))"


def for_pyswip():
    """The settings that lead a bare `import pyswip` to our Prolog, wherever that is installed."""
    return {
        "LIBSWIPL_PATH": swipl.installation().library,
        "SWI_HOME_DIR": swipl.installation().home,
    }


def assert_answers(done, times=1):
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{AFTER}\n" * times, "")


@given(st.text(st.characters(exclude_categories=["Cs", "Cn"])))
@example('can only concatenate list (not "str") to list')
@example("none")
@example("true")
@example("\\'\"\0\x1b\x7f\u2028\U0001f600~w%p</")
def test_any_text_crosses_both_ways(text):
    def player(*_):
        raise ValueError(text)

    lineup = [read_player(player, Limits()), read_player("random", Limits())]
    lineup[0].name, lineup[1].name = text, f"not {text}"
    contest = Contest(lineup, size=4, depth=1, games=2, seed=0)
    contest.play(contest.schedule()[0])
    standings, [game], printed = contest.results()
    assert (standings[1]["name"], game["white"]) == (text, text)
    assert game["reason"].endswith(f"ValueError: {text}")
    assert game["reason"] in printed


def test_a_code_that_is_no_character_crosses_as_a_mark():
    def player(board, side, depth):
        if side == "w":
            raise ValueError("caf\udce9\U000d8000")
        return pyoska.oska(board, side, depth)

    assert pyoska.match(player, "random", games=2).games[0].reason.endswith("caf\ufffd\ufffd")


@pytest.mark.parametrize(
    ("head", "call"),
    [
        ("oska(_, _, _, _)", "oska(start, 'w', 3)"),
        ("oska_solve(_, _, _, _)", "solve(start, 'w')"),
        ("oska_search(_, _, _, _)", "search(start, 'w')"),
        ("oska_move(_, _, _)", "moves(start, 'w')"),
        ("oska_value(_, _, _)", "evaluate(start, 'w')"),
    ],
)
def test_python_asks_the_public_predicate_and_a_failure_is_no_finished_game(head, call):
    code = f"""
import pyoska
start = pyoska.start()
import pyswip
for body in "throw(asked)", "fail":
    list(pyswip.Prolog.query(f"wrap_predicate(oska:{head}, test, _, {{body}})"))
    try:
        print(pyoska.{call})
    except pyoska.PrologError as error:
        print(error)
"""
    thrown, failed = python(code).stdout.splitlines()
    assert (thrown, failed.startswith(("Prolog found no answer", "[]"))) == ("asked", True)


@pytest.mark.parametrize("search", [pyoska.search, pyoska.analyse])
def test_threads_check_in_from_the_start(search):
    """A worker that first paused after 5 s would have counted millions of nodes by then."""
    counts = []

    def enough(nodes):
        counts.append(nodes)
        raise TimeoutError

    with pytest.raises(TimeoutError), bridge.watching(enough):
        search(pyoska.start(6), "w", depth=99, threads=2)
    assert counts[0] < 200_000


def test_many_threads_get_their_own_answers():
    def ask(number):
        return pyoska.perft(START, "w", number % 4 + 1)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(400))) == [6, 36, 168, 784] * 100


@pytest.mark.parametrize(
    "call",
    [
        "oska(big, 'w', 99)",
        "solve(big, 'w')",
        "perft(big, 'w', 40)",
        "search(big, 'w', depth=99, threads=2)",
        "analyse(big, 'w', depth=99, threads=2)",
    ],
)
def test_ctrl_c_stops_a_query_and_the_engine_goes_on(call):
    code = f"""
import signal, threading, pyoska
signal.signal(signal.SIGINT, signal.default_int_handler)
big = pyoska.start(26)
threading.Timer(0.3, signal.raise_signal, (signal.SIGINT,)).start()
try:
    pyoska.{call}
except KeyboardInterrupt:
    {ASK}
"""
    assert_answers(python(code))


@pytest.mark.parametrize("threads", [1, 2])
def test_a_watcher_sees_progress_and_can_stop_the_work(threads):
    def enough(nodes):
        if nodes > 1000:
            raise TimeoutError

    with pytest.raises(TimeoutError), bridge.watching(enough):
        pyoska.search(pyoska.start(9), "w", depth=99, threads=threads)
    assert pyoska.oska(START, "w", 3) == AFTER


@pytest.mark.parametrize(("method", "wait"), [("fork", 0.02), ("fork", 1), ("spawn", 0)])
@pytest.mark.slow
def test_process_pools_work_even_while_prolog_loads_or_searches(method, wait):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip("this system cannot fork")
    hard = pyoska.start(9)
    code = f"""
import functools, multiprocessing, threading, time, pyoska
endless = functools.partial(pyoska.search, {hard!r}, 'w', depth=99, threads=2)
threading.Thread(target=endless, daemon=True).start()
time.sleep({wait})
with multiprocessing.get_context({method!r}).Pool(2) as pool:
    ask = functools.partial(pyoska.search, side='w', depth=3, time=60, threads=2)
    for result in pool.map(ask, [{START!r}] * 4):
        print(result.board)
"""
    assert_answers(python(code, env={"PYTHONWARNINGS": "ignore::DeprecationWarning"}), times=4)


def test_exit_and_the_environment_are_left_alone():
    code = "import os, sys, pyoska; old = dict(os.environ), sys.exit; pyoska.start()\n"
    done = python(code + "assert old == (dict(os.environ), sys.exit); sys.exit('bye')")
    assert (done.returncode, done.stderr) == (1, "bye\n")


def test_an_odd_install_path(tmp_path):
    folder = tmp_path / "it's a\\b %p {time} $HOME d\u00e9j\u00e0"
    shutil.copytree(ROOT / "pyoska", folder / "pyoska")
    shutil.copytree(ROOT / "prolog", folder / "pyoska" / "prolog")
    check = "; assert 'HOME' in pyoska.__file__; pyoska.solve(pyoska.start(), 'w')"
    assert_answers(python(ASK + check, cwd=folder))


@pytest.mark.parametrize("locale", ["C", "xx_XX.UTF-8"])
def test_a_path_with_an_accent_where_the_locale_has_none(tmp_path, locale):
    shutil.copytree(ROOT / "pyoska", tmp_path / "r\u00e9" / "pyoska")
    shutil.copytree(ROOT / "prolog", tmp_path / "r\u00e9" / "pyoska" / "prolog")
    code = ASK + "; assert not pyoska.__file__.isascii(); pyoska.perft(pyoska.start(), 'w', 2)"
    assert_answers(python(code, cwd=tmp_path / "r\u00e9", env={"LC_ALL": locale}))


@posix_only("on Windows, XDG_CONFIG_HOME does not move the init file")
@pytest.mark.parametrize("pyswip_first", [False, True])
def test_the_users_init_file_does_no_harm(tmp_path, pyswip_first):
    flags = ["double_quotes, codes", "prefer_rationals, true", "var_prefix, true"]
    flags += [] if pyswip_first else ["iso, true"]  # with it, pyswip itself cannot be imported
    first = (
        "import pyswip; list(pyswip.Prolog.query('set_prolog_flag(iso, true)')); " * pyswip_first
    )
    lines = [":- writeln(hello), flush_output.", "move(1, 2, 3)."]
    (tmp_path / "swi-prolog").mkdir()
    (tmp_path / "swi-prolog" / "init.pl").write_text(
        "\n".join(lines + [f":- set_prolog_flag({flag})." for flag in flags])
    )
    more = """
start = pyoska.start(3)
assert pyoska.solve(start, 'w').plies == 7 and pyoska.perft(start, 'w', 2) == 12
assert pyoska.search(start, 'w', time=9, depth=2, evaluator=lambda *_: 0.5).value == 0.5
game = pyoska.bridge.Term('oska', (('www', '--', 'bbb'), 'w'))
assert pyoska.drawing.trees.search_tree(game, {}).line
"""
    code = first + "import pyoska.drawing.trees; " + ASK + more
    done = python(code, env={"XDG_CONFIG_HOME": str(tmp_path)})
    assert (done.stdout, done.stderr) == ("hello\n" * pyswip_first + f"{AFTER}\n", "")


def test_calls_inside_the_users_own_pyswip_loop_and_a_silent_exit():
    code = f"""
import threading, pyswip, pyoska
for solution in pyswip.Prolog.query("between(1, 2, X)"):
    {ASK}
threading.Thread(target=pyoska.oska, args=(pyoska.start(9), 'w', 99), daemon=True).start()
threading.Event().wait(0.1)
"""
    assert_answers(python(code, env=for_pyswip()), times=2)


@pytest.mark.skipif(not importlib.util.find_spec("janus_swi"), reason="needs janus-swi")
@pytest.mark.parametrize("order", ["JA", "AJ", "JT", "TJ"])
def test_beside_janus(order):
    steps = {
        "J": "import janus_swi; assert janus_swi.query_once('X = 1')['X'] == 1",
        "A": ASK,
        "T": f"import threading\nt = threading.Thread(target=exec, args=({ASK!r},))\n"
        "t.start()\nt.join()",
    }
    assert_answers(python("\n".join(steps[step] for step in order * 2)), times=2)


def test_threads_that_come_and_go_leave_no_engine():
    code = f"""
import threading, pyoska
pyoska.start()
for _ in range(50):
    thread = threading.Thread(target=pyoska.oska, args=({START!r}, 'w', 3))
    thread.start()
    thread.join()
import pyswip
print(len(list(pyswip.Prolog.query("thread_property(_, status(_))"))))
"""
    assert python(code).stdout == "1\n"


@pytest.mark.slow
def test_replies_are_not_kept():
    code = """
import psutil, pyoska
board, sizes = pyoska.start(12), []
for _ in range(2):
    for _ in range(1000):
        pyoska.moves(board, 'w')
    sizes.append(psutil.Process().memory_info().rss)
print(sizes[1] - sizes[0])
"""
    assert int(python(code).stdout) < 1000 * len(str(pyoska.moves(pyoska.start(12), "w"))) / 20


def test_the_thread_that_started_prolog_may_end():
    code = f"""
import threading
for _ in range(3):
    thread = threading.Thread(target=exec, args=({ASK!r},))
    thread.start()
    thread.join()
{ASK}
"""
    assert_answers(python(code), times=4)


def test_a_call_does_not_wait_for_another_threads_search():
    inside, answered = threading.Event(), threading.Event()

    def watcher(_nodes):
        inside.set()
        if answered.is_set():
            raise TimeoutError

    def endless():
        with pytest.raises(TimeoutError), bridge.watching(watcher):
            pyoska.oska(pyoska.start(9), "w", 99)

    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(endless)
        inside.wait()
        assert pyoska.oska(START, "w", 3) == AFTER
        answered.set()
        search.result()


@posix_only("Windows has no interval timer")
def test_an_exception_from_a_signal_may_strike_at_any_point_of_a_call():
    code = f"""
import random, signal, pyoska
def strike(*_):
    raise TimeoutError
pyoska.start()
signal.signal(signal.SIGALRM, strike)
for _ in range(3000):
    try:
        signal.setitimer(signal.ITIMER_REAL, random.uniform(1e-5, 3e-4))
        while True:
            pyoska.oska({START!r}, 'w', 1)
    except TimeoutError:
        pass
{ASK}
"""
    assert_answers(python(code))


def test_a_library_that_will_not_load_is_explained(tmp_path):
    (tmp_path / "libswipl.so").write_text("no library")
    done = cli("move", env={"LIBSWIPL_PATH": str(tmp_path / "libswipl.so")})
    assert_refused(done, "unset LIBSWIPL_PATH", status=3)


def test_a_prolog_that_only_pyswip_finds_also_runs_submissions(tmp_path):
    env = {"PATH": str(tmp_path), **for_pyswip()}
    done = cli("match", ROOT / "tests" / "submissions" / "student.pl", "--games", "2", env=env)
    assert (done.returncode, done.stderr, "forfeit" in done.stdout) == (0, "", False)


def test_a_wrong_prolog_home_is_explained(tmp_path):
    (tmp_path / "boot.prc").write_text("from another version")
    done = cli("move", env={"SWI_HOME_DIR": str(tmp_path), "LIBSWIPL_PATH": "/no/such/library"})
    assert_refused(done, "SWI_HOME_DIR", status=3)


@posix_only("the mock program is a shell script")
def test_an_old_prolog_is_explained(tmp_path):
    program = tmp_path / "swipl"
    program.write_text("#!/bin/sh\necho 'PLVERSION=\"80402\";'\n")
    program.chmod(0o755)
    done = cli("move", env={"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"})
    assert_refused(done, "too old; install version 9.0.4 or later", status=3)


@pytest.mark.parametrize(
    ("tool", "advice"), [("apt-get", "from https://www.swi-prolog.org"), ("conda", "conda-forge")]
)
@posix_only("on Windows, the advice names no package")
def test_the_advice_is_never_the_package_that_was_too_old(tmp_path, monkeypatch, tool, advice):
    (tmp_path / tool).symlink_to(Path(sys.executable))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert advice in str(swipl.too_old("here"))


def test_the_reference_needs_no_prolog():
    code = ASK.replace("pyoska.oska", "pyoska.reference.oska")
    assert_answers(python(code + "; import sys; assert 'pyswip' not in sys.modules"))
