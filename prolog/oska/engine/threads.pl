:- module(oska_threads,
          [ on_threads/4,               % :Search, +Table, +Budget, -Answer
            shared_out/5,               % :Search, +Tasks, +Table, +Budget, -Answers
            working_on/3,               % +Table, +Key, :Goal
            free_first/4                % +Table, :KeyOf, +Children, -Reordered
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, select/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(budget).
:- use_module(table).

/** <module> One search on many processors

Every worker runs the same search from the same root, and all of them use one
table. What one worker has found, the others look up. So the first to finish
has the answer that it would have found alone, only sooner.

Two rules keep the workers from all doing the same work. At each node, all of
them search the first child, because its value gives the bound that cuts the
others short. After that, a worker leaves until last any child that another is
working on. The idea is Weill's, from his algorithm ABDADA.

If the work falls into separate searches, each worker first takes the next one from
a queue. They work together only on the last ones.

The calling thread does not search. Four times a second the workers pause, and
only then does it report progress or empty a full table. So when Python raises
Ctrl-C or forks, no worker is in the middle of anything.
*/

:- meta_predicate
    on_threads(3, +, +, -),
    shared_out(4, +, +, +, -),
    working_on(+, +, 0),
    free_first(+, 2, +, -),
    with_workers(+, +, +, 0).

% At each pause the processors fall idle, and are slow to start again. But Ctrl-C waits for one.
pause_every(0.25).

%!  working_on(+Table, +Key, :Goal) is det.
%
%   Run Goal, and meanwhile tell the other workers that the node Key is busy.

working_on(Table, Key, Goal) :-
    (   table_threads(Table, 1)
    ->  call(Goal)
    ;   busy_key(Key, Busy),
        table_store(Table, Busy, 1),
        call(Goal),
        table_store(Table, Busy, 0)
    ).

busy_key(key(Tag, Own, Enemy), busy(Tag, Own, Enemy)).

%!  free_first(+Table, :KeyOf, +Children, -Reordered) is det.
%
%   Reordered begins with the first of Children that is not busy. If all are,
%   they keep their order, and this worker goes to help with the first.

free_first(Table, KeyOf, Children, Reordered) :-
    (   \+ table_threads(Table, 1),
        select(Child, Children, Others),
        call(KeyOf, Child, Key),
        busy_key(Key, Busy),
        \+ table_entry(Table, Busy, 1)
    ->  Reordered = [Child|Others]
    ;   Reordered = Children
    ).

%!  on_threads(:Search, +Table, +Budget, -Answer) is det.
%
%   Answer is that of call(Search, Table, Budget, Answer), found by as many
%   workers as Table was made for. Budget counts the nodes of them all. However
%   this ends, they have ended too.

on_threads(Search, Table, Budget, Answer) :-
    table_threads(Table, Count),
    (   Count =:= 1
    ->  call(Search, Table, Budget, Answer)
    ;   Team = team(Table, Budget, Orders, Reports),
        setup_call_cleanup(
            ( message_queue_create(Orders), message_queue_create(Reports) ),
            with_workers(Count, Search, Team, supervise(Count, Team, Answer)),
            maplist(message_queue_destroy, [Orders, Reports]))
    ).

%!  shared_out(:Search, +Tasks, +Table, +Budget, -Answers) is det.
%
%   call(Search, Task, Table, Budget, Answer) gives the Answer to each of Tasks.

shared_out(Search, Tasks, Table, Budget, Answers) :-
    (   table_threads(Table, 1)
    ->  maplist(do_task(Search, Table, Budget), Tasks, Answers)
    ;   setup_call_cleanup(
            message_queue_create(Queue),
            (   maplist(thread_send_message(Queue), Tasks),
                on_threads(do_tasks(Search, Queue, Tasks), Table, Budget, Answers)
            ),
            message_queue_destroy(Queue))
    ).

% Once the queue is empty, a worker goes through the tasks that the others took. It finds
% the finished ones in the table, and helps with the rest.
do_tasks(Search, Queue, Tasks, Table, Budget, Answers) :-
    (   thread_get_message(Queue, Task, [timeout(0)])
    ->  pairs_keys_values(Pairs, Tasks, Answers),
        memberchk(Task-Answer, Pairs),
        do_task(Search, Table, Budget, Task, Answer),
        do_tasks(Search, Queue, Tasks, Table, Budget, Answers)
    ;   maplist(do_task(Search, Table, Budget), Tasks, Answers)
    ).

do_task(Search, Table, Budget, Task, Answer) :-
    ( var(Answer) -> once(call(Search, Task, Table, Budget, Answer)) ; true ).

with_workers(Count, Search, Team, Goal) :-
    (   Count =:= 0
    ->  call(Goal)
    ;   Fewer is Count - 1,
        setup_call_cleanup(thread_create(work(Search, Team), Worker),
                           with_workers(Fewer, Search, Team, Goal),
                           stop(Worker, Team))
    ).

% All workers read one queue of orders. To be sure that this one gets a `stop`, we send one for
% each.
stop(Worker, team(Table, _, Orders, _)) :-
    table_threads(Table, Count),
    forall(between(1, Count, _), thread_send_message(Orders, stop)),
    thread_join(Worker, _).

% Wait until all Count workers have paused or ended. If none has the Answer, let them go on.
supervise(Count, Team, Answer) :-
    Team = team(Table, Budget, Orders, Reports),
    findall(Report, ( between(1, Count, _), thread_get_message(Reports, Report) ), Round),
    forall(member(Nodes-_, Round), spend(Budget, Nodes)),
    (   memberchk(_-answer(Found), Round)
    ->  Answer = Found
    ;   memberchk(_-threw(Error), Round)
    ->  throw(Error)
    ;   check_clock(Budget),
        make_room(Table),
        forall(between(1, Count, _), thread_send_message(Orders, go_on(Table))),
        supervise(Count, Team, Answer)
    ).

% A new thread gets a copy of its goal, so Table and Budget are this worker's own copies. The
% watcher must be set before the budget restarts, since that decides when the first pause is
% due.
work(Search, Team) :-
    Team = team(Table, Budget, _, Reports),
    share_table(Table, Table),
    pause_every(Seconds),
    watch_with(pause(Team), Seconds),
    restart_budget(Budget),
    catch(( $(once(call(Search, Table, Budget, Answer))), Ending = answer(Answer) ),
          Error, Ending = threw(Error)),
    spent(Budget, Nodes),
    thread_send_message(Reports, Nodes-Ending).

pause(team(Table, Budget, Orders, Reports), Nodes) :-
    thread_send_message(Reports, Nodes-paused),
    thread_get_message(Orders, Order),
    (   Order = go_on(Latest)
    ->  share_table(Latest, Table),
        restart_budget(Budget)
    ;   throw(stopped)
    ).
