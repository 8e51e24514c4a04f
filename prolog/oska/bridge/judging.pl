:- module(oska_judging,
          [ course_reply/2              % +Request, -Reply
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../course/playing/matches').
:- use_module('../course/playing/players').
:- use_module('../course/playing/rating').
:- use_module('../course/playing/summaries').
:- use_module('../course/running/session').
:- use_module('../logic/board').
:- use_module(encoding).
:- autoload('../course/check', [check/4]).
:- autoload('../course/marking/kinds', [topic/3]).
:- autoload('../course/marking/points', [must_be_points/1]).
:- autoload('../course/explaining/report', [finding_text/3, report_text/2, unchecked_words/1]).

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
    findall([Name, Meaning, Texts],
            ( topic(_, Name, Meaning), texts(faults, Name, 'FAULT', Report, Texts) ),
            Topics),
    texts(remarks, _, remark, Report, Remarks),
    unchecked_words(Unchecked).
reply(points(Points), []) :-
    must_be_points(Points).
reply(notes(Key), Notes) :-
    program_notes(Key, Notes).
reply(choice(Given, Board, Side, Seed), Reply) :-
    player(Given, Player),
    choice(Player, Board, Side, Seed, Choice),
    ( Choice = failure(Kind, Detail, _) -> Reply = [Kind, Detail] ; Choice = Move-_, move_text(Move, Reply) ).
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

texts(Field, Topic, Label, Report, Texts) :-
    Option =.. [Field, Findings],
    option(Option, Report),
    findall(Text,
            ( member(Finding, Findings),
              memberchk(topic(Topic), Finding),
              finding_text(Label, Finding, Text) ),
            Texts).

player(Given, Player) :-
    (   Given = program(Key, Number, Depth)
    ->  Player = program(oska_session:session(Key, oska_judging:python(Number)), Depth)
    ;   Player = Given
    ).

% Pause, and let Python pass Order to its program with this Number.
python(Number, Order, Reply) :-
    Order =.. Words,
    encoded([Number|Words], Question),
    engine_yield(ask(Question, Given)),
    Reply = Given.
