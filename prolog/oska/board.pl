:- module(oska_board,
          [ row_lengths/2,              % +Size, -Lengths
            start_board/2,              % +Size, -Board
            board_position/3,           % +Board, +Side, -Position
            position_board/2,           % +Position, -Board
            position_side/2,            % +Position, -Side
            numbered_move/3,            % +Position, +Move, -Numbered
            move_text/2,                % +Numbered, -Text
            steps_home/3,               % +Way, +Bit, -Steps
            level_or_past/3,            % +Way, +Enemy, -Zone
            mirror_image/3              % +Way, +Set, -Image
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [last/2, numlist/3, sum_list/2]).
:- set_prolog_flag(optimise, true).

/** <module> The board's geometry, and compact positions

A *set* of squares is an integer with a bit for each square. The bits are
spaced so that on a board of size N the two diagonals lead N and N+1 bits
on, and a move off the edge lands on a bit that is no square. For size 4:

     0   1   2   3
       5   6   7
        10  11
      14  15  16
    18  19  20  21

A *position* is seen from the side to move:

    position(Own, Enemy, OwnSteps, EnemySteps, OwnWay, EnemyWay)

Own and Enemy are the sets of pieces. The steps are what each side needs to
walk all its pieces home. A *way* is the geometry as one side sees it:

    way(Left, Right, Squares, Home, Far, Size)

Left and Right are the shifts of a step forward (negative for Black), Squares
is the whole board, Home is the row that the side races to, and Far is the
half of the board beyond the waist.
*/

:- table row_lengths/2.

%!  row_lengths(+Size, -Lengths) is det.
%
%   Lengths are the numbers of squares in the rows, from the top.

row_lengths(Size, Lengths) :-
    rows(Size, Rows),
    maplist(row_length(Size), Rows, Lengths).

rows(Size, Rows) :-
    Last is 2*Size - 4,
    numlist(0, Last, Rows).

row_length(Size, Row, Length) :-
    Length is abs(Row - Size + 2) + 2.

first_bit(Size, Row, Bit) :-
    Bit is Row*Size + min(Row, Size - 2).

bit_row(Size, Bit, Row) :-
    Row is 2*Bit // (2*Size + 1).

row_set(Size, Row, Set) :-
    first_bit(Size, Row, First),
    row_length(Size, Row, Length),
    Set is ((1 << Length) - 1) << First.

:- table ways/3.

ways(Size, way(Size, Right, Squares, Bottom, Lower, Size),
           way(BackLeft, BackRight, Squares, Top, Upper, Size)) :-
    Right is Size + 1,
    BackLeft is -Right,
    BackRight is -Size,
    rows(Size, Rows),
    maplist(row_set(Size), Rows, Sets),
    Sets = [Top|_],
    last(Sets, Bottom),
    sum_list(Sets, Squares),
    Middle is Size - 2,
    row_set(Size, Middle, Waist),
    Upper is Squares /\ ((1 << lsb(Waist)) - 1),
    Lower is Squares - Upper - Waist.

%!  start_board(+Size, -Board) is det.
%
%   Board is the start position as a list of rows.

start_board(Size, Board) :-
    ways(Size, White, Black),
    White = way(_, _, _, Bottom, _, _),
    Black = way(_, _, _, Top, _, _),
    sets_board(Size, Top, Bottom, Board).

%!  board_position(+Board, +Side, -Position) is det.
%
%   Position is the well-formed Board with Side to move.

board_position(Board, Side, Position) :-
    Board = [Top|_],
    length(Top, Size),
    ways(Size, WhiteWay, BlackWay),
    pieces(Board, w, WhiteWay, White, WhiteSteps),
    pieces(Board, b, BlackWay, Black, BlackSteps),
    (   Side == w
    ->  Position = position(White, Black, WhiteSteps, BlackSteps, WhiteWay, BlackWay)
    ;   Position = position(Black, White, BlackSteps, WhiteSteps, BlackWay, WhiteWay)
    ).

pieces(Board, Side, Way, Set, Steps) :-
    Way = way(_, _, _, _, _, Size),
    rows(Size, Rows),
    foldl(row_pieces(Side, Way), Board, Rows, 0-0, Set-Steps).

row_pieces(Side, Way, Cells, Row, Set0-Steps0, Set-Steps) :-
    Way = way(_, _, _, _, _, Size),
    first_bit(Size, Row, First),
    cells_set(Cells, Side, InRow),
    steps_home(Way, First, Each),
    Set is Set0 \/ (InRow << First),
    Steps is Steps0 + Each*popcount(InRow).

cells_set([], _, 0).
cells_set([Cell|Cells], Side, Set) :-
    cells_set(Cells, Side, Rest),
    (   Cell == Side
    ->  Set is 2*Rest + 1
    ;   Set is 2*Rest
    ).

%!  position_board(+Position, -Board) is det.
%
%   Board is Position as a list of rows.

position_board(Position, Board) :-
    Position = position(Own, Enemy, _, _, way(_, _, _, _, _, Size), _),
    (   position_side(Position, w)
    ->  sets_board(Size, Own, Enemy, Board)
    ;   sets_board(Size, Enemy, Own, Board)
    ).

sets_board(Size, White, Black, Board) :-
    row_lengths(Size, Lengths),
    foldl(sets_row(Size, White, Black), Lengths, Board, 0, _).

sets_row(Size, White, Black, Length, Cells, Row, Below) :-
    Below is Row + 1,
    first_bit(Size, Row, First),
    Mask is (1 << Length) - 1,
    Whites is (White >> First) /\ Mask,
    Blacks is (Black >> First) /\ Mask,
    length(Cells, Length),
    sets_cells(Cells, Whites, Blacks).

sets_cells([], _, _).
sets_cells([Cell|Cells], Whites, Blacks) :-
    (   Whites /\ 1 =:= 1
    ->  Cell = w
    ;   Blacks /\ 1 =:= 1
    ->  Cell = b
    ;   Cell = 0
    ),
    Whites1 is Whites >> 1,
    Blacks1 is Blacks >> 1,
    sets_cells(Cells, Whites1, Blacks1).

%!  position_side(+Position, ?Side) is semidet.
%
%   Side is to move.

position_side(position(_, _, _, _, way(Left, _, _, _, _, _), _), Side) :-
    (   Left > 0
    ->  Side = w
    ;   Side = b
    ).

%!  numbered_move(+Position, +Move, -Numbered) is det.
%
%   Numbered is Move with the players' square numbers in place of bits.

numbered_move(position(_, _, _, _, way(_, _, Squares, _, _, _), _), Move, Numbered) :-
    Move =.. [Kind|Bits],
    maplist(square_number(Squares), Bits, Numbers),
    Numbered =.. [Kind|Numbers].

square_number(Squares, Bit, Number) :-
    Number is popcount(Squares /\ ((2 << Bit) - 1)).

%!  move_text(+Numbered, -Text) is det.
%
%   Text is the atom that players write: '4-7', '6x10' or pass.

move_text(step(From, To), Text) :-
    atomic_list_concat([From, To], -, Text).
move_text(jump(From, _, To), Text) :-
    atomic_list_concat([From, To], x, Text).
move_text(pass, pass).

%!  steps_home(+Way, +Bit, -Steps) is det.
%
%   A piece on Bit that goes this Way is Steps rows from home.

steps_home(way(Left, _, _, _, _, Size), Bit, Steps) :-
    bit_row(Size, Bit, Row),
    (   Left > 0
    ->  Steps is 2*Size - 4 - Row
    ;   Steps = Row
    ).

%!  level_or_past(+Way, +Enemy, -Zone) is det.
%
%   Zone masks the rows where a piece that goes this Way has no enemy left
%   in front of it. Enemy is not empty.

level_or_past(way(Left, _, _, _, _, Size), Enemy, Zone) :-
    Stride is 2*Size + 1,
    (   Left > 0
    ->  Zone is -1 << ((2*msb(Enemy) // Stride * Stride) >> 1)
    ;   Zone is \ (-1 << (((2*lsb(Enemy) // Stride + 1) * Stride) >> 1))
    ).

%!  mirror_image(+Way, +Set, -Image) is det.
%
%   Image is Set with left and right exchanged.

mirror_image(Way, Set, Image) :-
    (   Set =:= 0
    ->  Image = 0
    ;   Way = way(_, _, _, _, _, Size),
        Bit is msb(Set),
        Rest is Set xor (1 << Bit),
        mirror_image(Way, Rest, Image0),
        bit_row(Size, Bit, Row),
        Image is Image0 \/ (1 << (Row*(2*Size + 1) + Size - 1 - Bit))
    ).

inline(level_or_past/3).
