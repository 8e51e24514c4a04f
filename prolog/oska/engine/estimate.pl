:- module(oska_estimate,
          [ static_value/3              % +Position, +Ply, -Value
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module('../logic/evaluate', [feature/4]).
:- use_module('../logic/score').
:- use_module(geometry).
:- use_module(moves).
:- use_module(position).
:- set_prolog_flag(optimise, true).

/** <module> The evaluator again, on bit sets

This gives the values of ../logic/evaluate.pl, with the weights from there. Most of
a search's time is spent here, so both sides' sums are unfolded into one clause
as the file loads. `listing(oska_estimate:static_value)` shows the result.
*/

%   scoring(+Role, +Side, +Enemy, +Empty, +Leads, -Mobility, -Score, -Goal)
%
%   Goal works out the Score of Side, whose Role is `mover` or `waiter`. Leads
%   is the test for winning a plain race. Features that a position often lacks
%   are summed only if it has them.

scoring(Role, side(Own, Steps, Way), Enemy, Empty, Leads, Mobility,
        Always + Hunting + Running + Few,
        (   Way = way(Left, Right, Squares, Home, Far, _, _),
            Open is Squares - Enemy,
            Lefts is Own << Left,
            Rights is Own << Right,
            Front is Lefts \/ Rights,
            Targets is Front /\ Empty,
            Mobility is popcount(Targets),
            (   Front /\ Enemy =\= 0,
                Prey is Enemy /\ ((Lefts /\ (Empty >> Left)) \/ (Rights /\ (Empty >> Right))),
                Prey \== 0
            ->  Hunting is Hunt
            ;   Hunting = 0
            ),
            passed_pieces(Way, Own, Enemy, Passed),
            (   Passed == 0
            ->  Running = 0
            ;   Parked is Own /\ Home,
                (   Leads
                ->  Running is Run + Lead
                ;   Running is Run
                )
            ),
            (   popcount(Own) > 2
            ->  Few = 0
            ;   Few is Handful
            )
        )) :-
    sum(Role, Always,
        [ steps        - Steps,
          mobility     - Mobility,
          far_mobility - popcount(Targets /\ Far),
          choice       - min(Mobility, 2),
          reach        - popcount(((Targets << Left) \/ (Targets << Right)) /\ Empty),
          routes       - (popcount(Lefts /\ Open) + popcount(Rights /\ Open)),
          turn         - 1
        ]),
    sum(Role, Hunt, [captures - popcount(Prey), far_captures - popcount(Prey /\ Far)]),
    sum(Role, Run,
        [ runners  - popcount(Passed - Parked),
          stranded - sign(Own /\ (Parked >> Left) /\ (Parked >> Right))
        ]),
    sum(Role, Lead, [safe_lead - popcount(Passed)]),
    sum(Role, Handful, [few - 1]).

sum(Role, Sum, [Feature|Features]) :-
    share(Role, Feature, First),
    foldl(add_share(Role), Features, First, Sum).

add_share(Role, Feature, Sum0, Sum) :-
    share(Role, Feature, Share),
    (   Share == 0
    ->  Sum = Sum0
    ;   Sum = Sum0 + Share
    ).

% A feature that someone has removed counts for nothing. The engine is then off, but must load.
share(Role, Name-Count, Share) :-
    ( feature(Name, Mover, Waiter, _) -> true ; Mover = 0, Waiter = 0 ),
    memberchk(Role-Weight, [mover-Mover, waiter-Waiter]),
    (   ( Count == 1 ; Weight == 0 )
    ->  Share = Weight
    ;   Share = Weight*Count
    ).

finished_value(Position, Ply, Value) :-
    outcome(Position, Result, _),
    result_value(Result, Ply, Value).

%!  static_value(+Position, +Ply, -Value) is det.
%
%   Value scores Position for the side to move. A finished game is scored as
%   a result that is Ply plies away.

term_expansion(static_value,
               (   static_value(Position, Ply, Value) :-
                       Position = Fields,
                       (   ( OwnSteps == 0 ; EnemySteps == 0 )
                       ->  finished_value(Position, Ply, Value)
                       ;   OwnWay = way(_, _, Squares, _, _, _, _),
                           Empty is Squares - Own - Enemy,
                           ScoreMover,
                           ScoreWaiter,
                           (   OwnMobility == 0, EnemyMobility == 0,
                               finished_value(Position, Ply, Drawn)
                           ->  Value = Drawn
                           ;   Estimate is Mover - Waiter,
                               Value = Estimate
                           )
                       )
               )) :-
    pieces(Fields, Own, Enemy),
    steps_left(Fields, OwnSteps, EnemySteps),
    ways(Fields, OwnWay, EnemyWay),
    scoring(mover, side(Own, OwnSteps, OwnWay), Enemy, Empty, OwnSteps =< EnemySteps,
            OwnMobility, Mover, ScoreMover),
    scoring(waiter, side(Enemy, EnemySteps, EnemyWay), Own, Empty, EnemySteps < OwnSteps,
            EnemyMobility, Waiter, ScoreWaiter).

static_value.
