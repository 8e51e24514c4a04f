:- module(oska_marks,
          [ marked/4,                   % :Program, +Trials, -Blames, -Searches
            works/2,                    % +Request, +Core
            shows/4,                    % +Request, +Core, +Searches, -Topic
            at_stake/2                  % +Require, -Topics
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, member/2, subtract/3, union/3]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module('../../control/edits').
:- use_module('../../logic/rules').
:- use_module(blame).
:- use_module(diagnosis).
:- use_module(judge).
:- use_module(kinds).
:- use_module(mistakes).
:- use_module(models).
:- use_module(questions).

/** <module> From judged answers to the faults that are charged, and the topics that are shown
*/

:- meta_predicate marked(2, +, -, -).

%!  marked(:Program, +Trials, -Blames, -Searches) is det.
%
%   Blames are as in blame.pl, and a Cause may be a mistake too. Searches is
%   `true` if the player was seen to look ahead.

marked(Program, Trials, Blames, Searches) :-
    blamed(Trials, Plain),
    findall(Question-Move, member(trial(Question, [Move], _, _), Trials), Made),
    include(is_choice, Made, All),
    exclude(permits([]), All, Faulty),
    (   memberchk(trial(question(moves, _, _, _), [_, _|_], _, _), Trials)
    ->  AllWrong = Faulty
    ;   exclude(had_no_choice(Trials), Faulty, AllWrong)
    ),
    stored(choice, Stored),
    include(asks(Stored), All, Tests),
    exclude(subsumes_term(question(_, _, _, 1)-_), Tests, Deep),
    length(Deep, Count),
    (   Count >= 20, ( Faulty == [] ; uses_its_depth(Program, Deep, AllWrong) )
    ->  Uses = true
    ;   Uses = false
    ),
    % Wrong moves excuse the choices that may follow from them, but only in a program that does search.
    partition(follows(Plain), AllWrong, Doubtful, Wrong),
    (   Doubtful \== [], Uses == false
    ->  symptoms(Uses, Tests, AllWrong, Causes)
    ;   subtract(Faulty, Wrong, Excused),
        subtract(Tests, Excused, Fair),
        union(Fair, Wrong, Evidence),
        diagnosis(Uses, Evidence, Wrong, call(Program, tick, _), Causes)
    ),
    (   member(cause(_, Mistake, _), Causes), mistake(Mistake, _, _, _), Mistake \== at_most(1)
    ->  Searches = true
    ;   Searches = Uses
    ),
    maplist(choice_blame, Causes, Found),
    exclude(repeats(Plain), Found, New),
    findall(Blame, ( Faulty == [], sees_too_far(All, Blame) ), Remarks),
    append([Plain, New, Remarks], Blames).

% Whatever else is wrong with a search, its answers change with the depth. They must
% change clearly more often than when the very same question is asked again. If it
% breaks ties at random, it counts as searching when three quarters of its moves are right.
uses_its_depth(Program, Deep, Wrong) :-
    spread(60, Deep, Sample),
    changes(Program, Sample, 1, Shallow),
    changes(Program, Sample, same, Again),
    subtract(Sample, Wrong, Right),
    maplist(length, [Sample, Right], [All, Good]),
    ( Shallow >= 3 + 1.4*Again -> true ; Again >= 3, Good >= 0.75*All ).

changes(Program, Choices, NewDepth, Count) :-
    aggregate_all(count,
                  ( member(question(play, Board, Side, Given)-Move, Choices),
                    ( NewDepth == same -> Depth = Given ; Depth = NewDepth ),
                    Question = question(play, Board, Side, Depth),
                    once(call(Program, ask(Question), answer(Result, Notes, _))),
                    \+ judged(Question, Result, Notes, trial(_, [Move], _, _)) ),
                  Count).

% A move generator that never gives a second move, as after a stray cut, leaves the search no choice.
had_no_choice(Trials, question(_, Board, Side, _)-Move) :-
    memberchk(trial(question(moves, Board, Side, _), Listed, _, _), Trials),
    Listed == [Move].

is_choice(question(play, _, _, _)-Move) :-
    Move \== pass.

asks(Questions, Question-_) :-
    ord_memberchk(Question, Questions).

follows(Blames, Question-_) :-
    follows_from(Blames, Question).

repeats(Blames, blame(Kind, _, _)) :-
    memberchk(blame(Kind, _, _), Blames).

% A rule can have two kinds of wrong choice. The simplest case gives its kind to them all.
choice_blame(cause(Rule, Mistake, Cases), blame(Kind, Mistake, Faults)) :-
    maplist(choice_fault(Rule, Mistake), Cases, Faults),
    example(_, Faults, fault(Kind, _, _, _, _)).

choice_fault(Rule, Mistake, Question-Move, fault(Kind, Question, chosen(Move), Good, [After])) :-
    legal(Question, Legal),
    memberchk(Move-After, Legal),
    permitted([], Question, Right),
    findall(Best-Next, ( member(Best-Next, Legal), memberchk(Best, Right) ), Good),
    once(choice_kind(Rule, Mistake, Question, Move-After, Kind)).

choice_kind(6, _, question(_, _, Side, _), Move-After, 'capture-gives-win') :-
    is_jump(Move),
    opponent(Side, Enemy),
    ending(After, Enemy, home).
choice_kind(9, Mistake, _, _, 'too-deep') :-
    memberchk(Mistake, [deeper, twice_as_deep]).
choice_kind(9, _, Question, _, Kind) :-
    ( forced(Question, win) -> Kind = 'missed-forced-win' ; Kind = 'avoidable-loss' ).
choice_kind(Rule, _, _, _, Kind) :-
    memberchk(Rule-Kind,
              [3-'forced-capture', 4-'pass-in-search', 5-'missed-capture-win', 6-'missed-home-win',
               7-'both-home']).

% Looking further makes no move wrong if the program prefers the quickest win, so this is a remark.
sees_too_far(Choices, blame('too-deep', evidence(Detail), [])) :-
    usual_rules,
    stored(trap, All),
    between(1, 3, Depth),
    include(subsumes_term(question(_, _, _, Depth)), All, Traps),
    length(Traps, Count),
    Count >= 10,
    forall(member(Trap, Traps), ( memberchk(Trap-Move, Choices), permitted([deeper], Trap, [Move]) )),
    !,
    format(string(Detail), 'At depth ~d it finds all ~d moves that only a deeper search shows.',
           [Depth, Count]).

%!  works(+Request, +Core) is semidet.
%
%   The function made a legal move in a tenth of the size 4 questions of the
%   Core. What a function gets right by never moving is no evidence.

works(Request, Core) :-
    often(Request, Core, any, made(_)).

%!  shows(+Request, +Core, +Searches, -Topic) is nondet.
%
%   A function that works was seen to handle Topic, if it has no fault there.

shows(Request, Core, _, Topic) :-
    member(Topic-Test-Sign, [1-only(step)-made(step), 2-only(jump)-made(jump), 8-blocked-answered]),
    often(Request, Core, Test, Sign).
shows(moves, Core, _, 4) :-
    often(moves, Core, blocked, answered).
% It declined a capture, unless the rules were edited so that it never may.
shows(Request, Core, _, 3) :-
    include(may_decline(Request), Core, Chances),
    ( Chances == [] -> true ; once(( member(Trial, Chances), sign(made(step), Trial) )) ).
shows(play, Core, _, Topic) :-
    often(play, Core, choice, made(_)),
    member(Topic, [5, 6, 7]).
shows(play, _, true, Topic) :-
    member(Topic, [4, 9]).

may_decline(Request, trial(Question, _, _, _)) :-
    arg(1, Question, Request),
    legal(Question, Legal),
    partition(is_jump, Legal, [_|_], [_|_]).

% At least a tenth of the size 4 questions that pass Test got an answer with this Sign.
often(Request, Core, Test, Sign) :-
    questions(core, Request, Questions),
    aggregate_all(count, ( member(Question, Questions), test(Test, Question) ), All),
    aggregate_all(count,
                  ( member(Trial, Core), Trial = trial(Question, _, _, _), arg(1, Question, Request),
                    test(Test, Question), \+ \+ sign(Sign, Trial) ),
                  Right),
    Right > 0,
    10*Right >= All.

test(Test, Question) :-
    question_size(Question, 4),
    legal(Question, Legal),
    Question = question(_, _, _, Depth),
    (   Test == any -> true
    ;   Test == blocked -> Legal = [pass-_]
    ;   Test == choice -> Depth =:= 1, Legal = [_, _|_]
    ;   Test = only(Type), Legal = [Move-_], functor(Move, Type, _)
    ).

sign(answered, trial(_, _, Faults, _)) :-
    \+ memberchk(fault(_, _, _, _, []), Faults).
sign(made(Type), trial(_, Made, _, _)) :-
    member(Move, Made),
    Move \== pass,
    functor(Move, Type, _).

%!  at_stake(+Require, -Topics) is det.
%
%   Topics carry a point. A move generator alone cannot show those about choosing.

at_stake(Require, Topics) :-
    findall(Topic, ( topic(Topic, _, _), \+ ( Require == movegen, memberchk(Topic, [5, 6, 7, 9]) ) ), Topics).
