"""The page in real Chromium. With REQUIRE_BROWSER set, a missing browser is a failure."""

import contextlib
import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright
from support import START

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REQUIRE_BROWSER"), reason="needs Chromium on PATH"
)
expect.set_options(timeout=30_000)


@contextlib.contextmanager
def serving():
    command = [sys.executable, "-m", "pyoska", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def address():
    with serving() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "Chromium is required"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser):
    with browser.new_context(
        has_touch=True, permissions=["clipboard-read", "clipboard-write"]
    ) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or errors.append(r.url))
        yield page
        assert errors == []


def move(page, text):
    start, end = re.split("[-x]", text)
    page.click(f'.active[data-square="{start}"]')
    page.click(f'.active[data-square="{end}"]')


def moves(page):
    return page.locator("#moves button")


def test_a_whole_game_is_won_by_following_the_analysis(page, address):
    page.goto(address + "#analysis=1")
    status = page.locator("#status")
    expect(page.locator("#values button").first).to_have_text("4-7wins in 21")
    while "wins" not in status.inner_text():
        played = moves(page).count()
        move(page, page.locator("#values button:enabled span").first.inner_text())
        expect(moves(page).nth(played)).to_be_visible()
        expect(status).to_have_text(re.compile("your turn|wins"))
    expect(status).to_contain_text("White wins")


def test_a_pass_is_made_and_announced(page, address):
    page.goto(address + "#board=-b--/---/b-/-w-/-ww-&you=wb")
    expect(page.locator("#status")).to_contain_text("White had no move, and passed.")
    expect(moves(page)).to_have_text(["pass"])


def test_undo_and_reload(page, address):
    page.goto(address)
    move(page, "4-7")
    expect(moves(page)).to_have_count(2)
    played = moves(page).all_inner_texts()
    page.reload()
    expect(moves(page)).to_have_text(played)
    page.click("#undo")
    expect(moves(page)).to_have_count(0)


def test_stepping_back_and_playing_on_marks_a_move_that_gives_away_the_win(page, address):
    page.goto(address + "#moves=4-7,16-12&you=wb&analysis=1")
    expect(moves(page)).to_have_count(2)
    page.click("#first")
    move(page, "2-5")
    expect(moves(page)).to_have_text(["2-5 ??"])


def test_keyboard_and_touch_on_a_narrow_screen(page, address):
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto(address + "#you=wb")
    page.focus('[data-square="1"]')
    for key in ("ArrowRight", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(moves(page)).to_have_text(["2-6"])
    page.tap('[data-square="14"]')
    expect(page.locator(".target")).to_have_count(2)
    page.tap('[data-square="11"]')
    expect(moves(page)).to_have_text(["2-6", "14-11"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_paste_and_copy(page, address):
    page.goto(address)
    page.click("#show-paste")
    page.fill("#pasted", "<b>ww/---/--/---/bbbb")
    page.click("#load")
    expect(page.locator("#paste-problem")).to_contain_text("row 1, square 1 is '<'")
    assert START in page.url
    page.fill("#pasted", "[[w w 0][0 0][b b b]]")
    page.click("#load")
    expect(page.locator(".square")).to_have_count(8)
    page.click("#copy-prolog")
    expect(page.locator("#copied")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "oska([[w,w,0],[0,0],[b,b,b]], w, 3, Move)."
    page.go_back()
    expect(page.locator(".square")).to_have_count(16)


def test_a_stale_answer_is_dropped(page, address):
    held = []
    page.route("**/api/reply", lambda route: held.append(route))
    page.goto(address)
    with page.expect_request("**/api/reply"):
        move(page, "4-7")
    page.click("#undo")
    held[0].fulfill(json={"move": "16-12"})
    page.select_option("#you", "wb")
    move(page, "1-5")
    expect(moves(page)).to_have_text(["1-5"])


def test_a_server_that_has_gone_is_reported(page):
    with serving() as address:
        page.goto(address)
        expect(page.locator("#status")).to_contain_text("your turn")
    move(page, "4-7")
    expect(page.locator("#problem")).to_contain_text("The server does not answer")
