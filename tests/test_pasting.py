"""What our own commands print, pasted into the web board."""

import random
import re

import pytest
from click.testing import CliRunner
from support import ROOT

from pyoska import Game
from pyoska.cli import pyoska
from pyoska.crosscheck import seeded_positions
from pyoska.web.server import app

POSITIONS = [Game(rows, side) for rows, side in seeded_positions([3, 4, 5, 9], 16, seed=1)] + [
    Game("-w--/w--/--/b--/-bw-", "b"),  # Its analysis has more moves than other words.
    Game("----/-b-/--/-w-/-ww-", "w"),  # White must pass.
    Game("---/b-/w-b", "b"),
]


def printed(*arguments, columns=80, typed=None):
    done = CliRunner().invoke(pyoska, arguments, input=typed, env={"COLUMNS": str(columns)})
    assert done.exit_code == 0, done.exception
    return done.stdout


def position(game):
    return "/".join(game.board), "--side", game.side


def pasted(text):
    """The game that the page opens, or the words of its refusal."""
    answer = app.test_client().post("/api/paste", json={"text": text}).json
    if "drawing" in answer:
        return "who is to move"
    return answer.get("error") or Game.from_record(
        re.findall("[^,]+", answer["moves"]), answer["board"], answer["side"]
    )


@pytest.mark.parametrize("game", [game for game in POSITIONS if not game.outcome], ids=repr)
def test_a_command_gives_the_position_that_it_was_asked_about_or_a_reason(game):
    small = len(game.board[0]) < 5
    drawing = [("move",), ("analyse", "--depth", "9" if small else "2"), ("explain",), ("play",)]
    for command in drawing + [("solve",), ("solve", "--no-distance")] * small:
        for columns in (80, 20):
            text = printed(*command, *position(game), columns=columns)
            opened = pasted(text)
            assert opened == Game.from_record(opened.history, game.board, game.side), text
            assert command == ("play",) or opened == game == pasted(text.replace("\n", "\r\n"))
    lower_half = printed("move", *position(game)).partition("\n\n")[2]
    as_json = [(name, "--json") for name in ["moves", "move", "analyse"] + ["solve"] * small]
    for text in [lower_half, *(printed(*ask, *position(game)) for ask in [("moves",), *as_json])]:
        opened = pasted(text)  # These show only later boards. Nobody moves on a finished one.
        if isinstance(opened, Game):
            assert opened.outcome, text
        else:
            assert re.search("more than one board|who is to move", opened), text
    for command in ("tree", "perft"):
        assert "holds no board" in pasted(printed(command, "--depth", "1", *position(game)))


def test_a_letter_gives_the_position_of_its_example():
    letter = re.search(r"== mine.py.*?```", (ROOT / "docs/checking.md").read_text(), re.DOTALL)[0]
    board, side = re.search(r"Try: oskaplayer\((.*), '(.)'", letter).groups()
    assert pasted(letter) == Game(board, side)


def whole_game(seed, board):
    """A random game, and all that the terminal prints when two people play it."""
    rng, game = random.Random(seed), Game(board)
    while not game.outcome:
        game.push(rng.choice(game.legal_moves))
    typed = "\n".join(move for move in game.history if move != "pass")
    return game, printed("play", board, "--as", "both", typed=typed)


def screens(text):
    """The text from each line that was typed, up to and with the next prompt."""
    parts = re.split(r"^((?:White|Black)> )", text, flags=re.MULTILINE)
    return ["".join(parts[at : at + 3]) for at in range(1, len(parts), 2)]


def test_every_screen_of_a_terminal_game():
    last_movers = set()
    for seed, size in enumerate([3, 3, 4, 4, 4, 5]):
        game, text = whole_game(seed, "/".join(Game(size=size).board))
        *earlier, last = screens(text)
        assert pasted(text) == pasted(last) == game
        assert pasted(last.partition("[Game")[0].partition("\n")[2]).board == game.board
        last_movers.add(last[0])
        for screen in reversed(earlier):
            game.pop()
            while game.legal_moves == ["pass"]:
                game.pop()
            assert pasted(screen) == Game(game.board, game.side)
    assert last_movers == {"W", "B"}


def test_the_last_screen_has_the_first_board_and_the_opponent():
    game, text = whole_game(0, "-w-w/w--/--/b--/-bb-")
    assert pasted(text) == pasted(screens(text)[-1]) == game
    text = printed("play", "--as", "b", "--strength", "2", typed="quit")
    fields = app.test_client().post("/api/paste", json={"text": text}).json
    assert (fields["you"], fields["strength"]) == ("b", "2")


def test_a_given_side_holds_for_a_record_or_the_conflict_is_named():
    def paste(text):
        return app.test_client().post("/api/paste", json={"text": text, "side": "b"}).json

    assert paste(Game().record())["side"] == "b"
    assert "White moved first" in paste(Game.from_record("4-7").record())["error"]


@pytest.mark.parametrize("text", ["4-7", "{a b} 1. 4 - 7", "['4-7']"])
def test_a_bare_list_of_moves_is_a_game(text):
    assert pasted(text).history == ["4-7"]
