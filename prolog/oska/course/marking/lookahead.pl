:- module(oska_lookahead,
          [ legal/2,                    % +Question, -Moves
            play_tree/5,                % +Game, +Position, +Depth, +MostNodes, -Tree
            tree_node/2,                % +Tree, ?Node
            right_moves/3               % +Tree, +Depth, -Moves
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [member/2]).
:- use_module('../../engine/dispatch').
:- use_module('../../logic/rules', [opponent/2]).
:- use_module('../stored').
:- set_prolog_flag(optimise, true).

/** <module> The tree of a question, and the moves that are right on it

A Question is question(Request, Board, Side, Depth), where Request is `play` or `moves`.

We do not know the student's evaluator. So every estimate counts as 0, between a
loss at -1 and a win at 1. Where the handouts leave a value open, it is a range.
A move is right if, at its highest, it is worth as much as every other at its lowest.
*/

%!  legal(+Question, -Moves) is det.
%
%   Moves has a pair Move-Next for each legal answer, a forced pass included.

legal(question(_, Board, Side, _), Moves) :-
    remembered(board_moves(Board, Side), Moves).

%!  play_tree(+Game, +Position, +Depth, +MostNodes, -Tree) is semidet.
%
%   Tree is node(Board, Side, Ending, Branches), where Ending is Outcome-Reason or
%   `none`, and a branch is Move-Tree. It is Depth plies deep, not counting passes.
%   Game is `current`, or `usual` to ignore any edits. Fails past MostNodes.

play_tree(Game, Position, Depth, MostNodes, Tree) :-
    grown(Game, Depth, Position, Tree, MostNodes, _).

grown(Game, Depth, Board-Side, node(Board, Side, Ending, Branches), Room0, Room) :-
    Room0 > 0,
    Room1 is Room0 - 1,
    ( Depth > 0 -> moves(Game, Board, Side, Moves) ; Moves = [] ),
    (   Moves == [], ending(Game, Board, Outcome, Reason)
    ->  Ending = Outcome-Reason
    ;   Ending = none
    ),
    opponent(Side, Enemy),
    foldl(branch(Game, Depth, Enemy), Moves, Branches, Room1, Room).

branch(Game, Depth, Side, Move-Next, Move-Tree, Room0, Room) :-
    ( Move == pass -> Below = Depth ; Below is Depth - 1 ),
    grown(Game, Below, Next-Side, Tree, Room0, Room).

moves(current, Board, Side, Moves) :- board_moves(Board, Side, Moves).
moves(usual, Board, Side, Moves) :- usual_moves(Board, Side, Moves).

ending(current, Board, Outcome, Reason) :- board_ending(Board, Outcome, Reason).
ending(usual, Board, Outcome, Reason) :- usual_ending(Board, Outcome, Reason).

%!  tree_node(+Tree, ?Node) is nondet.
%
%   Node is Tree, or lies below it.

tree_node(Tree, Tree).
tree_node(node(_, _, _, Branches), Node) :-
    member(_-Tree, Branches),
    tree_node(Tree, Node).

%!  right_moves(+Tree, +Depth, -Moves) is det.
%
%   Moves are right at Depth, whether a pass uses up a ply or is free.

right_moves(Tree, Depth, Moves) :-
    findall(Move, ( member(PassCost, [1, 0]), right_move(Tree, Depth, PassCost, Move) ), Found),
    sort(Found, Moves).

right_move(node(_, Player, _, Branches), Depth, PassCost, Move) :-
    aggregate_all(max(Low),
                  ( member(Branch, Branches),
                    worth(view(Player, PassCost, low), Depth, Branch, Low) ),
                  Assured),
    member(Move-Tree, Branches),
    worth(view(Player, PassCost, high), Depth, Move-Tree, High),
    High >= Assured.

% A branch has this Value for Player, if each range is taken at its End.
worth(View, Depth, Move-node(_, Side, Ending, Branches), Value) :-
    View = view(Player, PassCost, End),
    ( Move == pass -> Below is Depth - PassCost ; Below is Depth - 1 ),
    (   ( Below =:= 0 ; Branches == [] )
    ->  range(Ending, Player, Low, High),
        ( End == low -> Value = Low ; Value = High )
    ;   ( Side == Player -> Best = max(Each) ; Best = min(Each) ),
        aggregate_all(Best, ( member(Branch, Branches), worth(View, Below, Branch, Each) ), Value)
    ).

% The handouts do not say what a deadlock is worth, or whether to avoid a draw.
range(Ending, Player, Low, High) :-
    memberchk(Ending-(Low/High),
              [none-(0/0), (Player-_)-(1/1), (draw-deadlock)-(-1/1), (draw-_)-(-1/0), _-(-1/ -1)]).
