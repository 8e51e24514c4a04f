:- module(oska_grundy, []).
:- use_module(library(lists), [member/2, selectchk/3]).

/** <module> Grundy's game

Players take turns to split one pile into two unequal piles, and whoever cannot
move loses. A state is the sorted list of piles, and a move is named after the
piles that it leaves.
*/

:- public move/3, value/3.

move(Piles, Next, Next) :-
    sort(Piles, Sizes),
    member(Pile, Sizes),
    selectchk(Pile, Piles, Others),
    Most is (Pile - 1) // 2,
    between(1, Most, Small),
    Large is Pile - Small,
    msort([Small, Large|Others], Next).

% An unfinished game, at the horizon, is worth 0: nothing is known of it.
value(Piles, Turn, Value) :-
    (   move(Piles, _, _)
    ->  Value = 0
    ;   memberchk(Turn-Value, [max-(-1), min-1])
    ).
