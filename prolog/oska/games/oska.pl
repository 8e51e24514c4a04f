:- module(oska_game, []).
:- use_module(library(lists), [member/2]).
:- use_module('../logic/minimax', [board_value/5]).
:- use_module('../logic/rules').

/** <module> Oska as a game for the textbook searches

A state is state(Board, Side, Ply), with Side to move Ply plies below the root.
The ply matters because a quicker win is worth more. In value/4,
call(Evaluator, Board, Side, Value) scores an unfinished board for the side to move.
*/

:- public successor/3, value/4.

successor(state(Board, Side, Ply0), Move, state(Next, Enemy, Ply)) :-
    opponent(Side, Enemy),
    Ply is Ply0 + 1,
    listed_moves(Board, Side, Moves),
    member(Move-Next, Moves).

value(Evaluator, state(Board, Side, Ply), Turn, Value) :-
    board_value(Evaluator, Board, Side, Ply, ForMover),
    (   Turn == max
    ->  Value = ForMover
    ;   Value is 0 - ForMover
    ).
