"""Boards inside what programs and top levels print."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AFTER, START, assert_refused, cli, cli_json, prolog

from pyoska import Game, InputError
from pyoska.crosscheck import scattered
from pyoska.notation.arguments import MAX_TEXT
from pyoska.notation.boards import as_nested, as_prolog, as_text, read_rows


def draw(rows):
    """The rows are centred, and may be mistyped."""
    return ["   ".join(row.replace("-", ".")).center(4 * len(rows[0]) - 3) for row in rows]


def side_by_side(boards):
    columns = [[title, *draw(board.split("/"))] for title, board in boards.items()]
    return "\n".join("".join(cell.ljust(19) for cell in row) for row in zip(*columns, strict=True))


def lines(rows):
    return "\n".join(map(str, rows))


def boxed(rows):
    rule = "+---" * len(rows[0]) + "+"
    return lines([rule, *(f"| {' | '.join(row.replace('-', ' '))} |\n{rule}" for row in rows)])


STYLES = {
    "slashes": as_text,
    "spaced slashes": " / ".join,
    "lines": lines,
    "drawing": lambda rows: lines(draw(rows)),
    "print each row": lambda rows: lines(map(list, rows)),
    "print each tuple": lambda rows: lines(map(tuple, rows)),
    "writeln each row": lambda rows: lines(f"[{','.join(r)}]".replace("-", "0") for r in rows),
    "write each row": lambda rows: "".join(f"[{','.join(row)}]" for row in rows),
    "show each row": lambda rows: lines(f'"{row}"' for row in rows),
    "strings": lambda rows: str(list(rows)),
    "tuple": lambda rows: str(tuple(rows)),
    "pprint": lambda rows: str(as_nested(rows)).replace("], ", "],\n "),
    "prolog": as_prolog,
    "bars": lambda rows: lines(map(" | ".join, rows)),
    "trailing bars": lambda rows: lines("|".join(row) + "|" for row in rows),
    "walls": lambda rows: lines(f"|{row}|" for row in rows),
    "boxed": boxed,
    "box characters": lambda rows: boxed(rows).replace("|", "\u2502").replace("-", "\u2500"),
    "from 0": lambda rows: lines(f"{n} {' '.join(row)}" for n, row in enumerate(rows)),
    "from 1": lambda rows: lines(f"{n}. {row}" for n, row in enumerate(rows, 1)),
    "counting down": lambda rows: lines(f"{len(rows) - n} {row}" for n, row in enumerate(rows)),
    "coloured": lambda rows: lines(row.replace("w", "\x1b[1mw\x1b[0m") for row in rows),
}
FRAMES = [
    "@",
    "Board:\n@",
    "Best move: @",
    "@\ntrue.",
    "@\nScore = 0.",
    "Turn: w\n@\nTime: 0.002s",
    "@\n\nYes\n?- ",
    "White's move (depth 3)\n@\nScore: -100\nTime: 0.004\nNext: b\n0",
    "--- Board 1 ---\n@\n===========",
    "------------------------------\n@\n------------------------------",
    "Result\n------------------------------\nWhite to move\n@",
    "In [3]: show(board)\nOut[3]:\n@",
    "*Main> mapM_ putStrLn it\n@\n(0.01 secs, 80,000 bytes)\n*Main> ",
    "$ python3 ./a/b/oska.py\n@\nNone\n$ ",
    "   0 1 2 3\n@",
    "It prints this:\r\n```\r\n@\r\n```\r\nIs that right?",
]
ROWS = AFTER.split("/")
PROLOG = as_prolog(ROWS)
CUT = "[[w, w, w, w, 0], [0, 0, 0, w], [0, 0, 0], [0, 0], [0, 0, 0], [0, 0, 0|...], [b, b|...]]"
boards = st.builds(
    lambda size, seed: scattered(random.Random(seed), size, size),
    st.integers(3, 9),
    st.integers(),
)


@pytest.mark.parametrize("style", STYLES)
def test_every_style_is_read_in_every_frame(style):
    for board in (AFTER, "---/wb/---", "-----/w---/---/--/-b-/----/-----"):
        for frame in FRAMES:
            text = frame.replace("@", STYLES[style](board.split("/")))
            assert as_text(read_rows(text)) == board, text


@pytest.mark.parametrize(
    "text",
    [
        f"Move = {PROLOG} ;\nfalse.",
        f"Move = {PROLOG},\nScore = 0,\nLine = [4-7, 16-12, 7-9|...].",
        f"oska({PROLOG}, w, 3, Move).",
        f"?- oska_print({PROLOG}).\n{lines(draw(ROWS))}\ntrue.",
        f"import pyoska\nprint(pyoska.oska({ROWS}, 'w', 3))",
        f"(-100, {ROWS})",
        f"[{ROWS}]",
        f"SearchResult(board={ROWS}, move='4-7', value=0, line=('10-11', '10-20'), depth=3)",
        f'{{"board": "{AFTER}", "move": "4-7"}}',
        'ghci> it\nJust ["www-","--w","--","---","bbbb"]\nit :: Maybe [String]',
        f"4-7      {AFTER}",
        f"The board is {AFTER}.",
        f"bob@web:~/a/b$ ./oska\n{lines(ROWS)}\nbob@web:~/a/b$",
        f"pyoska move {AFTER} --side b",
        f"I can't see why it's `{AFTER}`, and not better.",
    ],
)
def test_a_board_inside_a_query_or_an_answer(text):
    assert as_text(read_rows(text)) == AFTER


STATED = ["Black to move", "Black to move:", "b to play", "B\u2019s turn", "Turn: b", "SIDE: black"]
UNSTATED = [
    *("After White's turn:", "After Black's turn:", "Player b moved:", "Black's move:", "(b)"),
    *("White moved. Black to move next", "Previous turn: black", "Best move:", "4-7", "true."),
    *("White's turn  is over", "Turn: w  Next: b"),
    *("Black to move\nWhite to move", ">>> oskaplayer(board, 'b', 3)"),
]


@pytest.mark.parametrize(
    ("text", "side"),
    [
        *((text, "w") for text in (AFTER, PROLOG + ".", boxed(ROWS), STYLES["from 0"](ROWS))),
        *((f"{words}\n{board}", "b") for words in STATED for board in (lines(ROWS), PROLOG)),
        *((f"{words}\n{board}", None) for words in UNSTATED for board in (lines(ROWS), PROLOG)),
        (f"{lines(ROWS)}\nBlack\u00a0to\u00a0move", "b"),
        (f"oskaplayer({ROWS}, side='B', depth=3)", "b"),
        (f"oskaplayer({tuple(ROWS)}, 'b', 3)", "b"),
        (f"pyoska.oska('{AFTER}', 'black', 3)", "b"),
        (f"oska({PROLOG} , b, 3, M).", "b"),
        (f"Black to move\noska({PROLOG}, w, 3, M).", None),
        (f"({ROWS}, 'b')", None),
        (f"show({ROWS}, last_mover='w')", None),
        (f"oska_move({PROLOG}, B, Next).", None),
    ],
)
def test_a_side_is_stated_exactly_or_else_asked_for(text, side):
    if side:
        assert Game(text).side == side
    else:
        with pytest.raises(InputError, match="who is to move"):
            Game(text)
    assert Game(text, "w").side == "w"


@given(boards, boards, *[st.sampled_from(list(STYLES))] * 2, st.sampled_from(["\nAfter:\n", "\n"]))
def test_of_two_boards_neither_is_picked(one, other, style, other_style, between):
    if one != other:
        with pytest.raises(InputError):
            read_rows(STYLES[style](one) + between + STYLES[other_style](other))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("between", ["\nAfter:\n", "\n\n", "\n--------------------\n"])
def test_two_boards_are_called_so(style, between):
    with pytest.raises(InputError, match=r"more than one board|rows, not"):
        read_rows(STYLES[style](START.split("/")) + between + STYLES[style](ROWS))


@given(boards, st.sampled_from(list(STYLES)), st.sampled_from(FRAMES), st.data())
def test_a_mistyped_row_is_never_passed_over(board, style, frame, data):
    rows = list(board)
    ends = data.draw(st.booleans())  # without both its end rows, a board is a smaller board
    for at in (0, -1) if ends else [data.draw(st.integers(0, len(rows) - 1))]:
        row = rows[at]
        rows[at] = data.draw(st.sampled_from([row[1:], row + "w", "x" + row[1:], "o" * len(row)]))
    for before in ("", f"Before: {START}\n"):
        with pytest.raises(InputError):
            read_rows(before + frame.replace("@", STYLES[style](rows)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Move = {CUT}.", "cut the list short with |..."),
        (f"?- oska({PROLOG}, w, 3, M).\nM = {CUT}.", "cut the list short with |..."),
        (f"?- oska({as_prolog(START.split('/'))}, w, 3, M).\nM = {PROLOG}.", "2 boards"),
        (str([ROWS, START.split("/"), ["www", "--", "bbb"]]), "3 boards"),
        (side_by_side({"Before": START, "After": AFTER}), "rows, not 5"),
        ("Board:\nwww-\nhello\n--\n---\nbbbb\ntrue.", "row 2, square 1 is 'h'"),
        ("Board:\nwww-\n--w\n--\n---\nbbxb\ntrue.", "row 5, square 3 is 'x'"),
        ("Board:\nwww-\n--w\n--\n---\nbbbb\nbbbb", "needs 5 rows, not 6"),
        ("Board:\n---\n--\n---", "no pieces"),
        ("[w,w,w,0]\n[0,0,w]\n[0,0]\n[0,0]\n[b,b,b,b]", "row 4 has 2 squares and needs 3"),
        ("Move: [[w,w,w],[0,None],[b,b,b]]", "row 2, square 2 is 'None'"),
        ("[[w,w,w,0,\n [0,0,w],\n [0,0],\n [0,0,0],\n [b,b,b,b]]", "do not pair up"),
        ("ww|w\n--w\n--\n---\nbb|b", "row 1, square 1 is 'ww'"),
        (f"The board is {AFTER[:-1]}.", "row 5 has 3 squares"),
        (f"{AFTER}/3", "row 6, square 1 is '3'"),
        (f"x{AFTER}", "row 1, square 1 is 'x'"),
        (f"{PROLOG}]", "do not pair up"),
        (f'[Board "{START}"]\n1. 4-7 *', "a game's record or address"),
        (f"http://127.0.0.1:8322/#board={START}&moves=4-7", "a game's record or address"),
    ],
)
def test_the_cause_is_named(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_rows(text)


@pytest.mark.parametrize(
    "unit", ["[", "[ ", "[w,w]", "'", "'/", " ", "\n", "w\n", "ww\nx\n", "a:", "|", "1 ", "w/", "."]
)
def test_the_longest_text_is_refused_in_one_line(unit):
    with pytest.raises(InputError, match=r"\A.{1,200}\Z"):
        read_rows("x\n" + unit * ((MAX_TEXT - 3) // len(unit)) + "x")


@pytest.mark.parametrize(
    "text",
    [
        side_by_side({"White to move": START, "Black to move": AFTER}),
        f"White to move\n{START}\nBlack to move\n{AFTER}",
    ],
)
def test_two_headings_do_not_choose_a_board(text):
    with pytest.raises(InputError, match=r"more than one board|rows, not"):
        read_rows(text)


def test_the_command_line_reads_what_prolog_prints():
    def answer(query):
        return prolog(input=query + "\n").stdout

    printed = answer(f"Board = {PROLOG}, maplist(writeln, Board).")
    assert_refused(cli("moves", "-", input=printed), "--side")
    assert cli_json("moves", "-", "--side", "w", input=printed) == cli_json("moves", AFTER)
    cut = answer(f"Board = {as_prolog(scattered(random.Random(0), 6, 6))}.")
    assert_refused(cli("moves", "-", input=cut), "cut the list short")
