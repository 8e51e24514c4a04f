:- module(oska_agreement, [answer_by/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../prolog/oska').
:- use_module('../prolog/oska/engine/dispatch').
:- use_module('../prolog/oska/lecture/text').
:- use_module('../prolog/oska/logic/rules', [opponent/2]).

/** <module> The engine against the logic, on every reachable position of size 4

For each, main/0 prints a line of tab-separated fields for agreement.py: the board,
the side, the outcome, the value, and the board after each move. It halts with
status 1 where the two differ.
*/

:- public main/0.

%!  answer_by(+Part, +Board, +Side, -Answer) is det.
%
%   Answer is answer(Moves, Ending, Value), from the `logic` or the `engine`.

answer_by(logic, Board, Side, Answer) :-
    on_logic(answer_by(engine, Board, Side, Answer)).
answer_by(engine, Board, Side, Answer) :-
    board_moves(Board, Side, Moves),
    ( board_ending(Board, Outcome, Reason) -> Ending = [Outcome, Reason] ; Ending = [] ),
    board_worth(Board, Side, Value),
    Answer = answer(Moves, Ending, Value).

main :-
    oska_start(4, Start),
    trie_new(Seen),
    visit(Seen, Start, w).

visit(Seen, Board, Side) :-
    board_text(Board, Text),
    (   trie_insert(Seen, Side-Text)
    ->  answer_by(logic, Board, Side, Answer),
        (   answer_by(engine, Board, Side, Answer)
        ->  true
        ;   format(user_error, 'The engine and the logic differ on ~w ~w~n', [Text, Side]),
            halt(1)
        ),
        Answer = answer(Moves, Ending, Value),
        ( Ending = [Outcome, _] -> true ; Outcome = none ),
        findall(After,
                ( member(Move-Next, Moves), Move \== pass, board_text(Next, After) ),
                Boards),
        atomic_list_concat([Text, Side, Outcome, Value|Boards], '\t', Line),
        writeln(Line),
        opponent(Side, Enemy),
        forall(member(_-Next, Moves), visit(Seen, Next, Enemy))
    ;   true
    ).
