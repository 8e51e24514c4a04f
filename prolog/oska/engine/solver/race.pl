:- module(oska_race,
          [ sides_passed/1,             % +Position
            can_finish/2,               % +Way, +Pieces
            race_value/4                % +Position, +OwnCan, +EnemyCan, -Value
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module('../../logic/score').
:- use_module('../position').
:- set_prolog_flag(optimise, true).

/** <module> The result, without search, once the sides have passed each other

From then on neither side can touch the other. Each needs exactly its steps
left to go, unless its own pieces keep one of them from ever getting home.
*/

%!  sides_passed(+Position) is semidet.
%
%   No piece has an enemy in front of it: White's top row of pieces is not above
%   Black's bottom one. Both sides must have pieces.

sides_passed(Position) :-
    pieces(Position, Own, Enemy),
    ways(Position, way(Left, Right, _, _, _, _, _), _),
    TwoRows is abs(Left + Right),
    (   Left > 0
    ->  2*lsb(Own) // TwoRows >= 2*msb(Enemy) // TwoRows
    ;   2*lsb(Enemy) // TwoRows >= 2*msb(Own) // TwoRows
    ).

%!  can_finish(+Way, +Pieces) is semidet.
%
%   With no enemy in the way, Pieces can all get home. That is so if each can be
%   given a home square of its own. The home squares that a piece can reach lie
%   side by side. So it is enough to take the pieces in the order in which their
%   reaches end, and give each the leftmost free square in its reach.

can_finish(Way, Pieces) :-
    Way = way(_, _, _, _, _, Size, _),
    popcount(Pieces) =< Size,
    reaches(Pieces, Way, Reaches),
    msort(Reaches, ByRightEnd),
    foldl(take_leftmost, ByRightEnd, 0, _).

reaches(Pieces, Way, Reaches) :-
    (   Pieces =:= 0
    ->  Reaches = []
    ;   Piece is 1 << msb(Pieces),
        Rest is Pieces - Piece,
        reach(Piece, Way, Reach),
        Reaches = [Reach|Reaches1],
        reaches(Rest, Way, Reaches1)
    ).

reach(Front, Way, Reach) :-
    Way = way(Left, Right, Squares, Home, _, _, _),
    (   Front /\ Home =\= 0
    ->  Reach = Front
    ;   Front1 is ((Front << Left) \/ (Front << Right)) /\ Squares,
        reach(Front1, Way, Reach)
    ).

take_leftmost(Reach, Taken0, Taken) :-
    Free is Reach - (Reach /\ Taken0),
    Free =\= 0,
    Taken is Taken0 \/ (1 << lsb(Free)).

%!  race_value(+Position, +OwnCan, +EnemyCan, -Value) is det.
%
%   Value is the exact value of an unfinished Position in which the sides
%   have passed. OwnCan and EnemyCan are 1 if that side can finish, else 0.

race_value(Position, OwnCan, EnemyCan, Value) :-
    steps_left(Position, OwnSteps, EnemySteps),
    (   OwnCan =:= 1,
        ( EnemyCan =:= 0 ; OwnSteps =< EnemySteps )
    ->  Plies is 2*OwnSteps - 1,
        result_value(win, Plies, Value)
    ;   EnemyCan =:= 1
    ->  Plies is 2*EnemySteps,
        result_value(loss, Plies, Value)
    ;   result_value(draw, _, Value)
    ).
