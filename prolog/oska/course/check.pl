:- module(oska_checker,
          [ check/4                     % :Program, +About, +Options, -Report
          ]).
:- use_module(library(apply), [maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, select/4]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../control/edits').
:- use_module(explaining/causes).
:- use_module(explaining/findings).
:- use_module(explaining/remarks).
:- use_module(marking/asking).
:- use_module(marking/judge).
:- use_module(marking/kinds).
:- use_module(marking/marks).
:- use_module(marking/points).

/** <module> Check one program against the specification

Wherever the program runs, running/session.pl makes it a closure, with these calls:

    | call(Program, load, Reply)          | loaded(Offers, Notes) or failure(Kind, Detail) |
    | call(Program, ask(Question), Reply) | answer(Result, Notes, Seconds)                 |
    | call(Program, watch(Question), R)   | The same, with a host's record among the Notes |
    | call(Program, again(Question), R)   | The same, for a Prolog player's second answer  |
    | call(Program, restart, Fresh)       | `true` if the next question gets a fresh start |

An offer is offer(Request, Name, File). A Result is boards(Boards),
failure(Kind, Detail) or `not_offered`, and a note is Kind-Detail.
*/

:- meta_predicate check(2, +, +, -).

%!  check(:Program, +About, +Options, -Report) is det.
%
%   About begins with the program's name/1, path/1 and language/1. It also has its
%   main file/1, its command/1, and wanted(Pairs) with a Request-Name for each
%   function. This project's own files have ours(true). Options are timeout/1,
%   require/1, points/1, and patience/1: the time limits after which only the core is asked.

check(Program, About, Options, Report) :-
    must_be_usable,
    option(require(Require), Options, none),
    option(points(Points), Options, []),
    must_be_points(Points),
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
    findall(Topic, at_stake(Require, Topic), Topics),
    findall(Name, faultless(Topics, Faults, Shown, true, Name), Earned),
    findall(Name, faultless(Topics, Faults, Shown, false, Name), Unchecked),
    findall(Board-Side-Depth, member(trial(question(_, Board, Side, Depth), _, _, _, _), Trials), Asked),
    sort(Asked, Distinct),
    findall(Field, file_field(Offers, Field), Files),
    length(Distinct, Positions),
    findall(Name, ( member(Topic, Topics), topic(Topic, Name, _) ), Names),
    worth(Points, Names, Most),
    ( Loaded = failure('not-marked', _) -> Score = none ; worth(Points, Earned, Score) ),
    findall(Name-Worth, ( member(Name, Names), worth(Points, [Name], Worth) ), Worths),
    ( Points == [] -> Weighted = [] ; Weighted = [points(Worths)] ),
    ( Faults == [] -> Passed = true ; Passed = false ),
    About = [Named, Path, Language|_],
    Report = [ Named, Path, Language, faults(Faults), remarks(Remarks), unchecked(Unchecked),
               positions(Positions), earned(Earned), max_score(Most), files(Files),
               passed(Passed), score(Score) | Weighted ].

file_field(Offers, Field) :-
    member(offer(Request, _, File), Offers),
    File \== none,
    memberchk(Request-Field, [play-player(File), moves-movegen(File)]).

rank(Kind, Rank) :-
    findall(Each, kind(Each, _, _), Kinds),
    once(nth1(Rank, Kinds, Kind)).

% A move generator alone cannot show the topics about choosing.
at_stake(Require, Topic) :-
    topic(Topic, _, _),
    \+ ( Require == movegen, memberchk(Topic, [5, 6, 7, 9]) ).

% The 2004 course, which set the task in Prolog, never stated rule 7.
unstated(About, Rules) :-
    ( option(language(prolog), About) -> Rules = [7] ; Rules = [] ).

is_fault(About, true-Finding) :-
    option(topic(Name), Finding),
    topic(Topic, Name, _),
    unstated(About, Rules),
    \+ memberchk(Topic, Rules).

faultless(Topics, Faults, Shown, Seen, Name) :-
    member(Topic, Topics),
    topic(Topic, Name, _),
    \+ ( member(Fault, Faults), option(topic(Name), Fault) ),
    ( memberchk(Topic, Shown) -> Seen == true ; Seen == false ).

% Found has pairs Counts-Finding, where Counts is `false` if the finding can cost no point.
examined(Program, About0, Options, loaded(Offered, _), Offers, Trials, Found, Shown) :-
    option(require(Require), Options, none),
    findall(Request-Own,
            ( member(Request, [moves, play]),
              memberchk(offer(Request, _, _), Offered),
              Require-Request \== movegen-play,
              ask_questions(Program, Request, Options, Own) ),
            Parts),
    trials(Parts, First),
    partition(counts(Require, First), Parts, Counting, Others),
    findall(Request, member(Request-_, Counting), Counted),
    call(Program, load, loaded(Offers, Notes)),
    append(About0, [offers(Offers), counted(Counted)], About),
    ( ( memberchk(Require, [player, both]) ; memberchk(play-[_|_], Parts) ) -> Wanted = true ; Wanted = false ),
    unstated(About, Unstated),
    trials(Counting, Asked),
    ( Counted = [Mover|_] -> ask_more(Program, Mover, Options, Asked, More) ; More = [] ),
    append(Asked, More, Marked),
    append(First, More, Trials),
    verdicts(Marked, [player(Wanted), ignored(Unstated)], Verdicts, Mistake),
    trials(Others, Spare),
    verdicts(Spare, [player(Wanted), ignored([])], SpareVerdicts, _),
    findall(Pair,
            (   answers_finding(Program, About, Marked, Verdicts, Mistake, Finding), Pair = true-Finding
            ;   answers_finding(Program, About, Spare, SpareVerdicts, none, Finding),
                not_required(Finding, Remark), Pair = false-Remark
            ;   ( program_note(About, Require, Trials, Verdicts, 'too-deep'-_) -> Deep = true ; Deep = false ),
                seen_finding(Program, About, Marked, Deep, [kind(Kind)|Fields]),
                finding(Kind, Fields, Finding), Pair = false-Finding
            ;   whole_finding(About, Require, Notes, Trials, Verdicts, Pair)
            ),
            Found),
    findall(Topic,
            ( member(verdict(Topic, earned, _, _), Verdicts) ; member(Topic, Unstated), works(play, Marked) ),
            Shown).

trials(Parts, Trials) :-
    pairs_values(Parts, Lists),
    append(Lists, Trials).

% Beside a player that works, a move generator costs nothing if only the player is required.
% If nothing is required, one that never gives a move is taken for a private helper.
counts(Require, Trials, Request-_) :-
    \+ ( Request == moves,
         works(play, Trials),
         ( Require == player ; Require == none, \+ works(moves, Trials) ) ).

not_required(Finding, Remark) :-
    once(select(detail(Detail), Finding, detail(Longer), Remark)),
    format(string(Both), '~w (The move generator is not required, so this costs no point.)', [Detail]),
    normalize_space(string(Longer), Both).

% A topic has one finding for its wrong choices, and one for each other kind of fault.
answers_finding(Program, About, Trials, Verdicts, Mistake, Finding) :-
    member(verdict(Topic, _, Faults, _), Verdicts),
    findall(Key-Fault,
            ( member(Fault, Faults),
              Fault = fault(Kind, _, Detail, _, _),
              ( Detail = chosen(_) -> Key = choice ; Key = Kind ) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Group-Alike, Groups),
    \+ ( told_by(Group, Other), memberchk(Other-_, Groups) ),
    ( Group-Mistake = choice-(Topic-Name) -> Cause = Name ; Cause = none ),
    fault_finding(Program, About, Trials, Cause, Alike, Finding).
% The hosts note slips in the form of an answer. A blocked side may well print the board and return nothing.
answers_finding(Program, About, Trials, Verdicts, _, Finding) :-
    kind(Kind, _, _),
    Kind \== 'uses-our-library',
    \+ ( member(verdict(_, _, Faults, _), Verdicts), memberchk(fault(Kind, _, _, _, _), Faults) ),
    findall(fault(Kind, Question, Detail, [], []),
            ( member(trial(Question, _, _, _, Notes), Trials),
              memberchk(Kind-Detail, Notes),
              Kind \== 'wrong-name',
              \+ is_blocked(Question) ),
            [Slip|Slips]),
    fault_finding(Program, About, Trials, none, [Slip|Slips], Finding).

% A jump that lands wrongly is also a jump that is missing, and the letter need not say both.
told_by('missing-step', Kind) :- member(Kind, ['wrong-step', 'wrong-side']).
told_by('missing-jump', 'wrong-jump').
told_by('overlooked-step', Kind) :- member(Kind, ['missing-step', 'wrong-step', 'wrong-side']).
told_by('overlooked-jump', Kind) :- member(Kind, ['missing-jump', 'wrong-jump']).
told_by('illegal-move', Kind) :- member(Kind, ['chained-jump', 'several-plies']).
told_by('several-plies', 'chained-jump').
told_by(choice, 'forced-capture').

whole_finding(About, Require, Notes, Trials, Verdicts, Counts-Finding) :-
    option(offers(Offers), About),
    ( ( memberchk(offer(play, _, File), Offers) ; memberchk(offer(_, _, File), Offers) ) -> true ; option(file(File), About) ),
    findall(Note, ( member(Note, Notes) ; program_note(About, Require, Trials, Verdicts, Note) ), All),
    sort(All, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Kind-Details, Groups),
    \+ ( Kind == 'uses-our-library', option(ours(true), About) ),
    \+ ( Kind == prints, member(trial(_, _, [_|_], _, Slips), Trials), memberchk(prints-_, Slips) ),
    \+ ( member(verdict(_, _, Faults, _), Verdicts), memberchk(fault(Kind, _, _, _, _), Faults), Kind == 'too-deep' ),
    ( Kind == 'too-deep' -> Counts = false ; Counts = true ),
    atomic_list_concat(Details, '; ', Detail),
    note_finding(File, Kind-Detail, Finding).
