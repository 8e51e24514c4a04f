"""Moves and whole games as text: records in the style of chess's PGN, and the board's address."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from pyoska.errors import InputError
from pyoska.notation.arguments import check_length, quoted, read_side
from pyoska.notation.boards import Rows, as_text, read_rows

RESULTS = {"w": "1-0", "b": "0-1", "draw": "1/2-1/2", None: "*"}
_OWN_TAGS = ("Game", "Board", "Side", "Result")
_START = "wwww/---/--/---/bbbb"  # where an address begins that names no board
_TAG = re.compile(r'\[\s*(?:Game|Board|Side|Result)\s+["\u201c\u201d]', re.IGNORECASE)
_PLAYED = re.compile(r"(?:^[^\w\n]*|> |\^C)Moves played:((?s:.*))", re.MULTILINE | re.IGNORECASE)
_FIELD = "(?:board|side|moves|ply|you|strength|analysis)="
_ADDRESS = re.compile(rf"#((?:\w+=\w*&)*{_FIELD}[^][\s\"'`<>()\u201d\u2019]*)")
_REST_OF_ADDRESS = re.compile(rf"\s+(?:\S*&{_FIELD}|[-,x0-9]*(?:[-,x][0-9]|,pass))")
_PIECES = re.compile(r"(?<![a-z])[wb]+(?![a-z])")
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_TYPOGRAPHY = str.maketrans(dict.fromkeys(_DASHES, "-") | {"\u00d7": "x", "\u00bd": "1/2"})
_TOKEN = re.compile(
    rf"""
      \[\s*(?P<tag>[A-Za-z]\w*)\s+["\u201c\u201d](?P<value>(?:[^"\\\n]|\\.)*?)["\u201d]\s*\]
    | (?P<spaced>[0-9]{{1,4}}[ \t]+[-x{_DASHES}][ \t]+[0-9]{{1,4}}\b)
    | (?P<comment>\{{[^{{}}]*\}})
    | ```\w* | (?<![0-9])[0-9]*[.\u2026]+  # fences and move numbers
    | (?P<word>[^\s,;.!?'"\u2018\u2019\u201c\u201d\[\]\ufeff\u200b]+)
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass
class Record:
    """What a text says of a game. The first board, its side and the winner may be left unsaid."""

    rows: Rows | None = None
    side: str | None = None
    moves: list[str] = field(default_factory=list)
    winner: str | None = None
    tags: dict[str, str] = field(default_factory=dict)
    comments: dict[int, list[str]] = field(default_factory=dict)  # by the moves made before them


def read_move(typed: object) -> str:
    """'pass', or the two squares with a dash between them, even if the move is a jump."""
    plain = typed.translate(_TYPOGRAPHY).strip().lower() if isinstance(typed, str) else ""
    if squares := re.fullmatch(r"([0-9]{1,4})(?:\s*[-x:,]\s*|\s+)([0-9]{1,4})", plain):
        return f"{int(squares[1])}-{int(squares[2])}"
    if plain != "pass":
        raise InputError(f"{quoted(typed)} is not a move such as 4-7 or 6x10")
    return plain


def number(ply: int, first: str | None) -> str:
    """The number of the move after `ply` others, if `first` began: White's '4.', Black's '4...'."""
    pairs, is_black = divmod(ply + (first == "b"), 2)
    return f"{pairs + 1}{'...' if is_black else '.'}"


def write(record: Record) -> str:
    result = RESULTS[record.winner]
    own = ("Oska", as_text(record.rows or ()), record.side, result)
    tags = dict(zip(_OWN_TAGS, own, strict=True))
    for name, value in record.tags.items():
        if not re.fullmatch(r"[A-Za-z]\w*", str(name)) or name.capitalize() in _OWN_TAGS:
            raise InputError(f"{quoted(name)} cannot be the name of a further tag")
        tags[name] = re.sub(r'(["\\\u201d])', r"\\\1", " ".join(str(value).splitlines()))
    words = list(record.comments.get(0, []))
    for ply, move in enumerate(record.moves):
        label = number(ply, record.side)
        # Until the lines are wrapped, a NUL stands for the space that keeps a number by its move.
        words.append(move if ply and label.endswith("...") else f"{label}\0{move}")
        words += record.comments.get(ply + 1, [])
    text = " ".join([*words, result])
    lines = textwrap.wrap(text, 79, break_on_hyphens=False, break_long_words=False)
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return header + "\n" + "\n".join(lines).replace("\0", " ") + "\n"


def address_in(text: str) -> dict[str, str] | None:
    """The fields of the web address in a text. One that a record merely cites does not count."""
    found = [] if _TAG.search(text) else list(_ADDRESS.finditer(text))
    if not found:
        if re.fullmatch(r"\W*https?://\S*\s*", text):
            raise InputError("this address holds no game: copy it whole, with all after the #")
        return None
    if len({address[1] for address in found}) > 1:
        raise InputError("the text holds more than one address")
    if _REST_OF_ADDRESS.match(text, found[0].end()):
        raise InputError("a space or a line break cuts the address in two")
    pairs = parse_qsl(re.sub("&(amp;|amp%3B)+", "&", found[0][1]), keep_blank_values=True)
    # The sentence's full stop is no part of the address. In a board, though, a dot may be a square,
    # so the last row is cut only where it is longer than the first.
    fields = {name: value if name == "board" else value.rstrip(".,;!?") for name, value in pairs}
    if "/" in (board := fields.get("board", "")):
        end = board.rindex("/") + 1 + board.index("/")
        fields["board"] = board[:end] + board[end:].rstrip(".,;!?")
    return fields


def is_record(text: str) -> bool:
    """Whether a text is meant as a game. A bare list begins with moves, and holds no piece."""
    check_length(text)
    if _TAG.search(text) or _PLAYED.search(text) or address_in(text):
        return True
    words = [word.lower() for word in map(_word, _TOKEN.finditer(text)) if word not in ("", "*")]
    begins = all(re.match(r"[1-9][0-9]* *[-x:]|pass$", word) for word in words[:2] or [""])
    return begins and not _PIECES.search(" ".join(words))


def _word(token: re.Match[str]) -> str:
    return (token["word"] or token["spaced"] or "").translate(_TYPOGRAPHY)


def read(text: object) -> Record:
    """A record, a web address, a list of moves, or output that ends with "Moves played: ..."."""
    if not isinstance(text, str):
        if isinstance(text, Iterable) and not isinstance(text, bytes | bytearray):
            return Record(moves=list(text))
        raise InputError(f"a record is text or a list of moves, not {quoted(text)}")
    check_length(text)
    if address := address_in(text):
        return _addressed(address)
    text = re.sub(r"(?:\^C\s*)?pyoska: stopped[^\w]*\Z", "", text)
    if played := _PLAYED.search(text):
        tags = [token[0] for token in _TOKEN.finditer(text[: played.start(1)]) if token["tag"]]
        moves = "" if played[1].strip("` \t\r\n").lower() == "none" else played[1]
        return _parsed(" ".join([*tags, moves]))
    if not text.strip("\ufeff \t\r\n"):
        raise InputError("no record was given: the text is empty")
    return _parsed(text)


def _addressed(fields: dict[str, str]) -> Record:
    rows = _board_in("the address", fields.get("board", _START))
    moves = fields["moves"].split(",") if fields.get("moves") else []
    tags = {"Human": fields["you"]} if fields.get("you") in ("w", "b", "wb") else {}
    tags |= {"Strength": fields["strength"]} if fields.get("strength") else {}
    return Record(rows, read_side(fields.get("side", "w")), moves, tags=tags)


def _board_in(place: str, board: str) -> Rows:
    try:
        return read_rows(board)
    except InputError as error:
        raise InputError(f"in {place}, {error}") from None


def _parsed(text: str) -> Record:
    moves, tags, results = list[str](), dict[str, str](), set[str]()
    comments: dict[int, list[str]] = {}
    for token in _TOKEN.finditer(text):
        word = _word(token)
        if name := token["tag"]:
            name = name.capitalize() if name.capitalize() in _OWN_TAGS else name
            if moves or results or name in tags:
                raise InputError(f"the text holds more than one game, from the tag {name} on")
            tags[name] = re.sub(r"\\(.)", r"\1", token["value"])
        elif comment := token["comment"]:
            comments.setdefault(len(moves), []).append(" ".join(comment.split()))
        elif word in RESULTS.values():
            results.add(word)
        elif word and results:
            raise InputError(f"{quoted(word)} comes after the result {results.pop()}")
        elif word:
            moves.append(word)
    game, board, side, result = (tags.pop(name, None) for name in _OWN_TAGS)
    if (game or "Oska").lower() != "oska":
        raise InputError(f"this is a record of {quoted(game)}, and not of Oska")
    stated = (results | {(result or "*").translate(_TYPOGRAPHY)}) - {"*"}
    if len(stated) > 1 or not stated <= set(RESULTS.values()):
        given = " and ".join(map(quoted, sorted(stated)))
        raise InputError(f"the result must be one of 1-0, 0-1, 1/2-1/2 or *, not {given}")
    winner = next((winner for winner in RESULTS if RESULTS[winner] in stated), None)
    rows = None if board is None else _board_in("the tag Board", board)
    return Record(rows, None if side is None else read_side(side), moves, winner, tags, comments)
