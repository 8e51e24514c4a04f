:- module(oska_evaluate,
          [ estimate/3,                 % +Board, +Side, -Value
            terms/3,                    % +Board, +Side, -Terms
            feature/4                   % ?Name, ?MoverWeight, ?WaiterWeight, ?Meaning
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [max_list/2, member/2, nextto/3, sum_list/2]).
:- use_module(diagonals).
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
    findall(Square, diagonal(Side, [Square], Board-[Side], _), Squares),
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
       prey(Prey),                      % the squares of the enemies that it can jump
       passed(Passed)                   % the distances of its pieces with no enemy in front
     ]) :-
    opponent(Side, Enemy),
    findall(From-To-Cell, ( member(From, Pieces), diagonal(Side, [From, To], Board-[_, Cell], _) ),
            Ahead),
    different(To, member(_-To-0, Ahead), Targets),
    different(Over, ( member(From-Over-Enemy, Ahead), advance(Board, Side, jump(From, Over, _), _) ),
              Prey),
    length(Board, Height),
    max_list([0|Theirs], Rearmost),
    Level is Height - 1 - Rearmost,
    include(>=(Level), Own, Passed).

%   count(+Name, +View, -Count)
%
%   The side with this View has Count of the feature Name.

count(steps, View, Count) :-
    memberchk(distances(Own, _), View),
    sum_list(Own, Count).
count(mobility, View, Count) :-
    memberchk(targets(Targets), View),
    length(Targets, Count).
count(far_mobility, View, Count) :-
    memberchk(targets(Targets), View),
    past_waist(View, Targets, Count).
count(choice, View, Count) :-
    count(mobility, View, Mobility),
    Count is min(Mobility, 2).
count(reach, View, Count) :-
    memberchk(board(Board, Side), View),
    memberchk(targets(Targets), View),
    different(Next, ( member(To, Targets), diagonal(Side, [To, Next], Board-[_, 0], _) ), Squares),
    length(Squares, Count).
count(routes, View, Count) :-
    memberchk(board(_, Side), View),
    memberchk(ahead(Ahead), View),
    aggregate_all(count, ( member(_-_-0, Ahead) ; member(_-_-Side, Ahead) ), Count).
count(captures, View, Count) :-
    memberchk(prey(Prey), View),
    length(Prey, Count).
count(far_captures, View, Count) :-
    memberchk(prey(Prey), View),
    past_waist(View, Prey, Count).
count(runners, View, Count) :-
    memberchk(passed(Passed), View),
    exclude(==(0), Passed, Running),
    length(Running, Count).
count(safe_lead, View, Count) :-
    memberchk(passed(Passed), View),
    ( Passed \== [], leads(View) -> length(Passed, Count) ; Count = 0 ).
count(stranded, View, Count) :-
    ( stranded(View) -> Count = 1 ; Count = 0 ).
count(few, View, Count) :-
    memberchk(distances(Own, _), View),
    ( Own = [_, _, _|_] -> Count = 0 ; Count = 1 ).
count(turn, _, 1).

% Things are the different values of Thing for which Goal holds.
:- meta_predicate different(?, 0, -).

different(Thing, Goal, Things) :-
    findall(Thing, Goal, All),
    sort(All, Things).

% Count of these Squares lie between the waist and the side's home.
past_waist(View, Squares, Count) :-
    memberchk(board(Board, Side), View),
    length(Board, Height),
    include(nearer_than(Height // 2, Board, Side), Squares, Far),
    length(Far, Count).

nearer_than(Limit, Board, Side, Square) :-
    rows_to_go(Board, Side, Square, Rows),
    Rows < Limit.

% The side would win a plain race: it needs fewer steps, or as many and goes first.
leads(View) :-
    memberchk(distances(Own, Theirs), View),
    memberchk(turn(Turn), View),
    sum_list(Own, OwnSteps),
    sum_list(Theirs, TheirSteps),
    OwnSteps - Turn < TheirSteps.

% A piece is one step from home, but its own side has taken both squares there.
stranded(View) :-
    memberchk(board(Board, Side), View),
    memberchk(ahead(Ahead), View),
    nextto(From-_-Side, From-_-Side, Ahead),
    rows_to_go(Board, Side, From, 1).
