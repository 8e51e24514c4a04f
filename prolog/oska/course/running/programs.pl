:- module(oska_programs,
          [ program/4,                  % :Spec, +Options, -Program, -About
            function_program/3          % :Function, +Seconds, -Program
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../../input/refusal').
:- use_module(calling).
:- use_module(guard).
:- use_module(loading).

/** <module> A student's file or predicate, run in this Prolog as a program for check.pl
*/

:- meta_predicate program(:, +, -, -), function_program(4, +, -).
:- public reply/5, run_directive/4.

%!  program(:Spec, +Options, -Program, -About) is det.
%
%   Spec is the name of a loaded predicate, or else a file, which is loaded.
%   About is as in check/4, with the module/1 that has the predicates.

program(Context:Spec, Options, oska_programs:reply(Module, Seconds, loaded(Offers, Notes)), About) :-
    option(timeout(Seconds), Options, 5),
    (   ( option(movegen_name(Generator), Options)
        ; option(require(Require), Options), Require \== player, Generator = movegen
        )
    ->  Wanted = [play-Player, moves-Generator]
    ;   Wanted = [play-Player]
    ),
    (   atom(Spec),
        ( current_predicate(Context:Spec/4) ; Spec == Generator, current_predicate(Context:Spec/3) )
    ->  Module = Context, Notes = [], Main = none,
        ( Spec == Generator -> Player = oska ; Player = Spec )
    ;   source_path(Spec, Path),
        load_program(Path, run_directive(Seconds), Module, Notes),
        file_base_name(Path, Main),
        option(player_name(Player), Options, oska)
    ),
    findall(offer(Request, Name, File),
            ( member(Request-Right, Wanted),
              offer(Module, Request, Right, Name, Source),
              file_base_name(Source, File) ),
            Offers),
    About = [name(Spec), path(Spec), language(prolog), file(Main), wanted(Wanted), module(Module)].

source_path(Spec, Path) :-
    (   ( atom(Spec) ; string(Spec) ),
        absolute_file_name(Spec, Path, [file_type(prolog), access(read), file_errors(fail)])
    ->  (   file_name_extension(_, py, Path)
        ->  refuse(domain_error(prolog_file, Spec), 'use the pyoska command for a program in Python', [])
        ;   true
        )
    ;   var(Spec)
    ->  refuse(instantiation_error, 'write a file\'s name in quotes, such as \'mine.pl\'', [])
    ;   Spec = Name/_
    ->  refuse(type_error(atom, Spec), 'write just the name, ~q', [Name])
    ;   refuse(existence_error(program, Spec),
               'it is no file in quotes, and no loaded predicate with four arguments', [])
    ).

run_directive(Seconds, _, Goal, Outcome) :-
    Limit is max(2, Seconds),
    guarded(Limit, Goal, Outcome, Printed),
    write(Printed).

%!  function_program(:Function, +Seconds, -Program) is det.
%
%   Program plays by calling Function as it would call oska/4.

function_program(Module:Function, Seconds, oska_programs:reply(Module, Seconds, Loaded)) :-
    Loaded = loaded([offer(play, Function, none)], []).

reply(_, _, Loaded, load, Loaded).
reply(Module, Limit, loaded(Offers, _), ask(Question), answer(Result, Notes, Seconds)) :-
    arg(1, Question, Request),
    statistics(cputime, Before),
    (   memberchk(offer(Request, Name, _), Offers)
    ->  function_answer(Module:Name, Limit, Question, answer(Result, Notes))
    ;   Result = not_offered, Notes = []
    ),
    statistics(cputime, After),
    Seconds is After - Before.
reply(_, _, _, restart, true).
reply(_, _, _, tick, true).
