:- module(oska_answers,
          [ best_board/4,               % +Board, +Side, +Depth, -Next
            engine_lines/5,             % +Wanted, +Board, +Side, +Options, -Found
            solution/4,                 % +Board, +Side, +Options, -Solution
            perfect_values/4,           % +Board, +Side, +Options, -Values
            shown_move/3                % +Position, +Move, -Shown
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(option), [option/3]).
:- use_module('../libraries/endgames').
:- use_module('../libraries/look_up').
:- use_module(deepening).
:- use_module(moves).
:- use_module(position).
:- use_module(solve).

/** <module> The engine's answers, as boards and numbered moves

Arguments have been checked. Each search fails if the game is over.
*/

%!  best_board(+Board, +Side, +Depth, -Next) is semidet.
%
%   Next is the board after the best move at Depth.

best_board(Board, Side, Depth, Next) :-
    board_position(Board, Side, Position),
    best_lines(move, Position, [depth(Depth)], found([_-[Move]], _, _)),
    play(Move, Position, After),
    position_board(After, Next).

%!  engine_lines(+Wanted, +Board, +Side, +Options, -Found) is semidet.
%
%   Found is as in best_lines/4, but each line is Value-line(Moves, Next), where
%   Next is the board after the first move.

engine_lines(Wanted, Board, Side, Options, found(Shown, Depth, Nodes)) :-
    live_position(Board, Side, Position),
    best_lines(Wanted, Position, Options, found(Lines, Depth, Nodes)),
    maplist(shown_line(Position), Lines, Shown).

shown_line(Position, Value-[Move|Moves], Value-line([First|Others], Next)) :-
    shown_move(Position, Move, First-Next),
    maplist(numbered_move(Position), Moves, Others).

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
                          Value is sign(Reply) - Reply
                        ),
                        Values)).

%!  shown_move(+Position, +Move, -Shown) is det.
%
%   Shown is Numbered-Next: the legal Move in numbers, and the board after it.

shown_move(Position, Move, Numbered-Next) :-
    numbered_move(Position, Move, Numbered),
    play(Move, Position, After),
    position_board(After, Next).

live_position(Board, Side, Position) :-
    board_position(Board, Side, Position),
    \+ outcome(Position, _, _).
