:- module(oska_table,
          [ with_table/4,               % +MB, +Position, -Table, :Goal
            set_key/2,                  % +Set, -Key
            position_key/3,             % +Position, +Tag, -Key
            table_entry/3,              % +Table, +Key, -Entry
            table_store/3,              % +Table, +Key, +Entry
            table_keep/3                % +Table, +Key, +Entry
          ]).
:- use_module(position).
:- set_prolog_flag(optimise, true).

/** <module> A table of bounded size that lasts for one search

A key holds at most the two sets of a position and a small integer. An entry
is an integer.
*/

:- meta_predicate with_table(+, +, -, 0).

%!  with_table(+MB, +Position, -Table, :Goal) is semidet.
%
%   Run Goal once, with a Table that takes at most about MB megabytes for
%   positions of this size. However Goal ends, the memory is given back.

with_table(MB, Position, Table, Goal) :-
    ways(Position, way(_, _, Squares, _, _, _), _),
    entry_bytes(Squares, Bytes),
    Capacity is ceiling(min(MB, 1.0e9) * 1_000_000 / Bytes),
    setup_call_cleanup(
        ( trie_new(Trie), Table = table(Trie, 0, Capacity) ),
        once(Goal),
        release(Table)).

% Sets of 56 bits or more are stored apart from the trie's nodes.
entry_bytes(Squares, Bytes) :-
    (   msb(Squares) < 56
    ->  Bytes = 150
    ;   Bytes is 300 + msb(Squares) // 4
    ).

% Freeing a large trie takes longer than a timed search may overrun.
release(table(Trie, Count, _)) :-
    (   Count > 50_000,
        current_prolog_flag(threads, true)
    ->  thread_create(trie_destroy(Trie), _, [detached(true)])
    ;   trie_destroy(Trie)
    ).

%!  set_key(+Set, -Key) is det.
%
%   Key stands for Set in a key. Tries hash an integer by its low bits, and
%   slow down tenfold on sets that differ only in their high ones. Dividing
%   stirs those in, and different sets still get different keys.

set_key(Set, Key) :-
    Key is Set + Set // 61.

%!  position_key(+Position, +Tag, -Key) is det.
%
%   Key stands for Position's pieces and the integer Tag, which must tell
%   whose turn it is.

position_key(Position, Tag, key(Tag, OwnKey, EnemyKey)) :-
    pieces(Position, Own, Enemy),
    set_key(Own, OwnKey),
    set_key(Enemy, EnemyKey).

%!  table_entry(+Table, +Key, -Entry) is semidet.
%
%   Entry is the last one stored under Key.

table_entry(table(Trie, _, _), Key, Entry) :-
    trie_lookup(Trie, Key, Entry).

%!  table_store(+Table, +Key, +Entry) is semidet.
%
%   Store Entry under Key. Fails if Table is full.

table_store(Table, Key, Entry) :-
    Table = table(Trie, Count0, Capacity),
    (   trie_lookup(Trie, Key, _)
    ->  true
    ;   Count0 < Capacity,
        Count is Count0 + 1,
        nb_setarg(2, Table, Count)
    ),
    trie_update(Trie, Key, Entry).

%!  table_keep(+Table, +Key, +Entry) is det.
%
%   Store Entry under Key, first forgetting all others if Table is full.

table_keep(Table, Key, Entry) :-
    (   table_store(Table, Key, Entry)
    ->  true
    ;   duplicate_term(Table, Full),
        trie_new(Trie),
        trie_insert(Trie, Key, Entry),
        nb_setarg(1, Table, Trie),
        nb_setarg(2, Table, 1),
        release(Full)
    ).
