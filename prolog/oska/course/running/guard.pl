:- module(oska_guard,
          [ guarded/3,                  % :Goal, -Outcome, -Printed
            failure/2,                  % +Ball, -Failure
            watched/3,                  % +Seconds, :Watcher, :Goal
            set_clock/1,                % +State
            without_halt/1              % :Goal
          ]).
:- use_module(library(memfile), [memory_file_to_string/2, new_memory_file/1, open_memory_file/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).

/** <module> Call a student's goal, which may print, read, throw, halt or never end
*/

:- meta_predicate guarded(0, -, -), watched(+, 1, 0), without_halt(0).
:- dynamic started/2.                   % a thread, and its CPU time and the time when its clock was set
:- create_prolog_flag(oska_guarded, false, []).

%!  guarded(:Goal, -Outcome, -Printed) is det.
%
%   Call Goal once, with nothing to read. Outcome is `true`, `false` or a pair
%   Kind-Detail for what went wrong, and Printed is what Goal wrote.

guarded(Goal, Outcome, Printed) :-
    current_input(Keyboard), current_output(Screen),
    open_string("", Nothing), new_memory_file(File), open_memory_file(File, write, Out),
    setup_call_cleanup(switch(Nothing, Out, true),
                       catch(( Goal -> Outcome = true ; Outcome = false ), Ball, failure(Ball, Outcome)),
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
        ;   current_predicate(time:current_alarm/4), time:current_alarm(_, time:_, _, done)    % an outer limit has rung
        )
    ->  throw(Ball)
    ;   Ball = error(resource_error(_), _)
    ->  Kind = memory, Detail = "a stack overflowed, as in an endless recursion"
    ;   Kind = crash,
        (   Ball = error(existence_error(procedure, Qualified), _)
        ->  strip_module(Qualified, _, Missing),
            format(string(Detail), 'it calls ~q, which is not defined', [Missing])
        ;   Ball = error(Formal, _), catch(message_to_string(error(Formal, _), Detail), error(_, _), fail)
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

%!  watched(+Seconds, :Watcher, :Goal) is semidet.
%
%   While Goal runs, another thread calls call(Watcher, Late) ten times a second.
%   Late is `false`, or timeout-Detail once Goal has passed the limit of Seconds.
%   Nothing watches if Seconds is `none`, or if this Prolog has no threads.

watched(Seconds, Watcher, Goal) :-
    (   number(Seconds), current_prolog_flag(threads, true)
    ->  thread_self(Worker),
        set_clock(running),
        setup_call_cleanup(thread_create(watch(Worker, Seconds, Watcher, none), Id),
                           once(Goal),
                           ( thread_send_message(Id, stop), thread_join(Id, _) ))
    ;   once(Goal)
    ).

%!  set_clock(+State) is det.
%
%   The goal that is being watched is `running` with its whole time limit again, or is `idle`.

set_clock(State) :-
    thread_self(Worker),
    retractall(started(Worker, _)),
    ( State == running -> statistics(cputime, Used), get_time(Now), assertz(started(Worker, Used-Now)) ; true ).

% As under `pyoska check`, a goal may sleep for 3 time limits, and is given up after 20 on the clock.
watch(Worker, Seconds, Watcher, Used0) :-
    thread_self(Me),
    Pause = 0.1,
    (   thread_get_message(Me, stop, [timeout(Pause)])
    ->  true
    ;   started(Worker, Start)
    ->  Start = First-_,
        ( Used0 = used(Start, Before, Slept0, Waited0) -> true ; Before = First, Slept0 = 0, Waited0 = 0 ),
        thread_statistics(Worker, cputime, Now),
        ( Now - Before < Pause/100 -> Slept is Slept0 + Pause ; Slept = Slept0 ),
        Waited is Waited0 + Pause,
        format(string(Detail), 'no answer within ~w seconds', [Seconds]),
        ( max(Now - First, max(Slept/3, Waited/20)) > Seconds -> Late = timeout-Detail ; Late = false ),
        call(Watcher, Late),
        watch(Worker, Seconds, Watcher, used(Start, Now, Slept, Waited))
    ;   watch(Worker, Seconds, Watcher, none)
    ).
