:- module(oska_endgames,
          [ stored_value/2,             % +Position, -Value
            endgame_index/2             % +Position, -Index
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module('../engine/position').
:- use_module('../logic/score').
:- use_module(storage).
:- set_prolog_flag(optimise, true).

/** <module> The perfect-play value of every size 4 position with up to four pieces a side

size4.bin has a byte for each: 0 for a draw, 2P+1 if the side to move wins in P
plies, and 2P+2 if it loses in P.

The board is turned so that the mover goes down, and its squares count from 0.
Positions are in order of the mover's number of pieces, the rank of their
squares, the enemy's number of pieces, and the rank of its squares among those
left free. The *rank* of squares A < B < ... is C(A,1) + C(B,2) + ..., which
numbers all sets of one size without a gap.
*/

%!  stored_value(+Position, -Value) is semidet.
%
%   Value is that of Position under perfect play. Fails if it is not stored.

stored_value(Position, Value) :-
    endgame_index(Position, Index),
    library_bytes(size4, Bytes),
    Place is Index + 1,
    string_code(Place, Bytes, Byte),
    Plies is (Byte - 1) // 2,
    (   Byte =:= 0
    ->  result_value(draw, Plies, Value)
    ;   Byte mod 2 =:= 1
    ->  result_value(win, Plies, Value)
    ;   result_value(loss, Plies, Value)
    ).

%!  endgame_index(+Position, -Index) is semidet.
%
%   Position's byte comes after Index others. Fails if it has none.

endgame_index(Position, Index) :-
    ways(Position, way(Left, _, Squares, _, _, 4, _), _),
    pieces(Position, Own, Enemy),
    Owned is popcount(Own),
    Enemies is popcount(Enemy),
    max(Owned, Enemies) =< 4,
    Free is Squares - Own,
    rank(Own, Squares, Left, OwnRank),
    rank(Enemy, Free, Left, EnemyRank),
    once(block(Owned, Enemies, Start, Stride)),
    Index is Start + OwnRank*Stride + EnemyRank.

% Rank is that of Pieces among Squares. Those count from the mover's own end of the board.
rank(Pieces, Squares, Way, Rank) :-
    (   Pieces == 0
    ->  Rank = 0
    ;   (   Way > 0
        ->  Bit is msb(Pieces),
            Number is popcount(Squares /\ ((1 << Bit) - 1))
        ;   Bit is lsb(Pieces),
            Number is popcount(Squares >> Bit) - 1
        ),
        Count is popcount(Pieces),
        choose(Number, Count, Sets),
        Rest is Pieces - (1 << Bit),
        rank(Rest, Squares, Way, Lower),
        Rank is Lower + Sets
    ).

% There are Sets ways to choose K of N things. That is C(N,K).
choose(N, K, Sets) :-
    (   K =:= 0
    ->  Sets = 1
    ;   Fewer is K - 1,
        choose(N, Fewer, Smaller),
        Sets is Smaller*(N - Fewer) // K
    ).

% For each number of Pieces below Limit, there are Sets ways to put them on so many Squares.
sets(Limit, Squares, Pieces, Sets) :-
    between(1, Limit, Above),
    Pieces is Above - 1,
    choose(Squares, Pieces, Sets).

% block(Owned, Enemies, Start, Stride): with these numbers of pieces, the entries
% begin at Start, and those for the mover's next rank are Stride further on.
term_expansion(blocks, Facts) :-
    findall(block(Owned, Enemies, Start, Stride),
            ( between(0, 4, Owned),
              between(0, 4, Enemies),
              aggregate_all(sum(A*B), ( sets(Owned, 16, Fewer, A), sets(5, 16 - Fewer, _, B) ), Earlier),
              aggregate_all(sum(B), sets(Enemies, 16 - Owned, _, B), Within),
              aggregate_all(sum(B), sets(5, 16 - Owned, _, B), Stride),
              Start is Earlier + Within
            ),
            Facts).

blocks.
