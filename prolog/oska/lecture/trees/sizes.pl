:- module(oska_sizes,
          [ usual_limit/1,              % -Nodes
            limited/3,                  % +Limit, +Game, -Limited
            subtree/2,                  % +Tree, ?Subtree
            minimax_leaves/4            % +Game, +State, +Depth, -Count
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../../engine/budget').
:- use_module('../../logic/minimax').

/** <module> Count a tree, and keep it from growing too large
*/

:- public counted_move/6.

%!  usual_limit(-Nodes) is det.
%
%   Nobody reads a tree of more nodes than this, and it takes seconds to make.

usual_limit(100_000).

%!  limited(+Limit, +Game, -Limited) is det.
%
%   Limited is Game, but throws `too_large` once it has made over Limit nodes.

limited(Limit, game(Move, Value), game(oska_sizes:counted_move(Move, Budget, Limit), Value)) :-
    new_budget(Budget).

counted_move(Move, Budget, Limit, State, Name, Next) :-
    call(Move, State, Name, Next),
    spend(Budget, 1),
    check_clock(Budget),
    spent(Budget, Count),
    (   Count < Limit
    ->  true
    ;   throw(too_large)
    ).

%!  subtree(+Tree, ?Subtree) is nondet.
%
%   Subtree is the searched Tree itself, or lies at the end of one of its branches.

subtree(Tree, Tree).
subtree(node(_, _, _, Branches), Subtree) :-
    member(_-Tree, Branches),
    subtree(Tree, Subtree).

%!  minimax_leaves(+Game, +State, +Depth, -Count) is det.
%
%   Plain minimax would evaluate Count leaves, or an `unknown` number. Its tree
%   may be vast, so each state in it is counted only once. The count gives up after
%   200,000 moves, which already take a second or more.

minimax_leaves(Game, State, Depth, Count) :-
    limited(200_000, Game, Limited),
    setup_call_cleanup(
        trie_new(Seen),
        catch(leaves(Limited, Seen, Depth, root-State, 0, Count), too_large, Count = unknown),
        trie_destroy(Seen)).

leaves(Game, Seen, Depth, _-State, Count0, Count) :-
    (   Depth =:= 0
    ->  Leaves = 1
    ;   Depth =:= 1
    ->  Game = game(Move, _),
        aggregate_all(count, call(Move, State, _, _), Moves),
        Leaves is max(1, Moves)
    ;   variant_sha1(Depth-State, Key),
        (   trie_lookup(Seen, Key, Leaves)
        ->  true
        ;   children(Game, State, Depth, Children),
            Below is Depth - 1,
            foldl(leaves(Game, Seen, Below), Children, 0, Sum),
            Leaves is max(1, Sum),
            trie_insert(Seen, Key, Leaves)
        )
    ),
    Count is Count0 + Leaves.
