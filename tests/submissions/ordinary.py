"""A correct submission. The tests edit copies of it to make faulty ones."""


def column(board, row, x):
    if 0 <= row < len(board):
        k = (x + len(board[row]) - 1) // 2
        if 0 <= k < len(board[row]):
            return k
    return None


def look(board, row, x):
    k = column(board, row, x)
    return None if k is None else board[row][k]


def put(board, row, x, piece):
    k = column(board, row, x)
    changed = list(board)
    changed[row] = board[row][:k] + piece + board[row][k + 1 :]
    return changed


def other(side):
    return "b" if side == "w" else "w"


def successors(board, side):
    steps, jumps = [], []
    dy = 1 if side == "w" else -1
    for row, cells in enumerate(board):
        for k, piece in enumerate(cells):
            x = 2 * k + 1 - len(cells)
            for dx in (-1, 1) if piece == side else ():
                near, land = (row + dy, x + dx), (row + 2 * dy, x + 2 * dx)
                lifted = put(board, row, x, "-")
                if look(board, *near) == "-":
                    steps.append(put(lifted, *near, side))
                elif look(board, *near) == other(side) and look(board, *land) == "-":
                    jumps.append(put(put(lifted, *near, "-"), *land, side))
    return jumps + steps


def winner(board):
    white, black = "".join(board).count("w"), "".join(board).count("b")
    if not white or not black:
        return "w" if white else "b"
    white_home, black_home = board[-1].count("w") == white, board[0].count("b") == black
    if white_home and black_home:
        return "draw" if white == black else "w" if white > black else "b"
    return "w" if white_home else "b" if black_home else None


def value(board, side, depth):
    if result := winner(board):
        return 0 if result == "draw" else 100 if result == side else -100
    if depth == 0:
        return "".join(board).count(side) - "".join(board).count(other(side))
    return max(-value(b, other(side), depth - 1) for b in successors(board, side) or [board])


def movegen(board, side):
    return successors(board, side)


def oskaplayer(board, side, depth):
    options = successors(board, side) or [board]
    best = max(options, key=lambda after: -value(after, other(side), depth - 1))
    return best
