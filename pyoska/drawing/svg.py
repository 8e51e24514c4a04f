"""A board as a picture, for notebooks. Its colours are those of the web board."""

from collections.abc import Sequence
from html import escape

HALF = 50  # half of a square's diagonal
FRAME, TILE, HOME, MOVED = "#6b4423", "#ecd3a4", "#dfba7c", "#c9d67f"
# The fill, rim, groove and number of each kind of piece
PIECES = {
    "w": ("#fdfbf5", "#8b8170", "#d6cebc", "#5f574a"),
    "b": ("#27262b", "#000000", "#54525c", "#e4e1ea"),
}


def board(rows: Sequence[str], before: Sequence[str] | None, caption: str) -> str:
    """Numbered squares, with those that differ from the board `before` tinted."""
    earlier, frame, squares = "".join(before or rows), list[str](), list[str]()
    for r, row in enumerate(rows):
        for k, cell in enumerate(row):
            x, y = HALF * (2 * k + 1 - len(row)), HALF * (r + 1) + 12
            outline = f"M{x} {y - HALF}l{HALF} {HALF}l-{HALF} {HALF}l-{HALF} -{HALF}z"
            changed = cell != earlier[len(squares)]
            fill = MOVED if changed else HOME if r in (0, len(rows) - 1) else TILE
            tile = f'<path d="{outline}" fill="{fill}" stroke="{FRAME}" stroke-width="3"/>'
            frame.append(outline)
            squares.append(tile + _content(cell, len(squares) + 1, x, y))
    width = max(2 * HALF * len(rows[0]) + 24, 9 * len(caption))
    height = HALF * (len(rows) + 1) + 60
    scale = min(0.8, 720 / width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-width / 2:g} 0 {width} {height}"'
        f' width="{width * scale:.0f}" height="{height * scale:.0f}" role="img"'
        ' font-family="sans-serif" font-size="17" text-anchor="middle" stroke-linejoin="round">'
        f"<title>{escape('/'.join(rows))}</title>"
        f'<rect x="{-width / 2:g}" width="{width}" height="{height}" rx="12" fill="#f4f1ea"/>'
        f'<path d="{"".join(frame)}" fill="{FRAME}" stroke="{FRAME}" stroke-width="14"/>'
        f"{''.join(squares)}"
        f'<text y="{height - 14}" font-size="16" fill="#26221c">{escape(caption)}</text></svg>'
    )


def _content(cell: str, number: int, x: int, y: int) -> str:
    piece, ink = "", "#6b4f2a"
    if cell in PIECES:
        fill, rim, groove, ink = PIECES[cell]
        centre = f'cx="{x}" cy="{y}" stroke-width="2"'
        piece = f'<circle {centre} r="27" fill="{fill}" stroke="{rim}"/>'
        piece += f'<circle {centre} r="20" fill="none" stroke="{groove}"/>'
    return f'{piece}<text x="{x}" y="{y + 6}" fill="{ink}">{number}</text>'
