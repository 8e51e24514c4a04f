:- module(oska_variants, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../prolog/oska/board').
:- use_module('../prolog/oska/engine/deepening').
:- use_module('../prolog/oska/engine/moves').
:- use_module('../prolog/oska/engine/position').
:- use_module('../prolog/oska/evaluate').
:- use_module('../prolog/oska/games/oska').
:- use_module('../prolog/oska/search/alphabeta').
:- use_module('../prolog/oska/search/minimax').

/** <module> Run the textbook searches, and the engine with techniques turned off

Reads terms run(Search, Board, Side) from standard input, where Search is
minimax(Depth), alphabeta(Depth) or engine(Options). For each it prints the
seconds, the nodes, the depth reached, and the move.
*/

:- public main/0.

main :-
    prompt(_, ''),
    runs.

runs :-
    read(Term),
    (   Term = run(Search, Board, Side)
    ->  board_position(Board, Side, Position),
        \+ \+ report(Search, Position),
        runs
    ;   true
    ).

report(Search, Position) :-
    get_time(Began),
    run(Search, Position, Answer),
    get_time(Ended),
    Seconds is Ended - Began,
    summary(Answer, Position, Nodes, Depth, Move),
    move_text(Move, Text),
    format('~6f ~d ~d ~w~n', [Seconds, Nodes, Depth, Text]).

run(minimax(Depth), Position, Depth-Tree) :-
    textbook(Position, Game, State),
    minimax(Game, State, Depth, Tree).
run(alphabeta(Depth), Position, Depth-Tree) :-
    textbook(Position, Game, State),
    alphabeta(Game, equal, State, Depth, Tree).
run(engine(Options), Position, Found) :-
    best_lines(move, Position, Options, Found).

textbook(Position, Game, state(Board, Side, 0)) :-
    oska_game(estimate, Game),
    position_board(Position, Board),
    position_side(Position, Side).

summary(Depth-Tree, _, Nodes, Depth, Move) :-
    aggregate_all(count, searched(Tree), Nodes),
    Tree = node(_, _, _, Branches),
    best_branch(max, Branches, Move-_).
summary(found([_-[Bits]], Depth, Nodes), Position, Nodes, Depth, Move) :-
    numbered_move(Position, Bits, Move).

searched(Tree) :-
    Tree \== pruned.
searched(node(_, _, _, Branches)) :-
    member(_-Tree, Branches),
    searched(Tree).
