:- module(test_positions,
          [ played_position/3,          % +Size, -Board, -Side
            scattered_board/3,          % +Size, +Density, -Board
            seeded/1                    % +Count
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(random), [maybe/1, random_member/2]).
:- use_module('../../prolog/oska/logic/board').
:- use_module('../../prolog/oska/engine/moves').
:- use_module('../../prolog/oska/engine/position').

/** <module> Seeded positions for the tests
*/

%!  seeded(+Count) is nondet.
%
%   Succeeds Count times, each with a seed of its own.

seeded(Count) :-
    between(1, Count, Seed),
    set_random(seed(Seed)).

%!  played_position(+Size, -Board, -Side) is det.
%
%   An unfinished position from a random game.

played_position(Size, Board, Side) :-
    once(start(Size, Start)),
    board_position(Start, w, First),
    game(First, Positions),
    random_member(Position, Positions),
    position_board(Position, Board),
    position_side(Position, Side).

game(Position, Positions) :-
    legal_moves(Position, Moves),
    (   random_member(Move, Moves)
    ->  play(Move, Position, Next),
        Positions = [Position|Later],
        game(Next, Later)
    ;   Positions = []
    ).

%!  scattered_board(+Size, +Density, -Board) is det.
%
%   One square holds a piece for sure, and each other with the chance Density.

scattered_board(Size, Density, Board) :-
    shape(Size, Board),
    term_variables(Board, Cells),
    random_member(Sure, Cells),
    random_member(Sure, [w, b]),
    term_variables(Board, Others),
    maplist(scatter(Density), Others).

scatter(Density, Cell) :-
    (   maybe(Density)
    ->  random_member(Cell, [w, b])
    ;   Cell = 0
    ).
