:- module(oska_early_failure,
          [ fail_early/2                % ?Board, +Goal
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/4]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(lists), [nth1/3]).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Make never/2 quick on a board with unknown cells

You need not read this file, since it changes no answer. never/2 waits until the
whole board is known, and on a large one it would take too long to try every filling.
*/

%!  fail_early(?Board, +Goal) is semidet.
%
%   Rule out each pattern of a few cells that is enough to make Goal true, such as
%   a piece with a free square ahead. Goal is written Module:Goal.

fail_early(Board, Goal) :-
    (   ground(Board)
    ->  true
    ;   term_variables(Board, Cells),
        patterns(Cells, Goal, Patterns),
        Numbered =.. [cells|Cells],
        maplist(differs(Numbered), Patterns)
    ).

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
