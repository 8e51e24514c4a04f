:- use_module(library(plunit)).
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/tree').

:- begin_tests(tree).

take(Sticks, Taken, Left) :-
    between(1, 2, Taken),
    Left is Sticks - Taken,
    Left >= 0.

leftward([_, [Cell, _], _], _, Value) :- ( Cell == w -> Value = -1 ; Value = 0 ).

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
test(grundy_from_any_state, Values == [-1, 1, 0]) :-
    findall(Value,
            ( member(Options, [[first(min)], [], [first(min), depth(1)]]),
              game_tree(grundy([6,1]), Options, [value(Value)|_])
            ),
            Values).
test(type_b_keeps_the_best_looking_move_for_each_side, Line-Dropped == [Best, Reply]-10) :-
    Start = [[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]],
    oska_search(Start, w, [depth(1)], [board(Next), move(Best)|_]),
    oska_search(Next, b, [depth(1)], [_, move(Reply)|_]),
    game_tree(oska(Start, w), [width(1), depth(2)], [_, line(Line), _, _, tree(Tree)]),
    aggregate_all(count, sub_term(_-dropped, Tree), Dropped).
test(type_b_with_room_for_all_is_type_a, Wide == Plain) :-
    oska_start(4, Start),
    game_tree(oska(Start, w), [width(6)], Wide),
    game_tree(oska(Start, w), [], Plain).
test(a_capture_past_the_horizon_is_seen_but_not_called_proven,
     Plain-Line == [step(2,4)]-[step(2,5)]) :-
    Game = oska([[0,w,0],[0,0],[b,0,0]], w),
    game_tree(Game, [depth(1), evaluator(leftward)], [_, line(Plain)|_]),
    game_tree(Game, [depth(1), evaluator(leftward), captures(true)], [_, line(Line)|_]),
    with_output_to(string(Text), print_game_tree(Game, [depth(1), captures(true)])),
    once(sub_string(Text, _, _, _, "(looks won for MIN)")),
    \+ sub_string(Text, _, _, _, "wins in").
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
