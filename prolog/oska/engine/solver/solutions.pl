:- module(oska_solutions,
          [ solution/4,                 % +Board, +Side, +Options, -Solution
            is_stored/3,                % +Board, +Side, +Options
            perfect_values/4,           % +Board, +Side, +Options, -Values
            strategy_covers/3           % +Board, +Side, -Cover
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(option), [option/3]).
:- use_module('../../logic/score').
:- use_module('../moves').
:- use_module('../position').
:- use_module(libraries).
:- use_module(solve).

/** <module> Perfect play, from the libraries or the solver, as boards and numbered moves

Arguments have been checked. Those that take a board fail if the game is over.
*/

%!  solution(+Board, +Side, +Options, -Solution) is semidet.
%
%   Solution is solution(Result, Plies, Best), for the Options of oska_solve/4.
%   Best has a pair Move-Next for each best move.

solution(Board, Side, Options, solution(Result, Plies, Best)) :-
    live_position(Board, Side, Position),
    (   looked_up(Options, Position, Result, Plies, Moves)
    ->  true
    ;   option(distance(Distance), Options, true),
        with_solver(Position, Options, Solver,
                    solve(Solver, Distance, Position, Result, Plies, Moves))
    ),
    maplist(shown_move(Position), Moves, Best).

%!  is_stored(+Board, +Side, +Options) is semidet.
%
%   solution/4 finds its answer in the libraries.

is_stored(Board, Side, Options) :-
    live_position(Board, Side, Position),
    looked_up(Options, Position, _, _, _).

% As solve/6. Fails if the libraries cannot say.
looked_up(Options, Position, Result, Plies, Moves) :-
    option(library(true), Options, true),
    option(distance(Distance), Options, true),
    (   stored_value(Position, Value)
    ->  verdict(Value, Distance, Result, Plies),
        findall(Move, best_move(Position, Value, Move), Best),
        ( Distance == true -> Moves = Best ; Best = [First|_], Moves = [First] )
    ;   Distance == false,
        Plies = none,
        (   known_loss(Position)
        ->  Result = loss,
            moves_in_order(Position, [Move|_])
        ;   winning_reply(Position, Move),
            Result = win
        ),
        Moves = [Move]
    ).

best_move(Position, Value, Move) :-
    move(Position, Move, Next),
    stored_value(Next, Reply),
    move_value(Reply, Value).

%!  perfect_values(+Board, +Side, +Options, -Values) is semidet.
%
%   Values has a pair Move-Value for each legal move, under perfect play.

perfect_values(Board, Side, Options, Values) :-
    live_position(Board, Side, Position),
    with_solver(Position, Options, Solver,
                findall(Numbered-Value,
                        ( move(Position, Move, Next),
                          numbered_move(Position, Move, Numbered),
                          (   stored_value(Next, Reply)
                          ->  true
                          ;   perfect_value(Solver, true, Next, Reply)
                          ),
                          move_value(Reply, Value)
                        ),
                        Values)).

%!  strategy_covers(+Board, +Side, -Cover) is det.
%
%   Cover is `holds` if Black's stored strategy for size 5 has the position. If not, it is
%   `ended` when so few steps are left that the solver takes over, and otherwise `lacks`.

strategy_covers(Board, Side, Cover) :-
    board_position(Board, Side, Position),
    (   ( known_loss(Position) ; winning_reply(Position, _) )
    ->  Cover = holds
    ;   within_openings(Position)
    ->  Cover = lacks
    ;   Cover = ended
    ).
