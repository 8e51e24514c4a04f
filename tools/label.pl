:- module(oska_label, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(main), [main/0]).
:- use_module(library(random), [random_member/2]).
:- use_module('../prolog/oska').
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/solver/libraries').
:- use_module('../prolog/oska/solver/solve').

/** <module> Label the positions of seeded random games with perfect play

    swipl -g oska_label:main -t halt tools/label.pl -- SIZE GAMES STEPS

Prints a line for each position in which both sides together have at most STEPS
steps to go: the board, the side to move, and the perfect-play result of each
move in listed order (1, 0 or -1).
*/

main(Arguments) :-
    maplist(atom_number, Arguments, [Size, Games, Steps]),
    set_random(seed(Steps)),
    oska_start(Size, Board),
    board_position(Board, w, Start),
    with_solver(Start, [memory(8000)], Solver,
                forall(between(1, Games, _), label_game(Start, Steps, Solver))).

% The end of a game is labelled first, since its proofs shorten the earlier ones.
label_game(Position, Steps, Solver) :-
    findall(Next, move(Position, _, Next), Children),
    (   random_member(Child, Children)
    ->  label_game(Child, Steps, Solver),
        steps_left(Position, Own, Enemy),
        (   Own + Enemy =< Steps
        ->  label(Position, Children, Solver)
        ;   true
        )
    ;   true
    ).

label(Position, Children, Solver) :-
    maplist(move_result(Solver), Children, Results),
    position_board(Position, Board),
    position_side(Position, Side),
    maplist(atomic_list_concat, Board, Rows),
    atomic_list_concat(Rows, /, Text),
    atomic_list_concat([Text, Side|Results], ' ', Line),
    writeln(Line).

move_result(Solver, Child, Result) :-
    (   stored_value(Child, Value)
    ->  true
    ;   perfect_value(Solver, false, Child, Value)
    ),
    Result is -sign(Value).
