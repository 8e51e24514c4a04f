:- module(oska_position,
          [ board_position/3,           % +Board, +Side, -Position
            position_board/2,           % +Position, -Board
            position_side/2,            % +Position, -Side
            pieces/3,                   % ?Position, ?Own, ?Enemy
            steps_left/3,               % ?Position, ?Own, ?Enemy
            ways/3,                     % ?Position, ?Own, ?Enemy
            race_over/1,                % +Position
            longest_game/2,             % +Position, -Plies
            play/3                      % +Move, +Position, -Next
          ]).
:- set_module(base(system)).
:- use_module(geometry).
:- set_prolog_flag(optimise, true).

/** <module> A board and its side to move, in the form that the engine searches

A position is seen from the side to move. It holds each side's pieces, the
steps that they need to walk home, and its way, all as in geometry.pl. Only
this file knows the order of those fields.
*/

%!  pieces(?Position, ?Own, ?Enemy) is det.
%
%   Own is the set of the mover's pieces, and Enemy that of the other side's.

pieces(position(Own, Enemy, _, _, _, _), Own, Enemy).

%!  steps_left(?Position, ?Own, ?Enemy) is det.
%
%   The mover needs Own steps to walk all its pieces home, and the other Enemy.

steps_left(position(_, _, Own, Enemy, _, _), Own, Enemy).

%!  ways(?Position, ?Own, ?Enemy) is det.
%
%   The mover goes the way Own, and the other side the way Enemy.

ways(position(_, _, _, _, Own, Enemy), Own, Enemy).

%!  position_side(+Position, -Side) is det.
%
%   Side is to move.

position_side(position(_, _, _, _, way(Left, _, _, _, _, _, _), _), Side) :-
    (   Left > 0
    ->  Side = w
    ;   Side = b
    ).

%!  race_over(+Position) is semidet.
%
%   A side has no step left to go: it is home, or it has no pieces.

race_over(position(_, _, OwnSteps, EnemySteps, _, _)) :-
    (   OwnSteps == 0
    ->  true
    ;   EnemySteps == 0
    ).

%!  longest_game(+Position, -Plies) is det.
%
%   No game from Position lasts more than Plies. Every step or jump uses up at
%   least one of the steps that are left, and at most every second move is a pass.

longest_game(position(_, _, OwnSteps, EnemySteps, _, _), Plies) :-
    Plies is 2*(OwnSteps + EnemySteps).

%!  play(+Move, +Position, -Next) is det.
%
%   Next follows from the legal Move of moves.pl.

play(step(From, To),
     position(Own0, Enemy, OwnSteps0, EnemySteps, OwnWay, EnemyWay),
     position(Enemy, Own, EnemySteps, OwnSteps, EnemyWay, OwnWay)) :-
    Own is Own0 - From + To,
    OwnSteps is OwnSteps0 - 1.
play(jump(From, To, Over),
     position(Own0, Enemy0, OwnSteps0, EnemySteps0, OwnWay, EnemyWay),
     position(Enemy, Own, EnemySteps, OwnSteps, EnemyWay, OwnWay)) :-
    Own is Own0 - From + To,
    OwnSteps is OwnSteps0 - 2,
    Enemy is Enemy0 - Over,
    steps_home(EnemyWay, Over, Saved),
    EnemySteps is EnemySteps0 - Saved.
play(pass,
     position(Own, Enemy, OwnSteps, EnemySteps, OwnWay, EnemyWay),
     position(Enemy, Own, EnemySteps, OwnSteps, EnemyWay, OwnWay)).

%!  board_position(+Board, +Side, -Position) is det.
%
%   Position is the well-formed Board with Side to move.

board_position(Board, Side, Position) :-
    Board = [Top|_],
    length(Top, Size),
    geometry(Size, Rows, WhiteWay, BlackWay),
    rows_sets(Rows, Board, 0, 0, White, 0, Black, 0, WhiteRows, 0, BlackSteps),
    WhiteSteps is (2*Size - 4)*popcount(White) - WhiteRows,
    ForWhite = position(White, Black, WhiteSteps, BlackSteps, WhiteWay, BlackWay),
    (   Side == w
    ->  Position = ForWhite
    ;   play(pass, ForWhite, Position)
    ).

% The sets of White's and Black's pieces, and the sums of their row numbers.
rows_sets([], [], _, W, W, B, B, WSum, WSum, BSum, BSum).
rows_sets([row(Bit, _)|Rows], [Cells|Board], Y, W0, W, B0, B, WSum0, WSum, BSum0, BSum) :-
    cells_sets(Cells, Bit, Y, W0, W1, B0, B1, WSum0, WSum1, BSum0, BSum1),
    Below is Y + 1,
    rows_sets(Rows, Board, Below, W1, W, B1, B, WSum1, WSum, BSum1, BSum).

cells_sets([], _, _, W, W, B, B, WSum, WSum, BSum, BSum).
cells_sets([Cell|Cells], Bit, Y, W0, W, B0, B, WSum0, WSum, BSum0, BSum) :-
    Next is Bit + 1,
    (   Cell == 0
    ->  cells_sets(Cells, Next, Y, W0, W, B0, B, WSum0, WSum, BSum0, BSum)
    ;   Cell == w
    ->  W1 is W0 + (1 << Bit),
        WSum1 is WSum0 + Y,
        cells_sets(Cells, Next, Y, W1, W, B0, B, WSum1, WSum, BSum0, BSum)
    ;   B1 is B0 + (1 << Bit),
        BSum1 is BSum0 + Y,
        cells_sets(Cells, Next, Y, W0, W, B1, B, WSum0, WSum, BSum1, BSum)
    ).

%!  position_board(+Position, -Board) is det.
%
%   Board is Position as a list of rows.

position_board(position(Own, Enemy, _, _, way(Left, _, _, _, _, Size, _), _), Board) :-
    geometry(Size, Rows, _, _),
    (   Left > 0
    ->  sets_rows(Rows, Own, Enemy, Board)
    ;   sets_rows(Rows, Enemy, Own, Board)
    ).

sets_rows([], _, _, []).
sets_rows([row(Bit, Length)|Rows], White, Black, [Cells|Board]) :-
    sets_cells(Length, Bit, White, Black, Cells),
    sets_rows(Rows, White, Black, Board).

% This avoids getbit/2, which is wrong on large integers in SWI-Prolog 9.0.4 built without GMP,
% as \/1 is.
sets_cells(Length, Bit, White, Black, Cells) :-
    (   Length == 0
    ->  Cells = []
    ;   (   White /\ (1 << Bit) =\= 0
        ->  Cells = [w|Rest]
        ;   Black /\ (1 << Bit) =\= 0
        ->  Cells = [b|Rest]
        ;   Cells = [0|Rest]
        ),
        Fewer is Length - 1,
        Next is Bit + 1,
        sets_cells(Fewer, Next, White, Black, Rest)
    ).
