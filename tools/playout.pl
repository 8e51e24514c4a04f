:- module(oska_playout, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(main), [main/0]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(random), [maybe/1, random_member/2]).
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/logic/board').
:- use_module('../prolog/oska/logic/evaluate', []).
:- autoload('../prolog/oska/engine/negamax', [best_lines/4]).

/** <module> Label the early positions of seeded games by playing them out

    swipl -g oska_playout:main -t halt tools/playout.pl -- SIZE GAMES STEPS

This prints lines like those of label.pl, for positions that have more than STEPS
steps to go and so are slow to solve. A move's result is that of the game which a
quick player then plays against itself. One such label is often wrong, but
thousands of them show what pays in the opening.
*/

% The quick player has round weights of its own, so that the labels do not depend on the last fit.
rough_weight(steps, -20).
rough_weight(exits, 10).
rough_weight(jams, -20).
rough_weight(mobility, 10).
rough_weight(reach, 5).
rough_weight(runners, 15).

quick_depth(2).                         % the least that sees the enemy's reply
random_plies(4).                        % as in the openings of a match
chance_of_random_move(0.25).            % so that games differ, and still look like real ones
chance_of_label(0.2).                   % positions from one game are much alike

% The engine copies the weights as it loads, so it must load after they are replaced.
main(Arguments) :-
    maplist(atom_number, Arguments, [Size, Games, Steps]),
    wrap_predicate(oska_evaluate:feature(Name, Weight, Same, _), rough, _,
                   ( oska_playout:rough_weight(Name, Weight), Same = Weight )),
    set_random(seed(Steps)),
    start(Size, Board),
    board_position(Board, w, Start),
    forall(between(1, Games, _), label_game(Start, 0, Steps)).

label_game(Position, Ply, Steps) :-
    findall(Next, move(Position, _, Next), Children),
    steps_left(Position, Own, Enemy),
    (   Children \== [], Own + Enemy > Steps
    ->  random_plies(Opening),
        (   Ply >= Opening, chance_of_label(Wanted), maybe(Wanted)
        ->  maplist(move_result, Children, Results),
            print_label(Position, Results)
        ;   true
        ),
        (   ( Ply < Opening ; chance_of_random_move(Chance), maybe(Chance) )
        ->  random_member(Child, Children)
        ;   quick_move(Position, Child)
        ),
        Later is Ply + 1,
        label_game(Child, Later, Steps)
    ;   true
    ).

% Result is for the side that has just moved.
move_result(Position, Result) :-
    (   outcome(Position, Outcome, _)
    ->  memberchk(Outcome-Result, [win-(-1), draw-0, loss-1])
    ;   quick_move(Position, Next),
        move_result(Next, Reply),
        Result is -Reply
    ).

quick_move(Position, Next) :-
    quick_depth(Depth),
    best_lines(move, Position, [depth(Depth)], found([_-[Move]], _, _)),
    play(Move, Position, Next).

print_label(Position, Results) :-
    position_board(Position, Board),
    position_side(Position, Side),
    maplist(atomic_list_concat, Board, Rows),
    atomic_list_concat(Rows, /, Text),
    atomic_list_concat([Text, Side|Results], ' ', Line),
    writeln(Line).
