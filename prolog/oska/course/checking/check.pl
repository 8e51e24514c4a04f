:- module(oska_checker,
          [ check/4                     % :Program, +About, +Options, -Report
          ]).
:- use_module(library(apply), [include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, select/4]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../control/edits').
:- use_module(asking).
:- use_module(findings).
:- use_module(judge).
:- use_module(kinds).
:- use_module(marks).
:- use_module(questions).

/** <module> Check one program against the specification

Wherever the program runs, session.pl makes it a closure, with these calls:

    | call(Program, load, Reply)          | loaded(Offers, Notes) or failure(Kind, Detail) |
    | call(Program, ask(Question), Reply) | answer(Result, Notes, Seconds)                 |
    | call(Program, restart, Fresh)       | `true` if the next question gets a fresh start |
    | call(Program, tick, _)              | The work goes on, and may be stopped here.     |

An offer is offer(Request, Name, File). A Result is boards(Boards),
failure(Kind, Detail) or `not_offered`, and a note is Kind-Detail.
*/

:- meta_predicate check(2, +, +, -).

%!  check(:Program, +About, +Options, -Report) is det.
%
%   About begins with the program's name/1, path/1 and language/1. It also has its
%   main file/1, its command/1, and wanted(Pairs) with a Request-Name for each
%   function. This project's own files have ours(true). Options are timeout/1,
%   require/1, and patience/1: the time limits after which only the core is asked.

check(Program, About, Options, Report) :-
    must_be_usable,
    option(require(Require), Options, none),
    call(Program, load, Loaded),
    (   Loaded = failure(Kind, Detail)
    ->  option(file(File), About),
        note_finding(File, Kind-Detail, Finding),
        Found = [true-Finding], Shown = [], Trials = [], Offers = []
    ;   examined(Program, About, Options, Loaded, Offers, Trials, Found, Shown)
    ),
    findall(Rank-Each, ( member(Each, Found), Each = _-[kind(Kind1)|_], rank(Kind1, Rank) ), Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Ordered),
    partition(is_fault(About), Ordered, Charged, Free),
    maplist(pairs_values, [Charged, Free], [Faults, Remarks]),
    at_stake(Require, Topics),
    findall(Name, faultless(Topics, Faults, Shown, true, Name), Earned),
    findall(Name, faultless(Topics, Faults, Shown, false, Name), Unchecked),
    findall(Board-Side-Depth, member(trial(question(_, Board, Side, Depth), _, _, _), Trials), Asked),
    sort(Asked, Distinct),
    findall(Field,
            ( member(offer(Request, _, Own), Offers),
              Own \== none,
              role(Request, Role),
              Field =.. [Role, Own] ),
            Files),
    maplist(length, [Earned, Topics, Distinct], [Points, Most, Positions]),
    ( Loaded = failure('not-marked', _) -> Score = none ; Score = Points ),
    ( Faults == [] -> Passed = true ; Passed = false ),
    About = [Named, Path, Language|_],
    Report = [ Named, Path, Language, faults(Faults), remarks(Remarks), unchecked(Unchecked),
               positions(Positions), earned(Earned), max_score(Most), files(Files),
               passed(Passed), score(Score) ].

role(play, player).
role(moves, movegen).

rank(Kind, Rank) :-
    findall(Each, kind(Each, _, _), Kinds),
    once(nth1(Rank, Kinds, Kind)).

% The 2004 course, which set the task in Prolog, never stated rule 7.
is_fault(About, true-Finding) :-
    option(topic(Topic), Finding),
    Topic \== none,
    \+ ( Topic == 'rule 7', option(language(prolog), About) ).

faultless(Topics, Faults, Shown, Seen, Name) :-
    member(Topic, Topics),
    topic(Topic, Name, _),
    \+ ( member(Fault, Faults), option(topic(Name), Fault) ),
    ( memberchk(Topic, Shown) -> Seen == true ; Seen == false ).

% Found has a pair Counts-Finding, where Counts is `false` if the finding can cost no point.
examined(Program, About0, Options, loaded(Offered, _), Offers, Trials, Found, Shown) :-
    option(require(Require), Options, none),
    findall(Core1-Rest1,
            ( member(Request, [moves, play]),
              memberchk(offer(Request, _, _), Offered),
              Require-Request \== movegen-play,
              ask_questions(Program, Request, Options, Core1, Rest1) ),
            Parts),
    findall(Trial, ( member(Part-_, Parts), member(Trial, Part) ), Core),
    findall(Trial, ( member(Part-More, Parts), ( member(Trial, Part) ; member(Trial, More) ) ), Trials),
    ( call(Program, load, loaded(Offers, Notes)) -> true ; Offers = Offered, Notes = [] ),
    append(About0, [offers(Offers)], About),
    include(counts(Require, Core), [moves, play], Counted),
    partition(asks(Counted), Trials, Marked, Spare),
    marked(Program, Marked, Blames, Searches),
    marked(Program, Spare, SpareBlames, _),
    findall(Pair,
            (   found(Program, About, Marked, Blames, Pair)
            ;   found(Program, About, Spare, SpareBlames, _-Finding),
                not_required(Finding, Remark),
                Pair = false-Remark
            ;   whole_finding(About, Require, Counted, Notes, Trials, Pair)
            ),
            Found),
    findall(Topic, shown(Require, Offers, Counted, Core, Searches, Topic), Shown).

% Beside a player that works, a move generator costs nothing if only the player is required.
% If nothing is required, one that never gives a move is taken for a private helper.
counts(Require, Core, Request) :-
    \+ ( Request == moves,
         works(play, Core),
         ( Require == player ; Require == none, \+ works(moves, Core) ) ).

asks(Requests, trial(question(Request, _, _, _), _, _, _)) :-
    memberchk(Request, Requests).

not_required(Finding, Remark) :-
    once(select(detail(Detail), Finding, detail(Longer), Remark)),
    format(string(Both), '~w (The move generator is not required, so this costs no point.)', [Detail]),
    normalize_space(string(Longer), Both).

shown(Require, Offers, Counted, Core, Searches, Topic) :-
    member(Request, Counted),
    works(Request, Core),
    Player = ( Request == moves, Require \== movegen, memberchk(offer(play, _, _), Offers) ),
    (   \+ Player, member(Topic, [interface, running])
    ;   shows(Request, Core, Searches, Topic),
        % Where there is to be a player, it is the player that has to pass.
        \+ ( memberchk(Topic, [4, 8]), Request == moves, ( Player ; memberchk(Require, [player, both]) ) )
    ).

found(Program, About, Trials, Blames, Counts-Finding) :-
    (   member(Blame, Blames)
    ;   kind(Kind, _, _),
        Kind \== 'uses-our-library',
        findall(fault(Kind, Question, Detail, [], []),
                ( member(trial(Question, _, _, Notes), Trials),
                  memberchk(Kind-Detail, Notes),
                  \+ is_blocked(Question) ),   % it may well print the board and return nothing
                [Slip|Slips]),
        Blame = blame(Kind, none, [Slip|Slips])
    ),
    Blame = blame(_, Cause, _),
    ( memberchk(Cause, [follows, evidence(_)]) -> Counts = false ; Counts = true ),
    blame_finding(Program, About, Trials, Blame, Finding).

whole_finding(About, Require, Counted, Notes, Trials, true-Finding) :-
    option(offers(Offers), About),
    option(wanted(Wanted), About),
    (   ( memberchk(offer(play, _, File), Offers) ; memberchk(offer(_, _, File), Offers) )
    ->  true
    ;   option(file(File), About)
    ),
    kind(Kind, _, _),
    findall(Detail,
            ( member(Kind-Detail, Notes) ; note(Kind, Offers, Wanted, Require, Counted, Trials, Detail) ),
            All),
    \+ ( Kind == 'uses-our-library', option(ours(true), About) ),
    \+ ( Kind == prints, member(trial(_, [_|_], _, Slips), Trials), memberchk(prints-_, Slips) ),
    sort(All, [First|Others]),
    atomic_list_concat([First|Others], '; ', Details),
    note_finding(File, Kind-Details, Finding).

note('no-functions', [], Wanted, _, _, _, Detail) :-
    pairs_values(Wanted, Names),
    atomic_list_concat(Names, ' or ', Either),
    atom_concat('wanted: ', Either, Detail).
note('missing-function', [Offer|Offers], Wanted, Require, _, _, Name) :-
    member(Request-Name, Wanted),
    ( Require == both ; role(Request, Require) ),
    \+ memberchk(offer(Request, _, _), [Offer|Offers]).
note('wrong-name', Offers, Wanted, Require, Counted, _, Detail) :-
    member(offer(Request, Name, _), Offers),
    memberchk(Request, Counted),
    Require-Request \== movegen-play,
    memberchk(Request-Right, Wanted),
    Name \== Right,
    format(atom(Detail), '~w should be ~w', [Name, Right]).
note('one-function', [offer(_, Name, _)], [_, _], none, _, _, Detail) :-
    atom_concat('only ', Name, Detail).
note('uses-our-library', _, _, _, _, Trials, "") :-
    once(( member(trial(_, _, _, Notes), Trials), memberchk('uses-our-library'-_, Notes) )).
note('cut-short', Offers, _, _, _, Trials, Detail) :-
    member(offer(Request, Name, _), Offers),
    include(asks([Request]), Trials, [Trial|Asked]),
    questions(core, Request, Core),
    questions(rest, Request, Rest),
    append([Core, Rest], Questions),
    maplist(length, [[Trial|Asked], Questions], [Count, All]),
    Count < All,
    format(atom(Detail), '~w: ~D of ~D', [Name, Count, All]).
