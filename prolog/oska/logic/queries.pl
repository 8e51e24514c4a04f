:- module(oska_queries,
          [ position_query/3,           % ?Board, ?Side, ?Next
            start_query/2,              % ?Size, ?Board
            move_query/4,               % ?Board, ?Side, ?Move, ?Next
            ending_query/3,             % ?Board, ?Outcome, ?Reason
            each/2                      % ?Answer, :Goal
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(board).
:- use_module(conditions).
:- use_module(rules).

/** <module> The rules, as users ask about them

The rules may leave a cell unknown, with a note of what it cannot hold. These
queries fill in all such cells, so that each answer is a whole board. Where a
board is known there are few answers, and the last leaves no choice point.
*/

%!  position_query(?Board, ?Side, ?Next) is nondet.
%
%   Board and Side are a position for oska/4 to search, and each comes once. What
%   was unknown is filled in, so that a move could lead to Next. The start of a
%   size comes before its other boards, and the course's size 4 before other sizes.

position_query(Board, Side, Next) :-
    (   ground(Board-Side)
    ->  true
    ;   ground(Board)
    ->  each(Side, ( opponent(Side, _), \+ \+ move(Board, Side, _, Next) ))
    ;   ground(Next)
    ->  each(Board-Side, ( opponent(Side, _), filled_move(Board, Side, _, Next) ))
    ;   ( Size = 4 ; size(Size), Size \== 4 ),
        shape(Size, Board),
        once(start(Size, Start)),
        (   Board = Start,
            opponent(Side, _)
        ;   filled_position(Board, Side, Next),
            Board \== Start
        )
    ).

% If no cell of Next is known, any move will do, and trying each would only give Board again.
filled_position(Board, Side, Next) :-
    (   ( known_cell(Next) ; Next == Board )
    ->  opponent(Side, _),
        filled_move(Board, Side, _, Next)
    ;   never(Board, ending(Board, _, _)),
        unfinished_first(Board),
        filled([0, w, b], Board),
        opponent(Side, _)
    ).

known_cell(Board) :-
    sub_term(Cell, Board),
    atomic(Cell),
    Cell \== [].

%!  start_query(?Size, ?Board) is nondet.
%
%   Board is the start position of Size.

start_query(Size, Board) :-
    each(Size-Board, ( size(Size), start(Size, Board) )).

%!  move_query(?Board, ?Side, ?Move, ?Next) is nondet.
%
%   As move/4, where Board has unknown cells.

move_query(Board, Side, Move, Next) :-
    (   ground(Next)
    ->  each(Board-Side-Move, filled_move(Board, Side, Move, Next))
    ;   filled_move(Board, Side, Move, Next)
    ).

filled_move(Board, Side, Move, Next) :-
    move(Board, Side, Move, Next),
    unfinished_first(Board),
    filled([0, w, b], Board).

% This allows every board, and only sets the order in which they are tried. Those on which both
% sides have a piece between the outer rows come first, since the game is seldom over there.
unfinished_first([_|Rows]) :-
    once(append(Inner, [_], Rows)),
    ( some(w, Inner) ; none(w, Inner) ),
    ( some(b, Inner) ; none(b, Inner) ).

%!  ending_query(?Board, ?Outcome, ?Reason) is nondet.
%
%   As ending/3, where Board has unknown cells.

ending_query(Board, Outcome, Reason) :-
    \+ \+ member(Outcome, [w, b, draw]),
    ending(Board, Outcome, Reason),
    fillings(Reason, Contents),
    filled(Contents, Board).

% The order in which cells are tried: a deadlock is soonest found on a full board.
fillings(Reason, Contents) :-
    (   Reason == deadlock
    ->  Contents = [w, b, 0]
    ;   Contents = [0, w, b]
    ).

% A board has at least one piece.
filled(Contents, Board) :-
    maplist(maplist(one_of(Contents)), Board),
    \+ maplist(maplist(==(0)), Board).

one_of(Contents, Cell) :- member(Cell, Contents).

%!  each(?Answer, :Goal) is nondet.
%
%   Goal's answers are found ahead of time, so that the last leaves no choice point.

:- meta_predicate each(?, 0).

each(Answer, Goal) :-
    findall(Answer, Goal, Answers),
    member(Answer, Answers).
