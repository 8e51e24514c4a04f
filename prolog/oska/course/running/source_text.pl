:- module(oska_source_text,
          [ file_terms/2,               % +File, -Terms
            defined/2,                  % +Terms, ?Indicator
            loaded_names/2,             % +Terms, -Names
            unloaded_definition/2,      % +Indicator, -File
            cilog_operators/1           % +Module
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).

/** <module> What a student's Prolog file defines and loads, read without running it
*/

:- dynamic looked_for/2.

%!  cilog_operators(+Module) is det.
%
%   Let Module read CILOG's clauses.

cilog_operators(Module) :-
    op(1199, xfx, Module:(<-)), op(950, xfy, Module:(&)), op(900, fy, Module:(~)).

%!  file_terms(+File, -Terms) is det.
%
%   Terms are the clauses and directives of File that can be read as Prolog or CILOG.

file_terms(File, Terms) :-
    cilog_operators(oska_cilog),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                       findall(Term, next_term(In, Term), Terms),
                       close(In)).

% A comment in another encoding does no harm here, so it gets no warning.
:- multifile user:message_hook/3.

user:message_hook(io_warning(Stream, _), warning, _) :-
    nb_current(oska_source_stream, Reading),
    Reading == Stream.

next_term(In, Term) :-
    b_setval(oska_source_stream, In),
    ( peek_char(In, #) -> skip(In, 0'\n) ; true ),
    repeat,
    stream_property(In, position(Start)),
    catch(read_term(In, Read, [module(oska_cilog)]), error(_, _), true),
    (   Read == end_of_file
    ->  !, fail
    ;   ( nonvar(Read) -> Term = Read ; head_since(In, Start, Term) )
    ).

% A clause may be unreadable only for an operator that the program defines or loads. Its head still
% tells what it defines.
head_since(In, Start, Head) :-
    character_count(In, End),
    stream_position_data(char_count, Start, Begin),
    Length is End - Begin,
    set_stream_position(In, Start),
    read_string(In, Length, Text),
    once(( sub_string(Text, Before, _, _, ":-"), sub_string(Text, 0, Before, _, Written),
           catch(term_string(Head, Written), error(_, _), fail), compound(Head) )).

%!  defined(+Terms, ?Indicator) is nondet.
%
%   Terms has a clause for the predicate Name/Arity.

defined(Terms, Name/Arity) :-
    member(Term, Terms),
    ( memberchk(Term, [(Head :- _), <-(Head, _), (Head => _)]) -> true ; Head = Term ),
    compound(Head),
    \+ memberchk(Head, [(:- _), (?- _), (_ --> _)]),
    compound_name_arity(Head, Name, Arity).

%!  unloaded_definition(+Indicator, -File) is semidet.
%
%   File lies in the working folder or just below it, defines the predicate, and is not loaded.

unloaded_definition(Indicator, File) :-
    (   looked_for(Indicator, Found)
    ->  true
    ;   findall(Name,
                ( member(Pattern, ['*.pl', '*/*.pl']),
                  expand_file_name(Pattern, Names),
                  member(Name, Names),
                  absolute_file_name(Name, Path), \+ source_file(Path),
                  catch(file_terms(Path, Terms), error(_, _), fail),
                  once(defined(Terms, Indicator)) ),
                Found),
        assertz(looked_for(Indicator, Found))
    ),
    Found = [File|_].

%!  loaded_names(+Terms, -Names) is det.
%
%   Names are the files that the directives among Terms load, as they write them.
%   Libraries are left out.

loaded_names(Terms, Names) :-
    findall(Goal, ( member((:- Goal), Terms) ; member((?- Goal), Terms) ), Directives),
    reached(Directives, Terms, Goals),
    findall(Name, ( member(Goal, Goals), loads(Goal, Files), file_name(Files, Name) ), Names).

% Goals has the given goals, their parts, and the bodies of the clauses that they call. A clause is
% dropped once it has been used, so that a recursive program is not followed for ever.
reached([], _, []).
reached([Goal|Others], Clauses, Goals) :-
    (   var(Goal)
    ->  reached(Others, Clauses, Goals)
    ;   Goals = [Goal|Later],
        findall(Part, part(Goal, Part), Next, Rest),
        findall(Body, ( member((Head :- Body), Clauses), \+ Head \= Goal ), Rest, Others),
        findall(Clause, ( member(Clause, Clauses), Clause \= (Goal :- _) ), Unused),
        reached(Next, Unused, Later)
    ).

part(Goal, Part) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    memberchk(Name, [',', ;, ->, :, initialization, once, ignore, catch]),
    member(Part, Arguments).

loads(Goal, Files) :-
    (   is_list(Goal)
    ->  Files = Goal
    ;   compound(Goal),
        (   Goal = maplist(Name, Files)
        ->  atom(Name)
        ;   compound_name_arguments(Goal, Name, [Files|_])
        ),
        memberchk(Name,
                  [consult, ensure_loaded, use_module, reexport, include, load_files, reconsult])
    ).

file_name(Files, Name) :-
    (   is_list(Files)
    ->  member(File, Files), file_name(File, Name)
    ;   ground(Files), ( atomic(Files) ; Files = _/_ )
    ->  format(string(Name), '~w', [Files])
    ).
