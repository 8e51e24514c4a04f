:- use_module(library(plunit)).
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/logic/board').
:- use_module(positions).

% The public relations in every mode, against trying each filling in the forward mode.

:- begin_tests(modes).

holed(Size, Holes, Board) :-
    random_member(Density, [0.1, 0.3, 0.9]),
    scattered_board(Size, Density, Whole),
    append(Whole, Cells),
    length(Cells, Count),
    randset(Holes, Count, Numbers),
    shape(Size, Board),
    append(Board, Open),
    foldl(keep(Numbers), Cells, Open, 1, _).

keep(Holes, Cell, Open, Number, Next) :-
    ( memberchk(Number, Holes) -> true ; Open = Cell ),
    Next is Number + 1.

filling(Board) :-
    term_variables(Board, Cells),
    maplist([Cell]>>member(Cell, [0, w, b]), Cells),
    once(( member(Row, Board), member(Piece, Row), Piece \== 0 )).

% The same answers, and none of them twice.
same_answers(Template, Goal, Slow) :-
    findall(Template, Goal, Found),
    findall(Template, Slow, Expected),
    msort(Found, Sorted),
    sort(Expected, Sorted).

test(unknown_cells, forall(( seeded(60), random_between(3, 5, Size), holed(Size, 3, B) ))) :-
    same_answers(B-S-M-N, oska_move(B, S, M, N), ( filling(B), oska_move(B, S, M, N) )),
    same_answers(B-O-R, oska_outcome(B, O, R), ( filling(B), oska_outcome(B, O, R) )).
test(best_moves_with_unknown_cells,
     forall(( seeded(30), random_between(3, 5, Size), holed(Size, 3, B) ))) :-
    Forwards = ( filling(B), member(S, [w, b]), oska(B, S, 2, N) ),
    same_answers(B-S-N, oska(B, S, 2, N), Forwards),
    N = [_, [0|_]|_],
    same_answers(B-S-N, oska(B, S, 2, N), Forwards).
test(the_boards_from_which_a_move_is_best,
     forall(( seeded(30), played_position(4, Board, Side) ))) :-
    oska(Board, Side, 3, Next),
    same_answers(B-S, oska(B, S, 3, Next), ( oska_move(B, S, _, Next), oska(B, S, 3, Next) )),
    once(( oska(Found, Side, 3, Next), Found == Board )).
test(every_ending_of_size_3) :-
    shape(3, B),
    same_answers(B-O-R, oska_outcome(B, O, R), ( filling(B), oska_outcome(B, O, R) )).
test(backwards_on_size_3) :-
    shape(3, Before),
    Before = [[0|_]|_],
    findall(N-(Before-S-M), ( filling(Before), oska_move(Before, S, M, N) ), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(( nth1(I, Groups, Next-Expected), I mod 10 =:= 0 ),
           same_answers(Before-S-M, oska_move(Before, S, M, Next), member(Before-S-M, Expected))).
test(which_boards_lead_here, all(Board == [[[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]]])) :-
    oska_move(Board, _, step(4, _), [[w,w,w,0],[0,0,w],[0,0],[0,0,0],[b,b,b,b]]).
test(a_pass_is_a_move_of_four_arguments_only, Moves-Boards == [pass]-[]) :-
    Blocked = [[0,0,0,0],[0,b,0],[0,0],[0,w,0],[0,w,w,0]],
    findall(Move, oska_move(Blocked, w, Move, Blocked), Moves),
    findall(Next, oska_move(Blocked, w, Next), Boards).
test(reasons, Reasons == [w-captured, w-home, b-both_home, draw-both_home, draw-deadlock]) :-
    findall(Outcome-Reason,
            ( member(Board, [ [[0,0,0],[0,w],[0,0,0]], [[0,0,0],[b,0],[w,0,0]],
                              [[b,b,0],[0,0],[w,0,0]], [[b,0,0],[0,0],[w,0,0]],
                              [[0,b,b,0],[0,b,0],[0,0],[0,0,w],[0,0,w,w]] ]),
              oska_outcome(Board, Outcome, Reason)
            ),
            Reasons).
test(start_in_any_mode, Size-Count == 3-24) :-
    oska_start(Size, [[w,w,w],[0,0],[b,b,b]]),
    aggregate_all(count, oska_start(_, _), Count).
test(the_last_move_leaves_no_choice_point, Next == [[0,0,0],[w,0],[0,0,b]]) :-
    oska_move([[w,0,0],[0,0],[0,0,b]], w, Next).
test(the_first_row_tells_the_size, all(Rest == [[[0,0],[0,0,b]]])) :-
    oska_move([[w,0,0]|Rest], w, step(1, 4), [_, [w,0], [0,0,b]]).
test(different_sizes, fail) :-
    oska_move([[w,0,_],[0,0],[0,0,b]], w, [[_,_,_,_]|_]).
test(a_move_as_players_write_it, Boards == [Step, Jump, Jump, Jump]) :-
    Board = [[w,w,0],[b,0],[0,0,b]],
    oska_move(Board, w, step(2, 5), Step),
    oska_move(Board, w, jump(1, 4, 7), Jump),
    findall(Next,
            ( member(Move, [2-5, '1x7', "1X7", 1-7, 2-4]), oska_move(Board, w, Move, Next) ),
            Boards).
test(text_that_is_no_move, error(domain_error(oska_move, '2/5'))) :-
    oska_move([[w,w,0],[b,0],[0,0,b]], w, '2/5', _).
test(no_size, error(instantiation_error)) :-
    oska_move(_, w, _).
test(bad_cell_in_the_next_board, error(domain_error(oska_cell, x))) :-
    oska_move(_, w, [[x,0,0],[w,0],[0,0,b]]).

quick(oska_move(_, _, Next)) :- oska_start(26, B), once(oska_move(B, w, Next)).
quick(oska_move(B, Side, _)) :- shape(26, B), member(Side, [w, b]).
quick(findall(x, limit(5, oska(B, _, 1, _)), _)) :- shape(26, B).
quick(oska_move(B, b, pass, _)) :- shape(26, B).
quick(oska_outcome(B, O, R)) :-
    shape(26, B),
    member(O-R, [w-captured, b-captured, w-home, b-home, w-both_home, b-both_home, draw-_]).
quick(\+ oska_outcome(B, white)) :- shape(26, B).
quick(\+ oska_outcome([_, [w,0|_], [0,0|_]|B], _)) :-
    shape(26, [_, _, _|B]),
    nth1(20, B, [b|_]).

test(size_26_needs_no_blind_search, forall(quick(Goal))) :-
    call_with_inference_limit(once(Goal), 20_000_000, Result),
    Result \== inference_limit_exceeded.

:- end_tests(modes).
