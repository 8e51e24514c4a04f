:- module(oska_negamax,
          [ best_lines/4,               % +Wanted, +Position, +Options, -Found
            best_line/7  % +Position, +Without, +Depth, +Wanted, +Table, +Budget, -Line
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [selectchk/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../logic/score').
:- use_module(budget).
:- use_module(estimate).
:- use_module(moves).
:- use_module(position).
:- use_module(table).
:- use_module(threads).
:- set_prolog_flag(optimise, true).

/** <module> The tuned alpha-beta search

It finds exactly minimax's value. In *negamax* form each value is seen from the
side to move, so that one clause serves MAX and MIN alike. Ordering only
decides what can be skipped, and the table answers only for the same
position at the same ply and the same remaining depth.
*/

%!  best_lines(+Wanted, +Position, +Options, -Found) is det.
%
%   Found is what deepest_lines/5 finds with the engine's search, for the
%   unfinished Position. Wanted is `move` or `line` as in best_line/7, or `all`
%   for a line for every move. Further Options are memory(MB), threads(Count),
%   and without(Techniques) as in best_line/7.

best_lines(Wanted, Position, Options, Found) :-
    ( memberchk(without(Without), Options) -> true ; Without = [] ),
    longest_game(Position, Longest),
    new_budget(Budget),
    with_table(Position, Options, forget, Table,
               deepest_lines(lines_at(Wanted, Position, Without, Table, Budget),
                             Budget, Longest, Options, Found)).

lines_at(Wanted, Position, Without, Table, Budget, Depth, Lines) :-
    (   Wanted == all
    ->  findall(after(Move), move(Position, Move, _), Tasks),
        shared_out(best_line(Position, Without, Depth), Tasks, Table, Budget, Lines)
    ;   on_threads(best_line(Position, Without, Depth, Wanted), Table, Budget, Line),
        Lines = [Line]
    ).

%!  best_line(+Position, +Without, +Depth, +Wanted, +Table, +Budget, -Line) is det.
%
%   Line is a pair Value-Moves for the unfinished Position. Wanted is `move` for
%   the best move alone, `line` for it and the play expected after it, or
%   after(Move) for such a line that begins with Move. For measurements, the
%   list Without may turn off `table` and `ordering`.

best_line(Position, Without, Depth, Wanted, Table, Budget, Value-[Move|Moves]) :-
    functor(Killers, killers, 32),
    ( memberchk(table, Without) -> Tabled = false ; Tabled = true ),
    ( memberchk(ordering, Without) -> Ordered = false ; Ordered = true ),
    Search = search(Table, Budget, Killers, Tabled, Ordered),
    (   Wanted = after(First)
    ->  Candidates = [First]
    ;   moves_in_order(Position, Listed),
        likely_first(Listed, Position, Depth, Search, Candidates)
    ),
    widest(Lowest, Highest),
    first_best(Candidates, Position, Depth, 0, Highest, Search, Lowest-none, Value-Move),
    ( Wanted == move -> Moves = [] ; line(Position, Depth, 0, Search, Value, Move, Moves) ).

% Moves are the play after Move. Its true Value is known, so each reply is the first listed
% one that gives the enemy that value, and a window that is one point wide can find it.
line(Position, Depth, Ply, Search, Value, Move, Moves) :-
    play(Move, Position, Next),
    Below is Depth - 1,
    Later is Ply + 1,
    Beta is -Value,
    Alpha is Beta - 1,
    (   Below > 0,
        moves_in_order(Next, Replies),
        Replies \== []
    ->  first_best(Replies, Next, Below, Later, Beta, Search, Alpha-none, _-Reply),
        Moves = [Reply|Rest],
        line(Next, Below, Later, Search, Beta, Reply, Rest)
    ;   Moves = []
    ).

% Best is Value-Move for the best of the moves, or Value0-Move0 if none is better. A tie goes to
% the move that is listed first, so a move that is listed before Move0 needs only to equal Value0.
first_best([], _, _, _, _, _, Best, Best).
first_best([Move|Moves], Position, Depth, Ply, Beta, Search, Value0-Move0, Best) :-
    ( listed_before(Move, Move0) -> Alpha is Value0 - 1 ; Alpha = Value0 ),
    play(Move, Position, Next),
    Below is Depth - 1,
    Later is Ply + 1,
    Low is -Beta,
    High is -Alpha,
    negamax(Next, Below, Later, Low, High, Search, Reply),
    Search = search(_, Budget, _, _, _),
    spend(Budget, 1),
    Score is -Reply,
    (   Score >= Beta
    ->  Best = Score-Move
    ;   Score > Alpha
    ->  first_best(Moves, Position, Depth, Ply, Beta, Search, Score-Move, Best)
    ;   first_best(Moves, Position, Depth, Ply, Beta, Search, Value0-Move0, Best)
    ).

%   negamax(+Position, +Depth, +Ply, +Alpha, +Beta, +Search, -Value) is det.
%
%   If Value lies strictly between Alpha and Beta, it is the true value. At
%   or below Alpha it is an upper bound, and at or above Beta a lower bound.
%
%   Different moves cannot lead to one position before ply 3. Until then the
%   table only lets threads share their work, which pays with over 3 plies to go.
%   Telling them that a node is busy costs more, and pays with over 5.
%
%   An entry is one integer. Its lowest bit says that the value is only a lower
%   bound, and the next that it is only an upper bound. Then come 20 bits for the
%   depth, and above them the value.

negamax(Position, Depth, Ply, Alpha, Beta, Search, Value) :-
    (   Depth == 0
    ->  static_value(Position, Ply, Value)
    ;   ( Ply > 2 -> true ; Depth > 3 ),
        Search = search(Table, _, _, true, _)
    ->  position_key(Position, Ply, Key),
        (   table_entry(Table, Key, Known),
            (Known >> 2) /\ 0xfffff =:= Depth,
            Stored is Known >> 22,
            ( Known /\ 1 =:= 0 ; Stored >= Beta ),
            ( Known /\ 2 =:= 0 ; Stored =< Alpha )
        ->  Value = Stored
        ;   (   Depth > 5
            ->  working_on(Table, Key, expand(Position, Depth, Ply, Alpha, Beta, Search, Value))
            ;   expand(Position, Depth, Ply, Alpha, Beta, Search, Value)
            ),
            ( Depth > 3 -> make_room(Table) ; true ),
            (   Value >= Beta
            ->  Entry is (Value << 22) + 4*Depth + 1
            ;   Value =< Alpha
            ->  Entry is (Value << 22) + 4*Depth + 2
            ;   Entry is (Value << 22) + 4*Depth
            ),
            table_store(Table, Key, Entry)
        )
    ;   expand(Position, Depth, Ply, Alpha, Beta, Search, Value)
    ).

% Search the moves of Position. First comes the *killer*, which is the move that last did best at
% this ply. It often reaches Beta, and then the other moves need not even be generated.
expand(Position, Depth, Ply, Alpha, Beta, Search, Value) :-
    Search = search(_, Budget, Killers, _, Ordered),
    Slot is (Ply /\ 31) + 1,
    arg(Slot, Killers, Killer),
    (   (   nonvar(Killer),
            still_legal(Killer, Position)
        ->  Moves = [Killer|besides(Killer)]
        ;   legal_moves(Position, Legal),
            Legal \== [],
            likely_first(Legal, Position, Depth, Search, Moves)
        )
    ->  Below is Depth - 1,
        Later is Ply + 1,
        Low is -Beta,
        High is -Alpha,
        try(Moves, node(Position, Below, Later, Low, High, Search), 0, none, none,
            found(Tried, Reply, Best)),
        Value is -Reply,
        (   Value > Alpha, Best \== Killer, Ordered == true
        ->  setarg(Slot, Killers, Best)
        ;   true
        ),
        spend(Budget, Tried)
    ;   static_value(Position, Ply, Value)
    ).

% Search each move until one reaches beta. So far Tried0 moves were searched. The best was
% Best0, which leaves the enemy the value Reply0. The list may end in besides(Killer), for the
% moves not yet generated.
try(besides(Killer), Node, Tried, Reply, Best, Found) :-
    Node = node(Position, Below, _, _, _, Search),
    legal_moves(Position, Legal),
    % In SWI-Prolog's 32-bit build, equal large integers may not unify. The killer is then tried
    % twice.
    ( selectchk(Killer, Legal, Others) -> true ; Others = Legal ),
    Depth is Below + 1,
    likely_first(Others, Position, Depth, Search, Moves),
    try(Moves, Node, Tried, Reply, Best, Found).
try([], _, Tried, Reply, Best, found(Tried, Reply, Best)).
try([Move0|Moves0], Node, Tried0, Reply0, Best0, Found) :-
    Node = node(Position, Below, Later, Low, High0, Search),
    (   Below > 5, Tried0 > 0
    ->  Search = search(Table, _, _, _, _),
        free_first(Table, reply_key(Position, Later), [Move0|Moves0], [Move|Moves])
    ;   Move = Move0, Moves = Moves0
    ),
    play(Move, Position, Next),
    (   Below == 0
    ->  static_value(Next, Later, Reply)
    ;   ( Tried0 == 0 -> High = High0 ; High is min(High0, Reply0) ),
        negamax(Next, Below, Later, Low, High, Search, Reply)
    ),
    Tried is Tried0 + 1,
    (   Reply =< Low
    ->  Found = found(Tried, Reply, Move)
    ;   ( Tried0 == 0 -> true ; Reply < Reply0 )
    ->  try(Moves, Node, Tried, Reply, Move, Found)
    ;   try(Moves, Node, Tried, Reply0, Best0, Found)
    ).

% Try first the moves that look best. Scoring them all pays only with over 5 plies to go.
likely_first(Moves, Position, Depth, Search, Ordered) :-
    (   Depth > 5, Moves = [_, _|_],
        Search = search(_, _, _, _, true)
    ->  map_list_to_pairs(reply_estimate(Position), Moves, Pairs),
        keysort(Pairs, Sorted),
        pairs_values(Sorted, Ordered)
    ;   Ordered = Moves
    ).

reply_estimate(Position, Move, Value) :-
    play(Move, Position, Next),
    static_value(Next, 0, Value).

reply_key(Position, Ply, Move, Key) :-
    play(Move, Position, Next),
    position_key(Next, Ply, Key).
