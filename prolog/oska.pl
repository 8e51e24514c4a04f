:- module(oska,
          [ oska/4,                     % +Board, +Side, +Depth, ?Next
            oska_start/2,               % +Size, -Board
            oska_move/3,                % +Board, +Side, ?Next
            oska_outcome/2,             % +Board, ?Outcome
            oska_value/3,               % +Board, +Side, -Value
            oska_search/4,              % +Board, +Side, +Options, -Result
            oska_analyse/4,             % +Board, +Side, +Options, -Results
            oska_solve/4,               % +Board, +Side, +Options, -Result
            oska_print/1                % +Board
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- use_module(oska/arguments).
:- use_module(oska/board).
:- use_module(oska/engine).
:- use_module(oska/evaluate).
:- use_module(oska/rules).
:- autoload('oska/solve', [solve/6, with_solver/4]).

/** <module> The game of Oska

    ?- oska([[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]], w, 3, Move).
    Move = [[w,w,w,0],[0,0,w],[0,0],[0,0,0],[b,b,b,b]].

A board is a list of rows of `w`, `b` and `0`, and a side is `w` or `b`. A move
is step(From, To), jump(From, Over, To) or `pass`, with the squares numbered
from 1. Bad arguments throw, so failure always means no.
*/

%!  oska(+Board, +Side, +Depth, ?Next) is semidet.
%
%   Next is the board after Side's best move, as minimax finds it by looking
%   Depth plies ahead. It is Board itself if Side is blocked. Fails if the
%   game is over.

oska(Board, Side, Depth, Next) :-
    ask(move, Board, Side, [depth(Depth)], [Result]),
    memberchk(board(Best), Result),
    Next = Best.

%!  oska_start(+Size, -Board) is det.
%
%   Board is the start position of Size, from 3 to 26.

oska_start(Size, Board) :-
    must_be_size(Size),
    start_board(Size, Board).

%!  oska_move(+Board, +Side, ?Next) is nondet.
%
%   Next is the board after a step or jump by Side, by falling from-square
%   and then falling to-square. Fails if Side is blocked or the game is over.

oska_move(Board, Side, Next) :-
    checked_position(Board, Side, Position),
    move(Position, Move, After),
    Move \== pass,
    position_board(After, Next).

%!  oska_outcome(+Board, ?Outcome) is semidet.
%
%   The game is over, and Outcome is `w`, `b` or `draw`.

oska_outcome(Board, Outcome) :-
    checked_position(Board, w, Position),
    outcome(Position, Result),
    memberchk(Result-Outcome, [win-w, loss-b, draw-draw]).

%!  oska_value(+Board, +Side, -Value) is det.
%
%   Value is the static evaluation of Board for Side, who is to move. For a
%   finished game it is 1000000, -1000000 or 0.

oska_value(Board, Side, Value) :-
    checked_position(Board, Side, Position),
    static_value(Position, 0, Value0),
    Value = Value0.

%!  oska_search(+Board, +Side, +Options, -Result) is semidet.
%
%   Result is [board(B), move(M), value(V), line(Ms), depth(D), nodes(N)] for
%   the best move. Fails if the game is over. Options:
%
%     - depth(Plies): look this far ahead. It is 3 if there is no time/1.
%     - time(Seconds): deepen until then, or until the result is proven.
%     - memory(MB): the most that the transposition table takes.

oska_search(Board, Side, Options, Result) :-
    ask(line, Board, Side, Options, [Result]).

%!  oska_analyse(+Board, +Side, +Options, -Results) is semidet.
%
%   Results holds a result of oska_search/4 for every move, best first, each
%   with its true value. Fails if the game is over.

oska_analyse(Board, Side, Options, Results) :-
    ask(all, Board, Side, Options, Results).

ask(Wanted, Board, Side, Options, Results) :-
    checked_position(Board, Side, Position),
    must_be_options([depth, time, memory], Options),
    \+ outcome(Position, _),
    best_lines(Wanted, Position, Options, found(Lines, Depth, Nodes)),
    maplist(line_result(Position, Depth, Nodes), Lines, Results0),
    Results = Results0.

line_result(Position, Depth, Nodes, Value-Moves,
            [board(Board), move(Move), value(Value), line(Line), depth(Depth), nodes(Nodes)]) :-
    Moves = [First|_],
    board_after(Position, First, Board),
    maplist(numbered_move(Position), Moves, Line),
    Line = [Move|_].

board_after(Position, Move, Board) :-
    play(Move, Position, Next),
    position_board(Next, Board).

%!  oska_solve(+Board, +Side, +Options, -Result) is semidet.
%
%   Result is [result(R), plies(P), best(Boards)]. Under perfect play Side
%   gets a `win`, `loss` or `draw` in P plies (`none` for a draw), and Boards
%   follow its best moves. Fails if the game is over. Options:
%
%     - distance(false): prove the result alone, which is quicker. P is then
%       `none`, and Boards holds one board that keeps the result.
%     - time(Seconds) and memory(MB): when to give up.
%
%   @error resource_error(Limit) if `time` or `memory` runs out first.

oska_solve(Board, Side, Options, Result) :-
    checked_position(Board, Side, Position),
    must_be_options([distance, time, memory], Options),
    \+ outcome(Position, _),
    option(distance(Distance), Options, true),
    with_solver(Position, Options, Solver,
                solve(Solver, Distance, Position, Verdict, Plies, Moves)),
    maplist(board_after(Position), Moves, Boards),
    Result = [result(Verdict), plies(Plies), best(Boards)].

%!  oska_print(+Board) is det.
%
%   Draw Board on the current output, with a dot for an empty square.

oska_print(Board) :-
    checked_position(Board, w, _),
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
