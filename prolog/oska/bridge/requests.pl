:- module(oska_bridge, []).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../../oska').
:- use_module('../engine/budget').
:- use_module('../engine/edits').
:- use_module('../engine/dispatch').
:- use_module('../input/refusal').
:- use_module('../logic/board').
:- use_module('../logic/evaluate', [feature/4]).
:- use_module('../lecture/text').
:- use_module(encoding).
:- autoload('../engine/solver/solutions', [is_stored/3, perfect_values/4, strategy_covers/3]).
:- autoload('../tree', [game_tree/3]).
:- autoload('../lecture/trees/homework', [random_tree/2, sheet_rows/7]).
:- autoload('../lecture/trees/rows', [move_name/3, row_text/3, tree_rows/4]).
:- autoload('../lecture/why/searches', [print_terms/3]).
:- autoload(judging, [course_reply/2]).
:- autoload(user_files, [file_value/3, load_evaluator/1, source_facts/2]).

/** <module> The fixed requests that Python may make

Where there is a public predicate for a request, the request calls it. Long work
yields to Python with a term ask(Question, Answer), and goes on when Python
resumes it.
*/

:- public answer/2, python_value/3.

%!  answer(+Request, -Text) is det.
%
%   Text is the encoded reply to Request. Only an error is an object. It has a
%   message/1, and error/1 holds `over`, `input`, `limit` or `failure`.

answer(Request, Text) :-
    watch_with(pause, 0.02),            % so that Ctrl-C and a fork seem not to wait
    catch(( ( reply(Request, Reply) -> true ; no_reply(Request, Reply) ), encoded(Reply, Text) ),
          Error,
          ( error_reply(Error, Status, Words), encoded([error(Status), message(Words)], Text) )).

pause(Nodes) :-
    engine_yield(ask(Nodes, _)).

% The evaluator that stands for a Python function.
python_value(Board, Side, Value) :-
    board_text(Board, Rows),
    encoded([Rows, Side], Question),
    engine_yield(ask(Question, Value)).

% A finished game is the only good reason for a request to fail.
no_reply(Request, [error(Status), message(Words)]) :-
    (   compound(Request), arg(1, Request, Board), catch(oska_outcome(Board, _), error(_, _), fail)
    ->  Status = over,
        Words = "the game is over, so there is no move to make"
    ;   functor(Request, Name, _),
        Status = failure,
        format(string(Words), 'Prolog found no answer to the request ~w', [Name])
    ).

error_reply(Error, Status, Words) :-
    (   refusal(Error, Formal, Message), Message \== ''
    ->  atom_string(Message, Words),
        (   memberchk(Formal,
                      [resource_error(time), resource_error(memory),
                       permission_error(_, usual_game, _)])
        ->  Status = limit
        ;   memberchk(Formal,
                      [existence_error(oska_library, _), permission_error(_, edited_game, _)])
        ->  Status = failure
        ;   Status = input
        )
    ;   Error = error(resource_error(_), _)
    ->  Status = limit,
        Words = "Prolog ran out of memory"
    ;   Status = failure,
        error_words(Error, Words)
    ).

reply(oska(Board, Side, Depth), boards([Next])) :-
    oska(Board, Side, Depth, Next).
reply(start(Size), boards([Board])) :-
    oska_start(Size, Board).
reply(moves(Board, Side), boards(Boards)) :-
    findall(Next, oska_move(Board, Side, Next), Boards).
reply(legal_moves(Board, Side), Pairs) :-
    findall(Pair, ( oska_move(Board, Side, Move, Next), shown_pair(Move-Next, Pair) ), Pairs).
reply(outcome(Board), Ending) :-
    ( oska_outcome(Board, Outcome, Reason) -> Ending = [Outcome, Reason] ; Ending = none ).
reply(ending_words(Outcome, Reason), Words) :-
    ending_words(Outcome, Reason, Words).
reply(value(Board, Side), Value) :-
    oska_value(Board, Side, Value).
reply(explain(Board, Side), Rows) :-
    oska_explain(Board, Side, Terms),
    findall([Name, Owner, Count, Weight, Value, Meaning],
            ( member(term(Name, Owner, Count, Weight, Value), Terms),
              feature(Name, _, _, Meaning) ),
            Rows).
reply(why(Board, Side, Move), Text) :-
    with_output_to(string(Text), ignore(oska_why(Board, Side, Move))).
reply(search(Board, Side, Options), [Fields]) :-
    oska_search(Board, Side, Options, Result),
    result_fields(Result, Fields).
reply(analyse(Board, Side, Options), Analysis) :-
    oska_analyse(Board, Side, Options, Results),
    maplist(result_fields, Results, Analysis).
reply(solve(Board, Side, Options), [Pairs, Result, Plies, Stored]) :-
    oska_solve(Board, Side, Options, [result(Result), plies(Plies), best(Boards)]),
    findall(Pair,
            ( member(Next, Boards),
              oska_move(Board, Side, Move, Next),
              shown_pair(Move-Next, Pair) ),
            Pairs),
    ( is_stored(Board, Side, Options) -> Stored = true ; Stored = false ).
reply(engine_is_off, Off) :-
    ( engine_is_off -> Off = true ; Off = false ).
reply(on_logic(Request), Reply) :-
    on_logic(reply(Request, Reply)).
% No public predicate gives the answers below.
reply(usual_rules(Purpose), none) :-
    must_be_usual_rules(Purpose).
reply(load_evaluator(File), none) :-
    load_evaluator(File).
reply(source_facts(File), Facts) :-
    source_facts(File, Facts).
reply(drawing(Board), Lines) :-
    board_lines(Board, Lines).
reply(drawings(Titles, Boards), Lines) :-
    pairs_keys_values(Drawings, Titles, Boards),
    side_by_side(Drawings, Lines).
reply(terms_table(Board, Side), Text) :-
    with_output_to(string(Text), print_terms(Board, Side, Side)).
reply(perft(Board, Side, Depth), Pairs) :-
    sequence_counts(Board, Side, Depth, Counts),
    maplist(number_pair, Counts, Pairs).
reply(solve_moves(Board, Side, Options), Pairs) :-
    must_be_usual_rules('perfect play'),
    perfect_values(Board, Side, Options, Values),
    maplist(number_pair, Values, Pairs).
reply(strategy(Board, Side), Cover) :-
    strategy_covers(Board, Side, Cover).
reply(course(Request), Reply) :-
    course_reply(Request, Reply).
reply(random_tree(Seed), Tree) :-
    random_tree(Seed, Tree).
reply(tree(Game, Options, Sheet), [Line, Evaluated, All, Summary, Nodes]) :-
    game_tree(Game, Options, Result),
    Result = [value(_), line(Moves), evaluated(Evaluated), minimax_evaluated(All), tree(_)],
    maplist(move_name(Game), Moves, Line),
    (   Sheet == none
    ->  tree_rows(Game, Result, Rows, Summary)
    ;   game_tree(Game, [algorithm(minimax)|Options], Whole),
        sheet_rows(Sheet, Game, Options, Whole, Result, Rows, Summary)
    ),
    maplist(row_fields(Game), Rows, Nodes).

row_fields(Game, Row, [Depth, Chosen, Name, Move, Label, Text|Fields]) :-
    Row = row(Depth, Name, Move, Chosen, Tree, Label, _),
    row_text(Game, Row, Text),
    (   Tree = node(Turn, Value, window(Alpha-Beta, _), _)
    ->  Fields = [Turn, Value, Alpha, Beta]
    ;   ( Tree = node(Turn, Value, _, _) ; Tree = leaf(Turn, Value) )
    ->  Fields = [Turn, Value]
    ;   Tree = unsearched(Turn)
    ->  Fields = [Turn]
    ;   Fields = []
    ).

result_fields([board(Board), move(_), value(Value), line(Moves), depth(Depth), nodes(Nodes)],
              [Text, Value, Line, Depth, Nodes]) :-
    board_text(Board, Text),
    maplist(move_text, Moves, Line).

shown_pair(Move-Board, Name-Text) :-
    move_text(Move, Name),
    board_text(Board, Text).

number_pair(Move-Number, Text-Number) :-
    move_text(Move, Text).
