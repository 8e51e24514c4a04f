:- module(oska_rules,
          [ move/3,                     % +Position, ?Move, -Next
            legal_moves/2,              % +Position, -Moves
            play/3,                     % +Move, +Position, -Next
            outcome/2,                  % +Position, ?Result
            longest_game/2,             % +Position, -Plies
            race_over/1,                % +Position
            empty_squares/2,            % +Position, -Empty
            step_targets/4,             % +Pieces, +Diagonal, +Empty, -Targets
            jump_targets/5              % +Pieces, +Diagonal, +Enemy, +Empty, -Targets
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(board).
:- use_module(inline).
:- set_prolog_flag(optimise, true).

/** <module> The rules of Oska

Positions and sets are those of board.pl. A move is step(From, To),
jump(From, Over, To) or `pass`, with bits for squares. The numbers in the
comments are those of the rules in docs/rules.md.
*/

inline(empty_squares/2).
inline(step_targets/4).
inline(jump_targets/5).
inline(race_over/1).
inline(take_square/3).

goal_expansion(Goal, Body) :- inlined(oska_rules, Goal, Body).

%!  empty_squares(+Position, -Empty) is det.
%
%   Empty is the set of squares with no piece.

empty_squares(position(Own, Enemy, _, _, way(_, _, Squares, _, _, _), _), Empty) :-
    Empty is Squares - Own - Enemy.

%!  step_targets(+Pieces, +Diagonal, +Empty, -Targets) is det.
%
%   Rule 1: a piece steps one square diagonally forward onto an empty square.

step_targets(Pieces, Diagonal, Empty, Targets) :-
    Targets is (Pieces << Diagonal) /\ Empty.

%!  jump_targets(+Pieces, +Diagonal, +Enemy, +Empty, -Targets) is det.
%
%   Rule 2: or it jumps an adjacent enemy, straight on, onto an empty square.

jump_targets(Pieces, Diagonal, Enemy, Empty, Targets) :-
    Targets is (((Pieces << Diagonal) /\ Enemy) << Diagonal) /\ Empty.

%!  race_over(+Position) is semidet.
%
%   A side has no step left to go: it is home, or it has no pieces.

race_over(position(_, _, OwnSteps, EnemySteps, _, _)) :-
    OwnSteps*EnemySteps =:= 0.

take_square(Set, Square, Rest) :-
    Square is msb(Set),
    Rest is Set - (1 << Square).

% Rule 3: a turn is any one step or jump.
piece_moves(Position, Moves) :-
    Position = position(Own, Enemy, _, _, way(Left, Right, _, _, _, _), _),
    empty_squares(Position, Empty),
    step_targets(Own, Left, Empty, StepsLeft),
    step_targets(Own, Right, Empty, StepsRight),
    jump_targets(Own, Left, Enemy, Empty, JumpsLeft),
    jump_targets(Own, Right, Enemy, Empty, JumpsRight),
    steps(StepsLeft, Left, Moves, Moves1),
    steps(StepsRight, Right, Moves1, Moves2),
    jumps(JumpsLeft, Left, Moves2, Moves3),
    jumps(JumpsRight, Right, Moves3, []).

steps(Targets, Diagonal, Moves0, Moves) :-
    (   Targets == 0
    ->  Moves0 = Moves
    ;   take_square(Targets, To, Rest),
        From is To - Diagonal,
        Moves0 = [step(From, To)|Moves1],
        steps(Rest, Diagonal, Moves1, Moves)
    ).

jumps(Targets, Diagonal, Moves0, Moves) :-
    (   Targets == 0
    ->  Moves0 = Moves
    ;   take_square(Targets, To, Rest),
        Over is To - Diagonal,
        From is Over - Diagonal,
        Moves0 = [jump(From, Over, To)|Moves1],
        jumps(Rest, Diagonal, Moves1, Moves)
    ).

%!  play(+Move, +Position, -Next) is det.
%
%   Next follows from the legal Move, and is seen from the other side.

play(step(From, To),
     position(Own0, Enemy, OwnSteps0, EnemySteps, OwnWay, EnemyWay),
     position(Enemy, Own, EnemySteps, OwnSteps, EnemyWay, OwnWay)) :-
    Own is Own0 - (1 << From) + (1 << To),
    OwnSteps is OwnSteps0 - 1.
play(jump(From, Over, To),
     position(Own0, Enemy0, OwnSteps0, EnemySteps0, OwnWay, EnemyWay),
     position(Enemy, Own, EnemySteps, OwnSteps, EnemyWay, OwnWay)) :-
    Own is Own0 - (1 << From) + (1 << To),
    OwnSteps is OwnSteps0 - 2,
    Enemy is Enemy0 - (1 << Over),
    steps_home(EnemyWay, Over, Saved),
    EnemySteps is EnemySteps0 - Saved.
play(pass,
     position(Own, Enemy, OwnSteps, EnemySteps, OwnWay, EnemyWay),
     position(Enemy, Own, EnemySteps, OwnSteps, EnemyWay, OwnWay)).

%!  legal_moves(+Position, -Moves) is det.
%
%   Moves are the legal moves, in no promised order. There are none exactly
%   when the game is over.

legal_moves(Position, Moves) :-
    (   race_over(Position)
    ->  Moves = []                                      % rule 12
    ;   piece_moves(Position, Moves0),
        Moves0 \== []
    ->  Moves = Moves0
    ;   play(pass, Position, Next),
        piece_moves(Next, [_|_])
    ->  Moves = [pass]                                  % rule 4
    ;   Moves = []                                      % rule 10
    ).

%!  move(+Position, ?Move, -Next) is nondet.
%
%   The legal Move leads to Next. Moves come in the order that breaks ties:
%   by falling from-square, then falling to-square.

move(Position, Move, Next) :-
    legal_moves(Position, Moves),
    map_list_to_pairs(from_to, Moves, Pairs),
    sort(1, @>=, Pairs, Sorted),
    pairs_values(Sorted, Listed),
    member(Move, Listed),
    play(Move, Position, Next).

from_to(step(From, To), From-To).
from_to(jump(From, _, To), From-To).
from_to(pass, pass).

%!  outcome(+Position, ?Result) is semidet.
%
%   The game is over, as a `win`, `loss` or `draw` for the side to move.

outcome(Position, Result) :-
    legal_moves(Position, []),
    Position = position(Own, Enemy, OwnSteps, EnemySteps, _, _),
    (   Enemy =:= 0                                     % rule 5
    ->  Result = win
    ;   Own =:= 0
    ->  Result = loss
    ;   OwnSteps + EnemySteps =:= 0                     % rule 7
    ->  Surplus is sign(popcount(Own) - popcount(Enemy)),
        surplus_result(Surplus, Result)
    ;   OwnSteps =:= 0                                  % rule 6
    ->  Result = win
    ;   EnemySteps =:= 0
    ->  Result = loss
    ;   Result = draw                                   % rule 10
    ).

surplus_result(1, win).
surplus_result(0, draw).
surplus_result(-1, loss).

%!  longest_game(+Position, -Plies) is det.
%
%   No game from Position lasts more than Plies: every move spends a step,
%   and no pass follows a pass.

longest_game(position(_, _, OwnSteps, EnemySteps, _, _), Plies) :-
    Plies is 2*(OwnSteps + EnemySteps).
