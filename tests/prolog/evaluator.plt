:- use_module(library(plunit)).
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/tree').
:- use_module(positions).

:- begin_tests(evaluator).

start([[w,w,w],[0,0],[b,b,b]]).

% Local to this module, as a user's own would be.
ours(Board, Side, Value) :- oska_value(Board, Side, Value).
constant(Value, _, _, Value).
failing(_, _, _) :- fail.
raising(_, _, Value) :- Value is 1/0.
throwing(_, _, _) :- throw(oops).
recursing(Board, Side, Value) :- recursing(Board, Side, Less), Value is Less + 1.
misreading(_, _, Value) :- term_to_atom(Value, 'a b').
looping(_, _, _) :- repeat, fail.
% It counts the boards that it scores for White, and each of those takes up the whole time limit.
slow(_, Side, 0) :- ( Side == w -> flag(slow_boards, Count, Count + 1), sleep(0.06) ; true ).

with_stack(Bytes, Goal) :-
    current_prolog_flag(stack_limit, Before),
    garbage_collect,
    trim_stacks,
    setup_call_cleanup(set_prolog_flag(stack_limit, Bytes), Goal,
                       set_prolog_flag(stack_limit, Before)).

test(ours_plugged_in_gives_the_engines_lines,
     [forall(( seeded(8), played_position(4, Board, Side) )), true(Own == Engine)]) :-
    oska_analyse(Board, Side, [depth(2), evaluator(ours)], Plugged),
    oska_analyse(Board, Side, [depth(2)], Results),
    maplist([Result, Fields]>>once(append(Fields, [nodes(_)], Result)), Plugged, Own),
    maplist([Result, Fields]>>once(append(Fields, [nodes(_)], Result)), Results, Engine).
test(in_a_tree, Value == -2.5) :-
    start(Board),
    game_tree(oska(Board, w), [depth(1), evaluator(constant(2.5))], [value(Value)|_]).
test(a_fault_names_the_board,
     forall(member(Bad, [failing, raising, misreading, throwing, missing, constant(a), constant(_),
                         constant(1.0e6), constant(1.5NaN)]))) :-
    start(Board),
    catch(oska_search(Board, w, [depth(1), evaluator(Bad)], _), error(_, context(_, Message)),
          true),
    once(sub_atom(Message, _, _, _, 'on [[w,w,0],[0,w],[b,b,b]] with b to move')).
test(an_endless_recursion_is_named) :-
    start(Board),
    with_stack(5_000_000, catch(oska_search(Board, w, [evaluator(recursing)], _), Error, true)),
    message_to_string(Error, Message),
    once(sub_atom(Message, _, _, _, 'overflowed the stack, as an endless recursion does, on [[w,')).
test(the_tree_is_not_kept, forall(member(Limits, [[depth(8)], [depth(8), time(600)]]))) :-
    oska_start(5, Board),
    with_stack(1_000_000, oska_search(Board, w, [evaluator(constant(0))|Limits], Result)),
    option(nodes(Nodes), Result),
    Nodes > 10_000.
test(a_time_limit_from_outside_gets_through,
     [condition(current_prolog_flag(threads, true)), true(Ball == time_limit_exceeded)]) :-
    start(Board),
    catch(call_with_time_limit(0.05, oska_search(Board, w, [evaluator(looping)], _)), Ball, true).
test(the_clock_is_checked_before_each_board_is_scored,
     [condition(current_prolog_flag(threads, true)), true(Count =< 1)]) :-
    start(Board),
    oska_search(Board, w, [time(0.05), evaluator(slow)], _),
    flag(slow_boards, Count, 0).
test(the_terms_add_up, Sum == Value) :-
    start(Board),
    oska_explain(Board, b, Terms),
    aggregate_all(sum(Share), member(term(_, _, _, _, Share), Terms), Sum),
    oska_value(Board, b, Value).

%   .   .   w   .       Each count is given as Name-White-Black.
%     .   .   w
%       b   w
%     .   w   .
%   .   b   .   .
test(each_feature_counts_what_it_says, Counts == Expected) :-
    Expected = [steps-10-6, rear-4-4, exits-7-4, jams-1-0, mobility-1-1, reach-4-4, free-1-1,
                runners-0-0],
    oska_explain([[0,0,w,0],[0,0,w],[b,w],[0,w,0],[0,b,0,0]], w, Terms),
    findall(Name-White-Black,
            ( member(term(Name, w, White, _, _), Terms),
              memberchk(term(Name, b, Black, _, _), Terms) ),
            Counts).
test(a_piece_that_can_jump_and_then_step_is_free, Counts == [w-1, b-0]) :-
    oska_explain([[w,0,0,0],[b,0,0],[0,0],[0,0,0],[0,0,0,0]], w, Terms),
    findall(Side-Count, member(term(free, Side, Count, _, _), Terms), Counts).
test(runners_count_only_for_the_side_that_leads, Counts == [w-2, b-0]) :-
    oska_explain([[0,0,0,0],[b,0,0],[w,0],[0,w,0],[0,0,0,b]], w, Terms),
    findall(Side-Count, member(term(runners, Side, Count, _, _), Terms), Counts).

:- end_tests(evaluator).
