:- module(oska_weights, [read_weights/0]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../prolog/oska/logic/evaluate', []).

/** <module> Try other weights without editing the evaluator
*/

%!  read_weights is det.
%
%   Read a list of terms feature(Name, MoverWeight, WaiterWeight) from standard
%   input, and use them in place of the evaluator's own. The engine copies the
%   weights as it loads, so it must be loaded later.

read_weights :-
    prompt(_, ''),
    read(Weights),
    wrap_predicate(oska_evaluate:feature(Name, Mover, Waiter, _), fit, _,
                   lists:member(feature(Name, Mover, Waiter), Weights)).
