import mimetypes
import socket

import pytest
from support import AFTER, FINISHED, START, assert_refused, cli

from pyoska.web.server import app

client = app.test_client()


def test_a_game_is_replayed_from_its_moves():
    first, second = client.post("/api/game", json={"moves": ["4-7"]}).json["positions"]
    assert (first["board"], len(first["legal"])) == (START, 6)
    assert (second["board"], second["side"], second["move"]) == (AFTER, "b", "4-7")


def test_size_4_is_analysed_exactly():
    found = client.post("/api/analysis", json={"board": START}).json
    assert (found["depth"], found["moves"][0]["text"]) == (None, "wins in 21")
    assert {m["move"] for m in found["moves"] if m["result"] == "loss"} == {"2-5", "3-7"}


def test_a_large_board_gets_estimates():
    found = client.post("/api/analysis", json={"size": 10}).json
    assert len(found["moves"]) == 18
    assert all(m["result"] is None and "estimate" in m["text"] for m in found["moves"])


def test_thinking_is_bounded(monkeypatch):
    monkeypatch.setattr("pyoska.web.server.MOST_SECONDS", 0.2)
    assert "-" in client.post("/api/reply", json={"size": 10, "strength": "999"}).json["move"]


@pytest.mark.parametrize(
    ("question", "body", "cause"),
    [
        ("game", [], "JSON object"),
        ("game", {"board": "wwww/---/--/---/bbb"}, "row 5 has 3 squares"),
        ("game", {"board": {"a": 1}}, "a board is text or a list"),
        ("game", {"size": 11}, "up to size 10"),
        ("game", {"side": 1}, "side must be"),
        ("game", {"moves": ["4-7", "4-7"]}, "Rule 1: Black has no piece on 4"),
        ("game", {"moves": [None]}, "None is not a move"),
        ("game", {"moves": ["4-7"] * 1001}, "at most 1,000"),
        ("reply", {"board": FINISHED}, "game is over"),
        ("analysis", {"board": FINISHED}, "game is over"),
        ("reply", {"strength": []}, "a strength is"),
        ("reply", {"size": 6, "strength": "perfect"}, "perfect play"),
        ("reply", {"moves": ["4-8"]}, "Rule 1: the piece on 4 cannot reach 8"),
        ("players", {"you": ["w"]}, "you must be"),
        ("paste", {"text": 1}, "text is missing"),
        ("paste", {"text": "1. 4-7 16-12 2. 4-7"}, "move 2 for White"),
        ("paste", {"text": "Board:\nwww\n-\nbbb"}, "row 2 has 1 square"),
        ("paste", {"text": "http://localhost:1/"}, "holds no game"),
    ],
)
def test_bad_input_is_a_clear_400(question, body, cause):
    response = client.post(f"/api/{question}", json=body)
    assert response.status_code == 400
    assert cause in response.json["error"]


@pytest.mark.parametrize(
    ("size", "you", "refused"), [(4, "b", False), (5, "b", True), (6, "w", True), (6, "wb", False)]
)
def test_perfect_play_is_promised_only_for_the_engines_side(size, you, refused):
    answer = client.post("/api/players", json={"size": size, "you": you, "strength": "perfect"})
    assert "perfect play" in answer.json["error"] if refused else answer.json == {}


@pytest.mark.parametrize(
    ("text", "chosen", "side"),
    [
        ("oska([[w,w,w],[0,0],[b,b,b]], b, 3, Move).", "", "b"),
        ("oska([[w,w,w],[0,0],[b,b,b]], b, 3, Move).", "w", "w"),
        ("oskaplayer('www/--/bbb', 'Black', 2)", "", "b"),
        ('oska_x1y2 ["www","--","bbb"] \'b\' 2', "b", "b"),
        ("[['w','w','w'],['-','-'],['b','b','b']]", "", "w"),
        ("www/--/bbb", "b", "b"),
    ],
)
def test_a_pasted_call_says_who_is_to_move(text, chosen, side):
    answer = client.post("/api/paste", json={"text": text, "side": chosen}).json
    assert answer == {"board": "www/--/bbb", "side": side, "moves": ""}


def test_a_record_against_a_program_opens_and_names_it():
    answer = client.post("/api/paste", json={"text": '[Side "w"][Strength "mine.py"] 4-7'}).json
    assert (answer["moves"], answer["strength"], answer["opponent"]) == ("4-7", "", "mine.py")


def test_the_systems_file_types_are_not_asked(monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    for path, kind in {
        "/": "html",
        "/static/app.js": "javascript",
        "/static/style.css": "css",
    }.items():
        with client.get(path) as response:
            assert response.mimetype == f"text/{kind}"


def test_only_json_is_taken_so_that_no_other_sites_form_can_post():
    assert client.post("/api/game", data="{}", content_type="text/plain").status_code == 400


@pytest.mark.parametrize(
    ("host", "status"),
    [("127.0.0.1:80", 200), ("example.com", 400), ("localhost.example.com", 400)],
)
def test_foreign_hosts_are_refused(host, status):
    with client.get("/", headers={"Host": host}) as response:
        assert response.status_code == status


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert_refused(done, "cannot listen on port")
