:- module(oska_diagonals,
          [ diagonal/4,                 % ?Side, +Squares, ?Before, ?After
            rows_to_go/4                % +Board, ?Side, ?Square, ?Rows
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/6]).
:- use_module(library(lists), [append/3, nth0/3, nth0/4, sum_list/2]).
:- use_module(board).

/** <module> Which squares lie on a diagonal

Each square has a number, and a place at(Row, Across). Row counts from 0 at the
top. Across is the distance from the centre line, in half squares.

                           Across:  -3 -2 -1  0  1  2  3
                            Row 0:   1     2     3     4
                            Row 1:      5     6     7
                            Row 2:         8     9
                            Row 3:     10    11    12
                            Row 4:  13    14    15    16

Along a diagonal, both Row and Across change by one from each square to the
next, and always in the same direction. So 6, 8 and 10 lie on one.

../engine/cache.pl stores the answers of these two relations for each size.
*/

%!  diagonal(?Side, +Squares, ?Before, ?After) is nondet.
%
%   The list of Squares runs forward for Side, in a straight line. Before is
%   Board-Old and After is Next-New: the squares hold the cells Old on Board and
%   the cells New on Next, and the two boards are otherwise the same.

diagonal(Side, [From|Others], Board-Old, Next-New) :-
    lengths(Board, Lengths),
    place(Lengths, From, Start),
    forward(Side, Down),
    line(Others, Lengths, Down, _Right, Start, Places),
    foldl(change(Lengths), [Start|Places], Old, New, Board, Next).

forward(w, 1).
forward(b, -1).

sideways(-1).
sideways(1).

% The squares follow at(Row0, Across0) in a line. Each lies Down and Right of the one before.
line([], _, _, _, _, []).
line([Square|Squares], Lengths, Down, Right, at(Row0, Across0), [at(Row, Across)|Places]) :-
    sideways(Right),
    Row is Row0 + Down,
    Across is Across0 + Right,
    Row >= 0,
    place(Lengths, Square, at(Row, Across)),
    line(Squares, Lengths, Down, Right, at(Row, Across), Places).

% Square has this place, on a board whose rows have these Lengths.
place(Lengths, Square, at(Row, Across)) :-
    nth0(Row, Lengths, Length),
    length(Above, Row),
    append(Above, _, Lengths),
    sum_list(Above, Before),
    between(1, Length, Number),
    Across is 2*Number - 1 - Length,
    Square is Before + Number.

% The place holds Old on Board and New on Next. The two are otherwise the same.
change(Lengths, at(Row, Across), Old, New, Board, Next) :-
    nth0(Row, Lengths, Length),
    Column is (Across + Length - 1) // 2,
    nth0(Row, Board, Cells, OtherRows),
    nth0(Column, Cells, Old, OtherCells),
    nth0(Column, NextCells, New, OtherCells),
    nth0(Row, Next, NextCells, OtherRows).

%!  rows_to_go(+Board, ?Side, ?Square, ?Rows) is nondet.
%
%   A piece of Side on Square is Rows rows from home.

rows_to_go(Board, Side, Square, Rows) :-
    lengths(Board, Lengths),
    length(Lengths, Count),
    place(Lengths, Square, at(Row, _)),
    (   Side = w, Rows is Count - 1 - Row
    ;   Side = b, Rows = Row
    ).

% The top row tells the lengths of all the rows.
lengths([Top|_], Lengths) :-
    length(Top, Size),
    row_lengths(Size, Lengths).
