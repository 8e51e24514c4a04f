"""The web board's address, read as a game."""

import re
from urllib.parse import quote

import pytest

from pyoska import Game, InputError

VERSION_1 = (
    "http://127.0.0.1:8322/#board=wwww/---/--/---/bbbb&side=b&moves=16-12,2-6,12-9,6x12"
    "&ply=1&you=wb&strength=perfect&analysis=0"
)
MOVES = ["16-12", "2-6", "12-9", "6x12"]


@pytest.mark.parametrize(
    "text",
    [
        VERSION_1,
        VERSION_1.partition("8322/")[2],
        VERSION_1.replace("http://127.0.0.1:8322", "lab.example/oska"),
        f"\ufeffLook at <{VERSION_1}>.\r\n",
        f"[{VERSION_1}]({VERSION_1})",
        f"Was {VERSION_1.partition('&ply')[0].replace('&moves', '&you=wb&moves')}. Any good?",
        quote(VERSION_1, safe=":#&="),
        VERSION_1.replace("&", "&amp;"),
    ],
)
def test_an_address_of_version_1_is_read_whole(text):
    game = Game.from_record(text)
    strength = {"Strength": "perfect"} if "strength=" in text else {}
    assert (game.history, game.tags) == (MOVES, {"Human": "wb"} | strength)
    assert game.board == ["w-ww", "---", "--", "--w", "bbb-"]


@pytest.mark.parametrize("board", ["www/--/bbb.", "www/../bb.", "www/../bb..", "www/--/bb-!"])
def test_a_full_stop_after_an_address_is_no_square(board):
    assert Game.from_record(f"See #board={board}") == Game(board[:10])


def test_a_record_may_cite_an_address():
    game = Game.from_record(f'[Game "Oska"]\n[Site "{VERSION_1}"]\n1. 4-7 *')
    assert game.history == ["4-7"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION_1.replace("2-6,", "2-6,\n"), "cuts the address in two"),
        (VERSION_1.replace("&moves", "\n&moves"), "cuts the address in two"),
        (VERSION_1.replace("&moves", "&mo\nves"), "cuts the address in two"),
        (VERSION_1 + "\n#moves=4-7", "more than one address"),
        (VERSION_1.replace("wwww", "www"), "in the address, row 1 has 3 squares"),
        (VERSION_1.replace("2-6", "2-9"), "move 2 for White (ply 2)"),
        ("#moves=5-9,26-21", "White has no piece on 5"),
        ("http://127.0.0.1:8322/", "holds no game"),
    ],
)
def test_a_bad_address_is_explained(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Game.from_record(text)
