:- module(oska_user_files,
          [ load_evaluator/1,           % +File
            file_value/3,               % +Board, +Side, -Value
            loaded_names/2              % +Text, -Names
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../course/running/loading').
:- use_module('../input/refusal').

/** <module> Read a user's Prolog files for Python
*/

%!  load_evaluator(+File) is det.
%
%   Load the File that the option --evaluator names, by its absolute name. A command
%   has one such file, so it goes into `user`. It cannot halt the process, which is Python's.
%
%   @error If it has errors, or does not define evaluate/3.

load_evaluator(File) :-
    wrap_predicate(system:halt(_), oska_user_files, _, throw(error(ends(exits, "it called halt"), _))),
    consult_program([File], [], atom, Notes),
    file_base_name(File, Name),
    (   ( memberchk('load-error'-Text, Notes) ; memberchk(failed(_-Text), Notes) )
    ->  refuse(domain_error(evaluator, File), '~w cannot be loaded: ~w', [Name, Text])
    ;   \+ current_predicate(user:evaluate/3)
    ->  refuse(domain_error(evaluator, File), '~w does not define evaluate(Board, Side, Value)', [Name])
    ;   forall(member('runs-on-load'-Skipped, Notes), format(user_error, '~w~n', [Skipped]))
    ).

%!  file_value(+Board, +Side, -Value) is nondet.
%
%   Call the loaded file's evaluate/3. What that prints goes to standard error.

file_value(Board, Side, Value) :-
    set_output(user_error),
    Goal =.. [evaluate, Board, Side, Value],    % Written out, check/0 would report it as undefined.
    catch(user:Goal, error(ends(_, _), _), throw(halt)).

%!  loaded_names(+Text, -Names) is det.
%
%   Names are the files that the directives of Text load, as it writes them.
%   Libraries are left out, and nothing is run.

loaded_names(Text, Names) :-
    source_terms(Text, Terms),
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
        ( Goal = maplist(Name, Files) -> atom(Name) ; compound_name_arguments(Goal, Name, [Files|_]) ),
        memberchk(Name, [consult, ensure_loaded, use_module, reexport, include, load_files, reconsult])
    ).

file_name(Files, Name) :-
    (   is_list(Files)
    ->  member(File, Files), file_name(File, Name)
    ;   ground(Files), ( atomic(Files) ; Files = _/_ )
    ->  format(string(Name), '~w', [Files])
    ).
