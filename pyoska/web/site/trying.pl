:- module(oska_trying,
          [ try_line/1                  % +Line
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(strings), [string_lines/2]).
:- use_module('../../../prolog/oska/course/running/guard').
:- use_module('../../../prolog/oska/course/running/host', []).
:- use_module('../../../prolog/oska/course/running/loading').

/** <module> Run a letter's line to try, in the worker that holds the student's program
*/

%!  try_line(+Line) is det.
%
%   Send what the query in Line prints, and then the value of its last variable.

try_line(Line) :-
    term_string(Goal, Line, [variable_names(Bindings)]),
    last(Bindings, Name = Value),
    program_modules(Modules),
    ( Goal = findall(_, Call, _) -> true ; Call = Goal ),
    once(( member(Module, Modules), current_predicate(_, Module:Call) ; Module = user )),
    guarded(Module:Goal, Outcome, Printed),
    string_lines(Printed, Lines),
    forall(member(Each, Lines), ( string_concat("!output ", Each, Note), oska_host:send(Note) )),
    (   Outcome = _-Detail
    ->  format(string(Answer), '?crash ~w', [Detail])
    ;   Outcome == true
    ->  format(string(Answer), '~w = ~q', [Name, Value])
    ;   Answer = "false."
    ),
    oska_host:send(Answer).
