"""The page that needs no installation, built and then driven in Chromium from a file server."""

import contextlib
import gzip
import queue
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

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
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
LONGEST_JOB = 600_000  # milliseconds, for a busy machine


class Handler(SimpleHTTPRequestHandler):
    """`faults` maps the end of a file's name to what is done wrong with it."""

    faults: ClassVar = {}
    posted: ClassVar = queue.Queue()

    def do_GET(self):
        fault = next((f for end, f in self.faults.items() if self.path.endswith(end)), None)
        if fault is None:
            return super().do_GET()
        content = Path(self.translate_path(self.path)).read_bytes()
        self.send_response(404 if fault == "missing" else 200)
        self.send_header("Content-Type", "application/octet-stream")
        if fault == "compressed":
            content = gzip.compress(content, 1)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(content))
        self.end_headers()
        self.wfile.write(content)

    def do_POST(self):
        if self.path.endswith("/seen"):
            self.posted.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_error(404)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(project, folder, *options):
    """The site lies under a path, and not at the top of its host."""
    script = project / "tools/build_site.py"
    built = run(sys.executable, script, folder / "a course", *options, timeout=600)
    assert built.returncode == 0, built.stderr
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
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
        ({"a.py": edited("ordinary.py", NO_COUNT)}, 10),
        ({"a.py": "def oskaplayer(board, *_): return board + 'x'"}, 0),
        ({"main.py": PLAYS_B + "input()", "b.py": PYTHON}, 10),
        ({"a.pl": edited("student.pl", WRONG_SIGN)}, 7),
        ({"a.pl": "oska(Board, _, _, Next) :- missing(Board, Next)."}, 0),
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
    ids=[f"{how} {ending}" for ending in ("py", "pl") for how in "faulty crashing parts".split()],
)
def test_the_letter_is_the_commands(page, tmp_path, files, score):
    choose(page, tmp_path, files)
    status, letter = press(page, "#check")
    usual = cli("check", "--single", tmp_path, timeout=600).stdout
    letter, usual = (
        re.sub("It was run with .*", "", t.partition(": ")[2]) for t in (letter, usual)
    )
    assert (status, letter) == (f"{score} of 11 points", usual)
    expect(page.locator("#version")).to_contain_text(re.compile(r"(Python|Prolog) \d"))
    widths = page.locator("#marking .boards").evaluate_all("all => all.map((e) => e.offsetWidth)")
    room = page.locator("#marking pre").evaluate("pre => pre.clientWidth")
    assert (bool(widths), max(widths, default=0) <= room) == (" given " in letter, True)
    assert any("pyodide" in url for _, url in page.fetched) == (min(files)[-1] == "y")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_what_version_1_kept_in_the_browser_comes_back(page):
    kept = {"query": "oska_start(3, B).", "program": "% José\noska(B, _, _, B).", "require": "both"}
    for name, text in kept.items():
        page.evaluate("pair => localStorage.setItem(...pair)", [f"oska /a%20course/ {name}", text])
    page.reload()
    assert {name: page.input_value(f"#{name}") for name in kept} == kept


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
        ("oska(a b).", "oska(a <<here>>  b)"),
        ("trace, true.", "oska_trace"),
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
        ("Dear lecturer, here is my program.", "Choose its language"),
        ("", "Paste a program"),
    ],
)
def test_what_is_no_program_gets_one_line(page, tmp_path, files, line):
    page.fill("#program", files) if isinstance(files, str) else choose(page, tmp_path, files)
    status, letter = press(page, "#check")
    assert (line in status, letter) == (True, "")


def test_a_dropped_file_replaces_its_namesake(page, tmp_path):
    script = (
        "() => { const d = new DataTransfer(); d.items.add(new File([''], '<b>.pl')); return d }"
    )
    choose(page, tmp_path, {"<b>.pl": "oska(B, _, _, B).", "data.txt": ""})
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(script)})
    expect(page.locator("#chosen")).to_have_text("Chosen: <b>.pl, data.txt")
    status, letter = press(page, "#check")
    assert ("press Rate" in status, letter.startswith("== <b>.pl: 1 fault")) == (True, True)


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
    with served(tmp_path, tmp_path, "--require", "movegen", "--points", "rule 3=10") as address:
        assert (tmp_path / "a course/index.html").read_text("utf-8").count("<mark>") == 1
        page.goto(address)
        page.fill("#program", edited("ordinary.py"))
        status, letter = press(page, "#check")
        assert (status, "must jump if it can" in letter) == ("6 of 16 points", True)
        expect(page.locator("#changed")).to_be_visible()
        expect(page.locator("#rate")).to_be_hidden()


def test_the_usual_rules_stand_in_the_html(site):
    text = (site[1] / "index.html").read_text("utf-8")
    assert ('<li value="12">Nobody moves' in text, "<mark>" in text) == (True, False)


def test_each_example_answers(page):
    for number, shown in enumerate(["Move = ", "Rule 1", "score"]):
        page.locator("#examples button").nth(number).click()
        assert shown in finished(page, "asking")[1]


@pytest.mark.parametrize(
    ("language", "old", "new", "answer"),
    [
        ("python", "return []", "print('<é>')\n    return []", "<é>\n[]\n"),
        ("prolog", "fail.", "writeln('<é>'), fail.", "<é>\nAnswers = []\n"),
    ],
)
def test_a_starter_is_checked_and_its_line_runs_the_students_code(page, language, old, new, answer):
    page.click(f"#start-{language}")
    page.select_option("#require", "movegen")
    assert "A legal step is missing" in press(page, "#check")[1]
    expect(page.locator("#old")).to_be_hidden()
    page.fill("#program", page.input_value("#program").replace(old, new))
    expect(page.locator("#old")).to_be_visible()
    page.click("#try")
    assert finished(page, "trying")[1] == answer


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.pl", "oska(B, _, _, N) :- call_with_time_limit(2, N = B).", "call_with_time_limit/2"),
        ("a.py", "import numpy\ndef oskaplayer(*_): return numpy.e", "numpy"),
        ("a.py", "while 1: 0\ndef oskaplayer(*_): pass", "5 seconds on this device"),
    ],
    ids=["alarm", "module", "time"],
)
def test_what_the_browser_cannot_judge_gets_no_mark(page, tmp_path, name, text, cause):
    choose(page, tmp_path, {name: text})
    status, letter = press(page, "#check")
    assert status.startswith("There is no mark here")
    assert (cause in status, "not marked" in letter, "points" in letter) == (True, True, False)


def test_an_endless_recursion_is_named_with_its_line(page):
    page.fill("#program", "def oskaplayer(*a):\n    return max(oskaplayer(*a) for _ in 'x')")
    page.select_option("#require", "player")
    assert re.search("RecursionError.*line 2", press(page, "#check")[1])


def test_an_evaluator_that_always_crashes_is_headed_by_its_error(page):
    page.fill("#program", "def evaluate(board, side): return 1 / 0")
    assert "ZeroDivisionError" in press(page, "#rate")[0]


@pytest.mark.parametrize(
    ("end", "fault", "line"),
    [
        ("swipl-web.data", "missing", "swipl-web.data could not be downloaded"),
        ("pyodide.asm.wasm", "missing", "pyodide.asm.wasm could not be downloaded"),
        ("judge.js", "untyped", "text/javascript"),
    ],
)
def test_a_bad_host_gets_one_line_and_a_second_try_works(page, monkeypatch, end, fault, line):
    page.route("**/no-such-file", lambda route: route.abort())  # which turns the cache off
    monkeypatch.setattr(Handler, "faults", {end: fault})
    page.reload()
    page.fill("#program", "def nothing(): pass")
    assert line in press(page, "#check")[0]
    monkeypatch.setattr(Handler, "faults", {".wasm": "untyped"})
    assert press(page, "#check")[0].startswith("0 of 11")


def test_a_compressed_library_is_read(page, monkeypatch):
    monkeypatch.setattr(Handler, "faults", {".bin": "compressed"})
    query = "oska_start(4, _B), oska_solve(_B, w, [], [R|_])."
    assert ask(page, query) == ("Done.", "R = result(win)\n")


def test_in_a_sandboxed_frame_it_says_what_to_do(page):
    page.set_content('<iframe sandbox="allow-scripts" src="index.html"></iframe>')
    frame = page.frame_locator("iframe")
    frame.locator("#run").click()
    expect(frame.locator("#asking .status")).to_contain_text("a tab of its own")


# Playwright cannot drive an ordinary Firefox, so a page presses the buttons and posts what it saw.
DRIVER = """<iframe src="index.html"></iframe><script>onload = async () => {
  const $ = (selector) => frames[0].document.querySelector(selector), seen = [];
  const press = async (button, panel) => {
    $(button).click();
    while ($(`${panel} .stop`).ariaDisabled !== "true") await new Promise((r) => setTimeout(r, 99));
    seen.push($(`${panel} .status`).textContent, $(`${panel} pre`).textContent);
  };
  await press("#run", "#asking");
  $("#require").value = "movegen";
  for (const language of ["python", "prolog"]) {
    $(`#start-${language}`).click();
    await press("#check", "#marking");
    await press("#try", "#trying");
  }
  fetch("seen", { method: "POST", body: seen.join("|") });
}</script>"""


@pytest.mark.skipif(not FIREFOX, reason="needs Firefox on PATH")
def test_the_main_path_in_firefox(site, tmp_path):
    (site[1] / "driver.html").write_text(DRIVER)
    command = [FIREFOX, "--headless", "--no-remote", "--profile", tmp_path, f"{site[0]}driver.html"]
    # All that it would fetch from elsewhere goes to a proxy, which is our own server.
    port = re.search(r":(\d+)/", site[0])[1]
    proxy = {"type": 1, "http": '"127.0.0.1"', "ssl": '"127.0.0.1"'}
    proxy |= {"http_port": port, "ssl_port": port}
    preferences = (f'user_pref("network.proxy.{k}", {v});\n' for k, v in proxy.items())
    (tmp_path / "user.js").write_text("".join(preferences))
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as firefox:
        try:
            seen = Handler.posted.get(timeout=LONGEST_JOB / 1000).split("|")
        finally:
            firefox.terminate()
    assert "Move = [[w,w,w,0]" in seen[1]
    assert all("A legal step is missing" in letter for letter in (seen[3], seen[7])), seen
    assert (seen[5], seen[9]) == ("[]\n", "Answers = []\n")
