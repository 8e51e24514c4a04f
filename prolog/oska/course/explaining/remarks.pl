:- module(oska_remarks,
          [ program_finding/5           % +About, +Require, +Notes, +Trials, -Finding
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [clumped/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../marking/topics').
:- use_module(findings).

/** <module> What is found about a program as a whole, and not about one of its answers
*/

%!  program_finding(+About, +Require, +Notes, +Trials, -Finding) is nondet.
%
%   About is as in check/4, with offers(Offers) too. Notes were made as the program
%   loaded. Trials is a pair: all the trials that are marked, and those left out.

program_finding(About, Require, Notes, Trials, Finding) :-
    option(offers(Offers), About),
    (   ( memberchk(offer(play, _, File), Offers) ; memberchk(offer(_, _, File), Offers) )
    ->  true
    ;   option(file(File), About)
    ),
    findall(Note, ( member(Note, Notes) ; note(About, Require, Trials, Note) ), All),
    sort(All, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Kind-Details, Groups),
    \+ ( Kind == 'uses-our-library', option(ours(true), About) ),
    atomic_list_concat(Details, '; ', Detail),
    note_finding(File, Kind-Detail, Finding).

note(About, Require, Trials-_, Note) :-
    option(offers(Offers), About),
    option(wanted(Wanted), About),
    option(language(Language), About),
    interface_note(Offers, Language-Wanted, Require, Trials, Note).
note(_, _, Trials-_, Kind-"") :-
    member(Kind, ['uses-our-library', prints, 'not-a-list']),
    once(( member(trial(_, _, _, _, Notes), Trials), memberchk(Kind-_, Notes) )).
note(_, _, Trials-_, 'not-marked'-Detail) :-
    memberchk(trial(_, _, _, unasked(no_time), _), Trials),
    Detail = "the time for all its answers ran out, so check it again with a larger timeout".
note(_, _, Trials-_, 'not-marked'-Detail) :-
    memberchk(trial(_, _, _, unasked(failed(Detail)), _), Trials).
note(_, _, Trials-LeftOut, Kind-Detail) :-
    (   Kind = 'set-aside', findall(Topic, member(trial(Topic, _, _, _, _), LeftOut), Topics)
    ;   Kind = 'cut-short',
        findall(Topic, member(trial(Topic, _, _, unasked(_), _), Trials), Topics)
    ),
    msort(Topics, Sorted),
    clumped(Sorted, Counts),
    member(Topic-Count, Counts),
    topic(Topic, Name),
    format(string(Detail), '~w: ~D', [Name, Count]).

interface_note([], Language-Wanted, _, _, 'no-functions'-Detail) :-
    maplist(function_words(Language), Wanted, Names),
    atomic_list_concat(Names, ' or ', Either),
    atom_concat('wanted: ', Either, Detail).
interface_note([Offer|Offers], Language-Wanted, Require, _, 'missing-function'-Words) :-
    member(Request-Name, Wanted),
    memberchk(Require-Request, [both-_, player-play, movegen-moves]),
    \+ memberchk(offer(Request, _, _), [Offer|Offers]),
    function_words(Language, Request-Name, Words).
% The 2004 course asked a Prolog program for no move generator. So unless one is required,
% a player needs none beside it, and a helper with a like name is no slip.
interface_note(Offers, Language-Wanted, Require, Trials, 'wrong-name'-Detail) :-
    member(offer(Request, Name, _), Offers),
    \+ ( Language-Request-Require == prolog-moves-none, memberchk(offer(play, _, _), Offers) ),
    memberchk(trial(_, question(Request, _, _, _), _, _, _), Trials),
    memberchk(Request-Right, Wanted),
    Name \== Right,
    format(atom(Detail), '~w should be ~w', [Name, Right]).
interface_note([offer(Request, Name, _)], Language-_, none, _, 'one-function'-Detail) :-
    Language-Request \== prolog-play,
    atom_concat('only ', Name, Detail).

% In Prolog, a predicate with the right name and another number of arguments is not found.
function_words(Language, Request-Name, Words) :-
    (   Language == prolog
    ->  memberchk(Request-Arity, [play-4, moves-3]),
        format(atom(Words), '~w/~d', [Name, Arity])
    ;   Words = Name
    ).
