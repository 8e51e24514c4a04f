:- module(oska_board,
          [ size/1,                     % ?Size
            row_lengths/2,              % +Size, -Lengths
            shape/2,                    % +Size, ?Board
            start/2,                    % +Size, ?Board
            numbered_turn/4,            % ?Board, ?Side, ?Numbered, ?Next
            listed_moves/3,             % +Board, +Side, -Moves
            move_text/2                 % +Numbered, -Text
          ]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, nth1/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(rules).

/** <module> The shape of a board, and the names of its squares and moves

Players number the squares from 1, row by row. A *numbered* move is a move of
rules.pl with those numbers for its squares.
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

%!  numbered_turn(?Board, ?Side, ?Numbered, ?Next) is nondet.
%
%   As move/4, but the move is numbered. Numbers that are given are looked up
%   first, so that they narrow the search.

numbered_turn(Board, Side, Numbered, Next) :-
    squares(Board, Squares),
    same_move(Move, Numbered, Pairs),
    include(has_number, Pairs, Given),
    maplist(number_of(Squares), Given),
    move(Board, Side, Move, Next),
    maplist(number_of(Squares), Pairs).

has_number(_-Number) :- nonvar(Number).

squares(Board, Squares) :- notrace(findall(Square, cell(Board, Square, _), Squares)).

number_of(Squares, Square-Number) :- nth1(Number, Squares, Square).

same_move(step(From, To), step(F, T), [From-F, To-T]).
same_move(jump(From, Over, To), jump(F, O, T), [From-F, Over-O, To-T]).
same_move(pass, pass, []).

%!  listed_moves(+Board, +Side, -Moves) is det.
%
%   Moves has a pair Numbered-Next for each legal move on a known Board, in
%   the order that breaks ties: the piece on the highest square comes first,
%   and of its moves the one to the highest square.

listed_moves(Board, Side, Moves) :-
    findall(Rank-(Numbered-Next),
            ( numbered_turn(Board, Side, Numbered, Next), rank(Numbered, Rank) ),
            Ranked),
    sort(1, @>=, Ranked, Sorted),
    pairs_values(Sorted, Moves).

rank(step(From, To), From-To).
rank(jump(From, _, To), From-To).
rank(pass, pass).

%!  move_text(+Numbered, -Text) is det.
%
%   Text is the string that players write: "4-7", "6x10" or "pass".

move_text(step(From, To), Text) :- atomics_to_string([From, -, To], Text).
move_text(jump(From, _, To), Text) :- atomics_to_string([From, x, To], Text).
move_text(pass, "pass").
