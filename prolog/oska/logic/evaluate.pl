:- module(oska_evaluate,
          [ estimate/3,                 % +Board, +Side, -Value
            terms/3,                    % +Board, +Side, -Terms
            feature/4                   % ?Name, ?MoverWeight, ?WaiterWeight, ?Meaning
          ]).
:- set_module(base(system)).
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
feature(rear,      -9,  -9, 'those of its rearmost piece').
feature(exits,     12,  12, 'ways forward from its pieces').
feature(jams,     -21, -21, 'pieces in the way of its own').
feature(mobility,   8,   2, 'moves before or at the waist').
feature(reach,      6,   4, 'non-rim squares within 4 steps').
feature(free,       5,   7, 'pieces that can move, then step').
feature(runners,   23,  22, 'pieces past the waist, if ahead').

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
    aggregate_all(sum(Rows), ( piece(Board, Side, At), rows_to_go(Board, Side, At, Rows) ), Count).
% A piece that is left behind must still cross the waist, when the others can no longer help it.
count(rear, Board, Side, Count) :-
    aggregate_all(max(Rows), ( piece(Board, Side, At), rows_to_go(Board, Side, At, Rows) ), Count).
% A piece with two ways forward is harder to block than one on the rim.
count(exits, Board, Side, Count) :-
    aggregate_all(count, ( piece(Board, Side, At), ahead(Board, Side, At, _, _) ), Count).
% No piece can jump its own side, and a piece that is home never makes way.
count(jams, Board, Side, Count) :-
    aggregate_all(count, Square, in_the_way(Board, Side, Square), Count).
% A side must move, so it needs a choice while the pieces crowd the waist. A
% capture beyond the waist is no gain, because it saves the enemy a long walk.
count(mobility, Board, Side, Count) :-
    aggregate_all(count, ( piece(Board, Side, At), can_move(Board, Side, At, Front, _),
                           \+ past_waist(Board, Side, Front) ), Count).
% Open ground ahead lets a side really take the steps that it has left.
count(reach, Board, Side, Count) :-
    Steps = 4,                          % enough to cross the board of size 4
    findall(From, piece(Board, Side, From), Pieces),
    aggregate_all(count, To,
                  ( walk(Board, Side, Steps, Pieces, To), \+ on_rim(Board, Side, To) ),
                  Count).
% Such a piece can move now without being stuck on the next turn.
count(free, Board, Side, Count) :-
    aggregate_all(count, free_piece(Board, Side), Count).
% A lead is safest with few pieces, once they are through the narrow waist.
count(runners, Board, Side, Count) :-
    aggregate_all(sum(Worth), runner(Board, Side, Worth), Count).

piece(Board, Side, Square) :-
    diagonal(Side, [Square], Board-[Side], _).

% The square To is just in front of From, and holds Cell.
ahead(Board, Side, From, To, Cell) :-
    diagonal(Side, [From, To], Board-[_, Cell], _).

% To is at most Steps steps from one of the squares Starts.
walk(Board, Side, Steps, Starts, To) :-
    Steps > 0,
    setof(Next, From^( member(From, Starts), ahead(Board, Side, From, Next, 0) ), Nexts),
    Fewer is Steps - 1,
    ( member(To, Nexts) ; walk(Board, Side, Fewer, Nexts, To) ).

% Side's piece on Square is in front of another, and is home or fills its only exit.
in_the_way(Board, Side, Square) :-
    piece(Board, Side, Behind),
    ahead(Board, Side, Behind, Square, Side),
    ( rows_to_go(Board, Side, Square, 0) ; on_rim(Board, Side, Behind) ).

% The piece on From can step onto the square Front, or jump over it, and lands on To.
can_move(Board, Side, From, Front, To) :-
    ahead(Board, Side, From, Front, Cell),
    ( Cell == 0 -> To = Front ; advance(Board, Side, jump(From, Front, To), _) ).

free_piece(Board, Side) :-
    piece(Board, Side, From),
    once(( can_move(Board, Side, From, _, To), ahead(Board, Side, To, _, 0) )).

% Side leads the race and has a piece past the waist. That piece is worth 3 if
% it is Side's only one, 2 if it is one of two, and 1 if it is one of three.
runner(Board, Side, Worth) :-
    findall(Square, piece(Board, Side, Square), Pieces),
    length(Pieces, Count),
    Count < 4,
    Worth is 4 - Count,
    member(Runner, Pieces),
    past_waist(Board, Side, Runner),
    opponent(Side, Enemy),
    count(steps, Board, Side, Own),
    count(steps, Board, Enemy, Theirs),
    Own < Theirs.

past_waist(Board, Side, Square) :-
    rows_to_go(Board, Side, Square, Rows),
    length(Board, Height),
    Rows < Height // 2.

on_rim(Board, Side, Square) :-
    findall(To, ahead(Board, Side, Square, To, _), [_]).
