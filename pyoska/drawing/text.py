"""Boards as text for a terminal."""

from collections.abc import Mapping, Sequence


def draw(rows: Sequence[str]) -> list[str]:
    """The lines of a centred drawing, all equally wide. It can be read back as a board."""
    gap = " " * (3 if len(rows[0]) <= 8 else 1)
    lines = [gap.join(row.replace("-", ".")) for row in rows]
    return [line.center(len(lines[0])) for line in lines]


def side_by_side(boards: Mapping[str, str], width: int = 80) -> str:
    """Drawings under their titles, or one below another if they do not fit in `width`."""
    columns = [[title, *draw(board.split("/"))] for title, board in boards.items()]
    each = max(len(line) for column in columns for line in column) + 6
    if each * len(columns) - 6 > width:
        return "\n\n".join("\n".join(map(str.rstrip, column)) for column in columns)
    lines = zip(*columns, strict=True)
    return "\n".join("".join(cell.ljust(each) for cell in line).rstrip() for line in lines)
