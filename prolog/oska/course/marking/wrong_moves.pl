:- module(oska_wrong_moves,
          [ wrong_moves/2,              % +Faults, -Wrong
            holds_a_wrong_move/2        % +Wrong, +Question
          ]).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(judge).
:- use_module(kinds).
:- use_module(models).
:- use_module(questions).

/** <module> The steps and jumps that a program was seen to get wrong

A move is kept as a *pattern*: the board before it, with every square unknown but
those that the move changes. That serves for a legal move that the program lacks,
and for an illegal one that it made.
*/

%!  wrong_moves(+Faults, -Wrong) is det.
%
%   Wrong has a pair (Size-Side)-Patterns for the wrong steps and jumps among Faults.

wrong_moves(Faults, Wrong) :-
    findall((Size-Side)-Marked,
            ( member(Fault, Faults),
              Fault = fault(Kind, Question, _, _, _),
              once(( kind(Kind, 1, _) ; kind(Kind, 2, _) ; Kind == 'chained-jump' )),
              Question = question(_, Board, Side, _),
              question_size(Question, Size),
              wrong_board(Fault, After),
              maplist(maplist(changed), Board, After, Marked) ),
            All),
    sort(All, Different),
    findall(Key-Pattern, ( member(Key-Marked, Different), maplist(maplist(opened), Marked, Pattern) ), Pairs),
    group_pairs_by_key(Pairs, Wrong).

% After follows a move that is missing, or is an illegal board that is no slip in a legal move.
% Where an illegal board came in a move's place, that board tells more exactly when it goes wrong.
wrong_board(fault(Kind, Question, _, Expected, Got), After) :-
    legal(Question, Legal),
    (   Legal = [_]
    ->  true
    ;   memberchk(Kind, ['missing-step', 'missing-jump']),
        forall(member(Board, Got), memberchk(_-Board, Legal))
    ),
    member(Move-After, Expected),
    Move \== pass.
wrong_board(fault(_, Question, _, _, [Made]), After) :-
    legal(Question, Legal),
    \+ memberchk(_-Made, Legal),
    \+ arg(2, Question, Made),
    ( nearly(Legal, Made, Move) -> memberchk(Move-After, Legal) ; After = Made ).

changed(Before, After, Cell) :-
    ( Before == After -> Cell = any ; Cell = Before ).

opened(Mark, Cell) :-
    ( Mark == any -> true ; Cell = Mark ).

%!  holds_a_wrong_move(+Wrong, +Question) is semidet.
%
%   A search for Question meets a board on which one of the Wrong moves can be made.

holds_a_wrong_move(Wrong, Question) :-
    question_size(Question, Size),
    memberchk((Size-_)-_, Wrong),
    meets(Question, Board, Side, Left),
    Left > 0,
    member((Size-Side)-Patterns, Wrong),
    \+ \+ memberchk(Board, Patterns),
    !.
