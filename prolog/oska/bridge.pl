:- module(oska_bridge, []).
:- use_module(library(apply), [maplist/3]).
:- use_module('../oska').
:- use_module(dispatch).
:- use_module(engine/answers).
:- use_module(engine/budget).
:- use_module(engine/position).
:- use_module(engine/switch).
:- use_module(input/options).
:- use_module(input/refusal).
:- use_module(logic/board).
:- use_module(logic/evaluate, [feature/4]).
:- use_module(text, [ending_words/3]).
:- autoload('course/requests', [course_reply/2]).
:- autoload(evaluator_file, [file_value/4, load_evaluator/1]).
:- autoload('solver/solutions', [perfect_values/4, solution/4]).
:- autoload('solver/solutions', [strategy_covers/2]).
:- autoload('why/legal', [verdict_on_move/5]).
:- autoload(tree, [game_tree/3]).
:- autoload('trees/text', [move_name/3, row_text/3, tree_rows/4]).
:- autoload('trees/homework', [random_tree/2, sheet_rows/6]).

/** <module> The fixed requests that Python may make

Python has checked every board and side. A reply holds only lists, numbers and
strings, so that its Prolog text is also JSON. Long work yields to Python, with
a term ask(Question, Answer), and goes on when Python resumes it.
*/

:- public answer/3, python_value/3.

%!  answer(+Request, -Status, -Reply) is det.
%
%   Reply answers Request. Status is `ok`, `over` for a finished
%   game, or `input`, `limit` or `failure` for an error whose message is Reply.

answer(Request, Status, Reply) :-
    watch_with(check_in),
    catch((   reply(Request, Reply)
          ->  Status = ok
          ;   Status = over, Reply = ''
          ),
          Error,
          error_reply(Error, Status, Reply)).

check_in(Nodes) :-
    engine_yield(ask(Nodes, _)).

% The evaluator that stands for a Python function.
python_value(Board, Side, Value) :-
    board_rows(Board, Rows),
    atom_string(Side, Text),
    engine_yield(ask([Rows, Text], Value)).

% Our own refusals leave the first argument of their context unbound.
error_reply(Error, Status, Message) :-
    (   Error = error(Formal, context(Where, Words)), var(Where), atom(Words)
    ->  Message = Words,
        (   memberchk(Formal, [resource_error(time), resource_error(memory), permission_error(_, usual_game, _)])
        ->  Status = limit
        ;   Formal = existence_error(oska_library, _)
        ->  Status = failure
        ;   Status = input
        )
    ;   Error = error(resource_error(_), _)
    ->  Status = limit,
        Message = 'Prolog ran out of memory'
    ;   Status = failure,
        error_words(Error, Message)
    ).

reply(start(Size), Rows) :-
    oska_start(Size, Board),
    board_rows(Board, Rows).
reply(oska(Board, Side, Depth), Rows) :-
    (   engine_on
    ->  best_board(Board, Side, Depth, Next)
    ;   oska_search(Board, Side, [depth(Depth)], [board(Next)|_])
    ),
    board_rows(Next, Rows).
reply(moves(Board, Side), Pairs) :-
    answerer(Part),
    moves_by(Part, Board, Side, Moves),
    maplist(shown_pair, Moves, Pairs).
reply(outcome(Board), Fields) :-
    answerer(Part),
    ending_by(Part, Board, Ending),
    plain(Ending, Fields).
reply(ending_words(Outcome, Reason), Words) :-
    ending_words(Outcome, Reason, Words).
reply(value(Board, Side), Value) :-
    answerer(Part),
    value_by(Part, Board, Side, Value).
reply(answers_by(Part, Board, Side, Depth), [Fields, Pairs, Value, Found]) :-
    ending_by(Part, Board, Ending),
    plain(Ending, Fields),
    moves_by(Part, Board, Side, Moves),
    maplist(shown_pair, Moves, Pairs),
    value_by(Part, Board, Side, Value),
    findall([Best, Line, Rows],
            ( lines_by(Part, line, Board, Side, [depth(Depth)], found([Best-line(Played, Next)], _, _)),
              maplist(move_text, Played, Line),
              board_rows(Next, Rows) ),
            Found).
reply(why(Board, Side, Move), Lines) :-
    verdict_on_move(Board, Side, Move, _, Lines).
reply(usual_rules(Purpose), []) :-
    must_be_usual_rules(Purpose).
reply(explain(Board, Side), Reply) :-
    oska_explain(Board, Side, Terms),
    maplist(term_fields, Terms, Reply).
reply(load_evaluator(File), []) :-
    load_evaluator(File).
reply(perft(Board, Side, Depth), Counts) :-
    answerer(Part),
    perft_by(Part, Board, Side, Depth, Pairs),
    maplist(number_pair, Pairs, Counts).
reply(search(Board, Side, Options), [Fields]) :-
    oska_search(Board, Side, Options, Result),
    result_fields(Result, Fields).
reply(analyse(Board, Side, Options), Analysis) :-
    oska_analyse(Board, Side, Options, Results),
    maplist(result_fields, Results, Analysis).
reply(solve(Board, Side, Options), [Pairs|Fields]) :-
    must_be_options([distance, time, memory, library, threads], Options),
    must_be_usual_rules('perfect play'),
    solution(Board, Side, Options, solution(Result, Plies, Best, Source)),
    maplist(shown_pair, Best, Pairs),
    plain([Result, Plies, Source], Fields).
reply(solve_moves(Board, Side, Options), Pairs) :-
    must_be_usual_rules('perfect play'),
    perfect_values(Board, Side, Options, Values),
    maplist(number_pair, Values, Pairs).
reply(strategy(Board, Side), Text) :-
    board_position(Board, Side, Position),
    strategy_covers(Position, Cover),
    atom_string(Cover, Text).
reply(course(Request), Reply) :-
    course_reply(Request, Reply).
reply(random_tree(Seed), Tree) :-
    random_tree(Seed, Tree).
reply(tree(Game, Options, Sheet), Reply) :-
    game_tree(Game, Options, Result),
    Result = [value(_), line(Moves), evaluated(Evaluated), minimax_evaluated(All), tree(_)],
    maplist(move_name(Game), Moves, Line),
    (   Sheet == none
    ->  tree_rows(Game, Result, Rows, Summary)
    ;   sheet_rows(Sheet, Game, Options, Result, Rows, Summary)
    ),
    maplist(row_fields(Game), Rows, Nodes),
    plain([Line, Evaluated, All, Summary, Nodes], Reply).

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

term_fields(term(Name, Side, Count, Weight, Value), Fields) :-
    feature(Name, _, _, Meaning),
    plain([Name, Side, Count, Weight, Value, Meaning], Fields).

result_fields([board(Board), move(_), value(Value), line(Moves), depth(Depth), nodes(Nodes)],
              [Rows, Value, Line, Depth, Nodes]) :-
    board_rows(Board, Rows),
    maplist(move_text, Moves, Line).

shown_pair(Move-Board, [Text, Rows]) :-
    move_text(Move, Text),
    board_rows(Board, Rows).

number_pair(Move-Number, [Text, Number]) :-
    move_text(Move, Text).

% A row comes out as a string such as "w00b".
board_rows(Board, Rows) :-
    maplist(atomics_to_string, Board, Rows).

% Anything but a list or a finite number becomes a string.
plain(Term, Plain) :-
    (   is_list(Term)
    ->  maplist(plain, Term, Plain)
    ;   number(Term), abs(Term) < inf
    ->  Plain = Term
    ;   format(string(Plain), '~w', [Term])
    ).
