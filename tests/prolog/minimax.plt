:- use_module(library(plunit)).
:- use_module('../../prolog/oska/board').
:- use_module('../../prolog/oska/engine').
:- use_module('../../prolog/oska/games/grundy').
:- use_module('../../prolog/oska/games/leaves').
:- use_module('../../prolog/oska/games/oska').
:- use_module('../../prolog/oska/search/alphabeta').
:- use_module('../../prolog/oska/search/minimax').

% One seeded suite that every game must pass, and the tuned engine against it.

:- begin_tests(minimax).

example(Module, game(Module:move, Module:value), State, Depth) :-
    member(Module, [oska_game, oska_grundy, oska_leaves]),
    between(1, 30, Seed),
    set_random(seed(Seed)),
    random_state(Module, State, Depth).

random_state(oska_game, 0-Position, Depth) :-
    random_between(3, 5, Size),
    random_between(1, 5, Depth),
    start_board(Size, Board),
    board_position(Board, w, Start),
    Most is 4*Size*(Size - 2) - 8,
    random_between(0, Most, Plies),
    wander(Plies, 0-Start, _-Position).
random_state(oska_grundy, [Pile], 99) :-
    random_between(3, 10, Pile).
random_state(oska_leaves, [A, B], 99) :-
    maplist(random_tree(4), [A, B]).

% Stops short of the end, so that there is a move to choose.
wander(Plies, State0, State) :-
    findall(Next, oska_game:move(State0, _, Next), Children),
    random_member(Child, Children),
    (   Plies > 0, oska_game:move(Child, _, _)
    ->  Fewer is Plies - 1,
        wander(Fewer, Child, State)
    ;   State = State0
    ).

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
              minimax(Game, State, Depth, Plain),
              alphabeta(Game, strict, State, Depth, Some),
              alphabeta(Game, equal, State, Depth, Fewest),
              maplist(choice, [Plain, Some, Fewest], [Choice, Choice, Choice]),
              maplist(leaves, [Plain, Some, Fewest], [All, Strict, Equal]),
              All >= Strict, Strict >= Equal
            ),
            Counts),
    length(Counts, 30),
    once(( member(More-_-Fewer, Counts), More > Fewer )).

test(the_tuned_engine_equals_minimax,
     [ forall(example(oska_game, Game, 0-Position, Depth)), true(Choices == [Expected]) ]) :-
    minimax(Game, 0-Position, Depth, Tree),
    choice(Tree, Expected),
    findall(Value-Move,
            ( member(Option, [memory(1), memory(0.0005), without([table]), without([ordering]),
                              without([null_window]), time(600)]),
              best_lines(move, Position, [depth(Depth), Option], found([Value-[Bits]], _, _)),
              numbered_move(Position, Bits, Move)
            ),
            Found),
    length(Found, 6),
    sort(Found, Choices).

:- end_tests(minimax).
