:- module(oska_evaluate,
          [ estimate/3,                 % +Board, +Side, -Value
            terms/3,                    % +Board, +Side, -Terms
            feature/4                   % ?Name, ?MoverWeight, ?WaiterWeight, ?Meaning
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(diagonals).
:- use_module(rules).

/** <module> The static evaluator

A search cannot see to the end of the game, so where it stops it needs a guess
at who stands better. The guess counts features of the board and adds them up
with weights. The value is the score of the side to move, less that of the side
that waits. To add a feature, give it a feature/4 fact and a count/4 clause.

The *waist* is the middle row, of two squares. A side's *rim* is the edge of the
board before the waist, where a square has only one way forward.
*/

%!  feature(?Name, ?MoverWeight, ?WaiterWeight, ?Meaning) is nondet.
%
%   Each unit of the feature Name is worth MoverWeight points to the side to
%   move, and WaiterWeight to the other. `make fit` finds these weights.

feature(steps,    -20, -20, 'steps to walk all pieces home').
feature(exits,     10,  14, 'ways forward from its pieces').
feature(jams,     -15, -19, 'pieces in the way of its own').
feature(mobility,  11,   9, 'moves before or at the waist').
feature(reach,      5,   5, 'squares off the rim in 4 steps').
feature(free,       6,   6, 'pieces that can step twice').
feature(runners,   14,  18, 'past the waist, if few and ahead').

%!  estimate(+Board, +Side, -Value) is det.
%
%   Value is the guess for Side, who is to move on the unfinished Board.

estimate(Board, Side, Value) :-
    aggregate_all(sum(Share), term(Board, Side, term(_, _, _, _, Share)), Value).

%!  terms(+Board, +Mover, -Terms) is det.
%
%   Terms has a term(Name, Side, Count, Weight, Share) for each feature and
%   side. Share is Count times Weight, and negated for the side that waits.

terms(Board, Mover, Terms) :-
    findall(Term, term(Board, Mover, Term), Terms).

term(Board, Mover, term(Name, Side, Count, Weight, Share)) :-
    opponent(Mover, Waiter),
    feature(Name, MoverWeight, WaiterWeight, _),
    (   Side = Mover, Weight = MoverWeight, Sign = 1
    ;   Side = Waiter, Weight = WaiterWeight, Sign = -1
    ),
    count(Name, Board, Side, Count),
    Share is Sign*Weight*Count.

%   count(+Name, +Board, +Side, -Count): Side has Count of the feature Name.

% Oska is a race, and losing a piece shortens it.
count(steps, Board, Side, Count) :-
    aggregate_all(sum(Rows), piece(Board, Side, Rows), Count).
% A piece with two ways forward is harder to block than one on the rim.
count(exits, Board, Side, Count) :-
    aggregate_all(count, diagonal(Side, [_, _], Board-[Side, _], _), Count).
% No piece can jump its own side, and a piece that is home never makes way.
count(jams, Board, Side, Count) :-
    different(Square, in_the_way(Board, Side, Square), Count).
% A side that runs out of such moves must make a bad one. A capture past the
% waist is left out, because it saves the enemy a long walk.
count(mobility, Board, Side, Count) :-
    aggregate_all(count, early_move(Board, Side), Count).
% Open ground ahead shows that the steps which are left can really be taken.
count(reach, Board, Side, Count) :-
    different(To, ( walk(Board, Side, 4, To), \+ on_rim(Board, Side, To) ), Count).
% Such a piece can move now without being stuck on the next turn.
count(free, Board, Side, Count) :-
    different(From, ( step(Board, Side, From, Side, To), step(Board, Side, To, 0, _) ), Count).
% A lead is safest with few pieces, once they are through the narrow waist.
count(runners, Board, Side, Count) :-
    aggregate_all(sum(Worth), runner(Board, Side, Worth), Count).

% Side has a piece that is Rows rows from home.
piece(Board, Side, Rows) :-
    diagonal(Side, [Square], Board-[Side], _),
    rows_to_go(Board, Side, Square, Rows).

% Side's piece on Square stands before another, and is home or blocks its only exit.
in_the_way(Board, Side, Square) :-
    diagonal(Side, [Behind, Square], Board-[Side, Side], _),
    ( rows_to_go(Board, Side, Square, 0) ; on_rim(Board, Side, Behind) ).

% Side can step onto, or jump over, a square that is not past the waist.
early_move(Board, Side) :-
    advance(Board, Side, Move, _),
    arg(2, Move, Square),
    rows_to_go(Board, Side, Square, Rows),
    \+ past_waist(Board, Rows).

% A piece of Side can walk to the square To, in at most Steps steps.
walk(Board, Side, Steps, To) :-
    step(Board, Side, _, Side, First),
    onward(Board, Side, Steps, First, To).

onward(_, _, _, To, To).
onward(Board, Side, Steps, From, To) :-
    Steps > 1,
    Fewer is Steps - 1,
    step(Board, Side, From, 0, Next),
    onward(Board, Side, Fewer, Next, To).

% The square From holds Cell, and To is an empty square just in front of it.
step(Board, Side, From, Cell, To) :-
    diagonal(Side, [From, To], Board-[Cell, 0], _).

% Side needs fewer steps than the enemy, and has a piece past the waist. That
% piece is worth 3 if it is Side's only one, 2 if one of two, and 1 if one of three.
runner(Board, Side, Worth) :-
    findall(Rows, piece(Board, Side, Rows), Pieces),
    member(Pieces-Worth, [[_]-3, [_, _]-2, [_, _, _]-1]),
    opponent(Side, Enemy),
    count(steps, Board, Side, Own),
    count(steps, Board, Enemy, Theirs),
    Own < Theirs,
    member(Rows, Pieces),
    past_waist(Board, Rows).

past_waist(Board, RowsToGo) :-
    length(Board, Height),
    RowsToGo < Height // 2.

on_rim(Board, Side, Square) :-
    findall(To, diagonal(Side, [Square, To], Board-_, _), [_]).

% Goal holds for Count different values of Thing.
:- meta_predicate different(?, 0, -).

different(Thing, Goal, Count) :-
    aggregate_all(set(Thing), Goal, Things),
    length(Things, Count).
