:- module(oska_label, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(main), [main/0]).
:- use_module(library(random), [maybe/1, random_member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/lecture/text', [board_text/2]).
:- use_module('../prolog/oska/logic/board').
:- use_module(weights).
:- autoload('../prolog/oska/engine/negamax', [best_lines/4]).
:- autoload('../prolog/oska/engine/solver/libraries', [stored_value/2]).
:- autoload('../prolog/oska/engine/solver/solve', [perfect_value/4, with_solver/4]).

/** <module> Label positions from seeded games with the result of each move

    swipl -g oska_label:main -t halt tools/label.pl -- SIZE STAGE COUNT

This reads the weights of a quick player, and prints COUNT positions from its games
in which the choice matters. A line has the board, the side to move, and the result
of each move in listed order: 1, 0 or -1.

If STAGE is `late`, the result is that of perfect play. An `early` position is slow to
solve, so there it is the result of the game that the quick player then plays against
itself. One such label is often wrong, but thousands show what pays in the opening.
*/

late_steps(32).                         % all of size 4, and what size 5 can solve in a moment
quick_depth(3).                         % the depth of the course's query
chance_of_random_move(0.4).             % so that games differ, and still look like real ones
chance_of_label(0.4).                   % positions from one game are much alike

main([SizeText, Stage, CountText]) :-
    maplist(atom_number, [SizeText, CountText], [Size, Count]),
    read_weights,
    set_random(seed(Size)),
    start(Size, Board),
    board_position(Board, w, Start),
    with_solver(Start, [memory(2000)], Solver,
                forall(limit(Count, labelled(Start, Stage, Solver, Position, Results)),
                       print_label(Position, Results))).

labelled(Start, Stage, Solver, Position, Results) :-
    repeat,
    in_game(Start, Position),
    stage(Position, Stage),
    chance_of_label(Chance),
    maybe(Chance),
    findall(Result, ( move(Position, _, Next), move_result(Stage, Solver, Next, Result) ), Results),
    sort(Results, [_, _|_]).

% Position is one of the unfinished positions in a game that goes on from Now.
in_game(Now, Position) :-
    findall(Next, move(Now, _, Next), Children),
    random_member(Any, Children),
    (   Position = Now
    ;   chance_of_random_move(Chance),
        ( maybe(Chance) -> Child = Any ; quick_move(Now, Child) ),
        in_game(Child, Position)
    ).

stage(Position, Stage) :-
    steps_left(Position, Own, Enemy),
    late_steps(Most),
    ( Own + Enemy =< Most -> Stage = late ; Stage = early ).

% Result is for the side that has just moved.
move_result(late, Solver, Position, Result) :-
    ( stored_value(Position, Value) -> true ; perfect_value(Solver, false, Position, Value) ),
    Result is -sign(Value).
move_result(early, Solver, Position, Result) :-
    (   outcome(Position, Outcome, _)
    ->  memberchk(Outcome-Result, [win-(-1), draw-0, loss-1])
    ;   quick_move(Position, Next),
        move_result(early, Solver, Next, Reply),
        Result is -Reply
    ).

quick_move(Position, Next) :-
    quick_depth(Depth),
    best_lines(move, Position, [depth(Depth)], found([_-[Move]], _, _)),
    play(Move, Position, Next).

print_label(Position, Results) :-
    position_board(Position, Board),
    position_side(Position, Side),
    board_text(Board, Text),
    atomic_list_concat([Text, Side|Results], ' ', Line),
    writeln(Line).
