:- use_module(library(plunit)).
:- use_module('../../prolog/oska').

:- begin_tests(oska).

start([[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b,b]]).
finished([[0,0,0],[b,0],[w,0,0]]).
blocked([[0,0,0,0],[0,b,0],[0,0],[0,w,0],[0,w,w,0]]).

test(course_query, Next == [[w,w,w,0],[0,0,w],[0,0],[0,0,0],[b,b,b,b]]) :-
    start(Board),
    oska(Board, w, 3, Next).
test(course_query_size_5,
     Next == [[w,w,w,w,0],[0,0,0,w],[0,0,0],[0,0],[0,0,0],[0,0,0,0],[b,b,b,b,b]]) :-
    oska_start(5, Board),
    oska(Board, w, 3, Next).
test(the_slides_side_is_a_variable, Side == w) :-
    start(Board),
    oska(Board, Side, 3, [[w,w,w,0],[0,0,w],[0,0],[0,0,0],[b,b,b,b]]).
test(an_unknown_side_is_white_and_then_black, all(Side == [w, b])) :-
    start(Board),
    oska(Board, Side, 3, _).
test(with_no_board_the_start_comes_first, Board-Next == Start-Best) :-
    start(Start),
    oska(Start, w, 3, Best),
    once(oska(Board, w, 3, Next)).
test(other_boards_follow, Count == 200) :-
    findall(Board-Side,
            ( limit(200, oska(Board, Side, 2, Next)), oska(Board, Side, 2, Next) ),
            All),
    sort(All, Different),
    length(Different, Count).
test(a_ground_query_on_the_logic_leaves_no_choice_point) :-
    start(Board),
    setup_call_cleanup(set_prolog_flag(debug, true),
                       call_cleanup(oska(Board, w, 2, _), Ended = true),
                       set_prolog_flag(debug, false)),
    Ended == true.
test(the_listing_shows_the_program) :-
    with_output_to(string(Text), listing(oska:oska/4)),
    forall(member(Word, [must_be, minimax, move_generator, estimate, engine_shortcut]),
           sub_string(Text, _, _, _, Word)).
test(steadfast, Accepted == [Best]) :-
    start(Board),
    oska(Board, w, 3, Best),
    findall(Next, ( oska_move(Board, w, Next), oska(Board, w, 3, Next) ), Accepted).
test(value_is_steadfast, fail) :-
    start(Board),
    oska_value(Board, w, 1000000).
test(finished_game_has_no_answer, fail) :-
    finished(Board),
    (   oska(Board, b, 3, _)
    ;   oska_move(Board, b, _)
    ;   oska_search(Board, b, [], _)
    ;   oska_analyse(Board, b, [], _)
    ;   oska_solve(Board, b, [], _)
    ).
test(outcome, Outcome == w) :-
    finished(Board),
    oska_outcome(Board, Outcome).
test(outcome_is_steadfast, fail) :-
    finished(Board),
    ( oska_outcome(Board, b) ; oska_outcome(Board, draw) ).
test(pass, Move-Next == pass-Board) :-
    blocked(Board),
    oska_search(Board, w, [time(10)], Result),
    option(move(Move), Result),
    option(board(Next), Result).
test(jump, Move == jump(6, 8, 10)) :-
    oska_analyse([[0,0,0,0],[0,w,0],[b,0],[0,0,0],[0,0,0,0]], w, [depth(1)], [Best, _]),
    option(move(Move), Best).
test(solve, Result == [result(loss), plies(2), best([Board])]) :-
    blocked(Board),
    oska_solve(Board, w, [library(false)], Result).
test(not_solved, error(resource_error(memory))) :-
    oska_start(6, Board),
    oska_solve(Board, w, [memory(0.1)], _).
test(print, Text == "w   w   .\n  .   w\nb   b   b\n") :-
    with_output_to(string(Text), oska_print([[w,w,0],[0,w],[b,b,b]])).
test(no_table_is_left_behind, After == Before) :-
    aggregate_all(count, current_trie(_), Before),
    oska_start(6, Board),
    oska_search(Board, w, [depth(5), memory(0.01)], _),
    catch(oska_solve(Board, w, [time(0.01)], _), error(resource_error(time), _), true),
    aggregate_all(count, current_trie(_), After).
test(flags_are_untouched) :-
    current_prolog_flag(optimise, false).

refusal(oska([[w,w,w,w],[0,0,0],[0,0],[0,0,0],[b,b,b]], w, 3, _),
        domain_error(_, _), 'row 5 has 3 squares and needs 4').
refusal(oska_value([[w,w,w],[0,0],[b,b,b]], _, _), instantiation_error, 'write the side as w').
refusal(oska([[w,w,w],[0,0],[b,b,b]], red, 3, _), domain_error(_, red), 'w or b').
refusal(oska([[w,w,w],[0,0],[b,b,b]], w, 0, _), domain_error(depth, 0), 'from 1').
refusal(oska([[w,w,w],[0,0],[b,b,b]], w, x, _), type_error(integer, x), depth).
refusal(oska(_, w, _, _), instantiation_error, depth).
refusal(oska([[x|_]|_], w, 3, _), domain_error(_, x), 'row 1, square 1').
refusal(oska_value(_, w, _), instantiation_error, 'oska_start/2').
refusal(oska_value([[w,_,w],[0,0],[b,b,b]], w, _), instantiation_error, 'row 1, square 2').
refusal(oska([[w,w,w],[0,x],[b,b,b]], w, 3, _), domain_error(_, x), 'row 2, square 2').
refusal(oska([www,'--',bbb], w, 3, _), type_error(list, www), 'row 1').
refusal(oska([[0,0,0],[0,0],[0,0,0]], w, 3, _), domain_error(_, _), 'no pieces').
refusal(oska([[w,w,w],[b,b,b]], w, 3, _), domain_error(_, _), 'needs 3 rows, not 2').
refusal(oska([], w, 3, _), domain_error(_, _), 'odd number of rows').
refusal(oska_start(27, _), domain_error(_, 27), '3 to 26').
refusal(oska_search([[w,w,w],[0,0],[b,b,b]], w, [dpeth(2)], _), domain_error(_, _), 'depth(_)').
refusal(oska_solve([[w,w,w],[0,0],[b,b,b]], w, [time(-1)], _), domain_error(_, _), seconds).

test(bad_arguments_are_named, forall(refusal(Goal, Expected, Words))) :-
    catch(Goal, error(Error, context(_, Message)), true),
    subsumes_term(Expected, Error),
    once(sub_atom(Message, _, _, _, Words)).

:- end_tests(oska).
