:- module(oska_cache,
          [ clear_cache/0
          ]).
:- set_module(base(system)).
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

Each set of facts has a module of its own, which is complete before it is read.
SWI-Prolog 9.0 can index a clause twice if one thread reads a predicate while
another adds to it, and that move would then be found twice.
*/

:- dynamic stored/3.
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
    ( stored(Size, Length, Module) -> true ; notrace(store(Original, Size, Length, Module)) ),
    Squares = [From|_],
    Module:pattern(From, Side, Squares, Old, Board, New, Next).

cached_rows_to_go(Original, [Top|_], Side, Square, Rows) :-
    length(Top, Size),
    ( stored(Size, distances, Module) -> true ; notrace(store(Original, Size, distances, Module)) ),
    Module:distance(Square, Side, Rows).

% The facts are added in one step, which no other thread or time limit can split.
store(call(Goal), Size, Topic, Module) :-
    atomic_list_concat([oska_cache, Size, Topic], '_', Module),
    compound_name_arity(Goal, Relation, _),
    length(Top, Size),
    findall(Module:Fact, fact(Topic, Relation, [Top|_], Fact), Facts),
    sig_atomic(with_mutex(oska_cache,
                          (   stored(Size, Topic, Module)
                          ->  true
                          ;   dynamic([Module:pattern/7, Module:distance/3]),
                              maplist(assertz, Facts),
                              assertz(stored(Size, Topic, Module))
                          ))).

fact(distances, Relation, Board, distance(Square, Side, Rows)) :-
    call(Relation, Board, Side, Square, Rows).
fact(Length, Relation, Board, pattern(From, Side, Squares, Old, Board, New, Next)) :-
    integer(Length),
    length(Squares, Length),
    Squares = [From|_],
    call(Relation, Side, Squares, Board-Old, Next-New).

%!  clear_cache is det.
%
%   Forget every answer, as the relations may have been edited.

clear_cache :-
    forall(retract(stored(_, _, Module)),
           maplist(retractall, [Module:pattern(_, _, _, _, _, _, _), Module:distance(_, _, _)])).
