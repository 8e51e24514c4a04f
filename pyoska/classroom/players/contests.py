"""Sharing out the work of a rating or a match, which library(oska/course) judges."""

import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from pyoska.bridge import Responder, Term, Text, judge
from pyoska.classroom.players.lineup import Player


class Contest:
    """Any thread may do a part of the work, and the results so far can be had at any time."""

    def __init__(self, entrants: Sequence[Player], **options: int) -> None:
        self.entrants, self.options, self.run = entrants, options, uuid.uuid4().hex
        self.names = [Text(entrant.name) for entrant in entrants]

    def rate(self, number: int, sides: str, tick: Callable[[], object] = bool) -> None:
        """Rate the player with this number, counting from 1. Number 0 is our engine."""
        with ExitStack() as stack:
            # After each position Prolog calls program 0, which counts it.
            programs: dict[int, Responder] = {0: lambda _: bool(tick())}
            term: Term | str = Term("engine", ({"depth": self.options["depth"]},))
            if number:
                programs[number] = stack.enter_context(self.entrants[number - 1].running())
                term = self.entrants[number - 1].term(number)
            judge("rate", self.run, number, term, list(sides), self.options, programs=programs)

    def schedule(self) -> list[list[int]]:
        """The games of a match. Each is its number, and those of White, Black and the opening."""
        pairings: list[list[int]] = judge("schedule", len(self.entrants), self.options)
        self.options["scheduled"] = len(pairings)
        return pairings

    def play(self, pairing: list[int]) -> None:
        with ExitStack() as stack:
            pair = {number: self.entrants[number - 1] for number in pairing[1:3]}
            programs = {n: stack.enter_context(entrant.running()) for n, entrant in pair.items()}
            terms = [entrant.term(number) for number, entrant in pair.items()]
            judge("play", self.run, pairing, terms, self.options, programs=programs)

    def ratings(self) -> tuple[list[dict[str, Any]], str]:
        """Best first, and as text."""
        ratings, text = judge("ratings", self.run, self.names, self.options)
        return ratings, text

    def results(self) -> tuple[list[dict[str, Any]], list[dict[str, Any]], str]:
        """The standings, the games and the text of a match."""
        standings, games, text = judge("results", self.run, self.names, self.options)
        return [row | {"against": dict(row["against"])} for row in standings], games, text
