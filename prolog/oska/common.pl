:- module(oska_common,
          [ oska_start/2,               % ?Size, ?Board
            oska_print/1,               % +Board
            oska_why/3,                 % +Board, +Side, +Move
            oska_why_best/3,            % +Board, +Side, +Depth
            oska_trace/3                % +Board, +Side, +Depth
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(dispatch).
:- use_module(input/boards).
:- use_module(input/options).
:- use_module(logic/queries).
:- use_module(text).
:- autoload('why/legal', [verdict_on_move/5]).
:- autoload('why/searches', [print_best/3, print_trace/3]).

/** <module> The predicates that both library(oska) and library(oska/course) export

library(oska/course) must not load library(oska), since a student's own module may be named `oska`.
*/

%!  oska_start(+Size, ?Board) is semidet.
%!  oska_start(-Size, ?Board) is nondet.
%
%   Board is the start position of Size, from 3 to 26.

oska_start(Size, Board) :-
    ( var(Size) -> true ; must_be_size(Size) ),
    start_query(Size, Board).

%!  oska_print(+Board) is det.
%
%   Draw Board on the current output, with a dot for an empty square.

oska_print(Board) :-
    must_be_board(Board),
    board_lines(Board, Lines),
    maplist(writeln, Lines).

%!  oska_why(+Board, +Side, +Move) is semidet.
%
%   Print why Move is legal and succeed, or print the rule that it breaks and
%   fail. Move is a term such as step(4, 7), its text such as 4-7 or '6x10', or
%   the next board.

oska_why(Board, Side, Move) :-
    must_be_position(Board, Side),
    verdict_on_move(Board, Side, Move, Verdict, Lines),
    maplist(writeln, Lines),
    Verdict == legal.

%!  oska_why_best(+Board, +Side, +Depth) is semidet.
%
%   Print every move with its value and line, the board where the best line
%   ends, and the terms that make its value. Fails if the game is over.

oska_why_best(Board, Side, Depth) :-
    must_be_position(Board, Side),
    must_be_options([depth], [depth(Depth)]),
    best_play(all, Board, Side, [depth(Depth)], found(Lines, _, _)),
    print_best(Board, Side, Lines).

%!  oska_trace(+Board, +Side, +Depth) is semidet.
%
%   Search as oska/4 does, and print the moves found, each board scored and each
%   value backed up. Fails if the game is over.

oska_trace(Board, Side, Depth) :-
    must_be_position(Board, Side),
    must_be_options([depth], [depth(Depth)]),
    print_trace(Board, Side, Depth).
