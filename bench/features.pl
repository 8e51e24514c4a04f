:- module(oska_features, []).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../prolog/oska/engine/estimate').
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/logic/evaluate').

/** <module> The leaves of depth 3 trees, with their features

Reads terms case(Number, Board, Side) from standard input. After a line of
feature names, it prints a line for each leaf: the case's number, the numbers
of the first two moves, 1 if the game is over and then its value at the root,
and the features of the mover and of the waiting side.
*/

:- public main/0.

main :-
    findall(Name, feature(Name, _, _, _), Names),
    print_line(Names),
    findall(0, (member(_, Names), member(_, [mover, waiter])), Zeros),
    cases(Zeros).

cases(Zeros) :-
    read(Term),
    (   Term = case(Number, Board, Side)
    ->  board_position(Board, Side, Root),
        forall(leaf(Root, First, Second, Ply-Leaf),
               ( leaf_numbers(Leaf, Ply, Zeros, Numbers),
                 print_line([Number, First, Second|Numbers])
               )),
        cases(Zeros)
    ;   true
    ).

leaf(Root, First, Second, Leaf) :-
    call_nth(next(0-Root, Child), First),
    call_nth(next(Child, Grandchild), Second),
    next(Grandchild, Leaf).

% A finished game stays as it is.
next(Ply-Position, Next) :-
    (   move(Position, _, After)
    *-> Ply1 is Ply + 1,
        Next = Ply1-After
    ;   Next = Ply-Position
    ).

leaf_numbers(Leaf, Ply, Zeros, Numbers) :-
    (   outcome(Leaf, _, _)
    ->  static_value(Leaf, Ply, Value),
        AtRoot is Value * (-1)^Ply,
        Numbers = [1, AtRoot|Zeros]
    ;   position_board(Leaf, Board),
        position_side(Leaf, Side),
        counts(Board, Side, Counts),
        Numbers = [0, 0|Counts]
    ).

% The logic counts, so a new feature needs no work in the engine until it has proved its worth.
counts(Board, Side, Counts) :-
    terms(Board, Side, Terms),
    findall(Count, member(term(_, Side, Count, _, _), Terms), Mover),
    findall(Count, ( member(term(_, Other, Count, _, _), Terms), Other \== Side ), Waiter),
    append(Mover, Waiter, Counts).

print_line(Items) :-
    forall(member(Item, Items), (write(Item), put_char(' '))),
    nl.
