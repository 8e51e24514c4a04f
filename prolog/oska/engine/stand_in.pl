:- module(oska_stand_in,
          [ stand_in/4               % +Board, +Side, -Game, -State
          ]).
:- use_module(estimate).
:- use_module(moves).
:- use_module(position).

/** <module> The engine as a game for the textbook searches

It has the moves and values of ../games/oska.pl, on positions in place of boards.
*/

:- public successor/3, value/3.

%!  stand_in(+Board, +Side, -Game, -State) is det.
%
%   Game is Oska for the textbook searches, and State is Board with Side to move.

stand_in(Board, Side, game(oska_stand_in:successor, oska_stand_in:value), 0-Position) :-
    board_position(Board, Side, Position).

successor(Ply0-Position, Numbered, Ply-Next) :-
    Ply is Ply0 + 1,
    move(Position, Move, Next),
    numbered_move(Position, Move, Numbered).

value(Ply-Position, Turn, Value) :-
    static_value(Position, Ply, ForMover),
    (   Turn == max
    ->  Value = ForMover
    ;   Value is -ForMover
    ).
