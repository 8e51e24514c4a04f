:- module(oska_exercises, []).
:- set_module(base(system)).
:- use_module(library(lists), [member/2, nth1/3, selectchk/3]).

/** <module> The two small games of the lectures and the homework
*/

:- public grundy_move/3, grundy_value/3, tree_move/3, tree_leaf/3.

% In Grundy's game, players take turns to split one pile into two unequal piles, and whoever cannot
% move loses. A state is the sorted list of piles, and a move is named after the piles that it
% leaves.
grundy_move(Piles, Next, Next) :-
    sort(Piles, Sizes),
    member(Pile, Sizes),
    selectchk(Pile, Piles, Others),
    Most is (Pile - 1) // 2,
    between(1, Most, Small),
    Large is Pile - Small,
    msort([Small, Large|Others], Next).

% An unfinished game, at the horizon, is worth 0: nothing is known of it.
grundy_value(Piles, Turn, Value) :-
    (   grundy_move(Piles, _, _)
    ->  Value = 0
    ;   memberchk(Turn-Value, [max-(-1), min-1])
    ).

% In a tree that is written out, a state is a list of states, or a number, the value of a leaf.
% A move is the number of a branch, from 1.
tree_move(Branches, Number, Branch) :-
    is_list(Branches),
    nth1(Number, Branches, Branch).

tree_leaf(Leaf, _, Leaf).
