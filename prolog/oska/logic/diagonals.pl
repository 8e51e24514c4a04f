:- module(oska_diagonals,
          [ diagonal/4,                 % ?Side, +Squares, ?Before, ?After
            rows_to_go/4                % +Board, ?Side, ?Square, ?Rows
          ]).
:- use_module(library(apply), [foldl/6, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth0/4, sum_list/2]).
:- use_module(board).
% The tracer shows each of the two relations as one step, and not how it is worked out.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Which squares lie on a diagonal

Squares are numbered from 1, row by row. White goes down and Black goes up.

     1   2   3   4
       5   6   7
         8   9
      10  11  12
    13  14  15  16

The first time that a size is used, its diagonals are worked out and stored as
facts. Each fact is a pattern for two boards. This is the pattern for White's
diagonal from 1 to 5, whose cells A and B change to C and D:

    [[A|Row1], [B|Row2]|Rows]   and   [[C|Row1], [D|Row2]|Rows]

After that, finding a move takes nothing but unification.
*/

:- dynamic stored/2, pattern/9, distance/4.
% Loading this file again forgets what its earlier version worked out.
:- maplist(retractall, [stored(_, _), pattern(_, _, _, _, _, _, _, _, _), distance(_, _, _, _)]).

%!  diagonal(?Side, +Squares, ?Before, ?After) is nondet.
%
%   The list of Squares runs forward for Side, in a straight line. Before is
%   Board-Old and After is Next-New: the squares hold the cells Old on Board and
%   the cells New on Next, and the two boards are otherwise the same.

diagonal(Side, Squares, Board-Old, Next-New) :-
    Board = [Top|_],
    length(Top, Size),
    length(Squares, Length),
    ( stored(Size, Length) -> true ; notrace(store(Size, Length)) ),
    Squares = [From|_],
    pattern(From, Size, Length, Side, Squares, Old, Board, New, Next).

%!  rows_to_go(+Board, ?Side, ?Square, ?Rows) is nondet.
%
%   A piece of Side on Square is Rows rows from home.

rows_to_go([Top|_], Side, Square, Rows) :-
    length(Top, Size),
    ( stored(Size, distances) -> true ; notrace(store(Size, distances)) ),
    distance(Square, Size, Side, Rows).

% The facts are added in one step, which no other thread or time limit can split.
store(Size, Topic) :-
    row_lengths(Size, Lengths),
    findall(Fact, fact(Topic, Size, Lengths, Fact), Facts),
    sig_atomic(with_mutex(oska_diagonals,
                          (   stored(Size, Topic)
                          ->  true
                          ;   maplist(assertz, Facts),
                              assertz(stored(Size, Topic))
                          ))).

fact(distances, Size, Lengths, distance(Square, Size, Side, Rows)) :-
    place(Lengths, at(Row, Column)),
    square(Lengths, at(Row, Column), Square),
    Down is 2*Size - 4 - Row,
    member(Side-Rows, [w-Down, b-Row]).
fact(Length, Size, Lengths, pattern(From, Size, Length, Side, [From|Others], Old, Board, New, Next)) :-
    integer(Length),
    length(Places, Length),
    Places = [First|_],
    place(Lengths, First),
    member(Side-Down, [w-1, b-(-1)]),
    ( Length =:= 1 -> true ; member(Right, [-1, 1]) ),
    line(Places, Lengths, Down, Right),
    maplist(square(Lengths), Places, [From|Others]),
    foldl(change, Places, Old, New, Board, Next).

% A place is at(Row, Column), both counted from 0, on a board with rows of these Lengths.
place(Lengths, at(Row, Column)) :-
    nth0(Row, Lengths, Length),
    Last is Length - 1,
    between(0, Last, Column).

% The number of a square is one more than the number of squares before it.
square(Lengths, at(Row, Column), Square) :-
    length(Above, Row),
    append(Above, _, Lengths),
    sum_list(Above, Before),
    Square is Before + Column + 1.

% Each place is one row further, and half a square to the left or right.
line([_], _, _, _).
line([at(Row0, Column0), at(Row, Column)|Places], Lengths, Down, Right) :-
    Row is Row0 + Down,
    Row >= 0,
    nth0(Row0, Lengths, Length0),
    nth0(Row, Lengths, Length),
    Column is Column0 + (Length - Length0 + Right) // 2,
    place(Lengths, at(Row, Column)),
    line([at(Row, Column)|Places], Lengths, Down, Right).

% The place holds Old on Board and New on Next. The two are otherwise the same.
change(at(Row, Column), Old, New, Board, Next) :-
    nth0(Row, Board, Cells, OtherRows),
    nth0(Column, Cells, Old, OtherCells),
    nth0(Column, NextCells, New, OtherCells),
    nth0(Row, Next, NextCells, OtherRows).
