:- module(oska_threads,
          [ on_threads/4,               % :Search, +Table, +Budget, -Answer
            shared_out/5,               % :Search, +Tasks, +Table, +Budget, -Answers
            working_on/3,               % +Table, +Key, :Goal
            free_first/4                % +Table, :KeyOf, +Children, -Reordered
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, select/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../control/budget').
:- use_module(table).

/** <module> One search on many processors

Every worker runs the same search from the same root, and all of them use one
table. What one worker has found, the others look up. So the first to finish
has the answer that it would have found alone, only sooner.

Two rules keep the workers from all doing the same work. At each node, all of
them search the first child, because its value gives the bound that cuts the
others short. After that, a worker leaves until last any child that another is
working on. The idea is Weill's, from his algorithm ABDADA.

Work that falls into separate searches needs none of that. There each worker
takes the next search from a queue, and keeps a table of its own.

The calling thread does not search. Fifty times a second the workers pause, and
only then does it report progress or empty a full table. So when Python raises
Ctrl-C or forks, no worker is in the middle of anything.
*/

:- meta_predicate
    on_threads(3, +, +, -),
    shared_out(4, +, +, +, -),
    working_on(+, +, 0),
    free_first(+, 2, +, -),
    with_workers(+, +, +, 0).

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
    (   table_threads(Table, 1)
    ->  call(Search, Table, Budget, Answer)
    ;   as_team(Search, Table, Budget, 1, [Answer|_])
    ).

%!  shared_out(:Search, +Tasks, +Table, +Budget, -Answers) is det.
%
%   call(Search, Task, Table, Budget, Answer) gives the Answer to each of Tasks.
%   As many workers as Table was made for divide its memory between them.

shared_out(Search, Tasks, Table, Budget, Answers) :-
    table_threads(Table, Count),
    (   Count =:= 1
    ->  maplist(do_task(Search, Table, Budget), Tasks, Answers)
    ;   setup_call_cleanup(
            message_queue_create(Queue),
            (   forall(nth1(Number, Tasks, Task), thread_send_message(Queue, Number-Task)),
                as_team(do_share(Search, Queue), Table, Budget, Count, Shares)
            ),
            message_queue_destroy(Queue)),
        append(Shares, Numbered),
        keysort(Numbered, Sorted),
        pairs_values(Sorted, Answers)
    ).

do_task(Search, Table, Budget, Task, Answer) :-
    once(call(Search, Task, Table, Budget, Answer)).

do_share(Search, Queue, Table, Budget, Share) :-
    with_own_part(Table, Own, do_queued(Search, Queue, Own, Budget, Share)).

do_queued(Search, Queue, Table, Budget, Answers) :-
    (   thread_get_message(Queue, Number-Task, [timeout(0)])
    ->  do_task(Search, Table, Budget, Task, Answer),
        Answers = [Number-Answer|Others],
        do_queued(Search, Queue, Table, Budget, Others)
    ;   Answers = []
    ).

% Every worker runs Search, until the Needed number of them have their Answers.
as_team(Search, Table, Budget, Needed, Answers) :-
    table_threads(Table, Count),
    Team = team(Table, Budget, Orders, Reports),
    setup_call_cleanup(
        ( message_queue_create(Orders), message_queue_create(Reports) ),
        with_workers(Count, Search, Team, supervise(Count, Needed, Team, Answers)),
        maplist(message_queue_destroy, [Orders, Reports])).

with_workers(Count, Search, Team, Goal) :-
    (   Count =:= 0
    ->  call(Goal)
    ;   Fewer is Count - 1,
        setup_call_cleanup(thread_create(work(Search, Team), Worker),
                           with_workers(Fewer, Search, Team, Goal),
                           stop(Worker, Team))
    ).

% All workers read one queue of orders. To be sure that this one gets a `stop`, we send one for each.
stop(Worker, team(Table, _, Orders, _)) :-
    table_threads(Table, Count),
    forall(between(1, Count, _), thread_send_message(Orders, stop)),
    thread_join(Worker, _).

% Wait until each Running worker has paused or ended. If more answers are Needed, let the rest go on.
supervise(Running, Needed, Team, Answers) :-
    Team = team(Table, Budget, Orders, Reports),
    findall(Report, ( between(1, Running, _), thread_get_message(Reports, Report) ), Round),
    forall(member(Nodes-_, Round), spend(Budget, Nodes)),
    findall(Answer, member(_-answer(Answer), Round), Found),
    length(Found, Ended),
    (   Ended >= Needed
    ->  Answers = Found
    ;   memberchk(_-threw(Error), Round)
    ->  throw(Error)
    ;   check_clock(Budget),
        make_room(Table),
        Paused is Running - Ended,
        Lacking is Needed - Ended,
        forall(between(1, Paused, _), thread_send_message(Orders, go_on(Table))),
        append(Found, Later, Answers),
        supervise(Paused, Lacking, Team, Later)
    ).

% A new thread gets a copy of its goal, so Table and Budget are this worker's own copies. The watcher
% must be set before the budget restarts, since that decides when the first pause is due.
work(Search, Team) :-
    Team = team(Table, Budget, _, Reports),
    share_table(Table, Table),
    watch_with(pause(Team)),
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
