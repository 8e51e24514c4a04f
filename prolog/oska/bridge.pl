:- module(oska_bridge, []).
:- use_module(library(apply), [maplist/3]).
:- use_module('../oska').
:- use_module(arguments).
:- use_module(board).
:- use_module(budget).
:- use_module(rules).
:- autoload(judge, [disputed/3]).
:- autoload(perft, [perft/3]).
:- autoload(solve, [perfect_value/4, with_solver/4]).
:- autoload(tree, [game_tree/3]).
:- autoload(tree_text, [move_name/3, tree_rows/4]).

/** <module> The fixed operations that Python may ask for

A reply holds only lists, numbers and strings, so that its Prolog text is
also JSON.
*/

:- public answer/2, embed/1.

%!  embed(+Predicate) is det.
%
%   Long work in this thread gives its node count to the foreign
%   user:Predicate/1, and stops if that fails. Garbage is collected without
%   a thread of its own, which a forked process would lack.

embed(Predicate) :-
    set_prolog_gc_thread(false),
    watch_with(check_in(Predicate)).

check_in(Predicate, Nodes) :-
    (   call(user:Predicate, Nodes)
    ->  true
    ;   throw(cancelled)
    ).

%!  answer(+Request, -Json) is det.
%
%   Json is the string of [Status, Reply]. Status is "ok", "over" for a
%   finished game, or the kind of an error whose message is Reply.

answer(Request, Json) :-
    catch(( reply(Request, Reply) -> Status = ok ; Status = over, Reply = [] ),
          Error,
          error_reply(Error, Status, Reply)),
    strings([Status, Reply], Answer),
    format(string(Json), '~q', [Answer]).

strings(Term, Plain) :-
    (   is_list(Term)
    ->  maplist(strings, Term, Plain)
    ;   ( string(Term) ; number(Term), abs(Term) < inf )
    ->  Plain = Term
    ;   format(string(Plain), '~w', [Term])
    ).

error_reply(error(Formal, context(_, Message)), Status, Message) :-
    atom(Message),
    (   Formal = resource_error(_)
    ->  Status = limit
    ;   Formal = domain_error(_, _),
        Status = input
    ),
    !.
error_reply(error(resource_error(_), _), limit, 'Prolog ran out of memory') :-
    !.
error_reply(Error, failure, Message) :-
    format(atom(Message), '~W', [Error, [max_depth(8)]]).

reply(start(Size), Rows) :-
    oska_start(Size, Board),
    board_rows(Board, Rows).
reply(oska(Board, Side, Depth), Rows) :-
    oska(Board, Side, Depth, Next),
    board_rows(Next, Rows).
reply(moves(Board, Side), Moves) :-
    checked_position(Board, Side, Position),
    findall([Text, Rows],
            ( move(Position, Move, Next),
              position_move_text(Position, Move, Text),
              position_board(Next, After),
              board_rows(After, Rows)
            ),
            Moves).
reply(outcome(Board), Outcome) :-
    (   oska_outcome(Board, Outcome)
    ->  true
    ;   Outcome = []
    ).
reply(value(Board, Side), Value) :-
    oska_value(Board, Side, Value).
reply(perft(Board, Side, Depth), Counts) :-
    checked_position(Board, Side, Position),
    perft(Position, Depth, Pairs),
    maplist(labelled(Position), Pairs, Counts).
reply(search(Board, Side, Options), Fields) :-
    oska_search(Board, Side, Options, Result),
    result_fields(Result, Fields).
reply(analyse(Board, Side, Options), Analysis) :-
    oska_analyse(Board, Side, Options, Results),
    maplist(result_fields, Results, Analysis).
reply(solve(Board, Side, Options), [Result, Plies, Best]) :-
    oska_solve(Board, Side, Options, [result(Result), plies(Plies), best(Boards)]),
    maplist(board_rows, Boards, Best).
reply(solve_moves(Board, Side, Options), Values) :-
    checked_position(Board, Side, Position),
    with_solver(Position, Options, Solver,
                findall([Text, Value],
                        ( move(Position, Move, Next),
                          position_move_text(Position, Move, Text),
                          perfect_value(Solver, true, Next, Reply),
                          Value is sign(Reply) - Reply
                        ),
                        Values)).
reply(disputed(Board, Side, Depth), Topics) :-
    checked_position(Board, Side, Position),
    disputed(Position, Depth, Topics).
reply(tree(Game, Options), [Line, Evaluated, All, Summary, Nodes]) :-
    game_tree(Game, Options, Result),
    Result = [value(_), line(Moves), evaluated(Evaluated), minimax_evaluated(All), tree(_)],
    maplist(move_name(Game), Moves, Line),
    tree_rows(Game, Result, Rows, Summary),
    maplist(row_fields, Rows, Nodes).

row_fields(row(Depth, Name, Chosen, Tree, Label, Text), [Depth, Name, Chosen, Label, Text|Fields]) :-
    (   Tree = node(Turn, Value, window(Alpha-Beta, _), _)
    ->  Fields = [Turn, Value, Alpha, Beta]
    ;   ( Tree = node(Turn, Value, _, _) ; Tree = leaf(Turn, Value) )
    ->  Fields = [Turn, Value]
    ;   Fields = []
    ).

result_fields([board(Board), move(_), value(Value), line(Moves), depth(Depth), nodes(Nodes)],
              [Rows, Value, Line, Depth, Nodes]) :-
    board_rows(Board, Rows),
    maplist(move_text, Moves, Line).

labelled(Position, Move-Number, [Text, Number]) :-
    position_move_text(Position, Move, Text).

position_move_text(Position, Move, Text) :-
    numbered_move(Position, Move, Numbered),
    move_text(Numbered, Text).

board_rows(Board, Rows) :-
    maplist(row_text, Board, Rows).

row_text(Cells, Text) :-
    maplist(cell_char, Cells, Chars),
    string_chars(Text, Chars).

cell_char(w, w).
cell_char(b, b).
cell_char(0, -).
