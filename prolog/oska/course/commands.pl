:- module(oska_commands,
          [ checked/3,                  % :Program, +Options, -Report
            rated/5,                    % +Context, +Players, +Options, -Settings, -Ratings
            matched/6  % +Context, +Players, +Options, -Settings, -Standings, -Games
          ]).
:- set_module(base(system)).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3]).
:- use_module(library(option), [merge_options/3, option/2]).
:- use_module('../input/options').
:- use_module('../input/refusal').
:- use_module(check).
:- use_module(playing/lineup).
:- use_module(playing/matches).
:- use_module(playing/rating).
:- use_module(playing/summaries).
:- use_module(running/programs).
:- use_module(stored).

/** <module> Run a check, a rating or a match inside swipl, with progress and Ctrl-C
*/

:- meta_predicate checked(:, +, -), with_students(0), or_if_stopped(0, 0).
:- public on_interrupt/1, counted/3.

%!  checked(:Program, +Options, -Report) is det.
%
%   As oska_check/3.

checked(Spec, Options, Report) :-
    must_be_options([require, timeout, player_name, movegen_name, points], Options),
    with_students(( program(Spec, check, Options, Program, About),
                    check(counted(Program), About, Options, Report) )).

counted(Program, Call, Reply) :-
    ( Call = ask(_) -> tick ; true ),
    call(Program, Call, Reply).

%!  rated(+Context, +Players, +Options, -Settings, -Ratings) is det.
%
%   Ratings are those of the Players that the module Context names. Settings are
%   the Options with their defaults.

rated(Context, Specs, Options, Settings, Ratings) :-
    settings([], Options, Settings),
    option(size(Size), Settings),
    option(depth(Depth), Settings),
    rated_positions(Size, _),
    gensym(run, Run),
    with_students(( lineup(Context, Specs, Settings, Names, Players),
                    or_if_stopped(forall(nth0(N, [engine([depth(Depth)])|Players], Player),
                                         rate_player(Run-N, Player, [w, b], Settings, tick)),
                                  ( ratings(Run, Names, Settings, SoFar),
                                    print_ratings(SoFar, Settings) )) )),
    ratings(Run, Names, Settings, Ratings).

%!  matched(+Context, +Players, +Options, -Settings, -Standings, -Games) is det.
%
%   As rated/5, for a match between every two of Players.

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

% Meanwhile Ctrl-C aborts, which no catch/3 in a student's program can undo.
with_students(Goal) :-
    forget,
    flag(oska_ticks, _, 0),
    setup_call_cleanup(on_signal(int, Usual, oska_commands:on_interrupt),
                       with_programs(Goal),
                       ( on_signal(int, _, Usual), show_progress('~t~20|', []) )).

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
