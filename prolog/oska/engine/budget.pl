:- module(oska_budget,
          [ new_budget/1,               % -Budget
            restart_budget/1,           % +Budget
            set_deadline/3,             % +Budget, +Began, +Seconds
            spend/2,                    % +Budget, +Nodes
            check_clock/1,              % +Budget
            check_in/0,
            spent/2,                    % +Budget, -Nodes
            watch_with/2,               % :Watcher, +Seconds
            deepest_lines/5             % :Search, +Budget, +Longest, +Options, -Found
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- use_module('../logic/score').
:- set_prolog_flag(optimise, true).

/** <module> Keep a search within its depth and its time

A *budget* counts the nodes of a search, and holds its deadline and the time of its
next progress report. All long work checks the clock often. That keeps the
deadline even where alarms do not fire, as in a forked process.
*/

:- meta_predicate watch_with(1, +), deepest_lines(2, +, +, +, -).

%!  watch_with(:Watcher, +Seconds) is det.
%
%   Until this is backtracked over, long work calls Watcher with its node count
%   every so many Seconds, and prints nothing. Watcher may throw to stop it.

watch_with(Watcher, Seconds) :-
    b_setval(oska_watcher, Watcher-Seconds).

watcher(Watcher, Seconds) :-
    nb_current(oska_watcher, Watcher-Seconds).

%!  new_budget(-Budget) is det.
%
%   Budget has spent nothing, and has no deadline.

new_budget(Budget) :-
    duplicate_term(budget(0, none, none), Budget).

%!  restart_budget(+Budget) is det.
%
%   Budget counts nodes, and the time until its next report, from now.

restart_budget(Budget) :-
    nb_setarg(1, Budget, 0),
    get_time(Now),
    report_later(Budget, Now).

%!  set_deadline(+Budget, +Began, +Seconds) is det.
%
%   Budget runs out Seconds after the time stamp Began.

set_deadline(Budget, Began, Seconds) :-
    Deadline is Began + min(Seconds, 1.0e9),
    nb_setarg(3, Budget, Deadline).

%!  spend(+Budget, +Nodes) is det.
%
%   Add Nodes to the count. The clock is checked only as the count passes a multiple
%   of 64, so work that is slow between two nodes must call check_clock/1 too.

spend(Budget, Nodes) :-
    Budget = budget(Count0, _, _),
    Count is Count0 + Nodes,
    nb_setarg(1, Budget, Count),
    (   Count xor Count0 < 64
    ->  true
    ;   check_clock(Budget)
    ).

%!  check_clock(+Budget) is det.
%
%   Report progress if that is due.
%
%   @throws oska_limit(time) once the deadline has passed.

check_clock(Budget) :-
    Budget = budget(Count, Due, Deadline),
    get_time(Now),
    (   Deadline \== none, Now >= Deadline
    ->  throw(oska_limit(time))
    ;   Due == none
    ->  report_later(Budget, Now)
    ;   Now >= Due
    ->  report_later(Budget, Now),
        report(Count)
    ;   true
    ).

report_later(Budget, Now) :-
    ( watcher(_, Seconds) -> true ; Seconds = 5 ),     % how often a terminal is told
    Due is Now + Seconds,
    nb_setarg(2, Budget, Due).

report(Count) :-
    (   watcher(Watcher, _)
    ->  call(Watcher, Count)
    ;   stream_property(user_error, tty(true))
    ->  print_message(informational, format('~D positions so far', [Count]))
    ;   true
    ).

%!  check_in is det.
%
%   Let the watcher, if there is one, stop work that keeps no budget.

check_in :-
    ( watcher(Watcher, _) -> call(Watcher, 0) ; true ).

%!  spent(+Budget, -Nodes) is det.
%
%   Nodes have been counted so far.

spent(budget(Nodes, _, _), Nodes).

%!  deepest_lines(:Search, +Budget, +Longest, +Options, -Found) is det.
%
%   call(Search, Depth, Lines) gives Value-Moves pairs and spends Budget, in a
%   game that lasts at most Longest plies. Found is found(Lines, Depth, Nodes)
%   for the deepest search that the Options depth(Plies) and time(Seconds)
%   allow, with the best line first. Depth 1 is always finished.

deepest_lines(Search, Budget, Longest, Options, found(Lines, Depth, Nodes)) :-
    (   memberchk(time(Seconds), Options)
    ->  get_time(Began),
        option(depth(Limit), Options, Longest),
        Last is min(Limit, Longest),
        call(Search, 1, First),
        set_deadline(Budget, Began, Seconds),
        deepen(1-First, Last, Search, Budget, Depth-Listed)
    ;   ( memberchk(depth(Depth), Options) -> true ; Depth = 3 ),
        Reach is min(Depth, Longest),
        call(Search, Reach, Listed)
    ),
    best_first(Listed, Lines),
    spent(Budget, Below),
    Nodes is Below + 1.

% A win or loss within the depth is exact, so no deeper search can change it.
deepen(Depth0-Lines0, Last, Search, Budget, Deepest) :-
    (   Depth0 < Last,
        \+ forall(member(Value-_, Lines0), proven(Value, _, _)),
        Depth is Depth0 + 1,
        catch(( check_clock(Budget), call(Search, Depth, Lines) ), oska_limit(time), fail)
    ->  deepen(Depth-Lines, Last, Search, Budget, Deepest)
    ;   Deepest = Depth0-Lines0
    ).

% Ties keep their order. The keys are floats, since sorting would not take 1 and 1.0 for a tie.
best_first(Listed, Lines) :-
    (   Listed = [_]
    ->  Lines = Listed
    ;   findall(Key-Line, ( member(Line, Listed), Line = Value-_, Key is 0.0 - Value ), Keyed),
        keysort(Keyed, Sorted),
        findall(Line, member(_-Line, Sorted), Lines)
    ).
