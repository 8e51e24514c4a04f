:- module(oska_evaluator_file,
          [ load_evaluator/1,           % +File
            file_value/4                % +File, +Board, +Side, -Value
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../course/running/guard').
:- use_module('../course/running/loading').
:- use_module('../input/refusal').

/** <module> A user's file that defines evaluate/3, for the command line

The file is loaded as the checker loads a program. What it prints while it
scores goes to standard error, and it cannot halt the process, which is Python's.
*/

:- dynamic evaluator_module/2.
:- public run_directive/3.

%!  load_evaluator(+File) is det.
%
%   Load the Prolog source File, whose name is absolute.
%
%   @error If it has errors, or does not define evaluate/3.

load_evaluator(File) :-
    wrap_predicate(system:halt(_), oska_evaluator_file, _, throw(halt)),
    load_program(File, run_directive, Module, Notes),
    file_base_name(File, Name),
    (   memberchk('load-error'-Text, Notes)
    ->  refuse(domain_error(evaluator, File), '~w cannot be loaded: ~w', [Name, Text])
    ;   \+ current_predicate(Module:evaluate/3)
    ->  refuse(domain_error(evaluator, File), '~w does not define evaluate(Board, Side, Value)', [Name])
    ;   forall(member('runs-on-load'-Skipped, Notes), format(user_error, '~w~n', [Skipped])),
        asserta(evaluator_module(File, Module))
    ).

run_directive(_, Goal, Outcome) :-
    guarded(none, Goal, Outcome, Printed),
    write(user_error, Printed).

%!  file_value(+File, +Board, +Side, -Value) is nondet.
%
%   Call evaluate/3 in the loaded File.

file_value(File, Board, Side, Value) :-
    set_output(user_error),
    once(evaluator_module(File, Module)),
    Module:evaluate(Board, Side, Value).
