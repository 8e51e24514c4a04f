import copy
import random
import re

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AFTER, START

import pyoska
from pyoska.crosscheck import scattered
from pyoska.notation import boards as notation
from pyoska.notation.rows import row_lengths

BOXED = """
 ---------------
| W | W | W |   |
 ---------------
  |   |   | W |
   -----------
    |   |   |
   -----------
  |   |   |   |
 ---------------
| B | B | B | B |
 ---------------
"""
SPELLINGS = [
    AFTER,
    BOXED,
    "Move = [[w, w, w, 0], [0, 0, w], [0, 0], [0, 0, 0], [b, b, b, b]].",
    "```text\nwww-\n--w\n--\n---\nbbbb\n```\n",
    "WWW0/00W/00/000/BBBB",
    "www. / ..w / .. / ___ / bbbb",
    "www-\n--w\n--\n---\nbbbb\n",
    "\ufeff  w w w -\r\n\r\n   - - w\r\n    - -\r\n   - - -\r\n  b b b b\r\n",
    "w\tw\tw\t0\n0\t0\tw\n0\t0\n0\t0\t0\nb\tb\tb\tb",
    "w\u00a0w\u00a0w\u00a0-/--w/--/---/bbbb",
    "w,w,w,0\n0,0,w\n0,0\n0,0,0\nb,b,b,b",
    "[[w,w,w,0],[0,0,w],[0,0],[0,0,0],[b,b,b,b]].",
    "[[w w w 0][0 0 w][0 0][0 0 0][b b b b]]",
    "[www-, --w, --, ---, bbbb]",
    "['www-', '--w', '--', '---', 'bbbb',]",
    "('www-', '--w', '--', '---', 'bbbb')",
    "[\u2018www-\u2019,\u2018--w\u2019,\u201c--\u201d,\u2019---\u2019,\u2018bbbb\u2019]",
    '[["w","w","w",0],\n [0,0,"w"],\n [0,0],\n [0,0,0],\n ["b","b","b","b"]]',
    f'"{AFTER}"',
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_text_is_read_as_people_write_it(text):
    assert notation.as_text(notation.read_rows(text)) == AFTER


def test_a_board_may_be_an_array():
    rows = START.split("/")
    nested = notation.as_nested(rows)
    assert pyoska.oska(numpy.array(rows), "w", 3) == AFTER.split("/")
    for board in (numpy.array(nested, dtype=object), [numpy.array(row) for row in nested]):
        assert pyoska.oska(board, "w", 3) == notation.as_nested(AFTER.split("/"))
    with pytest.raises(pyoska.InputError, match="row 1, square 1 is 1"):
        pyoska.outcome(numpy.ones((3, 3), dtype=int))


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("[[w w w w][0 0 0][0 0][0 0 0][b b b]]", "row 5 has 3 squares and needs 4"),
        ("www/---/--/---/bbbb", "row 1 has 3 squares and needs 4"),
        ("wwww/---/---/bbbb", "size 4 needs 5 rows, not 4"),
        ("wwww/-x-/--/---/bbbb", "row 2, square 2 is 'x'"),
        ("wwww/\u2014/--/---/bbbb", "row 2, square 1 is '\u2014'"),
        ("[[w,w,w],[0,,0],[b,b,b]]", "row 2, square 2 is ''"),
        ("[[w,w,w],[00],[b,b,b]", "do not pair up"),
        ("[[w,w,w],[0,0],[b,b,b]],[b,b]]", "do not pair up"),
        ("[[w,w,w],[[0,0]],[b,b,b]]", "row 1, square 1 is '[[w'"),
        ("|w|w|w|\n| |\n|b|b|b|", "row 2 has 0 squares and needs 2"),
        ("|w|w|w|\n| |w\n|b|b|b|", "row 2, square 1 is ''"),
        ("---/--/---", "no pieces"),
        ("www -- bbb", "put / or a new line between its rows"),
        (" ", "the text is empty"),
        pytest.param(START + " " * 70_000, "64 KiB", id="long"),
        pytest.param(["w"] * 10**6, "not 1000000", id="many rows"),
        ([["w"] * 3, [0, False], ["b"] * 3], "row 2, square 2 is False"),
        ([["w"] * 3, [0, None], ["b"] * 3], "row 2, square 2 is None"),
        ([["w"] * 3, 0, ["b"] * 3], "row 2 must be a string or a list"),
        (None, "a board is text or a list of rows"),
        (b"www/--/bbb", "a board is text or a list of rows"),
    ],
)
def test_a_bad_board_gets_one_line_with_its_cause(board, message):
    with pytest.raises(pyoska.InputError, match=re.escape(message)):
        pyoska.moves(board, "w")


@pytest.mark.parametrize("game", [pyoska, pyoska.reference])
@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("W W W W\n0 0 0\n0 0\n0 0 0\nB B B B", AFTER),
        (("WWWW", "...", "00", "___", "bbbb"), AFTER.split("/")),
        (
            [list(row) for row in START.split("/")],
            [["w", "w", "w", 0], [0, 0, "w"], [0, 0], [0, 0, 0], ["b", "b", "b", "b"]],
        ),
    ],
)
def test_a_board_comes_back_in_its_own_notation_and_is_not_changed(game, board, expected):
    before = copy.deepcopy(board)
    assert game.oska(board, "White", 3) == expected
    assert board == before


@given(st.integers(3, 26), st.integers())
def test_notations_round_trip(size, seed):
    rows = scattered(random.Random(seed), size, size)
    nested = notation.as_nested(rows)
    for board in (
        nested,
        str(nested),
        str(list(rows)),
        notation.as_text(rows),
        notation.as_prolog(rows),
        str(pyoska.Game(rows)),
    ):
        assert notation.read_rows(board) == rows


@given(
    st.sampled_from(SPELLINGS),
    st.integers(0, 200),
    st.integers(0, 3),
    st.text("wb0-[]()',|/ \n\"x", max_size=4) | st.text(max_size=3),
)
def test_damaged_text_is_a_board_or_one_line(text, at, cut, extra):
    at %= len(text)
    try:
        rows = notation.read_rows(text[:at] + extra + text[at + cut :])
    except pyoska.InputError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert [len(row) for row in rows] == row_lengths(len(rows[0]))


@given(st.recursive(st.none() | st.integers() | st.text() | st.floats(), st.lists))
def test_arbitrary_values_are_refused(value):
    with pytest.raises(pyoska.InputError):
        notation.read_rows(value)
