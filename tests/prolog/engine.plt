:- use_module(library(plunit)).
:- use_module('../../tools/agreement').
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/logic/score').
:- use_module(positions).

:- begin_tests(engine).

example(Board, Side) :-
    between(3, 8, Size),
    seeded(12),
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

% From size 6 on, the sets of pieces are large integers, which each build of Prolog handles
% differently.
test(it_searches_and_solves_large_boards_as_the_logic_does, Differing == []) :-
    findall(Board-Side,
            ( (   Side = w,
                  Board = [[0,0,0,0,0,0], [0,0,0,0,0], [0,0,0,0], [0,w,0], [0,b], [w,0,0],
                           [0,0,w,0], [0,0,0,0,0], [0,0,0,0,0,0]]
              ;   between(6, 10, Size),
                  seeded(5),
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

% No white piece is above a black one, so the sides can no longer meet.
race(Board, Side) :-
    seeded(250),
    random_between(3, 4, Size),
    scattered_board(Size, 0.3, Board),
    random_member(Side, [w, b]),
    \+ ( append(_, [Row|Below], Board),
         memberchk(w, Row),
         member(Lower, Below),
         memberchk(b, Lower) ),
    \+ oska_outcome(Board, _).

test(a_race_is_decided_as_a_full_search_decides_it) :-
    findall(Board-Side, race(Board, Side), Races),
    Races = [_|_],
    forall(member(Board-Side, Races),
           ( oska_search(Board, Side, [depth(999)], [_, _, value(Value)|_]),
             ( proven(Value, Result, Plies) -> true ; Result = draw, Plies = none ),
             oska_solve(Board, Side, [library(false)], [result(Result), plies(Plies)|_]) )).
test(the_mover_wins_a_tied_race, Result-Plies == win-1) :-
    oska_solve([[0,0,0,0],[b,0,0],[0,0],[0,0,w],[0,0,0,0]], b, [library(false)],
               [result(Result), plies(Plies)|_]).

% White is shut out, and passes before each of Black's steps.
test(the_longest_game_allows_for_passes, Plies == 8) :-
    Board = [[0,0,0,0],[0,0,0],[0,0],[0,0,w],[b,0,w,w]],
    oska_search(Board, w, [depth(999)], Result),
    option(value(Value), Result),
    proven(Value, loss, Plies).

% The table counts its entries, so this proof fits the larger limit alone, until the solver is
% changed.
test(the_size_of_a_proof_is_pinned, Limits == [memory]) :-
    findall(Limit,
            ( member(MB, [2.47, 2.48]),
              catch(( oska_solve([[w,0,w,w],[0,w,0],[0,0],[0,b,0],[b,0,b,b]], w,
                                 [library(false), memory(MB)], _),
                      fail ),
                    error(resource_error(Limit), _), true) ),
            Limits).

% A table of this size is freed by another thread.
test(a_large_table_is_freed) :-
    aggregate_all(count, current_trie(_), Before),
    oska_start(5, Board),
    catch(oska_solve(Board, w, [memory(8)], _), error(resource_error(memory), _), true),
    once(( between(1, 3000, _),
           ( aggregate_all(count, current_trie(_), Before) -> true ; sleep(0.01), fail ) )).

nodes(Ask, Board, Options, Nodes) :-
    call(Ask, Board, w, Options, Found),
    once(sub_term(nodes(Nodes), Found)).

test(engine_false_runs_the_logic, Counts == [58, 96]) :-
    oska_start(4, Board),
    findall(Nodes,
            ( member(Flag, [true, false]), nodes(oska_search, Board, [engine(Flag)], Nodes) ),
            Counts).
test(a_full_table_is_cleared, true(Small > Large)) :-
    oska_start(4, Board),
    nodes(oska_search, Board, [depth(9)], Large),
    nodes(oska_search, Board, [depth(9), memory(0.001)], Small).

test(each_thread_that_is_asked_for_is_started,
     [ condition(current_prolog_flag(threads, true)),
       forall(member(Ask, [oska_search, oska_analyse, oska_solve])), true(After >= Before + 5) ]) :-
    oska_start(3, Board),
    statistics(threads_created, Before),
    call(Ask, Board, w, [threads(5)], _),
    statistics(threads_created, After).
% White has one move, so one thread does all the work, and its node count is always the same.
test(the_threads_of_an_analysis_divide_the_memory,
     [condition(current_prolog_flag(threads, true)), true(Many > Few)]) :-
    Board = [[w,0,0,0],[0,0,0],[0,0],[0,0,0],[b,b,b,b]],
    nodes(oska_analyse, Board, [depth(12), memory(0.02), threads(2)], Few),
    nodes(oska_analyse, Board, [depth(12), memory(0.02), threads(16)], Many).

joinable(Threads) :-
    findall(Thread, ( thread_property(Thread, detached(false)), Thread \== gc ), Threads).

test(no_worker_outlives_its_call,
     [condition(current_prolog_flag(threads, true)),
      true(Ball-After == time_limit_exceeded-Before)]) :-
    oska_start(8, Board),
    joinable(Before),
    oska_search(Board, w, [depth(5), threads(3)], _),
    oska_analyse(Board, w, [time(0.05), threads(3)], _),
    catch(call_with_time_limit(0.05, oska_search(Board, w, [depth(99), threads(3)], _)), Ball,
          true),
    joinable(After).
test(threads_may_be_asked_for_in_any_prolog, Move == step(4, 7)) :-
    oska_start(4, Board),
    oska_search(Board, w, [threads(2)], [_, move(Move)|_]).

:- end_tests(engine).
