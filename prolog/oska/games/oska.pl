:- module(oska_game, []).
:- use_module('../board').
:- use_module('../evaluate').
:- use_module('../rules', [move/3 as position_move]).

/** <module> Oska as a game for the textbook searches

A state is Ply-Position, since a quicker win is worth more.
*/

:- public move/3, value/3.

move(Ply0-Position, Numbered, Ply-Next) :-
    position_move(Position, Move, Next),
    numbered_move(Position, Move, Numbered),
    Ply is Ply0 + 1.

value(Ply-Position, Turn, Value) :-
    static_value(Position, Ply, ForMover),
    (   Turn == max
    ->  Value = ForMover
    ;   Value is -ForMover
    ).
