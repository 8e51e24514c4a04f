:- module(oska_asking,
          [ ask_questions/5             % :Program, +Request, +Options, -Core, -Rest
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- use_module(judge).
:- use_module(models).
:- use_module(questions).

/** <module> Put the questions to one function of a running program
*/

:- meta_predicate ask_questions(2, +, +, -, -).

%!  ask_questions(:Program, +Request, +Options, -Core, -Rest) is det.
%
%   Core has a trial for each question of the core, unless that takes 120 time
%   limits. Rest has as many others as patience/1 time limits in all allow.

ask_questions(Program, Request, Options, Core, Rest) :-
    option(timeout(Limit), Options, 5),
    option(patience(Patience), Options, 12),
    Longest is 120*Limit,
    Seconds is Patience*Limit,
    questions(core, Request, First),
    trials(First, Program, Longest, state(0, [], 0), State, Core),
    (   member(trial(_, Made, _, _), Core), Made \== []
    ->  questions(rest, Request, Others),
        trials(Others, Program, Seconds, State, _, Rest)
    ;   Rest = []
    ).

% The state has the time used, the questions on which it ran out of time or memory, and
% how many times in a row its process has ended. A program that only ever ends is given up.
trials([], _, _, State, State, []).
trials([Question|Questions], Program, Seconds, State0, State, Trials) :-
    State0 = state(Used, Stalls, Ends),
    (   include(at_least_as_hard(Question), Stalls, [_, _|_])
    ->  trials(Questions, Program, Seconds, State0, State, Trials)
    ;   Used < Seconds,
        Ends < 50,
        call(Program, ask(Question), answer(Result, Notes, Taken)),
        Result \== not_offered
    ->  once(judged(Question, Result, Notes, Trial)),
        Trials = [Trial|Others],
        Now is Used + Taken,
        (   memberchk(Result, [failure(timeout, _), failure(memory, _)])
        ->  More = [Question|Stalls]
        ;   More = Stalls
        ),
        ( memberchk(ended-_, Notes) -> InARow is Ends + 1 ; InARow = 0 ),
        trials(Questions, Program, Seconds, state(Now, More, InARow), State, Others)
    ;   State = State0, Trials = []
    ).

at_least_as_hard(Question, Stall) :-
    Question = question(_, _, Side, Depth),
    Stall = question(_, _, Side, Least),
    Depth >= Least,
    question_size(Question, Size),
    question_size(Stall, Smallest),
    Size >= Smallest,
    forall(( member(Demand, [is_blocked, has_a_jump, meets_a_pass]), call(Demand, Stall) ),
           call(Demand, Question)).

has_a_jump(Question) :-
    legal(Question, Legal),
    include(is_jump, Legal, [_|_]).
