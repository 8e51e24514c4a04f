:- module(oska_libraries, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(main), [main/0]).
:- use_module('../prolog/oska').
:- use_module('../prolog/oska/logic/board').
:- use_module('../prolog/oska/logic/score').
:- use_module('../prolog/oska/engine/budget').
:- use_module('../prolog/oska/engine/estimate').
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/engine/solver/solve').
:- use_module('../prolog/oska/engine/solver/libraries').

/** <module> Build the libraries with the solver, or check them without it

    swipl -g oska_libraries:main -t halt tools/libraries.pl -- build|verify 4|5

The solver takes no account of time, so a build gives the same bytes each time.
*/

main([Task, Size]) :-
    atom_number(Size, Number),
    memberchk(Task-Goal, [build-build(Number), verify-verify(Number)]),
    watch_with(progress, 0.1),
    get_time(Began),
    call(Goal),
    get_time(Ended),
    Minutes is (Ended - Began) / 60,
    format('That took ~1f minutes.~n', [Minutes]).

:- public build/1, verify/1.

progress(Count) :-
    (   stream_property(user_error, tty(true))
    ->  format(user_error, '~D positions\e[K\r', [Count])
    ;   true
    ).

start_position(Size, Position) :-
    oska_start(Size, Board),
    board_position(Board, w, Position).

build(4) :-
    aggregate_all(count, endgame(w, _), Boards),
    Count is Boards + 1,
    functor(Bytes, bytes, Count),
    start_position(4, Start),
    with_solver(Start, [memory(4000)], Solver,
                forall(endgame(w, Position), store(Solver, Position, Bytes))),
    nb_setarg(1, Bytes, 0),             % the board with no pieces
    Bytes =.. [_|Codes],
    save_library(size4, Codes),
    format('Stored ~D positions of size 4.~n', [Count]).
build(5) :-
    start_position(5, Start),
    trie_new(Lost),
    with_solver(Start, [memory(7000)], Solver,
                ( solve(Solver, false, Start, loss, _, _), follow(Solver, Lost, Start) )),
    findall(Key, trie_gen(Lost, Key), Keys),
    sort(Keys, Sorted),
    maplist(key_bytes, Sorted, Entries),
    append(Entries, Codes),
    save_library(size5, Codes),
    length(Sorted, Count),
    format('Stored ~D positions of size 5.~n', [Count]).

store(Solver, Position, Bytes) :-
    perfect_value(Solver, true, Position, Value),
    value_byte(Value, Byte),
    endgame_index(Position, Index),
    Place is Index + 1,
    nb_setarg(Place, Bytes, Byte).

value_byte(Value, Byte) :-
    (   proven(Value, Result, Plies)
    ->  ( Result == win -> Byte is 2*Plies + 1 ; Byte is 2*Plies + 2 )
    ;   Byte = 0
    ).

% Each size 4 board with up to four pieces a side, and at least one in all.
endgame(Side, Position) :-
    shape(4, Board),
    append(Board, Cells),
    filled(Cells, 4, 4),
    \+ sort(Cells, [0]),
    board_position(Board, Side, Position).

filled([], _, _).
filled([0|Cells], Whites, Blacks) :- filled(Cells, Whites, Blacks).
filled([w|Cells], Whites0, Blacks) :- succ(Whites, Whites0), filled(Cells, Whites, Blacks).
filled([b|Cells], Whites, Blacks0) :- succ(Blacks, Blacks0), filled(Cells, Whites, Blacks).

% White loses Position. Keep it, and see that Black can answer each of its moves:
% by a position that is kept already, or else by the move that the solver proved.
follow(Solver, Lost, Position) :-
    opening_key(Position, Key),
    trie_insert(Lost, Key),
    forall(( move(Position, _, Next),
             within_openings(Next),
             \+ ( move(Next, _, After), opening_key(After, Kept), trie_lookup(Lost, Kept, _) ),
             \+ outcome(Next, _, _)
           ),
           ( solve(Solver, false, Next, win, _, [Move]),
             play(Move, Next, Chosen),
             follow(Solver, Lost, Chosen)
           )).

verify(4) :-
    new_budget(Budget),
    forall(( member(Side, [w, b]), endgame(Side, Position) ),
           ( spend(Budget, 1), must(follows_from_children(Position), Position) )),
    spent(Budget, Count),
    format('All ~D size 4 values, for either side to move, follow from their children.~n', [Count]).
verify(5) :-
    start_position(5, Start),
    must(known_loss(Start), Start),
    new_budget(Budget),
    trie_new(Seen),
    answered(Budget, Seen, Start),
    spent(Budget, Count),
    format('Black answers every White move from all ~D positions of its strategy.~n', [Count]).

follows_from_children(Position) :-
    stored_value(Position, Stored),
    (   aggregate_all(max(Value),
                      ( move(Position, _, Next),
                        stored_value(Next, Reply),
                        Value is sign(Reply) - Reply
                      ),
                      Best)
    ->  Stored =:= Best
    ;   static_value(Position, 0, Stored)
    ).

% Any reply that leads into the library may be played, so all of them are followed.
answered(Budget, Seen, Position) :-
    opening_key(Position, Key),
    (   trie_insert(Seen, Key)
    ->  spend(Budget, 1),
        forall(( move(Position, _, Next), within_openings(Next) ),
               ( must(( winning_reply(Next, _) ; outcome(Next, win, _) ), Next),
                 forall(( move(Next, _, After), known_loss(After) ), answered(Budget, Seen, After))
               ))
    ;   true
    ).

:- meta_predicate must(0, +).

must(Goal, Position) :-
    (   call(Goal)
    ->  true
    ;   position_board(Position, Board),
        position_side(Position, Side),
        format(user_error, 'The library is wrong about ~w with ~w to move.~n', [Board, Side]),
        halt(1)
    ).
