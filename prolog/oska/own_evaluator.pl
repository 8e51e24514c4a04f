:- module(oska_own_evaluator,
          [ own_lines/6,                % :Evaluator, +Wanted, +Board, +Side, +Options, -Found
            checked_value/4             % :Evaluator, +Board, +Side, -Value
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(engine/budget).
:- use_module(engine/deepening).
:- use_module(engine/position).
:- use_module(games/oska).
:- use_module(input/refusal).
:- use_module(logic/rules, [ending/3]).
:- use_module(logic/score).
:- use_module(search/alphabeta).
:- use_module(search/minimax).

/** <module> Search with a user's evaluator

This runs the textbook alpha-beta on the rules of rules.pl. The user's part is
only to score an unfinished board for the side to move.
*/

:- meta_predicate
    own_lines(3, +, +, +, +, -),
    checked_value(3, +, +, -).
:- public counted/5, timed/5.

%!  own_lines(:Evaluator, +Wanted, +Board, +Side, +Options, -Found) is semidet.
%
%   As engine_lines/5, where Wanted is `line` or `all`.

own_lines(Evaluator, Wanted, Board, Side, Options, Found) :-
    \+ ending(Board, _, _),
    board_position(Board, Side, Position),
    longest_game(Position, Longest),
    new_budget(Budget),
    oska_game(checked_value(Evaluator), game(Move, Value)),
    Game = game(oska_own_evaluator:counted(Budget, Move), oska_own_evaluator:timed(Budget, Value)),
    deepest_lines(lines(Wanted, Game, state(Board, Side, 0)), Budget, Longest, Options, Found).

counted(Budget, Move, State, Name, Next) :-
    call(Move, State, Name, Next),
    spend(Budget, 1).

timed(Budget, Value, State, Turn, Number) :-
    check_clock(Budget),
    call(Value, State, Turn, Number).

lines(line, Game, State, Depth, [Value-line([Move|Moves], Next)]) :-
    alphabeta(Game, equal, max, State, Depth, Tree),
    tree_value(Tree, Value),
    best_line(Tree, [Move|Moves]),
    Game = game(Successor, _),
    once(call(Successor, State, Move, state(Next, _, _))).
lines(all, Game, State, Depth, Lines) :-
    expansion(Game, State, Depth, Children),
    Below is Depth - 1,
    maplist(move_line(Game, Below), Children, Lines).

move_line(Game, Depth, Move-State, Value-line([Move|Moves], Next)) :-
    State = state(Next, _, _),
    alphabeta(Game, equal, max, State, Depth, Tree),
    tree_value(Tree, Reply),
    Value is 0 - Reply,
    best_line(Tree, Moves).

%!  checked_value(:Evaluator, +Board, +Side, -Value) is det.
%
%   Value is Evaluator's first answer, an integer or a float.
%
%   @error If it raises, fails, or gives no number in the range of estimates.
%   The message names the board.

checked_value(Evaluator, Board, Side, Value) :-
    largest_estimate(Largest),
    (   catch(call(Evaluator, Board, Side, Given), Ball, raised(Ball, Board, Side))
    ->  true
    ;   fault(domain_error(board_with_a_value, Board), 'failed', [], Board, Side)
    ),
    (   var(Given)
    ->  fault(instantiation_error, 'left its value unbound', [], Board, Side)
    ;   \+ number(Given)
    ->  fault(type_error(number, Given), 'gave ~W, which is no number,',
              [Given, [quoted(true), max_depth(8)]], Board, Side)
    ;   \+ abs(Given) =< Largest
    ->  fault(domain_error(estimate, Given), 'gave ~w, outside the range from -~d to ~d,',
              [Given, Largest, Largest], Board, Side)
    ;   integer(Given)
    ->  Value = Given
    ;   Value is float(Given)
    ).

raised(Ball, Board, Side) :-
    (   interruption(Ball)
    ->  throw(Ball)
    ;   Ball = error(Formal, _)
    ->  message_to_string(error(Formal, _), Words),
        fault(Formal, 'raised "~w"', [Words], Board, Side)
    ;   fault(domain_error(board_with_a_value, Board), 'threw ~q', [Ball], Board, Side)
    ).

% These come from outside, to stop the whole search.
interruption('$aborted').
interruption(unwind(_)).
interruption(time_limit_exceeded).
interruption(time_limit_exceeded(_)).
interruption(inference_limit_exceeded).

fault(Formal, Format, Arguments, Board, Side) :-
    format(atom(What), Format, Arguments),
    refuse(Formal, 'the evaluator ~w on ~q with ~w to move', [What, Board, Side]).
