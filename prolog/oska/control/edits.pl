:- module(oska_edits,
          [ usual_logic/0,
            usual_rules/0,
            must_be_usual_rules/1       % +Purpose
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module('../input/refusal').
:- use_module('../logic/evaluate', []).
:- use_module('../logic/minimax', []).
:- set_prolog_flag(optimise, true).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Notice when the logic has been edited

The engine gives the answers of one version of the logic. Whenever a file of the
logic is loaded, its clauses are reduced to a number, its fingerprint, which is
compared with the one below. Comments, layout, line ends and the names of
variables make no difference to it.

If you change the logic, and the engine to match, write the new fingerprints here:

    swipl -g oska_edits:print_fingerprints -t halt prolog/oska.pl
*/

%   usual(?Module, ?Part, ?Fingerprint)

usual(oska_board, rules, 6196023080644).
usual(oska_diagonals, rules, 48517626317056).
usual(oska_rules, rules, 24590559009345).
usual(oska_evaluate, evaluator, 32492373467181).
usual(oska_minimax, search, 53591352639891).

:- dynamic edited/2.                    % Part, the name of its file
:- public print_fingerprints/0.

%!  usual_logic is semidet.
%
%   No file of the logic has been edited.

usual_logic :-
    \+ edited(_, _).

%!  usual_rules is semidet.
%
%   The rules are unchanged, though the evaluator or the search may not be.

usual_rules :-
    \+ edited(rules, _).

%!  must_be_usual_rules(+Purpose) is det.
%
%   Throws if the rules were edited. Purpose names what needs the usual ones.

must_be_usual_rules(Purpose) :-
    (   edited(rules, Name)
    ->  refuse(permission_error(use, usual_game, Name),
               '~w is only for the usual game, and ~w has been edited', [Purpose, Name])
    ;   true
    ).

compare_with_usual(Module) :-
    usual(Module, Part, Usual),
    module_property(Module, file(File)),
    file_base_name(File, Name),
    (   fingerprint(Module, Usual)
    ->  (   retract(edited(Part, Name)), \+ edited(_, _)
        ->  format(user_error, 'Oska: the engine is on again.~n', [])
        ;   true
        )
    ;   edited(Part, Name)
    ->  true
    ;   assertz(edited(Part, Name)),
        format(user_error, 'Oska: ~w has been edited, so the engine is off and the logic answers.~n', [Name])
    ).

print_fingerprints :-
    forall(( usual(Module, Part, _), fingerprint(Module, Fingerprint) ),
           format('~q.~n', [usual(Module, Part, Fingerprint)])).

% Fails if the file has a syntax error.
fingerprint(Module, Fingerprint) :-
    module_property(Module, file(File)),
    setup_call_cleanup(open(File, read, In), add_clauses(In, Module, 0, Found), close(In)),
    Fingerprint = Found.

add_clauses(In, Module, Hash0, Hash) :-
    read_term(In, Clause, [module(Module), syntax_errors(quiet)]),
    (   Clause == end_of_file
    ->  Hash = Hash0
    ;   numbervars(Clause, 0, _),
        add_term(Clause, Hash0, Hash1),
        add_clauses(In, Module, Hash1, Hash)
    ).

% SWI-Prolog's own hashes of a term differ between its versions.
add_term(Term, Hash0, Hash) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        foldl(add_term, [Name|Arguments], Hash0, Hash1),
        add_code(1, Hash1, Hash)
    ;   ( Term == [] -> Codes = [] ; atom_codes(Term, Codes) ),
        ( number(Term) -> Kind = 2 ; Kind = 3 ),
        foldl(add_code, [Kind|Codes], Hash0, Hash)
    ).

add_code(Code, Hash0, Hash) :-
    Hash is (Hash0*263 + Code) mod 70_368_744_177_643.

% The logic's files are already loaded, and make/0 or consult/1 may load them again.
:- forall(usual(Module, _, _), compare_with_usual(Module)).

:- multifile system:term_expansion/2.

system:term_expansion(end_of_file, _) :-
    prolog_load_context(module, Module),
    compare_with_usual(Module),
    fail.
