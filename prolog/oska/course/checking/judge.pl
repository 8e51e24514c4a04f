:- module(oska_judge,
          [ judged/4,                   % +Question, +Result, +Notes, -Trial
            example/3,                  % +Kind, +Faults, -Fault
            is_blocked/1,               % +Question
            is_jump/1,                  % +Move
            changed_squares/5           % +Board, +After, +Side, -Left, -Arrived
          ]).
:- use_module(library(apply), [exclude/3, partition/4]).
:- use_module(library(lists), [append/2, member/2, nth1/3, select/3, subtract/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../../logic/diagonals').
:- use_module('../../logic/rules').
:- use_module('../../text').
:- use_module(models).

/** <module> What is wrong with one answer, leaving aside whether a legal move was well chosen

A fault is fault(Kind, Question, Detail, Expected, Got). Expected has pairs
Move-Next, and Got has the boards that came back.
*/

%!  judged(+Question, +Result, +Notes, -Trial) is det.
%
%   Trial is trial(Question, Made, Faults, Notes). Made lists the legal moves
%   in the answer, with any that it plainly meant but wrote down wrongly.

judged(Question, failure(Kind, Detail), Notes, trial(Question, [], [Fault], Notes)) :-
    legal(Question, Legal),
    Fault = fault(Kind, Question, Detail, Legal, []).
judged(Question, boards(Boards), Notes, trial(Question, Made, Faults, Notes)) :-
    legal(Question, Legal),
    findall(Move, ( member(After, Boards), meant(Question, Legal, After, Move) ), Made),
    (   Boards == [], ( Legal = [pass-_] ; memberchk('printed-answer'-_, Notes) )
    ->  Faults = []
    ;   findall(fault(Kind, Question, Detail, Expected, Got),
                fault(Question, Legal, Boards, Kind, Detail, Expected, Got),
                Faults)
    ).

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
fault(question(play, _, _, _), Legal, [], 'needless-pass', "It gave no board.", Legal, []).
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

among(Boards, _-After) :-
    memberchk(After, Boards).

% The first clause that fits names an illegal board.
illegal(question(_, Board, _, _), _, Board, 'needless-pass').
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
illegal(_, _, _, 'illegal-move').

% After differs in one square from the board after Move, and from no other.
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

%!  example(?Kind, +Faults, -Fault) is det.
%
%   Fault is the easiest to follow by hand. It is of this Kind if any is, and it
%   does not hang on rule 7. Then it has the least size, depth and number of pieces.

example(Kind, Faults, Fault) :-
    findall(Other-Hard-Squares-Depth-Pieces-Each,
            ( member(Each, Faults),
              Each = fault(Own, Question, Detail, _, _),
              Question = question(_, Board, _, Depth),
              ( \+ Own \= Kind -> Other = 0 ; Other = 1 ),
              ( Detail = chosen(Move), permits([unsure(7)], Question-Move) -> Hard = 1 ; Hard = 0 ),
              append(Board, Cells),
              exclude(==(0), Cells, Filled),
              length(Cells, Squares),
              length(Filled, Pieces) ),
            Keyed),
    keysort(Keyed, [_-Fault|_]).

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
