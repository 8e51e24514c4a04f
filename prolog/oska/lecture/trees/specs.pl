:- module(oska_specs,
          [ spec_game/4,                % :Spec, :Options, -Game, -Depth
            sizing_game/3               % +Spec, +Game, -Quick
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- use_module('../../engine/dispatch').
:- use_module('../exercises', []).
:- use_module('../../input/boards').
:- use_module('../../input/refusal').

/** <module> From the game that a user names to one that the searches take
*/

:- meta_predicate spec_game(:, :, -, -).
:- public leaf_value/4.

%!  spec_game(:Spec, :Options, -Game, -Depth) is det.
%
%   Game is a pair game(Move, Value)-State, to be searched Depth plies deep.
%
%   @error If Spec is no game, or one of the Options does not suit it.

spec_game(Module:Spec, Owner:Options, Game, Depth) :-
    must_have_type(nonvar, Spec),
    (   game(Spec, Module, Owner:Options, Game0, Usual)
    ->  Game = Game0
    ;   refuse(domain_error(game, Spec),
               'a game is oska(Board, Side), grundy(Piles), leaves(Tree) or \c
                game(Move, Value, State)',
               [])
    ),
    forall(( member(Option, Options), unsuitable(Spec, Option, Words) ),
           refuse(domain_error(option, Option), Words, [])),
    option(depth(Depth), Options, Usual).

% The last argument is the usual depth. No search gets a billion plies deep, so that means no limit.
game(oska(Board, Side), _, Options, Game, 3) :-
    must_be_position(Board, Side),
    textbook_game(Board, Side, Options, Game).
game(grundy(Given), _, _, game(oska_exercises:grundy_move, oska_exercises:grundy_value)-Piles,
     1_000_000_000) :-
    ( Given = [_|_], is_list(Given) -> Listed = Given ; Listed = [Given] ),
    maplist(must_have_type(positive_integer), Listed),
    msort(Listed, Piles).
game(leaves(Tree), _, _, game(oska_exercises:tree_move, oska_exercises:tree_leaf)-Tree,
     1_000_000_000) :-
    must_have_type(acyclic, Tree),
    must_be_leaves(Tree).
game(game(Move, Value, State), Module, _,
     game(Module:Move, oska_specs:leaf_value(Module:Value))-State, 1_000_000_000) :-
    must_be_defined(Module:Move, 3),
    must_be_defined(Module:Value, 3).

unsuitable(leaves(_), depth(_), 'a written tree is searched whole, so it takes no depth').
unsuitable(leaves(_), width(_),
           'only the leaves of a written tree have values, so it takes no width').
unsuitable(Spec, evaluator(_), 'only Oska takes an evaluator') :- Spec \= oska(_, _).
unsuitable(Spec, captures(true), 'only Oska has captures') :- Spec \= oska(_, _).

must_be_leaves(Tree) :-
    (   is_list(Tree), Tree \== []
    ->  maplist(must_be_leaves, Tree)
    ;   number(Tree), abs(Tree) < inf
    ->  true
    ;   refuse(domain_error(tree, Tree), 'a tree is a number or a non-empty list of trees', [])
    ).

leaf_value(Value, State, Turn, Number) :-
    (   call(Value, State, Turn, Number)
    ->  (   number(Number)
        ->  true
        ;   refuse(type_error(number, Number), 'as the value of state ~q', [State])
        )
    ;   refuse(domain_error(state_with_a_value, State),
               'the game gives no value for this state, where ~w is to move', [Turn])
    ).

%!  sizing_game(+Spec, +Game, -Quick) is det.
%
%   Quick has the moves of Game, without a user's evaluator. On a large board, a
%   game with one would take many seconds to count the leaves of plain minimax.

sizing_game(Spec, Game, Quick) :-
    ( Spec = oska(Board, Side) -> textbook_game(Board, Side, [], Quick) ; Quick = Game ).
