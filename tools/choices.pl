:- module(oska_choices, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(main), [main/0]).
:- use_module('../prolog/oska/course/playing/rating').
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/engine/solver/solve').
:- use_module('../prolog/oska/lecture/text').
:- use_module('../prolog/oska/logic/board').

/** <module> Confirm the labels of the rating's positions with our own solver

    swipl -g oska_choices:main -t halt tools/choices.pl -- SIZE MB

This solves every move of each position in choices-SIZE.txt, and looks nothing up. It
begins with the positions nearest to the end, and goes on until a table of MB megabytes
is full. It halts with status 1 at a label that it finds wrong.
*/

main(Arguments) :-
    maplist(atom_number, Arguments, [Size, MB]),
    rated_positions(Size, Rated),
    maplist(with_steps, Rated, Pairs),
    keysort(Pairs, Cases),
    Cases = [_-(First-_)|_],
    with_solver(First, [memory(MB)], Solver, confirmed(Cases, Solver, Left)),
    maplist(length, [Cases, Left], [All, Unsolved]),
    Count is All - Unsolved,
    format('The solver confirms ~D of the ~D labels of size ~d.~n', [Count, All, Size]),
    forall(Left = [Steps-_|_], format('The others have ~d or more steps to go.~n', [Steps])).

with_steps(position(_, Board, Side, Good), Steps-(Position-Good)) :-
    board_position(Board, Side, Position),
    steps_left(Position, Own, Enemy),
    Steps is Own + Enemy.

% Left are the cases that were not reached.
confirmed(Cases, Solver, Left) :-
    (   Cases = [_-(Position-Good)|Later],
        catch(best_moves(Solver, Position, Best), oska_limit(memory), fail)
    ->  must_agree(Position, Good, Best),
        length(Later, Count),
        show_progress(Count),
        confirmed(Later, Solver, Left)
    ;   Left = Cases
    ).

best_moves(Solver, Position, Best) :-
    findall(Result-Name,
            ( move(Position, Move, Next),
              perfect_value(Solver, false, Next, Reply),
              Result is -sign(Reply),
              numbered_move(Position, Move, Numbered),
              move_text(Numbered, Text),
              atom_string(Text, Name) ),
            Results),
    aggregate_all(max(Result), member(Result-_, Results), Top),
    findall(Name, member(Top-Name, Results), Best).

must_agree(Position, Good, Best) :-
    (   msort(Good, Same), msort(Best, Same)
    ->  true
    ;   position_board(Position, Board),
        board_text(Board, Text),
        format(user_error, 'The good moves on ~w are ~w, and not ~w.~n', [Text, Best, Good]),
        halt(1)
    ).

show_progress(Count) :-
    (   stream_property(user_error, tty(true))
    ->  format(user_error, '~D positions to go\e[K\r', [Count])
    ;   true
    ).
