:- module(oska_requests,
          [ course_reply/2              % +Request, -Reply
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(library(option), [option/2]).
:- use_module('../logic/board').
:- use_module(playing/matches).
:- use_module(playing/players).
:- use_module(playing/rating).
:- use_module(playing/summaries).
:- use_module(running/calling).
:- autoload('checking/check', [check/4]).
:- autoload('checking/kinds', [topic/3]).
:- autoload('checking/report', [finding_text/3, report_text/2, unchecked_words/1]).

/** <module> What Python asks of the checker, the rating and the referee

Python runs the students' programs. To Prolog, python(Number) is one of them, as
check.pl describes, and each call of it yields to Python.
*/

:- public python/3.

%!  course_reply(+Request, -Reply) is det.
%
%   Reply is a term whose text is JSON, as in bridge.pl.

course_reply(Request, Reply) :-
    once(reply(Request, Term)),
    json(Term, Reply).

reply(check(About, Options), [Report, Letter, Topics, Remarks, Unchecked]) :-
    check(python(0), About, Options, Report),
    report_text(Report, Letter),
    findall([Name, Meaning, Texts],
            ( topic(_, Name, Meaning), texts(faults, Name, 'FAULT', Report, Texts) ),
            Topics),
    texts(remarks, _, remark, Report, Remarks),
    unchecked_words(Unchecked).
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
    (   Given = program(Number, Depth)
    ->  Player = program(oska_requests:python(Number), Depth)
    ;   Player = Given
    ).

python(Number, Call, Reply) :-
    (   Call = ask(question(Request, Board, Side, Depth))
    ->  board_text(Board, Text),
        maplist(atom_string, [Request, Text, Side], [R, T, S]),
        Words = ["ask", R, T, S, Depth]
    ;   atom_string(Call, Word),
        Words = [Word]
    ),
    engine_yield(ask([Number|Words], Given)),
    Reply = Given.

% An option list becomes an object, and a board its text. Prolog and JSON escape
% some characters differently, so a text that has any of those goes as its codes.
json(Term, JSON) :-
    (   ( number(Term) ; Term == [] ; Term == true ; Term == false )
    ->  JSON = Term
    ;   Term == none
    ->  JSON = null
    ;   atomic(Term)
    ->  string_codes(Term, Codes),
        (   forall(member(Code, Codes), ( between(32, 126, Code), Code =\= 0'\' ))
        ->  atom_string(Term, JSON)
        ;   JSON = {"codes":Codes}
        )
    ;   Term = [[Cell, _, _|_], [_, _|_]|_], memberchk(Cell, [w, b, 0])
    ->  board_text(Term, Text),
        atom_string(Text, JSON)
    ;   maplist(member_json, Term, Listed), reverse(Listed, [First|Others])
    ->  foldl(joined, Others, First, Members),
        JSON = {Members}
    ;   maplist(json, Term, JSON)
    ).

member_json(Option, Key:JSON) :-
    compound(Option),
    Option =.. [Name, Value],
    atom_string(Name, Key),
    (   Name == against
    ->  findall([Other, Points], member(Other-Points, Value), Pairs),
        json(Pairs, JSON)
    ;   json(Value, JSON)
    ).

joined(Member, Members, (Member, Members)).
