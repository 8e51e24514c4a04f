:- module(oska_user_files,
          [ load_evaluator/1,           % +File
            file_value/3,               % +Board, +Side, -Value
            source_facts/2              % +File, -Facts
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../course/running/loading').
:- use_module('../course/running/source_text').
:- use_module('../input/refusal').

/** <module> Read a user's Prolog files for Python
*/

%!  load_evaluator(+File) is det.
%
%   Load the File that the option --evaluator names, by its absolute name. A command
%   has one such file, so it goes into `user`. It cannot halt the process, which is Python's.
%
%   @error If it has errors, or does not define evaluate/3.

load_evaluator(File) :-
    wrap_predicate(system:halt(_), oska_user_files, _,
                   throw(error(ends(exits, "it called halt"), _))),
    consult_program([File], [], atom, Notes),
    file_base_name(File, Name),
    (   ( memberchk('load-error'-Text, Notes) ; memberchk(failed(_-Text), Notes) )
    ->  refuse(domain_error(evaluator, File), '~w cannot be loaded: ~w', [Name, Text])
    ;   \+ current_predicate(user:evaluate/3)
    ->  refuse(domain_error(evaluator, File), '~w does not define evaluate(Board, Side, Value)',
               [Name])
    ;   forall(member('runs-on-load'-Skipped, Notes), format(user_error, '~w~n', [Skipped]))
    ).

%!  file_value(+Board, +Side, -Value) is nondet.
%
%   Call the loaded file's evaluate/3. What that prints goes to standard error.

file_value(Board, Side, Value) :-
    set_output(user_error),
    Goal =.. [evaluate, Board, Side, Value],    % Written out, check/0 would report it as undefined.
    catch(user:Goal, error(ends(_, _), _), throw(halt)).

%!  source_facts(+File, -Facts) is det.
%
%   Facts is [Defined, Loaded]: pairs Name-Arity, and the names of files. Nothing is run.

source_facts(File, [Defined, Loaded]) :-
    catch(file_terms(File, Terms), error(_, _), Terms = []),
    findall(Text-Arity, ( defined(Terms, Name/Arity), atom_string(Name, Text) ), Pairs),
    sort(Pairs, Defined),
    loaded_names(Terms, Loaded).
