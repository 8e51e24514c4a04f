:- module(oska_diagnosis,
          [ diagnosis/5,                % +Searches, +Choices, +Wrong, :Tick, -Causes
            symptoms/4,                 % +Searches, +Choices, +Wrong, -Causes
            spread/3                    % +Count, +List, -Sample
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3, partition/4]).
:- use_module(library(lists),
              [append/2, append/3, member/2, nth0/3, select/3, subtract/3, sum_list/2, union/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(blame, [grouped/2]).
:- use_module(mistakes).
:- use_module(models).
:- use_module(questions).
:- use_module(scopes).

/** <module> Find the mistakes that explain a program's wrong choices

A choice is Question-Move. Each model is scored by how likely it makes all the
choices, the right ones too. A model that permits one move of four, and is
right about it, gains on a model that permits all four. A choice that it does
not permit costs it much more. A fit is fit(Score, Model, Unexplained).
*/

:- meta_predicate diagnosis(+, +, +, 0, -).

% Scores are logarithms, so a lead of 3 makes the choices 20 times as likely. A model needs
% the larger lead over another, since there are many, and one of them may be lucky.
lead(over_slips, 3).
lead(over_model, 7).

%!  diagnosis(+Searches, +Choices, +Wrong, :Tick, -Causes) is det.
%
%   Causes has cause(Rule, Mistake, Cases) for each thing that is wrong, where
%   Cases are among the Wrong ones of Choices. If it cannot be named,
%   Mistake is `none`, or `one_of_several` symptoms. Searches is `true` if the
%   player is known to look ahead. Tick is called often, as this can take seconds.

diagnosis(_, _, [], _, []) :-
    !.
diagnosis(Searches, Choices, Wrong, Tick, Causes) :-
    maplist(pairs_keys, [Wrong, Choices], [Seen, Asked]),
    scopes(Seen, Asked, Scopes),
    include(choice_within(Scopes), Choices, Inside),
    (   fits(Searches, Choices, Inside, Wrong, Tick, Fits),
        include(explains(Wrong), Fits, [Best|Rivals]),
        convincing(Best, Inside, Wrong)
    ->  Best = fit(_, Model, _),
        findall(Fit, ( substitute(Model, Wrong, Other), call(Tick), fit(Other, 0.005, Choices, Fit) ), Near),
        append(Rivals, Near, All),
        findall(Broken-Cause,
                ( member(Mistake, Model), cause(Mistake, Best, All, Wrong, Broken, Cause) ),
                Pairs),
        grouped(Pairs, Groups),
        maplist(rule_cause, Groups, Causes)
    ;   Searches == true, hanging(Inside, Wrong, Rule)
    ->  Causes = [cause(Rule, none, Wrong)]
    ;   Searches == true, member(Rule, [7, 5]), often_misjudged(Choices, Wrong, Rule),
        partition(permits([unsure(Rule)]), Wrong, Cases, Others),
        \+ often_misjudged(Choices, Others, 6)
    ->  % That ending is wrong in some unknown way, which need not hide another mistake.
        % The choices that are left can show that mistake's rule, but are too few to name it.
        exclude(may_err([unsure(Rule)]), Choices, Clear),
        union(Clear, Others, Evidence),
        diagnosis(Searches, Evidence, Others, Tick, Found),
        findall(cause(Other, none, Own), member(cause(Other, _, Own), Found), More),
        Causes = [cause(Rule, none, Cases)|More]
    ;   symptoms(Searches, Choices, Wrong, Causes)
    ).

choice_within(Scopes, Question-_) :-
    within(Scopes, Question).

% In turn: one mistake that explains nearly all, one that is made only where the wrong choices were
% seen, and up to three mistakes. We combine mistakes only for a player that searches, since
% enough of them can explain any moves.
fits(Searches, Choices, Inside, Wrong, Tick, Fits) :-
    extended([fit(_, [], Wrong)], Choices, Tick, Singles),
    (   ( Singles \= [fit(_, _, [_, _, _|_])|_] ; Searches == false ),
        Fits = Singles
    ;   Searches == true,
        (   Inside \== Choices,
            extended([fit(_, [], Wrong)], Inside, Tick, Fits),
            Fits \= [fit(_, _, [_, _, _|_])|_]
        ;   improved(Singles, Choices, Tick, Fits)
        )
    ).

improved(Fits0, Choices, Tick, Fits) :-
    (   Fits0 = [fit(Score0, Model, [_, _, _|_])|_],
        Model \= [_, _, _],
        findall(Fit, limit(2, member(Fit, Fits0)), Leaders),
        extended(Leaders, Choices, Tick, Fits1),
        Fits1 = [fit(Score1, _, _)|_],
        lead(over_model, Lead),
        Score1 > Score0 + Lead
    ->  improved(Fits1, Choices, Tick, Fits)
    ;   Fits = Fits0
    ).

% To save time, a mistake must first explain a quarter of a sample, and then score well on another.
extended(Fits0, Choices, Tick, Fits) :-
    findall(Model,
            ( member(fit(_, Known, Unexplained), Fits0),
              spread(12, Unexplained, Sample),
              mistake(Mistake, _, _, _),
              \+ memberchk(Mistake, Known),
              call(Tick),
              sort([Mistake|Known], Model),
              partition(permits(Model), Sample, Explained, Left),
              maplist(length, [Explained, Left], [Yes, No]),
              Yes >= 2, 3*Yes >= No ),
            Found),
    sort(Found, Models),
    findall(Choice,
            ( member(fit(_, _, Unexplained), Fits0),
              spread(12, Unexplained, Sample),
              member(Choice, Sample) ),
            Hard),
    spread(50, Choices, Some),
    append(Hard, Some, Trial),
    ranked(Models, Trial, Tick, Rough),
    findall(Model, limit(7, member(fit(_, Model, _), Rough)), Finalists),
    ranked(Finalists, Choices, Tick, Fits).

ranked(Models, Choices, Tick, Fits) :-
    findall(Fit, ( member(Model, Models), call(Tick), fit(Model, 0.005, Choices, Fit) ), All),
    sort(1, @>=, All, Fits).

% The program picks any move that Model permits, but slips at this Rate and picks another.
fit(Model, Rate, Choices, fit(Score, Model, Unexplained)) :-
    maplist(chance(Model, Rate), Choices, Logs),
    sum_list(Logs, Score),
    exclude(is_permitted(Model), Choices, Unexplained).

chance(Model, Rate, Choice, Log) :-
    Choice = Question-_,
    permitted(Model, Question, Permitted),
    legal(Question, Legal),
    maplist(length, [Permitted, Legal], [Some, All]),
    (   Some =:= All -> Log is -log(All)
    ;   is_permitted(Model, Choice) -> Log is log((1 - Rate)/Some)
    ;   Log is log(Rate/(All - Some))
    ).

is_permitted(Model, Question-Move) :-
    permitted(Model, Question, Permitted),
    memberchk(Move, Permitted).

% The model leaves at most one wrong choice in ten unexplained or contradicted.
explains(Wrong, fit(_, _, Unexplained)) :-
    maplist(length, [Unexplained, Wrong], [Left, Errors]),
    10*Left =< Errors.

% The model must beat mere guessing. It must also beat the right search with random slips, which is
% how an unknown mistake would look. If it predicts exactly which positions go wrong, it may score a
% little below that. Mistakes that together excuse a wrong move nearly everywhere explain nothing.
convincing(fit(_, Model, _), Choices, Wrong) :-
    include(may_err(Model), Choices, Open),
    maplist(length, [Open, Choices], [Some, All]),
    ( Model = [_] -> true ; 3*Some =< 2*All ),
    fit(Model, 0.005, Choices, fit(Score, _, _)),
    fit([no_ending_at_horizon, at_most(1)], 0.005, Choices, fit(Guessing, _, _)),
    lead(over_slips, Lead),
    Score > Guessing + Lead,
    ( luck(Model, Choices, Wrong, Luck), Luck < 1.0e-7 -> Needed is -Lead ; Needed = Lead ),
    forall(member(Rate, [0.02, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8]),
           ( fit([], Rate, Choices, fit(Slips, _, _)), Score > Slips + Needed )).

% Luck is the chance that random slips would all fall where Model permits a wrong move.
luck(Model, Choices, Wrong, Luck) :-
    include(may_err(Model), Choices, Open),
    maplist(length, [Open, Choices, Wrong], [Some, All, Errors]),
    Luck is (Some/All)**min(Errors, 100).

may_err(Model, Question-_) :-
    permitted([], Question, Right),
    permitted(Model, Question, Permitted),
    \+ subtract(Permitted, Right, []).

% Other is a Model of several mistakes, with one exchanged for another under the same rule.
substitute(Model, Wrong, Other) :-
    select(Mistake, Model, [Kept|Rest]),
    once(mistake(Mistake, Rule, _, _)),
    exclude(permits([Kept|Rest]), Wrong, Needing),
    spread(6, Needing, Sample),
    mistake(Another, Rule, _, _),
    \+ memberchk(Another, Model),
    sort([Another, Kept|Rest], Other),
    forall(member(Choice, Sample), permits(Other, Choice)).

% A mistake is named only if every model that scores about as well has it too. There are far
% more pairs of mistakes than single ones, so a pair needs twice the lead.
cause(Mistake, fit(Score, Model, _), Rivals, Wrong, Rule, Named-Cases) :-
    once(mistake(Mistake, Rule, _, _)),
    once(select(Mistake, Model, Others)),
    include(is_permitted(Model), Wrong, Explained),
    exclude(permits(Others), Explained, Needing),
    include(permits([Mistake]), Needing, Alone),
    once(( member(Cases, [Alone, Needing]), Cases \== [] )),
    lead(over_model, Lead),
    length(Model, Count),
    (   member(fit(Close, Rival, _), Rivals), Close > Score - Count*Lead, \+ memberchk(Mistake, Rival)
    ->  Named = none
    ;   Named = Mistake
    ).

% Two mistakes under one rule more likely imitate one that is unknown.
rule_cause(Rule-Found, cause(Rule, Named, Cases)) :-
    ( Found = [Named-Cases] -> true ; Named = none, pairs_values(Found, Lists), append(Lists, Cases) ).

% No model fits. If all wrong choices hang on one rule, and chance would hardly do that, it is that
% rule. The evidence must be strongest for rule 6, since that is how most games end.
hanging(Choices, Wrong, Rule) :-
    member(Rule-Most, [7-0.3, 4-0.3, 5-0.1, 6-0.0001]),
    forall(member(Choice, Wrong), permits([unsure(Rule)], Choice)),
    luck([unsure(Rule)], Choices, Wrong, Luck),
    Luck < Most.

%!  symptoms(+Searches, +Choices, +Wrong, -Causes) is det.
%
%   As diagnosis/5, with no models. A player that Searches loses one rule: 6 if
%   it often misjudges that ending on the very next move, and otherwise 9. Any
%   other player loses rule 9 and each ending that it misjudges.

symptoms(true, Choices, Wrong, [cause(Rule, none, Cases)]) :-
    (   often_misjudged(Choices, Wrong, 6)
    ->  Rule = 6, include(permits([unsure(6)]), Wrong, Cases)
    ;   Rule = 9, Cases = Wrong
    ).
symptoms(false, _, Wrong, Causes) :-
    findall(Rule-Choice,
            ( member(Choice, Wrong),
              (   Choice = question(_, _, _, 1)-_, member(Rule, [7, 5, 6]), permits([unsure(Rule)], Choice)
              ->  true
              ;   Rule = 9
              ) ),
            Pairs),
    grouped(Pairs, Groups),
    findall(cause(Rule, one_of_several, Cases), member(Rule-Cases, Groups), Causes).

often_misjudged(Choices, Wrong, Rule) :-
    forall(member(Side, [w, b]),
           ( include(choice_within([size(4), depths([1]), side(Side)]), Choices, Simple),
             include(may_err([unsure(Rule)]), Simple, Hanging),
             ( Rule =:= 6 -> exclude(may_err([unsure(7)]), Hanging, Tests) ; Tests = Hanging ),
             subtract(Tests, Wrong, Right),
             maplist(length, [Tests, Right], [All, Count]),
             All > 0, Count =< 0.75*All )).

%!  spread(+Count, +List, -Sample) is det.
%
%   Sample has up to Count items, taken evenly from all parts of List.

spread(Count, List, Sample) :-
    length(List, Length),
    findall(Item, ( nth0(N, List, Item), N*Count mod Length < Count ), Sample).
