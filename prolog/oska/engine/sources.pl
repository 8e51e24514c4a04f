:- module(oska_sources,
          [ read_source/2,              % +Module, -Fingerprint
            rule_clause/3,              % ?Head, ?Body, ?Rule
            rule_comment/2              % ?Rule, ?Words
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- set_prolog_flag(optimise, true).

/** <module> Read the files of the logic as data

Explanations take the clauses of rules.pl from here, and not from clause/2. That
also gives them the comments, and works where flags forbid clause/2.
*/

:- dynamic written/2.                   % a clause of rules.pl, and the comments above it

%!  read_source(+Module, -Fingerprint) is semidet.
%
%   Fingerprint is a number made from the clauses in the file of Module. Comments,
%   layout and the names of variables do not count. Fails on a syntax error.

read_source(Module, Fingerprint) :-
    module_property(Module, file(File)),
    setup_call_cleanup(open(File, read, In), read_clauses(In, Module, Pairs), close(In)),
    (   Module == oska_rules
    ->  retractall(written(_, _)),
        forall(member(Clause-Comments, Pairs), assertz(written(Clause, Comments)))
    ;   true
    ),
    pairs_keys(Pairs, Clauses),
    foldl(add_clause, Clauses, 0, Fingerprint).

read_clauses(In, Module, Pairs) :-
    read_term(In, Clause, [module(Module), syntax_errors(quiet), comments(Comments)]),
    (   Clause == end_of_file
    ->  Pairs = []
    ;   Pairs = [Clause-Comments|Others],
        read_clauses(In, Module, Others)
    ).

add_clause(Clause, Hash0, Hash) :-
    numbervars(Clause, 0, _),
    add_term(Clause, Hash0, Hash).

% SWI-Prolog's own hashes of a term differ between its versions, so this mixes in each character
% itself.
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

%!  rule_clause(?Head, ?Body, ?Rule) is nondet.
%
%   rules.pl has this clause. Rule is the number in its comment, or `none`.

rule_clause(Head, Body, Rule) :-
    written(Clause, Comments),
    ( Clause = (_ :- _) -> Clause = (Head :- Body) ; Head = Clause, Body = true ),
    ( numbered(Comments, Number, _) -> Rule = Number ; Rule = none ).

%!  rule_comment(?Rule, ?Words) is nondet.
%
%   A comment in rules.pl says "Rule N: Words".

rule_comment(Rule, Words) :-
    written(_, Comments),
    once(numbered(Comments, Number, Words)),
    Rule = Number.

numbered(Comments, Rule, Text) :-
    member(_-Comment, Comments),
    split_string(Comment, " \n", " %\r", All),
    append(_, [Word, Label|Words], All),
    string_lower(Word, "rule"),
    string_concat(Digits, ":", Label),
    number_string(Rule, Digits),
    atomic_list_concat(Words, ' ', Spaced),
    normalize_space(string(Text), Spaced).
