:- use_module(library(plunit)).
:- use_module('../../prolog/oska/tree').

:- begin_tests(tree).

take(Sticks, Taken, Left) :-
    between(1, 2, Taken),
    Left is Sticks - Taken,
    Left >= 0.

stuck(_, max, -1).
stuck(_, min, 1).

test(own_game, Values == [1, 1, -1, 1, 1, -1]) :-
    findall(Value,
            ( between(1, 6, Sticks),
              game_tree(game(take, stuck, Sticks), [], Result),
              option(value(Value), Result)
            ),
            Values).
test(grundy_losing_piles, Piles == [1, 2, 4, 7, 10]) :-
    findall(Pile,
            ( between(1, 12, Pile),
              game_tree(grundy(Pile), [cutoff(equal)], Result),
              option(value(-1), Result)
            ),
            Piles).
test(print, First == "MAX = 3") :-
    with_output_to(string(Text), print_game_tree(leaves([[3,4],2]), [algorithm(minimax)])),
    split_string(Text, "\n", "", [First|_]).
test(limit_is_inclusive) :-
    game_tree(leaves([1,2]), [limit(3)], _).
test(too_large, error(domain_error(tree_size, 2))) :-
    game_tree(leaves([1,2]), [limit(2)], _).
test(unknown_game, error(domain_error(game, chess))) :-
    game_tree(chess, [], _).
test(arity_for_a_name, error(type_error(closure, take/3))) :-
    game_tree(game(take/3, stuck, 2), [], _).
test(bad_leaf, error(domain_error(tree, a))) :-
    game_tree(leaves([1,a]), [], _).

:- end_tests(tree).
