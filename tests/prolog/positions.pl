:- module(test_positions,
          [ played_position/3,          % +Size, -Board, -Side
            scattered_board/3,          % +Size, +Density, -Board
            seeded/1                    % +Count
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [same_length/2]).
:- use_module(library(random), [maybe/1, random_member/2]).
:- use_module('../../prolog/oska').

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
    oska_start(Size, Start),
    game(Start-w, Positions),
    random_member(Board-Side, Positions).

game(Board-Side, Positions) :-
    findall(Next, oska_move(Board, Side, _, Next), Boards),
    (   random_member(After, Boards)
    ->  memberchk(Side-Enemy, [w-b, b-w]),
        Positions = [Board-Side|Later],
        game(After-Enemy, Later)
    ;   Positions = []
    ).

%!  scattered_board(+Size, +Density, -Board) is det.
%
%   One square holds a piece for sure, and each other with the chance Density.

scattered_board(Size, Density, Board) :-
    oska_start(Size, Start),
    maplist(same_length, Start, Board),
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
