:- module(oska_deepening,
          [ deepest_lines/5             % :Lines, +Budget, +Longest, +Options, -Found
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../logic/score').
:- use_module(budget).
:- set_prolog_flag(optimise, true).

/** <module> Run a search to a depth, or deeper and deeper for a time
*/

:- meta_predicate deepest_lines(2, +, +, +, -).

%!  deepest_lines(:Search, +Budget, +Longest, +Options, -Found) is det.
%
%   call(Search, Depth, Lines) gives Value-Moves pairs and spends Budget, in a
%   game that lasts at most Longest plies. Found is found(Lines, Depth, Nodes)
%   for the deepest search that the Options depth(Plies) and time(Seconds)
%   allow, with the best line first. Depth 1 is always finished.

deepest_lines(Search, Budget, Longest, Options, found(Lines, Depth, Nodes)) :-
    (   memberchk(time(Seconds), Options)
    ->  get_time(Began),
        ( memberchk(depth(Limit), Options) -> Last is min(Limit, Longest) ; Last = Longest ),
        call(Search, 1, First),
        set_deadline(Budget, Began, Seconds),
        deepen(1-First, Last, Search, Budget, Depth-Listed)
    ;   ( memberchk(depth(Depth), Options) -> true ; Depth = 3 ),
        Reach is min(Depth, Longest),
        call(Search, Reach, Listed)
    ),
    best_first(Listed, Lines),
    spent(Budget, Below),
    Nodes is Below + 1.

% A win or loss within the depth is exact, so no deeper search can change it.
deepen(Depth0-Lines0, Last, Search, Budget, Deepest) :-
    (   Depth0 < Last,
        \+ forall(member(Value-_, Lines0), proven(Value, _, _)),
        Depth is Depth0 + 1,
        catch(( check_clock(Budget), call(Search, Depth, Lines) ), oska_limit(time), fail)
    ->  deepen(Depth-Lines, Last, Search, Budget, Deepest)
    ;   Deepest = Depth0-Lines0
    ).

% Ties keep their order. sort/4 alone would tell 1 from 1.0.
best_first(Listed, Lines) :-
    (   Listed = [_]
    ->  Lines = Listed
    ;   findall(Key-Line, ( member(Line, Listed), Line = Value-_, Key is 0.0 - Value ), Keyed),
        keysort(Keyed, Sorted),
        findall(Line, member(_-Line, Sorted), Lines)
    ).
