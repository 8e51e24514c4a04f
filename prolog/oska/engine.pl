:- module(oska_engine,
          [ best_lines/4                % +Wanted, +Position, +Options, -Found
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(budget).
:- use_module(negamax).
:- use_module(rules).
:- use_module(score).
:- use_module(table).

/** <module> Run the tuned search to a depth, or for a time
*/

%!  best_lines(+Wanted, +Position, +Options, -Found) is det.
%
%   Found is found(Lines, Depth, Nodes) for the unfinished Position. Lines
%   are Value-Moves pairs, best first. Wanted is one of:
%
%     - `move`: the best move alone
%     - `line`: the best move and the play expected after it
%     - `all`: such a line for every move
%
%   Options are depth(Plies), time(Seconds) and memory(MB). For measurements,
%   without(Techniques) turns off any of `table`, `ordering`,
%   `null_window` and `extensions`.

best_lines(Wanted, Position, Options, found(Lines, Depth, Nodes)) :-
    option(memory(MB), Options, 300),
    with_table(MB, Position, Table,
               run(Wanted, Position, Options, Table, Lines, Depth, Nodes)).

run(Wanted, Position, Options, Table, Lines, Depth, Nodes) :-
    option(without(Without), Options, []),
    longest_game(Position, Longest),
    new_budget(inf, Unlimited),
    new_search(Table, Unlimited, [extensions|Without], Fixed),
    (   option(time(Seconds), Options)
    ->  new_budget(Seconds, Budget),
        (   option(depth(Limit), Options)
        ->  new_search(Table, Budget, [extensions|Without], Timed)
        ;   Limit = Longest,
            new_search(Table, Budget, Without, Timed)
        ),
        Last is min(Limit, Longest),
        lines(Wanted, Position, 1, Fixed, Lines1),
        deepen(1-Lines1, Last, Wanted, Position, Timed, Depth-Lines),
        spent(Budget, Extra)
    ;   option(depth(Depth), Options, 3),
        Reach is min(Depth, Longest),
        lines(Wanted, Position, Reach, Fixed, Lines),
        Extra = 0
    ),
    spent(Unlimited, Count),
    Nodes is 1 + Count + Extra.

deepen(Depth0-Lines0, Last, Wanted, Position, Search, Deepest) :-
    (   Depth0 < Last,
        \+ settled(Lines0, Depth0),
        Depth is Depth0 + 1,
        catch(lines(Wanted, Position, Depth, Search, Lines), oska_limit(time), fail)
    ->  deepen(Depth-Lines, Last, Wanted, Position, Search, Deepest)
    ;   Deepest = Depth0-Lines0
    ).

% A result that only an extension saw may yet turn out to be quicker.
settled(Lines, Depth) :-
    forall(member(Value-_, Lines),
           ( proven(Value, _, Plies), Plies =< Depth )).

lines(move, Position, Depth, Search, [Value-[Move]]) :-
    true_value(Position, Depth, 0, Search, Value),
    best_move(Position, Depth, 0, Value, Search, Move, _, _).
lines(line, Position, Depth, Search, [Line]) :-
    line(Position, Depth, 0, Search, Line).
lines(all, Position, Depth, Search, Lines) :-
    findall(Move, move(Position, Move, _), Moves),
    maplist(move_line(Position, Depth, Search, Moves), Moves, Listed),
    sort(1, @>=, Listed, Lines).

move_line(Position, Depth, Search, Moves, Move, Value-[Move|Line]) :-
    play(Move, Position, Next),
    depth_after(Move, Moves, Depth, Search, Depth1),
    line(Next, Depth1, 1, Search, Reply-Line),
    Value is -Reply.

line(Position, Depth, Ply, Search, Value-Moves) :-
    true_value(Position, Depth, Ply, Search, Value),
    follow(Position, Depth, Ply, Value, Search, Moves).

follow(Position, Depth, Ply, Value, Search, Moves) :-
    (   Depth > 0,
        best_move(Position, Depth, Ply, Value, Search, Move, Next, Depth1)
    ->  Moves = [Move|Rest],
        Ply1 is Ply + 1,
        Reply is -Value,
        follow(Next, Depth1, Ply1, Reply, Search, Rest)
    ;   Moves = []
    ).
