:- module(oska_leaves, []).
:- use_module(library(lists), [nth1/3]).

/** <module> A tree that is written out, as in homework

A state is a number, the value of a leaf, or a list of states. A move is the
number of a branch, from 1.
*/

:- public move/3, value/3.

move(Branches, Number, Branch) :-
    is_list(Branches),
    nth1(Number, Branches, Branch).

value(Leaf, _, Leaf).
