:- module(oska_negamax,
          [ new_search/4,               % +Table, +Budget, +Without, -Search
            lines/5                     % +Wanted, +Position, +Search, +Depth, -Lines
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../logic/score').
:- use_module(budget).
:- use_module(estimate).
:- use_module(moves).
:- use_module(position).
:- use_module(table).
:- set_prolog_flag(optimise, true).

/** <module> The tuned alpha-beta search

It finds exactly minimax's value. In *negamax* form each value is seen from the
side to move, so that one clause serves MAX and MIN alike. Ordering only
decides what can be skipped, and the table answers only for the same
position at the same ply and the same remaining depth.
*/

%!  new_search(+Table, +Budget, +Without, -Search) is det.
%
%   Search is the state of a search. For measurements, the list Without may
%   turn off the techniques `table` and `ordering`.

new_search(Table, Budget, Without, search(Table, Budget, Killers, Tabled, Ordered)) :-
    functor(Killers, killers, 32),
    ( memberchk(table, Without) -> Tabled = false ; Tabled = true ),
    ( memberchk(ordering, Without) -> Ordered = false ; Ordered = true ).

%!  lines(+Wanted, +Position, +Search, +Depth, -Lines) is det.
%
%   Lines are Value-Moves pairs for the unfinished Position. Wanted is `move`
%   for the best move alone, `line` for it and the play expected after it, or
%   `all` for such a line for every move, in their listed order.

lines(move, Position, Search, Depth, [Value-[Move]]) :-
    widest(Lowest, Highest),
    first_best(Position, Depth, 0, Lowest, Highest, Search, Value, Move).
lines(line, Position, Search, Depth, [Line]) :-
    lines(move, Position, Search, Depth, [Value-[Move]]),
    line(Position, Depth, 0, Search, Value, Move, Line).
lines(all, Position, Search, Depth, Lines) :-
    moves_in_order(Position, Moves),
    maplist(move_line(Position, Depth, Search), Moves, Lines).

move_line(Position, Depth, Search, Move, Line) :-
    widest(Lowest, Highest),
    best_of(Move, [], Position, Depth, 0, Lowest, Highest, Search, Value, _),
    line(Position, Depth, 0, Search, Value, Move, Line).

% The play after Move, whose true Value is known: each reply is the first that
% attains it.
line(Position, Depth, Ply, Search, Value, Move, Value-[Move|Moves]) :-
    play(Move, Position, Next),
    Below is Depth - 1,
    Later is Ply + 1,
    Beta is -Value,
    Alpha is Beta - 1,
    (   Below > 0,
        first_best(Next, Below, Later, Alpha, Beta, Search, _, Reply)
    ->  line(Next, Below, Later, Search, Beta, Reply, _-Moves)
    ;   Moves = []
    ).

first_best(Position, Depth, Ply, Alpha, Beta, Search, Value, Best) :-
    moves_in_order(Position, [First|Others]),
    best_of(First, Others, Position, Depth, Ply, Alpha, Beta, Search, Value, Best).

%   negamax(+Position, +Depth, +Ply, +Alpha, +Beta, +Search, -Value) is det.
%
%   If Value lies strictly between Alpha and Beta, it is the true value. At
%   or below Alpha it is an upper bound, and at or above Beta a lower bound.
%
%   Two orders of moves cannot meet before ply 3. A table entry packs a value,
%   its depth, and a bit each for "lower bound" (1) and "upper bound" (2).

negamax(Position, Depth, Ply, Alpha, Beta, Search, Value) :-
    (   Depth == 0
    ->  static_value(Position, Ply, Value)
    ;   Ply > 2,
        Search = search(Table, _, _, true, _)
    ->  position_key(Position, Ply, Key),
        (   table_entry(Table, Key, Known),
            (Known >> 2) /\ 0xfffff =:= Depth,
            Stored is Known >> 22,
            ( Known /\ 1 =:= 0 ; Stored >= Beta ),
            ( Known /\ 2 =:= 0 ; Stored =< Alpha )
        ->  Value = Stored
        ;   expand(Position, Depth, Ply, Alpha, Beta, Search, Value),
            (   Value >= Beta
            ->  Entry is (Value << 22) + 4*Depth + 1
            ;   Value =< Alpha
            ->  Entry is (Value << 22) + 4*Depth + 2
            ;   Entry is (Value << 22) + 4*Depth
            ),
            table_keep(Table, Key, Entry)
        )
    ;   expand(Position, Depth, Ply, Alpha, Beta, Search, Value)
    ).

% The killer, the move that last did best at this ply, goes first, and often
% cuts off before the others have even been generated.
expand(Position, Depth, Ply, Alpha, Beta, Search, Value) :-
    Search = search(_, _, Killers, _, Ordered),
    Slot is (Ply /\ 31) + 1,
    arg(Slot, Killers, Killer),
    (   (   nonvar(Killer),
            still_legal(Killer, Position)
        ->  First = Killer
        ;   candidates(Position, Depth, Search, Moves),
            Moves = [First|Others]
        )
    ->  best_of(First, Others, Position, Depth, Ply, Alpha, Beta, Search, Value, Best),
        (   Best \== Killer, Value > Alpha, Ordered == true
        ->  nb_setarg(Slot, Killers, Best)
        ;   true
        )
    ;   static_value(Position, Ply, Value)
    ).

% Far from the horizon, it pays to try first the moves that look best.
candidates(Position, Depth, Search, Moves) :-
    legal_moves(Position, Legal),
    (   Depth > 3, Legal = [_, _|_],
        Search = search(_, _, _, _, true)
    ->  map_list_to_pairs(reply_estimate(Position), Legal, Pairs),
        keysort(Pairs, Sorted),
        pairs_values(Sorted, Moves)
    ;   Moves = Legal
    ).

reply_estimate(Position, Move, Value) :-
    play(Move, Position, Next),
    static_value(Next, 0, Value).

% Best is the first best of the move First and the Others. If those are unbound,
% they are generated when they are needed.
best_of(First, Others, Position, Depth, Ply, Alpha, Beta, Search, Value, Best) :-
    Below is Depth - 1,
    Later is Ply + 1,
    play(First, Position, Next),
    (   Below == 0
    ->  static_value(Next, Later, Reply)
    ;   Low is -Beta,
        High is -Alpha,
        negamax(Next, Below, Later, Low, High, Search, Reply)
    ),
    Score is -Reply,
    (   Score >= Beta
    ->  Value = Score, Best = First, Tried = 1
    ;   (   var(Others)
        ->  candidates(Position, Depth, Search, Others)
        ;   true
        ),
        try(Others, node(First, Position, Below, Later, Alpha, Beta, Search),
            1, Score, First, Tried, Value, Best)
    ),
    Search = search(_, Budget, _, _, _),
    spend(Budget, Tried).

try([], _, Tried, Value, Best, Tried, Value, Best).
try([Move|Moves], Node, Tried0, Value0, Best0, Tried, Value, Best) :-
    Node = node(First, Position, Below, Later, Alpha, Beta, Search),
    (   Move == First
    ->  try(Moves, Node, Tried0, Value0, Best0, Tried, Value, Best)
    ;   play(Move, Position, Next),
        (   Below == 0
        ->  static_value(Next, Later, Reply)
        ;   Low is -Beta,
            High is -max(Alpha, Value0),
            negamax(Next, Below, Later, Low, High, Search, Reply)
        ),
        Tried1 is Tried0 + 1,
        Score is -Reply,
        (   Score =< Value0
        ->  try(Moves, Node, Tried1, Value0, Best0, Tried, Value, Best)
        ;   Score < Beta
        ->  try(Moves, Node, Tried1, Score, Move, Tried, Value, Best)
        ;   Tried = Tried1, Value = Score, Best = Move
        )
    ).
