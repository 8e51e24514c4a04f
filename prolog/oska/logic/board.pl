:- module(oska_board,
          [ size/1,                     % ?Size
            row_lengths/2,              % +Size, -Lengths
            shape/2,                    % +Size, ?Board
            start/2,                    % +Size, ?Board
            move_ends/3,                % +Move, -From, -To
            move_text/2                 % +Move, -Text
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3]).

/** <module> The shape of a board, and how moves are written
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
