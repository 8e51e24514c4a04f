:- module(oska_seeded,
          [ drawn/3,                    % +Seed, +Items, -Item
            random_game/3,              % +Seed, +Size, -Positions
            turned/2                    % +Position, -Turned
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [nth0/3, reverse/2]).
:- use_module(library(sha), [sha_hash/3]).
:- use_module('../engine/dispatch').
:- use_module('../logic/board').
:- use_module('../logic/rules', [opponent/2]).

/** <module> Random choices and games that are the same on every machine

library(random) gives other numbers on other builds of SWI-Prolog, so these use a
hash of the Seed, which may be any term. A position is a pair Board-Side.
*/

%!  drawn(+Seed, +Items, -Item) is det.
%
%   Item is one of Items, by lot.

drawn(Seed, Items, Item) :-
    format(string(Text), '~k', [Seed]),
    sha_hash(Text, [A, B, C|_], []),
    length(Items, Count),
    Index is (A*65536 + B*256 + C) mod Count,
    nth0(Index, Items, Item).

%!  random_game(+Seed, +Size, -Positions) is det.
%
%   Positions are those of a game of random moves in which a side was to move,
%   from the last back to the start.

random_game(Seed, Size, Positions) :-
    once(start(Size, Start)),
    MostPlies is 4*Size*Size,           % more than any usual game, but an edited one may never end
    played(Seed, MostPlies, Start-w, [], Positions).

played(Seed, Plies, Board-Side, Earlier, Positions) :-
    board_moves(Board, Side, Moves),
    (   Moves \== [], Plies > 0
    ->  drawn(Seed-Plies, Moves, _-Next),
        opponent(Side, Enemy),
        Fewer is Plies - 1,
        played(Seed, Fewer, Next-Enemy, [Board-Side|Earlier], Positions)
    ;   Positions = Earlier
    ).

%!  turned(+Position, -Turned) is det.
%
%   Turned is the same position for the other colour, with the board turned round.

turned(Board-Side, Turned-Enemy) :-
    opponent(Side, Enemy),
    reverse(Board, Rows),
    maplist(reverse, Rows, Reversed),
    maplist(maplist(swapped), Reversed, Turned).

swapped(w, b).
swapped(b, w).
swapped(0, 0).
