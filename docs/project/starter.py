def evaluate(board, side):
    """More pieces is better, as in draughts."""
    enemy = "b" if side == "w" else "w"
    cells = "".join(board)
    return cells.count(side) - cells.count(enemy)
