:- module(oska_questions,
          [ questions/2,                % +Part, -Questions
            question_size/2,            % +Question, -Size
            item_line/2                 % +Item, -Line
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../../engine/edits').
:- use_module('../../lecture/text').
:- use_module('../stored').
:- use_module(topics).
:- autoload(changed_game, [changed_items/2]).

/** <module> The questions that every program is asked, each with its topic

positions.txt has a line for each item(Topic, Board-Side, Depth, Right). Right lists
the right moves, or is `any` if every legal move is right. An item of depth 0 is a
board that no game reaches, and is only for a move generator.
*/

%!  questions(+Part, -Questions) is det.
%
%   Questions has terms asked(Topic, Question, Right), with the simplest first. Part
%   is `play`, `moves` beside a player, or `moves_alone`.

questions(Part, Questions) :-
    remembered(listed(Part), Questions).

listed(Part, Questions) :-
    remembered(items, Items),
    findall(asked(Topic, Question, Right),
            ( nth0(Number, Items, Item), asked(Part, Number, Item, Topic, Question, Right) ),
            Questions).

asked(play, _, item(Topic, Board-Side, Depth, Right), Topic, question(play, Board, Side, Depth),
      Right) :-
    Depth > 0.
% Most larger boards only force a player to show one move. A move generator shows those in bulk.
asked(moves, _, item(Topic, Board-Side, Depth, any), Topic, question(moves, Board, Side, 1), any) :-
    (   Depth =:= 1
    ->  once(( Board = [[_, _, _, _]|_] ; memberchk(Topic, [running, 3, 8]) ; added_rule(Topic) ))
    ;   Depth =:= 0
    ).
% With no player to show rule 4, a move generator shows it on half of the blocked sides.
% The items come in pairs, one for each colour.
asked(moves_alone, Number, Item, Topic, Question, Right) :-
    asked(moves, Number, Item, Own, Question, Right),
    ( Own == 8, Number mod 4 < 2 -> Topic = 4 ; Topic = Own ).

items(Items) :-
    data_lines('positions.txt', Lines),
    maplist(line_item, Lines, Stored),
    ( usual_rules -> Items = Stored ; changed_items(Stored, Items) ).

line_item([Name, Rows, Colour, Digit|Words], item(Topic, Board-Side, Depth, Right)) :-
    ( number_string(Topic, Name) -> true ; atom_string(Topic, Name) ),
    board_text(Board, Rows),
    atom_string(Side, Colour),
    number_string(Depth, Digit),
    ( Words == [] -> Right = any ; maplist(term_string, Right, Words) ).

%!  item_line(+Item, -Line) is det.
%
%   Line stands for Item in positions.txt.

item_line(item(Topic, Board-Side, Depth, Right), Line) :-
    board_text(Board, Rows),
    findall(Word, ( Right \== any, member(Move, Right), term_to_atom(Move, Word) ), Words),
    atomic_list_concat([Topic, Rows, Side, Depth|Words], ' ', Line).

%!  question_size(+Question, -Size) is det.
%
%   Question is about a board of this Size.

question_size(question(_, [Top|_], _, _), Size) :-
    length(Top, Size).
