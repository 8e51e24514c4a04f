:- module(oska_findings,
          [ finding/3,                  % +Kind, +Fields, -Finding
            note_finding/3,             % +File, +Note, -Finding
            topic_finding/5,            % +About, +Trials, +Counted, ?Topic, -Finding
            slip_finding/3,             % +About, +Trials, -Finding
            with_fields/3,              % +Fields, +Finding0, -Finding
            costing_nothing/3,          % +Reason, +Finding, -Remark
            in_mending_order/2,         % +Faults, -Ordered
            position_count/2            % +Trials, -Count
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../marking/kinds').
:- use_module('../marking/lookahead').
:- use_module('../marking/topics').
:- use_module(examples).
:- use_module(patterns).

/** <module> A finding: one fault or remark, with the simplest example of it

A finding is an option list, with the fields that docs/checking.md lists.
*/

%!  finding(+Kind, +Fields, -Finding) is det.
%
%   Finding has these Fields, and the usual value of each other one.

finding(Kind, Fields, Finding) :-
    once(kind(Kind, Class, Message)),
    ( topic(Class, Name) -> true ; Name = none ),
    with_fields(Fields,
                [ kind(Kind), topic(Name), message(Message), detail(""), board(none), side(none),
                  depth(none), expected([]), got([]), reproduce(none), count(none), asked(none),
                  file(none), cause(none), proof([]), place(none), pattern([]), values([]),
                  checks([]) ],
                Finding).

%!  with_fields(+Fields, +Finding0, -Finding) is det.
%
%   Finding is Finding0 with these Fields in place of its own.

with_fields(Fields, Finding0, Finding) :-
    maplist(field(Fields), Finding0, Finding).

field(Given, Old, Field) :-
    functor(Old, Name, 1),
    functor(Field, Name, 1),
    ( memberchk(Field, Given) -> true ; Field = Old ).

%!  note_finding(+File, +Note, -Finding) is det.
%
%   Finding is about the whole program, and has no example. Note is Kind-Detail.

note_finding(File, Kind-Detail, Finding) :-
    atom_string(Detail, Text),
    finding(Kind, [detail(Text), file(File)], Finding).

%!  topic_finding(+About, +Trials, +Counted, ?Topic, -Finding) is nondet.
%
%   Finding tells of the wrong answers on Topic that are among Counted. About is as
%   in check/4, with offers(Offers) too.

topic_finding(About, Trials, Counted, Topic, Finding) :-
    topic(Topic, Name),
    include(subsumes_term(trial(Topic, _, _, wrong(_, _, _, _), _)), Counted, [One|More]),
    simplest([One|More], Example),
    Example = trial(_, Question, _, wrong(Kind, _, _, _), _),
    include(subsumes_term(trial(Topic, _, _, _, _)), Trials, Own),
    (   memberchk(Example, Own)
    ->  maplist(position_count, [[One|More], [One|Own]], [Count, Asked]),
        findall(Sentence, pattern(Topic, Question, [One|Own], Sentence), Pattern),
        Spread = [count(Count), asked(Asked), pattern(Pattern)]
    ;   Spread = []                     % always_captures/2 took it from another topic
    ),
    usual_causes(Topic, Kind, Question, Checks),
    example_fields(About, Example, Fields),
    append(Spread, [topic(Name), checks(Checks)|Fields], All),
    finding(Kind, All, Finding).

%!  slip_finding(+About, +Trials, -Finding) is nondet.
%
%   Finding tells of one kind of slip in the form of the answers, as the hosts note them.

slip_finding(About, Trials, Finding) :-
    kind(Kind, interface, _),
    Kind \== 'wrong-name',
    findall(trial(interface, Question, Boards, wrong(Kind, Detail, [], []), Notes),
            ( member(trial(_, Question, Boards, _, Notes), Trials), memberchk(Kind-Detail, Notes) ),
            [One|More]),
    simplest([One|More], Example),
    maplist(position_count, [[One|More], Trials], [Count, Asked]),
    example_fields(About, Example, Fields),
    finding(Kind, [count(Count), asked(Asked)|Fields], Finding).

%!  position_count(+Trials, -Count) is det.
%
%   Trials asked about so many different positions. Each depth counts as another.

position_count(Trials, Count) :-
    aggregate_all(count, Board-Side-Depth,
                  ( member(trial(_, question(_, Board, Side, Depth), _, Verdict, _), Trials),
                    Verdict \= unasked(_) ),
                  Count).

% The example is the easiest to follow by hand. No answer at all comes before a wrong one.
simplest(Trials, Example) :-
    map_list_to_pairs(difficulty, Trials, Keyed),
    keysort(Keyed, [_-Example|_]).

difficulty(trial(_, Question, _, wrong(Kind, _, _, _), _), key(Rank, Depth, Size, Moves, Pieces)) :-
    kind(Kind, Class, _),
    once(nth1(Rank, [running, board, choice, interface], Class)),
    Question = question(_, Board, _, Depth),
    length(Board, Size),
    legal(Question, Legal),
    length(Legal, Moves),
    aggregate_all(count, ( member(Row, Board), member(Cell, Row), Cell \== 0 ), Pieces).

%!  costing_nothing(+Reason, +Finding, -Remark) is det.
%
%   Remark is a fault that is excused for this Reason.

costing_nothing(Reason, Finding, Remark) :-
    option(message(Message), Finding),
    format(string(Longer), '~w ~w, so this costs no point.', [Message, Reason]),
    with_fields([message(Longer)], Finding, Remark).

%!  in_mending_order(+Faults, -Ordered) is det.
%
%   First comes what keeps us from asking, and what stops the program running. Then
%   come its moves, the endings, the search, and last any slip in the interface.

in_mending_order(Faults, Ordered) :-
    findall(Rule, added_rule(Rule), Added),
    map_list_to_pairs(urgency(Added), Faults, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Ordered).

urgency(Added, Fault, Stage-Place) :-
    option(kind(Kind), Fault),
    option(topic(Name), Fault),
    topic(Topic, Name),
    kind(Kind, Class, _),
    (   memberchk(Kind, ['not-marked', 'load-error']) -> Stage = 1
    ;   keeps_us_from_asking(Kind, Fault) -> Stage = 2
    ;   Class == running -> Stage = 3
    ;   Stage = 4
    ),
    once(( nth1(Place, [1, 2, Added, 3, running, 8, 6, 5, 7, 9, 4, interface], Each),
           ( Each == Topic ; is_list(Each), memberchk(Topic, Each) ) )).

keeps_us_from_asking('no-functions', _).
keeps_us_from_asking('missing-function', _).
keeps_us_from_asking('printed-answer', Fault) :-
    \+ option(detail(""), Fault).       % the host could not read what was printed
