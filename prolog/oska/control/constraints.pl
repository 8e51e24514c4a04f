:- module(oska_constraints, []).
:- use_module(library(apply), [maplist/2, maplist/4]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(lists), [nth1/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../logic/conditions', []).
:- use_module('../logic/rules', []).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Let never/2 fail early on a board with unknown cells

never(Board, Goal) waits until the whole board is known, which is too slow on a
large one. So this also rules out each pattern of a few cells that is enough to
make Goal true, such as a piece with a free square ahead. No answer changes.
*/

:- public rule_out/2.

:- wrap_predicate(oska_conditions:never(Board, Goal), oska_constraints, Never,
                  ( Never, ( ground(Board) -> true ; oska_constraints:rule_out(Board, Goal) ) )).

% A wrapper gets Goal without its module. Only the rules are asked about unknown cells.
rule_out(Board, Goal) :-
    term_variables(Board, Cells),
    patterns(Cells, oska_rules:Goal, Patterns),
    Numbered =.. [cells|Cells],
    maplist(differs(Numbered), Patterns).

% A pattern is a list of Number-Value. We stop at the first proof that needs constraints too.
patterns(Cells, Goal, Patterns) :-
    copy_term_nat(Cells-Goal, Values-Copy),
    findall(Pattern,
            ( call(Copy),
              ( term_attvars(Values, []) -> true ; !, fail ),
              findall(Number-Value, ( nth1(Number, Values, Value), nonvar(Value) ), Pattern) ),
            Patterns).

differs(Numbered, Pattern) :-
    maplist(cell_and_value(Numbered), Pattern, Cells, Values),
    dif(Cells, Values).

cell_and_value(Numbered, Number-Value, Cell, Value) :-
    arg(Number, Numbered, Cell).
