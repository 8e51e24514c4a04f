:- module(oska_geometry,
          [ geometry/4,                 % +Size, -Rows, -WhiteWay, -BlackWay
            square_number/3,            % +Way, +Square, -Number
            steps_home/3,               % +Way, +Square, -Steps
            mirror_image/3              % +Way, +Set, -Image
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, foldl/5]).
:- use_module(library(lists), [last/2]).
:- use_module('../logic/board').
:- set_prolog_flag(optimise, true).

/** <module> Squares as bits

A *set* of squares is an integer with a bit for each, and a *square* is a set
of one. The bits are spaced so that on a board of size N the two diagonals lead
N and N+1 bits on, and a move off the edge lands on a bit that is no square.
One shift therefore moves all of a side's pieces at once. For size 4:

     0   1   2   3
       5   6   7
        10  11
      14  15  16
    18  19  20  21

A *way* is the board as one side sees it:

    way(Left, Right, Squares, Home, Far, Size, Rim)

Left and Right are the shifts of a step forward (negative for Black), Squares
is the whole board, Home is the row that the side races to, and Far is the
half of the board past the waist. Rim is the edge of the other half, where a
square has only one way forward.
*/

%!  geometry(+Size, -Rows, -WhiteWay, -BlackWay) is det.
%
%   Rows has a row(FirstBit, Length) for each row. The facts for all sizes are
%   worked out as this file loads.

term_expansion(geometries, Facts) :-
    findall(geometry(Size, Rows, White, Black),
            ( size(Size), worked_out(Size, Rows, White, Black) ),
            Facts).

worked_out(Size, Rows,
           way(Size, Right, Squares, Bottom, Lower, Size, UpperRim),
           way(BackLeft, BackRight, Squares, Top, Upper, Size, LowerRim)) :-
    Right is Size + 1,
    BackLeft is -Right,
    BackRight is -Size,
    row_lengths(Size, Lengths),
    foldl(row(Size), Lengths, Rows, 0, _),
    foldl(add_row, Rows, 0, Squares),
    Rows = [First|_],
    last(Rows, Last),
    add_row(First, 0, Top),
    add_row(Last, 0, Bottom),
    memberchk(row(Waist, 2), Rows),
    Upper is Squares /\ ((1 << Waist) - 1),
    Lower is Squares - Upper - (3 << Waist),
    UpperRim is Squares /\ ((Squares >> Size) xor (Squares >> Right)),
    LowerRim is Squares /\ ((Squares << Size) xor (Squares << Right)).

row(Size, Length, row(Bit, Length), Y, Below) :-
    Bit is Y*Size + min(Y, Size - 2),
    Below is Y + 1.

add_row(row(Bit, Length), Set0, Set) :-
    Set is Set0 + (((1 << Length) - 1) << Bit).

geometries.

% Square is in row Y. A row takes up Size + 1/2 bits, counting the unused ones beside its squares.
square_row(Size, Square, Y) :-
    Y is 2*msb(Square) // (2*Size + 1).

%!  square_number(+Way, +Square, -Number) is det.
%
%   Number is what players call Square.

square_number(way(_, _, Squares, _, _, _, _), Square, Number) :-
    Number is popcount(Squares /\ (Square - 1)) + 1.

%!  steps_home(+Way, +Square, -Steps) is det.
%
%   A piece on Square that goes this Way is Steps rows from home.

steps_home(way(Left, _, _, _, _, Size, _), Square, Steps) :-
    square_row(Size, Square, Y),
    (   Left > 0
    ->  Steps is 2*Size - 4 - Y
    ;   Steps = Y
    ).

%!  mirror_image(+Way, +Set, -Image) is det.
%
%   Image is Set with left and right exchanged.

mirror_image(Way, Set, Image) :-
    (   Set =:= 0
    ->  Image = 0
    ;   Way = way(_, _, _, _, _, Size, _),
        Bit is msb(Set),
        Rest is Set - (1 << Bit),
        mirror_image(Way, Rest, Image0),
        square_row(Size, Set, Y),
        Image is Image0 + (1 << (Y*(2*Size + 1) + Size - 1 - Bit))
    ).
