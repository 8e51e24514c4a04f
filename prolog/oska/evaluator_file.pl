:- module(oska_evaluator_file,
          [ load_evaluator/1,           % +File
            file_value/4                % +File, +Board, +Side, -Value
          ]).
:- use_module(input/refusal).

/** <module> A user's file that defines evaluate/3, for the command line

The file gets a module of its own, named after it, and may use library(oska).
What it prints goes to standard error, and it cannot halt the process.
*/

:- thread_local loading/0, load_error/1.
:- multifile user:message_hook/3, user:file_search_path/2.

user:message_hook(_, error, Lines) :-
    loading,
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    assertz(load_error(Text)).

user:file_search_path(library, Folder) :-
    module_property(oska, file(File)),
    file_directory_name(File, Folder).

%!  load_evaluator(+File) is det.
%
%   Load the Prolog source File, whose name is absolute.
%
%   @error If it has errors, or does not define evaluate/3.

load_evaluator(File) :-
    set_output(user_error),
    File:redefine_system_predicate(halt),
    File:redefine_system_predicate(halt(_)),
    assertz(File:(halt :- throw(halt))),
    assertz(File:(halt(_) :- throw(halt))),
    setup_call_cleanup(
        assertz(loading),
        catch(load_files(File:File, [encoding(utf8)]), Ball, print_message(error, Ball)),
        retractall(loading)),
    file_base_name(File, Name),
    (   retract(load_error(Text))
    ->  retractall(load_error(_)),
        refuse(domain_error(evaluator, File), '~w cannot be loaded: ~w', [Name, Text])
    ;   \+ current_predicate(File:evaluate/3)
    ->  refuse(domain_error(evaluator, File),
               '~w does not define evaluate(Board, Side, Value)', [Name])
    ;   true
    ).

%!  file_value(+File, +Board, +Side, -Value) is nondet.
%
%   Call evaluate/3 in the loaded File.

file_value(File, Board, Side, Value) :-
    set_output(user_error),
    File:evaluate(Board, Side, Value).
