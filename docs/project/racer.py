def evaluate(board, side):
    """Fewer steps to go is better, since Oska is a race."""
    white = sum(rows * row.count("w") for rows, row in enumerate(reversed(board)))
    black = sum(rows * row.count("b") for rows, row in enumerate(board))
    return black - white if side == "w" else white - black
