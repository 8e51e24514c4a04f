:- module(oska_clock,
          [ with_readings/3,            % :Reader, +State, :Goal
            set_clock/1,                % +State
            no_usage/1,                 % -Usage
            usage_after/3,              % +Seconds, +Usage0, -Usage
            late/3                      % +Usage, +Limit, -Failure
          ]).
:- set_module(base(system)).

/** <module> Read a goal's CPU time from another thread, and tell when it has passed its limit

A host only passes its readings on. Whoever started the program keeps the limit.
*/

:- meta_predicate with_readings(3, +, 0).
:- dynamic started/2.                   % a thread, and its CPU time when its clock was set

% The seconds between two readings.
pause(0.1).

%!  with_readings(:Reader, +State, :Goal) is semidet.
%
%   While Goal runs with its clock set, another thread calls call(Reader, Seconds, State0, State)
%   ten times a second. Seconds is the CPU time since the clock was set. A Prolog with no
%   threads takes no readings.

with_readings(Reader, State, Goal) :-
    (   current_prolog_flag(threads, true)
    ->  thread_self(Worker),
        set_clock(running),
        setup_call_cleanup(thread_create(read_clock(Worker, Reader, State), Id),
                           once(Goal),
                           ( thread_send_message(Id, stop), thread_join(Id, _) ))
    ;   once(Goal)
    ).

read_clock(Worker, Reader, State0) :-
    thread_self(Me),
    pause(Pause),
    (   thread_get_message(Me, stop, [timeout(Pause)])
    ->  true
    ;   (   started(Worker, Start)
        ->  thread_statistics(Worker, cputime, Now),
            Seconds is Now - Start,
            call(Reader, Seconds, State0, State)
        ;   State = State0
        ),
        read_clock(Worker, Reader, State)
    ).

%!  set_clock(+State) is det.
%
%   This thread's clock is `running` from zero again, or is `idle`.

set_clock(State) :-
    thread_self(Worker),
    retractall(started(Worker, _)),
    ( State == running -> statistics(cputime, Used), assertz(started(Worker, Used)) ; true ).

%!  no_usage(-Usage) is det.
%!  usage_after(+Seconds, +Usage0, -Usage) is det.
%
%   Usage has the seconds of computing, of sleeping and of being waited for: before
%   the first reading, and after one more.

no_usage(usage(0, 0, 0)).

usage_after(Seconds, usage(Before, Slept0, Waited0), usage(Seconds, Slept, Waited)) :-
    pause(Pause),
    ( abs(Seconds - Before) < Pause/100 -> Slept is Slept0 + Pause ; Slept = Slept0 ),
    Waited is Waited0 + Pause.

%!  late(+Usage, +Limit, -Failure) is semidet.
%
%   Usage is over the Limit. As in classroom/run/meter.py, a program may sleep for
%   3 limits, and is given up after 20 on the clock.

late(usage(Seconds, Slept, Waited), Limit, timeout-Detail) :-
    max(Seconds, max(Slept/3, Waited/20)) > Limit,
    format(string(Detail), 'no answer within ~w seconds', [Limit]).
