:- module(oska_tree,
          [ game_tree/3,                % :Game, :Options, -Result
            print_game_tree/2           % :Game, :Options
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3]).
:- use_module(input/options).
:- use_module(input/refusal).
:- use_module(lecture/selective).
:- use_module(lecture/trees/rows).
:- use_module(lecture/trees/sizes).
:- use_module(lecture/trees/specs).
:- use_module(logic/minimax).

/** <module> Watch minimax and alpha-beta at work

    ?- print_game_tree(leaves([[3,12,8],[2,4,6],[14,5,2]]), []).

A Game is one of:

  - oska(Board, Side)
  - grundy(Piles), one pile or a list of them
  - leaves(Tree), a nested list of numbers
  - game(Move, Value, State), your own: call(Move, State, Name, Next) gives
    each move, and call(Value, State, Turn, Number) the value for MAX of a
    leaf where Turn, `max` or `min`, is to move

Values are MAX's. The Options are:

  - algorithm(Name): `alphabeta`, the default, or `minimax`
  - cutoff(When): prune when beta < alpha (`strict`, the default), or also
    when they are `equal`
  - first(Turn): who moves first, `max` by default, or `min`
  - depth(Plies): 3 by default for Oska, and no limit for the others. A written
    tree takes none.
  - width(Moves): search only so many of each state's best-looking moves
  - captures(true): for Oska, follow captures past the depth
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
    forall(( member(Row, Rows), row_text(Game, Row, Text) ), writeln(Text)),
    nl,
    maplist(writeln, Summary).

%!  game_tree(:Game, :Options, -Result) is det.
%
%   Result is [value(V), line(Moves), evaluated(E), minimax_evaluated(M),
%   tree(Tree)]. E leaves were evaluated, where plain minimax evaluates M
%   (`unknown` if they are too many to count). Tree is as search/7 in
%   logic/minimax.pl describes it, but under plain minimax each Window is `none`.
%   A move that width/1 left out has the branch Move-dropped.
%
%   @error domain_error(tree_size, Limit) if the tree has over Limit nodes.

game_tree(Module:Spec, Owner:Options, Result) :-
    must_be_options([algorithm, captures, cutoff, depth, evaluator, first, limit, width], Options),
    spec_game(Module:Spec, Owner:Options, Game, Depth),
    sizing_game(Spec, Game, Quick),
    usual_limit(Usual),
    option(limit(Limit), Options, Usual),
    catch(searched(Game, Depth, Limit, Options, Value-Best, Tree),
          too_large, too_large(Spec, Limit)),
    pairs_keys(Best, Names),
    ( option(captures(true), Options) -> exclude(==(stop), Names, Line) ; Line = Names ),
    aggregate_all(count, subtree(Tree, leaf(_, _)), Evaluated),
    Quick = Rules-Start,
    (   option(algorithm(minimax), Options),
        \+ option(width(_), Options),
        \+ option(captures(true), Options)
    ->  All = Evaluated
    ;   minimax_leaves(Rules, Start, Depth, All)
    ),
    Result = [value(Value), line(Line), evaluated(Evaluated), minimax_evaluated(All), tree(Tree)].

searched(Game0-State0, Depth0, Limit, Options, Best, Tree) :-
    option(first(Turn), Options, max),
    (   option(width(Width), Options)
    % Dropped moves are scored too, but cost far less than nodes.
    ->  Scored is 20*Limit,
        limited(Scored, Game0, Bounded),
        best_few(Width, Bounded, Turn-State0, Game1, State1)
    ;   Game1 = Game0, State1 = State0
    ),
    (   option(captures(true), Options)
    ->  past_horizon(capture, Depth0, Game1, State1, Game2, State),
        Depth = 1_000_000_000
    ;   Game2 = Game1, State = State1, Depth = Depth0
    ),
    limited(Limit, Game2, Game),
    (   option(algorithm(minimax), Options)
    ->  search(Game, none, Turn, State, Depth, Best, Whole),
        without_windows(Whole, Searched)
    ;   option(cutoff(Cutoff), Options, strict),
        search(Game, Cutoff, Turn, State, Depth, Best, Searched)
    ),
    (   option(width(_), Options)
    ->  with_dropped(Game0, Depth0, State0, Searched, Tree)
    ;   Tree = Searched
    ).

capture(jump(_, _, _)).

% Plain minimax makes no use of alpha and beta, so its tree does not show them.
without_windows(leaf(Turn, Value), leaf(Turn, Value)).
without_windows(node(Turn, Value, _, Branches0), node(Turn, Value, none, Branches)) :-
    pairs_keys_values(Branches0, Moves, Trees0),
    maplist(without_windows, Trees0, Trees),
    pairs_keys_values(Branches, Moves, Trees).

% The same tree, with a branch for each of Game's moves that it lacks.
with_dropped(Game, Depth, State, Tree0, Tree) :-
    (   Tree0 = node(Turn, Value, Window, Kept0), Depth > 0
    ->  children(Game, State, Depth, Children),
        Below is Depth - 1,
        maplist(kept_branch(Game, Below, Children), Kept0, Kept),
        findall(Name-dropped, ( member(Name-_, Children), \+ memberchk(Name-_, Kept) ), Dropped),
        append(Kept, Dropped, Branches),
        Tree = node(Turn, Value, Window, Branches)
    ;   Tree = Tree0
    ).

kept_branch(Game, Depth, Children, Name-Tree0, Name-Tree) :-
    memberchk(Name-State, Children),
    with_dropped(Game, Depth, State, Tree0, Tree).

too_large(Spec, Limit) :-
    (   Spec = grundy(_)
    ->  Advice = 'start from a smaller pile, or give a depth'
    ;   Spec = leaves(_)
    ->  Advice = 'take one part of it'
    ;   Advice = 'lower the depth'
    ),
    refuse(domain_error(tree_size, Limit), 'the tree has over ~D nodes; ~w', [Limit, Advice]).
