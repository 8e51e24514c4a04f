:- module(test_redefining, []).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(filesex), [directory_member/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_xref), [xref_called/3, xref_source/2]).

/** <module> A student's program that defines every predicate that our library calls
*/

:- public print_program/0, use_after/1.

ours(Name, Path) :-
    module_property(test_redefining, file(Here)),
    atom_concat('../../prolog/', Name, Relative),
    absolute_file_name(Relative, Path, [relative_to(Here)]).

% Each clause throws, so any call of it from the library is noticed.
print_program :-
    ours('', Folder),
    findall(Name/Arity,
            ( directory_member(Folder, File, [recursive(true), extensions([pl])]),
              xref_source(File, [silent(true), register_called(all)]),
              xref_called(File, Head, _), Head \= _:_, functor(Head, Name, Arity),
              may_be_redefined(Head) ),
            All),
    sort(All, Different),
    forall(( member(Name/Arity, Different), functor(Head, Name, Arity) ),
           portray_clause((Head :- throw(reached(Name/Arity))))),
    portray_clause((goal_expansion(true, _) :- prolog_load_context(module, Module),
                                                sub_atom(Module, 0, _, _, oska), throw(reached))).

may_be_redefined(Head) :-
    functor(Head, Name, Arity),
    \+ sub_atom(Name, 0, _, _, oska),
    \+ memberchk(Name, [prolog_load_context, '|', *->, @, \+]),
    \+ current_predicate(user:Name/Arity),
    catch(( copy_term(Head, Any), assertz(trial:Any) ), error(permission_error(_, _, _), _), fail).

use_after(Order) :-
    maplist(load, Order),
    Start = [[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]],
    maplist(call,
            [ oska:oska(Start, w, 3, _), oska:oska(_, b, 2, _), oska:oska_solve(Start, w, [], _),
              oska:oska_search(Start, w, [engine(false)], _),
              oska:oska_analyse(Start, w, [threads(2)], _),
              oska:oska_why(Start, w, 1-5),
              oska:oska_why_best(Start, w, 2),
              oska:oska_trace(Start, w, 1),
              oska_tree:print_game_tree(grundy(5), []), oska:oska_match(engine, random) ]),
    writeln('all answered').

load(student) :-
    load_files(user:'mine.pl', []).
load(library) :-
    forall(( member(Name, ['oska.pl', 'oska/tree.pl']), ours(Name, Path) ), use_module(Path, [])).
