:- module(oska_game, []).
:- use_module(library(lists), [member/2]).
:- use_module('../engine/estimate').
:- use_module('../engine/moves', [move/3 as engine_move, numbered_move/3]).
:- use_module('../logic/minimax', [board_value/5]).
:- use_module('../logic/rules').

/** <module> Oska as a game for the textbook searches

A state is state(Board, Side, Ply), with Side to move Ply plies below the root.
The ply matters because a quicker win is worth more. In value/4,
call(Evaluator, Board, Side, Value) scores an unfinished board for the side to move.
*/

:- public move/3, value/4, position_move/3, position_value/3.

move(state(Board, Side, Ply0), Move, state(Next, Enemy, Ply)) :-
    opponent(Side, Enemy),
    Ply is Ply0 + 1,
    listed_moves(Board, Side, Moves),
    member(Move-Next, Moves).

value(Evaluator, state(Board, Side, Ply), Turn, Value) :-
    board_value(Evaluator, Board, Side, Ply, ForMover),
    for_max(Turn, ForMover, Value).

for_max(max, Value, Value).
for_max(min, ForMin, Value) :- Value is 0 - ForMin.

% The engine plays the same game, many times faster. Its state is a pair Position-Ply.
position_move(Position-Ply0, Numbered, Next-Ply) :-
    Ply is Ply0 + 1,
    engine_move(Position, Move, Next),
    numbered_move(Position, Move, Numbered).

position_value(Position-Ply, Turn, Value) :-
    static_value(Position, Ply, ForMover),
    for_max(Turn, ForMover, Value).
