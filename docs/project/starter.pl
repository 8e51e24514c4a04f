% More pieces is better, as in draughts.
evaluate(Board, Side, Value) :-
    append(Board, Cells),
    aggregate_all(count, member(Side, Cells), Own),
    aggregate_all(count, ( member(Cell, Cells), Cell \== Side, Cell \== 0 ), Enemy),
    Value is Own - Enemy.
