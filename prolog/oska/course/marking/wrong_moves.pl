:- module(oska_wrong_moves,
          [ wrong_moves/2,              % +Trials, -Wrong
            holds_a_wrong_move/2,       % +Wrong, +Question
            always_captures/2           % +Trials, -Trial
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/6, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [member/2, select/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../stored').
:- use_module(judge).
:- use_module(lookahead).
:- use_module(questions).
:- use_module(topics).

/** <module> The moves that a program was seen to get wrong

A move is kept as a *pattern*: the board before it, with every square unknown but
those that the move names or changes. That serves for a legal move that the program
lacks, and for an illegal one that it made.
*/

%!  wrong_moves(+Trials, -Wrong) is det.
%
%   Wrong has pairs (Size-Side)-Patterns. It is empty if all the answers about single
%   moves are right, so that no wrong move is excused without having cost a point.

wrong_moves(Trials, Wrong) :-
    findall((Size-Side)-Marked,
            ( once(( member(trial(Lost, _, _, wrong(_, _, _, _), _), Trials),
                     is_move_topic(Lost) )),
              member(Trial, Trials),
              Trial = trial(_, Question, _, wrong(_, _, _, _), _),
              Question = question(_, _, Side, _),
              question_size(Question, Size),
              wrong_board(Trial, After),
              marked(Question, After, Marked) ),
            All),
    sort(All, Different),
    findall(Key-Pattern,
            ( member(Key-Marked, Different), maplist(maplist(opened), Marked, Pattern) ),
            Pairs),
    group_pairs_by_key(Pairs, Wrong).

% A move generator must give every legal move, and a player must give its only one.
wrong_board(trial(Topic, Question, Boards, _, _), After) :-
    is_move_topic(Topic),
    legal(Question, Legal),
    once(( Legal = [_] ; Question = question(moves, _, _, _) )),
    member(_-After, Legal),
    \+ memberchk(After, Boards).
% An illegal board that lacks just one change of a legal move stands for that move.
wrong_board(trial(_, Question, Boards, wrong(Kind, _, _, _), _), After) :-
    memberchk(Kind, ['wrong-step', 'wrong-jump', 'illegal-move']),
    legal(Question, Legal),
    member(Made, Boards),
    \+ memberchk(_-Made, Legal),
    Question = question(_, Board, _, _),
    differing_squares(Board, Made, [Change|Changes]),
    (   member(_-After, Legal), \+ memberchk(After, Boards),
        differing_squares(Board, After, Whole), select(_, Whole, [Change|Changes])
    *-> true
    ;   After = Made
    ).

marked(Question, After, Marked) :-
    Question = question(_, Board, _, _),
    legal(Question, Legal),
    ( memberchk(Move-After, Legal) -> Move =.. [_|Named] ; Named = [] ),
    foldl(foldl(kept_cell(Named)), Board, After, Marked, 1, _).

kept_cell(Named, Before, After, Cell, Square, Next) :-
    Next is Square + 1,
    ( Before == After, \+ memberchk(Square, Named) -> Cell = any ; Cell = Before ).

opened(Mark, Cell) :-
    ( Mark == any -> true ; Cell = Mark ).

%!  holds_a_wrong_move(+Wrong, +Question) is semidet.
%
%   The tree of Question has a board on which one of the Wrong moves can be made.

holds_a_wrong_move(Wrong, Question) :-
    question_size(Question, Size),
    memberchk((Size-_)-_, Wrong),
    Question = question(_, Start, Mover, Depth),
    remembered(inner_positions(Start-Mover, Depth), Positions),
    member((Size-Side)-Patterns, Wrong),
    member(Board-Side, Positions),
    \+ \+ memberchk(Board, Patterns),
    !.

% The openings have far larger trees than the choices. They ask only for a legal move, so
% their first position is enough.
inner_positions(Position, Depth, Positions) :-
    (   play_tree(current, Position, Depth, 300, Tree)
    ->  findall(Board-Side, tree_node(Tree, node(Board, Side, _, [_|_])), All),
        sort(All, Positions)
    ;   Positions = [Position]
    ).

%!  always_captures(+Trials, -Trial) is semidet.
%
%   The player never made a step where it could capture, even where only a step was
%   right. Trial is such a wrong answer, as a question on rule 3.

always_captures(Trials, trial(3, Question, Boards, wrong('forced-capture', "", Good, Got), [])) :-
    include(may_step_or_jump, Trials, Free),
    \+ ( member(Trial, Free), made_move(Trial, Move), \+ is_jump(Move) ),
    member(Wrong, Free),
    Wrong = trial(_, Question, Boards, wrong(_, _, Good, Got), _),
    made_move(Wrong, _),
    include(is_jump, Good, []),
    !.

may_step_or_jump(trial(_, Question, _, _, _)) :-
    Question = question(play, _, _, _),
    legal(Question, Legal),
    partition(is_jump, Legal, [_|_], [_|_]).
