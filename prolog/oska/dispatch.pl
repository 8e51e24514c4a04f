:- module(oska_dispatch,
          [ answerer/1,                 % -Part
            searcher/2,                 % :Options, -Searcher
            moves_by/4,                 % +Part, +Board, +Side, -Moves
            ending_by/3,                % +Part, +Board, -Ending
            value_by/4,                 % +Part, +Board, +Side, -Value
            perft_by/5,                 % +Part, +Board, +Side, +Depth, -Counts
            lines_by/6                  % +Searcher, +Wanted, +Board, +Side, +Options, -Found
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(engine/answers).
:- use_module(engine/budget).
:- use_module(engine/deepening).
:- use_module(engine/estimate).
:- use_module(engine/moves).
:- use_module(engine/position).
:- use_module(engine/switch).
:- use_module(input/evaluators).
:- use_module(logic/evaluate, [estimate/3]).
:- use_module(logic/minimax).
:- use_module(logic/rules, [ending/3, listed_moves/3, move/4, opponent/2]).
:- autoload('engine/perft', [perft/3]).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> The questions that either the logic or the engine can answer

A Part is `logic` or `engine`. Arguments have been checked.
*/

:- meta_predicate searcher(:, -).

%!  answerer(-Part) is det.
%
%   Part is the one that should answer now.

answerer(Part) :-
    ( engine_on -> Part = engine ; Part = logic ).

%!  searcher(:Options, -Searcher) is det.
%
%   Searcher is the Part that should search with these Options, or
%   logic(Evaluator) for a user's evaluator.

searcher(Module:Options, Searcher) :-
    (   memberchk(evaluator(Evaluator), Options)
    ->  Searcher = logic(Module:Evaluator)
    ;   memberchk(engine(false), Options)
    ->  Searcher = logic
    ;   answerer(Searcher)
    ).

%!  moves_by(+Part, +Board, +Side, -Moves) is det.
%
%   As listed_moves/3.

moves_by(logic, Board, Side, Moves) :-
    listed_moves(Board, Side, Moves).
moves_by(engine, Board, Side, Moves) :-
    board_position(Board, Side, Position),
    moves_in_order(Position, Listed),
    maplist(shown_move(Position), Listed, Moves).

%!  ending_by(+Part, +Board, -Ending) is det.
%
%   Ending is [Outcome, Reason] as in ending/3, or [] while the game goes on.

ending_by(logic, Board, Ending) :-
    ( ending(Board, Outcome, Reason) -> Ending = [Outcome, Reason] ; Ending = [] ).
ending_by(engine, Board, Ending) :-
    board_position(Board, w, Position),
    (   outcome(Position, Result, Reason)
    ->  memberchk(Result-Outcome, [win-w, loss-b, draw-draw]),
        Ending = [Outcome, Reason]
    ;   Ending = []
    ).

%!  value_by(+Part, +Board, +Side, -Value) is det.
%
%   As oska_value/3.

value_by(logic, Board, Side, Value) :-
    board_value(checked_value(estimate), Board, Side, 0, Value).
value_by(engine, Board, Side, Value) :-
    board_position(Board, Side, Position),
    static_value(Position, 0, Value).

%!  perft_by(+Part, +Board, +Side, +Depth, -Counts) is det.
%
%   Counts has a pair Move-Count for each legal move: Count sequences of Depth
%   moves begin with it.

perft_by(logic, Board, Side, Depth, Counts) :-
    new_budget(Budget),
    listed_moves(Board, Side, Moves),
    findall(Move-Count,
            ( member(Move-Next, Moves),
              aggregate_all(count, sequence(Budget, Next, Side, Depth), Count) ),
            Counts).
perft_by(engine, Board, Side, Depth, Counts) :-
    board_position(Board, Side, Position),
    perft(Position, Depth, Pairs),
    findall(Numbered-Count, ( member(Move-Count, Pairs), numbered_move(Position, Move, Numbered) ),
            Counts).

% Succeeds once for each way to go on after Mover's move, to Depth moves in all.
sequence(Budget, Board, Mover, Depth) :-
    spend(Budget, 1),
    (   Depth =:= 1
    ->  true
    ;   opponent(Mover, Side),
        move(Board, Side, _, Next),
        Fewer is Depth - 1,
        sequence(Budget, Next, Side, Fewer)
    ).

%!  lines_by(+Searcher, +Wanted, +Board, +Side, +Options, -Found) is semidet.
%
%   As engine_lines/5, where Wanted is `line` or `all`. On the logic, the move
%   generator is wrapped to count nodes, and the evaluator to watch the clock.

lines_by(engine, Wanted, Board, Side, Options, Found) :-
    engine_lines(Wanted, Board, Side, Options, Found).
lines_by(logic, Wanted, Board, Side, Options, Found) :-
    lines_by(logic(estimate), Wanted, Board, Side, Options, Found).
lines_by(logic(Evaluator), Wanted, Board, Side, Options, Found) :-
    \+ \+ move(Board, Side, _, _),
    most_plies(Board, Side, Longest),
    new_budget(Budget),
    Search = logic_lines(Wanted, counted_moves(Budget), timed_value(Budget, Evaluator), Board, Side),
    deepest_lines(Search, Budget, Longest, Options, Found).

% Under edited rules, a game may go on for longer than any search can follow it.
most_plies(Board, Side, Plies) :-
    (   usual_rules
    ->  board_position(Board, Side, Position),
        longest_game(Position, Plies)
    ;   Plies = 10_000
    ).

:- public logic_lines/7, counted_moves/4, timed_value/5.

logic_lines(line, Generator, Evaluator, Board, Side, Depth, [Shown]) :-
    minimax(Generator, Evaluator, Board, Side, Depth, Value, Line),
    shown_line(Value, Line, Shown).
logic_lines(all, Generator, Evaluator, Board, Side, Depth, Lines) :-
    call(Generator, Board, Side, Moves),
    findall(Shown,
            ( member(First, Moves),
              move_line(Generator, Evaluator, Side, Depth, First, Value, Line),
              shown_line(Value, Line, Shown) ),
            Lines).

shown_line(Value, Line, Value-line(Moves, Next)) :-
    Line = [_-Next|_],
    pairs_keys(Line, Moves).

counted_moves(Budget, Board, Side, Moves) :-
    listed_moves(Board, Side, Moves),
    length(Moves, Count),
    spend(Budget, Count).

timed_value(Budget, Evaluator, Board, Side, Value) :-
    check_clock(Budget),
    checked_value(Evaluator, Board, Side, Value).
