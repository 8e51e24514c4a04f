:- module(oska_minimax,
          [ minimax/7,                  % :Generator, :Evaluator, +Board, +Side, +Depth, -Value, -Line
            move_line/7,                % :Generator, :Evaluator, +Side, +Depth, +First, -Value, -Line
            board_value/5               % :Evaluator, +Board, +Side, +Ply, -Value
          ]).
:- use_module(rules).
:- use_module(score).

/** <module> Minimax with alpha-beta: the search of the term project

The search looks a fixed number of *plies*, or single moves, ahead. There the
evaluator guesses what each board is worth. Above that, a board is worth as much
as the best move from it. Every value is seen from the side to move, so a move
is worth the negation of the board that it leaves for the enemy.

Alpha is the value that the side to move is already sure of. Beta is the most
that the enemy will allow, since it has a better choice earlier in the line. Once
a move reaches Beta, the enemy will avoid this board, and the other moves from it
need no search.

../search/ has the same algorithms for any game, with MAX and MIN written out.
Those return the whole tree, and this keeps only the best line.
*/

:- meta_predicate
    minimax(3, 3, +, +, +, -, -),
    move_line(3, 3, +, +, +, -, -),
    board_value(3, +, +, +, -).

%!  minimax(:Generator, :Evaluator, +Board, +Side, +Depth, -Value, -Line) is det.
%
%   Value is what Board is worth to Side, looking Depth plies ahead. Line is
%   the play that both sides are expected to make, as pairs Move-Next, and is
%   empty if the game is over. call(Generator, Board, Side, Moves) lists such
%   pairs, and call(Evaluator, Board, Side, Value) scores an unfinished board.

minimax(Generator, Evaluator, Board, Side, Depth, Value, Line) :-
    widest(Alpha, Beta),
    search(Board, Side, 0, Alpha, Beta, parts(Generator, Evaluator, Depth), Best),
    Best = Value-Line.

%!  move_line(:Generator, :Evaluator, +Side, +Depth, +First, -Value, -Line) is det.
%
%   As minimax/7, where Side must begin with First, a pair Move-Next.

move_line(Generator, Evaluator, Side, Depth, First, Value, Line) :-
    widest(Alpha, Beta),
    try(First, Side, 0, Alpha, Beta, parts(Generator, Evaluator, Depth), Value-Line).

% Board lies Ply plies below the root. Rule 9: the search stops at Depth.
search(Board, Side, Ply, Alpha, Beta, Parts, Best) :-
    Parts = parts(Generator, Evaluator, Depth),
    (   Ply < Depth,
        call(Generator, Board, Side, Moves),
        Moves = [First|Others]
    ->  try(First, Side, Ply, Alpha, Beta, Parts, Best0),
        best_of(Others, Side, Ply, Alpha, Beta, Parts, Best0, Best)
    ;   board_value(Evaluator, Board, Side, Ply, Value),
        Best = Value-[]
    ).

% Search the board after one move. Rule 11: even a pass uses up a ply.
try(Move-Next, Side, Ply, Alpha, Beta, Parts, Value-[Move-Next|Line]) :-
    opponent(Side, Enemy),
    Later is Ply + 1,
    EnemyAlpha is -Beta,
    EnemyBeta is -Alpha,
    search(Next, Enemy, Later, EnemyAlpha, EnemyBeta, Parts, Reply-Line),
    Value is 0 - Reply.

% Best is the best of the line found so far and the lines after Moves. A tie goes to the first.
best_of(Moves, Side, Ply, Alpha0, Beta, Parts, Value0-Line0, Best) :-
    (   Moves = [Move|Others],
        Value0 < Beta
    ->  Alpha is max(Alpha0, Value0),
        try(Move, Side, Ply, Alpha, Beta, Parts, Value-Line),
        (   Value > Value0
        ->  best_of(Others, Side, Ply, Alpha, Beta, Parts, Value-Line, Best)
        ;   best_of(Others, Side, Ply, Alpha, Beta, Parts, Value0-Line0, Best)
        )
    ;   Best = Value0-Line0
    ).

%!  board_value(:Evaluator, +Board, +Side, +Ply, -Value) is det.
%
%   Value scores Board for Side, who is to move. A finished game counts as a
%   result that is Ply plies away, and Evaluator scores any other.

board_value(Evaluator, Board, Side, Ply, Value) :-
    (   ending(Board, Outcome, _),
        result(Outcome, Side, Result)
    ->  result_value(Result, Ply, Value)
    ;   once(call(Evaluator, Board, Side, Value))
    ).

result(Side, Side, win).
result(Enemy, Side, loss) :- opponent(Side, Enemy).
result(draw, _, draw).
