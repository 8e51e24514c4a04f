:- module(oska_budget,
          [ new_budget/2,               % +Seconds, -Budget
            spend/2,                    % +Budget, +Nodes
            count_nodes/2,              % +Budget, +Nodes
            check_clock/1,              % +Budget
            spent/2,                    % +Budget, -Nodes
            watch_with/1                % :Watcher
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Count nodes, keep a deadline, and report progress

All long work checks the clock often. That keeps the deadline even where
alarms do not fire, as in a forked process.
*/

:- meta_predicate watch_with(1).
:- thread_local watcher/1.

%!  watch_with(:Watcher) is det.
%
%   From now on, long work in this thread calls Watcher with its node count
%   twenty times a second, and prints nothing. Watcher may throw to stop it.

watch_with(Watcher) :-
    retractall(watcher(_)),
    assertz(watcher(Watcher)).

%!  new_budget(+Seconds, -Budget) is det.
%
%   Budget runs out in Seconds, which may be `inf`.

new_budget(Seconds, budget(0, Alarm, Deadline)) :-
    get_time(Now),
    Deadline is Now + min(Seconds, 1.0e9),
    next_alarm(Now, Deadline, Alarm).

next_alarm(Now, Deadline, Alarm) :-
    (   watcher(_)
    ->  Alarm is min(Deadline, Now + 0.05)
    ;   Alarm is min(Deadline, Now + 5)
    ).

%!  spend(+Budget, +Nodes) is det.
%
%   Count Nodes, and check the clock.

spend(Budget, Nodes) :-
    count_nodes(Budget, Nodes),
    check_clock(Budget).

%!  count_nodes(+Budget, +Nodes) is det.
%
%   Count Nodes more nodes.

count_nodes(Budget, Nodes) :-
    Budget = budget(Count0, _, _),
    Count is Count0 + Nodes,
    nb_setarg(1, Budget, Count).

%!  check_clock(+Budget) is det.
%
%   Report progress if that is due.
%
%   @throws oska_limit(time) once the deadline has passed.

check_clock(Budget) :-
    Budget = budget(_, Alarm, _),
    get_time(Now),
    (   Now < Alarm
    ->  true
    ;   ring(Budget, Now)
    ).

ring(Budget, Now) :-
    Budget = budget(Count, _, Deadline),
    (   Now >= Deadline
    ->  throw(oska_limit(time))
    ;   report(Count),
        next_alarm(Now, Deadline, Alarm),
        nb_setarg(2, Budget, Alarm)
    ).

report(Count) :-
    (   watcher(Watcher)
    ->  call(Watcher, Count)
    ;   stream_property(user_error, tty(true))
    ->  print_message(informational, format('~D positions so far', [Count]))
    ;   true
    ).

%!  spent(+Budget, -Nodes) is det.
%
%   Nodes have been counted so far.

spent(budget(Nodes, _, _), Nodes).
