"""Boards and searched trees, as text and as pictures."""
