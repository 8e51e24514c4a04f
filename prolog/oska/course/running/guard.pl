:- module(oska_guard,
          [ guarded/4,                  % +Seconds, :Goal, -Outcome, -Printed
            without_halt/1              % :Goal
          ]).
:- use_module(library(prolog_wrap), [unwrap_predicate/2, wrap_predicate/4]).

/** <module> Call a student's goal, which may print, read, throw, halt or never end

This file, loading.pl and calling.pl use nothing else of the library, since a
submission may hold its own copy of that.
*/

:- meta_predicate guarded(+, 0, -, -), without_halt(0).

%!  guarded(+Seconds, :Goal, -Outcome, -Printed) is det.
%
%   Call Goal once, with nothing to read. Outcome is `true`, `false` or
%   failure(Kind, Detail), and Printed is what Goal wrote. Seconds limits its
%   CPU time, or is `none`.

guarded(Seconds, Goal, Outcome, Printed) :-
    current_input(Keyboard),
    setup_call_cleanup(
        ( open_string("", Nothing), set_input(Nothing) ),
        with_output_to(string(Printed),
                       catch(( b_setval(oska_guarded, true), limited(Seconds, Goal)
                             ->  b_setval(oska_guarded, false), Outcome = true
                             ;   Outcome = false
                             ),
                             Ball,
                             failure(Ball, Outcome))),
        ( set_input(Keyboard), close(Nothing, [force(true)]) )).

failure(Ball, failure(Kind, Detail)) :-
    (   ( Ball = oska_halt(Status) ; Ball = unwind(halt(Status)) )
    ->  Kind = exits,
        format(string(Detail), 'it called halt(~w)', [Status])
    ;   Ball = oska_timeout(Seconds)
    ->  Kind = timeout,
        format(string(Detail), 'no answer within ~w seconds', [Seconds])
    ;   memberchk(Ball, ['$aborted', unwind(_), time_limit_exceeded, time_limit_exceeded(_)])
    ->  throw(Ball)
    ;   Ball = error(resource_error(_), _)
    ->  Kind = memory,
        Detail = "a stack overflowed, as in an endless recursion"
    ;   Kind = crash,
        (   Ball = error(existence_error(procedure, _:Missing), _)
        ->  format(string(Detail), 'it calls ~q, which is not defined', [Missing])
        ;   Ball = error(Formal, _), catch(message_to_string(error(Formal, _), Text), error(_, _), fail)
        ->  normalize_space(string(Detail), Text)
        ;   format(string(Detail), 'it threw ~W', [Ball, [quoted(true), max_depth(8)]])
        )
    ).

%!  without_halt(:Goal) is semidet.
%
%   While Goal runs, halt/1 inside guarded/4 is an error and ends nothing.

without_halt(Goal) :-
    setup_call_cleanup(
        wrap_predicate(system:halt(Status), oska, Halt,
                       ( nb_current(oska_guarded, true) -> throw(oska_halt(Status)) ; Halt )),
        once(Goal),
        unwrap_predicate(system:halt/1, oska)).

:- if(( current_prolog_flag(threads, true), exists_source(library(time)) )).
:- autoload(library(time), [alarm/3, install_alarm/2, remove_alarm/1, uninstall_alarm/1]).

limited(none, Goal) :-
    !,
    call(Goal).
limited(Seconds, Goal) :-
    statistics(cputime, Used),
    get_time(Now),
    setup_call_cleanup(( alarm(Seconds, check_time(Seconds, Used, Now), Alarm),
                         nb_setval(oska_alarm, Alarm) ),
                       once(Goal),
                       remove_alarm(Alarm)).

% The alarm is set again, since the machine may be busy, or the goal may catch the error.
check_time(Seconds, Used0, Began) :-
    nb_getval(oska_alarm, Alarm),
    uninstall_alarm(Alarm),
    install_alarm(Alarm, 0.1),
    statistics(cputime, Used),
    get_time(Now),
    (   ( Used - Used0 >= Seconds ; Now - Began >= 20*Seconds )
    ->  throw(oska_timeout(Seconds))
    ;   true
    ).

:- else.                                % In a browser, SWI-Prolog has no alarms.

limited(_, Goal) :-
    call(Goal).

:- endif.
