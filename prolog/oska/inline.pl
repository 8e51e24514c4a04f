:- module(oska_inline,
          [ inlined/3,                  % +Module, +Goal, -Body
            unfolded/3                  % +Module, ?Goal, -Body
          ]).

/** <module> Compile small predicates into their callers

A call costs about as much as the bit arithmetic it names. A module marks
its one-clause helpers with `inline(Name/Arity)` facts, and a module that
wants their bodies in place of the calls says

    goal_expansion(Goal, Body) :- inlined(ThisModule, Goal, Body).

This changes speed only: the program means the same without it.
*/

%!  inlined(+Module, +Goal, -Body) is semidet.
%
%   Body does what Goal does in Module. Fails unless Goal is marked inline.

inlined(Module, Goal, Body) :-
    definition(Module, Goal, Head, Body0),
    Head =.. [_|Parameters],
    Goal =.. [_|Arguments],
    pass(Parameters, Arguments, Goal, Body0, Body).

definition(Module, Goal, Head, Body) :-
    compound(Goal),
    functor(Goal, Name, Arity),
    current_predicate(Module:Name/Arity),
    predicate_property(Module:Goal, implementation_module(Home)),
    current_predicate(Home:inline/1),
    Home:inline(Name/Arity),
    !,
    functor(Head, Name, Arity),
    clause(Home:Head, Body).

% Unify at compile time where that binds none of the caller's variables.
pass([], [], _, Body, Body).
pass([Parameter|Parameters], [Argument|Arguments], Goal, Body0, Body) :-
    (   subsumes_term(Parameter-Goal, Argument-Goal)
    ->  Parameter = Argument,
        Body = Body1
    ;   Body = (Argument = Parameter, Body1)
    ),
    pass(Parameters, Arguments, Goal, Body0, Body1).

%!  unfolded(+Module, ?Goal, -Body) is det.
%
%   As inlined/3, but all the way down a conjunction, and doing its
%   unifications now. This binds the variables of Goal.

unfolded(Module, Goal, Body) :-
    (   Goal = (First, Second)
    ->  unfolded(Module, First, Body1),
        unfolded(Module, Second, Body2),
        Body = (Body1, Body2)
    ;   Goal = (Left = Right)
    ->  Left = Right,
        Body = true
    ;   definition(Module, Goal, Goal, Body0)
    ->  unfolded(Module, Body0, Body)
    ;   Body = Goal
    ).
