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
