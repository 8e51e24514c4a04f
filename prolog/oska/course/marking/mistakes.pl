:- module(oska_mistakes,
          [ mistake/4,                  % ?Name, ?Rule, ?Format, ?Arguments
            mistake_words/2,            % +Name, -Sentence
            vague/1,                    % ?Name
            reading/1,                  % ?Variations
            change/4                    % +Variation, +Step, +Usual, -New
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3, sum_list/2]).
:- use_module('../../logic/diagonals').
:- use_module('../../logic/rules').

/** <module> The mistakes that the checker knows, each a small change to the right search

models.pl runs minimax in steps, and lets a variation change the result of any
step. A Node is node(Board, SideToMove, Player, Ply, PliesLeft).

    | depth               | how many plies to look ahead                          |
    | ending(Node)        | Outcome-Reason as in ending/3, or `none`              |
    | stops               | `true` if the search stops where the game is over     |
    | moves(Node)         | the pairs Move-Next for the side to move              |
    | blocked(Node)       | `pass`, or stop(Ending) to search no further          |
    | cost(Move)          | how many plies a move uses up                         |
    | turn(Node, Move)    | the side that moves after Move                        |
    | best(Node)          | `max`, `min`, or `either` if any move may be taken    |
    | score(Node, Ending) | Low-High, where a loss is -1, an estimate 0, a win 1  |

To add a mistake, write one clause of mistake/4 and one of change/4. Then run
`make positions`, so that some questions make it show.
*/

:- discontiguous mistake/4, change/4.

%!  mistake(?Name, ?Rule, ?Format, ?Arguments) is nondet.
%
%   The mistake Name breaks Rule. Format tells the student so. Its Arguments may
%   stand for sides, as in who/3.

%!  change(+Variation, +Step, +Usual, -New) is semidet.
%
%   With Variation, Step gives New. Fails where it gives the Usual result.

% Rule 3: captures are optional.
mistake(must_capture(all), 3, "Its search takes captures to be compulsory. Steps are legal beside them.", []).
mistake(must_capture(below), 3, "Below the first ply, its search takes captures to be compulsory.", []).
mistake(must_capture(root), 3, "It captures whenever it can. Let the search compare the steps too.", []).
change(must_capture(Where), moves(node(_, _, _, Ply, _)), Moves, Jumps) :-
    ( Ply =:= 0 -> Where \== below ; Where \== root ),
    include(subsumes_term(jump(_, _, _)-_), Moves, Jumps),
    Jumps \== [].

% This differs from the right search only if rule 3 has been edited to forbid some moves.
mistake(any_move_below, 3, "It obeys rule 3 for its own move, but not further down its search.", []).
change(any_move_below, moves(node(Board, Side, _, Ply, _)), _, Moves) :-
    Ply > 0,
    findall(Move-Next, advance(Board, Side, Move, Next), Moves).

% Rule 4: a blocked side passes.
mistake(blocked(Who, Result), 4, Format, [Who]) :-
    member(Who, [any, player, enemy]),
    member(Result-Format,
           [ stops-"Its search stops when ~w is blocked. That side should pass, and the search go on.",
             loses-"When ~w is blocked, its search takes that side to have lost. It should pass.",
             wins-"When ~w is blocked, its search takes that side to have won. It should pass." ]).
change(blocked(Who, Result), blocked(Node), _, stop(Ending)) :-
    Node = node(_, Side, _, _, _),
    who(Who, Node, Side),
    opponent(Side, Other),
    memberchk(Result-Ending, [stops-none, loses-(Other-blocked), wins-(Side-blocked)]).

% Rule 5: capturing every piece wins.
mistake(misses([captured], Who), 5, "It does not see that ~w wins by capturing the last piece.", [Who]) :-
    member(Who, [any, w, b, player, enemy]).
mistake(wiped_out_wins(Who), 5, "It counts ~w as the winner once that side has no pieces. \c
                                 A side is home only if it still has a piece.", [Who]) :-
    member(Who, [any, w, b, player, enemy]).
change(misses(Reasons, Who), ending(Node), Winner-Reason, none) :-
    memberchk(Reason, Reasons),
    who(Who, Node, Winner).
change(wiped_out_wins(Who), ending(Node), Winner-captured, Loser-home) :-
    opponent(Winner, Loser),
    who(Who, Node, Loser).

% Rule 6: having every remaining piece home wins.
mistake(misses([home], Who), 6, "It does not see that ~w wins when all its remaining pieces are home.",
        [Who]) :-
    member(Who, [any, w, b, player, enemy, next]).
mistake(misses([home, both_home], any), 6, "It never sees that the game is over when a side's \c
                                            remaining pieces are all home.", []).
mistake(misses([captured, home, both_home], Who), 6, "It never sees a win for ~w. Test both sides.", [Who]) :-
    member(Who, [player, enemy]).
mistake(home_row(Who, wrong), 6, "It never finds that ~w is home. Check which row it tests.", [Who]) :-
    member(Who, [w, b]).
mistake(home_row(Who, early), 6, "It takes ~w to be home one row too early.", [Who]) :-
    member(Who, [any, w, b]).
mistake(only_mover_wins, 6, "It lets only the side that has just moved win. \c
                             A capture can leave all the enemy's remaining pieces home.", []).
mistake(always_wins(Who), 6, "It counts every finished game as a win for ~w. Check who has won.", [Who]) :-
    member(Who, [player, mover]).
mistake(one_piece_home, 6, "It counts one piece at home as a win. All of a side's pieces must be there.", []).
mistake(past_the_end, 6, "It does not stop when the game is over. Test for a winner before making moves.",
        []).
change(home_row(Who, Row), ending(Node), Usual, Ending) :-
    Usual \= _-captured,
    findall(Side, ( opponent(Side, _), taken_for_home(Who, Row, Node, Side) ), Sides),
    memberchk(Sides-Ending, [[]-none, [Winner]-(Winner-home), _-(unknown-both_home)]).
change(only_mover_wins, ending(Node), Winner-Reason, Ending) :-
    who(mover, Node, Mover),
    ( Reason == both_home -> Ending = Mover-home ; opponent(Mover, Winner), Ending = none ).
change(always_wins(Who), ending(Node), _-Reason, Winner-Reason) :-
    who(Who, Node, Winner).
change(one_piece_home, ending(node(Board, _, _, _, _)), none, Ending) :-
    findall(Side, ( opponent(Side, _), once(piece_distance(Board, Side, 0)) ), Sides),
    ( Sides = [Winner] -> Ending = Winner-home ; Sides = [_, _], Ending = unknown-home ).
change(past_the_end, stops, _, false).

% Rule 7: when both sides are home, the one with more pieces wins.
mistake(both_home(Who), 7, "When both sides are home, it lets ~w win. Count the pieces.", [Who]) :-
    member(Who, [w, b, player, enemy, mover, next]).
mistake(both_home(nobody), 7, "When both sides are home, it sees no winner. Count the pieces.", []).
mistake(fewer_pieces_win, 7, "When both sides are home, it lets the one with fewer pieces win.", []).
mistake(tie(Who), 7, "When both sides are home with equal numbers, it lets ~w win. That is a draw.", [Who]) :-
    member(Who, [w, b]).
change(both_home(Who), ending(Node), _-both_home, Winner-both_home) :-
    ( Who == nobody -> Winner = nobody ; who(Who, Node, Winner) ).
change(fewer_pieces_win, ending(_), Winner-both_home, Loser-both_home) :-
    opponent(Winner, Loser).
change(tie(Winner), ending(_), draw-both_home, Winner-both_home).

% Rule 9: minimax looks ahead to the given depth.
mistake(wrong_side(Who, horizon), 9, "At ~w depths it scores the last boards for the wrong side. \c
                                      Check whose view the evaluator takes.", [Parity]) :-
    member(Who-Parity, [enemy-odd, player-even]).
mistake(wrong_side(Who, all), 9, "It scores a board for the wrong side when ~w is to move there. \c
                                  Check whose view the score takes.", [Who]) :-
    member(Who, [enemy, player, w, b]).
mistake(wrong_side(any, all), 9, "It plays for the wrong side: a loss scores above a win.", []).
mistake(one_view(Side), 9, "When it plays ~w, it scores every board from the other side's view.", [Side]) :-
    opponent(Side, _).
mistake(worst_move, 9,
        "It searches well, and then picks the worst move. Check the sign at the top of the search.", []).
mistake(worst_move(Side), 9, "When it plays ~w, it picks the worst move. Check the sign at the top of \c
                              the search.", [Side]) :-
    opponent(Side, _).
change(wrong_side(Who, Where), score(Node, _), Low-High, Least-Most) :-
    Node = node(_, Side, _, _, Left),
    ( Where == all -> true ; Left =:= 0 ),
    who(Who, Node, Side),
    Least is -High,
    Most is -Low.
change(one_view(Side), score(Node, Ending), Usual, New) :-
    who(player, Node, Side),
    change(wrong_side(any, all), score(Node, Ending), Usual, New).
change(worst_move, Step, Usual, New) :-
    ( change(wrong_side(any, all), Step, Usual, New) ; change(always(swapped), Step, Usual, New) ).
change(worst_move(Side), Step, Usual, New) :-
    memberchk(Step, [score(Node, _), best(Node)]),
    who(player, Node, Side),
    change(worst_move, Step, Usual, New).

mistake(always(max), 9, "It expects its opponent to help it. On the opponent's turn, take the minimum.", []).
mistake(always(min), 9, "Below the first ply it takes the minimum on its own turns too.", []).
mistake(always(swapped), 9, "Below the first ply, max and min are swapped.", []).
mistake(moves_twice, 9, "Its search lets it move twice at the start. Change sides after the first move.", []).
mistake(only_moves(Who), 9, "Below the first ply, its search moves only the pieces of ~w. Change sides.",
        [Who]) :-
    member(Who, [player, enemy]).
change(only_moves(enemy), turn(Node, Move), _, Side) :-
    Move \== pass,
    who(enemy, Node, Side).
change(only_moves(player), moves(node(Board, Side, Player, _, _)), _, Moves) :-
    Side \== Player,
    findall(Move-Next, advance(Board, Player, Move, Next), Moves).
change(always(What), best(_), Usual, Best) :-
    ( What == swapped -> memberchk(Usual-Best, [max-min, min-max]) ; Best = What ).
change(moves_twice, turn(node(_, Side, _, 0, _), _), _, Side).

% In negamax, each side takes the maximum of minus the other's values.
mistake(no_minus(Where), 9, "It takes a value that is for the other side as its own. In negamax, put a minus \c
                             before every recursive call.", []) :-
    member(Where, [anywhere, below]).
change(no_minus(Where), Step, Usual, New) :-
    memberchk(Where-Who-Best, [anywhere-enemy-max, below-player-min]),
    ( change(wrong_side(Who, all), Step, Usual, New) ; change(always(Best), Step, Usual, New) ).

mistake(cuts_too_soon, 9, "Below the first ply, its search leaves out moves that matter. With alpha-beta, \c
                           check when it cuts off, and which of alpha and beta each side changes.", []).
mistake(bound_at_root, 9, "At the top of its search, it cannot tell a good move from a bad one. With alpha-beta, check \c
                           that each side changes its own bound. And a move that only equals the best so far may \c
                           be far worse, so keep the first.", []).
change(cuts_too_soon, best(_), _, either).
change(bound_at_root, ending(node(_, _, _, 1, Left)), none, unknown-bound) :-
    Left > 0.

mistake(shallower, 9, "It looks one ply less far than it is told. Check where the depth is counted down.",
        []).
mistake(deeper, 9, "It looks one ply further than it is told. The move that it chooses is the first ply.",
        []).
mistake(twice_as_deep, 9, "It looks twice as far as it is told. A ply is one side's move.", []).
mistake(at_most(1), 9, "It plays as if it looked only at its own next move, whatever the depth.", []).
mistake(at_most(Plies), 9, "It plays as if it never looked further than ~w plies, whatever the depth.",
        [Plies]) :-
    member(Plies, [2, 3]).
mistake(fixed(Plies), 9, "It always looks ~w plies ahead. Use the depth that it is given.", [Plies]) :-
    member(Plies, [2, 3, 4]).
mistake(no_ending_at_horizon, 9,
        "It does not see a game that ends on the last ply. Test for a winner first.", []).
change(shallower, depth, Depth, Plies) :- Plies is max(1, Depth - 1).
change(deeper, depth, Depth, Plies) :- Plies is Depth + 1.
change(twice_as_deep, depth, Depth, Plies) :- Plies is 2*Depth.
change(at_most(Most), depth, Depth, Plies) :- Plies is min(Most, Depth).
change(fixed(Plies), depth, _, Plies).
change(no_ending_at_horizon, ending(node(_, _, _, _, 0)), _, none).

% The evaluator is unknown, so this takes it to give large values where one side is far ahead.
mistake(small_win, 9, "A large lead scores more than a win. Make a win worth more than any estimate.", []).
change(small_win, score(node(Board, _, _, _, _), none), _, -1-1) :-
    maplist(steps_left(Board), [w, b], [White, Black]),
    abs(White - Black) >= 8.

%!  vague(?Name) is nondet.
%
%   The mistake allows so many moves that it also covers several others.

vague(cuts_too_soon).
vague(bound_at_root).
vague(at_most(1)).

%!  reading(?Variations) is multi.
%
%   The handouts allow a search with these Variations. They do not say whether
%   a pass uses up a ply, what a deadlock is worth, or whether to avoid a draw.

reading([open_draws]).
reading([open_draws, free_pass]).

change(free_pass, cost(pass), _, 0).
change(open_draws, score(_, draw-Reason), _, -1-High) :-
    ( Reason == deadlock -> High = 1 ; High = 0 ).

% This names no cause. It allows any handling of one rule.
change(unsure(4), ending(node(Board, _, _, _, _)), none, unknown-blocked) :-
    move(Board, _, pass, _).
change(unsure(9), depth, _, 1).
change(unsure(Rule), ending(_), _-Reason, unknown-Reason) :-
    memberchk(Rule-Reason, [5-captured, 6-home, 6-both_home, 7-both_home]).

who(any, _, _).
who(w, _, w).
who(b, _, b).
who(player, node(_, _, Player, _, _), Player).
who(enemy, node(_, _, Player, _, _), Side) :- opponent(Player, Side).
who(next, node(_, Side, _, _, _), Side).
who(mover, node(_, Next, _, _, _), Side) :- opponent(Next, Side).

taken_for_home(Who, Row, Node, Side) :-
    arg(1, Node, Board),
    ( who(Who, Node, Side) -> Row == early, Rows = 1 ; Rows = 0 ),
    forall(piece_distance(Board, Side, Distance), Distance =:= Rows).

piece_distance(Board, Side, Rows) :-
    append(Board, Cells),
    nth1(Square, Cells, Side),
    rows_to_go(Board, Side, Square, Rows).

steps_left(Board, Side, Steps) :-
    findall(Rows, piece_distance(Board, Side, Rows), Distances),
    sum_list(Distances, Steps).

%!  mistake_words(+Name, -Sentence) is semidet.
%
%   Sentence tells a student of the mistake Name.

mistake_words(Name, Sentence) :-
    once(mistake(Name, _, Format, Arguments)),
    maplist(who_words, Arguments, Words),
    format(string(Sentence), Format, Words).

who_words(Who, Words) :-
    (   memberchk(Who-Words, [any-'a side', w-'White', b-'Black', player-'its own side', enemy-'its opponent',
                              mover-'the side that has just moved', next-'the side that is to move'])
    ->  true
    ;   Words = Who
    ).
