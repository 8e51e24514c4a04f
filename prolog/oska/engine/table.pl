:- module(oska_table,
          [ with_table/5,               % +Position, +Options, +WhenFull, -Table, :Goal
            set_key/2,                  % +Set, -Key
            position_key/3,             % +Position, +Tag, -Key
            table_entry/3,              % +Table, +Key, -Entry
            table_store/3,              % +Table, +Key, +Entry
            make_room/1,                % +Table
            table_threads/2,            % +Table, -Count
            share_table/2               % +Original, +Copy
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(position).
:- set_prolog_flag(optimise, true).

/** <module> A table of bounded size that lasts for one search

The table maps keys to integers. A key is a small term whose second argument
comes from set_key/2.

A search on one thread keeps its entries in a *trie*, SWI-Prolog's fastest map
from terms to values. Two threads must not use a trie at once. So a search on
several has a term parts(Mutex-Trie, ...), and a thread locks only the part that
its key belongs to. There are 67 parts, a prime number, so that keys spread evenly.
*/

:- meta_predicate with_table(+, +, +, -, 0).

%!  with_table(+Position, +Options, +WhenFull, -Table, :Goal) is semidet.
%
%   Run Goal once, with a Table for positions of this size. However Goal ends,
%   the memory is given back. Options are memory(MB), threads(Count) and
%   time(Seconds). WhenFull is `forget` or `give_up`.

with_table(Position, Options, WhenFull, Table, Goal) :-
    ways(Position, way(_, _, Squares, _, _, _, _), _),
    entry_bytes(Squares, Bytes),
    ( memberchk(memory(MB), Options) -> true ; usual_memory(WhenFull, MB) ),
    Capacity is ceiling(min(MB, 1.0e9) * 1_000_000 / Bytes),
    (   memberchk(threads(Threads), Options),
        current_prolog_flag(threads, true)
    ->  true
    ;   Threads = 1
    ),
    ( memberchk(time(_), Options) -> Timed = true ; Timed = false ),
    Table = table(Store, Threads, Capacity, WhenFull, Timed),
    setup_call_catcher_cleanup(
        new_store(Threads, Store),
        once(Goal),
        Ending,
        ( Ending == exit -> release(Table, Timed) ; release(Table, true) )).

usual_memory(forget, 300).
usual_memory(give_up, 750).

% An entry takes about this many bytes. Prolog needs more room for an integer of over 56 bits.
entry_bytes(Squares, Bytes) :-
    (   msb(Squares) < 56
    ->  Bytes = 150
    ;   Bytes is 300 + msb(Squares) // 4
    ).

new_store(Threads, Store) :-
    (   Threads == 1
    ->  trie_new(Store)
    ;   findall(Mutex-Trie, ( between(1, 67, _), mutex_create(Mutex), trie_new(Trie) ), Parts),
        Store =.. [parts|Parts]
    ).

store_size(Store, Size) :-
    (   atomic(Store)
    ->  once(trie_property(Store, value_count(Size)))
    ;   aggregate_all(sum(Count), ( arg(_, Store, _-Trie), store_size(Trie, Count) ), Size)
    ).

% Freeing over 50,000 entries takes longer than a deadline or Ctrl-C can wait. If one of
% those makes it Urgent, the work is left to a thread that does nothing else.
release(table(Store, _, _, _, _), Urgent) :-
    (   Urgent == true,
        store_size(Store, Size),
        Size > 50_000,
        current_prolog_flag(threads, true)
    ->  thread_create(destroy(Store), _, [detached(true)])
    ;   destroy(Store)
    ).

destroy(Store) :-
    (   atomic(Store)
    ->  trie_destroy(Store)
    ;   forall(arg(_, Store, _-Trie), trie_destroy(Trie))
    ).

%!  set_key(+Set, -Key) is det.
%
%   Key stands for Set in a key. A trie hashes an integer by its low bits, and is
%   ten times slower on sets that differ only in their high ones. Adding a quotient
%   makes the low bits depend on the high ones, and no two sets get the same Key.

set_key(Set, Key) :-
    Key is Set + Set // 61.

%!  position_key(+Position, +Tag, -Key) is det.
%
%   Key stands for Position's pieces and the integer Tag. It does not say whose
%   turn it is, so Tag must, as the number of plies from the root does.

position_key(Position, Tag, key(Tag, OwnKey, EnemyKey)) :-
    pieces(Position, Own, Enemy),
    set_key(Own, OwnKey),
    set_key(Enemy, EnemyKey).

%!  table_entry(+Table, +Key, -Entry) is semidet.
%
%   Entry is the last one stored under Key.

table_entry(table(Store, Threads, _, _, _), Key, Entry) :-
    (   Threads == 1
    ->  trie_lookup(Store, Key, Entry)
    ;   lock_part(Store, Key, Mutex, Trie),
        (   trie_lookup(Trie, Key, Entry)
        ->  mutex_unlock(Mutex)
        ;   mutex_unlock(Mutex),
            fail
        )
    ).

%!  table_store(+Table, +Key, +Entry) is det.
%
%   Store Entry under Key. Whoever stores must call make_room/1 often.

table_store(table(Store, Threads, _, _, _), Key, Entry) :-
    (   Threads == 1
    ->  trie_update(Store, Key, Entry)
    ;   lock_part(Store, Key, Mutex, Trie),
        trie_update(Trie, Key, Entry),
        mutex_unlock(Mutex)
    ).

lock_part(Parts, Key, Mutex, Trie) :-
    arg(2, Key, Set),
    Place is Set mod 67 + 1,
    arg(Place, Parts, Part),
    Part = Mutex-Trie,
    mutex_lock(Mutex).

%!  make_room(+Table) is det.
%
%   If Table is full, forget all its entries or give up. A worker's copy does
%   neither, and leaves that to the original.
%
%   @throws oska_limit(memory) to give up.

make_room(Table) :-
    Table = table(Store, Threads, Capacity, WhenFull, Timed),
    (   WhenFull \== leave,
        store_size(Store, Size),
        Size > Capacity
    ->  (   WhenFull == forget
        ->  duplicate_term(Table, Full),
            new_store(Threads, Empty),
            nb_setarg(1, Table, Empty),
            release(Full, Timed)
        ;   throw(oska_limit(memory))
        )
    ;   true
    ).

%!  table_threads(+Table, -Count) is det.
%
%   Table is made for Count threads. That is 1 in a Prolog without threads.

table_threads(table(_, Count, _, _, _), Count).

%!  share_table(+Original, +Copy) is det.
%
%   From now on Copy, which belongs to a worker thread, has Original's entries.

share_table(table(Store, _, _, _, _), Copy) :-
    nb_setarg(1, Copy, Store),
    nb_setarg(4, Copy, leave).
