:- module(oska_evaluate,
          [ estimate/3,                 % +Board, +Side, -Value
            terms/3,                    % +Board, +Side, -Terms
            feature/4                   % ?Name, ?MoverWeight, ?WaiterWeight, ?Meaning
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/2, max_list/2, member/2, nth1/3, sum_list/2]).
:- use_module(library(ordsets), [ord_union/2, ord_union/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(diagonals).
:- use_module(rules).

/** <module> The static evaluator

A search cannot see to the end of the game, so where it stops it needs a guess
at who stands better. The guess looks no further ahead: it counts features of
the board, and adds them up with weights. Each side is scored on the same
features, and the value is the mover's score less the waiting side's.

The *waist* is the middle row, of two squares. A side's *rim* is the edge of the
board before the waist, where a square has only one way forward. Pieces are not
counted as such, because losing one also shortens the race.
*/

%!  feature(?Name, ?MoverWeight, ?WaiterWeight, ?Meaning) is nondet.
%
%   Each unit of the feature Name is worth MoverWeight points to the side to
%   move, and WaiterWeight to the other. `make fit` finds these weights, and
%   the engine reads them from here. Features overlap, so a weight makes sense
%   only beside the others.

feature(steps,        -20, -20, 'steps to walk all pieces home').
feature(rear,         -11, -11, 'those of its rearmost piece').
feature(mobility,       8,  -5, 'squares it can step to').
feature(far_mobility, -11,  -3, 'those of them past the waist').
feature(rim_mobility,  -8,   2, 'those of them on the rim').
feature(reach,          7,   6, 'squares within four steps').
feature(choice,         7,   8, 'squares after next, up to 2').
feature(routes,        13,  17, 'forward diagonals with no enemy').
feature(captures,      13,   8, 'enemies it can jump').
feature(far_captures, -10,  -6, 'those of them past the waist').
feature(jammed,       -22, -28, 'rim pieces behind its own').
feature(crowded,      -18, -24, 'home pieces in its own way').
feature(safe_lead,     17,  11, 'passed pieces, if few and ahead').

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
    pieces(Board, Mover, MoverPieces, Movers),
    pieces(Board, Waiter, WaiterPieces, Waiters),
    view(Board, Mover, 1, MoverPieces, Movers, Waiters, MoverView),
    view(Board, Waiter, 0, WaiterPieces, Waiters, Movers, WaiterView),
    feature(Name, MoverWeight, WaiterWeight, _),
    (   Side = Mover, Weight = MoverWeight,
        count(Name, MoverView, Count),
        Share is Weight*Count
    ;   Side = Waiter, Weight = WaiterWeight,
        count(Name, WaiterView, Count),
        Share is -Weight*Count
    ).

% Side has pieces on these Squares, and they are these Distances from home, in rows.
pieces(Board, Side, Squares, Distances) :-
    append(Board, Cells),
    findall(Square, nth1(Square, Cells, Side), Squares),
    maplist(rows_to_go(Board, Side), Squares, Distances).

%   view(+Board, +Side, +Turn, +Pieces, +Own, +Theirs, -View)
%
%   View lists what several features need to know about Side, so that each
%   thing is looked for only once. Own and Theirs are both sides' distances.

view(Board, Side, Turn, Pieces, Own, Theirs,
     [ board(Board, Side),
       turn(Turn),                      % 1 if Side is to move, and 0 if it waits
       distances(Own, Theirs),
       ahead(Ahead),                    % From-To-Cell for each square in front of a piece
       targets(Targets),                % the squares that it can step to
       seconds(Seconds),                % the squares that a second step leads to from there
       prey(Prey),                      % the squares of the enemies that it can jump
       landings(Landings)               % the squares where those jumps end
     ]) :-
    opponent(Side, Enemy),
    findall(From-To-Cell, ( member(From, Pieces), diagonal(Side, [From, To], Board-[_, Cell], _) ),
            Ahead),
    different(To, member(_-To-0, Ahead), Targets),
    onward(Board, Side, Targets, Seconds),
    findall(Over-To, ( member(From-Over-Enemy, Ahead), advance(Board, Side, jump(From, Over, To), _) ),
            Jumps),
    pairs_keys_values(Jumps, Jumped, Landings),
    sort(Jumped, Prey).

%   count(+Name, +View, -Count)
%
%   The side with this View has Count of the feature Name.

count(steps, View, Count) :-
    memberchk(distances(Own, _), View),
    sum_list(Own, Count).
count(rear, View, Count) :-
    memberchk(distances(Own, _), View),
    max_list([0|Own], Count).
count(mobility, View, Count) :-
    memberchk(targets(Targets), View),
    length(Targets, Count).
count(far_mobility, View, Count) :-
    memberchk(targets(Targets), View),
    how_many(past_waist, View, Targets, Count).
count(rim_mobility, View, Count) :-
    memberchk(targets(Targets), View),
    how_many(on_rim, View, Targets, Count).
count(reach, View, Count) :-
    memberchk(board(Board, Side), View),
    memberchk(targets(Targets), View),
    memberchk(seconds(Seconds), View),
    onward(Board, Side, Seconds, Thirds),
    onward(Board, Side, Thirds, Fourths),
    ord_union([Targets, Seconds, Thirds, Fourths], Squares),
    length(Squares, Count).
% A piece steps or jumps, and then takes one more step.
count(choice, View, Count) :-
    memberchk(board(Board, Side), View),
    memberchk(seconds(Seconds), View),
    memberchk(landings(Landings), View),
    onward(Board, Side, Landings, AfterJumps),
    ord_union(Seconds, AfterJumps, Squares),
    length(Squares, Length),
    Count is min(Length, 2).
count(routes, View, Count) :-
    memberchk(board(_, Side), View),
    memberchk(ahead(Ahead), View),
    aggregate_all(count, ( member(_-_-0, Ahead) ; member(_-_-Side, Ahead) ), Count).
count(captures, View, Count) :-
    memberchk(prey(Prey), View),
    length(Prey, Count).
count(far_captures, View, Count) :-
    memberchk(prey(Prey), View),
    how_many(past_waist, View, Prey, Count).
count(jammed, View, Count) :-
    memberchk(board(_, Side), View),
    memberchk(ahead(Ahead), View),
    findall(From, member(From-_-Side, Ahead), Behind),
    how_many(on_rim, View, Behind, Count).
count(crowded, View, Count) :-
    memberchk(board(_, Side), View),
    memberchk(ahead(Ahead), View),
    different(To, member(_-To-Side, Ahead), InFront),
    how_many(at_home, View, InFront, Count).
% A piece has passed if no enemy is in front of it. It counts three times if it
% is its side's only piece, twice if there are two, and once if there are three.
count(safe_lead, View, Count) :-
    memberchk(distances(Own, Theirs), View),
    length(Own, Pieces),
    (   Pieces < 4, leads(View)
    ->  memberchk(board(Board, _), View),
        length(Board, Height),
        max_list([0|Theirs], Rearmost),
        aggregate_all(count, ( member(Rows, Own), Rows + Rearmost < Height ), Passed),
        Count is (4 - Pieces) * Passed
    ;   Count = 0
    ).

% Next are the empty squares one step in front of these Squares.
onward(Board, Side, Squares, Next) :-
    different(To, ( member(From, Squares), diagonal(Side, [From, To], Board-[_, 0], _) ), Next).

% Things are the different values of Thing for which Goal holds.
:- meta_predicate different(?, 0, -).

different(Thing, Goal, Things) :-
    findall(Thing, Goal, All),
    sort(All, Things).

% Count of these Squares pass the Test.
:- meta_predicate how_many(3, +, +, -).

how_many(Test, View, Squares, Count) :-
    memberchk(board(Board, Side), View),
    include(call(Test, Board, Side), Squares, Passing),
    length(Passing, Count).

past_waist(Board, Side, Square) :-
    rows_to_go(Board, Side, Square, Rows),
    length(Board, Height),
    Rows < Height // 2.

at_home(Board, Side, Square) :-
    rows_to_go(Board, Side, Square, 0).

on_rim(Board, Side, Square) :-
    findall(To, diagonal(Side, [Square, To], Board-_, _), [_]).

% The side would win a plain race: it needs fewer steps, or as many and goes first.
leads(View) :-
    memberchk(distances(Own, Theirs), View),
    memberchk(turn(Turn), View),
    sum_list(Own, OwnSteps),
    sum_list(Theirs, TheirSteps),
    OwnSteps - Turn < TheirSteps.
