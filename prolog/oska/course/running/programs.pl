:- module(oska_programs,
          [ program/5,                  % :Spec, +Use, +Options, -Program, -About
            evaluator_program/3,        % :Evaluator, +Seconds, -Program
            with_programs/1             % :Goal
          ]).
:- set_module(base(system)).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../../input/refusal').
:- use_module(answering).
:- use_module(guard).
:- use_module(links).
:- use_module(loading, [students/1]).
:- use_module(session).

/** <module> From the file or predicate that a Prolog user names to a program for check.pl
*/

:- meta_predicate program(:, +, +, -, -), evaluator_program(3, +, -), with_programs(0).
:- thread_local opened/1.

%!  with_programs(:Goal) is semidet.
%
%   Call Goal once, and then end the programs that it has made, whatever happens.

with_programs(Goal) :-
    call_cleanup(without_halt(Goal),
                 ( stop_links, forall(retract(opened(Key)), end_session(Key)) )).

%!  program(:Spec, +Use, +Options, -Program, -About) is det.
%
%   Spec is the name of a loaded predicate, or else a file. Use is `check` or
%   `play`, and About is as in check/4.

program(Context:Spec, Use, Options, Program,
        [name(Spec), path(Spec), language(prolog), wanted(Wanted)|More]) :-
    option(timeout(Seconds), Options, 5),
    option(movegen_name(Generator), Options, movegen),
    Wanted = [play-Player, moves-Generator],
    (   atom(Spec),
        ( Arity = 4 ; Spec == Generator, Arity = 3 ),
        current_predicate(Context:Spec/Arity)
    ->  ( Spec == Generator -> Player = oska ; Player = Spec ),
        functor(Head, Spec, Arity),
        predicate_property(Context:Head, implementation_module(Home)),
        offers([Context, Home], Wanted, Functions, Offers),
        function_link(Functions, Offers, Seconds, Link),
        More = [file(none)]
    ;   source_path(Spec, Path),
        option(player_name(Player), Options, oska),
        file_link(setup(Use, Player, Generator, Path, Path), Seconds, Link),
        file_base_name(Path, Main),
        ( students(Path) -> More = [file(Main)] ; More = [file(Main), ours(true)] )
    ),
    linked(Link, Program).

source_path(Spec, Path) :-
    (   ( atom(Spec) ; string(Spec) ),
        absolute_file_name(Spec, Path, [file_type(prolog), access(read), file_errors(fail)])
    ->  (   file_name_extension(_, py, Path)
        ->  refuse(domain_error(prolog_file, Spec),
                   'use the pyoska command for a program in Python', [])
        ;   true
        )
    ;   var(Spec)
    ->  refuse(instantiation_error, 'write a file\'s name in quotes, such as \'mine.pl\'', [])
    ;   Spec = Name/_
    ->  refuse(type_error(atom, Spec), 'write just the name, ~q', [Name])
    ;   refuse(existence_error(program, Spec),
               'it is no file in quotes, and no loaded predicate with four arguments', [])
    ).

%!  evaluator_program(:Evaluator, +Seconds, -Program) is det.
%
%   Program plays by our search around a loaded Evaluator.

evaluator_program(Evaluator, Seconds, Program) :-
    function_link([play-(oska_host:searched(Evaluator))], ["!offers play evaluate none"], Seconds,
                  Link),
    linked(Link, Program).

linked(Link, oska_session:session(Key, Link)) :-
    gensym(program, Key),
    assertz(opened(Key)).
