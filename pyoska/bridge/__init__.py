"""All that finds SWI-Prolog, touches pyswip or writes a goal."""

from pyoska.bridge.calls import ask, watching
from pyoska.bridge.goals import Term
from pyoska.bridge.judging import judge

__all__ = ["Term", "ask", "judge", "watching"]
