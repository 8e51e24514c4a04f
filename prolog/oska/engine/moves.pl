:- module(oska_moves,
          [ legal_moves/2,              % +Position, -Moves
            moves_in_order/2,           % +Position, -Moves
            move/3,                     % +Position, ?Move, -Next
            still_legal/2,              % +Move, +Position
            numbered_move/3,            % +Position, +Move, -Numbered
            outcome/3                   % +Position, ?Result, ?Reason
          ]).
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
%   Moves are the legal moves, steps before jumps. There are none exactly when
%   the game is over.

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

advances(Position, Moves) :-
    pieces(Position, Own, Enemy),
    ways(Position, way(Left, Right, Squares, _, _, _), _),
    Empty is Squares - Own - Enemy,
    Lefts is Own << Left,
    Rights is Own << Right,
    StepsLeft is Lefts /\ Empty,
    StepsRight is Rights /\ Empty,
    steps(StepsLeft, Left, Moves, Moves1),
    steps(StepsRight, Right, Moves1, Jumps),
    (   (Lefts \/ Rights) /\ Enemy =:= 0
    ->  Jumps = []
    ;   JumpsLeft is ((Lefts /\ Enemy) << Left) /\ Empty,
        JumpsRight is ((Rights /\ Enemy) << Right) /\ Empty,
        jumps(JumpsLeft, Left, Jumps, Jumps1),
        jumps(JumpsRight, Right, Jumps1, [])
    ).

steps(Targets, Diagonal, Moves0, Moves) :-
    (   Targets == 0
    ->  Moves0 = Moves
    ;   To is 1 << msb(Targets),
        From is To >> Diagonal,
        Rest is Targets - To,
        Moves0 = [step(From, To)|Moves1],
        steps(Rest, Diagonal, Moves1, Moves)
    ).

jumps(Targets, Diagonal, Moves0, Moves) :-
    (   Targets == 0
    ->  Moves0 = Moves
    ;   To is 1 << msb(Targets),
        Over is To >> Diagonal,
        From is Over >> Diagonal,
        Rest is Targets - To,
        Moves0 = [jump(From, To, Over)|Moves1],
        jumps(Rest, Diagonal, Moves1, Moves)
    ).

%!  still_legal(+Move, +Position) is semidet.
%
%   Move, a step or jump that this side had elsewhere, can be played here too.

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
    ->  Surplus is sign(popcount(Own) - popcount(Enemy)),
        surplus_result(Surplus, Result),
        Reason = both_home
    ;   OwnSteps == 0
    ->  Result = win, Reason = home
    ;   EnemySteps == 0
    ->  Result = loss, Reason = home
    ;   Result = draw, Reason = deadlock
    ).

surplus_result(1, win).
surplus_result(0, draw).
surplus_result(-1, loss).
