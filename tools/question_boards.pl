:- module(oska_question_boards,
          [ move_board/3,               % -Use, -Depth, -Position
            sampled_position/1          % -Position
          ]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3, numlist/3, reverse/2]).
:- use_module('../prolog/oska/course/seeded').
:- use_module('../prolog/oska/logic/board').

/** <module> The positions from which make_questions.pl takes the checker's questions

A place is Y-X, where Y is the row, and X counts half squares from the centre line.
*/

%!  move_board(-Use, -Depth, -Position) is nondet.
%
%   Any legal answer to Position is right. Use is `opening`, `blocked` or `move`.

move_board(opening, Depth, Position) :-
    between(4, 8, Size),
    random_game(opening, Size, Backwards),
    reverse(Backwards, Positions),
    member(Ply-Depth, [0-1, 0-2, 3-1, 6-1, 0-3]),
    ( Depth =:= 3 -> Size =< 5 ; true ),    % the course's own two queries
    nth0(Ply, Positions, Position).
move_board(move, 1, Position) :-
    member(Size-Games, [4-6, 5-2, 6-1]),
    between(1, Games, Seed),
    random_game(moves-Seed, Size, Positions),
    nth1(FromEnd, Positions, Position),
    FromEnd > 2, FromEnd mod 2 =:= Seed mod 2.
move_board(move, 0, Board-w) :-
    between(1, 60, Seed),
    shape(4, Board),
    foldl(foldl(random_cell(Seed)), Board, 1, _).
% One row is full of White's pieces, and the next is empty or full. So a few boards have a
% move generator show every step and every jump.
move_board(move, 0, Board-w) :-
    between(4, 8, Size),
    row_lengths(Size, Lengths),
    nth0(Y, Lengths, _),
    Next is Y + 1,
    member(Rows, [[Y-w], [Y-w, Next-b], [Y-w, Next-w]]),
    findall(Row-X-Piece,
            ( member(Place-Piece, Rows), Row is Place, nth0(Row, Lengths, Length),
              between(1, Length, K), X is 2*K - 1 - Length ),
            Pieces),
    Last is 2*Size - 4,
    append(Pieces, [Last-(1-Size)-b], All),     % so that the game is not over
    placed(Size, All, Board).
move_board(Use, Depth, Board-w) :-
    between(4, 8, Size),
    row_lengths(Size, Lengths),
    nth0(Y, Lengths, Length),
    between(1, Length, K),
    X is 2*K - 1 - Length,
    layout(Use, Size, Y, X, Pieces),
    ( Depth = 1 ; Use == blocked, Size =< 5, between(2, 3, Depth) ),
    placed(Size, [Y-X-w|Pieces], Board).

random_cell(Seed, Cell, Number, Next) :-
    drawn(Seed-Number, [0, w, b], Cell),
    Next is Number + 1.

% These pieces stand round a white piece on Y-X. They leave it one step or one jump, so that a
% player must show that very move.
layout(move, _, Y, X, [Near, (Y+1)-(X-D)-b, (Y+2)-(X-2*D)-b|More]) :-
    member(D, [-1, 1]),
    member(Near-More, [(Y+1)-(X+D)-b-[], (Y-1)-(X+D)-b-[(Y+1)-(X+3*D)-b]]).
% These tempt it to jump its own piece, to jump backward, to jump twice, or to mix up two jumps.
layout(move, 4, Y, X, Pieces) :-
    member(D, [-1, 1]),
    member(Pieces, [ [(Y+1)-(X+D)-w, (Y-1)-(X+D)-b, (Y+1)-(X-D)-b],
                     [(Y+1)-(X+D)-b, (Y+3)-(X+D)-b, (Y+3)-(X+3*D)-b],
                     [(Y+1)-(X+D)-b, (Y+1)-(X-D)-b] ]).
% It is home, and must stay there while a second piece makes its only step.
layout(move, Size, Y, _, [0-(1-Size)-w, (Size-2)-1-b]) :-
    Y =:= 2*Size - 4.
% Its own pieces at home block it, so that no wrong jump can set it free.
layout(blocked, Size, Y, X, [(Y+1)-(X-1)-w, (Y+1)-(X+1)-w, 1-(Size-2)-b]) :-
    Y =:= 2*Size - 5.
layout(blocked, 4, Y, X, [(Y+1)-(X-1)-b, (Y+1)-(X+1)-b, (Y+2)-(X-2)-b, (Y+2)-(X+2)-b]).

% A piece is left out if its place is off the board, or taken.
placed(Size, Pieces, Board) :-
    shape(Size, Board),
    maplist(put(Board), Pieces),
    term_variables(Board, Empty),
    maplist(=(0), Empty).

put(Board, Y-X-Piece) :-
    Row is Y,
    ignore(( Row >= 0, nth0(Row, Board, Cells), length(Cells, Length),
             Column is (X + Length - 1) div 2, Column >= 0, nth0(Column, Cells, Piece) )).

%!  sampled_position(-Position) is nondet.
%
%   Position is near the end of a random game. After the games come boards with
%   pieces in given rows, for endings that random games seldom reach.

sampled_position(Position) :-
    member(Size-Games, [4-3000, 5-800, 6-600]),
    between(1, Games, Seed),
    random_game(Seed, Size, Positions),
    nth1(FromEnd, Positions, Position),
    FromEnd =< 8.
sampled_position(Board-w) :-
    between(4, 8, Size),
    between(1, 100, Seed),
    Last is 2*Size - 4,
    member(Rows, [ [Last-2-w, Last-1-b, 0-b, 0-b, Last-w],      % both sides get home at once
                   [Last-2-w, Last-1-b, 0-b, Last-w, Last-w],
                   [Last-2-w, Last-1-b, 0-b, 0-b],
                   [Last-2-w, Last-1-b, 0-b],
                   [Last-2-w, Last-1-b, 1-b],                   % a jump gets one side home
                   [Last-1-w, 1-b, 0-b, 0-b],                   % both are a step from home
                   [Last-2-w, 1-b, 0-b, 0-b],
                   [Size-2-w, Size-1-b, 0-w, 1-w],              % one side has a last piece
                   [2-b, 1-w, 0-w, 0-b, 3-w, 4-w],              % White is far behind
                   [2-b, 1-w, 0-w, 1-w, 2-w] ]),
    foldl(in_row(Seed-Rows, Size), Rows, [], Pieces),
    placed(Size, Pieces, Board).

in_row(Seed, Size, Row-Piece, Pieces, [Y-X-Piece|Pieces]) :-
    Y is Row,
    Length is abs(Y - Size + 2) + 2,
    numlist(1, Length, Columns),
    drawn(Seed-Pieces, Columns, K),
    X is 2*K - 1 - Length.
