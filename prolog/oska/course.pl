:- module(oska_course,
          [ oska_check/1,               % :Program
            oska_check/2,               % :Program, +Options
            oska_check/3,               % :Program, +Options, -Report
            oska_rate/1,                % :Player
            oska_rate/2,                % :Player, +Options
            oska_rate/3,                % :Player, +Options, -Rating
            oska_match/2,               % :Player1, :Player2
            oska_match/3                % :Players, +Options, -Standings
          ]).
:- reexport(common).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3]).
:- use_module(library(option), [merge_options/3, option/2]).
:- use_module(course/check).
:- use_module(course/playing/lineup).
:- use_module(course/playing/matches).
:- use_module(course/stored).
:- use_module(course/running/programs).
:- use_module(course/playing/rating).
:- use_module(course/explaining/report).
:- use_module(course/playing/summaries).
:- use_module(input/options).
:- use_module(input/refusal).

/** <module> Check, rate and match your own Oska program

    ?- oska_check('mine.pl').
    ?- oska_rate(['mine.pl', evaluator(evaluate)]).
    ?- oska_match(oska, engine).

A Program is a file, or the name of a loaded predicate like oska/4. A Player is
a Program, a file that defines only evaluate/3, evaluator(Pred), `engine`,
`random` or `perfect`. Player:5 gives it a depth of its own.

A file runs in a swipl of its own. A loaded predicate is called in this one.

This module exports no name that a student defines, so it loads beside your own
oska/4. Ctrl-C stops each of these, and a rating or match prints what it has.
*/

:- meta_predicate
    oska_check(:), oska_check(:, +), oska_check(:, +, -),
    with_students(0), or_if_stopped(0, 0).
% As a meta-argument, mine:2 would be read as 2 in a module named mine, and the caller's module be lost.
:- module_transparent oska_rate/1, oska_rate/2, oska_rate/3, oska_match/2, oska_match/3.
:- public on_interrupt/1, counted/3.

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

oska_check(Spec, Options, Report) :-
    must_be_options([require, timeout, player_name, movegen_name, points], Options),
    with_students(( program(Spec, check, Options, Program, About),
                    check(counted(Program), About, Options, Found) )),
    Report = Found.

counted(Program, Call, Reply) :-
    ( Call = ask(_) -> tick ; true ),
    call(Program, Call, Reply).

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
%   Rating has score(S), from 0 to 1, and the other fields that docs/players.md
%   lists. For a list of players it is a list of ratings, best first. Options
%   are size/1 (4, 5 or 6), depth/1, seed/1, timeout/1 and player_name/1.

oska_rate(Player, Options, Rating) :-
    context_module(Context),
    rated(Context, Player, Options, _, Ratings),
    ( strip_module(Player, _, [_|_]) -> Rating = Ratings ; [Rating] = Ratings ).

rated(Context, Specs, Options, Settings, Ratings) :-
    settings([], Options, Settings),
    option(size(Size), Settings),
    option(depth(Depth), Settings),
    rated_positions(Size, _),
    gensym(run, Run),
    with_students(( lineup(Context, Specs, Settings, Names, Players),
                    or_if_stopped(forall(nth0(N, [engine([depth(Depth)])|Players], Player),
                                         rate_player(Run-N, Player, [w, b], Settings, tick)),
                                  ( ratings(Run, Names, Settings, SoFar), print_ratings(SoFar, Settings) )) )),
    ratings(Run, Names, Settings, Ratings).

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
    ->  refuse(type_error(list, List), 'write oska_match([Player1, Player2], Options, Standings)', [])
    ;   List = [Lone]
    ->  All = [Lone, engine]
    ;   All = List
    ),
    matched(Module, All, Options, _, Found, _),
    Standings = Found.

matched(Context, Specs, Options, Settings, Standings, Games) :-
    settings([games], Options, Given),
    with_students(( lineup(Context, Specs, Given, Names, Players),
                    played(Names, Players, Given, Settings, Standings, Games) )).

played(Names, Players, Given, Settings, Standings, Games) :-
    length(Players, Count),
    schedule(Count, Given, Pairings),
    length(Pairings, Scheduled),
    Settings = [scheduled(Scheduled)|Given],
    gensym(run, Run),
    or_if_stopped(forall(( member(Pairing, Pairings), Pairing = [_, W, B, _],
                           nth1(W, Players, White), nth1(B, Players, Black) ),
                         ( play_game(Run, Pairing, [White, Black], Settings), tick )),
                  ( results(Run, Names, SoFar, Finished), print_match(SoFar, Finished, Settings) )),
    results(Run, Names, Standings, Games).

settings(More, Options, Settings) :-
    must_be_options([size, depth, seed, timeout, player_name|More], Options),
    merge_options(Options, [size(4), depth(3), seed(0), timeout(5), games(20)], Settings).

% Meanwhile Ctrl-C aborts, which no catch/3 in a student's program can undo. An error is caught
% and thrown again, since the toplevel would otherwise start the debugger in our cleaning up.
with_students(Goal) :-
    forget,
    flag(oska_ticks, _, 0),
    catch(setup_call_cleanup(on_signal(int, Usual, oska_course:on_interrupt),
                             with_programs(Goal),
                             ( on_signal(int, _, Usual), show_progress('~t~20|', []) )),
          error(Formal, Context),
          throw(error(Formal, Context))).

or_if_stopped(Goal, Stopped) :-
    catch(Goal, Ball, ( ( interruption(Ball) -> call(Stopped) ; true ), throw(Ball) )).

on_interrupt(_) :-
    abort.

tick :-
    flag(oska_ticks, Done, Done + 1),
    show_progress('~D done', [Done]).

show_progress(Format, Arguments) :-
    (   stream_property(user_error, tty(true))
    ->  format(string(Text), Format, Arguments),
        format(user_error, '~w\r', [Text])
    ;   true
    ).
