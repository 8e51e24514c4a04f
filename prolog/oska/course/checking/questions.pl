:- module(oska_questions,
          [ questions/3,                % +Part, +Request, -Questions
            stored/2,                   % +Label, -Questions
            question_size/2             % +Question, -Size
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../logic/board').
:- use_module('../../text').
:- use_module('../stored').
:- use_module(models).

/** <module> The questions that every program is asked

A question is question(Request, Board, Side, Depth), where Request is `play` or
`moves`. Each position is made for White, and is also turned round for Black.
*/

%!  questions(+Part, +Request, -Questions) is det.
%
%   The `core` decides the marks, and comes in four rounds that each begin with
%   the simplest. The `rest` is mixed. So any beginning of either is a fair sample.

questions(Part, Request, Questions) :-
    remembered(part(Part), All),
    (   Request == play
    ->  Questions = All
    ;   findall(question(moves, Board, Side, 1), member(question(_, Board, Side, _), All), Asked),
        list_to_set(Asked, Questions)
    ).

part(Part, Questions) :-
    findall(Key-Question,
            ( remembered(all_questions, All),
              nth0(Number, All, Label-Question),
              place(Label, Number, Question, Part, Key) ),
            Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Listed),
    list_to_set(Listed, Questions).

place(Label, Number, Question, Part, Key) :-
    question_size(Question, Size),
    Question = question(_, _, _, Depth),
    (   ( memberchk(Label, [choice, trap, edge]) ; Label == forced, Size =:= 4 ; Number mod 31 =:= 0 )
    ->  Part = core, Round is Number mod 4, Key = Round-Size-Depth
    ;   Part = rest, Key is Number*389 mod 997
    ).

%!  stored(+Label, -Questions) is det.
%
%   Questions have this Label in positions.txt. A `choice` tells mistakes
%   apart, and a `trap` has a good move that shows only beyond its depth.

stored(Label, Questions) :-
    remembered(all_questions, All),
    findall(Question, member(Label-Question, All), Questions).

all_questions(All) :-
    findall(Label-Question,
            ( position(Label, White, Depth),
              ( Board = White, Side = w ; turned(White, Board), Side = b ),
              Question = question(play, Board, Side, Depth),
              legal(Question, [_|_]) ),
            Found),
    sort(2, @<, Found, All).

position(Label, Board, Depth) :-
    data_lines('positions.txt', Lines),
    member([Word, Text, Digit], Lines),
    atom_string(Label, Word),
    board_text(Board, Text),
    number_string(Depth, Digit).
position(Label, Board, 1) :-
    between(4, 8, Size),
    squares(Size, Squares),
    append(Squares, All),
    member(Y-X, All),
    layout(Label, Size, Y, X, Pieces),
    maplist(maplist(cell([Y-X-w|Pieces])), Squares, Board).

% A square is Y-X, where Y is the row and X counts half squares from the centre line.
squares(Size, Squares) :-
    row_lengths(Size, Lengths),
    findall(Row,
            ( nth0(Y, Lengths, Length), findall(Y-X, ( between(1, Length, K), X is 2*K - 1 - Length ), Row) ),
            Squares).

cell(Pieces, Y-X, Cell) :-
    ( member(Row-Column-Piece, Pieces), Y =:= Row, X =:= Column -> Cell = Piece ; Cell = 0 ).

% These pieces stand round a white piece on Y-X. They leave it no move, one step or one jump,
% so that a player must show that very move. A piece at home gets a blocked partner.
layout(forced, Size, Y, X, Pieces) :-
    (   Y =:= 2*Size - 4
    ->  Pieces = [(Size-3)-(-2)-w, (Size-2)-(-1)-b, (Size-1)-0-b]
    ;   Walls = [(Y+1)-(X-D)-b, (Y+2)-(X-2*D)-b],
        (   D = 1, Pieces = [(Y+1)-(X+1)-b, (Y+2)-(X+2)-b|Walls]
        ;   member(D, [-1, 1]), Pieces = [(Y+1)-(X+D)-b|Walls]
        ;   member(D, [-1, 1]), Pieces = [(Y-1)-(X+D)-b, (Y+1)-(X+3*D)-b|Walls]
        )
    ).
% These tempt it to jump its own piece, to jump backward, or to jump twice.
layout(tempting, Size, Y, X, Pieces) :-
    Size =< 5,
    member(D, [-1, 1]),
    member(Pieces, [ [(Y+1)-(X+D)-w, (Y-1)-(X+D)-b, (Y+1)-(X-D)-b],
                     [(Y+1)-(X+D)-b, (Y+3)-(X+D)-b, (Y+3)-(X+3*D)-b] ]).

turned(Board, Turned) :-
    reverse(Board, Rows),
    maplist(reverse, Rows, Reversed),
    maplist(maplist(swapped), Reversed, Turned).

swapped(w, b).
swapped(b, w).
swapped(0, 0).

%!  question_size(+Question, -Size) is det.
%
%   Question is about a board of this Size.

question_size(question(_, [Top|_], _, _), Size) :-
    length(Top, Size).
