"""Requests to library(oska/course), during which Prolog asks our programs for their answers."""

from collections.abc import Callable, Mapping
from typing import Any

from pyoska.bridge import goals
from pyoska.bridge.calls import ask

Responder = Callable[..., object]  # takes the orders that course/running/session.pl lists


def judge(name: str, *arguments: object, programs: Mapping[int, Responder] | None = None) -> Any:
    """The reply to a request of bridge/judging.pl, which knows the programs by number."""

    def reply(number: int, *call: object) -> str:
        return goals.written((programs or {})[number](*call))

    return ask("course", goals.Term(name, arguments), scorer=reply)
