-- A solution as the Haskell handout has it: a team's suffix, no module header and no main.

import Data.List (maximumBy)
import Data.Ord (comparing)

oska_a1b2 :: [String] -> Char -> Int -> [String]
oska_a1b2 board side depth = maximumBy (comparing (reply side depth)) (turns board side)

reply side depth after = negate (value after (other side) (depth - 1))

value :: [String] -> Char -> Int -> Int
value board side depth
  | own == 0 || enemy == 0 || (home side && home (other side)) = 100 * signum (own - enemy)
  | home side = 100
  | home (other side) = -100
  | depth == 0 = own - enemy
  | otherwise = maximum (map (reply side depth) (turns board side))
  where
    (own, enemy) = (count side (concat board), count (other side) (concat board))
    home s = count s (concat board) == count s (if s == 'w' then last board else head board)
    count s = length . filter (== s)

other side = if side == 'w' then 'b' else 'w'

-- The boards after each step and jump, or the same board for a side that is blocked.
turns :: [String] -> Char -> [[String]]
turns board side = if null boards then [board] else boards
  where
    rows = [[((y, 2 * k - length row), c) | (k, c) <- zip [0 ..] row] | (y, row) <- zip [0 ..] board]
    at square = lookup square (concat rows)
    change new = [[maybe c id (lookup square new) | (square, c) <- row] | row <- rows]
    dy = if side == 'w' then 1 else -1 :: Int
    boards = [change (((y, x), '-') : new) | ((y, x), c) <- concat rows, c == side, dx <- [-1, 1],
                                             new <- advance (y + dy, x + dx) (y + 2 * dy, x + 2 * dx)]
    advance near land
      | at near == Just '-' = [[(near, side)]]
      | at near == Just (other side) && at land == Just '-' = [[(near, '-'), (land, side)]]
      | otherwise = []
