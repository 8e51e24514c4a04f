:- module(oska_loading,
          [ consult_program/4,          % +Files, +Skip, :Announce, -Notes
            program_modules/1,          % -Modules
            students/1                  % +File
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(guard).
:- use_module(source_text).

/** <module> Consult a student's program into `user`, and note what goes wrong

Its directives run as they are written. The hooks below only look at them, apart
from translating CILOG and leaving out a directive that is known to hang.
*/

:- meta_predicate consult_program(+, +, 1, -).
:- thread_local loading/2, running/1, noted/1, redefined/1.
:- multifile user:file_search_path/2, user:message_hook/3, system:term_expansion/2.
:- public now_running/1.

%!  consult_program(+Files, +Skip, :Announce, -Notes) is det.
%
%   Consult Files, less the directives whose places are in Skip. Before each other
%   one, call(Announce, Statement) gets its place and text, and afterwards it gets ''.
%   Notes has pairs Kind-Detail, and ends with failed(Kind-Detail) if loading was cut short.

consult_program(Files, Skip, Announce, Notes) :-
    setup_call_cleanup(asserta(loading(Skip, Announce)),
                       guarded(load_files(user:Files, [encoding(utf8), if(changed)]), Outcome,
                               Printed),
                       ( retractall(loading(_, _)),
                         retractall(running(_)),
                         retractall(redefined(_)) )),
    ( Printed == "" -> true ; assertz(noted(prints-"")) ),
    ( Outcome = _-_ -> assertz(noted(failed(Outcome))) ; true ),
    findall(Note, retract(noted(Note)), Notes).

%!  program_modules(-Modules) is det.
%
%   Modules are `user` and those that the student's files declare.

program_modules([user|Modules]) :-
    findall(Module, ( module_property(Module, file(File)), students(File) ), Modules).

user:file_search_path(library, Folder) :-
    our_folder(Folder).

our_folder(Folder) :-
    module_property(oska_loading, file(File)),
    absolute_file_name('../../..', Folder, [relative_to(File)]).

%!  students(+File) is semidet.
%
%   File belongs neither to SWI-Prolog nor to this library.

students(File) :-
    \+ ( ( current_prolog_flag(home, Folder) ; our_folder(Folder) ),
         atom_concat(Folder, /, Start),
         sub_atom(File, 0, _, _, Start) ).

% Errors, failed directives and the compiler's warnings are noted, and not printed.
user:message_hook(Message, Level, Lines) :-
    loading(_, _),
    memberchk(Level, [error, warning]),
    (   note(Message, Level, Lines, Note)
    ->  assertz(noted(Note)),
        ( Note = warnings-_ -> true ; retractall(running(_)) )
    ;   true
    ).

note(error(existence_error(source_sink, library(Name)), _), _, _, 'missing-import'-Detail) :-
    ( running(Statement) -> true ; Statement = 'a directive' ),
    format(string(Detail), '~w: library(~w) is not installed', [Statement, Name]).
note(Message, _, _, 'runs-on-load'-Detail) :-
    running(Statement),
    (   memberchk(Message,
                  [goal_failed(_, _), init_goal(failed, _, _), initialization_failure(_, _)])
    ->  Cause = "it failed"
    ;   memberchk(Message,
                  [initialization_error(_, Ball, _), init_goal(goal_raised(Ball), _, _), Ball]),
        Ball = error(Formal, _),
        \+ memberchk(Formal, [syntax_error(_), existence_error(source_sink, _)]),
        failure(Ball, _-Cause)
    ),
    format(string(Detail), '~w was skipped: ~w', [Statement, Cause]).
note(_, error, Lines, 'load-error'-Detail) :-
    with_output_to(string(Detail), print_message_lines(current_output, '', Lines)).
note(Message, warning, Lines, warnings-Detail) :-
    \+ memberchk(Message, [goal_failed(_, _), io_warning(_, _)]),
    source_location(File, Line),
    students(File),
    file_base_name(File, Name),
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    split_string(Text, "\n", " ", [First|_]),
    format(string(Detail), '~w, line ~d: ~w', [Name, Line, First]).

now_running(Statement) :-
    once(loading(_, Announce)),
    ( Statement == '', \+ running(_) -> true ; call(Announce, Statement) ),
    retractall(running(_)),
    ( Statement == '' -> true ; assertz(running(Statement)) ).

% Fails where Term stays as it is.
expansion(Term, File, Expanded) :-
    (   ( Term = (:- Goal) ; Term = (?- Goal) )
    ->  statement(Goal, Place, Statement),
        (   loading(Skip, _), memberchk(Place, Skip)
        ->  Expanded = []
        ;   (   subsumes_term(initialization(_), Goal)
            ->  initialization(now_running(Statement))
            ;   true
            ),
            now_running(Statement),
            fail
        )
    ;   now_running(''),
        prolog_load_context(module, Module),
        ( Term == begin_of_file, is_cilog(File) -> cilog_operators(Module) ; true ),
        current_op(1199, xfx, Module:(<-)),
        cilog_clause(Term, Module, Expanded)
    ).

statement(Goal, Place, Statement) :-
    source_location(File, Line),
    file_base_name(File, Name),
    copy_term(Goal, Shown, _),
    numbervars(Shown, 0, _, [singletons(true)]),
    format(atom(Place), '~w, line ~d', [Name, Line]),
    format(atom(Statement), '~w: `~W`',
           [Place, Shown, [quoted(true), numbervars(true), max_depth(6)]]).

% A file is in CILOG if it has a clause with an arrow, and does not declare that operator itself.
is_cilog(File) :-
    file_terms(File, Terms),
    memberchk(<-(_, _), Terms),
    \+ memberchk((:- op(_, _, <-)), Terms).

% CILOG has few built-in predicates, so a program in it may define its own length/2.
cilog_clause(Term, Module, (Head :- Body)) :-
    ( Term = <-(Head, Goals) -> true ; Head = Term, Goals = true ),
    callable(Head),
    \+ memberchk(Head, [(_ :- _), (_ --> _), (_ => _), _:_, begin_of_file, end_of_file]),
    functor(Head, Name, Arity),
    (   current_predicate(system:Name/Arity), \+ redefined(Module:Name/Arity)
    ->  redefine_system_predicate(Module:Head),
        assertz(redefined(Module:Name/Arity))
    ;   true
    ),
    cilog_goal(Goals, Body).

cilog_goal(Goal, Prolog) :-
    (   compound(Goal), Goal =.. [Name|Goals], memberchk(Name-Connective, [(&)-(','), (~)-(\+)])
    ->  maplist(cilog_goal, Goals, Parts),
        Prolog =.. [Connective|Parts]
    ;   subsumes_term(_ \= _, Goal)
    ->  Goal = (X \= Y),
        Prolog = dif(X, Y)              % CILOG waits until both sides are known
    ;   Prolog = Goal
    ).

system:term_expansion(Term, Expanded) :-
    loading(_, _),
    nonvar(Term),
    prolog_load_context(source, File),
    students(File),
    expansion(Term, File, Expanded).
