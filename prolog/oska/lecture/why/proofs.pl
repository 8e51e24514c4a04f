:- module(oska_proofs,
          [ proof/2,                    % +Goal, -Conditions
            failure/2                   % +Goal, -Condition
          ]).
:- set_module(base(system)).
:- use_module('../../engine/sources').
:- use_module('../../logic/rules', []).

/** <module> Read off the clauses of rules.pl why a goal holds or fails

This is a *meta-interpreter*: a Prolog program that runs another by looking at
its clauses. It opens the clauses that say what a move is, and treats each other
goal in them as one condition. A condition is Rule-Goal, where Rule is the number
in the comment of the clause that asks for Goal.
*/

opened(move(_, _, _, _)).
opened(turn(_, _, _, _)).
opened(advance(_, _, _, _)).

%!  proof(+Goal, -Conditions) is semidet.
%
%   Goal holds, because these Conditions do.

proof(Goal, Conditions) :-
    once(phrase(proof(Goal, none), Conditions)).

proof(Goal, Rule) -->
    (   { Goal = (First, Second) }
    ->  proof(First, Rule),
        proof(Second, Rule)
    ;   { opened(Goal) }
    ->  { holds(Goal), rule_clause(Goal, Body, Inner) },
        proof(Body, Inner)
    ;   { holds(Goal) },
        [Rule-Goal]
    ).

%!  failure(+Goal, -Condition) is nondet.
%
%   Goal fails, and each way of trying to prove it stops at one such Condition.

failure(Goal, Condition) :-
    failure(Goal, none, Condition).

failure(Goal, Rule, Condition) :-
    (   Goal = (First, Second)
    ->  ( holds(First) *-> failure(Second, Rule, Condition) ; failure(First, Rule, Condition) )
    ;   opened(Goal)
    ->  rule_clause(Goal, Body, Inner),
        failure(Body, Inner, Condition)
    ;   Condition = Rule-Goal
    ).

holds(Goal) :- oska_rules:Goal.
