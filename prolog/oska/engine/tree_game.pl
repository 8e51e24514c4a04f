:- module(oska_tree_game, []).
:- set_module(base(system)).
:- use_module(estimate).
:- use_module(moves).

/** <module> Oska on bit sets, as a game for search/7

It is the game of oska_game/3 with our own evaluator, and makes a large tree many
times faster. A state is a pair Position-Ply.
*/

:- public next_position/3, position_value/3.

next_position(Position-Ply0, Numbered, Next-Ply) :-
    Ply is Ply0 + 1,
    move(Position, Move, Next),
    numbered_move(Position, Move, Numbered).

position_value(Position-Ply, Turn, Value) :-
    static_value(Position, Ply, ForMover),
    ( Turn == max -> Value = ForMover ; Value is -ForMover ).
