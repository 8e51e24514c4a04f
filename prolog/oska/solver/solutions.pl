:- module(oska_solutions,
          [ solution/4,                 % +Board, +Side, +Options, -Solution
            perfect_values/4,           % +Board, +Side, +Options, -Values
            strategy_covers/2           % +Position, -Cover
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(option), [option/3]).
:- use_module('../logic/score').
:- use_module('../engine/answers').
:- use_module('../engine/moves').
:- use_module(endgames).
:- use_module(openings).
:- use_module(solve).

/** <module> Perfect play, from the libraries or the solver, as boards and numbered moves

Arguments have been checked. Those that take a board fail if the game is over.
*/

%!  solution(+Board, +Side, +Options, -Solution) is semidet.
%
%   Solution is solution(Result, Plies, Best, Source), for the Options of
%   oska_solve/4. Best has a pair Move-Next for each best move, and Source is
%   `library` or `solver`.

solution(Board, Side, Options, solution(Result, Plies, Best, Source)) :-
    live_position(Board, Side, Position),
    option(distance(Distance), Options, true),
    (   option(library(true), Options, true),
        looked_up(Distance, Position, Result, Plies, Moves)
    ->  Source = library
    ;   Source = solver,
        with_solver(Position, Options, Solver,
                    solve(Solver, Distance, Position, Result, Plies, Moves))
    ),
    maplist(shown_move(Position), Moves, Best).

% As solve/6. Fails if the libraries cannot say.
looked_up(Distance, Position, Result, Plies, Moves) :-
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

%!  strategy_covers(+Position, -Cover) is det.
%
%   Black's size 5 strategy `holds` Position, `lacks` it, or has `ended` by the
%   time that so few steps are left.

strategy_covers(Position, Cover) :-
    (   ( known_loss(Position) ; winning_reply(Position, _) )
    ->  Cover = holds
    ;   within_openings(Position)
    ->  Cover = lacks
    ;   Cover = ended
    ).
