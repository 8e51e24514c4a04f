:- module(oska_variants, []).
:- use_module('../prolog/oska').
:- use_module('../prolog/oska/engine/negamax').
:- use_module('../prolog/oska/engine/position').

/** <module> Run the search on the logic, and the engine with techniques turned off

Reads terms run(Search, Board, Side) from standard input, and prints the seconds
and a count for each. Search is logic(Options) or engine(Options), which count
nodes, or inferences(Options), which counts the logic's inferences.
*/

:- public main/0, constant/3.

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
    ( Search = engine(_) -> true ; run(logic([depth(1)]), Position, _) ),    % stores the diagonals
    get_time(Began),
    run(Search, Position, Count),
    get_time(Ended),
    Seconds is Ended - Began,
    format('~6f ~d~n', [Seconds, Count]).

run(logic(Options), Position, Nodes) :-
    position_board(Position, Board),
    position_side(Position, Side),
    oska_search(Board, Side, [engine(false)|Options], Result),
    memberchk(nodes(Nodes), Result).
run(inferences(Options), Position, Inferences) :-
    statistics(inferences, Before),
    run(logic(Options), Position, _),
    statistics(inferences, After),
    Inferences is After - Before.
run(engine(Options), Position, Nodes) :-
    best_lines(move, Position, Options, found(_, _, Nodes)).

constant(_, _, 0).
