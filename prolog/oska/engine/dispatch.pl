:- module(oska_dispatch,
          [ on_logic/1,                 % :Goal
            engine_is_off/0,
            engine_shortcut/4,          % +Board, +Side, +Depth, -Next
            best_play/5,                % +Wanted, +Board, +Side, :Options, -Found
            board_moves/3,              % +Board, +Side, -Moves
            usual_moves/3,              % +Board, +Side, -Moves
            usual_ending/3,             % +Board, -Outcome, -Reason
            board_ending/3,             % +Board, -Outcome, -Reason
            board_worth/3,              % +Board, +Side, -Value
            sequence_counts/4,          % +Board, +Side, +Depth, -Counts
            textbook_game/4             % +Board, +Side, :Options, -Game
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(budget).
:- use_module(edits).
:- use_module('../input/evaluators').
:- use_module('../logic/evaluate', [estimate/3]).
:- use_module('../logic/minimax').
:- use_module('../logic/rules', [ending/3, listed_moves/3, move/4, opponent/2]).
:- use_module(estimate).
:- use_module(moves).
:- use_module(negamax).
:- use_module(position).
:- use_module(tree_game, []).
:- autoload(perft, [perft/3]).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Choose between the logic and the engine

Each question here has two branches, which give the same answer. The first asks
the engine, and the second asks the logic. Arguments have been checked.
*/

:- meta_predicate
    on_logic(0),
    best_play(+, +, +, :, -),
    textbook_game(+, +, :, -).
:- public logic_lines/5, counted_moves/4, timed_value/5.

% The engine may answer if the logic is unchanged, nobody is tracing it, and nobody has asked
% for it.
engine_on :-
    usual_logic,
    current_prolog_flag(debug, false),
    \+ nb_current(oska_on_logic, true).

%!  engine_is_off is semidet.
%
%   The logic itself must answer.

engine_is_off :-
    \+ engine_on.

%!  on_logic(:Goal) is semidet.
%
%   Run Goal once, with the engine off.

on_logic(Goal) :-
    findall(Goal, ( b_setval(oska_on_logic, true), once(Goal) ), [Goal]).

%!  engine_shortcut(+Board, +Side, +Depth, -Next) is semidet.
%
%   Next is the board that minimax/6 finds with the unchanged logic.

engine_shortcut(Board, Side, Depth, Next) :-
    board_position(Board, Side, Position),
    best_lines(move, Position, [depth(Depth)], found([_-[Move]], _, _)),
    play(Move, Position, After),
    position_board(After, Next).

%!  board_moves(+Board, +Side, -Moves) is det.
%
%   As listed_moves/3.

board_moves(Board, Side, Moves) :-
    (   engine_on
    ->  usual_moves(Board, Side, Moves)
    ;   listed_moves(Board, Side, Moves),
        must_have_own_names(Moves)
    ).

%!  board_ending(+Board, -Outcome, -Reason) is semidet.
%
%   As ending/3.

board_ending(Board, Outcome, Reason) :-
    (   engine_on
    ->  usual_ending(Board, Outcome, Reason)
    ;   once(ending(Board, Outcome, Reason))
    ).

%!  usual_moves(+Board, +Side, -Moves) is det.
%!  usual_ending(+Board, -Outcome, -Reason) is semidet.
%
%   The engine's answers, which are for the usual game even after an edit.

usual_moves(Board, Side, Moves) :-
    board_position(Board, Side, Position),
    moves_in_order(Position, Listed),
    maplist(shown_move(Position), Listed, Moves).

usual_ending(Board, Outcome, Reason) :-
    board_position(Board, w, Position),
    outcome(Position, Result, Reason),
    memberchk(Result-Outcome, [win-w, loss-b, draw-draw]).

%!  board_worth(+Board, +Side, -Value) is det.
%
%   As oska_value/3.

board_worth(Board, Side, Value) :-
    (   engine_on
    ->  board_position(Board, Side, Position),
        static_value(Position, 0, Value)
    ;   oska_game(listed_moves, checked_value(estimate), Game),
        search(Game, none, max, state(Board, Side, 0), 0, Value-_, _)
    ).

%!  sequence_counts(+Board, +Side, +Depth, -Counts) is det.
%
%   Counts has a pair Move-Count for each legal move: Count sequences of Depth
%   moves begin with it.

sequence_counts(Board, Side, Depth, Counts) :-
    (   engine_on
    ->  board_position(Board, Side, Position),
        perft(Position, Depth, Pairs),
        findall(Numbered-Count,
                ( member(Move-Count, Pairs), numbered_move(Position, Move, Numbered) ),
                Counts)
    ;   new_budget(Budget),
        listed_moves(Board, Side, Moves),
        findall(Move-Count,
                ( member(Move-Next, Moves),
                  aggregate_all(count, sequence(Budget, Next, Side, Depth), Count) ),
                Counts)
    ).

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

%!  textbook_game(+Board, +Side, :Options, -Game) is det.
%
%   Game is Oska as a pair game(Moves, Values)-State, for search/7.
%   Options may name an evaluator/1.

textbook_game(Board, Side, Options, Game-State) :-
    (   suits_engine(Options)
    ->  board_position(Board, Side, Position),
        Game = game(oska_tree_game:next_position, oska_tree_game:position_value),
        State = Position-0
    ;   evaluator(Options, Evaluator),
        oska_game(listed_moves, checked_value(Evaluator), Game),
        State = state(Board, Side, 0)
    ).

suits_engine(_:Options) :-
    engine_on,
    \+ memberchk(engine(false), Options),
    \+ memberchk(evaluator(_), Options).

evaluator(Module:Options, Evaluator) :-
    (   memberchk(evaluator(Own), Options)
    ->  Evaluator = Module:Own
    ;   Evaluator = oska_evaluate:estimate
    ).

%!  best_play(+Wanted, +Board, +Side, :Options, -Found) is semidet.
%
%   Found is what deepest_lines/5 finds with the Options of oska_search/4. Wanted
%   is `line` for the best move, or `all` for every move. Each line is
%   Value-line(Moves, Next), where Next is the board after the first of Moves.
%   Fails if the game is over.

best_play(Wanted, Board, Side, Module:Options, Found) :-
    (   suits_engine(Module:Options)
    ->  live_position(Board, Side, Position),
        best_lines(Wanted, Position, Options, found(Lines, Depth, Nodes)),
        maplist(numbered_line(Position), Lines, Numbered),
        Found = found(Numbered, Depth, Nodes)
    ;   \+ \+ move(Board, Side, _, _),
        evaluator(Module:Options, Evaluator),
        most_plies(Board, Side, Longest),
        new_budget(Budget),
        oska_game(counted_moves(Budget), timed_value(Budget, Evaluator), Game),
        Search = logic_lines(Wanted, Game, state(Board, Side, 0)),
        deepest_lines(Search, Budget, Longest, Options, Found)
    ).

numbered_line(Position, Value-[Move|Moves], Value-line([First|Others], Next)) :-
    shown_move(Position, Move, First-Next),
    maplist(numbered_move(Position), Moves, Others).

% Under edited rules, a game may go on for longer than any search can follow it.
most_plies(Board, Side, Plies) :-
    (   usual_rules
    ->  board_position(Board, Side, Position),
        longest_game(Position, Plies)
    ;   Plies = 10_000
    ).

logic_lines(line, Game, State, Depth, [Shown]) :-
    search(Game, equal, max, State, Depth, Value-Line, _),
    shown_line(Value, Line, Shown).
logic_lines(all, Game, State, Depth, Lines) :-
    children(Game, State, Depth, Children),
    Below is Depth - 1,
    findall(Shown,
            ( member(Move-Next, Children),
              search(Game, equal, min, Next, Below, Value-Line, _),
              shown_line(Value, [Move-Next|Line], Shown) ),
            Lines).

shown_line(Value, Line, Value-line(Moves, Next)) :-
    Line = [_-state(Next, _, _)|_],
    pairs_keys(Line, Moves).

% The logic counts nothing itself, so its move generator counts nodes, and its evaluator watches
% the clock.
counted_moves(Budget, Board, Side, Moves) :-
    listed_moves(Board, Side, Moves),
    length(Moves, Count),
    spend(Budget, Count).

timed_value(Budget, Evaluator, Board, Side, Value) :-
    check_clock(Budget),
    checked_value(Evaluator, Board, Side, Value).
