:- module(oska_tree,
          [ game_tree/3,                % :Game, :Options, -Result
            print_game_tree/2           % :Game, :Options
          ]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(engine/budget).
:- use_module(engine/stand_in).
:- use_module(evaluate, [estimate/3]).
:- use_module(games/grundy, []).
:- use_module(games/leaves, []).
:- use_module(games/oska).
:- use_module(input/boards).
:- use_module(input/options).
:- use_module(input/refusal).
:- use_module(own_evaluator).
:- use_module(tree_text).
:- use_module(search/alphabeta).
:- use_module(search/minimax).

/** <module> Watch minimax and alpha-beta at work

    ?- print_game_tree(leaves([[3,12,8],[2,4,6],[14,5,2]]), []).

A Game is one of:

  - oska(Board, Side)
  - grundy(Pile)
  - leaves(Tree), a nested list of numbers
  - game(Move, Value, State), your own: call(Move, State, Name, Next) gives
    each move, and call(Value, State, Turn, Number) the value for MAX of a
    leaf where Turn, `max` or `min`, is to move

MAX moves first. The Options are:

  - algorithm(Name): `alphabeta`, the default, or `minimax`
  - cutoff(When): prune when beta < alpha (`strict`, the default), or also
    when they are `equal`
  - depth(Plies): 3 by default for Oska, and no limit for your own game.
    Grundy's game and written trees are always searched whole.
  - evaluator(Pred): for Oska, as in oska_search/4
  - limit(Nodes): refuse a larger tree. The default is 100,000.
*/

:- meta_predicate
    game_tree(:, :, -),
    print_game_tree(:, :).

%!  print_game_tree(:Game, :Options) is det.
%
%   Print the tree that is searched, and a summary.

print_game_tree(Module:Game, Options) :-
    game_tree(Module:Game, Options, Result),
    tree_rows(Game, Result, Rows, Summary),
    forall(member(row(_, _, _, _, _, Text), Rows), writeln(Text)),
    nl,
    maplist(writeln, Summary).

%!  game_tree(:Game, :Options, -Result) is det.
%
%   Result is [value(V), line(Moves), evaluated(E), minimax_evaluated(M),
%   tree(Tree)]. E leaves were evaluated, where plain minimax evaluates M
%   (`unknown` if they are too many to count). Tree is as search/minimax.pl
%   and search/alphabeta.pl describe it.
%
%   @error domain_error(tree_size, Limit) if the tree has over Limit nodes.

game_tree(Module:Spec, Owner:Options, Result) :-
    must_be_options([algorithm, cutoff, depth, evaluator, limit], Options),
    must_be(nonvar, Spec),
    (   game(Spec, Module, Owner:Options, Game, State, Depth)
    ->  true
    ;   refuse(domain_error(game, Spec),
               'a game is oska(Board, Side), grundy(Pile), leaves(Tree) or game(Move, Value, State)',
               [])
    ),
    sizing_game(Spec, Options, Game-State, Quick-Root),
    (   Quick \== Game,
        \+ option(evaluator(_), Options)
    ->  \+ \+ limited_search(Spec, Quick, Root, Depth, Options, _)
    ;   true
    ),
    limited_search(Spec, Game, State, Depth, Options, Tree),
    tree_value(Tree, Value),
    best_line(Tree, Line),
    evaluated(root-Tree, 0, Evaluated),
    (   option(algorithm(minimax), Options)
    ->  All = Evaluated
    ;   minimax_leaves(Quick, Root, Depth, All)
    ),
    Result = [value(Value), line(Line), evaluated(Evaluated), minimax_evaluated(All), tree(Tree)].

game(oska(Board, Side), _, Owner:Options, Game, state(Board, Side, 0), Depth) :-
    must_be_position(Board, Side),
    (   option(evaluator(Evaluator), Options)
    ->  oska_game(checked_value(Owner:Evaluator), Game)
    ;   oska_game(estimate, Game)
    ),
    option(depth(Depth), Options, 3).
game(grundy(Pile), _, _:Options, game(oska_grundy:move, oska_grundy:value), [Pile], Depth) :-
    must_be(positive_integer, Pile),
    whole(Options, Depth).
game(leaves(Tree), _, _:Options, game(oska_leaves:move, oska_leaves:value), Tree, Depth) :-
    must_be(acyclic, Tree),
    must_be_leaves(Tree),
    whole(Options, Depth).
game(game(Move, Value, State), Module, _:Options, game(Module:Move, Module:Value), State, Depth) :-
    maplist(must_be_closure, [Move, Value]),
    option(depth(Depth), Options, 1_000_000_000).

% The logic takes long over a large tree of Oska. The engine counts its leaves
% instead, and tries the search first, so that too large a tree is refused at once.
sizing_game(Spec, Options, Given, Quick-Root) :-
    (   Spec = oska(Board, Side)
    ->  stand_in(Board, Side, Quick, Root)
    ;   option(evaluator(Evaluator), Options)
    ->  refuse(domain_error(option, evaluator(Evaluator)), 'only Oska takes an evaluator', [])
    ;   Given = Quick-Root
    ).

limited_search(Spec, Game, State, Depth, Options, Tree) :-
    option(limit(Limit), Options, 100_000),
    limited(Game, Limit, Limited),
    catch(search(Limited, State, Depth, Options, Tree), too_large, too_large(Spec, Limit)).

whole(Options, 1_000_000_000) :-
    (   option(depth(Depth), Options)
    ->  refuse(domain_error(option, depth(Depth)),
               'this game is searched whole, so it takes no depth', [])
    ;   true
    ).

must_be_leaves(Tree) :-
    (   is_list(Tree), Tree \== []
    ->  maplist(must_be_leaves, Tree)
    ;   number(Tree), abs(Tree) < inf
    ->  true
    ;   refuse(domain_error(tree, Tree), 'a tree is a number or a non-empty list of trees', [])
    ).

search(Game, State, Depth, Options, Tree) :-
    (   option(algorithm(minimax), Options)
    ->  minimax(Game, State, Depth, Tree)
    ;   option(cutoff(Cutoff), Options, strict),
        alphabeta(Game, Cutoff, State, Depth, Tree)
    ).

% The same game, but it throws once its moves have made over Limit nodes.
limited(game(Move, Value), Limit,
        game(oska_tree:counted_move(Move, Budget, Limit), oska_tree:leaf_value(Value))) :-
    new_budget(Budget).

:- public counted_move/6, leaf_value/4.

counted_move(Move, Budget, Limit, State, Name, Next) :-
    call(Move, State, Name, Next),
    spend(Budget, 1),
    check_clock(Budget),
    spent(Budget, Count),
    (   Count < Limit
    ->  true
    ;   throw(too_large)
    ).

leaf_value(Value, State, Turn, Number) :-
    (   call(Value, State, Turn, Number)
    ->  (   number(Number)
        ->  true
        ;   refuse(type_error(number, Number), 'as the value of state ~q', [State])
        )
    ;   refuse(domain_error(state_with_a_value, State),
               'the game gives no value for this leaf, where ~w is to move', [Turn])
    ).

too_large(Spec, Limit) :-
    (   Spec = grundy(_)
    ->  Advice = 'start from a smaller pile'
    ;   Spec = leaves(_)
    ->  Advice = 'take one part of it'
    ;   Advice = 'lower the depth'
    ),
    refuse(domain_error(tree_size, Limit), 'the tree has over ~D nodes; ~w', [Limit, Advice]).

evaluated(_-Tree, Count0, Count) :-
    (   Tree = node(_, _, _, Branches)
    ->  foldl(evaluated, Branches, Count0, Count)
    ;   Tree = leaf(_, _)
    ->  Count is Count0 + 1
    ;   Count = Count0
    ).

% Minimax's tree may be far larger, so each state in it is counted only once.
minimax_leaves(Game, State, Depth, Count) :-
    limited(Game, 200_000, Limited),
    setup_call_cleanup(
        trie_new(Seen),
        catch(leaves(Limited, Seen, Depth, root-State, 0, Count), too_large, Count = unknown),
        trie_destroy(Seen)).

leaves(Game, Seen, Depth, _-State, Count0, Count) :-
    (   Depth =:= 0
    ->  Leaves = 1
    ;   variant_sha1(Depth-State, Key),
        (   trie_lookup(Seen, Key, Leaves)
        ->  true
        ;   expansion(Game, State, Depth, Children),
            Below is Depth - 1,
            foldl(leaves(Game, Seen, Below), Children, 0, Sum),
            Leaves is max(1, Sum),
            trie_insert(Seen, Key, Leaves)
        )
    ),
    Count is Count0 + Leaves.
