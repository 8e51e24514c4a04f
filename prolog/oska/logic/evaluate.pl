:- module(oska_evaluate,
          [ estimate/3,                 % +Board, +Side, -Value
            terms/3,                    % +Board, +Side, -Terms
            feature/4                   % ?Name, ?MoverWeight, ?WaiterWeight, ?Meaning
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, sum_list/2]).
:- use_module(rules).

/** <module> The static evaluator

A search cannot see to the end of the game, so where it stops it needs a guess
at who stands better. The guess looks no further ahead: it counts features of
the board, and adds them up with weights. Each side is scored on the same
features, and the value is the mover's score less the waiting side's.

The *waist* is the middle row, of two squares. Pieces are not counted as such,
because losing one also shortens the race.
*/

%!  feature(?Name, ?MoverWeight, ?WaiterWeight, ?Meaning) is nondet.
%
%   Each unit of the feature Name is worth MoverWeight points to the side to
%   move, and WaiterWeight to the other. `make fit` finds these weights, and
%   the engine reads them from here. Features overlap, so a weight makes sense
%   only beside the others.

feature(steps,        -20, -20, 'steps to walk all pieces home').
feature(mobility,      11,   0, 'squares it can step to').
feature(far_mobility, -15,  -3, 'those of them past the waist').
feature(choice,        10,  10, 'squares it can step to, up to 2').
feature(reach,          8,   8, 'squares it reaches in two steps').
feature(routes,        14,  14, 'forward diagonals with no enemy').
feature(captures,      15,  11, 'enemies it can jump').
feature(far_captures, -22,  -8, 'those of them past the waist').
feature(runners,      -13, -11, 'pieces past all foes, not home').
feature(safe_lead,     10,   5, 'pieces past all foes, if ahead').
feature(stranded,     -17, -25, '1 if it blocks its own way home').
feature(few,           11,  18, '1 if it has at most two pieces').
feature(turn,         -12,  12, 'always 1: moving first costs').

%!  estimate(+Board, +Side, -Value) is det.
%
%   Value is the guess for Side, who is to move on the unfinished Board.

estimate(Board, Side, Value) :-
    terms(Board, Side, Terms),
    foldl(add_term, Terms, 0, Value).

add_term(term(_, _, _, _, Share), Sum0, Sum) :-
    Sum is Sum0 + Share.

%!  terms(+Board, +Mover, -Terms) is det.
%
%   Terms has a term(Name, Side, Count, Weight, Share) for each feature and
%   side. Share is Count times Weight, and negated for the side that waits.

terms(Board, Mover, Terms) :-
    findall(Term, term(Board, Mover, Term), Terms).

term(Board, Mover, term(Name, Side, Count, Weight, Share)) :-
    feature(Name, MoverWeight, WaiterWeight, _),
    opponent(Mover, Waiter),
    member(Side-Weight-Sign, [Mover-MoverWeight-1, Waiter-WaiterWeight-(-1)]),
    count(Name, Board, Side, Mover, Count),
    Share is Sign*Weight*Count.

%   count(+Name, +Board, +Side, +Mover, -Count)
%
%   Side has Count of the feature Name, when Mover is to move.

count(steps, Board, Side, _, Count) :-
    steps_left(Board, Side, Count).
count(mobility, Board, Side, _, Count) :-
    how_many(To, can_step_to(Board, Side, To), Count).
count(far_mobility, Board, Side, _, Count) :-
    how_many(To, ( can_step_to(Board, Side, To), past_waist(Board, Side, To) ), Count).
count(choice, Board, Side, Mover, Count) :-
    count(mobility, Board, Side, Mover, Mobility),
    Count is min(Mobility, 2).
count(reach, Board, Side, _, Count) :-
    how_many(Next,
             ( can_step_to(Board, Side, To), ahead(Side, _, To, Next), cell(Board, Next, 0) ),
             Count).
count(routes, Board, Side, _, Count) :-
    how_many(From-To,
             ( cell(Board, From, Side), ahead(Side, _, From, To),
               cell(Board, To, Cell), \+ opponent(Side, Cell) ),
             Count).
count(captures, Board, Side, _, Count) :-
    how_many(Prey, can_jump(Board, Side, Prey), Count).
count(far_captures, Board, Side, _, Count) :-
    how_many(Prey, ( can_jump(Board, Side, Prey), past_waist(Board, Side, Prey) ), Count).
count(runners, Board, Side, _, Count) :-
    how_many(Piece, ( passed(Board, Side, Piece), \+ rows_to_go(Side, Board, Piece, 0) ), Count).
count(safe_lead, Board, Side, Mover, Count) :-
    how_many(Piece, ( leads(Board, Side, Mover), passed(Board, Side, Piece) ), Count).
count(stranded, Board, Side, _, Count) :-
    one_if(stranded(Board, Side), Count).
count(few, Board, Side, _, Count) :-
    how_many(Piece, cell(Board, Piece, Side), Pieces),
    one_if(Pieces =< 2, Count).
count(turn, _, _, _, 1).

% These two take a goal as an argument.
:- meta_predicate how_many(?, 0, -), one_if(0, -).

% Goal holds for Count different values of Thing.
how_many(Thing, Goal, Count) :-
    findall(Thing, Goal, Things),
    sort(Things, Different),
    length(Different, Count).

one_if(Goal, 1) :- once(Goal).
one_if(Goal, 0) :- \+ Goal.

can_step_to(Board, Side, To) :- advance(Board, Side, step(_, To), _).

can_jump(Board, Side, Prey) :- advance(Board, Side, jump(_, Prey, _), _).

% From this square, a piece of Side has Rows to go until it is home.
rows_to_go(w, Board, at(Y, _), Rows) :- length(Board, Height), Rows is Height - 1 - Y.
rows_to_go(b, _, at(Y, _), Y).

steps_left(Board, Side, Steps) :-
    findall(Rows, ( cell(Board, Piece, Side), rows_to_go(Side, Board, Piece, Rows) ), Each),
    sum_list(Each, Steps).

past_waist(Board, Side, Square) :-
    rows_to_go(Side, Board, Square, Rows),
    length(Board, Height),
    Rows < Height // 2.

% No enemy stands on any row in front of Side's Piece.
passed(Board, Side, Piece) :-
    opponent(Side, Enemy),
    cell(Board, Piece, Side),
    rows_to_go(Side, Board, Piece, Rows),
    \+ ( cell(Board, Square, Enemy), rows_to_go(Side, Board, Square, Fewer), Fewer < Rows ).

% Side would win a plain race: it needs fewer steps, or as many and goes first.
leads(Board, Side, Mover) :-
    opponent(Side, Enemy),
    steps_left(Board, Side, Own),
    steps_left(Board, Enemy, Theirs),
    ( Own < Theirs ; Own =:= Theirs, Side = Mover ).

% A piece is one step from home, but its own side has taken both squares there.
stranded(Board, Side) :-
    cell(Board, Piece, Side),
    rows_to_go(Side, Board, Piece, 1),
    forall(ahead(Side, _, Piece, Square), cell(Board, Square, Side)).
