:- module(oska_disputes,
          [ disputed/3                  % +Position, +Depth, -Topics
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(engine/moves).
:- use_module(engine/position).

/** <module> Where the courses' handouts differ or are silent

A program's choice of move can be judged fairly only if it depends on none of
these.
*/

%!  disputed(+Position, +Depth, -Topics) is det.
%
%   Topics is the ordered set of what occurs within Depth plies: `blocked`
%   for a side with no move, `deadlock` for two, `both_home` for rule 7, and
%   `draw` for a draw by that rule.

disputed(Position, Depth, Topics) :-
    findall(Topic,
            ( member(Topic, [blocked, both_home, deadlock, draw]),
              once(( within(Depth, Position, Later), occurs(Topic, Later) ))
            ),
            Topics).

within(_, Position, Position).
within(Depth, Position, Later) :-
    Depth > 0,
    Below is Depth - 1,
    legal_moves(Position, Moves),
    member(Move, Moves),
    play(Move, Position, Next),
    within(Below, Next, Later).

% A program may notice that a side is blocked before that side's turn comes.
occurs(blocked, Position) :-
    \+ race_over(Position),
    ( Turn = Position ; play(pass, Position, Turn) ),
    legal_moves(Turn, Moves),
    memberchk(Moves, [[], [pass]]).
occurs(both_home, Position) :-
    outcome(Position, _, both_home).
occurs(deadlock, Position) :-
    outcome(Position, _, deadlock).
occurs(draw, Position) :-
    outcome(Position, draw, both_home).
