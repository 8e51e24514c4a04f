:- use_module(library(plunit)).
:- use_module('../../bench/agreement').
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/control/budget').
:- use_module('../../prolog/oska/engine/negamax').
:- use_module('../../prolog/oska/engine/moves').
:- use_module('../../prolog/oska/engine/position').
:- use_module('../../prolog/oska/solver/race').
:- use_module('../../prolog/oska/solver/solve').
:- use_module('../../prolog/oska/engine/table').
:- use_module('../../prolog/oska/logic/score').
:- use_module(positions).

:- begin_tests(engine).

example(Board, Side) :-
    between(3, 8, Size),
    seeded(25),
    (   played_position(Size, Board, Side)
    ;   member(Density, [0.05, 0.3, 0.9]),
        scattered_board(Size, Density, Board),
        random_member(Side, [w, b])
    ).

test(it_gives_the_logics_moves_ending_and_value, Differing == []) :-
    findall(Board-Side,
            ( example(Board, Side),
              answer_by(logic, Board, Side, Answer),
              \+ answer_by(engine, Board, Side, Answer)
            ),
            Differing).

% From size 6 on, the sets of pieces are large integers, which each build of Prolog handles differently.
test(it_searches_and_solves_large_boards_as_the_logic_does, Differing == []) :-
    findall(Board-Side,
            ( (   Side = w,
                  Board = [[0,0,0,0,0,0],[0,0,0,0,0],[0,0,0,0],[0,w,0],[0,b],[w,0,0],[0,0,w,0],[0,0,0,0,0],[0,0,0,0,0,0]]
              ;   between(6, 10, Size),
                  seeded(8),
                  scattered_board(Size, 0.06, Board),
                  random_member(Side, [w, b])
              ),
              oska_search(Board, Side, [depth(3), engine(false)], [Next, Move, Value, Line|_]),
              \+ ( oska_search(Board, Side, [depth(3)], [Next, Move, Value, Line|_]),
                   solved_alike(Board, Side, Value) )
            ),
            Differing).

solved_alike(Board, Side, value(Value)) :-
    (   proven(Value, Result, Plies)
    ->  oska_solve(Board, Side, [], [result(Result), plies(Plies)|_])
    ;   true
    ).

race(Position) :-
    seeded(1500),
    random_between(3, 4, Size),
    scattered_board(Size, 0.3, Board),
    random_member(Side, [w, b]),
    board_position(Board, Side, Position),
    \+ outcome(Position, _, _),
    sides_passed(Position).

full_search(Position, Value) :-
    best_lines(move, Position, [depth(999)], found([Value-_], _, _)).

test(a_race_is_decided_as_a_full_search_decides_it) :-
    findall(Position, race(Position), Races),
    once(( member(Tie, Races), steps_left(Tie, Steps, Steps) )),
    forall(member(Position, Races),
           ( with_solver(Position, [], Solver, perfect_value(Solver, true, Position, Value)),
             full_search(Position, Value) )).
test(the_mover_wins_a_tied_race, Result-Plies == win-1) :-
    board_position([[0,0,0,0],[b,0,0],[0,0],[0,0,w],[0,0,0,0]], b, Position),
    race_value(Position, 1, 1, Value),
    proven(Value, Result, Plies).

% White is shut out, and passes before each of Black's steps.
test(the_longest_game_allows_for_passes, Plies == 8) :-
    Board = [[0,0,0,0],[0,0,0],[0,0],[0,0,w],[b,0,w,w]],
    oska_search(Board, w, [depth(999)], Result),
    option(value(Value), Result),
    proven(Value, loss, Plies).

test(the_solvers_node_count_is_pinned, Nodes == 51083) :-
    board_position([[w,0,w,w],[0,w,0],[0,0],[0,b,0],[b,0,b,b]], w, Position),
    with_solver(Position, [], Solver, solve(Solver, true, Position, _, _, _)),
    Solver = solver(_, Budget),
    spent(Budget, Nodes).

% After a timed search, a large table is freed by another thread.
test(every_table_is_freed, forall(member(Entries, [10, 60_000]))) :-
    oska_start(4, Board),
    board_position(Board, w, Position),
    with_table(Position, [time(1)], forget, Table,
               forall(between(1, Entries, Key), table_store(Table, Key, 0))),
    arg(1, Table, Trie),
    once(( between(1, 3000, _), ( is_trie(Trie) -> sleep(0.01), fail ; true ) )).

joinable(Threads) :-
    findall(Thread, ( thread_property(Thread, detached(false)), Thread \== gc ), Threads).

test(no_worker_outlives_its_call,
     [condition(current_prolog_flag(threads, true)), true(Ball-After == time_limit_exceeded-Before)]) :-
    oska_start(8, Board),
    joinable(Before),
    oska_search(Board, w, [depth(5), threads(3)], _),
    oska_analyse(Board, w, [time(0.05), threads(3)], _),
    catch(call_with_time_limit(0.05, oska_search(Board, w, [depth(99), threads(3)], _)), Ball, true),
    joinable(After).
test(threads_may_be_asked_for_in_any_prolog, Move == step(4, 7)) :-
    oska_start(4, Board),
    oska_search(Board, w, [threads(2)], [_, move(Move)|_]).

:- end_tests(engine).
