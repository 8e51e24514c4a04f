:- module(oska_why_trace,
          [ print_trace/3               % +Board, +Side, +Depth
          ]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../logic/board').
:- use_module('../logic/evaluate', [estimate/3]).
:- use_module('../logic/minimax').
:- use_module('../logic/rules').
:- use_module('../logic/score').
:- use_module('../text').

/** <module> Show the move generator, the evaluator and minimax at work

The search is that of minimax.pl itself. For as long as it runs, two of its
predicates are wrapped in others that print what they did.
*/

:- public shown_moves/3, shown_try/6, shown_value/5.

%!  print_trace(+Board, +Side, +Depth) is semidet.
%
%   Search Board, and print each list of moves, each score and each value that
%   is backed up. Fails if the game is over.

print_trace(Board, Side, Depth) :-
    \+ ending(Board, _, _),
    \+ \+ setup_call_cleanup(wrap, search(Board, Side, Depth), unwrap).

search(Board, Side, Depth) :-
    b_setval(oska_trace_ply, 0),
    minimax(shown_moves, estimate, Board, Side, Depth, Value, [Move-_|_]),
    move_text(Move, Text),
    worth(Value, Side, Worth),
    say(0, 'best   ~w: ~w', [Text, Worth]).

wrap :-
    wrap_predicate(oska_minimax:try(First, Side, Ply, Alpha, Beta, _, Best), oska_trace, Try,
                   oska_why_trace:shown_try(Try, First, Side, Ply, Alpha-Beta, Best)),
    wrap_predicate(oska_minimax:board_value(_, Board, Mover, Level, Value), oska_trace, Score,
                   oska_why_trace:shown_value(Score, Board, Mover, Level, Value)).

unwrap :-
    unwrap_predicate(oska_minimax:try/7, oska_trace),
    unwrap_predicate(oska_minimax:board_value/5, oska_trace).

shown_moves(Board, Side, Moves) :-
    listed_moves(Board, Side, Moves),
    pairs_keys(Moves, Listed),
    ( Listed == [] -> Names = none ; line_text(Listed, Names) ),
    board_text(Board, Rows),
    side_name(Side, Name),
    b_getval(oska_trace_ply, Ply),
    say(Ply, 'moves  ~w, ~w to move: ~w', [Rows, Name, Names]).

% Where a search below it was cut short, a value outside the window is only a bound.
shown_try(Try, Move-_, Side, Ply, Alpha-Beta, Value-Line) :-
    Below is Ply + 1,
    ( nb_current(oska_trace_ply, _) -> b_setval(oska_trace_ply, Below) ; true ),
    once(Try),
    (   Line = [_, _|_], Value =< Alpha -> Bound = 'at most '
    ;   Line = [_, _|_], Value >= Beta -> Bound = 'at least '
    ;   Bound = ''
    ),
    ( Value >= Beta -> Cut = ', which reaches beta: no other move is tried' ; Cut = '' ),
    move_text(Move, Text),
    worth(Value, Side, Worth),
    say(Ply, 'value  ~w: ~w~w~w', [Text, Bound, Worth, Cut]).

shown_value(Score, Board, Side, Ply, Value) :-
    once(Score),
    board_text(Board, Rows),
    worth(Value, Side, Worth),
    say(Ply, 'score  ~w: ~w', [Rows, Worth]).

worth(Value, Side, Worth) :-
    (   proven(Value, Result, Plies)
    ->  format(string(Words), 'a ~w on ply ~d', [Result, Plies])
    ;   value_words(Value, Words)
    ),
    side_name(Side, Name),
    format(string(Worth), '~w for ~w', [Words, Name]).

% The wrappers are there for every thread, but only the one that asked for the trace prints.
say(Ply, Format, Arguments) :-
    (   nb_current(oska_trace_ply, _)
    ->  Indent is 4*Ply,
        format('~*c~@~n', [Indent, 0'\s, format(Format, Arguments)])
    ;   true
    ).
