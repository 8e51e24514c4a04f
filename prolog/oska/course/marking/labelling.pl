:- module(oska_labelling,
          [ move_topic/2,               % +Position, -Topic
            choice_topic/3,             % +Tree, +Depth, -Topic
            most_nodes/2                % +Depth, -Nodes
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../../engine/sources').
:- use_module('../../logic/rules').
:- use_module(lookahead).

/** <module> Which topic a position belongs to

A position that would mix two topics gets none, and is not asked about.
*/

%!  move_topic(+Position, -Topic) is det.
%
%   Topic is that of a question on Position to which any legal move is right.

move_topic(Board-Side, Topic) :-
    findall(Rule,
            ( advance(Board, Side, Move, Next),
              (   once(rule_clause(advance(_, _, Move, _), _, Rule))
              ;   jumps_on(Move, Next, Side), Rule = 3
              ) ),
            Found),
    sort(Found, Rules),
    (   Rules == []
    ->  Topic = 8
    ;   Rules = [Only], integer(Only)
    ->  Topic = Only
    ;   Topic = 3
    ).

jumps_on(jump(_, _, To), Next, Side) :-
    advance(Next, Side, jump(To, _, _), _).

%!  choice_topic(+Tree, +Depth, -Topic) is semidet.
%
%   Topic is that of a question on Tree to which the answer must be a right choice.
%   Only the questions on rule 4 meet a blocked side, and only those on rule 7 have
%   both sides home. An ending's own questions need no search: the move itself decides.

choice_topic(Tree, Depth, Topic) :-
    setof(Rule, met_rule(Tree, Rule), Rules),
    (   memberchk(4, Rules)
    ->  \+ memberchk(7, Rules),
        Topic = 4
    ;   memberchk(7, Rules)
    ->  ( decided_at_once(Tree, Depth, 7) -> true ; declines_a_draw(Tree, Depth) ),
        Topic = 7
    ;   Rules = [Only], decided_at_once(Tree, Depth, Only)
    ->  Topic = Only
    ;   Depth > 1,
        Topic = 9
    ).

met_rule(Tree, Rule) :-
    tree_node(Tree, node(Board, _, Ending, _)),
    (   Ending == none
    ->  opponent(Side, _), \+ advance(Board, Side, _, _), Rule = 4
    ;   ending_rule(Ending, Rule)
    ).

ending_rule(_-Reason, Rule) :-
    ( Reason == deadlock -> Rule = 4 ; once(rule_clause(ending(_, _, Reason), _, Rule)) ).

% A second ply shows whether the search stops where the game is over.
decided_at_once(Tree, Depth, Rule) :-
    Depth =< 2,
    Tree = node(_, _, _, Branches),
    once(( member(_-node(_, _, Ending, _), Branches), ending_rule(Ending, Rule) )),
    right_moves(Tree, 1, Right),
    right_moves(Tree, Depth, Right).

% A draw is a wrong choice only beside a win, and such a win takes three plies.
declines_a_draw(Tree, 3) :-
    Tree = node(_, _, _, Branches),
    memberchk(Draw-node(_, _, draw-_, _), Branches),
    right_moves(Tree, 3, Right),
    \+ memberchk(Draw, Right).

%!  most_nodes(+Depth, -Nodes) is det.
%
%   The tree of a choice has at most so many Nodes. A larger one would slow the
%   check, and would more often hold a move that the program gets wrong.

most_nodes(Depth, Nodes) :-
    Nodes is 25*Depth.
