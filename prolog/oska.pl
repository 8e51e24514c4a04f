:- module(oska,
          [ oska/4,                     % ?Board, ?Side, +Depth, ?Next
            oska_move/3,                % ?Board, ?Side, ?Next
            oska_move/4,                % ?Board, ?Side, ?Move, ?Next
            oska_outcome/2,             % ?Board, ?Outcome
            oska_outcome/3,             % ?Board, ?Outcome, ?Reason
            oska_value/3,               % +Board, +Side, -Value
            oska_explain/3,             % +Board, +Side, -Terms
            oska_search/4,              % +Board, +Side, :Options, -Result
            oska_analyse/4,             % +Board, +Side, :Options, -Results
            oska_solve/4                % +Board, +Side, +Options, -Result
          ]).
:- set_module(base(system)).
:- reexport(oska/course).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(oska/engine/budget, [check_in/0]).
:- use_module(oska/engine/edits).
:- use_module(oska/engine/dispatch).
:- use_module(oska/input/boards).
:- use_module(oska/input/options).
:- use_module(oska/input/written_moves).
:- use_module(oska/logic/evaluate).
:- use_module(oska/logic/minimax, [minimax/6]).
:- use_module(oska/logic/queries).
:- use_module(oska/logic/rules, [listed_moves/3, opponent/2]).
:- autoload('oska/engine/solver/solutions', [solution/4]).

/** <module> The game of Oska

    ?- oska([[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]], w, 3, Move).
    Move = [[w,w,w,0],[0,0,w],[0,0],[0,0,0],[b,b,b,b]].

A board is a list of rows of `w`, `b` and `0`, and a side is `w` or `b`. A move
is step(From, To), jump(From, Over, To) or `pass`, with the squares numbered
from 1. Bad arguments throw, so failure always means no.

The program is the logic, in oska/logic/. The engine, in oska/engine/, is a
shortcut to the same answers. It is off while you trace, and once you have
edited the logic.
*/

:- meta_predicate
    oska_search(+, +, :, -),
    oska_analyse(+, +, :, -).

%!  oska(+Board, +Side, +Depth, ?Next) is semidet.
%!  oska(?Board, ?Side, +Depth, ?Next) is nondet.
%
%   Next is the board after Side's best move, as minimax finds it by looking
%   Depth plies ahead. It is Board itself if Side is blocked. Fails if the
%   game is over. An unknown side is tried as `w` and then `b`, and unknown cells
%   are filled in. With neither board known, the first answer is for the start of size 4.

oska(Board, Side, Depth, Next) :-
    must_be_query(Board, Side, Next),
    must_be_depth(Depth),
    position_query(Board, Side, Next),
    (   engine_is_off
    ->  minimax(move_generator, estimate, Board, Side, Depth, Best)
    ;   engine_shortcut(Board, Side, Depth, Best)
    ),
    Next = Best.

% listed_moves/3 is in logic/rules.pl, and estimate/3, the evaluator, in logic/evaluate.pl.
% check_in/0 only lets Python act on Ctrl-C.
move_generator(Board, Side, Moves) :-
    check_in,
    listed_moves(Board, Side, Moves).

%!  oska_move(?Board, ?Side, ?Next) is nondet.
%
%   Next is the board after a step or jump by Side: oska_move/4 without passes.

oska_move(Board, Side, Next) :-
    (   ground(Board-Side)
    ->  must_be_position(Board, Side),
        board_moves(Board, Side, Moves),
        Moves \= [pass-_],
        ( var(Next) -> member(_-Next, Moves) ; each(Next, member(_-Next, Moves)) )
    ;   dif(Move, pass),
        oska_move(Board, Side, Move, Next)
    ).

%!  oska_move(?Board, ?Side, ?Move, ?Next) is nondet.
%
%   Side's legal Move leads from Board to Next. One of the boards must show
%   its size, by its first row or its number of rows. Anything else may be
%   unknown, and is filled in. Move may be given as players write it, such as
%   4-7 or '6x10'. Fails if the game on Board is over.

oska_move(Board, Side, Written, Next) :-
    must_be_outlines(Board, Next),
    ( var(Side) -> true ; must_be_side(Side) ),
    read_move(Board, Written, Move),
    (   ground(Board)
    ->  each(Side-Move-Next,
             ( opponent(Side, _), board_moves(Board, Side, Moves), member(Move-Next, Moves) ))
    ;   move_query(Board, Side, Move, Next)
    ).

%!  oska_outcome(?Board, ?Outcome) is nondet.
%
%   The game is over, and Outcome is `w`, `b` or `draw`.

oska_outcome(Board, Outcome) :-
    oska_outcome(Board, Outcome, _).

%!  oska_outcome(?Board, ?Outcome, ?Reason) is nondet.
%
%   The same, and Reason is `captured`, `home`, `both_home` or `deadlock`.
%   Board must show its size, and its unknown cells are filled in. If it has
%   none, this is semidet.

oska_outcome(Board, Outcome, Reason) :-
    must_be_outline(Board),
    (   ground(Board)
    ->  board_ending(Board, Found, Why),
        Outcome-Reason = Found-Why
    ;   ending_query(Board, Outcome, Reason)
    ).

%!  oska_value(+Board, +Side, -Value) is det.
%
%   Value is the static evaluation of Board for Side, who is to move. A
%   finished game has the value of its result, on the scale of logic/score.pl.

oska_value(Board, Side, Value) :-
    must_be_position(Board, Side),
    board_worth(Board, Side, Value0),
    Value = Value0.

%!  oska_explain(+Board, +Side, -Terms) is det.
%
%   Terms has a term(Feature, Owner, Count, Weight, Value) for each feature
%   and each side, where Side is to move. On an unfinished board, the Values
%   add up to that of oska_value/3. A finished one has no terms.

oska_explain(Board, Side, Terms) :-
    must_be_position(Board, Side),
    (   board_ending(Board, _, _)
    ->  Terms = []
    ;   terms(Board, Side, Terms)
    ).

%!  oska_search(+Board, +Side, :Options, -Result) is semidet.
%
%   Result is [board(B), move(M), value(V), line(Ms), depth(D), nodes(N)] for
%   the best move. Fails if the game is over. Options:
%
%     - depth(Plies): look this far ahead. It is 3 if there is no time/1.
%     - time(Seconds): deepen until then, or until the result is proven.
%     - memory(MB): the most that the transposition table takes.
%     - evaluator(:Pred): call(Pred, Board, Side, Value) scores an unfinished
%       board for the side to move, in place of our evaluator.
%     - engine(false): run the logic. The move, value and line are the same.
%     - threads(Count): the engine gives the same answer on this many threads.

oska_search(Board, Side, Options, Result) :-
    ask(line, Board, Side, Options, [Result]).

%!  oska_analyse(+Board, +Side, :Options, -Results) is semidet.
%
%   Results holds a result of oska_search/4 for every move, best first, each
%   with its true value. Fails if the game is over.

oska_analyse(Board, Side, Options, Results) :-
    ask(all, Board, Side, Options, Results).

ask(Wanted, Board, Side, Qualified, Results) :-
    strip_module(Qualified, Module, Options),
    must_be_position(Board, Side),
    must_be_options([depth, time, memory, evaluator, engine, threads], Options),
    best_play(Wanted, Board, Side, Module:Options, found(Lines, Depth, Nodes)),
    maplist(line_result(Depth, Nodes), Lines, Results).

line_result(Depth, Nodes, Value-line([Move|Moves], Board),
            [board(Board), move(Move), value(Value), line([Move|Moves]),
             depth(Depth), nodes(Nodes)]).

%!  oska_solve(+Board, +Side, +Options, -Result) is semidet.
%
%   Result is [result(R), plies(P), best(Boards)]. Under perfect play Side
%   gets a `win`, `loss` or `draw` in P plies (`none` for a draw), and Boards
%   follow its best moves. Fails if the game is over. Options:
%
%     - distance(false): prove the result alone, which is quicker. P is then
%       `none`, and Boards holds one board that keeps the result.
%     - time(Seconds) and memory(MB): when to give up.
%     - library(false): prove it from scratch, and look nothing up.
%     - threads(Count): prove it on this many threads.
%
%   @error resource_error(Limit) if `time` or `memory` runs out first.
%   @error existence_error(oska_library, File) if File is missing or damaged.
%   @error permission_error(use, usual_game, File) if the rules in File were edited.

oska_solve(Board, Side, Options, Result) :-
    must_be_position(Board, Side),
    must_be_options([distance, time, memory, library, threads], Options),
    must_be_usual_rules('perfect play'),
    % Load the solver in one step, which a time limit cannot leave half done.
    sig_atomic(predicate_property(solution(_, _, _, _), defined)),
    solution(Board, Side, Options, solution(Verdict, Plies, Best)),
    pairs_values(Best, Boards),
    Result = [result(Verdict), plies(Plies), best(Boards)].
