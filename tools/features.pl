:- module(oska_features, []).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../prolog/oska/engine/cache', []).     % makes the logic's counting many times faster
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/logic/evaluate').
:- use_module(weights).
:- autoload('../prolog/oska/engine/negamax', [best_lines/4]).

/** <module> The features of the boards whose values a search backs up

This reads weights from standard input, and then terms case(Board, Side, Depth).
It searches each case with those weights, and prints a row for each move, in
listed order.

A row is about the board where the move's line ends, and is seen from Side. If the
game is over there, it holds the value and zeros. Otherwise it holds a zero, then the
counts of the side to move, then those of the other side, each signed as in the value.
*/

:- public main/0.

main :-
    read_weights,
    repeat,
    read(Term),
    (   Term = case(Board, Side, Depth)
    ->  print_rows(Board, Side, Depth),
        fail
    ;   !
    ).

print_rows(Board, Side, Depth) :-
    board_position(Board, Side, Root),
    best_lines(all, Root, [depth(Depth)], found(Lines, _, _)),
    forall(( move(Root, Move, _), memberchk(Value-[Move|Moves], Lines) ),
           ( foldl(play, [Move|Moves], Root, Leaf),
             row(Leaf, Side, Value, Row),
             atomic_list_concat(Row, ' ', Text),
             writeln(Text) )).

% The logic counts, so a new feature needs no work in the engine until it has proved its worth.
row(Leaf, RootSide, Value, Row) :-
    (   outcome(Leaf, _, _)
    ->  findall(0, ( feature(_, _, _, _), between(1, 2, _) ), Zeros),
        Row = [Value|Zeros]
    ;   position_board(Leaf, Board),
        position_side(Leaf, Mover),
        terms(Board, Mover, Terms),
        findall(Signed,
                ( member(Role, [==, \==]),
                  member(term(_, Side, Count, _, _), Terms),
                  call(Role, Side, Mover),
                  ( Side == RootSide -> Signed = Count ; Signed is -Count ) ),
                Counts),
        Row = [0|Counts]
    ).
