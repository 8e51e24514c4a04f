:- module(oska_proofs,
          [ proof/2,                    % +Goal, -Conditions
            failure/3                   % +Goal, +Rule, -Condition
          ]).
:- use_module(library(lists), [last/2]).
:- use_module('../logic/rules', []).

/** <module> Read off the clauses of rules.pl why a goal holds or fails

This is a *meta-interpreter*: a Prolog program that runs another by looking at
its clauses. It opens the clauses of move/4 and advance/4, and treats each other
goal in them as one condition. A condition is Rule-Goal, where Rule is the number
of the rule that asks for Goal.
*/

% Goal is opened, and its conditions belong to this Rule.
rule(move(_, _, Move, _), Rule) :- ( Move == pass -> Rule = 4 ; Rule = 3 ).
rule(advance(_, _, Move, _), Rule) :-
    nonvar(Move),
    ( Move = step(_, _) -> Rule = 1 ; Move = jump(_, _, _) -> Rule = 2 ; Move \== pass, Rule = 3 ).

%!  proof(+Goal, -Conditions) is semidet.
%
%   Goal holds, because these Conditions do.

proof(Goal, Conditions) :-
    once(phrase(proof(Goal, 3), Conditions)).

proof(Goal, Rule) -->
    (   { Goal = (First, Second) }
    ->  proof(First, Rule),
        proof(Second, Rule)
    ;   { rule(Goal, Inner) }
    ->  { holds(Goal), clause(oska_rules:Goal, Body) },
        proof(Body, Inner)
    ;   { holds(Goal) },
        [Rule-Goal]
    ).

%!  failure(+Goal, +Rule, -Condition) is det.
%
%   Goal, which Rule asks for, fails, and Condition is the first that does not hold.
%   Where several clauses match, the last is followed, since that is the most specific.

failure(Goal, Rule, Condition) :-
    (   Goal = (First, Second)
    ->  ( holds(First) -> failure(Second, Rule, Condition) ; failure(First, Rule, Condition) )
    ;   rule(Goal, Inner),
        findall(Goal-Body, clause(oska_rules:Goal, Body), Clauses),
        last(Clauses, Goal-Body)
    ->  failure(Body, Inner, Condition)
    ;   Condition = Rule-Goal
    ).

holds(Goal) :- oska_rules:Goal.
