"""All that finds SWI-Prolog, touches pyswip or writes a goal."""

from pyoska.bridge.calls import Responder, ask, judge, watching
from pyoska.bridge.goals import Term, Text

__all__ = ["Responder", "Term", "Text", "ask", "judge", "watching"]
