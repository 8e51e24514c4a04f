:- use_module(library(plunit)).
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/dispatch').
:- use_module('../../prolog/oska/logic/evaluate').
:- use_module(positions).
:- use_module('../../prolog/oska/games/grundy').
:- use_module('../../prolog/oska/games/leaves').
:- use_module('../../prolog/oska/games/oska_game').
:- use_module('../../prolog/oska/search/alphabeta').
:- use_module('../../prolog/oska/search/plain_minimax').

% One seeded suite that every game must pass, and the tuned engine against it.

:- begin_tests(minimax).

game(oska_game, game(oska_game:move, oska_game:value(oska_evaluate:estimate))).
game(Module, game(Module:move, Module:value)) :- member(Module, [oska_grundy, oska_leaves]).

example(Module, Game, State, Depth) :-
    game(Module, Game),
    between(1, 30, Seed),
    set_random(seed(Seed)),
    random_state(Module, State, Depth).

random_state(oska_game, state(Board, Side, 0), Depth) :-
    random_between(3, 5, Size),
    random_between(1, 4, Depth),
    played_position(Size, Board, Side).
random_state(oska_grundy, [Pile], 99) :-
    random_between(3, 10, Pile).
random_state(oska_leaves, [A, B], 99) :-
    maplist(random_tree(4), [A, B]).

random_tree(Height, Tree) :-
    random_between(0, 3, Width),
    (   Height*Width =:= 0
    ->  random_between(-2, 2, Tree)
    ;   length(Tree, Width),
        Lower is Height - 1,
        maplist(random_tree(Lower), Tree)
    ).

choice(node(_, Value, _, Branches), Value-Move) :-
    best_branch(max, Branches, Move-_).

leaves(Tree, Count) :-
    aggregate_all(count, sub_term(leaf(_, _), Tree), Count).

test(alphabeta_equals_minimax_in_fewer_leaves,
     forall(( member(Module, [oska_game, oska_grundy, oska_leaves]) ))) :-
    findall(All-Strict-Equal,
            ( example(Module, Game, State, Depth),
              minimax(Game, max, State, Depth, Plain),
              alphabeta(Game, strict, max, State, Depth, Some),
              alphabeta(Game, equal, max, State, Depth, Fewest),
              maplist(choice, [Plain, Some, Fewest], [Choice, Choice, Choice]),
              maplist(leaves, [Plain, Some, Fewest], [All, Strict, Equal]),
              All >= Strict, Strict >= Equal
            ),
            Counts),
    length(Counts, 30),
    once(( member(More-_-Fewer, Counts), More > Fewer )).

test(the_tuned_engine_equals_minimax,
     [ forall(example(oska_game, Game, State, Depth)), true(Choices == [Best-Line]) ]) :-
    State = state(Board, Side, _),
    minimax(Game, max, State, Depth, Tree),
    tree_value(Tree, Best),
    best_line(Tree, Line),
    findall(Value-Moves,
            ( member(Option, [memory(1), memory(0.0005), without([table]), without([ordering])]),
              best_play(line, Board, Side, [depth(Depth), Option], found([Value-line(Moves, _)], _, _))
            ),
            Found),
    length(Found, 4),
    sort(Found, Choices).

test(the_logic_equals_the_engine,
     [forall(( seeded(40), random_state(oska_game, state(Board, Side, _), Depth) )), true(Logic == Engine)]) :-
    findall(Lines,
            ( member(Flag, [false, true]),
              oska_search(Board, Side, [depth(Depth), engine(Flag)], Best),
              oska_analyse(Board, Side, [depth(Depth), engine(Flag)], All),
              findall(Fields, ( member(Result, [Best|All]), append(Fields, [nodes(_)], Result) ), Lines)
            ),
            [Logic, Engine]).

:- end_tests(minimax).
