"""The page in real Chromium."""

import contextlib
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect, sync_playwright
from support import FINISHED, ROOT, START, cli, python

from pyoska import Game, InputError
from pyoska.cli.tree import tree

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"width": 360, "height": 640}
MOVES = "2-6 16-12 6-9 13-10 1-5 15-11 9x16 11-9 5-8 10x6".split()
GAME = "#moves=" + ",".join(MOVES)
# The page lets people see a move before the engine replies, which a test need not wait for.
NO_PAUSES = "{ const later = setTimeout; setTimeout = (action) => later(action, 0); }"
BLOCKED = "-b--/---/b-/-w-/-ww-"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH"),
]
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
        viewport={"width": 1280, "height": 800},
        has_touch=True,
        permissions=["clipboard-read", "clipboard-write"],
    ) as context:
        context.add_init_script(NO_PAUSES)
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


def opened(page, address, count=10):
    page.goto(address)
    expect(page.locator(".square").first).to_be_visible()
    expect(moves(page)).to_have_count(count)


def expect_ply(page, ply):
    expect(page).to_have_url(re.compile(f"&ply={ply}&"))


def centre(page, target):
    """Of a numbered square or a selector, asked in one step since the board is often redrawn."""
    selector = f'[data-square="{target}"]' if isinstance(target, int) else target
    return page.evaluate(
        """(selector) => {
            const box = document.querySelector(selector).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        selector,
    )


def square(page, number):
    return page.locator(f'[data-square="{number}"]')


def drag(page, start, end):
    x, y = centre(page, start)
    page.mouse.move(x, y - 20)
    page.mouse.down()
    page.mouse.move(*centre(page, end), steps=2)
    page.mouse.up()


def places(page):
    """Where each control is on the page."""
    return page.evaluate("""() =>
        [...document.querySelectorAll("main [id]:not(small, p, #offer)")].map((node) => {
            const { x, y, width, height } = node.getBoundingClientRect();
            return [node.id, ...[x, y + scrollY, width, height].map(Math.round)];
        })""")


def paste(page, text):
    page.click("#show-paste")
    page.fill("#pasted", text)
    page.click("#load")


def copied(page, button):
    before = page.locator("#copied").text_content()
    page.click(button)
    expect(page.locator("#copied")).not_to_have_text(before)
    return page.evaluate("navigator.clipboard.readText()")


def test_a_whole_game_is_won_by_following_the_analysis(page, address):
    page.goto(address + "#analysis=1")
    status = page.locator("#status")
    expect(page.locator("#values button").first).to_have_text("4-7wins in 21")
    while "wins" not in status.inner_text():
        played = moves(page).count()
        if "choose Pass" in status.inner_text():
            page.click("#pass")
        else:
            move(page, page.locator("#values [aria-disabled=false] span").first.inner_text())
        expect(moves(page).nth(played)).to_be_visible()
        expect(status).to_have_text(re.compile("your turn|choose Pass|wins"))
    expect(status).to_contain_text("White wins")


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
    page.fill("#pasted", "['<b>w', '---', '--', '---', 'bbbb']")
    page.click("#load")
    expect(page.locator("#paste-problem")).to_contain_text("Row 1, square 1 is '<'")
    assert START in page.url
    page.fill("#pasted", "[[w w 0][0 0][b b b]]")
    page.click("#load")
    expect(page.locator(".square")).to_have_count(8)
    note, query = copied(page, "#copy-prolog").splitlines()
    assert note.startswith("% This needs library(oska)")
    assert query == "oska([[w,w,0],[0,0],[b,b,b]], w, 3, Move)."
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
    page.click("#apply")
    expect(page.locator("#players")).to_have_text("You play both sides")
    move(page, "1-5")
    expect(moves(page)).to_have_text(["1-5"])


def test_a_server_that_has_gone_is_reported(page):
    with serving() as address:
        page.goto(address)
        expect(page.locator("#status")).to_contain_text("your turn")
    move(page, "4-7")
    expect(page.locator("#problem")).to_contain_text("The server does not answer")


# Nothing is lost by a click


def test_whatever_drops_moves_leaves_them_one_step_back(page, address):
    opened(page, address + GAME + "&you=wb&analysis=1")
    for drop, left in [
        (lambda: page.click("#undo"), 1),
        (lambda: page.click("#resume"), 2),
        (lambda: page.locator("#values button").last.click(), 3),
        (lambda: move(page, "4-7"), 3),
        (lambda: page.dblclick("#new"), 0),
        (lambda: paste(page, "www/--/bbb"), 0),
    ]:
        moves(page).nth(1).click()
        expect_ply(page, 2)
        drop()
        expect(moves(page)).to_have_count(left)
        expect(page.locator("#notice")).to_contain_text("under Earlier games")
        page.go_back() if left % 2 else page.click("#offer")
        expect(moves(page).locator("span:first-child")).to_have_text(MOVES)
        expect(page.locator("#notice")).not_to_contain_text("as it was")


@pytest.mark.parametrize("window", [{"width": 1000, "height": 400}, PHONE])
def test_that_moves_were_dropped_is_said_in_sight(page, address, window):
    page.set_viewport_size(window)
    opened(page, address + GAME + "&ply=8&analysis=1")
    page.locator("#copy-python").scroll_into_view_if_needed()
    page.locator("#values button").first.tap()
    expect(page.locator("#notice")).to_contain_text(
        "Took back 2 moves, beginning with White's 5-8 at move 5."
    )
    expect(page.locator("#notice")).to_be_in_viewport(ratio=0.9)


def test_a_game_that_was_left_by_going_back_is_under_earlier_games(page, address):
    opened(page, address + "#you=wb", 0)
    page.select_option("#size", "5")
    page.click("#new")
    expect(page.locator(".square")).to_have_count(26)
    move(page, "5-9")
    expect(moves(page)).to_have_count(1)
    page.go_back()
    expect(page.locator(".square")).to_have_count(16)
    expect(page.locator("#notice")).to_contain_text("under Earlier games")
    page.select_option("#size", "3")
    page.click("#new")
    expect(page.locator(".square")).to_have_count(8)
    page.reload()
    page.click("#show-earlier")
    page.get_by_role("button", name="Size 5, up to White's 5-9 at move 1").click()
    expect(moves(page)).to_have_text(["5-9"])


def test_a_game_that_version_1_kept_in_the_browser_opens(page, address):
    kept = {
        "address": f"#board={START}&side=w&moves=4-7,16-12&you=wb",
        "line": f"{START},w,4-7,16-12,",
        "title": "Size 4, up to Black's 16-12 at move 1.",
        "time": "1/1/26, 9:00 AM",
    }
    opened(page, address, 0)
    page.evaluate("kept => { localStorage['oska earlier games'] = JSON.stringify(kept) }", [kept])
    page.reload()
    page.click("#show-earlier")
    page.get_by_role("button", name=kept["title"]).last.click()
    expect(moves(page)).to_have_text(["4-7", "16-12"])


def test_the_beginning_of_a_kept_game_is_kept_too_and_offered_on_coming_back(page, address):
    opened(page, address + GAME + "&you=wb")
    page.click("#undo")
    expect(moves(page)).to_have_count(9)
    page.goto("about:blank")
    opened(page, address, 0)
    expect(page.locator("#notice")).to_contain_text(
        "You left a game here. Size 4, up to White's 5-8"
    )
    page.click("#offer")
    expect(moves(page)).to_have_text(MOVES[:9])
    page.click("#show-earlier")
    expect(page.locator("#games button")).to_contain_text(["White's 5-8", "Black's 10x6"])


def test_an_address_opens_as_it_was_sent(page, address):
    opened(page, address + "#side=b&amp;moves=16-12,2-6,12-9&amp;you=b.", 3)
    expect(page.locator("#status")).to_contain_text("choose Play on from here")
    numbers = "(entries) => entries.map((entry) => entry.dataset.number)"
    assert page.locator("#moves li").evaluate_all(numbers) == ["1...", "2.", ""]
    page.click("#back")
    page.click("#last")
    page.wait_for_timeout(350)  # time for a reply that must not come
    expect(moves(page)).to_have_count(3)
    page.click("#resume")
    expect(moves(page)).to_have_count(4)


def test_settings_wait_for_new_game(page, address):
    opened(page, address + GAME)
    for name, value in {"size": "5", "you": "b", "strength": "1"}.items():
        page.select_option(f"#{name}", value)
    page.click("#back")
    expect(page).to_have_url(re.compile(f"{GAME[1:]}&ply=9&you=w&strength=3&"))
    page.click("#apply")
    expect(page.locator("#notice")).to_contain_text("stays at size 4")
    page.click("#new")
    expect(page.locator("#status")).to_have_text("Black to move: your turn.")
    expect(page.locator(".square")).to_have_count(26)
    expect(page.locator("#players")).to_have_text("You play Black against Depth 1")


def test_perfect_play_is_refused_with_the_reason_and_never_replaced(page, address):
    opened(page, address + GAME)
    page.select_option("#strength", "perfect")
    page.select_option("#size", "6")
    page.click("#new")
    expect(page.locator("#problem span")).to_have_text(re.compile(r"^Perfect play .* 2 seconds\.$"))
    expect(moves(page)).to_have_text(MOVES)
    page.click("#dismiss")
    paste(page, str(Game(size=6)))
    expect(page.locator(".square")).to_have_count(38)
    expect(page.locator("#problem")).to_contain_text("Perfect play")
    with page.expect_request("**/api/reply") as reply:
        move(page, "1-7")
    assert reply.value.post_data_json["moves"] == ["1-7"]
    expect(page.locator("#problem")).to_contain_text("Perfect play")
    expect(page).to_have_url(re.compile("strength=perfect"))
    page.select_option("#strength", "1")
    page.click("#apply")
    expect(moves(page)).to_have_count(2)


def test_without_the_server_no_game_is_shown_under_anothers_address(page, address):
    opened(page, address + GAME)
    kept = page.url
    page.click("#new")
    expect(moves(page)).to_have_count(0)
    page.route("**/api/*", lambda route: route.abort())
    page.go_back()
    expect(page.locator("#problem")).to_contain_text("does not answer")
    expect(page.locator(".square")).to_have_count(0)
    for control in ("#analyse", "#undo", "#first", "#apply"):
        page.click(control, force=True)
    assert page.url == kept
    page.unroute("**/api/*")
    page.click("#retry")
    expect(moves(page)).to_have_text(MOVES)


# Controls hold still, and keep the focus


@pytest.mark.parametrize("window", [{"width": 1280, "height": 800}, PHONE])
def test_no_control_moves(page, address, window):
    page.set_viewport_size(window)
    opened(page, address + GAME)
    first, pointer = places(page), centre(page, "#back")
    for _ in range(4):
        page.mouse.click(*pointer)
    expect_ply(page, 6)
    assert places(page) == first
    for fields, sign, words in [
        (GAME + "&analysis=1", "#legend", "??"),
        (f"#board={BLOCKED}&moves=pass&you=wb", "#status", "had no move, and passed"),
        ("#board=bb-/--/w--", "#status", "both sides are home"),
        ("#board=nonsense", "#problem", "holds no board"),
    ]:
        page.goto(address + fields)
        expect(page.locator(sign)).to_contain_text(words)
        assert places(page) == first


def test_a_double_click_does_one_thing(page, address):
    game = Game.from_record(MOVES)
    while not game.outcome:
        game.push(game.legal_moves[0])
    played = len(game.history)
    opened(page, f"{address}#moves={','.join(game.history)}&you=wb&analysis=1", played)
    moves(page).nth(7).dblclick(delay=60)
    expect_ply(page, 8)
    expect(moves(page)).to_have_count(played)
    page.locator("#values button").first.dblclick(delay=150)
    expect(moves(page)).to_have_count(9)
    page.dblclick("#undo", delay=150)
    page.click("#back")
    expect_ply(page, 7)
    expect(moves(page)).to_have_count(8)


def test_the_focus_stays_on_a_button_that_is_used_up(page, address):
    opened(page, address + "#moves=4-7,16-12&you=wb&analysis=1", 2)
    for name in ("first", "last", "back", "resume", "undo"):
        page.press(f"#{name}", "Enter")
        expect(page.locator(f"#{name}")).to_be_focused()
    expect(page.locator("#undo")).to_be_disabled()
    page.locator("#values button").last.press("Enter")
    expect(moves(page)).to_have_count(1)
    expect(page.locator("#values:focus-within")).to_be_visible()


def test_the_focused_square_is_in_sight_in_a_short_window(page, address):
    page.set_viewport_size({"width": 900, "height": 240})
    opened(page, address, 0)
    square(page, 1).focus()
    for key in ["ArrowDown"] * 4 + ["ArrowUp"] * 4:
        page.keyboard.press(key)
        expect(page.locator(".square:focus")).to_be_in_viewport(ratio=0.9)


# It says what happened


def test_your_pass_waits_for_you_and_keeps_the_last_moves_marks(page, address):
    opened(page, address + "#you=wb", 0)
    paste(page, BLOCKED)
    expect(page.locator("#status")).to_have_text("White has no move: choose Pass.")
    page.wait_for_timeout(350)  # time for a reply that must not come
    expect(moves(page)).to_have_count(0)
    page.goto(address + "#board=----/b--/b-/-w-/-ww-&side=b&moves=5-2&you=wb")
    expect(moves(page)).to_have_count(1)
    page.click("#pass")
    expect(page.locator("#status")).to_contain_text("White had no move, and passed.")
    expect(page.locator(".moved")).to_have_text(["2", "5"])


def test_a_square_that_makes_no_move_is_explained(page, address):
    opened(page, address + GAME + "&ply=0", 10)
    with pytest.raises(InputError) as refusal:
        Game().push("4-9")
    square(page, 4).click()
    square(page, 9).click()
    expect(page.locator("#notice")).to_contain_text(str(refusal.value), ignore_case=True)
    expect(page.locator(".selected")).to_have_text("4")


def test_a_blocked_piece_is_explained_by_the_next_square_until_another_is_picked(page, address):
    opened(page, address + "#moves=1-5,16-12,3-6,13-10&you=wb", 4)
    notice = page.locator("#notice")
    for words in ("White has no move from 2. Pick a square to see why.", "", re.compile("see why")):
        square(page, 2).click()
        expect(notice).to_have_text(words)
    square(page, 5).click()
    expect(notice).to_have_text("2-5 is not legal. Rule 1: square 5 is not empty.")
    for pick in (lambda: square(page, 4).click(), lambda: drag(page, 6, 6)):
        square(page, 16).click()
        expect(notice).to_contain_text("-16 is not legal")
        pick()
        expect(notice).to_have_text("")


def test_every_click_or_drag_that_makes_no_move_is_answered(page, address):
    opened(page, address + "#board=-w--/ww-/--/b--/-b-w&you=wb", 0)
    for start, end, words in [
        (2, 5, "square 5 is not empty"),
        (10, 8, "The piece on 10 is Black's, and White is to move."),
        (16, 12, "The piece on 16 is home"),
        (9, 11, "Square 9 is empty"),
    ]:
        drag(page, start, end)
        expect(page.locator("#notice")).to_contain_text(words)
    for fields, number, words in [
        ("board=-w--/---/--/b--/-b-w", 14, "The piece on 14 is Black's"),
        ("board=www/--/bbb&you=b", 7, "It is White's turn, and the engine plays White."),
        ("board=bb-/--/w--", 1, "The game is over."),
    ]:
        page.goto(f"{address}#{fields}")
        expect(page).to_have_url(re.compile("&ply="))
        square(page, number).click()
        expect(page.locator("#notice")).to_contain_text(words)


def test_the_engines_pass_is_announced(page, address):
    opened(page, address + f"#board={BLOCKED}&you=b", 0)
    page.click("#resume")
    expect(page.locator("#status")).to_contain_text("White had no move, and passed.")
    expect(moves(page)).to_have_text(["pass"])


def test_the_player_is_led_to_the_move_that_lost(page, address):
    opened(page, address + "#moves=2-5,16-12,3-7,13-10&ply=0&you=wb&analysis=1", 4)
    expect(page.locator("#legend")).to_have_text("?? at moves 1, 2")
    opened(page, address + GAME)
    page.click("#review")
    expect(page.locator("#notice")).to_contain_text("White gave away a win at move 4: 9x16 loses")
    expect_ply(page, 6)
    expect(page.locator("#moves .blunder", has_text=MOVES[6])).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#values .win").first).to_be_visible()
    page.get_by_role("button", name="Play move 4 again").click()
    expect(moves(page)).to_have_count(6)
    expect(page.locator("#status")).to_have_text("White to move: your turn.")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("board=www/--/bbb&moves=2-4", "White was lost from the start"),
        ("moves=4-7,16-12&you=b", "Black was lost from the start"),
        ("moves=4-7,16-12&you=w", "No move is proven to have lost this game."),
    ],
)
def test_a_game_that_was_lost_from_the_start_is_called_so(page, address, fields, words):
    opened(page, f"{address}#{fields}", fields.count(",") + 1)
    page.click("#review")
    expect(page.locator("#notice")).to_contain_text(words)


def test_marks_come_in_order_and_leave_the_list_where_it_is(page, address):
    game, boards, asked = Game(), [], []
    while not game.outcome:
        boards.append("/".join(game.board))
        game.push(game.legal_moves[0])

    def analysis(route):
        asked.append(route.request.post_data_json["board"])
        route.fulfill(json={"depth": 1, "moves": [{"move": "pass", "text": "0 (estimate)"}]})

    page.route("**/api/analysis", analysis)
    opened(page, f"{address}#moves={','.join(game.history)}", len(boards))
    expect(moves(page).first).not_to_be_in_viewport()
    moves(page).first.scroll_into_view_if_needed()
    with page.expect_response(lambda _: len(asked) == len(boards)):
        page.check("#analyse")
    assert asked == boards
    expect(moves(page).first).to_be_in_viewport()


def test_a_reply_that_failed_can_be_asked_for_again(page, address):
    page.route("**/api/reply", lambda route: route.abort())
    opened(page, address + "#analysis=1", 0)
    move(page, "4-7")
    expect(page.locator("#problem")).to_contain_text("does not answer")
    expect(page.locator("main")).not_to_contain_text("thinking")
    assert page.locator("#problem").bounding_box()["y"] > centre(page, "#undo")[1]
    page.click("#dismiss")
    with page.expect_request("**/api/reply"):
        page.click("#resume")
    expect(page.locator("#problem")).to_be_visible()
    page.unroute("**/api/reply")
    page.press("#retry", "Enter")
    expect(moves(page)).to_have_count(2)
    expect(page.locator(".square:focus")).to_be_visible()


def test_a_phone_shows_the_rules_from_the_top_and_readable_numbers(page, address):
    page.set_viewport_size({"width": 320, "height": 480})
    opened(page, f"{address}#board={'/'.join(Game(size=6).board)}", 0)
    # The number is found and measured in one step, since a redrawn board has new elements.
    pixels = page.evaluate("""() => {
        const text = document.querySelector(".number");
        return parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    }""")
    assert pixels > 11.5
    for _ in range(2):
        page.tap("#show-rules")
        expect(page.locator("#rules-title")).to_be_in_viewport(ratio=1)
        page.tap("#rules button")


def test_a_piece_is_dragged_by_mouse_and_by_finger(page, address):
    page.set_viewport_size(PHONE)
    opened(page, address + "#you=wb", 0)
    for end in (9, 7):  # the first is out of reach
        page.mouse.move(*centre(page, 4))
        page.mouse.down()
        page.mouse.move(*centre(page, end), steps=3)
        expect(page.locator(".ghost")).to_be_visible()
        page.mouse.up()
    expect(moves(page)).to_have_text(["4-7"])
    (x, y), (to_x, to_y) = centre(page, 16), centre(page, 12)
    path = [{"x": x + (to_x - x) * n / 4, "y": y + (to_y - y) * n / 4} for n in range(5)]
    touch = page.context.new_cdp_session(page)
    for kind, points in [("Start", path[:1]), *(("Move", [at]) for at in path[1:]), ("End", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(moves(page)).to_have_text(["4-7", "16-12"])


# Pasting and copying


def test_all_that_is_copied_can_be_pasted_and_the_python_runs(page, address):
    opened(page, address + GAME + "&ply=9&you=b&strength=6")
    elsewhere = re.sub(r"//[^/]*", "//another.example:1", page.url)
    record, prolog, call = (copied(page, f"#copy-{x}") for x in ("record", "prolog", "python"))
    assert Game.from_record(record).history == MOVES
    before = Game.from_record(MOVES[:9])
    assert before.move_to(python(call).stdout) in before.legal_moves
    position = f"#board={'/'.join(before.board)}&side=b&moves=&"
    for text, fields in [
        (prolog, position),
        (elsewhere, f"{GAME[1:]}&ply=9&you=b&strength=6&"),
        (call, position),
        (record.replace('"6"', '"0.5S"'), f"{GAME[1:]}&ply=10&you=b&strength=0.5s&"),
    ]:
        paste(page, text)
        expect(page).to_have_url(re.compile(fields))


def test_the_python_for_a_finished_game_runs_too(page, address):
    opened(page, f"{address}#board={FINISHED}", 0)
    assert python(copied(page, "#copy-python")).stdout == "w\n"


def test_each_paste_starts_afresh_and_takes_the_side_from_its_text(page, address):
    opened(page, address, 0)
    page.click("#show-paste")
    page.fill("#pasted", "www/--/bbb")
    page.select_option("#to-move", "w")
    page.click("#load")
    expect(page.locator(".square")).to_have_count(8)
    page.click("#show-paste")
    page.keyboard.insert_text(cli("solve", "w-w-/-w-/b-/-bw/b--b", "--side", "b").stdout)
    page.click("#load")
    expect(page).to_have_url(re.compile("#board=w-w-/-w-/b-/-bw/b--b&side=b&"))


def test_an_unstated_side_costs_one_click(page, address):
    opened(page, address, 0)
    page.click("#show-paste")
    page.fill("#pasted", "After White's turn:\nww-/w-/bbb")
    page.click("#load")
    expect(page.locator("#ask-side pre")).to_contain_text("w   w   .")
    page.click("#load-b")
    expect(page).to_have_url(re.compile("#board=ww-/w-/bbb&side=b&"))
    copied(page, "#copy-python")
    page.click("#new")
    expect(page.locator("#copied")).to_be_empty()


def test_a_refused_clipboard_leaves_the_text_to_be_copied_by_hand(page, address):
    page.add_init_script("navigator.clipboard.writeText = () => Promise.reject(new Error())")
    opened(page, address + GAME)
    page.click("#copy-record")
    expect(page.locator("#copied")).to_contain_text("Copy this:")
    game = Game.from_record(page.locator("#copied").inner_text().removeprefix("Copy this:"))
    assert (game.history, game.tags) == (MOVES, {"Human": "w", "Strength": "3"})


def test_an_address_of_version_1_opens_the_same_game(page, address):
    fields = (
        "#board=wwwww/----/---/--/---/----/bbbbb&side=b&moves=26-21,1-6,21-17"
        "&ply=1&you=wb&strength=2s&analysis=1"
    )
    opened(page, address + fields, 3)
    expect(page.locator("[aria-current=step]")).to_contain_text("26-21")
    expect(page.locator("#analyse")).to_be_checked()
    assert page.url == address + fields


# The page of `pyoska tree --steps`


# For each step: its words, its smallest text in pixels, and whether all is in sight and in its box.
STEPS = """() => steps.map(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const pixels = (text) =>
        parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1);
    const holds = (outer, inner) => {
        const [a, b] = [outer, inner].map((element) => element.getBoundingClientRect());
        const across = a.left <= b.left && b.right <= a.right;
        return !b.width || (across && a.top <= b.top && b.bottom <= a.bottom);
    };
    const inSight = (group) => holds(document.querySelector("main"), group);
    const inBox = (text) => holds(text.parentNode.querySelector("rect"), text);
    const step = {
        words: $("words").textContent,
        pixels: Math.min(...all("text, tspan, #words, #count, button").map(pixels)),
        fits: all("g").every(inSight) && all("rect ~ text").every(inBox),
    };
    dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    return step;
})"""
LECTURES = re.findall(
    r"^pyoska tree (.*) --steps", (ROOT / "docs/search.md").read_text("utf-8"), re.M
)


def lecture(page, folder, arguments):
    """Open the page of a tree on a projector, and go through its steps."""
    CliRunner().invoke(tree, [*shlex.split(arguments), "--steps", str(folder / "steps.html")])
    page.set_viewport_size({"width": 1280, "height": 720})
    page.set_content((folder / "steps.html").read_text("utf-8"))
    return page.evaluate(STEPS)


@pytest.mark.parametrize("arguments", LECTURES)
def test_the_manuals_lectures_fill_a_projector_with_large_text(page, tmp_path, arguments):
    steps = lecture(page, tmp_path, arguments)
    assert min(step["pixels"] for step in steps) >= 18
    assert all(step["fits"] for step in steps)
    assert page.evaluate("$('tree').getBBox().width") > 0.85 * 1280


@pytest.mark.parametrize(
    ("arguments", "on_the_tree", "sentences"),
    [
        ("--grundy 7", "(7)", ["Visit A (7),", "Visit B (1,6),", "the move from (7) to (1,6)."]),
        (
            "w--/-b/--w --depth 3",
            "= loss in 2",
            ["White is MAX.", "C (5-3) is worth a loss in 2 for MAX.", "chooses the move 1-4,"],
        ),
        ("w--/-b/--w --side b --width 1", "likely win", ["Black is MAX.", "a likely win for MAX"]),
    ],
)
def test_a_lecture_names_moves_piles_and_wins(page, tmp_path, arguments, on_the_tree, sentences):
    words = " ".join(step["words"] for step in lecture(page, tmp_path, arguments))
    assert [sentence for sentence in sentences if sentence not in words] == []
    expect(page.locator("#node-A")).to_contain_text(on_the_tree)
    assert "9999" not in words + page.text_content("#tree")


def test_the_steps_follow_prologs_search(page, tmp_path):
    words = [step["words"] for step in lecture(page, tmp_path, "--random 12345678")]
    visited = re.findall(r"^(?:Visit|The leaf) (\w)", "\n".join(words), re.MULTILINE)
    assert "".join(visited) == "ABEKLFMCGOPDISTJUV"
    assert [text for text in words if "Cut-off" in text] == [
        "Cut-off at F, since \u03b2 < \u03b1: MAX can get at least 17 here, but MIN can already "
        "hold MAX to 14 at B, so N cannot matter.",
        "Cut-off at C, since \u03b2 < \u03b1: MIN can hold MAX to 13 here, but MAX is already "
        "sure of 14 at A, so H cannot matter.",
    ]
    assert words[-1].startswith("A is worth 16.")
    expect(page.locator("#node-C")).to_have_text(
        re.compile("C: MIN ?\u2264 13\u03b1 = 14(, )?\u03b2 = 13")
    )
    expect(page.locator(".skipped")).to_have_count(4)
    page.click("#first")
    expect(page.locator(".skipped")).to_have_count(0)
