:- module(oska_guard,
          [ guarded/3,                  % :Goal, -Outcome, -Printed
            failure/2,                  % +Ball, -Failure
            without_halt/1              % :Goal
          ]).
:- set_module(base(system)).
:- use_module(library(memfile), [memory_file_to_string/2, new_memory_file/1, open_memory_file/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(source_text).

/** <module> Call a student's goal, which may print, read, throw, halt or never end
*/

:- meta_predicate guarded(0, -, -), without_halt(0).
:- create_prolog_flag(oska_guarded, false, []).

%!  guarded(:Goal, -Outcome, -Printed) is det.
%
%   Call Goal once, with nothing to read. Outcome is `true`, `false` or a pair
%   Kind-Detail for what went wrong, and Printed is what Goal wrote.

guarded(Goal, Outcome, Printed) :-
    current_input(Keyboard), current_output(Screen),
    open_string("", Nothing), new_memory_file(File), open_memory_file(File, write, Out),
    setup_call_cleanup(switch(Nothing, Out, true),
                       catch(( Goal -> Outcome = true ; Outcome = false ),
                             Ball, failure(Ball, Outcome)),
                       ( switch(Keyboard, Screen, false),
                         close(Nothing, [force(true)]), close(Out, [force(true)]) )),
    memory_file_to_string(File, Printed).

switch(In, Out, Guarded) :-
    set_input(In), set_output(Out), set_prolog_flag(oska_guarded, Guarded).

%!  failure(+Ball, -Failure) is det.
%
%   Failure is the pair Kind-Detail for a Ball that the student's code threw.
%   Ctrl-C, or a time limit that the user set round the whole check, is thrown on.

failure(Ball, Kind-Detail) :-
    (   Ball = error(ends(Kind, Detail), _)
    ->  true
    ;   Ball = unwind(halt(_))
    ->  Kind = exits, Detail = "it called halt"
    ;   (   memberchk(Ball, ['$aborted', unwind(_)])
        % An outer limit has rung.
        ;   current_predicate(time:current_alarm/4), time:current_alarm(_, time:_, _, done)
        )
    ->  throw(Ball)
    ;   Ball = error(resource_error(_), _)
    ->  Kind = memory, Detail = "a stack overflowed, as in an endless recursion"
    ;   Kind = crash,
        (   Ball = error(existence_error(procedure, Qualified), _)
        ->  strip_module(Qualified, _, Missing),
            (   unloaded_definition(Missing, File)
            ->  format(string(Detail), 'it calls ~q, which ~w defines, but nothing loads that file',
                       [Missing, File])
            ;   format(string(Detail), 'it calls ~q, which is not defined', [Missing])
            )
        ;   Ball = error(Formal, _),
            catch(message_to_string(error(Formal, _), Detail), error(_, _), fail)
        ->  true
        ;   format(string(Detail), 'it threw ~W', [Ball, [quoted(true), max_depth(8)]])
        )
    ).

%!  without_halt(:Goal) is semidet.
%
%   While Goal runs, halt/1 inside guarded/3 is an error and ends nothing.

without_halt(Goal) :-
    setup_call_cleanup(
        wrap_predicate(system:halt(Status), oska, Halt,
                       (   current_prolog_flag(oska_guarded, true)
                       ->  format(string(Detail), 'it called halt(~w)', [Status]),
                           throw(error(ends(exits, Detail), _))
                       ;   Halt
                       )),
        once(Goal),
        unwrap_predicate(system:halt/1, oska)).
