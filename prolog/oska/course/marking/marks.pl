:- module(oska_marks,
          [ verdicts/4,                 % +Trials, +Options, -Verdicts, -Mistake
            works/2                     % +Request, +Trials
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(option), [option/2]).
:- use_module(fitting).
:- use_module(judge).
:- use_module(kinds).
:- use_module(models).
:- use_module(questions).
:- use_module(wrong_moves).

/** <module> The rule that turns answers into a mark

The topics are judged one after another, in the order below.

  1. A topic is lost if it has a wrong answer that cannot be set aside.
  2. A wrong answer is set aside if its tree holds a move that this program was
     seen to get wrong, or if it touches a rule that has not been earned.
  3. Otherwise the topic is earned, if enough of its own questions were answered
     rightly. If some were wrong, a right answer counts only if no excuse would cover it.
  4. If one known mistake explains all the choices, they cost only its topic.

A verdict is verdict(Topic, Result, Faults, Aside). Result is `earned`, `lost` or
`unchecked`, and Aside has the excuse for each answer that was set aside.
*/

% Moves come first, since every search rests on them. Rules 9 and 4 show only through an ending.
order([1, 2, 3, running, interface, 8, 6, 5, 7, 9, 4]).

% A bug that spoils a quarter of a topic's answers would show on 12 of them 97 times in 100.
% Edited rules may leave a topic fewer than 36 questions, and then a third of them is enough.
enough(Right, All) :-
    Right >= min(12, All/3).

% A function that makes a legal move on fewer than one board in ten is right only by luck.
least_share_of_moves(0.1).

%!  verdicts(+Trials, +Options, -Verdicts, -Mistake) is det.
%
%   Verdicts has one for each topic. Mistake is Topic-Name if one known mistake
%   explains the choices, where Name may be `none`, and is otherwise `none`.
%   The options are player(Wanted), which is `true` if only a player can show
%   rules 4 and 8, and ignored(Rules), which no mistake needs to explain.

verdicts(Asked, Options, Verdicts, Mistake) :-
    deep_captures(Asked, Trials),
    findall(Fault, fault(Trials, Fault), Faults),
    findall(Request, ( member(Request, [moves, play]), works(Request, Trials) ), Working),
    option(player(Wanted), Options),
    order(Topics),
    foldl(verdict(paper(Trials, Faults, Working, Wanted)), Topics, []-[], Reversed-Wrong),
    reverse(Reversed, Plain),
    option(ignored(Ignored), Options),
    (   one_mistake(Asked, Wrong, Ignored, Topic-Name, Choices, Shown)
    ->  Mistake = Topic-Name,
        maplist(under_mistake(Topic, Choices, Shown), Plain, Verdicts)
    ;   Mistake = none,
        Verdicts = Plain
    ).

% A program that lacks rule 5 may still take a last piece, because its evaluator likes captures. The lack
% then shows only in the deep searches that test rule 9. So if every wrong answer on rule 9 ends with the
% capture of a last piece, those answers count under rule 5.
deep_captures(Asked, Trials) :-
    findall(Fault, fault(Asked, Fault), Faults),
    wrong_moves(Faults, Wrong),
    (   member(Trial, Asked), breaks_rule_9(Wrong, Trial, Question, _), \+ ends_by_capture(Question)
    ->  Trials = Asked
    ;   maplist(under_rule_5(Wrong), Asked, Trials)
    ).

breaks_rule_9(Wrong, trial(Question, 9, [Move], [fault(_, _, chosen(_), _, _)], _), Question, Move) :-
    \+ holds_a_wrong_move(Wrong, Question).

under_rule_5(Wrong, Asked, Trial) :-
    (   breaks_rule_9(Wrong, Asked, Question, Move)
    ->  choice_fault(5, none, Question, Move, Fault),
        arg(5, Asked, Notes),
        Trial = trial(Question, 5, [Move], [Fault], Notes)
    ;   Trial = Asked
    ).

ends_by_capture(Question) :-
    touched(Question, Rules),
    memberchk(5, Rules).

fault(Trials, Fault) :-
    member(trial(_, _, _, Faults, _), Trials),
    member(Fault, Faults).
% A player that captures whenever it can, even where that is wrong, breaks rule 3.
fault(Trials, fault('forced-capture', Question, chosen(Move), Good, Got)) :-
    \+ ( member(trial(Asked, _, [Made], _, _), Trials), arg(1, Asked, play),
         \+ is_jump(Made), may_capture_or_not(Asked) ),
    member(trial(Question, _, _, [fault(_, _, chosen(Move), Good, Got)], _), Trials),
    \+ include(is_jump, Good, Good).

may_capture_or_not(Question) :-
    legal(Question, Legal),
    partition(is_jump, Legal, [_|_], [_|_]).

% Judge one more topic. Paper is paper(Trials, Faults, WorkingFunctions, PlayerWanted). The state has the
% verdicts so far, and the wrong moves that they found. A wrong step does not excuse a wrong jump, so
% rule 2 is judged without those moves.
verdict(Paper, Topic, Earlier-Wrong0, [verdict(Topic, Result, Counted, Aside)|Earlier]-Wrong1) :-
    Paper = paper(_, Faults, _, _),
    ( Topic == 2 -> Wrong = [] ; Wrong = Wrong0 ),
    findall(Other, is_lost(Topic, Earlier, Other), Lost),
    include(charged_to(Topic), Faults, Own),
    findall(Fault-Excuse,
            ( member(Fault, Own), ( excuse(Topic, Wrong, Lost, Fault, Found) -> Excuse = Found ; Excuse = none ) ),
            Pairs),
    findall(Fault, member(Fault-none, Pairs), Counted),
    findall(Excuse, ( member(_-Excuse, Pairs), Excuse \== none ), Aside),
    wrong_moves(Counted, More),
    append(Wrong0, More, Wrong1),
    (   Counted \== []
    ->  Result = lost
    ;   shown(Paper, Topic, Wrong, Lost)
    ->  Result = earned
    ;   Result = unchecked
    ).

% Of the faults under rule 3, only compulsory captures change every tree that has a jump.
is_lost(Topic, Earlier, Other) :-
    member(verdict(Other, Result, Faults, _), Earlier),
    Result \== earned,
    ( Other == 3, choice_topic(Topic) -> memberchk(fault('forced-capture', _, _, _, _), Faults) ; true ).

charged_to(Topic, Fault) :-
    arg(1, Fault, Kind),
    kind(Kind, Topic, _).

% Excuse is `move`, or the topic that the answer touches.
excuse(Topic, Wrong, Lost, fault(_, Question, Detail, _, _), Excuse) :-
    (   holds_a_wrong_move(Wrong, Question)
    ->  Excuse = move
    ;   rests_on(Topic, Question, Detail, Excuse), memberchk(Excuse, Lost)
    ).

% The answer can be right only if the program has Rule right too.
% A choice needs every rule that comes up in its tree, and one on rule 4 also needs a right search.
rests_on(Topic, Question, chosen(_), Rule) :-
    touched(Question, Rules),
    ( member(Rule, Rules) ; Topic == 4, Rule = 9 ).
% A crash at a blocked side tells nothing about passing if the program crashes elsewhere too.
rests_on(Topic, Question, failed(Other, _), Rule) :-
    memberchk(Topic, [4, 8]),
    ( Rule = Other ; is_blocked(Question), Rule = 8 ).
% A program that answers with the board after several plies (rule 3) seems to move the enemy when it is blocked.
rests_on(8, question(_, _, _, Depth), _, 3) :-
    Depth > 1.

% Some function that works answered enough of the topic's own questions rightly. A player can show any
% topic. A move generator shows rules 1 to 3, and where there is no player, passing, the interface and running.
shown(paper(Trials, _, Working, Wanted), Topic, Wrong, Lost) :-
    member(Request, Working),
    once(( Request == play ; memberchk(Topic, [1, 2, 3]) ; memberchk(Topic-Wanted, [4-false, 8-false])
         ; memberchk(Topic, [interface, running]), \+ memberchk(trial(question(play, _, _, _), _, _, _, _), Trials) )),
    questions(core, Request, Core),
    aggregate_all(count, ( member(Label-_, Core), tests(Request, Label, Topic) ), All),
    include(is_own(Request, Topic), Trials, Own),
    partition(is_right(Topic), Own, Right, Others),
    ( Others == [] -> Left = Right ; exclude(could_be_set_aside(Topic, Wrong, Lost), Right, Left) ),
    length(Left, Count),
    enough(Count, All),
    \+ hides_a_whole_kind(Wrong, Right, Others),
    !.

% For some side and depth no choice was right, and a wrong move was the excuse. A bug that shows only
% there would then go unseen, so the topic cannot be earned.
hides_a_whole_kind(Wrong, Right, Others) :-
    member(trial(Question, _, _, [fault(_, _, chosen(_), _, _)], _), Others),
    Question = question(_, _, Side, Depth),
    \+ memberchk(trial(question(_, _, Side, Depth), _, _, _, _), Right),
    holds_a_wrong_move(Wrong, Question).

is_own(Request, Topic, trial(question(Request, _, _, _), Label, _, _, _)) :-
    tests(Request, Label, Topic).

% Every question tests the interface and running. A move generator shows rule 4 on a blocked side.
tests(Request, Label, Topic) :-
    once(( Label == Topic ; memberchk(Topic, [interface, running]) ; Request-Label-Topic == moves-8-4 )).

is_right(Topic, trial(_, _, Made, Faults, _)) :-
    (   memberchk(Topic, [interface, running])
    ->  \+ ( member(Fault, Faults), charged_to(Topic, Fault) )
    ;   choice_topic(Topic), Made = [_]
    ->  \+ memberchk(fault(_, _, chosen(_), _, _), Faults)
    ;   Faults == []
    ).

could_be_set_aside(Topic, Wrong, Lost, trial(Question, _, _, _, _)) :-
    ( choice_topic(Topic), arg(1, Question, play) -> Detail = chosen(_) ; Detail = "" ),
    excuse(Topic, Wrong, Lost, fault(_, Question, Detail, _, _), _).

% All the wrong Choices go to the mistake's Topic. The Shown topics were handled as the mistake allows.
under_mistake(Topic, Choices, Shown, verdict(Own, Plain, Faults0, Aside0), verdict(Own, Result, Faults, Aside)) :-
    (   ( choice_topic(Own) ; Own == Topic )
    ->  exclude(subsumes_term(fault(_, _, chosen(_), _, _)), Faults0, Others),
        ( Own == Topic -> append(Choices, Others, Faults) ; Faults = Others ),
        include(==(move), Aside0, Aside),
        (   Faults \== [] -> Result = lost
        ;   ( Plain == earned ; memberchk(Own, Shown) ) -> Result = earned
        ;   Result = unchecked
        )
    ;   Result = Plain, Faults = Faults0, Aside = Aside0
    ).

%!  works(+Request, +Trials) is semidet.
%
%   The function often makes a legal move. What it gets right by never moving is no evidence.

works(Request, Trials) :-
    findall(Made, member(trial(question(Request, _, _, _), _, Made, _, _), Trials), Answers),
    aggregate_all(count, ( member([Move|_], Answers), Move \== pass ), Moves),
    length(Answers, All),
    least_share_of_moves(Share),
    Moves > Share*All.
