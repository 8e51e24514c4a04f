:- module(oska_frontier,
          [ path_search/4,              % +Strategy, :Problem, +Options, -Result
            print_frontiers/3,          % +Strategy, :Problem, +Options
            compare_strategies/2        % :Problem, +Options
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(heaps),
              [add_to_heap/4, empty_heap/1, get_from_heap/4, heap_size/2, heap_to_list/2]).
:- use_module(library(lists), [append/3, max_list/2, member/2, reverse/2]).
:- use_module(library(option), [option/3]).
:- use_module('../input/options').
:- use_module('../input/refusal').

/** <module> Path search: one frontier algorithm, six strategies

A Problem is problem(Starts, Goal, Arc, Heuristic):

  - Starts is the list of start nodes.
  - call(Goal, Node) holds for a goal node.
  - call(Arc, Node, Next, Cost) gives each neighbour on backtracking.
  - call(Heuristic, Node, H) estimates the cost from Node to a goal.

As in the lectures, nothing checks for cycles or for nodes seen before. The one
option, limit(N), stops a search after N expansions. The default is 10,000.
*/

:- meta_predicate
    path_search(+, :, +, -),
    print_frontiers(+, :, +),
    compare_strategies(:, +).

%   priority(?Strategy, +Step, +G, +H, -Priority)
%
%   The path with the least Priority is selected next. Step is the number of
%   the expansion that added it, G its cost and H its last node's estimate.
%   Ties go to the path that was added first.

priority(depth_first,           Step, _, _, [-Step]).
priority(breadth_first,         Step, _, _, [Step]).
priority(lowest_cost_first,     _,    G, _, [G]).
priority(best_first,            _,    _, H, [H]).
priority(heuristic_depth_first, Step, _, H, [-Step, H]).
priority(a_star,                _,    G, H, [G + H]).

%!  path_search(+Strategy, :Problem, +Options, -Result) is nondet.
%
%   Result is [path(Nodes), cost(Cost), expanded(Order), frontier(Largest)]
%   for each path to a goal, in the order that Strategy finds them. Order has
%   the nodes selected so far, ending in the goal, and the frontier has held
%   at most Largest paths. Strategy is depth_first, breadth_first,
%   lowest_cost_first, best_first, heuristic_depth_first or a_star.
%
%   @error resource_error(expansions) when the limit is reached.

path_search(Strategy, Problem, Options, Result) :-
    search(Strategy, Problem, Options, quiet, Ending, Trace),
    (   Ending = found(Path, Cost)
    ->  Trace = trace(_, Backwards, Largest),
        reverse(Backwards, Order),
        Result = [path(Path), cost(Cost), expanded(Order), frontier(Largest)]
    ;   Ending = stopped(Limit),
        refuse(resource_error(expansions),
               '~w did not halt within ~D expansions; limit(N) allows more', [Strategy, Limit])
    ).

% Watch is called with each frontier, and the steps that led to it.
search(Strategy, Module:Problem, Options, Watch, Ending, Trace) :-
    findall(Known, priority(Known, _, _, _, _), Strategies),
    must_have_type(atom, Strategy),
    (   memberchk(Strategy, Strategies)
    ->  true
    ;   refuse(domain_error(strategy, Strategy), 'choose one of ~w', [Strategies])
    ),
    must_be_options([limit], Options),
    option(limit(Limit), Options, 10_000),
    (   nonvar(Problem), Problem = problem(Starts, Goal, Arc, Heuristic)
    ->  must_have_type(list(nonvar), Starts),
        maplist(must_be_defined, [Module:Goal, Module:Arc, Module:Heuristic], [1, 3, 2])
    ;   refuse(type_error(problem, Problem), 'write problem(Starts, Goal, Arc, Heuristic)', [])
    ),
    findall(Start-0, member(Start, Starts), Arcs),
    empty_heap(Empty),
    Adding = adding(Strategy, Module:Heuristic),
    foldl(add(Adding, 0, [], 0), Arcs, Empty-0, Frontier-_),
    Search = search(Adding, Module:Goal, Module:Arc, Limit, Watch),
    explore(Frontier, Search, trace(0, [], 0), Ending, Trace).

:- public quiet/4, print_step/4.

quiet(_, _, _, _).

explore(Frontier0, Search, trace(Step0, Order, Largest0), Ending, Trace) :-
    Search = search(Adding, Goal, Arc, Limit, Watch),
    call(Watch, Adding, Step0, Order, Frontier0),
    heap_size(Frontier0, Size),
    Largest is max(Largest0, Size),
    (   Size =:= 0
    ->  Ending = exhausted,
        Trace = trace(Step0, Order, Largest)
    ;   Step0 >= Limit
    ->  Ending = stopped(Limit),
        Trace = trace(Step0, Order, Largest)
    ;   get_from_heap(Frontier0, _, [Node|Before]-Cost, Frontier1),
        Step is Step0 + 1,
        Trace1 = trace(Step, [Node|Order], Largest),
        (   \+ \+ call(Goal, Node),
            reverse([Node|Before], Path),
            Ending = found(Path, Cost),
            Trace = Trace1
        ;   findall(Next-ArcCost, call(Arc, Node, Next, ArcCost), Arcs),
            foldl(add(Adding, Step, [Node|Before], Cost), Arcs, Frontier1-0, Frontier-_),
            explore(Frontier, Search, Trace1, Ending, Trace)
        )
    ).

add(adding(Strategy, Heuristic), Step, Before, Cost0, Node-ArcCost,
    Frontier0-Index0, Frontier-Index) :-
    must_have_type(number, ArcCost),
    G is Cost0 + ArcCost,
    once(priority(Strategy, Step, G, H, Priority)),
    (   ground(Priority)
    ->  true
    ;   call(Heuristic, Node, H)
    ->  must_have_type(number, H)
    ;   refuse(domain_error(node_with_an_estimate, Node), 'the heuristic fails for this node', [])
    ),
    maplist(comparable, Priority, Key),
    Index is Index0 + 1,
    add_to_heap(Frontier0, Key-Step-Index, [Node|Before]-G, Frontier).

% As floats, so that 2 and 2.0 tie.
comparable(Expression, Float) :-
    Float is float(Expression).

%!  print_frontiers(+Strategy, :Problem, +Options) is det.
%
%   Print the frontier after each step, until Strategy first selects a goal.
%   Its paths come in the order in which they would be selected, each with its
%   cost g and its estimate h. Here the limit is 50 by default.

print_frontiers(Strategy, Problem, Options) :-
    must_be_options([limit], Options),
    append(Options, [limit(50)], Limited),
    once(search(Strategy, Problem, Limited, print_step, Ending, trace(Steps, _, _))),
    (   Ending = found(Path, Cost)
    ->  format('~d~t~6|reaches a goal by ~q, at cost ~w~n', [Steps, Path, Cost])
    ;   Ending == exhausted
    ->  format('There is no path.~n')
    ;   format('It did not halt within ~D steps; limit(N) allows more.~n', [Steps])
    ).

print_step(adding(_, Heuristic), Step, Order, Frontier) :-
    (   Order = [Node|_]
    ->  format('~d~t~6|~q', [Step, Node])
    ;   format('step  expands~t~16|~tg~6+~th~6+  frontier~n0')
    ),
    heap_to_list(Frontier, Entries),
    ( Entries == [] -> format('~t~30|(empty)~n') ; true ),
    forall(member(_-([Last|Before]-G), Entries),
           ( ( call(Heuristic, Last, H) -> true ; H = (-) ),
             reverse([Last|Before], Path),
             format('~t~16|~t~w~6+~t~w~6+  ~q~n', [G, H, Path])
           )).

%!  compare_strategies(:Problem, +Options) is det.
%
%   Print, for each strategy, the first path that it finds, its cost, the
%   number of expansions, the largest frontier and the order of expansion.

compare_strategies(Problem, Options) :-
    findall(Row, ( priority(Strategy, _, _, _, _), row(Strategy, Problem, Options, Row) ), Rows),
    Table = [[strategy, cost, expansions, frontier, path, order]|Rows],
    findall(Length, ( member([_, _, _, _, Path, _], Table), atom_length(Path, Length) ), Lengths),
    max_list(Lengths, Widest),
    Width is Widest + 2,
    forall(member([A, B, C, D, E, F], Table),
           format('~w~t~21|~t~w~7+~t~w~12+~t~w~10+  ~|~w~t~*+~w~n', [A, B, C, D, E, Width, F])).

row(Strategy, Problem, Options, [Strategy, Cost, Steps, Largest, PathText, OrderText]) :-
    once(search(Strategy, Problem, Options, quiet, Ending, trace(Steps, Backwards, Largest))),
    (   Ending = found(Path, Cost)
    ->  nodes_text(Path, PathText)
    ;   Cost = (-),
        ( Ending == exhausted -> PathText = 'no path' ; PathText = 'did not halt' )
    ),
    reverse(Backwards, Order),
    nodes_text(Order, OrderText).

nodes_text(Nodes, Text) :-
    format(atom(Text), '~W', [Nodes, [max_depth(16), quoted(true)]]).
