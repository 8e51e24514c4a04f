:- module(oska_label, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(main), [main/0]).
:- use_module(library(random), [random_member/2]).
:- use_module('../prolog/oska').
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/solver/solve').

/** <module> Label the positions of random games with the solver

    swipl -g oska_label:main -t halt bench/label.pl -- SIZE GAMES FIRST_PLY SEED

Prints a line for each position from FIRST_PLY on: the board, the side to
move, and the perfect-play result of each move in listed order (1, 0 or -1).
*/

main(Arguments) :-
    maplist(atom_number, Arguments, [Size, Games, FirstPly, Seed]),
    set_random(seed(Seed)),
    oska_start(Size, Board),
    board_position(Board, w, Start),
    with_solver(Start, [memory(8000)], Solver,
                forall(between(1, Games, _), label_game(Start, 0, FirstPly, Solver))).

label_game(Position, Ply, FirstPly, Solver) :-
    findall(Next, move(Position, _, Next), Children),
    (   random_member(Child, Children)
    ->  Ply1 is Ply + 1,
        label_game(Child, Ply1, FirstPly, Solver),
        (   Ply >= FirstPly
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
    perfect_value(Solver, false, Child, Value),
    Result is -sign(Value).
