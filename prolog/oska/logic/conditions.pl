:- module(oska_conditions,
          [ none/2,                     % +Piece, ?Rows
            some/2,                     % +Piece, ?Rows
            count/3,                    % +Piece, ?Row, ?Count
            never/2                     % ?Board, :Goal
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, include/3, maplist/2]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(when), [when/2]).
:- use_module(early_failure).

/** <module> Conditions that stay true when some cells of a board are unknown

You need this file only if you want to know how the rules run backwards. On a
known board, some/2 is memberchk/2, and none/2 and never/2 are negations.

Negation is wrong about an unknown cell: `\+ memberchk(w, [Cell])` fails, though
Cell might be `b`. So there we leave a *constraint* on the cell, which Prolog
tests when the cell becomes known. dif/2, freeze/2 and when/2 make such constraints.
*/

:- meta_predicate never(?, 0).

%!  none(+Piece, ?Rows) is semidet.
%
%   No cell of Rows holds Piece.

none(Piece, Rows) :-
    maplist(lacks(Piece), Rows).

lacks(Piece, Row) :-
    (   ground(Row)
    ->  \+ memberchk(Piece, Row)
    ;   maplist(dif(Piece), Row)
    ).

%!  some(+Piece, ?Rows) is nondet.
%
%   Some cell of Rows holds Piece. Where cells are unknown, there is one answer
%   for each cell that could be the first to hold it.

some(Piece, [Row|Rows]) :-
    (   ground(Row)
    ->  ( memberchk(Piece, Row) -> true ; some(Piece, Rows) )
    ;   first(Piece, Row)
    ;   lacks(Piece, Row),
        some(Piece, Rows)
    ).

first(Piece, [Piece|_]).
first(Piece, [Cell|Cells]) :- dif(Piece, Cell), first(Piece, Cells).

%!  count(+Piece, ?Row, ?Count) is nondet.
%
%   Count cells of Row hold Piece. Where cells are unknown, there is one answer
%   for each possible Count, which is tested again as they become known.

count(Piece, Row, Count) :-
    include(==(Piece), Row, Sure),
    exclude(\=(Piece), Row, Possible),
    length(Sure, Least),
    length(Possible, Most),
    between(Least, Most, Count),
    ( term_variables(Row, [Cell|_]) -> freeze(Cell, count(Piece, Row, Count)) ; true ).

%!  never(?Board, :Goal) is semidet.
%
%   Goal, which is about Board, has no proof. This is tested once Board is known.

never(Board, Goal) :-
    when(ground(Board), \+ Goal),
    fail_early(Board, Goal).            % only for speed
