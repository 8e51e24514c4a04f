:- module(oska_changed_game,
          [ changed_items/2             % +Stored, -Items
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, subtract/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../engine/budget').
:- use_module('../../engine/sources').
:- use_module('../../engine/dispatch').
:- use_module('../../logic/rules').
:- use_module('../seeded').
:- use_module(labelling).
:- use_module(lookahead).
:- use_module(topics).

/** <module> The questions for a game whose rules.pl has been edited

The stored positions get their topics and right moves anew. A position belongs to
an added rule if that rule decides there, so that a right program for the usual game
could go wrong. More such positions are drawn from random games.

An item is item(Topic, Position, Depth, Right), as in questions.pl.
*/

% These games take a few seconds. A rule that never decides in them gets few questions or none.
sampled_games(200).
% Results are forced only near the end of a game.
last_plies(8).
% A deeper question on an edited rule would mostly test the search.
deepest_choice(3).
% For each rule and side, so many questions are added on moves, and as many on choices.
most_added(15).

%!  changed_items(+Stored, -Items) is det.
%
%   Items take the place of the Stored ones, which are for the usual game.

changed_items(Stored, Items) :-
    forall(added_rule(Rule), copy_rules_without(Rule)),
    convlist(relabelled, Stored, Kept),
    findall(Kind-(Doubt-Item), sampled(Kind, Doubt, Item), Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    most_added(Most),
    findall(Item, ( member(_-Ranked, Groups), limit(Most, member(_-Item, Ranked)) ), Added),
    append(Kept, Added, Items).

relabelled(item(Stored, Position, Depth, Given), item(Topic, Position, Depth, Right)) :-
    check_in,
    Position = Board-Side,
    board_moves(Board, Side, [_|_]),
    (   Given \== any
    ->  choice(Position, Depth, Topic, Right, _)
    ;   Right = any,
        (   Stored == running
        ->  Topic = running
        ;   deciding_rule(Position, Rule)
        ->  Depth =< 1, Topic = Rule
        ;   Stored == 9
        ->  Topic = 9
        ;   move_topic(Position, Topic)
        )
    ).

sampled(Kind, Doubt, item(Rule, Position, Depth, Right)) :-
    sampled_games(Games),
    between(1, Games, Seed),
    check_in,
    Size is 4 + Seed mod 4 // 3,
    random_game(Seed, Size, Positions),
    nth1(FromEnd, Positions, Played),
    (   FromEnd mod 8 =:= Seed mod 8,
        ( Position = Played ; turned(Played, Position) ),
        deciding_rule(Position, Rule),
        Depth = 1, Right = any, Doubt = Seed
    ;   last_plies(Last), FromEnd =< Last,
        deepest_choice(Deepest), between(1, Deepest, Depth),
        choice(Played, Depth, _, _, Found), Found < 1,
        ( Position = Played ; turned(Played, Position) ),
        choice(Position, Depth, Rule, Right, Share), Share < 1,
        Doubt = Share-Depth
    ),
    Position = Board-Side,
    board_moves(Board, Side, [_|_]),
    ( Right == any -> Kind = Rule-Side-move ; Kind = Rule-Side-choice ).

% Share is the part of the usual game's right moves that the edited rule leaves right.
choice(Position, Depth, Topic, Right, Share) :-
    most_nodes(Depth, Usual),
    Most is 2*Usual,                    % an edit may add moves
    play_tree(current, Position, Depth, Most, Tree),
    once(tree_node(Tree, node(_, _, _-_, _))),
    right_moves(Tree, Depth, Right),
    (   play_tree(usual, Position, Depth, Most, Before),
        right_moves(Before, Depth, [First|Others]),
        subtract([First|Others], Right, [Lost|More]),
        tree_node(Tree, node(Board, Side, _, _)),
        deciding_rule(Board-Side, Rule)
    ->  deepest_choice(Deepest), Depth =< Deepest,
        Topic = Rule,
        length([First|Others], All),
        length([Lost|More], Wrong),
        Share is 1 - Wrong/All
    ;   choice_topic(Tree, Depth, Topic),
        Share = 1
    ).

% The position differs from the usual game, and would differ again without the clauses of Rule.
% If no added rule does that, and a step or jump is forbidden, rule 3 has been edited.
deciding_rule(Board-Side, Rule) :-
    situation(oska_rules, Board, Side, Now),
    \+ usual_situation(Board, Side, Now),
    (   added_rule(Rule),
        rules_module(Rule, Without),
        \+ situation(Without, Board, Side, Now)
    ->  true
    ;   Now = moves(Moves),
        advance(Board, Side, Move, Next),
        \+ memberchk(Move-Next, Moves)
    ->  Rule = 3
    ).

situation(Module, Board, Side, Situation) :-
    (   call(Module:ending, Board, Outcome, _)
    ->  Situation = over(Outcome)
    ;   call(Module:listed_moves, Board, Side, Moves),
        Situation = moves(Moves)
    ).

usual_situation(Board, _, over(Outcome)) :- usual_ending(Board, Outcome, _).
usual_situation(Board, Side, moves(Moves)) :- usual_moves(Board, Side, Moves).

rules_module(Rule, Module) :-
    atom_concat(oska_without_rule_, Rule, Module).

% The copy finds the helpers, such as diagonal/4, in the module of rules.pl.
copy_rules_without(Rule) :-
    rules_module(Rule, Module),
    add_import_module(Module, oska_rules, start),
    forall(( rule_clause(Head, _, _), Head \= (:- _), functor(Head, Name, Arity) ),
           ( dynamic(Module:Name/Arity), functor(Any, Name, Arity), retractall(Module:Any) )),
    forall(( rule_clause(Head, Body, Number), Head \= (:- _), Number \== Rule ),
           assertz(Module:(Head :- Body))).
