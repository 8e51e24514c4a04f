"""All that finds SWI-Prolog, touches pyswip or writes a goal."""

from pyoska.bridge.calls import ask, watching
from pyoska.bridge.goals import Term, Text
from pyoska.bridge.judging import judge

__all__ = ["Term", "Text", "ask", "judge", "watching"]
