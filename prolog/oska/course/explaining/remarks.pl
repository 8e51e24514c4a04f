:- module(oska_remarks,
          [ program_note/5              % +About, +Require, +Trials, +Verdicts, -Note
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [clumped/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../../control/edits').
:- use_module('../marking/kinds').
:- use_module('../marking/models').
:- use_module('../marking/questions').
:- use_module('../marking/wrong_moves').

/** <module> What is found about a program as a whole, and not about one of its answers
*/

%!  program_note(+About, +Require, +Trials, +Verdicts, -Note) is nondet.
%
%   Note is a pair Kind-Detail. About is as in check/4, with offers(Offers) and
%   counted(Requests) too.

program_note(About, Require, _, _, Note) :-
    option(offers(Offers), About),
    option(wanted(Wanted), About),
    option(counted(Counted), About),
    option(language(Language), About),
    interface_note(Offers, Language-Wanted, Require, Counted, Note).
program_note(_, _, Trials, _, 'uses-our-library'-"") :-
    once(( member(trial(_, _, _, _, Notes), Trials), memberchk('uses-our-library'-_, Notes) )).
program_note(About, _, Trials, _, 'cut-short'-Detail) :-
    option(offers(Offers), About),
    member(offer(Request, Name, _), Offers),
    aggregate_all(count, member(trial(question(Request, _, _, _), _, _, _, _), Trials), Count),
    questions(core, Request, Core),
    questions(rest, Request, Rest),
    maplist(length, [Core, Rest], [Some, More]),
    All is Some + More,
    Count > 0, Count < All,
    format(atom(Detail), '~w: ~D of ~D', [Name, Count, All]).
program_note(_, _, _, Verdicts, 'set-aside'-Detail) :-
    member(verdict(Topic, _, _, Aside), Verdicts),
    msort(Aside, Sorted),
    clumped(Sorted, Counts),
    member(Excuse-Count, Counts),
    topic(Topic, Name, _),
    (   topic(Excuse, Other, _)
    ->  format(atom(Detail), '~w: ~D that also depend on ~w', [Name, Count, Other])
    ;   format(atom(Detail), '~w: ~D where the play can meet a move that it gets wrong', [Name, Count])
    ).
% A trap has one good move, which shows only beyond its depth. Looking further makes no move wrong
% if the program prefers the quickest win, so this is a remark.
program_note(_, _, Trials, Verdicts, 'too-deep'-Detail) :-
    usual_rules,
    findall(Fault, ( member(verdict(_, _, Faults, _), Verdicts), member(Fault, Faults) ), AllFaults),
    wrong_moves(AllFaults, Wrong),
    stored(trap, All),
    once(( between(1, 3, Depth),
           include(subsumes_term(question(_, _, _, Depth)), All, Traps),
           forall(member(Trap, Traps),
                  ( memberchk(trial(Trap, _, [Move], _, _), Trials), permitted([deeper], Trap, [Move]) )),
           \+ forall(member(Trap, Traps), holds_a_wrong_move(Wrong, Trap)) )),
    length(Traps, Count),
    format(string(Detail), 'It looks one ply too far, or more: at depth ~d it finds all ~d moves that only \c
                            a deeper search shows.', [Depth, Count]).

interface_note([], Language-Wanted, _, _, 'no-functions'-Detail) :-
    maplist(function_words(Language), Wanted, Names),
    atomic_list_concat(Names, ' or ', Either),
    ( Language-Wanted = prolog-[play-_] -> Hint = '. To check movegen/3 alone, require movegen.' ; Hint = '' ),
    atomic_list_concat(['wanted: ', Either, Hint], Detail).
interface_note([Offer|Offers], Language-Wanted, Require, _, 'missing-function'-Words) :-
    member(Request-Name, Wanted),
    memberchk(Require-Request, [both-_, player-play, movegen-moves]),
    \+ memberchk(offer(Request, _, _), [Offer|Offers]),
    function_words(Language, Request-Name, Words).
interface_note(Offers, _-Wanted, _, Counted, 'wrong-name'-Detail) :-
    member(offer(Request, Name, _), Offers),
    memberchk(Request, Counted),
    memberchk(Request-Right, Wanted),
    Name \== Right,
    format(atom(Detail), '~w should be ~w', [Name, Right]).
interface_note([offer(_, Name, _)], _-[_, _], none, _, 'one-function'-Detail) :-
    atom_concat('only ', Name, Detail).

% In Prolog, a predicate with the right name and another number of arguments is not found.
function_words(Language, Request-Name, Words) :-
    (   Language == prolog
    ->  memberchk(Request-Arity, [play-4, moves-3]),
        format(atom(Words), '~w/~d', [Name, Arity])
    ;   Words = Name
    ).
