:- module(test_other_sample, []).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../../prolog/oska/course/marking/labelling').
:- use_module('../../prolog/oska/course/marking/lookahead').
:- use_module('../../prolog/oska/course/seeded').
:- use_module('../../prolog/oska/lecture/text').

/** <module> Print choices from other random games than those of the checker's questions

Each line has a rule, a board, a side, a depth, and the board after each right move.
*/

:- public main/0.

main :-
    forall(choice(Topic, Board, Side, Depth, Boards),
           ( board_text(Board, Text),
             atomic_list_concat([Topic, Text, Side, Depth|Boards], ' ', Line),
             writeln(Line) )).

choice(Topic, Board, Side, Depth, Boards) :-
    between(1, 150, Seed),
    Size is 4 + Seed mod 4 // 3,
    random_game(other-Seed, Size, Positions),
    nth1(FromEnd, Positions, Board-Side),
    FromEnd =< 5,
    between(1, 4, Depth),
    play_tree(current, Board-Side, Depth, 80, Tree),
    choice_topic(Tree, Depth, Topic),
    right_moves(Tree, Depth, Right),
    Tree = node(_, _, _, Branches),
    once(( member(Wrong-_, Branches), \+ memberchk(Wrong, Right) )),
    findall(Text,
            ( member(Move, Right),
              memberchk(Move-node(Next, _, _, _), Branches),
              board_text(Next, Text) ),
            Boards).
