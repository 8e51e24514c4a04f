:- module(oska_fitting,
          [ one_mistake/6               % +Trials, +Wrong, +Ignored, -Mistake, -Choices, -Shown
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/2, partition/4]).
:- use_module(library(lists), [member/2, select/3, subset/2]).
:- use_module(library(ordsets), [ord_subset/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../../control/budget').
:- use_module(judge).
:- use_module(mistakes).
:- use_module(models).
:- use_module(questions).
:- use_module(wrong_moves).

/** <module> Ask whether one known mistake explains all of a program's choices

A mistake *fits* if a search that makes it may choose every move that the program
chose, and if the right choices do not speak against it.
*/

% A guess is right about half of the time, so this many right answers come by luck once in a thousand.
convincing(10).

%!  one_mistake(+Trials, +Wrong, +Ignored, -Mistake, -Choices, -Shown) is semidet.
%
%   Some mistakes fit, and all have one topic. Mistake is Topic-Name, where Name
%   is `none` if no one of them is the narrowest, or if under three choices are wrong.
%   Choices are the wrong choices as faults of that topic, and Shown are the topics
%   that the mistakes do not hide.
%   Questions that hold one of the Wrong moves, or touch an Ignored rule, play no part.

one_mistake(Trials, Wrong, Ignored, Topic-Name, Choices, Shown) :-
    memberchk(trial(_, _, _, [fault(_, _, chosen(_), _, _)], _), Trials),
    include(is_fair_choice(Wrong, Ignored), Trials, Fair),
    partition(is_wrong, Fair, [Bad|Bads], Good),
    groups(Fair, Groups),
    findall(Rule-Mistake,
            ( mistake(Mistake, Rule, _, _),
              check_in,
              maplist(is_permitted(Mistake), [Bad|Bads]),
              \+ answers_differ(Mistake, Trials),
              \+ fails_to_show(Mistake, Rule, Groups),
              maplist(is_permitted(Mistake), Good) ),
            Fits),
    group_pairs_by_key(Fits, [Topic-Mistakes]),
    exclude(is_unseen_in_a_group(Topic, Groups), Mistakes, Likely),
    ( Bads = [_, _|_], narrowest(Likely, Fair, Found) -> Name = Found, Hiding = [Found] ; Name = none, Hiding = Mistakes ),
    findall(Fault, ( member(trial(Question, _, [Move], _, _), [Bad|Bads]), choice_fault(Topic, Name, Question, Move, Fault) ),
            Choices),
    findall(Other, ( choice_topic(Other), forall(member(Mistake, Hiding), shows(Mistake, Other, Fair)) ), Shown).

is_fair_choice(Wrong, Ignored, trial(Question, Topic, [_], _, _)) :-
    choice_topic(Topic),
    \+ holds_a_wrong_move(Wrong, Question),
    \+ ( member(Rule, Ignored), touched(Question, Rules), memberchk(Rule, Rules) ).

is_wrong(trial(_, _, _, Faults, _)) :-
    memberchk(fault(_, _, chosen(_), _, _), Faults).

is_permitted(Mistake, trial(Question, _, [Move], _, _)) :-
    permits([Mistake], Question-Move).

% The mistake makes one search of two questions about a board, yet the program's answers differ.
answers_differ(Mistake, Trials) :-
    member(trial(question(play, Board, Side, Depth), 9, [Deep], _, _), Trials),
    depth_searched([Mistake], Depth, Plies),
    Less is Depth - 1,
    depth_searched([Mistake], Less, Plies),
    memberchk(trial(question(play, Board, Side, Less), _, [Shallow], _, _), Trials),
    Deep \== Shallow.

% Questions with the same topic, depth and endings are a group.
groups(Trials, Groups) :-
    findall((Topic-Depth-Ending)-Trial,
            ( member(Trial, Trials),
              Trial = trial(Question, Topic, _, _, _),
              arg(4, Question, Depth),
              touched(Question, Rules),
              ( memberchk(5, Rules) -> Ending = captured ; Ending = home ) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups).

% A mistake in the search allows wrong moves on many like questions, yet the program makes none. An evaluator
% can get one group right by luck, so most mistakes only have to show with each ending. A vague one
% would explain almost anything, so it has to show in every group.
fails_to_show(Mistake, 9, Groups) :-
    (   vague(Mistake)
    ->  member((Topic-_-_)-Trials, Groups), Topic \== 4
    ;   member(Ending, [captured, home]),
        findall(Trial, ( member((_-_-Ending)-Some, Groups), member(Trial, Some) ), Trials)
    ),
    is_unseen(Mistake, Trials).

% To name a mistake we ask for more: it has to show in every group of its own topic.
is_unseen_in_a_group(Topic, Groups, Mistake) :-
    member((Topic-_-_)-Trials, Groups),
    is_unseen(Mistake, Trials).

is_unseen(Mistake, Trials) :-
    \+ include(is_wrong, Trials, [_|_]),
    convincing(Many),
    call_nth(( member(Open, Trials), may_err(Mistake, Open) ), Many).

may_err(Mistake, trial(Question, _, _, _, _)) :-
    permitted([], Question, Right),
    permitted([Mistake], Question, Permitted),
    \+ ord_subset(Permitted, Right).

% Every other mistake allows wrong moves wherever this one does, and somewhere else too. An evaluator
% can make a search that stops at a blocked side look like one that takes it to have won or lost.
narrowest(Mistakes, Trials, Name) :-
    (   Mistakes = [Name]
    ->  true
    ;   findall(Mistake-Open, ( member(Mistake, Mistakes), include(may_err(Mistake), Trials, Open) ), Pairs),
        select(Name-Fewest, Pairs, Others),
        forall(member(_-More, Others), ( subset(Fewest, More), Fewest \== More )),
        \+ ( Name = blocked(_, Result), member(blocked(_, Other), Mistakes), Other \== Result )
    ).

% Even with the mistake, the answers to many questions depend on the topic.
shows(Mistake, Topic, Trials) :-
    convincing(Many),
    call_nth(( member(trial(Question, _, _, _, _), Trials),
               touched(Question, Rules), memberchk(Topic, [9|Rules]),
               permitted([Mistake], Question, Moves),
               \+ permitted([unsure(Topic), Mistake], Question, Moves) ),
             Many).
