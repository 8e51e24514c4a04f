:- module(oska_disputes,
          [ events/3,                   % +Position, +Depth, -Events
            fair_moves/3                % +Position, +Depth, -Moves
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [max_list/2, member/2]).
:- use_module(engine/moves).
:- use_module(engine/position).

/** <module> Where the courses' handouts differ or are silent

The handouts do not say whether a pass costs a ply, what a deadlock is worth,
or whether a draw is better than a loss. A program's move can be called wrong
only if it is wrong however those are read, and whatever its evaluator says.
*/

%!  events(+Position, +Depth, -Events) is det.
%
%   Events is the ordered set of what a search to Depth can meet, even if its
%   passes are free: `pass` for a blocked side, and each reason for a game's end.

events(Position, Depth, Events) :-
    findall(Event, ( within(Depth, Position, Later), event(Later, Event) ), All),
    sort(All, Events).

within(_, Position, Position).
within(Depth, Position, Later) :-
    Depth > 0,
    legal_moves(Position, Moves),
    member(Move, Moves),
    deeper(Move, 0, Position, Depth, Next, Below),
    within(Below, Next, Later).

% A program may notice that a side is blocked before that side's turn comes.
event(Position, Event) :-
    (   outcome(Position, _, Reason)
    ->  Event = Reason
    ;   ( Turn = Position ; play(pass, Position, Turn) ),
        legal_moves(Turn, [pass])
    ->  Event = pass
    ).

% Move leads to Next, with Below plies left if a pass costs PassCost.
deeper(Move, PassCost, Position, Depth, Next, Below) :-
    play(Move, Position, Next),
    (   Move == pass
    ->  Below is Depth - PassCost
    ;   Below is Depth - 1
    ).

%!  fair_moves(+Position, +Depth, -Moves) is det.
%
%   Moves are those that a search to Depth may choose under some fair reading:
%   at its best, each is worth as much as any other move at its worst.

fair_moves(Position, Depth, Moves) :-
    legal_moves(Position, Legal),
    findall(Move,
            ( member(PassCost, [0, 1]),
              maplist(worth(reading(PassCost, worst), Position, Depth), Legal, Values),
              max_list(Values, Assured),
              member(Move, Legal),
              gives(reading(PassCost, best), Assured, Position, Depth, Move)
            ),
            Found),
    sort(Found, Moves).

% Value is 1 for a forced win, -1 for a forced loss, and otherwise 0.
worth(Reading, Position, Depth, Move, Value) :-
    once(( member(Value, [1, 0, -1]), gives(Reading, Value, Position, Depth, Move) )).

% The chooser's Move is worth at least Least.
gives(Reading, Least, Position, Depth, Move) :-
    (   Least == -1
    ->  true
    ;   follows(enemy, Reading, Least, Position, Depth, Move)
    ).

follows(Turn, Reading, Least, Position, Depth, Move) :-
    Reading = reading(PassCost, _),
    deeper(Move, PassCost, Position, Depth, Next, Below),
    assures(Turn, Reading, Least, Next, Below).

% With Turn (`chooser` or `enemy`) to move, the chooser can force Least or more.
assures(Turn, Reading, Least, Position, Depth) :-
    legal_moves(Position, Moves),
    (   Moves == []
    ->  outcome(Position, Result, Reason),
        Reading = reading(_, Luck),
        ending_value(Result, Reason, Turn, Luck, Value),
        Value >= Least
    ;   Depth =:= 0
    ->  Least =< 0
    ;   Turn == chooser
    ->  once(( member(Move, Moves), follows(enemy, Reading, Least, Position, Depth, Move) ))
    ;   forall(member(Move, Moves), follows(chooser, Reading, Least, Position, Depth, Move))
    ).

ending_value(win, _, Turn, _, Value) :-
    ( Turn == chooser -> Value = 1 ; Value = -1 ).
ending_value(loss, _, Turn, _, Value) :-
    ( Turn == chooser -> Value = -1 ; Value = 1 ).
ending_value(draw, Reason, _, Luck, Value) :-
    (   Luck == worst
    ->  Value = -1
    ;   Reason == deadlock
    ->  Value = 1
    ;   Value = 0
    ).
