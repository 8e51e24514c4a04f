:- module(oska,
          [ oska/4,                     % +Board, +Side, +Depth, ?Next
            oska_start/2,               % ?Size, ?Board
            oska_move/3,                % ?Board, ?Side, ?Next
            oska_move/4,                % ?Board, ?Side, ?Move, ?Next
            oska_outcome/2,             % ?Board, ?Outcome
            oska_outcome/3,             % ?Board, ?Outcome, ?Reason
            oska_value/3,               % +Board, +Side, -Value
            oska_explain/3,             % +Board, +Side, -Terms
            oska_search/4,              % +Board, +Side, :Options, -Result
            oska_analyse/4,             % +Board, +Side, :Options, -Results
            oska_solve/4,               % +Board, +Side, +Options, -Result
            oska_print/1                % +Board
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(oska/engine/answers).
:- use_module(oska/logic/evaluate).
:- use_module(oska/games/oska).
:- use_module(oska/input/boards).
:- use_module(oska/input/options).
:- use_module(oska/own_evaluator).
:- use_module(oska/logic/queries).
:- autoload('oska/solver/solutions', [solution/4]).

/** <module> The game of Oska

    ?- oska([[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]], w, 3, Move).
    Move = [[w,w,w,0],[0,0,w],[0,0],[0,0,0],[b,b,b,b]].

A board is a list of rows of `w`, `b` and `0`, and a side is `w` or `b`. A move
is step(From, To), jump(From, Over, To) or `pass`, with the squares numbered
from 1. Bad arguments throw, so failure always means no.

The logic, in oska/logic/, answers questions about one
board. The engine, oska/engine/, gives the same answers faster, and searches.
*/

:- meta_predicate
    oska_search(+, +, :, -),
    oska_analyse(+, +, :, -).

%!  oska(+Board, +Side, +Depth, ?Next) is semidet.
%
%   Next is the board after Side's best move, as minimax finds it by looking
%   Depth plies ahead. It is Board itself if Side is blocked. Fails if the
%   game is over.

oska(Board, Side, Depth, Next) :-
    must_be_position(Board, Side),
    must_be_options([depth], [depth(Depth)]),
    best_board(Board, Side, Depth, Best),
    Next = Best.

%!  oska_start(+Size, ?Board) is semidet.
%!  oska_start(-Size, ?Board) is nondet.
%
%   Board is the start position of Size, from 3 to 26.

oska_start(Size, Board) :-
    if_known(must_be_size, Size),
    start_query(Size, Board).

%!  oska_move(?Board, ?Side, ?Next) is nondet.
%
%   Next is the board after a step or jump by Side: oska_move/4 without passes.

oska_move(Board, Side, Next) :-
    dif(Move, pass),
    oska_move(Board, Side, Move, Next).

%!  oska_move(?Board, ?Side, ?Move, ?Next) is nondet.
%
%   Side's legal Move leads from Board to Next. One of the boards must show
%   its size, by its first row or its number of rows. Anything else may be
%   unknown, and is filled in. Fails if the game on Board is over.

oska_move(Board, Side, Move, Next) :-
    notrace(( must_be_outlines(Board, Next),    % so that a trace goes straight to the rules
              if_known(must_be_side, Side) )),
    move_query(Board, Side, Move, Next).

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
    notrace(must_be_outline(Board)),
    ending_query(Board, Outcome, Reason).

if_known(Check, Argument) :-
    (   var(Argument)
    ->  true
    ;   call(Check, Argument)
    ).

%!  oska_value(+Board, +Side, -Value) is det.
%
%   Value is the static evaluation of Board for Side, who is to move. A
%   finished game has the value of its result, on the scale of logic/score.pl.

oska_value(Board, Side, Value) :-
    must_be_position(Board, Side),
    board_value(estimate, Board, Side, 0, Value0),
    Value = Value0.

%!  oska_explain(+Board, +Side, -Terms) is det.
%
%   Terms has a term(Feature, Owner, Count, Weight, Value) for each feature
%   and each side, where Side is to move. On an unfinished board, the Values
%   add up to that of oska_value/3. A finished one has no terms.

oska_explain(Board, Side, Terms) :-
    must_be_position(Board, Side),
    (   ending_query(Board, _, _)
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
    must_be_options([depth, time, memory, evaluator], Options),
    (   memberchk(evaluator(Evaluator), Options)
    ->  own_lines(Module:Evaluator, Wanted, Board, Side, Options, Found)
    ;   engine_lines(Wanted, Board, Side, Options, Found)
    ),
    Found = found(Lines, Depth, Nodes),
    maplist(line_result(Depth, Nodes), Lines, Results).

line_result(Depth, Nodes, Value-line([Move|Moves], Board),
            [board(Board), move(Move), value(Value), line([Move|Moves]), depth(Depth), nodes(Nodes)]).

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
%
%   @error resource_error(Limit) if `time` or `memory` runs out first.
%   @error existence_error(oska_library, File) if File is missing or damaged.

oska_solve(Board, Side, Options, Result) :-
    must_be_position(Board, Side),
    must_be_options([distance, time, memory, library], Options),
    % Load the solver in one step, which a time limit cannot leave half done.
    sig_atomic(predicate_property(solution(_, _, _, _), defined)),
    solution(Board, Side, Options, solution(Verdict, Plies, Best, _)),
    pairs_values(Best, Boards),
    Result = [result(Verdict), plies(Plies), best(Boards)].

%!  oska_print(+Board) is det.
%
%   Draw Board on the current output, with a dot for an empty square.

oska_print(Board) :-
    must_be_board(Board),
    Board = [Top|_],
    length(Top, Size),
    forall(member(Row, Board), print_row(Size, Row)).

print_row(Size, Row) :-
    length(Row, Length),
    Indent is 2*(Size - Length),
    maplist(cell_mark, Row, Marks),
    atomic_list_concat(Marks, '   ', Line),
    format('~*c~w~n', [Indent, 0'\s, Line]).

cell_mark(w, w).
cell_mark(b, b).
cell_mark(0, '.').
