:- module(oska_marks,
          [ counted_trials/3,           % +Trials, -Counted, -LeftOut
            topic_result/4              % +Topic, +Trials, +Counted, -Result
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module(topics).
:- use_module(wrong_moves).

/** <module> The rule that turns answers into a mark

  1. Each question has one topic, fixed beforehand.
  2. A topic is earned when all its questions are answered rightly.
  3. A question is left out if its tree holds a step or jump that this program was
     seen to get wrong. A topic with too few questions left is `unchecked`.
*/

%!  counted_trials(+Trials, -Counted, -LeftOut) is det.
%
%   The trials that are LeftOut tell nothing about their topic.

counted_trials(Trials, Counted, LeftOut) :-
    wrong_moves(Trials, Wrong),
    ( always_captures(Trials, Capture) -> All = [Capture|Trials] ; All = Trials ),
    partition(is_left_out(Wrong), All, LeftOut, Counted).

is_left_out([Wrong|More], trial(Topic, Question, _, Verdict, _)) :-
    \+ is_move_topic(Topic),
    Topic \== running,
    (   Topic == 3,
        Verdict = wrong(Kind, _, _, _),
        \+ memberchk(Kind, ['forced-capture', 'chained-jump'])
    ->  true                            % rule 3 needs evidence of its own
    ;   holds_a_wrong_move([Wrong|More], Question)
    ).

%!  topic_result(+Topic, +Trials, +Counted, -Result) is det.
%
%   Result is `earned`, `lost` or `unchecked`.

topic_result(Topic, Trials, Counted, Result) :-
    (   memberchk(trial(Topic, _, _, wrong(_, _, _, _), _), Counted)
    ->  Result = lost
    ;   memberchk(trial(Topic, _, _, right, _), Counted),
        \+ memberchk(trial(Topic, _, _, unasked(_), _), Counted),
        forall(member(Side, [w, b]),
               enough_left(trial(Topic, question(_, _, Side, _), _, _, _), Trials, Counted))
    ->  Result = earned
    ;   Result = unchecked
    ).

% A bug that spoils half of one side's answers would show on six of them 98 times in 100.
enough_left(Trial, Trials, Counted) :-
    aggregate_all(count, member(Trial, Trials), All),
    aggregate_all(count, member(Trial, Counted), Left),
    Left >= min(6, All).
