:- module(oska_checker,
          [ check/4,                    % :Program, +About, +Options, -Report
            topics_at_stake/2           % +Require, -Topics
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../engine/edits').
:- use_module(explaining/causes).
:- use_module(explaining/findings).
:- use_module(explaining/remarks).
:- use_module(marking/asking).
:- use_module(marking/judge).
:- use_module(marking/marks).
:- use_module(marking/points).
:- use_module(marking/questions).
:- use_module(marking/topics).

/** <module> Check one program against the specification

Wherever the program runs, running/session.pl makes it a closure, with these calls:

    | call(Program, load, Reply)          | loaded(Offers, Notes) or failure(Kind, Detail) |
    | call(Program, ask(Question), Reply) | answer(Result, Notes, Seconds)                 |
    | call(Program, watch(Question), R)   | The same, with a host's record among the Notes |
    | call(Program, again(Question), R)   | The same, for a Prolog player's second answer  |
    | call(Program, version, Version)     | The Python or Prolog that runs it, or `none`   |
    | call(Program, restart, Fresh)       | `true` if the next question gets a fresh start |

An offer is offer(Request, Name, File). A Result is boards(Boards),
failure(Kind, Detail) or `not_offered`, and a note is Kind-Detail.
*/

:- meta_predicate check(2, +, +, -).

%!  check(:Program, +About, +Options, -Report) is det.
%
%   About begins with the program's name/1, path/1 and language/1. It also has its
%   main file/1, its command/1, and wanted(Pairs) with a Request-Name for each
%   function. This project's own files have ours(true). Options are timeout/1,
%   require/1 and points/1.

check(Program, About, Options, Report) :-
    must_be_usable,
    option(require(Require), Options, none),
    option(points(Points), Options, []),
    must_be_points(Points),
    topics_at_stake(Require, Topics),
    call(Program, load, Loaded),
    (   Loaded = failure(Kind, Detail)
    ->  option(file(File), About),
        note_finding(File, Kind-Detail, Finding),
        Found = found([Finding], [], [], [], [])
    ;   examined(Program, About, Options, Topics, Loaded, Found)
    ),
    call(Program, version, Version),
    report(About, Version, Points, Topics, Found, Report).

%!  topics_at_stake(+Require, -Topics) is det.
%
%   Topics make up the full mark. A move generator has no questions on choosing, and
%   an edited game may have none on a rule that never decides in it.

topics_at_stake(Require, [interface|Topics]) :-
    ( Require == movegen -> Part = moves_alone ; Part = play ),
    questions(Part, Questions),
    findall(Topic, ( topic(Topic, _), memberchk(asked(Topic, _, _), Questions) ), Topics).

examined(Program, About0, Options, Topics, loaded(Offered, _),
         found(Faults, Remarks, Passed, Offers, All)) :-
    option(require(Require), Options, none),
    trials(Program, Offered, Options, Plays, Moves),
    append(Plays, Moves, All),
    ( is_spare(Require, Plays, Moves) -> Asked = Plays, Spare = Moves ; Asked = All, Spare = [] ),
    call(Program, load, loaded(Offers, Notes)),
    append(About0, [offers(Offers)], About),
    maplist(excused(About), Asked, Trials),
    counted_trials(Trials, Counted, LeftOut),
    findall(Topic, ( member(Topic, Topics), is_passed(Topic, Trials, Counted) ), Passed),
    findall(Finding,
            (   member(Topic, Topics), topic_finding(About, Trials, Counted, Topic, Finding)
            ;   slip_finding(About, Trials, Finding)
            ;   program_finding(About, Require, Notes, Trials-LeftOut, Finding)
            ;   second_answer(Program, About, Trials, Finding)
            ),
            Findings),
    partition(is_fault, Findings, Unordered, Plain),
    in_mending_order(Unordered, Ordered),
    (   Ordered = [First|Others]
    ->  watched(Program, About, First, Seen), Faults = [Seen|Others]
    ;   Faults = []
    ),
    findall(Remark, free_fault(About, Asked, Spare, Remark), Free),
    append(Free, Plain, Remarks).

trials(Program, Offers, Options, Plays, Moves) :-
    option(require(Require), Options, none),
    option(timeout(Limit), Options, 5),
    time_for_all(Limit, Seconds),
    (   Require \== movegen, memberchk(offer(play, _, _), Offers)
    ->  questions(play, Choices),
        ask_questions(Program, Choices, Plays, Seconds, Left)
    ;   Plays = [], Left = Seconds
    ),
    (   memberchk(offer(moves, _, _), Offers)
    ->  ( Plays == [], memberchk(Require, [none, movegen]) -> Part = moves_alone ; Part = moves ),
        questions(Part, Questions),
        ask_questions(Program, Questions, Moves, Left, _)
    ;   Moves = []
    ).

% Beside a player that moves, a move generator costs nothing if only the player is required.
% If nothing is required, one that never gives a legal move may be a private helper.
is_spare(Require, Plays, Moves) :-
    ever_moves(Plays),
    ( Require == player -> true ; Require == none, \+ ever_moves(Moves) ).

ever_moves(Trials) :-
    once(( member(Trial, Trials), made_move(Trial, _) )).

% The 2004 course, which set the usual game in Prolog, never stated rule 7.
need_not_know_rule_7(About) :-
    option(language(prolog), About),
    usual_rules.

excused(About, Trial0, Trial) :-
    (   need_not_know_rule_7(About),
        Trial0 = trial(7, Question, Boards, wrong('both-home', _, _, _), Notes)
    ->  Trial = trial(7, Question, Boards, right, Notes)
    ;   Trial = Trial0
    ).

% The interface has no questions of its own, since it shows in every answer.
is_passed(Topic, Trials, Counted) :-
    ( memberchk(Topic, [interface, running]) -> works(Trials) ; true ),
    ( Topic == interface -> true ; topic_result(Topic, Trials, Counted, earned) ).

% A program that ignores its board can be right by chance, but not once in a hundred times.
works(Trials) :-
    include(is_right_move, Trials, Right),
    maplist(length, [Right, Trials], [Count, All]),
    Count > All/100.

is_right_move(Trial) :-
    Trial = trial(_, _, _, right, _),
    once(made_move(Trial, _)).

is_fault(Finding) :-
    \+ option(topic(none), Finding).

% These would be faults, but cost nothing.
free_fault(About, Asked, _, Remark) :-
    need_not_know_rule_7(About),
    include(subsumes_term(trial(7, _, _, wrong('both-home', _, _, _), _)), Asked, [Wrong|More]),
    counted_trials(Asked, Counted, _),
    include(in([Wrong|More]), Counted, Excused),
    topic_finding(About, Asked, Excused, 7, Finding),
    costing_nothing("The 2004 course did not state rule 7", Finding, Remark).
free_fault(About, _, Spare, Remark) :-
    counted_trials(Spare, Counted, _),
    once((   topic_finding(About, Spare, Counted, _, Finding)
         ;   slip_finding(About, Spare, Finding)
         )),
    costing_nothing("The move generator is not required", Finding, Remark).

in(Trials, Trial) :-
    memberchk(Trial, Trials).

report(About, Version, Points, Topics, found(Faults, Remarks, Passed, Offers, Trials), Report) :-
    findall(Name-Result,
            ( member(Topic, Topics),
              topic(Topic, Name),
              (   member(Fault, Faults),
                  option(topic(Name), Fault),
                  \+ option(kind('not-marked'), Fault)
              ->  Result = lost
              ;   ( memberchk(Topic, Passed) -> Result = earned ; Result = unchecked )
              ) ),
            Results),
    findall(Name, member(Name-earned, Results), Earned),
    findall(Name, member(Name-unchecked, Results), Unchecked),
    findall(Name, member(Name-_, Results), Names),
    worth(Points, Names, Most),
    ( memberchk([kind('not-marked')|_], Faults) -> Score = none ; worth(Points, Earned, Score) ),
    findall(Name-Worth, ( member(Name, Names), worth(Points, [Name], Worth) ), Worths),
    ( Points == [] -> Weighted = [] ; Weighted = [points(Worths)] ),
    ( Faults == [] -> Faultless = true ; Faultless = false ),
    position_count(Trials, Positions),
    findall(Field, file_field(Offers, Field), Files),
    About = [Named, Path, Language|_],
    Report = [ Named, Path, Language, faults(Faults), remarks(Remarks), unchecked(Unchecked),
               positions(Positions), earned(Earned), max_score(Most), files(Files),
               passed(Faultless), score(Score), version(Version) | Weighted ].

file_field(Offers, Field) :-
    member(offer(Request, _, File), Offers),
    File \== none,
    memberchk(Request-Field, [play-player(File), moves-movegen(File)]).
