:- module(oska_selective,
          [ best_few/5,                 % +Width, +Game0, +Start0, -Game, -Start
            past_horizon/6              % :Lively, +Depth, +Game0, +State0, -Game, -State
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [call_nth/2, limit/2, order_by/2]).
:- use_module('../logic/minimax').

/** <module> Searches that choose where to look, for any game

Shannon's type A search, logic/minimax.pl, tries every move to a fixed depth. These
two spend their effort unevenly. Each makes a new game out of a given one, which
minimax or alpha-beta then searches as it would any other. What they find is no
longer the true minimax value, so it proves nothing.
*/

:- meta_predicate past_horizon(1, +, +, +, -, -).
:- public promising/6, same_value/4, continuing/5, stopped_value/4.

%!  best_few(+Width, +Game0, +Start0, -Game, -Start) is det.
%
%   Shannon's type B. Game keeps only those Width moves of Game0 after which
%   the static value is best for the mover. Start0 is a pair Turn-State.

best_few(Width, game(Move, Value), Start,
         game(oska_selective:promising(Width, Move, Value), oska_selective:same_value(Value)),
         Start).

promising(Width, Move, Value, Turn-State, Name, Other-Next) :-
    next_turn(Turn, Other),
    memberchk(Turn-Order, [max-desc(Looks), min-asc(Looks)]),
    findall(Place-(Name-Next),
            limit(Width, order_by([Order, asc(Place)],
                                  ( call_nth(call(Move, State, Name, Next), Place),
                                    once(call(Value, Next, Other, Looks)) ))),
            Kept),
    keysort(Kept, InListedOrder),
    member(_-(Name-Next), InListedOrder).

same_value(Value, _-State, Turn, Number) :-
    call(Value, State, Turn, Number).

%!  past_horizon(:Lively, +Depth, +Game0, +State0, -Game, -State) is det.
%
%   Selective deepening. Game has all of Game0's moves for Depth plies, and
%   after that only those for which call(Lively, Name) holds, such as captures.
%   Nobody is forced into one: the move `stop` takes the static value instead.

past_horizon(Lively, Depth, game(Move, Value), State,
             game(oska_selective:continuing(Lively, Move), oska_selective:stopped_value(Value)),
             left(Depth, State)).

continuing(_, Move, left(Depth, State), Name, left(Below, Next)) :-
    Depth > 0,
    Below is Depth - 1,
    call(Move, State, Name, Next).
continuing(Lively, Move, left(0, State), Name, After) :-
    findall(Name-left(0, Next), ( call(Move, State, Name, Next), call(Lively, Name) ), [One|More]),
    member(Name-After, [stop-stopped(State), One|More]).

stopped_value(Value, left(_, State), Turn, Number) :-
    call(Value, State, Turn, Number).
stopped_value(Value, stopped(State), Turn, Number) :-
    next_turn(Mover, Turn),
    call(Value, State, Mover, Number).
