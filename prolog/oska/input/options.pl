:- module(oska_options,
          [ must_be_options/2,          % +Names, @Options
            must_be_depth/1             % @Depth
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(refusal).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Check a user's options, and say what is wrong with them
*/

%!  must_be_options(+Names, @Options) is det.
%
%   Throws unless Options is a list of well-formed options among Names.

must_be_options(Names, Options) :-
    must_have_type(list, Options),
    maplist(must_be_option(Names), Options).

%!  must_be_depth(@Depth) is det.
%
%   Throws unless Depth is a number of plies to look ahead.

must_be_depth(Depth) :-
    must_be_value(depth, Depth).

must_be_option(Names, Option) :-
    must_have_type(nonvar, Option),
    (   compound(Option),
        compound_name_arguments(Option, Name, [Value]),
        memberchk(Name, Names)
    ->  must_be_value(Name, Value)
    ;   atomic_list_concat(Names, '(_), ', Known),
        refuse(domain_error(option, Option), 'the options are ~w(_)', [Known])
    ).

must_be_value(evaluator, Evaluator) :-
    !,
    must_be_closure(Evaluator).
must_be_value(Name, Value) :-
    option_type(Name, Type, Words),
    (   catch(of_type(Type, Value), error(Error, _),
              refuse(Error, '~w must be ~w', [Name, Words]))
    ->  true
    ;   refuse(domain_error(Name, Value), '~w must be ~w', [Name, Words])
    ).

option_type(depth, count, 'a whole number from 1').
option_type(width, count, 'a whole number from 1').
option_type(limit, count, 'a whole number from 1').
option_type(threads, up_to(64), 'a whole number from 1 to 64').
option_type(games, count, 'a whole number from 2').
option_type(size, size, 'from 3 to 26').
option_type(seed, integer, 'a whole number').
option_type(player_name, atom, 'a predicate\'s name').
option_type(movegen_name, atom, 'a predicate\'s name').
option_type(require, one_of([player, movegen, both]), 'player, movegen or both').
option_type(points, list, 'a list such as [\'rule 2\'-4]').
option_type(timeout, amount, 'a positive number of seconds').
option_type(time, amount, 'a positive number of seconds').
option_type(memory, amount, 'a positive number of MB').
option_type(distance, one_of([true, false]), 'true or false').
option_type(engine, one_of([true, false]), 'true or false').
option_type(library, one_of([true, false]), 'true or false').
option_type(captures, one_of([true, false]), 'true or false').
option_type(first, one_of([max, min]), 'max or min').
option_type(algorithm, one_of([minimax, alphabeta]), 'minimax or alphabeta').
option_type(cutoff, one_of([strict, equal]), 'strict or equal').

of_type(count, Value) :-
    must_be(integer, Value),
    Value > 0.
of_type(up_to(Most), Value) :-
    of_type(count, Value),
    Value =< Most.
of_type(size, Value) :-
    must_be(between(3, 26), Value).
of_type(integer, Value) :-
    must_be(integer, Value).
of_type(list, Value) :-
    must_be(list, Value).
of_type(atom, Value) :-
    must_be(atom, Value).
of_type(amount, Value) :-
    must_be(number, Value),
    Value > 0,
    Value < inf.
of_type(one_of(Values), Value) :-
    must_be(atom, Value),
    memberchk(Value, Values).
