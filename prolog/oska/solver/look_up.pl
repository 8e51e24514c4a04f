:- module(oska_look_up,
          [ looked_up/5,                % +Distance, +Position, -Result, -Plies, -Moves
            strategy_covers/2           % +Position, -Cover
          ]).
:- use_module('../engine/moves').
:- use_module('../engine/position').
:- use_module(solve).
:- use_module('../logic/score').
:- use_module(endgames).
:- use_module(openings).

/** <module> The solver's answers, where the libraries hold them
*/

%!  looked_up(+Distance, +Position, -Result, -Plies, -Moves) is semidet.
%
%   As solve/6. Fails if the libraries cannot say.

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
