"""The page, and the questions that it asks. No game is kept here."""

import random
import socket
from collections.abc import Callable, Iterator
from typing import Any

import flask
from waitress.server import create_server

from pyoska import api, bridge
from pyoska.classroom.players.opponents import LARGEST_PERFECT_SIZE, Opponent, read_opponent
from pyoska.errors import GameOverError, InputError, NotSolvedError, OskaError, UnstatedSideError
from pyoska.game import Game
from pyoska.notation import records
from pyoska.notation.arguments import MAX_TEXT, read_side
from pyoska.notation.boards import as_text
from pyoska.results import describe, is_proven
from pyoska.sides import SIDE_NAMES

LARGEST_SIZE = 10
MOST_MOVES = 1_000
MOST_SECONDS = 3.0
SOLVER_SECONDS = 0.7
SMALL_SOLVER_SECONDS = 20.0  # for sizes 3 and 4, where only a crowded board takes over 2
ESTIMATE_SECONDS = 0.5

# Flask would ask the system for these. Windows may call a script text/plain, which no browser runs.
TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}

Json = dict[str, Any]

app = flask.Flask(__name__, static_folder=None)
app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]


def listen(port: int) -> Any:
    """A waitress server on the loopback address, ready to `run`."""
    return create_server(
        app,
        sockets=[socket.create_server(("127.0.0.1", port))],
        threads=8,
        channel_request_lookahead=1,  # lets us see that a browser has stopped waiting
        max_request_body_size=16 * MAX_TEXT,
    )


@app.after_request
def keep_the_page_to_itself(response: flask.Response) -> flask.Response:
    response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


@app.errorhandler(OskaError)
def explain(error: OskaError) -> tuple[dict[str, str], int]:
    return {"error": str(error)}, 400 if isinstance(error, ValueError) else 503


@app.get("/")
@app.get("/static/<name>")
def page(name: str = "index.html") -> flask.Response:
    return flask.send_from_directory("static", name, mimetype=TYPES.get(name.rpartition(".")[2]))


@app.post("/api/<question>")
def answer(question: str) -> Json:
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


def _replay(body: Json) -> Iterator[Game]:
    """The game of a request, as it stands at first and after each of its moves."""
    moves = body.get("moves", [])
    if not isinstance(moves, list) or len(moves) > MOST_MOVES:
        raise InputError(f"moves must be a list of at most {MOST_MOVES:,} moves")
    game = Game(body.get("board"), body.get("side"), size=body.get("size"))
    if len(game.board[0]) > LARGEST_SIZE:
        raise InputError(f"the web board goes up to size {LARGEST_SIZE}; use pyoska play beyond")
    yield game
    for move in moves:
        game.push(move)
        yield game


def _played(body: Json) -> tuple[Game, str, Opponent]:
    """The game after its last move, the sides that people play, and the engine's strength."""
    *_, game = _replay(body)
    if (people := body.get("you", "w")) not in ("w", "b", "wb"):
        raise InputError("you must be w, b or wb")
    return game, people, read_opponent(str(body.get("strength", "3")))


def _position(game: Game) -> Json:
    return {
        "board": as_text(game.board),
        "side": game.side,
        "move": game.history[-1] if game.history else None,
        "legal": game.legal_moves,
        "ending": game.outcome and str(game.outcome),
        "winner": game.outcome and game.outcome.winner,
    }


def _paste(body: Json) -> Json:
    """A pasted board, record or address, as the fields of an address, or a board to ask about."""
    text, side = body.get("text"), body.get("side") or None
    if not isinstance(text, str):
        raise InputError("the pasted text is missing")
    try:
        is_record = records.is_record(text)
        game = Game.from_record(text, side=side) if is_record else Game(text, side)
    except UnstatedSideError as unstated:
        return {"drawing": str(Game(unstated.board))}
    rows, first = game.beginning()
    if side and read_side(side) != first and game.history:
        advice = "choose As pasted for the side to move"
        raise InputError(f"{SIDE_NAMES[first]} moved first in this game; {advice}")
    first = read_side(side or first)
    fields = {"board": as_text(rows), "side": first, "moves": ",".join(game.history)}
    fields |= {"you": game.tags["Human"]} if "Human" in game.tags else {}
    if strength := game.tags.get("Strength"):
        try:
            fields["strength"] = str(read_opponent(strength))
        except InputError:  # The record was of a game against someone's program.
            fields |= {"strength": "", "opponent": strength}
    return (records.address_in(text) or {}) | fields


def _record(body: Json) -> Json:
    game, people, strength = _played(body)
    game.tags = {"Human": people, "Strength": str(strength)}  # as `pyoska play` saves them
    return {"record": game.record()}


def _check_players(body: Json) -> Json:
    """Refuse a game in which the engine cannot play its side at the strength that was chosen."""
    game, people, strength = _played(body)
    for side in "" if game.outcome else "wb".replace(people, ""):
        strength.require_can_play(game, side)
    return {}


def _reply(body: Json) -> Json:
    """The engine's move."""
    game, _, strength = _played(body)
    if game.outcome:
        raise GameOverError
    strength.require_can_play(game, game.side)
    if strength.perfect:
        strength = Opponent(time=SMALL_SOLVER_SECONDS, perfect=True)
    elif strength.depth or strength.time:
        strength = Opponent(strength.depth, min(strength.time or MOST_SECONDS, MOST_SECONDS))
    return {"move": strength.choose(game, random.Random())}


def _analysis(body: Json) -> Json:
    """Every move, best first: exact if the solver is quick, and otherwise from a short search."""
    game, depth = _played(body)[0], None
    seconds = SMALL_SOLVER_SECONDS if len(game.board[0]) <= LARGEST_PERFECT_SIZE else SOLVER_SECONDS
    try:
        values = api.solve_moves(game.board, game.side, time=seconds)
    except NotSolvedError:
        results = api.analyse(game.board, game.side, time=ESTIMATE_SECONDS)
        values, depth = {result.move: result.value for result in results}, results[0].depth
    ranked = sorted(values.items(), key=lambda pair: -pair[1])
    return {"depth": depth, "moves": [_verdict(*pair, depth is None) for pair in ranked]}


def _verdict(move: str, value: float, exact: bool) -> Json:
    if is_proven(value):
        return {"move": move, "result": "win" if value > 0 else "loss", "text": describe(value)}
    if exact:
        return {"move": move, "result": "draw", "text": "draws"}
    return {"move": move, "result": None, "text": f"{describe(value)} (estimate)"}


QUESTIONS: dict[str, Callable[[Json], Json]] = {
    "game": lambda body: {"positions": [_position(game) for game in _replay(body)]},
    "paste": _paste,
    "record": _record,
    "players": _check_players,
    "reply": _reply,
    "analysis": _analysis,
}
