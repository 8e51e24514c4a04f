"""Boards as text for a terminal."""

from collections.abc import Mapping, Sequence


def draw(rows: Sequence[str]) -> list[str]:
    """The lines of a centred drawing, all equally wide. It can be read back as a board."""
    gap = " " * (3 if len(rows[0]) <= 8 else 1)
    lines = [gap.join(row.replace("-", ".")) for row in rows]
    return [line.center(len(lines[0])) for line in lines]


def side_by_side(boards: Mapping[str, Sequence[str]], width: int = 80) -> str:
    """Drawings under their titles, as many to a line as fit in `width`."""
    columns = [[title, *draw(rows)] for title, rows in boards.items()]
    each = max(len(line) for column in columns for line in column) + 6
    across = max(1, (width + 6) // each)
    blocks = (
        "\n".join(
            "".join(cell.ljust(each) for cell in line).rstrip()
            for line in zip(*columns[first : first + across], strict=True)
        )
        for first in range(0, len(columns), across)
    )
    return "\n\n".join(blocks)


def describe_outcome(rows: Sequence[str], outcome: str) -> str:
    """Put in words why a finished game has the outcome that the engine gave it."""
    white, black = ("".join(rows).count(side) for side in "wb")
    both_home = (rows[-1].count("w"), rows[0].count("b")) == (white, black)
    if outcome == "draw":
        reason = "both sides are home with equal numbers" if both_home else "neither side can move"
        return f"Draw: {reason}."
    winner = "White" if outcome == "w" else "Black"
    if not white or not black:
        return f"{winner} wins: every enemy piece is captured."
    if both_home:
        return f"{winner} wins: both sides are home, and {winner} has more pieces."
    return f"{winner} wins: all its remaining pieces are home."
