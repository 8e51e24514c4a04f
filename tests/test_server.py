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


def test_thinking_is_bounded():
    assert "-" in client.post("/api/reply", json={"size": 10, "strength": "999"}).json["move"]


@pytest.mark.parametrize(
    ("question", "body", "cause"),
    [
        ("game", [], "JSON object"),
        ("game", {"board": "wwww/---/--/---/bbb"}, "row 5 has 3 squares"),
        ("game", {"board": {"a": 1}}, "a board is text or a list"),
        ("game", {"size": 11}, "up to size 10"),
        ("game", {"side": 1}, "side must be"),
        ("game", {"moves": ["4-7", "4-7"]}, "move 2: Black has no piece on 4"),
        ("game", {"moves": [None]}, "move 1"),
        ("game", {"moves": ["4-7"] * 1001}, "at most 1,000"),
        ("reply", {"board": FINISHED}, "game is over"),
        ("reply", {"strength": []}, "a strength is"),
        ("reply", {"size": 5, "strength": "perfect"}, "only for sizes 3 and 4"),
    ],
)
def test_bad_input_is_a_clear_400(question, body, cause):
    response = client.post(f"/api/{question}", json=body)
    assert response.status_code == 400
    assert cause in response.json["error"]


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
