% A correct submission for the Prolog course, with a move/3 of its own and no module.

oska(Board, Side, Depth, Next) :-
    findall(Value-After, ( move(Board, Side, After), reply(After, Side, Depth, Value) ), Scored),
    max_member(_-Next, Scored).

reply(After, Side, Depth, Value) :-
    other(Side, Enemy),
    Less is Depth - 1,
    value(After, Enemy, Less, Reply),
    Value is -Reply.

value(Board, Side, _, Value) :-
    winner(Board, Winner),
    !,
    ( Winner == draw -> Value = 0 ; Winner == Side -> Value = 1 ; Value = -1 ).
value(Board, Side, Depth, Value) :-
    Depth > 0,
    aggregate_all(max(V), ( move(Board, Side, After), reply(After, Side, Depth, V) ), Value),
    !.
value(_, _, _, 0).

winner(Board, Winner) :-
    flatten(Board, Cells), Board = [Top|_], last(Board, Bottom),
    count(w, Cells, W), count(b, Cells, B), count(w, Bottom, WHome), count(b, Top, BHome),
    (   W =:= WHome, B =:= BHome, W*B > 0
    ->  ( W > B -> Winner = w ; W < B -> Winner = b ; Winner = draw )
    ;   ( B =:= 0 ; W > 0, W =:= WHome )
    ->  Winner = w
    ;   ( W =:= 0 ; B =:= BHome )
    ->  Winner = b
    ).

count(Piece, Cells, N) :- aggregate_all(count, member(Piece, Cells), N).

other(w, b).
other(b, w).

move(Board, Side, After) :-
    ( Side == w -> DY = 1 ; DY = -1 ),
    swap(Board, Y, X, Side, 0, Lifted),
    member(DX, [-1, 1]),
    Y1 is Y + DY, X1 is X + DX, Y2 is Y1 + DY, X2 is X1 + DX,
    (   swap(Lifted, Y1, X1, 0, Side, After)
    ;   other(Side, Enemy),
        swap(Lifted, Y1, X1, Enemy, 0, Taken),
        swap(Taken, Y2, X2, 0, Side, After)
    ).

swap(Board, Y, X, Old, New, Changed) :-
    ( var(Y) -> true ; Y >= 0 ),
    nth0(Y, Board, Row, OtherRows),
    length(Row, Length),
    nth0(K, Row, Old, OtherCells),
    X is 2*K - Length,
    nth0(K, NewRow, New, OtherCells),
    nth0(Y, Changed, NewRow, OtherRows).
