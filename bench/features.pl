:- module(oska_features, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../prolog/oska/board').
:- use_module('../prolog/oska/evaluate').
:- use_module('../prolog/oska/rules').

/** <module> The leaves of depth 3 trees, with their features

Reads terms case(Number, Board, Side) from standard input. After a line of
feature names, it prints a line for each leaf: the case's number, the numbers
of the first two moves, 1 if the game is over and then its value at the root,
and the features of the mover and of the waiting side.
*/

:- public main/0.

main :-
    start_board(4, Board),
    board_position(Board, w, Start),
    features(Start, Features, _),
    pairs_keys(Features, Names),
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
    (   outcome(Leaf, _)
    ->  static_value(Leaf, Ply, Value),
        AtRoot is Value * (-1)^Ply,
        Numbers = [1, AtRoot|Zeros]
    ;   features(Leaf, Mover, Waiter),
        append([Mover, Waiter], Features),
        maplist(count, Features, Counts),
        Numbers = [0, 0|Counts]
    ).

count(_-Expression, Count) :-
    Count is Expression.

print_line(Items) :-
    forall(member(Item, Items), (write(Item), put_char(' '))),
    nl.
