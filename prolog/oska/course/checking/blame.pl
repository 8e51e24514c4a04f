:- module(oska_blame,
          [ blamed/2,                   % +Trials, -Blames
            grouped/2,                  % +Pairs, -Groups
            follows_from/2              % +Blames, +Question
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../logic/board').
:- use_module('../../logic/diagonals').
:- use_module('../../logic/rules').
:- use_module(judge).
:- use_module(kinds).
:- use_module(models).
:- use_module(questions).

/** <module> Gather the crashes and illegal answers, so that one bug is charged once

A blame is blame(Kind, Cause, Faults). Here, Cause is `none`, or `follows` for
faults that cost nothing because another blame explains them.
*/

%!  blamed(+Trials, -Blames) is det.
%
%   Blames has the faults of Trials, under the kind that describes them best.

blamed(Trials, Blames) :-
    findall(Kind-Fault,
            ( member(trial(_, _, Faults, _), Trials), member(Fault, Faults), arg(1, Fault, Kind) ),
            Pairs),
    grouped(Pairs, Groups),
    findall(Kind-Fault, ( member(Group, Groups), renamed(Group, Groups, Trials, Kind, Fault) ), Renamed),
    grouped(Renamed, All),
    exclude(explained(All), All, Kept),
    maplist(blame(Trials, All), Kept, Blames).

%!  grouped(+Pairs, -Groups) is det.
%
%   Groups has a pair Key-Values for each different key of Pairs.

grouped(Pairs, Groups) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups).

% A pass suggests a move that the program lacks, unless it makes that move elsewhere.
renamed('needless-pass'-Passes, Groups, Trials, Kind, Fault) :-
    !,
    findall(Key,
            ( member(trial(Question, Made, _, _), Trials),
              arg(1, Question, play),
              move_key(Question, Made, Key) ),
            Keys),
    sort(Keys, Known),
    include(only_unknown_moves(Known), Passes, Overlooked),
    maplist(length, [Passes, Overlooked], [All, Count]),
    findall(Doubt, ( member(Other-Faults, Groups), doubt(Other, Faults, Doubt) ), Doubts),
    member(Fault, Passes),
    Fault = fault(_, Question, _, Legal, _),
    (   ( memberchk(_-_-step(_, _), Known), 2*Count > All
        ; forall(member(Move, Legal), ( move_type(Move, Type), doubted(Doubts, Question, Type) ))
        )
    ->  ( exclude(is_jump, Legal, []) -> Kind = 'overlooked-jump' ; Kind = 'overlooked-step' )
    ;   Kind = 'needless-pass'
    ).
% A failure that happens only where a side is blocked belongs to the rules on passing: to rule 8 if
% the same one happens with no search, and otherwise to rule 4.
renamed(Failure-Faults, _, _, Kind, Fault) :-
    ( Failure == malformed ; kind(Failure, running, _) ),
    partition(at_a_blocked_side, Faults, AtRoot, Below),
    forall(member(fault(_, Question, _, _, _), Below), meets_a_pass(Question)),
    Below \= [_],
    !,
    member(Fault, Faults),
    Fault = fault(_, _, Detail, _, _),
    (   Below \== [], \+ memberchk(fault(_, question(_, _, _, 1), Detail, _, _), AtRoot)
    ->  Kind = 'fails-in-pass'
    ;   Failure == crash
    ->  Kind = 'crash-when-blocked'
    ;   Kind = 'fails-when-blocked'
    ).
renamed(Kind-Faults, _, _, Kind, Fault) :-
    member(Fault, Faults).

at_a_blocked_side(fault(_, Question, _, _, _)) :-
    is_blocked(Question).

only_unknown_moves(Known, fault(_, Question, _, Legal, _)) :-
    \+ ( move_key(Question, Legal, Key), ord_memberchk(Key, Known) ).

move_key(Question, Moves, Size-Side-Move) :-
    question_size(Question, Size),
    arg(3, Question, Side),
    member(Listed, Moves),
    ( Listed = Move-_ -> true ; Move = Listed ).

explained(Groups, Kind-_) :-
    explained_by(Kind, Kinds),
    member(Other, Kinds),
    memberchk(Other-_, Groups).

% A jump that lands wrongly is also a jump that is missing, and so on.
explained_by('missing-step', ['wrong-step', 'backward-move']).
explained_by('missing-jump', ['wrong-jump', 'chained-jump']).
explained_by('overlooked-step', ['missing-step', 'wrong-step', 'backward-move', 'wrong-side']).
explained_by('overlooked-jump', ['missing-jump', 'wrong-jump', 'wrong-side']).
explained_by('forced-capture', ['missing-step', 'wrong-step']).
explained_by('several-plies', ['chained-jump']).
explained_by('illegal-move', ['wrong-step', 'wrong-jump', 'wrong-side', 'chained-jump', 'several-plies']).
explained_by('moves-when-blocked', ['wrong-side', 'several-plies']).

% A jump is two steps in a line. So if jumps go wrong only where steps do, and other jumps are right,
% we charge rule 1 alone. A wrong jump may begin on the square of a wrong step, or one square before.
blame(Trials, Groups, Kind-Faults, blame(Kind, Cause, Faults)) :-
    (   kind(Kind, 2, _),
        once(( member(trial(_, Made, [], _), Trials), include(is_jump, Made, [_|_]) )),
        findall(Origin,
                ( member(Other-Steps, Groups), kind(Other, 1, _), member(Step, Steps), origin(Step, Origin) ),
                All),
        sort(All, Origins),
        least_size(Faults, Least),
        include(on_size(Least), Faults, Smallest),
        forall(member(Fault, Smallest), near(Origins, Fault))
    ->  Cause = follows
    ;   Cause = none
    ).

near(Origins, Fault) :-
    origin(Fault, Size-Side-From),
    Fault = fault(_, question(_, Board, _, _), _, _, _),
    ( Square = From ; diagonal(Side, [From, Square], Board-[_, _], _-[_, _]) ),
    ord_memberchk(Size-Side-Square, Origins).

origin(fault(Kind, Question, _, Expected, Got), Size-Side-From) :-
    Question = question(_, Board, Side, _),
    question_size(Question, Size),
    (   memberchk(Kind, ['missing-step', 'missing-jump', 'needless-pass'])
    ->  member(Move-_, Expected), move_ends(Move, From, _)
    ;   Got = [After], changed_squares(Board, After, Side, Left, _), member(From, Left)
    ).

%!  follows_from(+Blames, +Question) is semidet.
%
%   A search for Question may meet a wrong move of a kind in Blames. For
%   example, if jumps are wrong, it meets a board on which the side to move has
%   a piece with another diagonally ahead of it.

follows_from(Blames, Question) :-
    findall(Doubt, ( member(blame(Kind, _, Faults), Blames), doubt(Kind, Faults, Doubt) ), Doubts),
    Doubts \== [],
    meets(Question, Board, Side, Left),
    Left > 0,
    (   Type = step
    ;   Type = jump, opponent(Piece, _), diagonal(Side, [_, _], Board-[Side, Piece], _-[_, _])
    ),
    doubted(Doubts, Question, Type),
    !.

% Moves of this Type cannot be trusted, from the least size on which one was wrong.
doubt(Kind, Faults, Type-Least) :-
    (   ( kind(Kind, 1, _) ; Kind == 'illegal-move' ) -> member(Type, [step, jump])
    ;   ( kind(Kind, 2, _) ; Kind == 'chained-jump' ) -> Type = jump
    ),
    least_size(Faults, Least).

least_size(Faults, Least) :-
    aggregate_all(min(Size), ( member(Fault, Faults), on_size(Size, Fault) ), Least).

on_size(Size, fault(_, Question, _, _, _)) :-
    question_size(Question, Size).

doubted(Doubts, Question, Type) :-
    question_size(Question, Size),
    member(Type-Least, Doubts),
    Size >= Least,
    !.

move_type(Move, Type) :-
    ( is_jump(Move) -> Type = jump ; Type = step ).
