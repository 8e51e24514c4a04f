:- module(oska_evaluator_file,
          [ load_evaluator/1,           % +File
            file_value/3                % +Board, +Side, -Value
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../course/running/loading').
:- use_module('../input/refusal').

/** <module> The file that a command's option --evaluator names

A command has one such file, so it is consulted into `user`. What it prints while
it scores goes to standard error, and it cannot halt the process, which is Python's.
*/

%!  load_evaluator(+File) is det.
%
%   Load the Prolog source File, whose name is absolute.
%
%   @error If it has errors, or does not define evaluate/3.

load_evaluator(File) :-
    wrap_predicate(system:halt(_), oska_evaluator_file, _, throw(error(ends(exits, "it called halt"), _))),
    consult_program([File], [], atom, Notes),
    file_base_name(File, Name),
    (   ( memberchk('load-error'-Text, Notes) ; memberchk(failed(_-Text), Notes) )
    ->  refuse(domain_error(evaluator, File), '~w cannot be loaded: ~w', [Name, Text])
    ;   \+ current_predicate(user:evaluate/3)
    ->  refuse(domain_error(evaluator, File), '~w does not define evaluate(Board, Side, Value)', [Name])
    ;   forall(member('runs-on-load'-Skipped, Notes), format(user_error, '~w~n', [Skipped]))
    ).

%!  file_value(+Board, +Side, -Value) is nondet.
%
%   Call the loaded file's evaluate/3.

file_value(Board, Side, Value) :-
    set_output(user_error),
    Goal =.. [evaluate, Board, Side, Value],    % which check/0 would call undefined if it were written out
    catch(user:Goal, error(ends(_, _), _), throw(halt)).
