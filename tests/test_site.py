"""The page that needs no installation, built and then driven in Chromium from a file server."""

import contextlib
import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect, sync_playwright
from submission_edits import NO_COUNT, edited
from support import ROOT, cli, run
from test_browser import CHROMIUM, QUIET
from test_edits import change_game, compulsory_captures

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH"),
]
PYTHON, PROLOG = edited("ordinary.py"), edited("student.pl")
WRONG_SIGN = ("max_member(_-Next, Scored)", "min_member(_-Next, Scored)")
PLAYS_B = "import b\ndef oskaplayer(*asked): return b.oskaplayer(*asked)\n"
ENDLESS = {
    "a.py": "def oskaplayer(*_):\n    while True: pass\n",
    "a.pl": "oska(_, _, _, _) :- repeat, fail.\n",
}
LONGEST_JOB = 600_000  # milliseconds, for a busy machine


@contextlib.contextmanager
def served(project, folder):
    """The site lies under a path, and not at the top of its host."""
    built = run(sys.executable, project / "tools/build_site.py", folder / "a course", timeout=600)
    assert built.returncode == 0, built.stderr
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a%20course/"
        server.shutdown()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with served(ROOT, folder := tmp_path_factory.mktemp("host")) as address:
        yield address, folder / "a course"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser, site):
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(
        viewport={"width": 360, "height": 640}, permissions=permissions
    ) as tab:
        page, errors = tab.new_page(), []
        page.fetched = []
        page.on("pageerror", lambda error: errors.append(error))
        tab.on("request", lambda request: page.fetched.append((request.method, request.url)))
        page.goto(site[0])
        yield page
        assert errors == []
        for method, url in page.fetched:
            assert method in ("GET", "HEAD")
            assert url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:"))


def finished(page, panel):
    page.wait_for_selector(f"#{panel} .stop[aria-disabled=true]", timeout=LONGEST_JOB)
    return page.inner_text(f"#{panel} .status"), page.text_content(f"#{panel} pre")


def ask(page, query):
    page.fill("#query", query)
    page.click("#run")
    return finished(page, "asking")


def choose(page, folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    page.set_input_files("#files", [folder / name for name in files])


def press(page, button):
    page.click(button)
    return finished(page, "marking")


@pytest.mark.parametrize(
    ("files", "score"),
    [
        ({"a.py": PYTHON}, 11),
        ({"a.py": edited("ordinary.py", NO_COUNT)}, 10),
        ({"a.py": "def oskaplayer(board, *_): return board + 'x'"}, 0),
        ({"a.py": ENDLESS["a.py"]}, 0),
        ({"main.py": PLAYS_B + "while 1: 0", "b.py": PYTHON}, 10),
        ({"a.pl": PROLOG}, 11),
        ({"a.pl": edited("student.pl", WRONG_SIGN)}, 7),
        ({"a.pl": "oska(Board, _, _, Next) :- missing(Board, Next)."}, 0),
        ({"a.pl": ENDLESS["a.pl"]}, 0),
        (
            {
                "a.pl": PROLOG.replace("max_member", "best"),
                "b.pl": "best(X, Xs) :- max_member(X, Xs).",
                "main.pl": ":- [a], consult(b).",
                "tests.pl": ":- [main].\n:- fail.",
            },
            11,
        ),
    ],
    ids=[
        f"{how} {ending}"
        for ending in ("py", "pl")
        for how in "right faulty crashing endless parts".split()
    ],
)
def test_the_letter_is_the_commands(page, tmp_path, files, score):
    choose(page, tmp_path, files)
    status, letter = press(page, "#check")
    usual = cli("check", "--single", tmp_path, timeout=600).stdout
    assert (status, letter.partition(": ")[2]) == (
        f"{score} of 11 points",
        usual.partition(": ")[2],
    )
    assert any("pyodide" in url for _, url in page.fetched) == (min(files)[-1] == "y")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", ["racer.py", "racer.pl"])
def test_a_pasted_evaluator_gets_the_commands_rating(page, tmp_path, name):
    page.fill("#program", text := (ROOT / "docs/project" / name).read_text())
    page.reload()
    (tmp_path / (mine := name.replace("racer", "mine"))).write_text(text)
    status, report = press(page, "#rate")
    assert ("64.1%" in status, report) == (True, cli("rate", mine, cwd=tmp_path).stdout)
    page.click("#copy")
    assert page.evaluate("navigator.clipboard.readText()").strip() == report.strip()
    with page.expect_download() as saved:
        page.click("#save")
    assert saved.value.path().read_text() == report


def test_a_move_generator_alone(page):
    page.fill("#program", PROLOG + "movegen(Board, Side, Next) :- move(Board, Side, Next).")
    page.select_option("#require", "movegen")
    assert press(page, "#check")[0] == "7 of 7 points"


def test_the_first_query_runs_by_keyboard(page):
    page.focus("#query")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    answer = finished(page, "asking")[1]
    assert "Move = [[w,w,w,0],[0,0,w],[0,0],[0,0,0],[b,b,b,b]]\nw   w   w   .\n" in answer


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("?- oska_start(3, _B), oska_why(_B, w, '1-9')", "is not legal"),
        ("oska_start(4, _B), oska_solve(_B, w, [], [R|_]).", "R = result(win)"),
        ("member(X, [a, b]), dif(X, Y).", "X = a\ndif(Y,a)\n\nor\n\nX = b"),
        ("X = Y.", "Y = X"),
        ("fail.", "false."),
        ("repeat.", "first 20 answers"),
        ("oska([], W, 3, M).", "odd number of rows"),
        ("oska(.", "Syntax error"),
        ("true. fail.", "one query at a time"),
        ("repeat, writeln(a), fail.", "printed too much"),
        ("halt.", "no need to halt"),
    ],
)
def test_queries(page, query, shown):
    assert shown in "".join(ask(page, query))


def test_any_text_stays_text(page):
    @settings(max_examples=5, deadline=None)
    @given(st.text(st.characters(categories=["L", "P", "S"]), max_size=20))
    def crosses(text):
        text += "<img src=x>é😀"
        atom = text.replace("\\", "\\\\").replace("'", "''")
        assert ask(page, f"writeln('{atom}').")[1] == f"{text}\ntrue.\n"

    crosses()


def test_the_page_stays_usable_and_stop_ends_a_check(page):
    page.fill("#program", ENDLESS["a.pl"])
    page.click("#check")
    assert ask(page, "true.")[1] == "true.\n"
    assert press(page, "#marking .stop") == ("Stopped.", "")


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"a.pdf": "x"}, "a.pdf is no program"),
        ({"a.py": "#" * 1_000_001}, "too large"),
        (ENDLESS, "both Python and Prolog"),
        ({"a.pl": PROLOG, "b.pl": PROLOG}, "Both a.pl and b.pl could be the program"),
        ("Dear lecturer, here is my program.", "That is no program"),
        ("", "Paste a program"),
    ],
)
def test_what_is_no_program_gets_one_line(page, tmp_path, files, line):
    page.fill("#program", files) if isinstance(files, str) else choose(page, tmp_path, files)
    status, letter = press(page, "#check")
    assert (line in status, letter) == (True, "")


def test_a_file_may_be_dropped(page):
    script = (
        "() => { const d = new DataTransfer(); d.items.add(new File([''], '<b>.pl')); return d }"
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(script)})
    assert press(page, "#check")[1].startswith("== <b>.pl: 1 fault")


def test_from_the_disk_it_says_what_to_do(page, site):
    page.goto((site[1] / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("cannot run from the disk")
    assert len(list(site[1].glob("*/LICENSE.txt"))) == 2


def test_a_changed_game_comes_with_it(page, tmp_path):
    ask(page, "true.")
    expect(page.locator("#changed")).to_be_hidden()
    for folder in "prolog", "pyoska", "tools":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "build", tmp_path / "build")
    change_game(tmp_path, compulsory_captures)
    with served(tmp_path, tmp_path) as address:
        page.goto(address)
        page.fill("#program", PROLOG)
        assert "must jump if it can" in press(page, "#check")[1]
        expect(page.locator("#changed")).to_be_visible()
        assert "only for the usual game" in press(page, "#rate")[0]
