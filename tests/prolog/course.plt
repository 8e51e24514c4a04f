:- module(test_course, []).
:- use_module(library(plunit)).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(library(readutil)).
:- use_module(library(solution_sequences)).
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/course').
:- use_module('../../prolog/oska/lecture/text').
:- use_module('../../prolog/oska/course/playing/chance').
:- use_module('../../prolog/oska/course/explaining/findings').
:- use_module('../../prolog/oska/course/explaining/report').
:- use_module('../../prolog/oska/course/marking/asking').
:- use_module('../../prolog/oska/course/marking/judge').
:- use_module('../../prolog/oska/course/marking/labelling').
:- use_module('../../prolog/oska/course/marking/lookahead').
:- use_module('../../prolog/oska/course/marking/marks').
:- use_module('../../prolog/oska/course/marking/questions').
:- use_module('../../prolog/oska/logic/board').
:- use_module('../../prolog/oska/logic/rules').
:- use_module(few_questions).

question(Request, Text, Side, Depth, question(Request, Board, Side, Depth)) :-
    board_text(Board, Text).

kinds(Field, Report, Kinds) :-
    Option =.. [Field, Findings],
    option(Option, Report),
    findall(Kind, member([kind(Kind)|_], Findings), All),
    list_to_set(All, Kinds).

% A file with the correct submission, after some replacements.
edited(Edits, File) :-
    module_property(test_course, file(Here)),
    absolute_file_name('../submissions/student.pl', Source, [relative_to(Here)]),
    read_file_to_string(Source, Right, []),
    foldl(replaced, Edits, Right, Text),
    saved(Text, File).

replaced(Old-New, Text0, Text) :-
    atomic_list_concat([First, Second|Others], Old, Text0),
    atomic_list_concat([First, Second|Others], New, Text).

saved(Text, File) :-
    tmp_file(mine, Stem),
    file_name_extension(Stem, pl, File),
    overwritten(Text, File).

overwritten(Text, File) :-
    setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)).

:- begin_tests(judging).

test(a_choice_is_judged_only_where_all_readings_agree,
     [ forall(member(Text-Side-Depth-Moves,
                     % 9-7 wins, and 9-6 is a deadlock.
                     [ "bbb-/---/-b/-w-/-ww-"-b-3-[step(9,6), step(9,7)],
                       % 8-6 is as good if a pass is free.
                       "-bb-/---/bw/-w-/--ww"-b-3-[step(8,5), step(8,6)],
                       % It wins through Black's pass.
                       "--ww/-wb/b-/---/----"-w-3-[jump(6,8,10)],
                       "-b-b/---/-w/-b-/----"-w-1-[step(9,12)],             % 9x14 loses by rule 7
                       % A draw may be declined.
                       "---b/---/-w/-b-/----"-w-1-[step(9,12), jump(9,11,14)] ])),
       true(Found == Moves) ]) :-
    board_text(Board, Text),
    play_tree(current, Board-Side, Depth, 500, Tree),
    right_moves(Tree, Depth, Found).

test(one_answer,
     [ forall(member(Topic-Request-Text-Depth-Answers-Kind,
                     [ 9-play-"wwww/---/--/---/bbbb"-2-["www-/--w/--/--b/bbb-"]-'several-plies',
                       9-play-"wwww/---/--/---/bbbb"-2-["w--w/w-w/--/---/bbbb"]-'illegal-move',
                       1-play-"wwww/---/--/---/bbbb"-1-["w--w/w-w/--/---/bbbb"]-'wrong-step',
                       1-play-"wwww/---/--/---/bbbb"-1-["wwww/---/--/--b/bbb-"]-'wrong-side',
                       1-play-"wwww/---/--/---/bbbb"-1-["wwww/---/--/---/bbbb"]-'needless-pass',
                       3-moves-"w---/-w-/-b/---/---b"-1-["w---/---/--/--w/---b"]-'forced-capture',
                       3-moves-"w---/-w-/-b/---/---b"-1-[]-'missing-jump' ])),
       true(Found == Kind) ]) :-
    question(Request, Text, w, Depth, Question),
    maplist(board_text, Boards, Answers),
    judged(asked(Topic, Question, any), boards(Boards), [],
           trial(_, _, _, wrong(Found, _, _, _), _)).

% This fails if the labels or the right moves change, and `make positions` is not run.
test(each_stored_choice_has_its_topic_and_its_right_moves) :-
    questions(play, Questions),
    forall(( member(asked(Topic, question(_, Board, Side, Depth), Right), Questions),
             Right \== any ),
           ( play_tree(current, Board-Side, Depth, 500, Tree),
             choice_topic(Tree, Depth, Topic),
             right_moves(Tree, Depth, Right) )).

test(the_choices_cover_each_side_size_and_depth, true(Lacking == [])) :-
    questions(play, Questions),
    findall(Topic-Side-Size-Depth,
            ( member(Topic-From-To, [5-1-2, 6-1-2, 7-1-2, 9-2-6, 4-3-6]), between(From, To, Depth),
              opponent(Side, _), between(4, 6, Size),
              \+ ( member(asked(Topic, Question, [_|_]), Questions),
                   Question = question(_, _, Side, Depth), question_size(Question, Size) ) ),
            Lacking).

test(a_player_is_forced_to_show_every_step_and_jump,
     [forall(between(4, 8, Size)), true(Unasked == [])]) :-
    questions(play, Questions),
    findall(Side-Move,
            ( member(asked(_, Question, any), Questions), question_size(Question, Size),
              Question = question(_, _, Side, 1), legal(Question, [Move-_]) ),
            Forced),
    findall(Side-Move,
            ( shape(Size, Board), opponent(Side, _), advance(Board, Side, Move, _) ),
            All),
    subtract(All, Forced, Unasked).

test(a_topic_needs_six_questions_left_for_each_side,
     [forall(member(Count-Result, [5-unchecked, 6-earned])), true(Found == Result)]) :-
    findall(trial(6, question(play, [], Side, 1), [], right, []),
            ( opponent(Side, _), between(1, 9, _) ),
            All),
    Out is 9 - Count,
    length(LeftOut, Out),
    append(LeftOut, Counted, All),
    topic_result(6, All, Counted, Found).

test(a_topic_with_a_question_unasked_is_not_earned, true(Found == unchecked)) :-
    Trials = [trial(6, Question, [], right, []), trial(6, Question, [], unasked(given_up), [])],
    Question = question(play, [], w, 1),
    topic_result(6, Trials, Trials, Found).

% A move generator gives no board at all, and so is seen to lack White's step from 1 to 5.
test(beside_a_wrong_step_rule_3_needs_its_own_evidence,
     [ forall(member(Answers-Count, [["----/---/--/--w/---b"]-2, []-1])), true(Found == Count) ]) :-
    question(moves, "w---/---/--/---/---b", w, 1, Step),
    question(moves, "----/-w-/-b/---/---b", w, 1, Either),
    maplist(board_text, Boards, Answers),
    judged(asked(1, Step, any), boards([]), [], First),
    judged(asked(3, Either, any), boards(Boards), [], Second),
    counted_trials([First, Second], Counted, _),
    length(Counted, Found).

never_in_time(ask(_), answer(failure(timeout, ""), [], 1)).

test(a_function_is_given_up_after_three_time_outs, true(Left == 97)) :-
    questions(play, Questions),
    ask_questions(never_in_time, Questions, _, 100, Left).

test(a_long_letter_is_cut_to_45_lines_and_loses_no_word, true(Count-Faults == 45-60)) :-
    findall(Fault, ( between(1, 60, _), finding(crash, [], Fault) ), All),
    report_text([ name(a), faults(All), remarks([]), positions(1), score(0), max_score(11) ], Text),
    aggregate_all(count, sub_string(Text, _, _, _, "\n"), Count),
    aggregate_all(count, sub_string(Text, _, _, _, "FAULT"), Faults).

test(wilson, true(Bounds == [0.2366, 0.7634, 0.0, 0.2775])) :-
    Bounds = [A, B, C, D],
    wilson(5, 10, A, B),
    wilson(0, 10, C, D).

test(mcnemar, [forall(member(One-Other-Exact, [0-0-1, 6-0-(2/64), 2-8-(112/1024), 500-500-1]))]) :-
    mcnemar(One, Other, Chance),
    abs(Chance - Exact) < 1.0e-9.

:- end_tests(judging).

:- begin_tests(course, [setup(ask_few_questions), cleanup(ask_all_questions)]).

one_ply_less(Board, Side, Depth, Next) :-
    Less is max(1, Depth - 1),
    oska(Board, Side, Less, Next).

halts_as_black(Board, Side, Depth, Next) :-
    ( Side == b -> halt ; oska(Board, Side, Depth, Next) ).

loops_when_blocked(Board, Side, Depth, Next) :-
    (   oska_move(Board, Side, _)
    ->  oska(Board, Side, Depth, Next)
    ;   catch(( repeat, fail ), _, ( repeat, fail ))
    ).

runs_out_of_its_own_time(Board, Side, Depth, Next) :-
    (   Board = [_, _, _, _, _], Depth =:= 4
    ->  call_with_time_limit(0.001, ( repeat, fail ))
    ;   oska(Board, Side, Depth, Next)
    ).

loops(_, _, _, _) :- repeat, fail.

closes_its_output(Board, Side, Depth, Next) :-
    told,
    oska(Board, Side, Depth, Next).

flat(_, _, 0).

fails_in_a_crowd(Board, Side, Next) :-
    append(Board, Cells),
    exclude(==(0), Cells, Pieces),
    \+ ( length(Cells, 16), length(Pieces, Count), Count > 10 ),
    move(Board, Side, Move, Next), Move \== pass.

test(crowded_boards_are_asked_of_a_lone_move_generator,
     [setup(ask_all_questions), cleanup(ask_few_questions), true(Player == none)]) :-
    oska_check(fails_in_a_crowd, [require(movegen), movegen_name(fails_in_a_crowd)], Report),
    option(faults([Fault|_]), Report),
    option(count(Count), Fault),
    Count > 10,
    option(files(Files), Report),
    option(player(Player), Files, none).

test(a_loaded_predicate_is_marked_with_the_points_given,
     [setup(ask_all_questions), cleanup(ask_few_questions), true(Score-Topic == 9.3-'rule 9')]) :-
    oska_check(one_ply_less, [points(['rule 9'-4, running-1.1, interface-1.2])], Report),
    option(score(Score), Report),
    option(faults([Fault, _]), Report),
    option(topic(Topic), Fault),
    garbage_collect_atoms.              % Watching the program must leave Prolog sound.

test(a_file_in_cilog_beside_our_own_oska, true(Score-Kinds == 11-[])) :-
    edited([ ':-'-'<-', 'Board, Side, After).\nturn'-'Board, Side, After) & Side \\= nobody.\nturn',
             'other(b, w).'-'other(b, w).\noska_other(w, \c
              b).\nnumber(0).\nnumber(s(N)) <- number(N) & ~ N = a.' ],
           File),
    oska_check(File, [], Report),
    option(score(Score), Report),
    kinds(remarks, Report, Kinds).

test(a_file_is_read_again_and_its_goals_are_run, true(Kinds == ['runs-on-load', 'wrong-name'])) :-
    saved(":- initialization(assertz(ready)).\n:- halt.\nmy_oska(_, _, _, _) :- ready, fail.",
          File),
    oska_check(File, [require(player)], Report),
    kinds(faults, Report, All),
    subtract(All, ['needless-pass'], Kinds),
    \+ current_predicate(user:my_oska/4).

test(two_versions_may_have_one_module_name_and_are_read_afresh,
     [condition(current_prolog_flag(threads, true)), true(Counts == [0, 2, 2, 0])]) :-
    Forfeits = ":- module(oska, [oska/4]).\noska(Board, _, _, Board).",
    edited(['other(b, w).'-'other(b, w) :- oska:own.\nown.'], Plain),
    format(string(Plays), ":- module(oska, [oska/4]).~n:- include(~q).", [Plain]),
    maplist(saved, [Plays, Forfeits], [One, Other]),
    maplist(forfeits, [One, Other], Before),
    maplist(overwritten, [Forfeits, Plays], [One, Other]),
    maplist(forfeits, [One, Other], After),
    append(Before, After, Counts).

forfeits(File, Count) :-
    oska_match([File, random], [games(2), depth(1)], Standings),
    once(( member(Row, Standings), option(name(File), Row) )),
    option(forfeits(Count), Row).

test(an_error_in_a_file_is_a_crash, true(Kinds == [crash])) :-
    saved("oska(_, _, _, Next) :- Next is foo.", File),
    oska_check(File, [], Report),
    kinds(faults, Report, Kinds).

test(halt_ends_nothing, true(Kinds == [exits])) :-
    oska_check(halts_as_black, [], Report),
    kinds(faults, Report, Kinds).

test(a_loop_is_stopped_even_if_it_catches_that,
     [condition(current_prolog_flag(threads, true)), true(Kinds == [timeout])]) :-
    oska_check(loops_when_blocked, [timeout(0.2)], Report),
    kinds(faults, Report, Kinds).

test(its_own_time_limit_is_a_crash,
     [condition(current_prolog_flag(threads, true)), true(Kinds == [crash])]) :-
    oska_check(runs_out_of_its_own_time, [], Report),
    kinds(faults, Report, Kinds).

test(a_time_limit_round_the_check_stops_it,
     [condition(current_prolog_flag(threads, true)), throws(time_limit_exceeded)]) :-
    call_with_time_limit(0.3, oska_check(loops, [timeout(99)], _)).

test(a_stray_told_does_no_harm, true(Score == 11)) :-
    oska_check(closes_its_output, [], Report),
    option(score(Score), Report).

test(a_rating_ranks_and_compares, true(Names-Better == [perfect, 'evaluator(flat)']-true)) :-
    oska_rate([evaluator(flat), perfect], [depth(1)], [First, Second]),
    option(score(1.0), First),
    maplist([Rating, Name]>>option(name(Name), Rating), [First, Second], Names),
    option(against_next(Comparison), First),
    option(better(Better), Comparison).

test(a_match, true(Name-Points-Forfeits == 'engine:1'-4.0-4)) :-
    oska_match([halts_everywhere, engine:1], [games(4)], [Winner, Loser]),
    option(name(Name), Winner),
    option(points(Points), Winner),
    option(forfeits(Forfeits), Loser).

test(a_player_of_this_module_may_have_its_own_depth, true(Names == [engine, 'one_ply_less:2'])) :-
    oska_match([one_ply_less:2, engine], [games(2)], Standings),
    with_output_to(string(_), oska_match(one_ply_less:2, random)),
    findall(Name, member([name(Name)|_], Standings), All),
    sort(All, Names).

halts_everywhere(_, _, _, _) :- halt.

test(refusals,
     [ forall(member(Goal, [ oska_check(nowhere), oska_check(oska/4), oska_match(engine, random, _),
                                       oska_check(oska, [size(4)]),
                                       oska_check(oska, [points([2-1])]),
                                       oska_rate(flat), oska_rate([]),
                                       oska_rate(evaluator(nothing)), oska_rate(engine, [size(7)]),
                                       oska_match([engine], [games(3)], _),
                                       oska_match([perfect], [size(5)], _) ])),
                 true(atom(Message)) ]) :-
    catch(Goal, error(_, context(_, Message)), true).

:- end_tests(course).
