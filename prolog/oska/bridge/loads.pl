:- module(oska_loads,
          [ loaded_names/2              % +Text, -Names
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../course/running/loading', [source_terms/2]).

/** <module> Which files a Prolog source file loads, found without running it
*/

%!  loaded_names(+Text, -Names) is det.
%
%   Names are the files that the directives of Text load, as it writes them.
%   Libraries are left out.

loaded_names(Text, Names) :-
    source_terms(Text, Terms),
    findall(Goal, ( member((:- Goal), Terms) ; member((?- Goal), Terms) ), Directives),
    reached(Directives, Terms, Goals),
    findall(Name, ( member(Goal, Goals), loads(Goal, Files), file_name(Files, Name) ), Names).

% Goals has the given goals, their parts, and the bodies of the clauses that they call, each once.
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
        ( Goal = maplist(Name, Files) -> atom(Name) ; compound_name_arguments(Goal, Name, [Files|_]) ),
        memberchk(Name, [consult, ensure_loaded, use_module, reexport, include, load_files, reconsult])
    ).

file_name(Files, Name) :-
    (   is_list(Files)
    ->  member(File, Files), file_name(File, Name)
    ;   ground(Files), ( atomic(Files) ; Files = _/_ )
    ->  format(string(Name), '~w', [Files])
    ).
