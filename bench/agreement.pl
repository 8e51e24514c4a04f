:- module(oska_agreement,
          [ logic_says/3,               % +Board, +Side, -Answer
            engine_says/3               % +Board, +Side, -Answer
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../prolog/oska').
:- use_module('../prolog/oska/engine/answers').
:- use_module('../prolog/oska/engine/estimate').
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/logic/rules', [opponent/2]).

/** <module> The engine against the logic, on every reachable position of size 4

For each, main/0 prints a line of tab-separated fields for verify.py: the board,
the side, the outcome, the value, and the board after each move. It halts with
status 1 where the two differ.
*/

:- public main/0.

%!  logic_says(+Board, +Side, -Answer) is det.
%
%   Answer is answer(Moves, Outcome-Reason, Value), with `none` for no ending.

logic_says(Board, Side, answer(Moves, Ending, Value)) :-
    findall(Move-Next, oska_move(Board, Side, Move, Next), Moves),
    (   oska_outcome(Board, Outcome, Reason)
    ->  Ending = Outcome-Reason
    ;   Ending = none-none
    ),
    oska_value(Board, Side, Value).

%!  engine_says(+Board, +Side, -Answer) is det.
%
%   The same, from the engine.

engine_says(Board, Side, Answer) :-
    board_position(Board, Side, Position),
    moves_in_order(Position, Listed),
    maplist(shown_move(Position), Listed, Moves),
    (   outcome(Position, Result, Reason)
    ->  opponent(Side, Enemy),
        memberchk(Result-Outcome, [win-Side, loss-Enemy, draw-draw]),
        Ending = Outcome-Reason
    ;   Ending = none-none
    ),
    static_value(Position, 0, Value),
    Answer = answer(Moves, Ending, Value).

main :-
    oska_start(4, Start),
    trie_new(Seen),
    visit(Seen, Start, w).

visit(Seen, Board, Side) :-
    board_text(Board, Text),
    (   trie_insert(Seen, Side-Text)
    ->  logic_says(Board, Side, Answer),
        (   engine_says(Board, Side, Answer)
        ->  true
        ;   format(user_error, 'The engine and the logic differ on ~w ~w~n', [Text, Side]),
            halt(1)
        ),
        Answer = answer(Moves, Outcome-_, Value),
        findall(After, ( member(Move-Next, Moves), Move \== pass, board_text(Next, After) ), Boards),
        atomic_list_concat([Text, Side, Outcome, Value|Boards], '\t', Line),
        writeln(Line),
        opponent(Side, Enemy),
        forall(member(_-Next, Moves), visit(Seen, Next, Enemy))
    ;   true
    ).

board_text(Board, Text) :-
    maplist(atomic_list_concat, Board, Rows),
    atomic_list_concat(Rows, /, Text).
