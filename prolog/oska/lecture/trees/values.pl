:- module(oska_tree_values,
          [ tree_value/2,               % +Tree, -Value
            value_relation/2            % +Tree, -Relation
          ]).
:- set_module(base(system)).
:- use_module(sizes).

/** <module> The value at the top of a searched tree, and whether it is exact
*/

%!  tree_value(+Tree, -Value) is semidet.
%
%   Value is at the top of Tree. Fails for a branch that was not searched.

tree_value(leaf(_, Value), Value).
tree_value(node(_, Value, _, _), Value).

%!  value_relation(+Tree, -Relation) is det.
%
%   The true value is `=`, `<=` or `>=` the one at the top of Tree. A value at or
%   past the edge of its window is only a bound if pruning hid something.

value_relation(Tree, Relation) :-
    (   Tree = node(_, Value, window(Alpha-Beta, _), _),
        ( Value =< Alpha -> Bound = (<=) ; Value >= Beta, Bound = (>=) ),
        subtree(Tree, pruned)
    ->  Relation = Bound
    ;   Relation = (=)
    ).
