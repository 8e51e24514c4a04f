"""The line protocol, as a program in any language would speak it."""

import sys

from ordinary import movegen, oskaplayer

for line in sys.stdin:
    request, board, side, *depth = line.split()
    if request == "moves":
        boards = movegen(board.split("/"), side)
    else:
        boards = [oskaplayer(board.split("/"), side, int(depth[0]))]
    print(" ".join("/".join(rows) for rows in boards), flush=True)
