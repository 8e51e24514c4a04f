:- module(oska_cache,
          [ clear_cache/0
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../logic/diagonals', []).
% The tracer shows each of the two relations as one step.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Store the answers of the relations in logic/diagonals.pl

The first time that a size is used, each relation is asked about a board of that
size whose cells are all unknown. Its answers are stored as facts, which then
answer in its place. This is White's diagonal from 1 to 5 on size 4, as a
pattern for two boards in which the cells A and B change to C and D:

    [[A,X,Y,Z], [B|Row]|Rows]   and   [[C,X,Y,Z], [D|Row]|Rows]

After that, finding a move takes nothing but unification.
*/

:- dynamic stored/2, pattern/9, distance/4.
:- public cached_diagonal/5, cached_rows_to_go/5.
:- '$hide'(cached_diagonal/5), '$hide'(cached_rows_to_go/5).

% A wrapper runs in place of a predicate, and can call the original.
:- wrap_predicate(oska_diagonals:diagonal(Side, Squares, Before, After), oska_cache, Original,
                  oska_cache:cached_diagonal(Original, Side, Squares, Before, After)).
:- wrap_predicate(oska_diagonals:rows_to_go(Board, Side, Square, Rows), oska_cache, Original,
                  oska_cache:cached_rows_to_go(Original, Board, Side, Square, Rows)).

cached_diagonal(Original, Side, Squares, Board-Old, Next-New) :-
    Board = [Top|_],
    length(Top, Size),
    length(Squares, Length),
    ( stored(Size, Length) -> true ; notrace(store(Original, Size, Length)) ),
    Squares = [From|_],
    pattern(From, Size, Length, Side, Squares, Old, Board, New, Next).

cached_rows_to_go(Original, [Top|_], Side, Square, Rows) :-
    length(Top, Size),
    ( stored(Size, distances) -> true ; notrace(store(Original, Size, distances)) ),
    distance(Square, Size, Side, Rows).

% The facts are added in one step, which no other thread or time limit can split.
store(call(Goal), Size, Topic) :-
    compound_name_arity(Goal, Relation, _),
    length(Top, Size),
    findall(Fact, fact(Topic, Relation, Size, [Top|_], Fact), Facts),
    sig_atomic(with_mutex(oska_cache,
                          (   stored(Size, Topic)
                          ->  true
                          ;   maplist(assertz, Facts),
                              assertz(stored(Size, Topic))
                          ))).

fact(distances, Relation, Size, Board, distance(Square, Size, Side, Rows)) :-
    call(Relation, Board, Side, Square, Rows).
fact(Length, Relation, Size, Board, pattern(From, Size, Length, Side, Squares, Old, Board, New, Next)) :-
    integer(Length),
    length(Squares, Length),
    Squares = [From|_],
    call(Relation, Side, Squares, Board-Old, Next-New).

%!  clear_cache is det.
%
%   Forget every answer, as the relations may have been edited.

clear_cache :-
    maplist(retractall, [stored(_, _), pattern(_, _, _, _, _, _, _, _, _), distance(_, _, _, _)]).
