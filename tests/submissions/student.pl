% A whole solution to the Prolog assignment: a move generator, an evaluator and minimax.
%
% A board is a list of rows, such as [[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]]. A square is
% a row Y and an X that counts half squares, so a diagonal step changes both by one.

% oska(+Board, +Side, +Depth, -Next): Next is the board after the best move, Depth plies ahead.
oska(Board, Side, Depth, Next) :-
    findall(Value-After, ( turn(Board, Side, After), reply(After, Side, Depth, Value) ), Scored),
    max_member(_-Next, Scored).

% reply(+After, +Side, +Depth, -Value): what Side's move to After is worth to it.
% What is good for one side is just as bad for the other.
reply(After, Side, Depth, Value) :-
    other(Side, Enemy),
    Less is Depth - 1,
    value(After, Enemy, Less, Reply),
    Value is -Reply.

% value(+Board, +Side, +Depth, -Value): minimax, for the side to move.
value(Board, Side, Depth, Value) :-
    (   winner(Board, Winner)
    ->  prize(Winner, Side, Depth, Value)
    ;   Depth =:= 0
    ->  evaluate(Board, Side, Value)
    ;   aggregate_all(max(V), ( turn(Board, Side, After), reply(After, Side, Depth, V) ), Value)
    ).

% A win is worth more than any evaluation, and more the sooner it comes.
prize(draw, _, _, 0).
prize(Side, Side, Depth, Value) :- Value is 10000 + Depth.
prize(Enemy, Side, Depth, Value) :- other(Side, Enemy), Value is -10000 - Depth.

% evaluate(+Board, +Side, -Value): how good an unfinished board looks for the side to move.
% Oska is a race, so what counts most is having less far to go. Having more moves breaks ties.
evaluate(Board, Side, Value) :-
    other(Side, Enemy),
    steps_left(Board, Side, Steps),
    steps_left(Board, Enemy, EnemySteps),
    aggregate_all(count, move(Board, Side, _), Moves),
    aggregate_all(count, move(Board, Enemy, _), EnemyMoves),
    Value is 2*(EnemySteps - Steps) + Moves - EnemyMoves.

% steps_left(+Board, +Side, -Steps): Side needs Steps to walk all its pieces home.
steps_left(Board, Side, Steps) :-
    ( Side == w -> reverse(Board, FromHome) ; FromHome = Board ),
    aggregate_all(sum(Distance), ( nth0(Distance, FromHome, Row), member(Side, Row) ), Steps).

% winner(+Board, -Winner): the game is over, and Winner is w, b or draw.
winner(Board, Winner) :-
    append(Board, Cells), Board = [Top|_], last(Board, Bottom),
    count(w, Cells, W), count(b, Cells, B), count(w, Bottom, WHome), count(b, Top, BHome),
    (   W =:= WHome, B =:= BHome, W*B > 0
    ->  ( W > B -> Winner = w ; W < B -> Winner = b ; Winner = draw )
    ;   ( B =:= 0 ; W > 0, W =:= WHome )
    ->  Winner = w
    ;   ( W =:= 0 ; B =:= BHome )
    ->  Winner = b
    ;   \+ move(Board, w, _), \+ move(Board, b, _)
    ->  Winner = draw
    ).

count(Piece, Cells, N) :- aggregate_all(count, member(Piece, Cells), N).

other(w, b).
other(b, w).

% turn(+Board, +Side, -After): Side moves, or passes if it is blocked.
turn(Board, Side, After) :- move(Board, Side, After).
turn(Board, Side, Board) :- \+ move(Board, Side, _).

% move(+Board, +Side, -After): a step or a jump. White goes down the board, and Black goes up.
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

% swap(+Board, ?Y, ?X, +Old, +New, -Changed): the square holds Old, and in Changed it holds New.
swap(Board, Y, X, Old, New, Changed) :-
    ( var(Y) -> true ; Y >= 0 ),
    nth0(Y, Board, Row, OtherRows),
    length(Row, Length),
    nth0(K, Row, Old, OtherCells),
    X is 2*K - Length,
    nth0(K, NewRow, New, OtherCells),
    nth0(Y, Changed, NewRow, OtherRows).
