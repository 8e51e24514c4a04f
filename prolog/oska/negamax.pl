:- module(oska_negamax,
          [ new_search/4,               % +Table, +Budget, +Without, -Search
            true_value/5,               % +Position, +Depth, +Ply, +Search, -Value
            best_move/8,                % +Position, +Depth, +Ply, +Value, +Search, -Move, -Next, -Depth1
            depth_after/5               % +Move, +Moves, +Depth, +Search, -Depth1
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [selectchk/3]).
:- use_module(budget).
:- use_module(evaluate).
:- use_module(inline).
:- use_module(rules).
:- use_module(table).
:- set_prolog_flag(optimise, true).

/** <module> The tuned alpha-beta search

It finds exactly minimax's value. Ordering and null windows only decide what
can be skipped, and the table answers only for the same position at the same
ply and the same remaining depth.
*/

goal_expansion(Goal, Body) :- inlined(oska_negamax, Goal, Body).

inline(depth_after/5).
inline(answers/5).
inline(reply_value/8).

%!  new_search(+Table, +Budget, +Without, -Search) is det.
%
%   Search is the state of a search that uses every technique not in Without.

new_search(Table, Budget, Without, search(Table, Budget, Killers, Uses)) :-
    functor(Killers, killers, 64),
    maplist(uses(Without), [table, ordering, null_window, extensions], Flags),
    Uses =.. [uses|Flags].

uses(Without, Technique, Flag) :-
    (   memberchk(Technique, Without)
    ->  Flag = false
    ;   Flag = true
    ).

%!  true_value(+Position, +Depth, +Ply, +Search, -Value) is det.
%
%   Value is the minimax value of Position, Ply plies from the root.

true_value(Position, Depth, Ply, Search, Value) :-
    negamax(Position, Depth, Ply, -1_000_001, 1_000_001, Search, Value).

%!  best_move(+Position, +Depth, +Ply, +Value, +Search, -Move, -Next, -Depth1) is semidet.
%
%   Move is the first listed move that attains Position's true Value. It
%   leads to Next, with Depth1 left. Fails if the game is over.

best_move(Position, Depth, Ply, Value, Search, Move, Next, Depth1) :-
    legal_moves(Position, Moves),
    Ply1 is Ply + 1,
    Alpha is -Value,
    Beta is Alpha + 1,
    move(Position, Move, Next),
    depth_after(Move, Moves, Depth, Search, Depth1),
    negamax(Next, Depth1, Ply1, Alpha, Beta, Search, Reply),
    Reply =< Alpha,
    !.

%!  depth_after(+Move, +Moves, +Depth, +Search, -Depth1) is det.
%
%   Depth1 is left after Move, one of the legal Moves. With extensions, a
%   forced move costs no depth, and nor does a capture on the last ply.

depth_after(Move, Moves, Depth, search(_, _, _, uses(_, _, _, Extensions)), Depth1) :-
    (   Extensions == true,
        ( Moves = [_] ; Depth =:= 1, Move = jump(_, _, _) )
    ->  Depth1 = Depth
    ;   Depth1 is Depth - 1
    ).

% An entry packs a value, its depth, and two bits that say what kind of value
% it is: bit 0 is set for a lower bound, bit 1 for an upper bound.
answers(Entry, Depth, Alpha, Beta, Value) :-
    (Entry >> 2) /\ 0xfffff =:= Depth,
    Value is Entry >> 22,
    ( Entry /\ 1 =:= 0 ; Value >= Beta ),
    ( Entry /\ 2 =:= 0 ; Value =< Alpha ).

entry(Value, Depth, Alpha, Beta, Entry) :-
    (   Value >= Beta
    ->  Kind = 1
    ;   Value =< Alpha
    ->  Kind = 2
    ;   Kind = 0
    ),
    Entry is (Value << 22) + (Depth << 2) + Kind.

% After the first move, a null window shows cheaply that a move is no better.
reply_value(Next, Depth, Ply, Low, High, Tried, Search, Reply) :-
    (   Depth == 0
    ->  static_value(Next, Ply, Reply)
    ;   Tried > 0,
        Null is High - 1,
        Null > Low,
        Search = search(_, _, _, uses(_, _, true, _))
    ->  negamax(Next, Depth, Ply, Null, High, Search, Bound),
        (   Bound < High, Bound > Low
        ->  negamax(Next, Depth, Ply, Low, Bound, Search, Reply)
        ;   Reply = Bound
        )
    ;   negamax(Next, Depth, Ply, Low, High, Search, Reply)
    ).

%   negamax(+Position, +Depth, +Ply, +Alpha, +Beta, +Search, -Value) is det.
%
%   If Value lies strictly between Alpha and Beta, it is the true value. At
%   or below Alpha it is an upper bound, and at or above Beta a lower bound.

negamax(Position, Depth, Ply, Alpha, Beta, Search, Value) :-
    Position = position(Own, Enemy, _, _, _, _),
    Search = search(Table, _, _, uses(UseTable, _, _, _)),
    set_key(Own, OwnKey),
    set_key(Enemy, EnemyKey),
    Key = key(Ply, OwnKey, EnemyKey),
    (   Depth == 0
    ->  static_value(Position, Ply, Value)
    ;   table_entry(Table, Key, Known),
        answers(Known, Depth, Alpha, Beta, Stored)
    ->  Value = Stored
    ;   expand(Position, Depth, Ply, Alpha, Beta, Search, Value),
        (   UseTable == true
        ->  entry(Value, Depth, Alpha, Beta, Entry),
            table_keep(Table, Key, Entry)
        ;   true
        )
    ).

% The killer, the move that last did best at this ply, goes first. The rest
% keep the generator's order, steps before jumps: a steady order meets the
% same positions again, and so gains most from the table.
expand(Position, Depth, Ply, Alpha, Beta, Search, Value) :-
    legal_moves(Position, Moves),
    (   Moves == []
    ->  static_value(Position, Ply, Value)
    ;   Search = search(_, Budget, Killers, uses(_, Ordering, _, _)),
        check_clock(Budget),
        Slot is Ply mod 64 + 1,
        arg(Slot, Killers, Killer),
        (   nonvar(Killer),
            selectchk(Killer, Moves, Others)
        ->  Ordered = [Killer|Others]
        ;   Ordered = Moves
        ),
        Ply1 is Ply + 1,
        try(Ordered, node(Position, Moves, Depth, Ply1, Beta, Search), Alpha,
            0, -1_000_001, none, Tried, Value, Best),
        count_nodes(Budget, Tried),
        (   Value > Alpha, Best \== Killer, Ordering == true
        ->  nb_setarg(Slot, Killers, Best)
        ;   true
        )
    ).

try([], _, _, Tried, Value, Best, Tried, Value, Best).
try([Move|Rest], Node, Alpha, Tried0, Value0, Best0, Tried, Value, Best) :-
    Node = node(Position, Moves, Depth, Ply1, Beta, Search),
    play(Move, Position, Next),
    depth_after(Move, Moves, Depth, Search, Depth1),
    Low is -Beta,
    High is -max(Alpha, Value0),
    reply_value(Next, Depth1, Ply1, Low, High, Tried0, Search, Reply),
    Tried1 is Tried0 + 1,
    Score is -Reply,
    (   Score >= Beta
    ->  Tried = Tried1, Value = Score, Best = Move
    ;   Score > Value0
    ->  try(Rest, Node, Alpha, Tried1, Score, Move, Tried, Value, Best)
    ;   try(Rest, Node, Alpha, Tried1, Value0, Best0, Tried, Value, Best)
    ).
