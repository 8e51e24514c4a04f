% Fewer steps to go is better, since Oska is a race.
evaluate(Board, Side, Value) :-
    reverse(Board, Upturned),
    steps(Upturned, w, White),
    steps(Board, b, Black),
    ( Side == w -> Value is Black - White ; Value is White - Black ).

steps(Rows, Side, Steps) :-
    aggregate_all(sum(Far), ( nth0(Far, Rows, Row), member(Side, Row) ), Steps).
