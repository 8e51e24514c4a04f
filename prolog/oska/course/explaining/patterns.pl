:- module(oska_patterns,
          [ pattern/4                   % +Topic, +Example, +Trials, -Sentence
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, subtract/3]).
:- use_module('../../logic/board').
:- use_module('../../logic/rules').
:- use_module('../../lecture/text').
:- use_module('../marking/lookahead').
:- use_module('../marking/questions').

/** <module> Say where a topic's answers are right and where wrong, so that a pattern shows
*/

%!  pattern(+Topic, +Example, +Trials, -Sentence) is nondet.
%
%   Trials are all those of Topic, and Example is a question that was answered wrongly.

pattern(_, _, Trials, Sentence) :-
    findall(Words, right_part(Trials, Words), [First|Others]),
    atomic_list_concat([First|Others], ', and on all those ', Parts),
    format(string(Sentence), 'It is right on all those ~w.', [Parts]).
pattern(Topic, Example, Trials, Sentence) :-
    memberchk(Topic-Type, [1-step, 2-jump]),
    question_size(Example, Size),
    findall(Move, shown(Trials, Size, missing, Move), Failed),
    findall(Move, shown(Trials, Size, made, Move), Made),
    subtract(Failed, Made, Lacking),
    (   Made == []
    ->  \+ memberchk(trial(_, Example, _, wrong(malformed, _, _, _), _), Trials),
        format(string(Sentence), 'On size ~d, no ~w came back right.', [Size, Type])
    ;   findall(Words, direction_words(Size, Type, Lacking, Words), [Group|Groups]),
        atomic_list_concat([Group|Groups], '; ', List),
        format(string(Sentence), 'On size ~d, these ~ws never came back right: ~w.',
               [Size, Type, List])
    ).

% Every question for this side, or up to this size or depth, was asked and answered rightly.
right_part(Trials, Words) :-
    member(Aspect-Start, [side-'for ', size-'up to size ', depth-'up to depth ']),
    setof(Value, Trial^( member(Trial, Trials), aspect(Aspect, Trial, Value) ), All),
    setof(Value,
          Trial^( member(Trial, Trials), \+ arg(4, Trial, right), aspect(Aspect, Trial, Value) ),
          Wrong),
    (   Aspect == side
    ->  subtract(All, Wrong, [Right])
    ;   Wrong = [Least|_],
        once(append(_, [Right, Least|_], All))
    ),
    atom_concat(Start, Right, Words).

aspect(side, trial(_, question(_, _, Side, _), _, _, _), Name) :- side_name(Side, Name).
aspect(size, trial(_, Question, _, _, _), Size) :- question_size(Question, Size).
aspect(depth, trial(_, question(_, _, _, Depth), _, _, _), Depth).

% A move generator should give every move, and a player must give a move that is its only one.
% If a player gives an illegal move, it may have found the legal one too, so that tells nothing.
shown(Trials, Size, How, Side-Move) :-
    member(trial(_, Question, Boards, Verdict, _), Trials),
    Verdict \= unasked(_),
    question_size(Question, Size),
    Question = question(Request, Board, Side, _),
    legal(Question, Legal),
    member(Move-After, Legal),
    (   memberchk(After, Boards)
    ->  How = made
    ;   once(( Request == moves ; Legal = [_], subtract(Boards, [Board], []) )),
        How = missing
    ).

% Such as "Black's to the left from 11, 12", or "all of White's to the right".
direction_words(Size, Type, Moves, Words) :-
    shape(Size, Board),
    opponent(Side, _),
    side_name(Side, Name),
    member(Way, [left, right]),
    setof(From, Move^( member(Side-Move, Moves), goes(Board, Move, From, Way) ), Squares),
    (   advance(Board, Side, Other, _), functor(Other, Type, _),
        goes(Board, Other, From, Way), \+ memberchk(From, Squares)
    ->  atomic_list_concat(Squares, ', ', List),
        format(string(Words), '~w\'s to the ~w from ~w', [Name, Way, List])
    ;   format(string(Words), 'all of ~w\'s to the ~w', [Name, Way])
    ).

% Left and right are as the board is drawn.
goes(Board, Move, From, Way) :-
    move_ends(Move, From, To),
    maplist(across(Board), [From, To], [Before, After]),
    ( After < Before -> Way = left ; Way = right ).

across([Row|Rows], Square, Across) :-
    length(Row, Length),
    (   Square =< Length
    ->  Across is 2*Square - Length
    ;   Later is Square - Length,
        across(Rows, Later, Across)
    ).
