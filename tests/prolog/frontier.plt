:- use_module(library(plunit)).
:- use_module('../../prolog/oska/search/frontier').

% The lecture's claims, on small graphs.

:- begin_tests(frontier).

% graph(Name, Arcs, Estimates). The start is s and the goal g.
graph(detour, [s-g-9, s-a-1, s-b-3, a-c-1, c-g-1, b-g-2], [s-3, a-2, b-1, c-1, g-0]).
graph(cycle, [s-a-1, s-b-2, a-s-1, b-g-2], [s-1, a-1, b-2, g-0]).
graph(local, [s-a-1, s-b-1, a-c-1, c-g-1, b-g-1], [s-9, a-1, b-2, c-5, g-0]).

arc(Graph, From, To, Cost) :- graph(Graph, Arcs, _), member(From-To-Cost, Arcs).
estimate(Graph, Node, H) :- graph(Graph, _, Estimates), memberchk(Node-H, Estimates).

problem(Graph, problem([s], ==(g), arc(Graph), estimate(Graph))).

strategy(Strategy) :-
    member(Strategy, [depth_first, breadth_first, lowest_cost_first, best_first,
                      heuristic_depth_first, a_star]).

first(Strategy, Problem, Field) :-
    catch(once(path_search(Strategy, Problem, [limit(2000)], Result)),
          error(resource_error(expansions), _), fail),
    option(Field, Result).

% A whole binary tree whose goal is its last leaf, with a heuristic that says nothing.
child(Node, Child, 1) :- Node < 256, between(0, 1, Bit), Child is 2*Node + Bit.
blind(_, 0).

test(which_halt_on_a_cycle, Halting == [breadth_first, lowest_cost_first, a_star]) :-
    problem(cycle, Problem),
    findall(S, ( strategy(S), first(S, Problem, path(_)) ), Halting).
test(which_find_the_cheapest_path, Cheapest == [lowest_cost_first, a_star]) :-
    problem(detour, Problem),
    findall(S, ( strategy(S), first(S, Problem, cost(3)) ), Cheapest).
test(which_need_linear_space, Sizes == [9, 256, 256, 256, 9, 256]) :-
    Problem = problem([1], ==(511), child, blind),
    findall(Size, ( strategy(S), first(S, Problem, frontier(Size)) ), Sizes).
test(global_against_local_minimum, Orders == [[s,a,b,g], [s,a,c,g]]) :-
    problem(local, Problem),
    findall(Order,
            ( member(S, [best_first, heuristic_depth_first]), first(S, Problem, expanded(Order)) ),
            Orders).
test(start_nodes_are_sorted_by_h, Order == [a,c,g]) :-
    first(heuristic_depth_first, problem([b,a], ==(g), arc(local), estimate(local)),
          expanded(Order)).
test(further_paths_on_backtracking, all(Cost-Path == [3-[s,a,c,g], 5-[s,b,g], 9-[s,g]])) :-
    problem(detour, Problem),
    path_search(a_star, Problem, [], [path(Path), cost(Cost)|_]).
test(no_path, fail) :-
    path_search(breadth_first, problem([s], ==(z), arc(detour), blind), [], _).
test(missing_estimate, error(domain_error(node_with_an_estimate, 1))) :-
    path_search(a_star, problem([1], ==(9), child, estimate(local)), [], _).
test(variable_start, error(instantiation_error)) :-
    path_search(a_star, problem([_], ==(9), child, blind), [], _).
test(unknown_strategy, error(domain_error(_, sideways))) :-
    problem(detour, Problem),
    path_search(sideways, Problem, [], _).
test(breadth_first_is_cheapest_when_arcs_cost_the_same, Cost == 2) :-
    problem(local, Problem),
    first(breadth_first, Problem, cost(Cost)).
test(frontiers_of_a_search_that_does_not_halt,
     Last == "It did not halt within 50 steps; limit(N) allows more.") :-
    problem(cycle, Problem),
    with_output_to(string(Text), print_frontiers(depth_first, Problem, [])),
    split_string(Text, "\n", "", Lines),
    once(append(_, [Last, ""], Lines)).
test(side_by_side, Stopped == 3) :-
    problem(cycle, Problem),
    with_output_to(string(Text), compare_strategies(Problem, [limit(50)])),
    aggregate_all(count, sub_string(Text, _, _, _, "did not halt"), Stopped).

:- end_tests(frontier).
