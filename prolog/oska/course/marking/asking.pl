:- module(oska_asking,
          [ ask_questions/5,            % :Program, +Questions, -Trials, +Seconds0, -Seconds
            time_for_all/2              % +Limit, -Seconds
          ]).
:- set_module(base(system)).
:- use_module(judge).

/** <module> Put the questions to one function of a running program
*/

:- meta_predicate ask_questions(2, +, -, +, -).

%!  time_for_all(+Limit, -Seconds) is det.
%
%   All the answers of one program may take so many Seconds, if one may take Limit.
%   That allows a fifth of the limit for every answer of both functions, with room to spare.

time_for_all(Limit, Seconds) :-
    Seconds is 750*Limit.

% Each time-out costs a whole limit, so a function is given up after this many in a row.
most_time_outs(3).

%!  ask_questions(:Program, +Questions, -Trials, +Seconds0, -Seconds) is det.
%
%   Trials has a trial for each of Questions, or is empty if the function is not
%   offered. Seconds are left of Seconds0. A new start takes time, so once a question
%   has cost the program its process, the others on that topic are left unasked.

ask_questions(Program, Questions, Trials, Seconds0, Seconds) :-
    trials(Questions, Program, Trials, state(Seconds0, [], 0), state(Seconds, _, _)).

trials([], _, [], State, State).
trials([Asked|Questions], Program, Trials, State0, State) :-
    Asked = asked(Topic, Question, _),
    (   unasked(Topic, State0, Why)
    ->  Trials = [trial(Topic, Question, [], unasked(Why), [])|Others],
        trials(Questions, Program, Others, State0, State)
    ;   call(Program, ask(Question), Answer),
        Answer = answer(Result, Notes, _),
        Result \== not_offered
    ->  judged(Asked, Result, Notes, Trial),
        Trials = [Trial|Others],
        after(Answer, Topic, State0, State1),
        trials(Questions, Program, Others, State1, State)
    ;   Trials = [], State = State0
    ).

% The state has the seconds left, the topics that are given up, and the time-outs in a row.
unasked(Topic, state(Seconds, GivenUp, TimeOuts), Why) :-
    (   ( memberchk(Topic, GivenUp) ; most_time_outs(TimeOuts) )
    ->  Why = given_up
    ;   Seconds =< 0,
        Why = no_time
    ).

after(answer(Result, Notes, Taken), Topic, state(Seconds0, GivenUp0, TimeOuts0),
      state(Seconds, GivenUp, TimeOuts)) :-
    Seconds is Seconds0 - Taken,
    (   ( memberchk(ended-_, Notes) ; memberchk(Result, [failure(timeout, _), failure(memory, _)]) )
    ->  GivenUp = [Topic|GivenUp0]
    ;   GivenUp = GivenUp0
    ),
    ( Result = failure(timeout, _) -> TimeOuts is TimeOuts0 + 1 ; TimeOuts = 0 ).
