:- use_module(library(plunit)).
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/logic/board', [move_text/2]).
:- use_module(positions).

:- begin_tests(why).

board([[w,w,0,w],[0,w,0],[b,0],[b,0,0],[b,b,0,b]]).

said(Board, Side, Move, Legal, Text) :-
    with_output_to(string(Text), ( oska_why(Board, Side, Move) -> Legal = true ; Legal = false )).

refusal('6x10', "6x10 is not legal. Rule 2: square 10 is not empty.").
refusal(jump(6, 9, 12), "6x12 is not legal. Rule 2: Black has no piece on 9.").
refusal(step(3, 7), "3-7 is not legal. Rule 1: White has no piece on 3.").
refusal(6-3,
        "6-3 is not legal. Rule 1: the piece on 6 cannot reach 3 along a \c
         forward diagonal in one step.").
refusal(jump(6, 9, 10),
        "jump(6,9,10) is not legal. Rule 2: the piece on 6 cannot reach 10 along a \c
         forward diagonal by way of 9.").
refusal(hop(6, 9), "hop(6,9) is not legal. No rule allows such a move.").
refusal(1-99, "1-99 is not legal. Rule 1: the squares run from 1 to 16.").
refusal(0-5, "0-5 is not legal. Rule 1: the squares run from 1 to 16.").
refusal(pass,
        "pass is not legal. Rule 4: only a side with no move may pass, and White can play 6-9.").
refusal([[w,w,0,w],[0,0,0],[0,w],[b,0,0],[b,b,0,b]],
        "6-9 does not lead to that board. Rule 1: square 8 should then hold Black's piece.").
refusal([[0,0,0,w],[w,w,w],[b,0],[b,0,0],[b,b,0,b]],
        "No move leads to that board. Rule 3: a turn moves exactly one of the side's own pieces.").

test(the_broken_condition_is_named,
     [forall(refusal(Move, Line)), true(Said == false-[Line, ""])]) :-
    board(Board),
    said(Board, w, Move, Legal, Text),
    split_string(Text, "\n", "", Lines),
    Said = Legal-Lines.
test(a_finished_game, Text == "4-1 is not legal. Rule 12: the game is over.\n") :-
    said([[0,0,0],[b,0],[w,0,0]], b, 4-1, false, Text).
test(it_agrees_with_the_rules_and_always_has_words,
     forall(( seeded(4), played_position(4, Board, Side) ))) :-
    forall(( between(1, 16, From), between(1, 16, To), Move = From-To ; Move = pass ),
           ( said(Board, Side, Move, Legal, Text),
             ( oska_move(Board, Side, Move, _) -> Legal == true ; Legal == false ),
             sub_string(Text, _, _, _, "Rule "),
             \+ sub_string(Text, _, _, _, "condition") )).
test(no_move_at_all, error(domain_error(oska_move, _))) :-
    board(Board),
    oska_why(Board, w, _).
test(the_terms_shown_make_the_best_value, forall(member(Depth, [2, 3]))) :-
    board(Board),
    with_output_to(string(Text), oska_why_best(Board, w, Depth)),
    oska_search(Board, w, [depth(Depth)], [_, _, value(Value)|_]),
    ( Value > 0 -> Sign = "+" ; Sign = "" ),
    format(string(End), "so the value for White is ~w~d.\n", [Sign, Value]),
    string_concat(_, End, Text).
test(a_trace_shows_the_search_that_chooses,
     forall(( seeded(6), played_position(4, Board, Side) ))) :-
    with_output_to(string(Text), oska_trace(Board, Side, 3)),
    oska_search(Board, Side, [depth(3)], [_, move(Move)|_]),
    move_text(Move, Name),
    split_string(Text, "\n", "", Lines),
    once(append(_, [Last, ""], Lines)),
    format(string(Best), "best   ~w: ", [Name]),
    string_concat(Best, _, Last).
test(a_trace_calls_a_value_exact_only_if_it_is,
     forall(( seeded(6), played_position(4, Board, Side) ))) :-
    with_output_to(string(Text), oska_trace(Board, Side, 2)),
    oska_analyse(Board, Side, [depth(2)], Results),
    forall(( member([_, move(Move), value(Value)|_], Results), abs(Value) < 900_000 ),
           ( move_text(Move, Name),
             ( Value > 0 -> string_concat(+, Value, Words) ; Words = Value ),
             member(Said, [Words, "at most"]),
             format(string(Line), "\nvalue  ~w: ~w ", [Name, Said]),
             sub_string(Text, _, _, _, Line) )).
test(a_trace_says_where_a_value_is_a_lower_bound) :-
    oska_start(3, Board),
    with_output_to(string(Text), oska_trace(Board, w, 4)),
    once(sub_string(Text, _, _, _, ": at least ")).
test(a_trace_of_a_finished_game, fail) :-
    oska_trace([[0,0,0],[b,0],[w,0,0]], b, 2).
test(a_trace_that_nobody_could_read, error(domain_error(tree_size, _))) :-
    oska_start(8, Board),
    oska_trace(Board, w, 30).

:- end_tests(why).
