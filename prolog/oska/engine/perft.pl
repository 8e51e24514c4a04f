:- module(oska_perft,
          [ perft/3                     % +Position, +Depth, -Counts
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(budget).
:- use_module(moves).
:- use_module(position).
:- use_module(table).

/** <module> Count move sequences, to test a move generator
*/

%!  perft(+Position, +Depth, -Counts) is det.
%
%   Counts has a pair Move-Count for each legal move: Count sequences of
%   Depth moves begin with it. Depth is at least 1.

perft(Position, Depth, Counts) :-
    new_budget(Budget),
    Below is Depth - 1,
    with_table(Position, [], forget, Table,
               findall(Move-Count,
                       ( move(Position, Move, _),
                         add_sequences(Position, Below, Table, Budget, Move, 0, Count)
                       ),
                       Counts)).

add_sequences(Position, Depth, Table, Budget, Move, Count0, Count) :-
    play(Move, Position, Next),
    sequences(Next, Depth, Table, Budget, Sequences),
    Count is Count0 + Sequences.

sequences(Position, Depth, Table, Budget, Count) :-
    position_key(Position, Depth, Key),
    (   Depth =:= 0
    ->  Count = 1
    ;   longest_game(Position, Plies), Plies < Depth
    ->  Count = 0
    ;   table_entry(Table, Key, Known)
    ->  Count = Known
    ;   spend(Budget, 1),
        legal_moves(Position, Moves),
        Below is Depth - 1,
        foldl(add_sequences(Position, Below, Table, Budget), Moves, 0, Count),
        table_store(Table, Key, Count),
        make_room(Table)
    ).
