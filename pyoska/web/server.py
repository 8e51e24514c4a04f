"""The page, and the three questions that it asks. No game is kept here."""

import random
import socket
from collections.abc import Callable
from typing import Any

import flask
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from pyoska import bridge, engine
from pyoska.arguments import quoted, read_side
from pyoska.errors import GameOverError, InputError, NotSolvedError, OskaError
from pyoska.game import Turn
from pyoska.notation import MAX_TEXT, Rows, as_prolog, as_text, read_rows
from pyoska.results import describe, is_proven
from pyoska.strength import LARGEST_PERFECT_SIZE, Strength, read_strength

LARGEST_SIZE = 10
MOST_MOVES = 1_000
MOST_SECONDS = 3.0
SOLVER_SECONDS = 0.7
SMALL_SOLVER_SECONDS = 20.0  # for sizes 3 and 4, where only a crowded board takes over 2
ESTIMATE_SECONDS = 0.5

app = flask.Flask(__name__)


def listen(port: int) -> Any:
    """A waitress server on the loopback address, ready to `run`."""
    return create_server(
        app,
        sockets=[socket.create_server(("127.0.0.1", port))],
        threads=8,
        channel_request_lookahead=1,  # lets us see that a browser has stopped waiting
        max_request_body_size=16 * MAX_TEXT,
    )


@app.before_request
def refuse_foreign_hosts() -> None:
    if flask.request.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
        raise InputError("this server answers only to 127.0.0.1 and localhost")


@app.after_request
def keep_the_page_to_itself(response: flask.Response) -> flask.Response:
    response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


@app.errorhandler(OskaError)
def explain(error: OskaError) -> tuple[dict[str, str], int]:
    return {"error": str(error)}, 400 if isinstance(error, ValueError) else 503


@app.errorhandler(HTTPException)
def explain_http(error: HTTPException) -> tuple[dict[str, str], int]:
    return {"error": error.name}, error.code or 500


@app.get("/")
def page() -> flask.Response:
    return app.send_static_file("index.html")


@app.post("/api/<question>")
def answer(question: str) -> dict[str, Any]:
    if question not in QUESTIONS:
        flask.abort(404)
    try:
        body = flask.request.get_json(silent=True)
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise InputError("the request must be a JSON object, sent as application/json")
    gone = flask.request.environ.get("waitress.client_disconnected", lambda: False)
    with bridge.watching(lambda _nodes: gone() and flask.abort(408)):
        return QUESTIONS[question](body)


def _first_turn(body: dict[str, Any]) -> Turn:
    board = body.get("board")
    rows = read_rows(engine.start(body.get("size", 4)) if board is None else board)
    if len(rows[0]) > LARGEST_SIZE:
        raise InputError(f"the web board goes up to size {LARGEST_SIZE}; use pyoska play beyond")
    return Turn.at(rows, read_side(body.get("side", "w")))


def _live_turn(body: dict[str, Any]) -> Turn:
    if not (turn := _first_turn(body)).legal:
        raise GameOverError
    return turn


def _game(body: dict[str, Any]) -> dict[str, Any]:
    """Every position of a game, from its first board and its moves."""
    moves = body.get("moves", [])
    if not isinstance(moves, list) or len(moves) > MOST_MOVES:
        raise InputError(f"moves must be a list of at most {MOST_MOVES:,} moves")
    turns = [_first_turn(body)]
    for number, move in enumerate(moves, 1):
        try:
            turns.append(turns[-1].after(move if isinstance(move, str) else quoted(move)))
        except ValueError as error:
            raise InputError(f"move {number}: {error}") from None
    return {"positions": [_position(turn) for turn in turns]}


def _position(turn: Turn) -> dict[str, Any]:
    return {
        "board": as_text(turn.rows),
        "side": turn.side,
        "move": turn.last_move,
        "legal": list(turn.legal),
        "ending": turn.ending(),
        "prolog": f"oska({as_prolog(turn.rows)}, {turn.side}, 3, Move).",
        "python": f"pyoska.oska({list(turn.rows)}, {turn.side!r}, 3)",
    }


def _reply(body: dict[str, Any]) -> dict[str, Any]:
    """The engine's move."""
    turn = _live_turn(body)
    strength = read_strength(str(body.get("strength", "3")), len(turn.rows[0]))
    if strength.perfect:
        strength = Strength(time=SMALL_SOLVER_SECONDS, perfect=True)
    elif strength.depth or strength.time:
        strength = Strength(strength.depth, min(strength.time or MOST_SECONDS, MOST_SECONDS))
    return {"move": strength.choose(turn.rows, turn.side, random.Random())}


def _analysis(body: dict[str, Any]) -> dict[str, Any]:
    """Every move, best first: exact if the solver is quick, and otherwise from a short search."""
    turn = _live_turn(body)
    try:
        values, depth = _solved(turn.rows, turn.side), None
    except NotSolvedError:
        results = engine.analyse(turn.rows, turn.side, time=ESTIMATE_SECONDS)
        values, depth = {result.move: result.value for result in results}, results[0].depth
    ranked = sorted(values.items(), key=lambda pair: -pair[1])
    return {"depth": depth, "moves": [_verdict(*pair, depth is None) for pair in ranked]}


def _solved(rows: Rows, side: str) -> dict[str, int]:
    small = len(rows[0]) <= LARGEST_PERFECT_SIZE
    return engine.solve_moves(rows, side, time=SMALL_SOLVER_SECONDS if small else SOLVER_SECONDS)


def _verdict(move: str, value: int, exact: bool) -> dict[str, Any]:
    if is_proven(value):
        return {"move": move, "result": "win" if value > 0 else "loss", "text": describe(value)}
    if exact:
        return {"move": move, "result": "draw", "text": "draws"}
    return {"move": move, "result": None, "text": f"{describe(value)} (estimate)"}


QUESTIONS: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {
    "game": _game,
    "reply": _reply,
    "analysis": _analysis,
}
