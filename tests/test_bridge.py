"""The hazards of embedding Prolog, most of them in a fresh process."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import AFTER, ROOT, START, assert_refused, cli, python

import pyoska
from pyoska import bridge, swipl

ASK = f"import pyoska; print(pyoska.oska({START!r}, 'w', 3))"


def assert_answers(done, times=1):
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{AFTER}\n" * times, "")


def test_many_threads_get_their_own_answers():
    def ask(number):
        return pyoska.perft(START, "w", number % 4 + 1)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(400))) == [6, 36, 168, 784] * 100


@pytest.mark.parametrize("call", ["oska(big, 'w', 99)", "solve(big, 'w')", "perft(big, 'w', 40)"])
def test_ctrl_c_stops_a_query_and_the_engine_goes_on(call):
    code = f"""
import os, signal, threading, pyoska
signal.signal(signal.SIGINT, signal.default_int_handler)
big = pyoska.start(26)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    pyoska.{call}
except KeyboardInterrupt:
    {ASK}
"""
    assert_answers(python(code))


def test_a_watcher_sees_progress_and_can_stop_the_work():
    def enough(nodes):
        if nodes > 1000:
            raise TimeoutError

    with pytest.raises(TimeoutError), bridge.watching(enough):
        pyoska.oska(pyoska.start(9), "w", 99)
    assert pyoska.oska(START, "w", 3) == AFTER


@pytest.mark.parametrize(("method", "wait"), [("fork", 0.02), ("fork", 1), ("spawn", 0)])
def test_process_pools_work_even_while_prolog_loads_or_searches(method, wait):
    hard = pyoska.start(9)
    code = f"""
import functools, multiprocessing, threading, time, pyoska
threading.Thread(target=pyoska.oska, args=({hard!r}, 'w', 99), daemon=True).start()
time.sleep({wait})
with multiprocessing.get_context({method!r}).Pool(2) as pool:
    ask = functools.partial(pyoska.search, side='w', depth=3, time=60)
    for result in pool.map(ask, [{START!r}] * 4):
        print(result.board)
"""
    assert_answers(python(code, env={"PYTHONWARNINGS": "ignore::DeprecationWarning"}), times=4)


def test_exit_and_the_environment_are_left_alone():
    code = "import os, sys, pyoska; old = dict(os.environ), sys.exit; pyoska.start()\n"
    done = python(code + "assert old == (dict(os.environ), sys.exit); sys.exit('bye')")
    assert (done.returncode, done.stderr) == (1, "bye\n")


def test_an_odd_install_path(tmp_path):
    folder = tmp_path / "it's a \\ %p {time} $HOME d\u00e9j\u00e0"
    shutil.copytree(ROOT / "pyoska", folder / "pyoska")
    shutil.copytree(ROOT / "prolog", folder / "pyoska" / "prolog")
    check = "; assert 'HOME' in str(pyoska.swipl.source_folder()); pyoska.solve('www/--/bbb', 'w')"
    assert_answers(python(ASK + check, cwd=folder))


def test_the_users_init_file_does_no_harm(tmp_path):
    (tmp_path / "swi-prolog").mkdir()
    flags = ":- set_prolog_flag(double_quotes, codes).\n:- set_prolog_flag(prefer_rationals, true)."
    (tmp_path / "swi-prolog" / "init.pl").write_text(flags + "\nmove(1, 2, 3).\n")
    assert_answers(python(ASK, env={"XDG_CONFIG_HOME": str(tmp_path)}))


def test_a_wrong_prolog_home_is_explained(tmp_path):
    (tmp_path / "boot.prc").write_text("from another version")
    done = cli("move", env={"SWI_HOME_DIR": str(tmp_path), "LIBSWIPL_PATH": "/no/such/library"})
    assert_refused(done, "SWI_HOME_DIR", status=3)


def test_an_old_prolog_is_explained(tmp_path):
    program = tmp_path / "swipl"
    program.write_text("#!/bin/sh\necho 'PLVERSION=\"80402\";'\n")
    program.chmod(0o755)
    done = cli("move", env={"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"})
    assert_refused(done, "too old; install version 9.0.4 or later", status=3)


def test_the_advice_names_the_package_manager_that_is_there(tmp_path, monkeypatch):
    (tmp_path / "brew").symlink_to(Path(sys.executable))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert str(swipl.missing()).endswith("brew install swi-prolog")


def test_the_reference_needs_no_prolog():
    code = ASK.replace("pyoska.oska", "pyoska.reference.oska")
    assert_answers(python(code + "; import sys; assert 'pyswip' not in sys.modules"))
