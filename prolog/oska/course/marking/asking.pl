:- module(oska_asking,
          [ ask_questions/4,            % :Program, +Request, +Options, -Trials
            ask_more/5                  % :Program, +Request, +Options, +Trials, -More
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(judge).
:- use_module(models).
:- use_module(questions).
:- use_module(wrong_moves).

/** <module> Put the questions to one function of a running program
*/

:- meta_predicate ask_questions(2, +, +, -), ask_more(2, +, +, +, -).

% The core may take this many time limits in all, which is ten minutes by default.
limits_for_the_core(120).
% Each time-out costs a whole limit, so a function is given up after this many.
most_stalls(3).
% Each new start takes time too, so it is given up once its process has ended this often in a row.
most_ends(50).

%!  ask_questions(:Program, +Request, +Options, -Trials) is det.
%
%   Trials has a trial for each question of the core, within the limits above,
%   and for as many others as patience/1 time limits in all allow.

ask_questions(Program, Request, Options, Trials) :-
    option(timeout(Limit), Options, 5),
    option(patience(Patience), Options, 12),
    limits_for_the_core(Limits),
    questions(core, Request, First),
    trials(First, Program, Limits*Limit, state(0, [], 0), State, Core),
    (   memberchk(trial(_, _, [_|_], _, _), Core)
    ->  questions(rest, Request, Others),
        trials(Others, Program, Patience*Limit, State, _, Rest)
    ;   Rest = []
    ),
    append(Core, Rest, Trials).

%!  ask_more(:Program, +Request, +Options, +Trials, -More) is det.
%
%   If the program gets some moves wrong, another such move may be the cause of a
%   wrong choice. More asks about the boards on the way to each choice that has no excuse yet.

ask_more(Program, Request, Options, Trials, More) :-
    findall(Fault, ( member(trial(_, _, _, Faults, _), Trials), member(Fault, Faults) ), All),
    wrong_moves(All, Wrong),
    findall(Topic-Question,
            ( Wrong \== [],
              member(fault(_, Choice, chosen(_), _, _), All),
              \+ holds_a_wrong_move(Wrong, Choice),
              about(Request, Choice, Topic-Question) ),
            Found),
    sort(Found, Different),
    exclude(was_asked(Trials), Different, Questions),
    option(timeout(Limit), Options, 5),
    limits_for_the_core(Limits),
    trials(Questions, Program, Limits*Limit, state(0, [], 0), _, More).

about(Request, Choice, Topic-Question) :-
    meets(Choice, Board, Side, Left), Left > 0,
    Question = question(Request, Board, Side, 1),
    legal(Question, [_|_]),
    move_topic(Question, Topic).
% A player shows a move only where it has no other, and there may have been no time for those questions.
about(play, Choice, Topic-Question) :-
    question_size(Choice, Size),
    questions(rest, play, Rest),
    member(Topic-Question, Rest),
    question_size(Question, Size).

was_asked(Trials, _-Question) :-
    memberchk(trial(Question, _, _, _, _), Trials).

% The state has the time used for answers, the questions on which the program ran out of time or
% memory, and how many times in a row its process has ended.
trials([], _, _, State, State, []).
trials([Topic-Question|Questions], Program, Seconds, State0, State, Trials) :-
    State0 = state(Used, Stalls, Ends),
    (   member(Stall, Stalls), at_least_as_hard(Question, Stall)
    ->  trials(Questions, Program, Seconds, State0, State, Trials)
    ;   Used < Seconds,
        most_ends(MostEnds), Ends < MostEnds,
        most_stalls(MostStalls), \+ length(Stalls, MostStalls),
        call(Program, ask(Question), answer(Result, Notes, Taken)),
        Result \== not_offered
    ->  judged(Topic-Question, Result, Notes, Trial),
        Trials = [Trial|Others],
        (   memberchk(Result, [failure(timeout, _), failure(memory, _)])
        ->  More = [Question|Stalls], Now = Used
        ;   More = Stalls, Now is Used + Taken
        ),
        ( memberchk(ended-_, Notes) -> InARow is Ends + 1 ; InARow = 0 ),
        trials(Questions, Program, Seconds, state(Now, More, InARow), State, Others)
    ;   State = State0, Trials = []
    ).

% Question is as large and as deep, and has every jump, pass or blocked side that may be to blame.
at_least_as_hard(Question, Stall) :-
    arg(4, Question, Depth), arg(4, Stall, Least),
    Depth >= Least,
    question_size(Question, Size), question_size(Stall, Smallest),
    Size >= Smallest,
    touched(Question, Rules), touched(Stall, Suspects),
    forall(( member(Rule, Suspects), memberchk(Rule, [3, 4, 8]) ), memberchk(Rule, Rules)).
