:- module(oska_judge,
          [ disputed/3                  % +Position, +Depth, -Topics
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(rules).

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
occurs(both_home, position(Own, Enemy, 0, 0, _, _)) :-
    Own > 0,
    Enemy > 0.
occurs(deadlock, Position) :-
    \+ race_over(Position),
    legal_moves(Position, []).
occurs(draw, Position) :-
    race_over(Position),
    outcome(Position, draw).
