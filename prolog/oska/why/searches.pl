:- module(oska_why_searches,
          [ print_best/3,               % +Board, +Side, +Lines
            print_trace/3               % +Board, +Side, +Depth
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../logic/board').
:- use_module('../logic/evaluate').
:- use_module('../logic/minimax').
:- use_module('../logic/rules').
:- use_module('../logic/score').
:- use_module('../text').

/** <module> Show how a search chooses its move
*/

:- public shown_moves/3, shown_try/6, shown_value/5.

%!  print_best(+Board, +Side, +Lines) is det.
%
%   Print the Lines of every move, as best_play/5 finds them, and where the best one's value comes from.

print_best(Board, Side, Lines) :-
    findall([Text, Words, Played],
            ( member(Value-line([Move|Later], _), Lines),
              move_text(Move, Text),
              value_words(Value, Words),
              line_text([Move|Later], Played) ),
            Rows),
    print_table([[move, value, line]|Rows]),
    Lines = [_-line(BestLine, _)|_],
    foldl(after_move, BestLine, Board-Side, End-Mover),
    Rows = [[First, _, Moves]|_],
    format('~n~w is best. If both sides play their best, the line ~w leads here:~n~n', [First, Moves]),
    board_lines(End, Drawing),
    maplist(writeln, Drawing),
    nl,
    (   ending(End, Outcome, Reason)
    ->  ending_words(Outcome, Reason, Ending),
        writeln(Ending)
    ;   print_terms(End, Mover, Side)
    ).

after_move(Move, Board-Side, Next-Enemy) :-
    once(move(Board, Side, Move, Next)),
    opponent(Side, Enemy).

% The evaluator scores the board for Mover, and the search negates that if Side is the other one.
print_terms(Board, Mover, Side) :-
    terms(Board, Mover, Terms),
    opponent(Mover, Waiter),
    side_name(Mover, MoverName),
    side_name(Waiter, WaiterName),
    findall([Name, Own, Theirs, Meaning],
            ( feature(Name, _, _, Meaning),
              product(Terms, Name, Mover, Own),
              product(Terms, Name, Waiter, Theirs) ),
            Rows),
    format('~w is then to move, and the evaluator multiplies each count by its weight:~n~n', [MoverName]),
    print_table([[feature, MoverName, WaiterName, 'what is counted']|Rows]),
    aggregate_all(sum(Share), member(term(_, Mover, _, _, Share), Terms), Plus),
    aggregate_all(sum(-Share), member(term(_, Waiter, _, _, Share), Terms), Minus),
    ( Side == Mover -> Sums = Plus - Minus ; Sums = Minus - Plus ),
    Value is Sums,
    value_words(Value, Words),
    side_name(Side, Name),
    format('~n~w has ~w points and ~w has ~w, so the value for ~w is ~w.~n',
           [MoverName, Plus, WaiterName, Minus, Name, Words]).

product(Terms, Name, Side, Text) :-
    member(term(Name, Side, Count, Weight, _), Terms),
    Product is Count*Weight,
    format(string(Text), '~w x ~w = ~w', [Count, Weight, Product]).

%!  print_trace(+Board, +Side, +Depth) is semidet.
%
%   Search Board, and print each list of moves, each score and each value that
%   is backed up. Fails if the game is over. The search is that of minimax.pl itself.
%   While it runs, two of its predicates are wrapped in others that print what they did.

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
                   oska_why_searches:shown_try(Try, First, Side, Ply, Alpha-Beta, Best)),
    wrap_predicate(oska_minimax:board_value(_, Board, Mover, Level, Value), oska_trace, Score,
                   oska_why_searches:shown_value(Score, Board, Mover, Level, Value)).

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
