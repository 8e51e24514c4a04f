:- module(oska_solve,
          [ with_solver/4,              % +Position, +Options, -Solver, :Goal
            solve/6,                    % +Solver, +Distance, +Position, -Result, -Plies, -Moves
            verdict/4,                  % +Value, +Distance, -Result, -Plies
            perfect_value/4             % +Solver, +Distance, +Position, -Value
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../../input/refusal').
:- use_module('../../logic/score').
:- use_module('../budget').
:- use_module('../estimate').
:- use_module('../geometry').
:- use_module('../moves').
:- use_module('../negamax').
:- use_module('../position').
:- use_module('../table').
:- use_module('../threads').
:- use_module(race).
:- set_prolog_flag(optimise, true).

/** <module> Perfect play

The solver asks one kind of question, "is this position worth at least
Target?", and keeps the lower and upper bound that it has proved for each
position. Values count plies from the position itself, so a bound holds
wherever the position turns up.
*/

:- meta_predicate with_solver(+, +, -, 0).

%!  with_solver(+Position, +Options, -Solver, :Goal) is semidet.
%
%   Run Goal once, with a Solver for boards of Position's size. Options are
%   time(Seconds), memory(MB) and threads(Count).
%
%   @error resource_error(Limit) when `time` or `memory` runs out.

with_solver(Position, Options, solver(Table, Budget), Goal) :-
    new_budget(Budget),
    (   option(time(Seconds), Options)
    ->  get_time(Now),
        set_deadline(Budget, Now, Seconds)
    ;   true
    ),
    catch(with_table(Position, Options, give_up, Table, Goal), oska_limit(Limit),
          refuse(resource_error(Limit), 'not solved within the ~w limit', [Limit])).

%!  solve(+Solver, +Distance, +Position, -Result, -Plies, -Moves) is det.
%
%   Result is `win`, `loss` or `draw` for the unfinished Position. If
%   Distance is `true`, Plies is the length of perfect play (`none` for a
%   draw) and Moves are all best moves. Otherwise Plies is `none`, and Moves
%   holds one move that keeps Result.

solve(Solver, Distance, Position, Result, Plies, Moves) :-
    (   Distance == true
    ->  perfect_value(Solver, true, Position, Value),
        verdict(Value, true, Result, Plies),
        findall(Move, ( move(Position, Move, _), attains(Solver, Position, Move, Value) ), Moves)
    ;   keeping_move(Solver, Position, Result, Move),
        Plies = none,
        Moves = [Move]
    ).

%!  verdict(+Value, +Distance, -Result, -Plies) is det.
%
%   The perfect-play Value is a Result in Plies, as solve/6 gives them.

verdict(Value, Distance, Result, Plies) :-
    (   proven(Value, Kind, Away)
    ->  Result = Kind,
        ( Distance == true -> Plies = Away ; Plies = none )
    ;   Result = draw,
        Plies = none
    ).

% Move is worth at least Value.
attains(Solver, Position, Move, Value) :-
    reply_target(Value, Target),
    play(Move, Position, Next),
    ask(Next, Target, Solver, Bound),
    Bound < Target.

% Move is the first that wins, or else the first that draws. A target of 1 asks for a win, and 0
% for at least a draw. The order is fixed before any search, so that threads cannot change the
% choice.
keeping_move(Solver, Position, Result, Move) :-
    moves_in_order(Position, Listed),
    map_list_to_pairs(promise(Solver, Position), Listed, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Moves),
    (   append(_, [Safe|Later], Moves),
        attains(Solver, Position, Safe, 0)
    ->  (   member(Move, [Safe|Later]),
            attains(Solver, Position, Move, 1)
        ->  Result = win
        ;   Result = draw, Move = Safe
        )
    ;   Result = loss, Listed = [Move|_]
    ).

% A move that is already proved comes first, and then the one that looks best.
promise(Solver, Position, Move, Proved-Estimate) :-
    play(Move, Position, Next),
    known(Next, Solver, _, _, Upper),
    Proved is sign(Upper),
    static_value(Next, 0, Estimate).

%!  perfect_value(+Solver, +Distance, +Position, -Value) is det.
%
%   Value is Position's value under perfect play. Unless Distance is `true`,
%   a win or loss may be quicker than Value says.

perfect_value(Solver, Distance, Position, Value) :-
    known(Position, Solver, _, Lower, Upper),
    narrow(Lower, Upper, Distance, Position, Solver, Value).

% Each answer raises Lower or lowers Upper, until they meet.
narrow(Lower, Upper, Distance, Position, Solver, Value) :-
    (   ( Lower =:= Upper ; Lower > 0, Distance == false )
    ->  Value = Lower
    ;   Upper < 0, Distance == false
    ->  Value = Upper
    ;   Target is max(Lower + 1, min(Upper, 0)),
        ask(Position, Target, Solver, Bound),
        (   Bound >= Target
        ->  narrow(Bound, Upper, Distance, Position, Solver, Value)
        ;   narrow(Lower, Bound, Distance, Position, Solver, Value)
        )
    ).

% As bound/4, on all of the solver's threads.
ask(Position, Target, solver(Table, Budget), Bound) :-
    on_threads(bound(Position, Target), Table, Budget, Bound).

bound(Position, Target, Table, Budget, Bound) :-
    bound(Position, Target, solver(Table, Budget), Bound).

%   bound(+Position, +Target, +Solver, -Bound) is det.
%
%   If Bound >= Target, the value is at least Bound; otherwise at most Bound.

bound(Position, Target, Solver, Bound) :-
    known(Position, Solver, Key, Lower, Upper),
    (   Lower >= Target
    ->  Bound = Lower
    ;   Upper < Target
    ->  Bound = Upper
    ;   (   shares(Position, Solver, Table)
        ->  working_on(Table, Key, expand(Position, Target, Solver, Bound))
        ;   expand(Position, Target, Solver, Bound)
        ),
        (   Bound >= Target
        ->  bounds_entry(Bound, Upper, Entry)
        ;   bounds_entry(Lower, Bound, Entry)
        ),
        remember(Solver, Key, Entry)
    ).

% Threads divide the work at Position. With under 20 steps left, that would cost more than the
% proof.
shares(Position, solver(Table, _), Table) :-
    \+ table_threads(Table, 1),
    steps_left(Position, Own, Enemy),
    Own + Enemy >= 20.

% An entry packs the two bounds into one integer.
bounds_entry(Lower, Upper, Entry) :-
    Entry is (Lower << 22) + Upper - Lower.

entry_bounds(Entry, Lower, Upper) :-
    Lower is Entry >> 22,
    Upper is Lower + (Entry /\ 0x3fffff).

expand(Position, Target, Solver, Bound) :-
    legal_moves(Position, Moves),
    length(Moves, Count),
    Solver = solver(_, Budget),
    spend(Budget, Count),
    (   Moves == []
    ->  static_value(Position, 0, Bound)
    ;   reply_target(Target, ReplyTarget),
        widest(_, Highest),
        look_up(Moves, Position, ReplyTarget, Solver, Highest, Least0, Open),
        (   Least0 < ReplyTarget
        ->  Least = Least0
        ;   ranked(Open, ReplyTarget, Solver, Ranked),
            search_each(Ranked, ReplyTarget, Solver, Least0, Least)
        ),
        move_value(Least, Bound)
    ).

% A move is worth at least Target if it leaves the enemy a position worth less than ReplyTarget.
% This undoes move_value/2, which negates a value and puts a win or loss one ply further away.
reply_target(Target, ReplyTarget) :-
    (   Target > 1
    ->  ReplyTarget is -Target
    ;   Target < 0
    ->  ReplyTarget is 2 - Target
    ;   ReplyTarget is 1 - Target
    ).

% Look up the position after each move, before searching any. Open are those of which it is not yet
% known whether they are worth Target, and Least is the lowest bound among the others.
look_up([], _, _, _, Least, Least, []).
look_up([Move|Moves], Position, Target, Solver, Least0, Least, Open) :-
    play(Move, Position, Next),
    known(Next, Solver, _, Lower, Upper),
    (   Upper < Target
    ->  Least = Upper,
        Open = []
    ;   Lower >= Target
    ->  Least1 is min(Least0, Lower),
        look_up(Moves, Position, Target, Solver, Least1, Least, Open)
    ;   Open = [Next|Open1],
        look_up(Moves, Position, Target, Solver, Least0, Least, Open1)
    ).

% Put first the positions that should be quickest to prove: those where the enemy stands badly,
% and has few replies that the table cannot answer. The more steps are left, the more a poor
% order costs. So from 26 steps each such reply adds 40 points, and from 44 a search of four
% plies replaces the evaluator.
ranked(Open, Target, Solver, Ranked) :-
    (   Open = [First, _|_]
    ->  steps_left(First, Own, Enemy),
        Steps is Own + Enemy,
        map_list_to_pairs(rank(Steps, Target, Solver), Open, Pairs),
        keysort(Pairs, Sorted),
        pairs_values(Sorted, Ranked)
    ;   Ranked = Open
    ).

rank(Steps, Target, Solver, Next, Rank) :-
    (   Steps < 26
    ->  static_value(Next, 0, Rank)
    ;   Solver = solver(Table, Budget),
        check_clock(Budget),
        legal_moves(Next, Replies),
        reply_target(Target, ReplyTarget),
        widest(_, Highest),
        look_up(Replies, Next, ReplyTarget, Solver, Highest, Least, Open),
        (   Least < ReplyTarget
        ->  Rank = Highest
        ;   (   Steps >= 44, Replies \== []
            ->  best_line(Next, [table], 4, move, Table, Budget, Value-_)
            ;   static_value(Next, 0, Value)
            ),
            length(Open, Undecided),
            Rank is Value + 40*Undecided
        )
    ).

search_each([], _, _, Least, Least).
search_each([Next|Ranked0], Target, Solver, Least0, Least) :-
    bound(Next, Target, Solver, Bound),
    (   Bound < Target
    ->  Least = Bound
    ;   Least1 is min(Least0, Bound),
        (   shares(Next, Solver, Table)
        ->  free_first(Table, key_of(Solver), Ranked0, Ranked)
        ;   Ranked = Ranked0
        ),
        search_each(Ranked, Target, Solver, Least1, Least)
    ).

key_of(Solver, Position, Key) :-
    known(Position, Solver, Key, _, _).

%   known(+Position, +Solver, -Key, -Lower, -Upper) is det.
%
%   Lower and Upper bound the value of Position, as far as it is known without search.
%   If they differ, Key is its key in the table, which its mirror image shares.

known(Position, Solver, Key, Lower, Upper) :-
    (   race_over(Position)
    ->  static_value(Position, 0, Lower),
        Upper = Lower
    ;   pieces(Position, Own, Enemy),
        ways(Position, OwnWay, EnemyWay),
        traits(Solver, OwnWay, Own, OwnKey, OwnTraits),
        traits(Solver, EnemyWay, Enemy, EnemyKey, EnemyTraits),
        (   sides_passed(Position)
        ->  OwnCan is OwnTraits /\ 1,
            EnemyCan is EnemyTraits /\ 1,
            race_value(Position, OwnCan, EnemyCan, Lower),
            Upper = Lower
        ;   OwnWay = way(Side, _, _, _, _, _, _),
            OwnImage is OwnTraits >> 1,
            EnemyImage is EnemyTraits >> 1,
            (   ( OwnKey < OwnImage ; OwnKey =:= OwnImage, EnemyKey < EnemyImage )
            ->  Key = key(Side, OwnKey, EnemyKey)
            ;   Key = key(Side, OwnImage, EnemyImage)
            ),
            Solver = solver(Table, _),
            (   table_entry(Table, Key, Entry)
            ->  entry_bounds(Entry, Lower, Upper)
            ;   result_value(loss, 1, Lower),
                Upper is -Lower
            )
        )
    ).

% Two facts about one side's Pieces are slow to work out, so the table keeps them in one integer.
% Traits is twice the key of their mirror image, plus one if they can all get home.
traits(Solver, Way, Pieces, Key, Traits) :-
    Solver = solver(Table, Budget),
    Way = way(Side, _, _, _, _, _, _),
    set_key(Pieces, Key),
    (   table_entry(Table, traits(Side, Key), Traits)
    ->  true
    ;   check_clock(Budget),
        mirror_image(Way, Pieces, Image),
        set_key(Image, ImageKey),
        (   can_finish(Way, Pieces)
        ->  Traits is 2*ImageKey + 1
        ;   Traits is 2*ImageKey
        ),
        remember(Solver, traits(Side, Key), Traits)
    ).

remember(solver(Table, _), Key, Entry) :-
    table_store(Table, Key, Entry),
    make_room(Table).
