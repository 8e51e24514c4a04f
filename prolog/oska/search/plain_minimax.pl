:- module(oska_plain_minimax,
          [ minimax/5,                  % +Game, +Turn, +State, +Depth, -Tree
            expansion/4,                % +Game, +State, +Depth, -Children
            leaf/4,                     % +Game, +State, +Turn, -Tree
            next_turn/2,                % ?Turn, ?Other
            best_branch/3,              % +Turn, +Branches, -Best
            best_line/2,                % +Tree, -Names
            tree_value/2                % +Tree, -Value
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).

/** <module> Plain minimax, for any game

Two players, MAX and MIN, take turns, and every value is seen from MAX's side.
Minimax looks a fixed number of *plies*, or single moves, ahead. There, at the
*horizon*, a state gets a static value: a guess that looks no further. Above
it, a state is worth its best child: the largest value if MAX is to move, and
the smallest if MIN is.

A Game is game(Move, Value), the names of two predicates, written Module:Name:

  - call(Move, State, Name, Next) gives each move on backtracking.
  - call(Value, State, Turn, Number) is the static value from MAX's view,
    where Turn is `max` or `min`, whoever is to move.

A search returns the very tree that it searched. A Tree is leaf(Turn, Value)
or node(Turn, Value, Window, Branches), and a branch is Name-Tree. The Window
is for alphabeta.pl, and here it is `none`.
*/

%!  minimax(+Game, +Turn, +State, +Depth, -Tree) is det.
%
%   Tree is searched Depth plies down from State, where Turn is to move.

minimax(Game, Turn, State, Depth, Tree) :-
    expansion(Game, State, Depth, Children),
    (   Children == []
    ->  leaf(Game, State, Turn, Tree)
    ;   Below is Depth - 1,
        next_turn(Turn, Other),
        maplist(branch(Game, Below, Other), Children, Branches),
        best_branch(Turn, Branches, _-Best),
        tree_value(Best, Value),
        Tree = node(Turn, Value, none, Branches)
    ).

branch(Game, Depth, Turn, Name-State, Name-Tree) :-
    minimax(Game, Turn, State, Depth, Tree).

%!  expansion(+Game, +State, +Depth, -Children) is det.
%
%   Children are the Name-Next pairs of State's moves, or [] at the horizon,
%   where the search stops.

expansion(game(Move, _), State, Depth, Children) :-
    findall(Name-Next, ( Depth > 0, call(Move, State, Name, Next) ), Children).

%!  leaf(+Game, +State, +Turn, -Tree) is semidet.
%
%   Tree is the leaf that holds State's static value.

leaf(game(_, Value), State, Turn, leaf(Turn, Number)) :-
    once(call(Value, State, Turn, Number)).

%!  next_turn(?Turn, ?Other) is nondet.
%
%   Other moves after Turn.

next_turn(max, min).
next_turn(min, max).

%!  best_branch(+Turn, +Branches, -Best) is det.
%
%   Best is the first of the Branches that are best for Turn.

best_branch(Turn, [First|Branches], Best) :-
    foldl(better(Turn), Branches, First, Best).

better(Turn, Name-Tree, Name0-Tree0, Best) :-
    (   tree_value(Tree, Value),
        tree_value(Tree0, Value0),
        prefers(Turn, Value, Value0)
    ->  Best = Name-Tree
    ;   Best = Name0-Tree0
    ).

prefers(max, Value, Other) :- Value > Other.
prefers(min, Value, Other) :- Value < Other.

%!  best_line(+Tree, -Names) is det.
%
%   Names are the moves that both sides are expected to make.

best_line(leaf(_, _), []).
best_line(node(Turn, _, _, Branches), [Name|Names]) :-
    best_branch(Turn, Branches, Name-Tree),
    best_line(Tree, Names).

%!  tree_value(+Tree, -Value) is semidet.
%
%   Value is at the root of Tree. Fails for a branch that was not searched.

tree_value(leaf(_, Value), Value).
tree_value(node(_, Value, _, _), Value).
