:- module(oska_estimate,
          [ static_value/3              % +Position, +Ply, -Value
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module('../logic/evaluate', [feature/4]).
:- use_module('../logic/score').
:- use_module(moves).
:- use_module(position).
:- set_prolog_flag(optimise, true).

/** <module> The evaluator again, on bit sets

This gives the values of ../logic/evaluate.pl, with the weights from there. Most of
a search's time is spent here, so both sides' sums are unfolded into one clause
as the file loads. `listing(oska_estimate:static_value)` shows the result.
*/

%   scoring(+Role, +Side, +Enemy, +Empty, -Targets, -Score, -Goal)
%
%   Goal works out the Score of Side, whose Role is `mover` or `waiter`. Targets
%   are the squares that Side can step to, and Open the empty ones from which it
%   could step on. Seconds, Thirds and Fourths lie so many steps ahead. Jumps,
%   jams and runners are rare, so Goal counts them only after a quick test has found some.

scoring(Role, side(Own, Steps, Way), side(Enemy, EnemySteps, _), Empty, Targets,
        Always + Jumping + Jamming + Running,
        (   Way = way(Left, Right, Squares, Home, Far, Size, Rim),
            Lefts is Own << Left,
            Rights is Own << Right,
            Front is Lefts \/ Rights,
            Targets is Front /\ Empty,
            Seconds is ((Targets << Left) \/ (Targets << Right)) /\ Empty,
            Thirds is ((Seconds << Left) \/ (Seconds << Right)) /\ Empty,
            Open is Empty /\ ((Empty >> Left) \/ (Empty >> Right)),
            Steppers is Own /\ ((Open >> Left) \/ (Open >> Right)),
            Near is Squares - Far,
            Early is Targets /\ Near,
            (   Left > 0
            ->  Rear is 2*Size - 4 - 2*lsb(Own) // (Left + Right)
            ;   Rear is -2*msb(Own) // (Left + Right)
            ),
            (   Front /\ Enemy =:= 0
            ->  Jumping = 0,
                Free = Steppers
            ;   Prey is Enemy /\ Near,
                Jumping is Jumps,
                Free is Steppers \/ ((Lefts /\ Enemy /\ (Open >> Left)) >> Left)
                                 \/ ((Rights /\ Enemy /\ (Open >> Right)) >> Right)
            ),
            (   Front /\ Own =:= 0
            ->  Jamming = 0
            ;   Jamming is Jams
            ),
            (   Steps < EnemySteps, popcount(Own) < 4
            ->  Running is Runners
            ;   Running = 0
            )
        )) :-
    Fourths = ((Thirds << Left) \/ (Thirds << Right)) /\ Empty,
    sum(Role, Always,
        [ steps    - Steps,
          rear     - Rear,
          exits    - (popcount(Lefts /\ Squares) + popcount(Rights /\ Squares)),
          mobility - (popcount(Lefts /\ Early) + popcount(Rights /\ Early)),
          reach    - popcount((Targets \/ Seconds \/ Thirds \/ Fourths) /\ (Squares - Rim)),
          free     - popcount(Free)
        ]),
    share(Role,
          mobility - (popcount(Lefts /\ Prey /\ (Empty >> Left))
                      + popcount(Rights /\ Prey /\ (Empty >> Right))),
          Jumps),
    share(Role,
          jams - (popcount(Own /\ Rim /\ ((Own >> Left) \/ (Own >> Right)))
                  + popcount(Front /\ Own /\ Home)),
          Jams),
    share(Role, runners - (4 - popcount(Own))*popcount(Own /\ Far), Runners).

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
    OwnSide = side(Own, OwnSteps, OwnWay),
    EnemySide = side(Enemy, EnemySteps, EnemyWay),
    scoring(mover, OwnSide, EnemySide, Empty, OwnTargets, Mover, ScoreMover),
    scoring(waiter, EnemySide, OwnSide, Empty, EnemyTargets, Waiter, ScoreWaiter).

static_value.
