:- module(oska_variants, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../prolog/oska/engine/deepening').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/logic/evaluate').
:- use_module('../prolog/oska/games/oska').
:- use_module('../prolog/oska/search/alphabeta').

/** <module> Run the textbook alpha-beta on the logic, and the engine with techniques turned off

Reads terms run(Search, Board, Side) from standard input, where Search is
alphabeta(Depth) or engine(Options). For each it prints the
seconds and the nodes.
*/

:- public main/0.

main :-
    prompt(_, ''),
    runs.

runs :-
    read(Term),
    (   Term = run(Search, Board, Side)
    ->  board_position(Board, Side, Position),
        \+ \+ report(Search, Position),
        runs
    ;   true
    ).

report(Search, Position) :-
    get_time(Began),
    run(Search, Position, Answer),
    get_time(Ended),
    Seconds is Ended - Began,
    nodes(Answer, Nodes),
    format('~6f ~d~n', [Seconds, Nodes]).

run(alphabeta(Depth), Position, Tree) :-
    oska_game(estimate, Game),
    position_board(Position, Board),
    position_side(Position, Side),
    alphabeta(Game, equal, max, state(Board, Side, 0), Depth, Tree).
run(engine(Options), Position, Found) :-
    best_lines(move, Position, Options, Found).

nodes(Answer, Nodes) :-
    (   Answer = found(_, _, Nodes)
    ->  true
    ;   aggregate_all(count, searched(Answer), Nodes)
    ).

searched(Tree) :-
    Tree \== pruned.
searched(node(_, _, _, Branches)) :-
    member(_-Tree, Branches),
    searched(Tree).
