:- module(oska_score,
          [ result_value/3,             % +Result, +Plies, -Value
            proven/3                    % +Value, -Result, -Plies
          ]).

/** <module> The scale of values

A win in P plies is 1,000,000 - P, a loss is its negation, and a draw is 0.
Estimates stay below 900,000, and no game lasts 100,000 plies.
*/

%!  result_value(+Result, +Plies, -Value) is det.
%
%   Value scores a `win`, `loss` or `draw` that is Plies away.

result_value(win, Plies, Value) :-
    Value is 1_000_000 - Plies.
result_value(loss, Plies, Value) :-
    Value is Plies - 1_000_000.
result_value(draw, _, 0).

%!  proven(+Value, -Result, -Plies) is semidet.
%
%   Value is no estimate, but a `win` or `loss` that is Plies away.

proven(Value, Result, Plies) :-
    abs(Value) > 900_000,
    Plies is 1_000_000 - abs(Value),
    (   Value > 0
    ->  Result = win
    ;   Result = loss
    ).
