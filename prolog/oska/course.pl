:- module(oska_course,
          [ oska_check/1,               % :Program
            oska_check/2,               % :Program, +Options
            oska_check/3,               % :Program, +Options, -Report
            oska_rate/1,                % :Player
            oska_rate/2,                % :Player, +Options
            oska_rate/3,                % :Player, +Options, -Rating
            oska_match/2,               % :Player1, :Player2
            oska_match/3,               % :Players, +Options, -Standings
            oska_start/2,               % ?Size, ?Board
            oska_print/1,               % +Board
            oska_why/3,                 % +Board, +Side, +Move
            oska_why_best/3,            % +Board, +Side, +Depth
            oska_trace/3                % +Board, +Side, +Depth
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(engine/dispatch).
:- use_module(input/boards).
:- use_module(input/options).
:- use_module(input/refusal).
:- use_module(logic/queries).
:- use_module('lecture/text').
% These load when they are first used, so that a plain query starts quickly.
:- autoload('course/commands', [checked/3, matched/6, rated/5]).
:- autoload('course/explaining/report', [report_text/2]).
:- autoload('course/playing/summaries', [print_match/3, print_ratings/2]).
:- autoload('lecture/why/legal', [verdict_on_move/5]).
:- autoload('lecture/why/searches', [print_best/3]).
:- autoload('lecture/why/trace', [print_trace/3]).

/** <module> Check, rate and match your own Oska program, and ask why

    ?- oska_check('mine.pl').
    ?- oska_rate(['mine.pl', evaluator(evaluate)]).
    ?- oska_match(oska, engine).

A Program is a file, or the name of a loaded predicate like oska/4. A Player is
a Program, a file that defines only evaluate/3, evaluator(Pred), `engine`,
`random` or `perfect`. Player:5 gives it a depth of its own.

A file runs in a swipl of its own. A loaded predicate is called in this one.

This module exports no name that a student defines, so it loads beside your own
oska/4. library(oska) exports all of this too. Ctrl-C stops a check, and a
rating or match prints what it has.
*/

:- meta_predicate oska_check(:), oska_check(:, +), oska_check(:, +, -).
% As a meta-argument, mine:2 would be read as 2 in a module named mine, and the caller's module
% be lost.
:- module_transparent oska_rate/1, oska_rate/2, oska_rate/3, oska_match/2, oska_match/3.

% The toplevel cuts a long list short with `|...`, unless this hook prints it.
:- multifile user:portray/1.

user:portray(Board) :-
    is_board(Board),
    writeq(Board).

%!  oska_check(:Program) is det.
%!  oska_check(:Program, +Options) is det.
%
%   Print the report on Program, as `pyoska check` does.

oska_check(Program) :-
    oska_check(Program, []).

oska_check(Program, Options) :-
    oska_check(Program, Options, Report),
    report_text(Report, Text),
    write(Text).

%!  oska_check(:Program, +Options, -Report) is det.
%
%   Report has score(S), max_score(M), faults(Fs) and the other fields that
%   docs/checking.md lists. Options:
%
%     - require(What): `player`, `movegen` or `both`. The last two check movegen/3 too.
%     - timeout(Seconds): the most CPU time for one answer, 5 by default.
%     - player_name(Name), movegen_name(Name): for other names than those.
%     - points(Pairs): what topics are worth, where that is not 1, as in ['rule 2'-4].

oska_check(Program, Options, Report) :-
    checked(Program, Options, Found),
    Report = Found.

%!  oska_rate(:Player) is det.
%!  oska_rate(:Player, +Options) is det.
%
%   Print the rating of Player. For a list of players, say which is better.

oska_rate(Player) :-
    oska_rate(Player, []).

oska_rate(Player, Options) :-
    context_module(Context),
    rated(Context, Player, Options, Settings, Ratings),
    print_ratings(Ratings, Settings).

%!  oska_rate(:Player, +Options, -Rating) is det.
%
%   Rating has score(S), from 0 to 1, and the other fields that docs/command-line.md
%   lists. For a list of players it is a list of ratings, best first. Options
%   are size/1 (4, 5 or 6), depth/1, seed/1, timeout/1 and player_name/1.

oska_rate(Player, Options, Rating) :-
    context_module(Context),
    rated(Context, Player, Options, _, Ratings),
    ( strip_module(Player, _, [_|_]) -> Rating = Ratings ; [Rating] = Ratings ).

%!  oska_match(:Player1, :Player2) is det.
%
%   Print the result of 20 games on size 4, at depth 3.

oska_match(First, Second) :-
    context_module(Context),
    matched(Context, [First, Second], [], Settings, Standings, Games),
    print_match(Standings, Games, Settings).

%!  oska_match(:Players, +Options, -Standings) is det.
%
%   Every two of the list of Players meet, and a lone one meets `engine`.
%   Standings has a row for each, best first, with name(N), points(P), games(G)
%   and more. Options are those of oska_rate/3, for any size, and games/1.

oska_match(Players, Options, Standings) :-
    strip_module(Players, Module, List),
    (   \+ is_list(List)
    ->  refuse(type_error(list, List), 'write oska_match([Player1, Player2], Options, Standings)',
               [])
    ;   List = [Lone]
    ->  All = [Lone, engine]
    ;   All = List
    ),
    matched(Module, All, Options, _, Found, _),
    Standings = Found.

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
    must_be_depth(Depth),
    best_play(all, Board, Side, [depth(Depth)], found(Lines, _, _)),
    print_best(Board, Side, Lines).

%!  oska_trace(+Board, +Side, +Depth) is semidet.
%
%   Search as oska/4 does, and print the moves found, each board scored and each
%   value backed up. Fails if the game is over.

oska_trace(Board, Side, Depth) :-
    must_be_position(Board, Side),
    must_be_depth(Depth),
    print_trace(Board, Side, Depth).
