:- module(oska_board,
          [ size/1,                     % ?Size
            row_lengths/2,              % +Size, -Lengths
            shape/2,                    % +Size, ?Board
            start/2,                    % +Size, ?Board
            none/2,                     % +Piece, ?Rows
            some/2,                     % +Piece, ?Rows
            after_first/3,              % +Piece, ?Row, ?After
            move_ends/3,                % +Move, -From, -To
            move_text/2                 % +Move, -Text
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(lists), [append/2, append/3]).

/** <module> The shape of a board, what its rows hold, and how moves are written
*/

%!  size(?Size) is nondet.
%
%   There is a board whose outer rows have Size squares.

size(Size) :- between(3, 26, Size).

%!  row_lengths(+Size, -Lengths) is det.
%
%   The rows narrow from Size squares to 2, and widen again.

row_lengths(Size, Lengths) :-
    Half is Size - 2,
    Top is -Half,
    findall(Length, ( between(Top, Half, Row), Length is abs(Row) + 2 ), Lengths).

%!  shape(+Size, ?Board) is semidet.
%
%   Board has the rows of Size, whatever their cells hold.

shape(Size, Board) :-
    row_lengths(Size, Lengths),
    maplist(row_length, Lengths, Board).

row_length(Length, Row) :- length(Row, Length).

%!  start(+Size, ?Board) is nondet.
%
%   White fills the top row of Board, and Black the bottom one.

start(Size, Board) :-
    shape(Size, Board),
    append([Top|Middle], [Bottom], Board),
    append(Middle, Between),
    maplist(=(w), Top),
    maplist(=(0), Between),
    maplist(=(b), Bottom).

%!  none(+Piece, ?Rows) is semidet.
%
%   No cell of Rows holds Piece. Negation would be wrong about an unknown cell,
%   so there dif/2 notes that the cell must differ from Piece.

none(Piece, Rows) :-
    maplist(lacks(Piece), Rows).

lacks(Piece, Row) :-
    (   ground(Row)
    ->  \+ memberchk(Piece, Row)
    ;   maplist(dif(Piece), Row)
    ).

%!  some(+Piece, ?Rows) is nondet.
%
%   Some cell of Rows holds Piece. Where cells are unknown, there is one answer
%   for each cell that could be the first to hold it.

some(Piece, [Row|Rows]) :-
    (   ground(Row)
    ->  ( memberchk(Piece, Row) -> true ; some(Piece, Rows) )
    ;   after_first(Piece, Row, _)
    ;   lacks(Piece, Row),
        some(Piece, Rows)
    ).

%!  after_first(+Piece, ?Row, ?After) is nondet.
%
%   Row holds Piece, and After are the cells after the first one that does.

after_first(Piece, [Piece|After], After).
after_first(Piece, [Cell|Cells], After) :- dif(Piece, Cell), after_first(Piece, Cells, After).

%!  move_ends(+Move, -From, -To) is semidet.
%
%   Move takes a piece from its first square to its last. Fails for a pass.

move_ends(Move, From, To) :-
    functor(Move, _, Last),
    Last > 0,
    arg(1, Move, From),
    arg(Last, Move, To).

%!  move_text(+Move, -Text) is det.
%
%   Text is the string that players write: "4-7", "6x10" or "pass".

move_text(Move, Text) :-
    (   Move = jump(From, _, To)
    ->  atomics_to_string([From, x, To], Text)
    ;   move_ends(Move, From, To)
    ->  atomics_to_string([From, -, To], Text)
    ;   atom_string(Move, Text)
    ).
