:- module(oska_score,
          [ result_value/3,             % +Result, +Plies, -Value
            proven/3,                   % +Value, -Result, -Plies
            move_value/2,               % +Reply, -Value
            widest/2,                   % -Lowest, -Highest
            largest_estimate/1          % -Value
          ]).
:- set_module(base(system)).

/** <module> The scale of values

A win now is worth most, and each ply of waiting for it costs a point. A loss
is the negation of a win, and a draw is 0. Estimates stay below every win,
because no game lasts as many plies as lie between the two.
*/

win_now(1_000_000).

%!  largest_estimate(-Value) is det.
%
%   Estimates lie from -Value to Value.

largest_estimate(900_000).

%!  widest(-Lowest, -Highest) is det.
%
%   No value lies outside these, and only a finished game has one of them.

widest(Lowest, Highest) :-
    win_now(Highest),
    Lowest is -Highest.

%!  result_value(+Result, +Plies, -Value) is det.
%
%   Value scores a `win`, `loss` or `draw` that is Plies away.

result_value(win, Plies, Value) :-
    win_now(Most),
    Value is Most - Plies.
result_value(loss, Plies, Value) :-
    win_now(Most),
    Value is Plies - Most.
result_value(draw, _, 0).

%!  move_value(+Reply, -Value) is det.
%
%   Under perfect play, a move is worth Value if it leaves the enemy a position
%   worth Reply: the opposite result, one ply further away.

move_value(Reply, Value) :-
    Value is sign(Reply) - Reply.

%!  proven(+Value, -Result, -Plies) is semidet.
%
%   Value is no estimate, but a `win` or `loss` that is Plies away.

proven(Value, Result, Plies) :-
    largest_estimate(Largest),
    abs(Value) > Largest,
    win_now(Most),
    Plies is Most - abs(Value),
    (   Value > 0
    ->  Result = win
    ;   Result = loss
    ).
