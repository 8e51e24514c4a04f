:- module(oska_conditions,
          [ none/2,                     % +Piece, ?Rows
            some/2,                     % +Piece, ?Rows
            after_first/3,              % +Piece, ?Row, ?After
            never/2                     % ?Board, :Goal
          ]).
:- use_module(library(apply), [maplist/2, maplist/4]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(lists), [nth1/3]).
:- use_module(library(when), [when/2]).

/** <module> Conditions that stay true when some cells of a board are unknown

You need this file only if you want to know how the rules run backwards. On a
known board, some/2 is memberchk/2, and none/2 and never/2 are negations.

Negation is wrong about an unknown cell: `\+ memberchk(w, [Cell])` fails, though
Cell might be `b`. So there we leave a *constraint* on the cell, which Prolog
tests when the cell becomes known. dif/2 and when/2 make such constraints.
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
    ;   after_first(Piece, Row, _)
    ;   lacks(Piece, Row),
        some(Piece, Rows)
    ).

%!  after_first(+Piece, ?Row, ?After) is nondet.
%
%   Row holds Piece, and After are the cells after the first one that does.

after_first(Piece, [Piece|After], After).
after_first(Piece, [Cell|Cells], After) :- dif(Piece, Cell), after_first(Piece, Cells, After).

%!  never(?Board, :Goal) is semidet.
%
%   Goal, which is about Board, has no proof. If Board has unknown cells, this
%   is tested once they are all known.

never(Board, Goal) :-
    (   ground(Board)
    ->  \+ Goal
    ;   when(ground(Board), \+ Goal),
        term_variables(Board, Cells),
        patterns(Cells, Goal, Patterns),
        Numbered =.. [cells|Cells],
        maplist(differs(Numbered), Patterns)
    ).

% To wait for the whole board would be too slow on a large one. So we also rule out each
% pattern of a few cells that is enough to make Goal true, such as a piece with a free square ahead.
% A pattern is a list of Number-Value. We stop at the first proof that needs constraints too.
patterns(Cells, Goal, Patterns) :-
    copy_term_nat(Cells-Goal, Values-Copy),
    findall(Pattern,
            ( call(Copy),
              ( term_attvars(Values, []) -> true ; !, fail ),
              findall(Number-Value, ( nth1(Number, Values, Value), nonvar(Value) ), Pattern) ),
            Patterns).

differs(Numbered, Pattern) :-
    maplist(cell_and_value(Numbered), Pattern, Cells, Values),
    dif(Cells, Values).

cell_and_value(Numbered, Number-Value, Cell, Value) :-
    arg(Number, Numbered, Cell).
