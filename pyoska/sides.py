"""The two sides, which are 'w' and 'b' throughout the package."""

SIDE_NAMES = {"w": "White", "b": "Black"}
OTHER = {"w": "b", "b": "w"}
