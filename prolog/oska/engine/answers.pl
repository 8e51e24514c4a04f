:- module(oska_answers,
          [ engine_board/4,             % +Board, +Side, +Depth, -Next
            best_lines/4,               % +Wanted, +Position, +Options, -Found
            engine_lines/5,             % +Wanted, +Board, +Side, +Options, -Found
            live_position/3,            % +Board, +Side, -Position
            shown_move/3                % +Position, +Move, -Shown
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../control/budget').
:- use_module('../control/deepening').
:- use_module(moves).
:- use_module(negamax).
:- use_module(position).
:- use_module(table).
:- use_module(threads).

/** <module> The engine's answers, as boards and numbered moves

Arguments have been checked. Each search fails if the game is over.
*/

%!  engine_board(+Board, +Side, +Depth, -Next) is semidet.
%
%   Next is the board after the best move at Depth.

engine_board(Board, Side, Depth, Next) :-
    board_position(Board, Side, Position),
    best_lines(move, Position, [depth(Depth)], found([_-[Move]], _, _)),
    play(Move, Position, After),
    position_board(After, Next).

%!  best_lines(+Wanted, +Position, +Options, -Found) is det.
%
%   Found is what deepest_lines/5 finds with the engine's search, for the
%   unfinished Position. Wanted is `move` or `line` as in best_line/7, or `all`
%   for a line for every move. Further Options are memory(MB), threads(Count),
%   and without(Techniques) as in best_line/7.

best_lines(Wanted, Position, Options, Found) :-
    ( memberchk(without(Without), Options) -> true ; Without = [] ),
    longest_game(Position, Longest),
    new_budget(Budget),
    with_table(Position, Options, forget, Table,
               deepest_lines(lines_at(Wanted, Position, Without, Table, Budget),
                             Budget, Longest, Options, Found)).

lines_at(Wanted, Position, Without, Table, Budget, Depth, Lines) :-
    (   Wanted == all
    ->  findall(after(Move), move(Position, Move, _), Tasks),
        shared_out(best_line(Position, Without, Depth), Tasks, Table, Budget, Lines)
    ;   on_threads(best_line(Position, Without, Depth, Wanted), Table, Budget, Line),
        Lines = [Line]
    ).

%!  engine_lines(+Wanted, +Board, +Side, +Options, -Found) is semidet.
%
%   Found is as in best_lines/4, but each line is Value-line(Moves, Next), where
%   Next is the board after the first move.

engine_lines(Wanted, Board, Side, Options, found(Shown, Depth, Nodes)) :-
    live_position(Board, Side, Position),
    best_lines(Wanted, Position, Options, found(Lines, Depth, Nodes)),
    maplist(shown_line(Position), Lines, Shown).

shown_line(Position, Value-[Move|Moves], Value-line([First|Others], Next)) :-
    shown_move(Position, Move, First-Next),
    maplist(numbered_move(Position), Moves, Others).

%!  shown_move(+Position, +Move, -Shown) is det.
%
%   Shown is Numbered-Next: the legal Move in numbers, and the board after it.

shown_move(Position, Move, Numbered-Next) :-
    numbered_move(Position, Move, Numbered),
    play(Move, Position, After),
    position_board(After, Next).

%!  live_position(+Board, +Side, -Position) is semidet.
%
%   Position is Board with Side to move. Fails if the game is over.

live_position(Board, Side, Position) :-
    board_position(Board, Side, Position),
    \+ outcome(Position, _, _).
