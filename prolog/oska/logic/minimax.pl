:- module(oska_minimax,
          [ minimax/6,                  % :Generator, :Evaluator, +Board, +Side, +Depth, -Next
            oska_game/3,                % :Generator, :Evaluator, -Game
            search/7,                   % +Game, +Cutoff, +Turn, +State, +Depth, -Best, -Tree
            children/4,                 % +Game, +State, +Depth, -Children
            next_turn/2,                % ?Turn, ?Other
            prefers/3                   % +Turn, +Value, +Other
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [member/2]).
:- use_module(rules).
:- use_module(score).

/** <module> Minimax with alpha-beta: the search of the term project

Two players, MAX and MIN, take turns, and every value is seen from MAX's side.
A *ply* is one turn. These are the lecture's five steps:

  1. Make the tree to the given depth, with MAX at the top.
  2. Give each leaf its static value.
  3. Give a MAX node the largest of its children's values, and a MIN node the smallest.
  4. Repeat that up the tree.
  5. At the top, take the move with the highest value.

Alpha-beta chooses the same move, and visits fewer nodes. Alpha is the most that
MAX is already sure of on the way to a node, and beta the least that MIN is.
Once they cross, one player would avoid the node, so its other moves cannot matter.

The search works for any game. The end of this file makes Oska such a game.
*/

:- meta_predicate minimax(3, 3, +, +, +, -), oska_game(3, 3, -).
:- public next_state/4, static_value/4.

%!  minimax(:Generator, :Evaluator, +Board, +Side, +Depth, -Next) is semidet.
%
%   Next is the board after Side's best move, looking Depth plies ahead. Fails if
%   the game is over. Generator and Evaluator are as in oska_game/3.

% Step 5: Side is MAX, and takes the first move of the best line.
minimax(Generator, Evaluator, Board, Side, Depth, Next) :-
    oska_game(Generator, Evaluator, Game),
    search(Game, equal, max, state(Board, Side, 0), Depth, Best, _Tree),
    Best = _Value-[_Move-state(Next, _, _)|_].

%!  search(+Game, +Cutoff, +Turn, +State, +Depth, -Best, -Tree) is det.
%
%   Search Depth plies down from State, where Turn, `max` or `min`, is to move.
%   Game is game(Moves, Values), the names of two predicates:
%
%     - call(Moves, State, Move, Next) gives each move on backtracking.
%     - call(Values, State, Turn, Value) gives the static value of a leaf.
%
%   Cutoff is `none` for plain minimax, and `strict` or `equal` for alpha-beta.
%   Best is Value-Line, where Line has a pair Move-Next for each move that the
%   two players are expected to make.
%
%   Tree is what was searched: leaf(Turn, Value), or node(Turn, Value, Window,
%   Branches). A branch is Move-Tree or Move-pruned. Window is window(Before, After):
%   the pair Alpha-Beta before the node's children were searched, and after. The
%   search never looks back at Tree, so if the caller ignores it too, Prolog frees
%   its memory along the way.

search(Game, Cutoff, Turn, State, Depth, Best, Tree) :-
    Alpha is -inf,
    Beta is inf,
    node(level(Game, Cutoff, Turn, Depth), State, Alpha-Beta, Best, Tree).

% Steps 1 to 4, for one node. Level holds what is the same for all the nodes at this depth.
node(Level, State, Window0, Value-Line, Tree) :-
    Level = level(Game, _, Turn, Depth),
    children(Game, State, Depth, Children),
    (   Children == []
    ->  leaf_value(Game, State, Turn, Value),
        Line = [],
        Tree = leaf(Turn, Value)
    ;   Tree = node(Turn, Value, window(Window0, Window), Branches),
        foldl(branch(Level), Children, Branches, so_far(no_line, Window0),
              so_far(Value-Line, Window))
    ).

%!  children(+Game, +State, +Depth, -Children) is det.
%
%   Children has a pair Move-Next for each move from State.

% Step 1: a node has a child for each move, until the depth is used up.
children(game(Moves, _), State, Depth, Children) :-
    findall(Move-Next, ( Depth > 0, call(Moves, State, Move, Next) ), Children).

% Step 2: a leaf gets its static value.
leaf_value(game(_, Values), State, Turn, Value) :-
    once(call(Values, State, Turn, Value)).

%!  prefers(+Turn, +Value, +Other) is semidet.
%
%   The player whose Turn it is would rather have Value than Other.

% Step 3: MAX takes the largest value, and MIN the smallest.
prefers(max, Value, Other) :- Value > Other.
prefers(min, Value, Other) :- Value < Other.

% The first line is the best so far, and a later one replaces it only if Turn prefers that one.
better(no_line, _, First, First).
better(Value0-Line0, Turn, Value-Line, Best) :-
    (   prefers(Turn, Value, Value0)
    ->  Best = Value-Line
    ;   Best = Value0-Line0
    ).

% Step 4: each child gets its value in the same way, one level down. foldl/5 calls this for each
% child in turn, and hands on the best line so far together with alpha and beta.
branch(level(Game, Cutoff, Turn, Depth), Move-Next, Move-Tree,
       so_far(Best0, Window0), so_far(Best, Window)) :-
    (   crossed(Cutoff, Window0)
    ->  Tree = pruned,
        Best = Best0,
        Window = Window0
    ;   next_turn(Turn, Other),
        Below is Depth - 1,
        node(level(Game, Cutoff, Other, Below), Next, Window0, Value-Line, Tree),
        better(Best0, Turn, Value-[Move-Next|Line], Best),
        narrowed(Turn, Value, Window0, Window)
    ).

%!  next_turn(?Turn, ?Other) is nondet.
%
%   Other moves after Turn.

next_turn(max, min).
next_turn(min, max).

% Alpha-beta: a child's value can raise a MAX node's alpha, or lower a MIN node's beta.
narrowed(max, Value, Alpha0-Beta, Alpha-Beta) :- Alpha is max(Alpha0, Value).
narrowed(min, Value, Alpha-Beta0, Alpha-Beta) :- Beta is min(Beta0, Value).

% The lecture abandons a node once beta is below alpha. It is also safe to stop when they are equal.
% There is no clause for `none`, so plain minimax never stops.
crossed(strict, Alpha-Beta) :- Beta < Alpha.
crossed(equal, Alpha-Beta) :- Beta =< Alpha.

%!  oska_game(:Generator, :Evaluator, -Game) is det.
%
%   Game is Oska, for search/7. Its states are state(Board, Side, Ply), with Side
%   to move Ply plies below the top. call(Generator, Board, Side, Moves) lists
%   pairs Move-Next, and call(Evaluator, Board, Side, Value) scores an unfinished
%   board for the side to move.

oska_game(Generator, Evaluator,
          game(oska_minimax:next_state(Generator), oska_minimax:static_value(Evaluator))).

% Every move uses up a ply, even a pass.
next_state(Generator, state(Board, Side, Ply0), Move, state(Next, Enemy, Ply)) :-
    opponent(Side, Enemy),
    Ply is Ply0 + 1,
    call(Generator, Board, Side, Moves),
    member(Move-Next, Moves).

% A finished game has the value of its result. result_value/3 gives a win 1,000,000 less the plies
% that it takes, so that a quick win is best. It gives a loss the negation of that, and a draw 0.
static_value(Evaluator, state(Board, Side, Ply), Turn, Value) :-
    (   ending(Board, Outcome, _),
        result(Outcome, Side, Result)
    ->  result_value(Result, Ply, ForSide)
    ;   call(Evaluator, Board, Side, ForSide)
    ),
    for_max(Turn, ForSide, Value).

result(Side, Side, win).
result(Enemy, Side, loss) :- opponent(Side, Enemy).
result(draw, _, draw).

% What is good for MIN is bad for MAX.
for_max(max, Value, Value).
for_max(min, ForMin, Value) :- Value is 0 - ForMin.
