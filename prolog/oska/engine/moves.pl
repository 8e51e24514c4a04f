:- module(oska_moves,
          [ legal_moves/2,              % +Position, -Moves
            moves_in_order/2,           % +Position, -Moves
            listed_before/2,            % +Move, +Other
            move/3,                     % +Position, ?Move, -Next
            still_legal/2,              % +Move, +Position
            numbered_move/3,            % +Position, +Move, -Numbered
            shown_move/3,               % +Position, +Move, -Shown
            live_position/3,            % +Board, +Side, -Position
            outcome/3                   % +Position, ?Result, ?Reason
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(geometry).
:- use_module(position).
:- set_prolog_flag(optimise, true).

/** <module> The rules again, on bit sets

This says what ../logic/rules.pl says, for all of a side's pieces at once. A move is
step(From, To), jump(From, To, Over) or `pass`, on the squares of geometry.pl.
*/

%!  legal_moves(+Position, -Moves) is det.
%
%   Moves are the legal moves. There are none exactly when the game is over.
%   Those that are most often best come first: jumps up to the waist, then steps
%   from the rear, and last the jumps that save the enemy a long walk.

legal_moves(Position, Moves) :-
    (   race_over(Position)
    ->  Moves = []
    ;   advances(Position, Advances),
        (   Advances \== []
        ->  Moves = Advances
        ;   play(pass, Position, Next),
            advances(Next, [_|_])
        ->  Moves = [pass]
        ;   Moves = []
        )
    ).

% LeftPrey and RightPrey are the enemy pieces that can be jumped along each diagonal.
advances(Position, Moves) :-
    pieces(Position, Own, Enemy),
    ways(Position, way(Left, Right, Squares, _, Far, _, _), _),
    Empty is Squares - Own - Enemy,
    LeftPrey is (Own << Left) /\ Enemy /\ (Empty >> Left),
    RightPrey is (Own << Right) /\ Enemy /\ (Empty >> Right),
    (   LeftPrey == 0, RightPrey == 0
    ->  steps(Own, Left, Right, Empty, Moves, [])
    ;   jumps(LeftPrey, Left, Far, Moves, Early, Last, Late),
        jumps(RightPrey, Right, Far, Early, Steps, Late, []),
        steps(Own, Left, Right, Empty, Steps, Last)
    ).

steps(Pieces, Left, Right, Empty, Moves0, Moves) :-
    (   Pieces == 0
    ->  Moves0 = Moves
    ;   ( Left > 0 -> From is Pieces /\ -Pieces ; From is 1 << msb(Pieces) ),
        ToLeft is (From << Left) /\ Empty,
        ToRight is (From << Right) /\ Empty,
        ( ToLeft == 0 -> Moves1 = Moves0 ; Moves0 = [step(From, ToLeft)|Moves1] ),
        ( ToRight == 0 -> Moves2 = Moves1 ; Moves1 = [step(From, ToRight)|Moves2] ),
        Rest is Pieces - From,
        steps(Rest, Left, Right, Empty, Moves2, Moves)
    ).

% A jump over a piece in the Far half goes in the Late list, and any other in the Early one.
jumps(Prey, Diagonal, Far, Early0, Early, Late0, Late) :-
    (   Prey == 0
    ->  Early0 = Early, Late0 = Late
    ;   Over is 1 << msb(Prey),
        From is Over >> Diagonal,
        To is Over << Diagonal,
        (   Over /\ Far =:= 0
        ->  Early0 = [jump(From, To, Over)|Early1], Late1 = Late0
        ;   Late0 = [jump(From, To, Over)|Late1], Early1 = Early0
        ),
        Rest is Prey - Over,
        jumps(Rest, Diagonal, Far, Early1, Early, Late1, Late)
    ).

%!  still_legal(+Move, +Position) is semidet.
%
%   Move is a step or jump that this side had in another position, and it is legal in this one too.

still_legal(step(From, To), Position) :-
    pieces(Position, Own, Enemy),
    Own /\ From =\= 0,
    (Own + Enemy) /\ To =:= 0,
    \+ race_over(Position).
still_legal(jump(From, To, Over), Position) :-
    pieces(Position, _, Enemy),
    Enemy /\ Over =\= 0,
    still_legal(step(From, To), Position).

%!  moves_in_order(+Position, -Moves) is det.
%
%   Moves are the legal moves, in the order that breaks ties.

moves_in_order(Position, Moves) :-
    legal_moves(Position, Legal),
    (   Legal == [pass]
    ->  Moves = Legal
    ;   sort(2, @>=, Legal, ByTarget),
        sort(1, @>=, ByTarget, Moves)
    ).

%!  listed_before(+Move, +Other) is semidet.
%
%   Both are steps or jumps, and Move comes first in that order.

listed_before(Move, Other) :-
    Move =.. [_, From, To|_],
    Other =.. [_, OtherFrom, OtherTo|_],
    From-To @> OtherFrom-OtherTo.

%!  move(+Position, ?Move, -Next) is nondet.
%
%   The legal Move leads to Next. Moves come in the order that breaks ties.

move(Position, Move, Next) :-
    moves_in_order(Position, Moves),
    member(Move, Moves),
    play(Move, Position, Next).

%!  numbered_move(+Position, +Move, -Numbered) is det.
%
%   Numbered is Move as the public predicates give it.

numbered_move(Position, Move, Numbered) :-
    ways(Position, Way, _),
    numbered_move_(Move, Way, Numbered).

numbered_move_(step(From, To), Way, step(F, T)) :-
    square_number(Way, From, F),
    square_number(Way, To, T).
numbered_move_(jump(From, To, Over), Way, jump(F, O, T)) :-
    numbered_move_(step(From, To), Way, step(F, T)),
    square_number(Way, Over, O).
numbered_move_(pass, _, pass).

%!  shown_move(+Position, +Move, -Shown) is det.
%
%   Shown is Numbered-Next: the legal Move in numbers, and the board after it.

shown_move(Position, Move, Numbered-Next) :-
    numbered_move(Position, Move, Numbered),
    play(Move, Position, After),
    position_board(After, Next).

%!  live_position(+Board, +Side, -Position) is semidet.
%
%   Position is Board with Side to move. Fails if the game is over.

live_position(Board, Side, Position) :-
    board_position(Board, Side, Position),
    \+ outcome(Position, _, _).

%!  outcome(+Position, ?Result, ?Reason) is semidet.
%
%   The game is over, as a `win`, `loss` or `draw` for the side to move.

outcome(Position, Result, Reason) :-
    legal_moves(Position, Moves),
    Moves == [],
    pieces(Position, Own, Enemy),
    steps_left(Position, OwnSteps, EnemySteps),
    (   Enemy == 0
    ->  Result = win, Reason = captured
    ;   Own == 0
    ->  Result = loss, Reason = captured
    ;   OwnSteps == 0, EnemySteps == 0
    ->  Lead is sign(popcount(Own) - popcount(Enemy)),
        memberchk(Lead-Result, [1-win, 0-draw, -1-loss]),
        Reason = both_home
    ;   OwnSteps == 0
    ->  Result = win, Reason = home
    ;   EnemySteps == 0
    ->  Result = loss, Reason = home
    ;   Result = draw, Reason = deadlock
    ).
