:- module(oska_evaluate,
          [ static_value/3,             % +Position, +Ply, -Value
            features/3                  % +Position, -Mover, -Waiter
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(board).
:- use_module(inline).
:- use_module(rules).
:- use_module(score).
:- set_prolog_flag(optimise, true).

/** <module> The static evaluator

Each side's score is a weighted sum of the same features, and the value is
the mover's score less the waiting side's. `make fit` fits the weights.
*/

%      Feature      Mover  Waiter
weight(steps,         -20,  -20).   % steps that its pieces need to walk home
weight(mobility,       11,    0).   % squares that it can step to
weight(far_mobility,  -15,   -3).   % those of them beyond the waist
weight(choice,         10,   10).   % mobility again, counted up to 2
weight(reach,           8,    8).   % squares that a second step can get to
weight(routes,         14,   14).   % diagonals that no enemy or edge shuts
weight(captures,       15,   11).   % enemies that it can jump
weight(far_captures,  -22,   -8).   % those of them beyond the waist
weight(runners,       -13,  -11).   % pieces past every enemy and not yet home
weight(safe_lead,      10,    5).   % pieces past every enemy, if it leads the race
weight(stranded,      -17,  -25).   % 1 if its own pieces shut one out of home
weight(few,            11,   18).   % 1 if it has at most two pieces
weight(turn,          -12,   12).   % 1

%   side_features(+Own, +Enemy, +Empty, +Steps, +Leads, +Way, -Features)
%
%   Features pairs each name with an arithmetic expression for its count.
%   Leads is 1 if this side would win a plain race, and 0 otherwise.

side_features(Own, Enemy, Empty, Steps, Leads, Way,
              [ steps        - Steps,
                mobility     - Mobility,
                far_mobility - popcount(Targets /\ Far),
                choice       - min(Mobility, 2),
                reach        - popcount(ReachLeft \/ ReachRight),
                routes       - (popcount(OpenLeft) + popcount(OpenRight)),
                captures     - popcount(Prey),
                far_captures - popcount(Prey /\ Far),
                runners      - popcount(Passed - Parked),
                safe_lead    - Leads*popcount(Passed),
                stranded     - sign(Own /\ (Parked >> Left) /\ (Parked >> Right)),
                few          - min(1, 2 // popcount(Own)),
                turn         - 1
              ]) :-
    Way = way(Left, Right, Squares, Home, Far, _),
    Open is Squares - Enemy,
    step_targets(Own, Left, Open, OpenLeft),
    step_targets(Own, Right, Open, OpenRight),
    Targets is (OpenLeft \/ OpenRight) /\ Empty,
    Mobility is popcount(Targets),
    step_targets(Targets, Left, Empty, ReachLeft),
    step_targets(Targets, Right, Empty, ReachRight),
    jump_targets(Own, Left, Enemy, Empty, JumpsLeft),
    jump_targets(Own, Right, Enemy, Empty, JumpsRight),
    Prey is (JumpsLeft >> Left) \/ (JumpsRight >> Right),
    level_or_past(Way, Enemy, Zone),
    Passed is Own /\ Zone,
    Parked is Own /\ Home.

%!  features(+Position, -Mover, -Waiter) is det.
%
%   Mover and Waiter are the two sides' Name-Count pairs in the unfinished
%   Position. Each Count is an expression for is/2.

features(Position, Mover, Waiter) :-
    Position = position(Own, Enemy, OwnSteps, EnemySteps, OwnWay, EnemyWay),
    empty_squares(Position, Empty),
    (   OwnSteps =< EnemySteps
    ->  Leads = 1, Trails = 0
    ;   Leads = 0, Trails = 1
    ),
    side_features(Own, Enemy, Empty, OwnSteps, Leads, OwnWay, Mover),
    side_features(Enemy, Own, Empty, EnemySteps, Trails, EnemyWay, Waiter).

%   estimate(+Position, -Mobility, -Value) is det.
%
%   Value is the weighted sum, and Mobility that of both sides together. For
%   speed, features/3 and the weights are unfolded into this one clause of
%   plain arithmetic as the file loads. `listing(oska_evaluate:estimate)`
%   shows it.

term_expansion(estimate,
               ( estimate(Position, Mobility, Value) :-
                     Body, Mobility is Own + Enemy, Value is Sum )) :-
    unfolded(oska_evaluate, features(Position, Mover, Waiter), Body),
    memberchk(mobility-Own, Mover),
    memberchk(mobility-Enemy, Waiter),
    foldl(add_feature, Mover, Waiter, 0, Sum).

add_feature(Name-Own, Name-Enemy, Sum, Sum + OwnWeight*Own - EnemyWeight*Enemy) :-
    weight(Name, OwnWeight, EnemyWeight).

inline(features/3).
inline(side_features/7).

estimate.

%!  static_value(+Position, +Ply, -Value) is det.
%
%   Value scores Position for the side to move. A finished game is scored as
%   a result that is Ply plies away.

static_value(Position, Ply, Value) :-
    (   \+ race_over(Position),
        estimate(Position, Mobility, Estimate),
        ( Mobility > 0 ; \+ outcome(Position, _) )
    ->  Value = Estimate
    ;   outcome(Position, Result),
        result_value(Result, Ply, Value)
    ).
