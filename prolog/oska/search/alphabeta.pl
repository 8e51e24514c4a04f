:- module(oska_alphabeta,
          [ alphabeta/6                 % +Game, +Cutoff, +Turn, +State, +Depth, -Tree
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(plain_minimax).

/** <module> Textbook alpha-beta, for any game

Alpha is the most that MAX is already sure of on the way to a node, and Beta the
least that MIN is. Once they cross, one player would avoid the node, so its other
moves cannot matter.

Games and trees are as in plain_minimax.pl. Here a node's Window is
window(Alpha0-Beta0, Alpha-Beta), on entry and on leaving, and a branch that
was not searched is Name-pruned.

The root gets minimax's value and move. Below it, a value outside the node's
window on entry may be only a bound.
*/

%!  alphabeta(+Game, +Cutoff, +Turn, +State, +Depth, -Tree) is det.
%
%   Tree is searched Depth plies down from State, where Turn is to move.
%   Cutoff `strict` prunes when Beta < Alpha, and `equal` when Beta =< Alpha.

alphabeta(Game, Cutoff, Turn, State, Depth, Tree) :-
    Alpha is -inf,
    Beta is inf,
    search(Game, Cutoff, Depth, Turn, State, Alpha-Beta, Tree).

search(Game, Cutoff, Depth, Turn, State, Window0, Tree) :-
    expansion(Game, State, Depth, Children),
    (   Children == []
    ->  leaf(Game, State, Turn, Tree)
    ;   Below is Depth - 1,
        foldl(branch(Game, Cutoff, Below, Turn), Children, Branches, Window0, Window),
        best_branch(Turn, Branches, _-Best),
        tree_value(Best, Value),
        Tree = node(Turn, Value, window(Window0, Window), Branches)
    ).

branch(Game, Cutoff, Depth, Turn, Name-State, Name-Tree, Window0, Window) :-
    (   closed(Cutoff, Window0)
    ->  Tree = pruned,
        Window = Window0
    ;   next_turn(Turn, Other),
        search(Game, Cutoff, Depth, Other, State, Window0, Tree),
        tree_value(Tree, Value),
        narrowed(Turn, Value, Window0, Window)
    ).

closed(strict, Alpha-Beta) :- Beta < Alpha.
closed(equal, Alpha-Beta) :- Beta =< Alpha.

narrowed(max, Value, Alpha0-Beta, Alpha-Beta) :- Alpha is max(Alpha0, Value).
narrowed(min, Value, Alpha-Beta0, Alpha-Beta) :- Beta is min(Beta0, Value).
