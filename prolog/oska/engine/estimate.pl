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

%   scoring(+Role, +Side, +Enemy, +Empty, +Leads, -Targets, -Score, -Goal)
%
%   Goal works out the Score of Side, whose Role is `mover` or `waiter`. Leads
%   is the test for winning a plain race, and Targets are the squares that Side
%   can step to. Features that a position often lacks are summed only if it has them.

scoring(Role, side(Own, Steps, Way), Enemy, Empty, Leads, Targets,
        Always + Hunting + Blocking + Running,
        (   Way = way(Left, Right, Squares, Home, Far, Size, Rim),
            Lefts is Own << Left,
            Rights is Own << Right,
            Front is Lefts \/ Rights,
            Targets is Front /\ Empty,
            Seconds is ((Targets << Left) \/ (Targets << Right)) /\ Empty,
            Thirds is ((Seconds << Left) \/ (Seconds << Right)) /\ Empty,
            Open is Squares - Enemy,
            (   Left > 0
            ->  Rear is 2*Size - 4 - 2*lsb(Own) // (Left + Right)
            ;   Rear is -2*msb(Own) // (Left + Right)
            ),
            (   Front /\ Enemy =\= 0,
                Prey is Enemy /\ ((Lefts /\ (Empty >> Left)) \/ (Rights /\ (Empty >> Right))),
                Prey \== 0
            ->  Hunting is Hunt,
                Landings is (((Lefts /\ Prey) << Left) \/ ((Rights /\ Prey) << Right)) /\ Empty,
                Onward is Seconds \/ (((Landings << Left) \/ (Landings << Right)) /\ Empty)
            ;   Hunting = 0,
                Onward = Seconds
            ),
            (   Front /\ Own =:= 0
            ->  Blocking = 0
            ;   Blocking is Block
            ),
            (   Leads,
                popcount(Own) < 4
            ->  passed_pieces(Way, Own, Enemy, Passed),
                ( Passed == 0 -> Running = 0 ; Running is Run )
            ;   Running = 0
            )
        )) :-
    sum(Role, Always,
        [ steps        - Steps,
          rear         - Rear,
          mobility     - popcount(Targets),
          far_mobility - popcount(Targets /\ Far),
          rim_mobility - popcount(Targets /\ Rim),
          choice       - min(popcount(Onward), 2),
          reach        - popcount(Targets \/ Seconds \/ Thirds \/ (((Thirds << Left) \/ (Thirds << Right)) /\ Empty)),
          routes       - (popcount(Lefts /\ Open) + popcount(Rights /\ Open))
        ]),
    sum(Role, Hunt, [captures - popcount(Prey), far_captures - popcount(Prey /\ Far)]),
    sum(Role, Block,
        [ jammed  - popcount(Own /\ Rim /\ ((Own >> Left) \/ (Own >> Right))),
          crowded - popcount(Front /\ Own /\ Home)
        ]),
    sum(Role, Run, [safe_lead - (4 - popcount(Own))*popcount(Passed)]).

sum(Role, Sum, [Feature|Features]) :-
    share(Role, Feature, First),
    foldl(add_share(Role), Features, First, Sum).

add_share(Role, Feature, Sum, Sum + Share) :-
    share(Role, Feature, Share).

% A feature that someone has removed counts for nothing. The engine is then off, but must load.
share(Role, Name-Count, Weight*Count) :-
    ( feature(Name, Mover, Waiter, _) -> true ; Mover = 0, Waiter = 0 ),
    memberchk(Role-Weight, [mover-Mover, waiter-Waiter]).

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
                           (   OwnTargets == 0, EnemyTargets == 0,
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
            OwnTargets, Mover, ScoreMover),
    scoring(waiter, side(Enemy, EnemySteps, EnemyWay), Own, Empty, EnemySteps < OwnSteps,
            EnemyTargets, Waiter, ScoreWaiter).

static_value.
