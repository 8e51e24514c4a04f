:- module(oska_judging,
          [ course_reply/2              % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../course/playing/matches').
:- use_module('../course/playing/players').
:- use_module('../course/playing/rating').
:- use_module('../course/playing/summaries').
:- use_module('../course/running/session').
:- use_module('../logic/board').
:- use_module(encoding).
:- autoload('../course/check', [check/4]).
:- autoload('../course/marking/points', [must_be_points/1]).
:- autoload('../course/marking/topics', [rule_words/2, topic/2, topic_words/2]).
:- autoload('../course/explaining/report',
            [finding_text/2, note_lines/2, remark_lines/2, report_text/2, unchecked_words/1]).

/** <module> What Python asks of the checker, the rating and the referee

Python runs the students' programs. To Prolog, python(Number) is the link to one
of them, as session.pl describes, and each call of it yields to Python.
*/

:- public python/3.

%!  course_reply(+Request, -Reply) is det.
%
%   Reply answers Request, and is ready to be encoded.

course_reply(Request, Reply) :-
    once(reply(Request, Reply)).

reply(check(Key, About, Options), [Report, Letter, Topics, Remarks, Unchecked]) :-
    call_cleanup(check(session(Key, python(0)), About, Options, Report), end_session(Key)),
    report_text(Report, Letter),
    findall(Fields, topic_fields(Report, Fields), Topics),
    note_lines(Report, Notes),
    remark_lines(Report, Lines),
    append(Notes, Lines, Remarks),
    unchecked_words(Unchecked).
reply(points(Points), []) :-
    must_be_points(Points).
reply(notes(Key), Notes) :-
    program_notes(Key, Notes).
reply(choice(Given, Board, Side, Seed), Reply) :-
    player(Given, Player),
    choice(Player, Board, Side, Seed, Choice),
    (   Choice = failure(Kind, Detail, _)
    ->  Reply = [Kind, Detail]
    ;   Choice = Move-_, move_text(Move, Reply)
    ).
reply(rated_positions(Size), Count) :-
    rated_positions(Size, Positions),
    length(Positions, Count).
reply(rate(Run, Number, Given, Sides, Options), []) :-
    player(Given, Player),
    rate_player(Run-Number, Player, Sides, Options, python(0, tick, _)).
reply(ratings(Run, Names, Options), [Ratings, Text]) :-
    ratings(Run, Names, Options, Ratings),
    with_output_to(string(Text), print_ratings(Ratings, Options)).
reply(schedule(Count, Options), Pairings) :-
    schedule(Count, Options, Pairings).
reply(play(Run, Pairing, Given, Options), []) :-
    maplist(player, Given, Players),
    play_game(Run, Pairing, Players, Options).
reply(results(Run, Names, Options), [Standings, Games, Text]) :-
    results(Run, Names, Standings, Games),
    with_output_to(string(Text), print_match(Standings, Games, Options)).

topic_fields(Report, [Name, Meaning, Texts]) :-
    topic(Topic, Name),
    topic_words(Topic, Words),
    (   rule_words(Topic, Rule)
    ->  atomic_list_concat([Words, ' The rule: ', Rule], Meaning)
    ;   Meaning = Words
    ),
    option(faults(Faults), Report),
    findall(Text,
            ( member(Fault, Faults), option(topic(Name), Fault), finding_text(Fault, Text) ),
            Texts).

player(Given, Player) :-
    (   Given = program(Key, Number, Depth)
    ->  Player = program(oska_session:session(Key, oska_judging:python(Number)), Depth)
    ;   Player = Given
    ).

% Pause, and let Python pass Order to its program with this Number.
python(Number, Order, Reply) :-
    (   Order = ask(Line)               % This has only our own words, and comes thousands of times.
    ->  atomics_to_string(['[', Number, ',"ask","', Line, '"]'], Question)
    ;   Order =.. Words,
        encoded([Number|Words], Question)
    ),
    engine_yield(ask(Question, Given)),
    Reply = Given.
