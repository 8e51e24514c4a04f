:- module(oska_patterns,
          [ move_pattern/3              % +Faults, +Trials, -Sentence
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, subtract/3]).
:- use_module('../../logic/board').
:- use_module('../../logic/diagonals').
:- use_module('../../logic/rules').
:- use_module('../../text').
:- use_module('../marking/judge').
:- use_module('../marking/kinds').
:- use_module('../marking/models').
:- use_module('../marking/questions').

/** <module> List the steps or jumps that go wrong beside those that are right, so that the pattern shows
*/

%!  move_pattern(+Faults, +Trials, -Sentence) is nondet.
%
%   Faults are of one kind. If that is under rule 1 or 2, the sentences tell of
%   that rule's moves, on the least size where one went wrong.

move_pattern(Faults, Trials, Sentence) :-
    Faults = [fault(Kind, _, _, _, _)|_],
    kind(Kind, Rule, _),
    memberchk(Rule-Type, [1-step, 2-jump]),
    aggregate_all(min(Size), ( member(fault(_, Question, _, _, _), Faults), question_size(Question, Size) ), Least),
    findall(Move, shown(Trials, Least, Type, wrong, Move), Failed),
    findall(Move, shown(Trials, Least, Type, right, Move), Made),
    subtract(Failed, Made, Lacking),
    subtract(Made, Failed, Right),
    (   Lacking \== [],
        member(Moves-Verdict, [Lacking-'are always missing or wrong', Right-'are always right']),
        findall(Words, group_words(Least, Moves, Words), [Group|Groups]),
        atomic_list_concat([Group|Groups], '; ', List),
        format(string(Sentence), 'On size ~d, these ~ws ~w: ~w.', [Least, Type, Verdict, List])
    ;   setof(Side-From-To, extra(Faults, Least, Side, From, To), Extra),
        maplist(extra_words, Extra, Texts),
        atomic_list_concat(Texts, ', ', List),
        format(string(Sentence), 'On size ~d, it made boards that no move leads to, by moving ~w. Such a move may \c
                                  be legal on another board, so look at what stands on its squares below.', [Least, List])
    ).

% A move is right on a board if it came back exactly, and wrong if it should have and did not.
% A move generator should give every move, and a player must give a move that is its only one.
shown(Trials, Size, Type, Verdict, Side-Move) :-
    member(trial(Question, _, Made, Faults, _), Trials),
    question_size(Question, Size),
    Question = question(Request, _, Side, 1),
    legal(Question, Legal),
    ( Request == moves -> true ; Legal = [_] ),
    \+ memberchk(fault(_, _, failed(running, _), _, _), Faults),
    member(Move-_, Legal),
    functor(Move, Type, _),
    \+ ( member(fault(_, _, _, _, [Other]), Faults), Request == play, takes_another(Question, Move, Other) ),
    (   memberchk(Move, Made), \+ ( member(fault(_, _, _, _, [Got]), Faults), \+ memberchk(_-Got, Legal), nearly(Legal, Got, Move) )
    ->  Verdict = right
    ;   Verdict = wrong
    ).

% The player made a capture of its own in place of Move, which tells us nothing about Move.
takes_another(question(_, Board, Side, _), Move, After) :-
    opponent(Side, Enemy),
    changed_squares(Board, After, Enemy, [Taken|_], _),
    Move \= jump(_, Taken, _).

% Such as "Black's to the left from 11 and 12 (in the lower half)".
group_words(Size, Moves, Words) :-
    shape(Size, Board),
    opponent(Side, _),
    member(Way, [left, right]),
    setof(From, Move^( member(Side-Move, Moves), goes(Board, Move, From, Way) ), Squares),
    side_name(Side, Name),
    atomic_list_concat(Squares, ', ', List),
    Waist is Size - 2,
    (   Squares = [_, _|_], member(Half-Test, [upper-(<), lower-(>)]),
        forall(member(Square, Squares), ( rows_to_go(Board, b, Square, Row), call(Test, Row, Waist) ))
    ->  format(string(Words), '~w\'s to the ~w from ~w (all in the ~w half)', [Name, Way, List, Half])
    ;   format(string(Words), '~w\'s to the ~w from ~w', [Name, Way, List])
    ).

% Left and right are as the board is drawn.
goes(Board, Move, From, Way) :-
    move_ends(Move, From, To),
    maplist(across(Board), [From, To], [Before, After]),
    ( After < Before -> Way = left ; Way = right ).

across([Row|Rows], Square, Across) :-
    length(Row, Length),
    ( Square =< Length -> Across is 2*Square - Length ; Later is Square - Length, across(Rows, Later, Across) ).

extra(Faults, Size, Side, From, To) :-
    member(fault(_, Question, _, _, [After]), Faults),
    question_size(Question, Size),
    Question = question(_, Board, Side, _),
    legal(Question, Legal),
    \+ memberchk(_-After, Legal),
    changed_squares(Board, After, Side, [From], [To]).

extra_words(Side-From-To, Words) :-
    side_name(Side, Name),
    format(string(Words), '~w from ~d to ~d', [Name, From, To]).
