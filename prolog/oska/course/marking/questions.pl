:- module(oska_questions,
          [ questions/3,                % +Part, +Request, -Questions
            stored/2,                   % +Label, -Questions
            choice_topic/1,             % ?Topic
            move_topic/2,               % +Question, -Topic
            either_colour/3,            % +White, -Board, -Side
            question_size/2             % +Question, -Size
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, last/2, member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../control/edits').
:- use_module('../../logic/board').
:- use_module('../../text').
:- use_module('../stored').
:- use_module(models).
:- set_prolog_flag(optimise, true).

/** <module> The questions that every program is asked, each with its topic

A question is question(Request, Board, Side, Depth), where Request is `play` or
`moves`. Each position is made for White, and is also turned round for Black.

On rules 1, 2, 3 and 8, any legal answer is right. On the other rules the answer
must also be a good choice, and positions.txt has boards that isolate each of them.
*/

%!  choice_topic(?Topic) is nondet.
%
%   The questions on Topic test a choice. They are listed in the order of judging.

choice_topic(Topic) :-
    member(Topic, [6, 5, 7, 9, 4]).

%!  questions(+Part, +Request, -Questions) is det.
%
%   Questions has pairs Topic-Question. The `core` comes with the simplest first.
%   The `rest` looks for rare wrong moves, and is mixed so that any beginning is a fair sample.

questions(Part, Request, Questions) :-
    remembered(part(Part, Request), Questions).

part(Part, Request, Questions) :-
    remembered(listed(Request), All),
    findall(Key-(Topic-Question),
            ( nth0(Number, All, Question-(Part-Topic)),
              question_size(Question, Size),
              arg(4, Question, Depth),
              ( Part == core -> Key = Size-Depth-Topic ; Key is Number*389 mod 997 ) ),
            Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Questions).

% Each question once, with its part and its topic. If it comes twice, a test of its choice is kept.
listed(Request, All) :-
    remembered(labelled, Labelled),
    findall(Question-(Part-Topic),
            ( member(Choices, [true, false]),
              nth0(Number, Labelled, Label-Play),
              ( integer(Label) -> Choices == true ; Choices == false ),
              asked(Request, Label, Play, Question, Topic),
              ( is_core(Label, Number, Question) -> Part = core ; Part = rest ) ),
            Found),
    sort(1, @<, Found, All).

asked(moves, _, question(_, Board, Side, _), Question, Topic) :-
    Question = question(moves, Board, Side, 1),
    move_topic(Question, Topic).
asked(play, Label, Question, Question, Topic) :-
    Label \== crowded,
    ( integer(Label), tested_choice(Label, Question, Found) -> Topic = Found ; move_topic(Question, Topic) ).

%!  move_topic(+Question, -Topic) is det.
%
%   The legal moves are all steps (1), all jumps (2), some of each (3), or a pass (8).

move_topic(Question, Topic) :-
    legal(Question, Legal),
    partition(subsumes_term(step(_, _)-_), Legal, Steps, Others),
    ( Others == [] -> Topic = 1 ; Others = [pass-_] -> Topic = 8 ; Steps == [] -> Topic = 2 ; Topic = 3 ).

% The stored topic holds for the usual game. In another it is the last of those that the question touches.
tested_choice(Label, Question, Topic) :-
    (   usual_rules
    ->  Topic = Label
    ;   legal(Question, Legal), member(Move-_, Legal), \+ permits([], Question-Move)
    ->  touched(Question, Rules),
        findall(Rule, ( choice_topic(Rule), once(( member(Rule, Rules) ; Rule-Label == 9-9 )) ), Topics),
        last(Topics, Topic)
    ).

% Of the many boards that only test moves, those of size 4 and one in 31 of the others are in the core.
is_core(Label, Number, Question) :-
    (   memberchk(Label, [forced, tempting, game, crowded])
    ->  ( Label \== crowded, question_size(Question, 4) -> true ; Number mod 31 =:= 0 )
    ;   true
    ).

%!  stored(+Label, -Questions) is det.
%
%   Questions have this Label, which is the number of a rule or a word, such as `trap`.

stored(Label, Questions) :-
    remembered(labelled, All),
    findall(Question, member(Label-Question, All), Questions).

labelled(All) :-
    findall(Label-Question,
            ( position(Label, White, Depth),
              either_colour(White, Board, Side),
              Question = question(play, Board, Side, Depth),
              legal(Question, [_|_]) ),
            All).

% A board that tests the depth is first asked about one ply less deep, so a remembered answer shows.
position(Label, Board, Depth) :-
    data_lines('positions.txt', Lines),
    member([Word, Text, Digit], Lines),
    term_string(Stored, Word),
    board_text(Board, Text),
    number_string(Given, Digit),
    (   Label = Stored, Depth = Given
    ;   Stored == 9, Label = shallow, Given > 1, Depth is Given - 1
    ).
position(Label, Board, 1) :-
    between(4, 8, Size),
    squares(Size, Squares),
    append(Squares, All),
    member(Y-X, All),
    layout(Label, Size, Y, X, Pieces),
    shape(Size, Board),
    maplist(put(Board), [Y-X-w|Pieces]),
    term_variables(Board, Empty),
    maplist(=(0), Empty).
% These boards have the digits of a large number for cells. They are for a move generator alone.
position(crowded, Board, 1) :-
    between(1, 200, Number),
    shape(4, Board),
    Digits is Number*26_604_337 mod 3^16,
    foldl(foldl(digit_cell), Board, Digits, _).

digit_cell(Cell, Digits, Others) :-
    divmod(Digits, 3, Others, Digit),
    nth0(Digit, [0, w, b], Cell).

% A square is Y-X, where Y is the row and X counts half squares from the centre line.
squares(Size, Squares) :-
    row_lengths(Size, Lengths),
    findall(Row,
            ( nth0(Y, Lengths, Length), findall(Y-X, ( between(1, Length, K), X is 2*K - 1 - Length ), Row) ),
            Squares).

% A piece is left out if its square is off the board, or taken.
put(Board, Y-X-Piece) :-
    Row is Y,
    ignore(( Row >= 0, nth0(Row, Board, Cells), length(Cells, Length),
             Column is (X + Length - 1) div 2, Column >= 0, nth0(Column, Cells, Piece) )).

% These pieces stand round a white piece on Y-X. They leave it no move, one step or one jump,
% so that a player must show that very move. A piece at home gets a blocked partner.
layout(forced, Size, Y, X, Pieces) :-
    (   Y =:= 2*Size - 4
    ->  Pieces = [(Size-3)-(-2)-w, (Size-2)-(-1)-b, (Size-1)-0-b]
    ;   Walls = [(Y+1)-(X-D)-b, (Y+2)-(X-2*D)-b],
        (   Size =< 5, D = 1, Pieces = [(Y+1)-(X+1)-b, (Y+2)-(X+2)-b|Walls]
        ;   member(D, [-1, 1]), Pieces = [(Y+1)-(X+D)-b|Walls]
        ;   member(D, [-1, 1]), Pieces = [(Y-1)-(X+D)-b, (Y+1)-(X+3*D)-b|Walls]
        )
    ).
% Its own pieces at home block it, so that no wrong jump can set it free.
layout(blocked, Size, Y, X, [(Y+1)-(X-1)-w, (Y+1)-(X+1)-w, 1-(Size-2)-b]) :-
    Y =:= 2*Size - 5.
% These tempt it to jump its own piece, to jump backward, to jump twice, or to mix up two jumps.
layout(tempting, Size, Y, X, Pieces) :-
    Size =:= 4,
    member(D, [-1, 1]),
    member(Pieces, [ [(Y+1)-(X+D)-w, (Y-1)-(X+D)-b, (Y+1)-(X-D)-b],
                     [(Y+1)-(X+D)-b, (Y+3)-(X+D)-b, (Y+3)-(X+3*D)-b],
                     [(Y+1)-(X+D)-b, (Y+1)-(X-D)-b] ]).

%!  either_colour(+White, -Board, -Side) is multi.
%
%   White has White to move. Board is that board, or the same one turned round for Black.

either_colour(Board, Board, w).
either_colour(Board, Turned, b) :-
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
