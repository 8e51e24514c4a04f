:- module(oska_evaluators,
          [ checked_value/4             % :Evaluator, +Board, +Side, -Value
          ]).
:- set_module(base(system)).
:- use_module('../logic/score').
:- use_module(refusal).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Check what a user's evaluator gives, and say what is wrong with it
*/

:- meta_predicate checked_value(3, +, +, -).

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
    ;   Ball = error(resource_error(_), _)
    ->  fault(resource_error(stack_overflow), 'overflowed the stack, as an endless recursion does,',
              [], Board, Side)
    ;   Ball = error(Formal, _)
    ->  error_words(Ball, Words),
        fault(Formal, 'raised "~w"', [Words], Board, Side)
    ;   fault(domain_error(board_with_a_value, Board), 'threw ~q', [Ball], Board, Side)
    ).

fault(Formal, Format, Arguments, Board, Side) :-
    format(atom(What), Format, Arguments),
    refuse(Formal, 'the evaluator ~w on ~q with ~w to move', [What, Board, Side]).
