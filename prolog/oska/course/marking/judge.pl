:- module(oska_judge,
          [ judged/4,                   % +Asked, +Result, +Notes, -Trial
            choice_fault/5,             % +Topic, +Mistake, +Question, +Move, -Fault
            nearly/3,                   % +Legal, +After, -Move
            changed_squares/5,          % +Board, +After, +Side, -Left, -Arrived
            is_blocked/1,               % +Question
            is_jump/1                   % +Move
          ]).
:- use_module(library(apply), [exclude/3, partition/4]).
:- use_module(library(lists), [append/2, member/2, nth1/3, select/3, subtract/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../../logic/diagonals').
:- use_module('../../logic/rules').
:- use_module('../../text').
:- use_module(kinds).
:- use_module(models).
:- use_module(questions).

/** <module> What is wrong with one answer

A fault is fault(Kind, Question, Detail, Expected, Got). Expected has pairs
Move-Next, and Got has the boards that came back. Detail is a text, chosen(Move)
for a legal move that is a wrong choice, or failed(Topic, Text) for no answer.
*/

%!  judged(+Asked, +Result, +Notes, -Trial) is det.
%
%   Asked is Topic-Question, and Trial is trial(Question, Topic, Made, Faults, Notes).
%   Made lists the legal moves in the answer, with any that it wrote down wrongly.

judged(Topic-Question, Result, Notes, trial(Question, Topic, Made, Faults, Notes)) :-
    legal(Question, Legal),
    (   Result = failure(Failure, Text)
    ->  once(failure_kind(Failure, Question, Legal, Kind)),
        ( kind(Failure, Usual, _) -> true ; Usual = interface ),
        Made = [], Faults = [fault(Kind, Question, failed(Usual, Text), Legal, [])]
    ;   Result = boards(Boards),
        findall(Move, ( member(After, Boards), meant(Question, Legal, After, Move) ), Made),
        (   Boards == [], Legal = [pass-_]
        ->  Faults = []
        ;   findall(Fault, answer_fault(Topic, Question, Legal, Boards, Made, Notes, Fault), Faults)
        )
    ).

answer_fault(_, Question, Legal, Boards, _, Notes, fault(Kind, Question, Detail, Expected, Got)) :-
    (   Boards == [], memberchk('printed-answer'-Unread, Notes)
    ->  Kind = 'printed-answer', Detail = Unread, Expected = Legal, Got = []
    ;   fault(Question, Legal, Boards, Kind, Detail, Expected, Got)
    ).
answer_fault(Topic, Question, _, _, [Move], _, Fault) :-
    choice_topic(Topic),
    \+ permits([], Question-Move),
    choice_fault(Topic, none, Question, Move, Fault).

% A board that only a step, or only a jump, can have bent out of shape belongs to that move's rule.
% A failure where a side is blocked belongs to rule 8, or to rule 4 if there is a search.
failure_kind(misshapen, question(_, _, _, 1), Legal, Kind) :-
    Legal \= [pass-_],
    partition(is_jump, Legal, Jumps, Steps),
    memberchk(Jumps-Steps-Kind, [[]-_-'wrong-step', _-[]-'wrong-jump']).
failure_kind(Failure, question(_, _, _, 1), [pass-_], Kind) :-
    ( Failure == crash -> Kind = 'crash-when-blocked' ; Kind = 'fails-when-blocked' ).
failure_kind(_, Question, _, 'fails-in-pass') :-
    arg(1, Question, play),
    touched(Question, Rules),
    memberchk(4, Rules).
failure_kind(misshapen, _, _, malformed).
failure_kind(Kind, _, _, Kind).

%!  choice_fault(+Topic, +Mistake, +Question, +Move, -Fault) is det.
%
%   Fault says that Move was a wrong choice, under Topic. Mistake is its cause, or `none`.

choice_fault(Topic, Mistake, Question, Move, fault(Kind, Question, chosen(Move), Good, [After])) :-
    legal(Question, Legal),
    memberchk(Move-After, Legal),
    permitted([], Question, Right),
    findall(Best-Next, ( member(Best-Next, Legal), memberchk(Best, Right) ), Good),
    once(choice_kind(Topic, Mistake, Question, Move-After, Kind)).

choice_kind(6, _, question(_, _, Side, _), Move-After, 'capture-gives-win') :-
    is_jump(Move),
    opponent(Side, Enemy),
    ending(After, Enemy, home).
choice_kind(9, Mistake, _, _, 'too-deep') :-
    memberchk(Mistake, [deeper, twice_as_deep]).
choice_kind(9, _, Question, _, Kind) :-
    ( forced(Question, win) -> Kind = 'missed-forced-win' ; Kind = 'avoidable-loss' ).
choice_kind(Rule, _, _, _, Kind) :-
    memberchk(Rule-Kind,
              [3-'forced-capture', 4-'pass-in-search', 5-'missed-capture-win', 6-'missed-home-win',
               7-'both-home']).

meant(Question, Legal, After, Move) :-
    (   memberchk(Move-After, Legal)
    ->  true
    ;   nearly(Legal, After, Move)
    ->  true
    ;   findall(First, leads_to(Question, After, First), Firsts),
        sort(Firsts, [Move])
    ).

fault(Question, Legal, Boards, Kind, "", Legal, [After]) :-
    member(After, Boards),
    \+ memberchk(_-After, Legal),
    once(illegal(Question, Legal, After, Kind)).
fault(Question, Legal, [], Kind, "It gave no board.", Legal, []) :-
    arg(1, Question, play),
    pass_kind(Question, Legal, Kind).
fault(question(moves, _, _, _), Legal, Boards, 'duplicate-move', "", [Move-After], [After, After]) :-
    once(( select(After, Boards, Others), memberchk(After, Others), memberchk(Move-After, Legal) )).
fault(question(moves, _, _, _), Legal, Boards, Kind, Detail, Missing, Boards) :-
    exclude(among(Boards), Legal, All),
    All \== [], All \= [pass-_],
    partition(is_jump, All, Jumps, Steps),
    (   Missing = Jumps, Kind = 'missing-jump'
    ;   Missing = Steps,
        subtract(Legal, All, Listed),
        ( Listed \== [], exclude(is_jump, Listed, []) -> Kind = 'forced-capture' ; Kind = 'missing-step' )
    ),
    Missing \== [],
    pairs_keys(Missing, Moves),
    line_text(Moves, Names),
    format(string(Detail), 'missing: ~w', [Names]).

% With no search and one legal move, which does not lose, a pass means that the program lacks that move.
pass_kind(Question, Legal, Kind) :-
    (   arg(4, Question, 1), Legal = [Only], \+ forced(Question, loss)
    ->  ( is_jump(Only) -> Kind = 'overlooked-jump' ; Kind = 'overlooked-step' )
    ;   Kind = 'needless-pass'
    ).

among(Boards, _-After) :-
    memberchk(After, Boards).

% The first clause that fits names an illegal board.
illegal(Question, Legal, Board, Kind) :-
    arg(2, Question, Board),
    pass_kind(Question, Legal, Kind).
illegal(question(_, Board, Side, _), _, After, 'illegal-move') :-
    advance(Board, Side, _, After).     % edited rules may forbid it, as compulsory captures do
illegal(question(_, Board, Side, _), Legal, After, Kind) :-
    opponent(Side, Enemy),
    advance(Board, Enemy, _, After),
    ( Legal = [pass-_] -> Kind = 'moves-when-blocked' ; Kind = 'wrong-side' ).
illegal(Question, _, After, 'several-plies') :-
    leads_to(Question, After, _).
illegal(question(_, Board, Side, _), Legal, After, Kind) :-
    opponent(Side, Enemy),
    changed_squares(Board, After, Side, Left, Arrived),
    changed_squares(Board, After, Enemy, Gone, Appeared),
    subtract(Gone, Arrived, Taken),
    (   Left = [From], Arrived = [To], Appeared == []
    ->  rows_to_go(Board, Side, From, Before),
        rows_to_go(Board, Side, To, Now),
        (   Now > Before -> Kind = 'backward-move'
        ;   Taken = [_, _|_] -> Kind = 'chained-jump'
        ;   ( Before - Now > 1 ; Taken = [_] ) -> Kind = 'wrong-jump'
        ;   Kind = 'wrong-step'
        )
    ;   Left = [_, _], Arrived = [_], Gone == [], Appeared == []
    ->  Kind = 'wrong-jump'             % over a piece of its own
    ;   nearly(Legal, After, Move),
        ( is_jump(Move) -> Kind = 'wrong-jump' ; Kind = 'wrong-step' )
    ).
illegal(question(_, Board, Side, _), Legal, After, 'wrong-jump') :-
    once(( member(Jump, Legal), is_jump(Jump) )),
    opponent(Side, Enemy),
    changed_squares(Board, After, Enemy, [_|_], []).
illegal(_, _, _, 'illegal-move').

%!  nearly(+Legal, +After, -Move) is semidet.
%
%   After differs in one square from the board after Move, and from no other of the Legal moves.

nearly(Legal, After, Move) :-
    append(After, Cells),
    findall(Near,
            ( member(Near-Next, Legal), Near \== pass, append(Next, Others), one_differs(Cells, Others) ),
            [Move]).

one_differs([Cell|Cells], [Other|Others]) :-
    ( Cell == Other -> one_differs(Cells, Others) ; Cells == Others ).

% Play that begins with First reaches After within the depth.
leads_to(question(play, Board, Side, Depth), After, First) :-
    Depth > 1,
    legal(question(play, Board, Side, Depth), Legal),
    changed_squares(Board, After, Side, _, Arrived),
    length(Arrived, Count),
    Count =< (Depth + 1)//2,
    opponent(Side, Enemy),
    Fewer is Depth - 1,
    member(First-Next, Legal),
    once(meets(question(play, Next, Enemy, Fewer), After, _, _)).

%!  changed_squares(+Board, +After, +Side, -Left, -Arrived) is det.
%
%   Side has pieces on the squares Left only on Board, and on Arrived only on After.

changed_squares(Board, After, Side, Left, Arrived) :-
    squares(Board, Side, Old),
    squares(After, Side, New),
    subtract(Old, New, Left),
    subtract(New, Old, Arrived).

squares(Board, Side, Squares) :-
    append(Board, Cells),
    findall(Square, nth1(Square, Cells, Side), Squares).

%!  is_blocked(+Question) is semidet.
%
%   The side to move can only pass.

is_blocked(Question) :-
    legal(Question, [pass-_]).

%!  is_jump(+Move) is semidet.
%
%   Move, or the pair Move-Next, is a jump.

is_jump(Move) :-
    ( Move = Bare-_ -> functor(Bare, jump, _) ; functor(Move, jump, _) ).
