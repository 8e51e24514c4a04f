:- module(oska_host, []).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).

/** <module> Put one Prolog submission behind the line protocol

It runs in a process of its own, which holds none of library(oska). The
arguments, notes and failures are those of python_host.py. A move generator
is looked for only if it has a name.
*/

:- public main/0, starting/1.
:- dynamic loading/2, running/1, offers/2, replies/1.
:- multifile user:message_hook/3, user:term_expansion/2.

user:message_hook(Message, Level, Lines) :-
    loading(_, _),
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    (   running(Statement), cause(Message, Level, Text, Cause)
    ->  send('!runs-on-load ~w was skipped: ~w', [Statement, Cause])
    ;   Level == error,
        send('!load-error ~w', [Text])
    ).

cause(goal_failed(_, _), warning, _, 'it failed').
cause(initialization_failure(_, _), warning, _, 'it failed').
cause(init_goal(failed, _, _), _, _, 'it failed').
cause(Message, error, Text, Text) :-
    Message \= error(syntax_error(_), _).

% Say which of the student's goals is about to run, or skip it if it stopped an earlier start.
user:term_expansion(Term, Expanded) :-
    loading(Folder, Skip),
    source_location(File, Line),
    sub_atom(File, 0, _, _, Folder),
    ( retract(running(_)) -> send('!at', []) ; true ),
    ( Term = (:- Goal) ; Term = (?- Goal) ),
    callable(Goal),
    \+ declaration(Goal),
    file_base_name(File, Name),
    format(atom(Place), '~w, line ~d', [Name, Line]),
    copy_term(Goal, Shown),
    numbervars(Shown, 0, _, [singletons(true)]),
    format(atom(Statement), '~w: `~W`',
           [Place, Shown, [quoted(true), numbervars(true), max_depth(6)]]),
    (   memberchk(Place, Skip)
    ->  Expanded = []
    ;   Goal = initialization(Later)
    ->  Expanded = (:- initialization((oska_host:starting(Statement), Later)))
    ;   starting(Statement),
        fail
    ).

declaration(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [module, use_module, reexport, ensure_loaded, consult, '[|]', include, dynamic,
                     discontiguous, table, op, set_prolog_flag, if, else, elif, endif]).

%!  starting(+Statement) is det.
%
%   Tell the checker which top-level goal runs next.

starting(Statement) :-
    retractall(running(_)),
    assertz(running(Statement)),
    send('!at ~w', [Statement]).

%!  main is det.
%
%   Load the submission, and answer requests until there are no more.

main :-
    current_prolog_flag(argv, [File, Player, Near, MovesFile, Movegen, NearMovegen, _|Skip]),
    set_prolog_flag(argv, [swipl]),
    current_input(Requests),
    current_output(Replies),
    set_stream(Replies, encoding(utf8)),
    assertz(replies(Replies)),
    prompt(_, ''),
    open_string('', NoKeyboard),
    set_stream(NoKeyboard, alias(user_input)),
    set_input(NoKeyboard),
    load(File, Skip),
    offer(play, File, [Player, Near], 4),
    (   Movegen == ''
    ->  true
    ;   ( defined(File, Movegen, 3, _) -> true ; load(MovesFile, Skip) ),
        offer(moves, MovesFile, [Movegen, NearMovegen], 3)
    ),
    ( current_module(oska_position) -> send('!uses-our-library', []) ; true ),
    send(ready, []),
    serve(Requests).

load(File, Skip) :-
    file_directory_name(File, Folder),
    assertz(loading(Folder, Skip)),
    captured(catch(load_files(user:File, [if(not_loaded)]), Error, print_message(error, Error)),
             Printed),
    retractall(loading(_, _)),
    retractall(running(_)),
    send('!at', []),
    ( Printed == '' -> true ; send('!prints', []) ).

offer(Request, File, [Wanted|Near], Arity) :-
    (   member(Name, [Wanted|Near]),
        defined(File, Name, Arity, Module)
    ->  assertz(offers(Request, Module:Name)),
        functor(Head, Name, Arity),
        file_directory_name(File, Folder),
        (   predicate_property(Module:Head, file(Source)), sub_atom(Source, 0, _, _, Folder)
        ->  true
        ;   Source = File
        ),
        send('!offers ~w ~w ~w', [Request, Name, Source]),
        ( Name == Wanted -> true ; send('!wrong-name ~w should be ~w', [Name, Wanted]) )
    ;   true
    ).

defined(File, Name, Arity, Module) :-
    ( Module = user ; source_file_property(File, module(Module)) ),
    current_predicate(Module:Name/Arity).

:- meta_predicate captured(0, -).

captured(Goal, Printed) :-
    with_output_to(atom(Printed),
                   ( current_output(Out), set_stream(Out, alias(user_output)), ignore(Goal) )).

serve(Requests) :-
    read_string(Requests, '\n', '', _, Line),
    (   atomic_list_concat([Request, Text, Side|More], ' ', Line)
    ->  maplist(atom_number, More, Depth),
        atomic_list_concat(Rows, /, Text),
        maplist(row_cells, Rows, Board),
        offers(Request, Function),
        catch(answer(Depth, Function, Board, Side), Error, crashed(Error)),
        serve(Requests)
    ;   true
    ).

answer([Depth], Player, Board, Side) :-
    captured(findall(Next, once(call(Player, Board, Side, Depth, Next)), Found), Printed),
    ( Found == [[]] -> reply([], Printed) ; reply(Found, Printed) ).
% A generator gives a list of boards, or one board at a time on backtracking.
answer([], Movegen, Board, Side) :-
    captured(findall(Next, limit(500, generated(Movegen, Board, Side, Next)), Found), Printed),
    ( Found = [Boards], board_list(Boards) -> reply(Boards, Printed) ; reply(Found, Printed) ).

generated(Movegen, Board, Side, Next) :-
    call(Movegen, Board, Side, Next),
    ( board_list(Next) -> ! ; true ).

board_list(Term) :-
    ( Term == [] -> true ; subsumes_term([[[_|_]|_]|_], Term) ).

reply(Boards, Printed) :-
    (   ( Boards == [] ; Boards = [Unbound], var(Unbound) ),
        printed_board(Printed, Text)
    ->  send('!printed-answer', []),
        send('~w', [Text])
    ;   ( Printed == '' -> true ; send('!prints', []) ),
        (   maplist(result_text, Boards, Texts)
        ->  atomic_list_concat(Texts, ' ', Line),
            send('~w', [Line])
        ;   ( Boards = [Shown] -> true ; Shown = Boards ),
            send('?malformed ~W', [Shown, [quoted(true), max_depth(20)]])
        )
    ).

result_text(Board, Text) :-
    (   board_text(Board, Text)
    ->  true
    ;   loose_text(Board, Text),
        send('!wrong-result ~q is not a list of lists of w, b and 0', [Board])
    ).

% From SWI-Prolog 10, halt/1 throws.
crashed(Error) :-
    (   Error = unwind(halt(Status))
    ->  send('?exits it called halt(~w)', [Status])
    ;   Error = error(resource_error(_), _)
    ->  send('?memory a stack overflowed, as in an endless recursion', [])
    ;   ( Error = error(Formal, _) -> true ; Formal = Error ),
        send('?crash ~W', [Formal, [quoted(true), max_depth(8)]])
    ).

row_cells(Row, Cells) :-
    atom_chars(Row, Chars),
    maplist(char_cell, Chars, Cells).

char_cell(w, w).
char_cell(b, b).
char_cell(-, 0).

board_text(Board, Text) :-
    ground(Board),
    is_list(Board),
    maplist(cells_row, Board, Rows),
    atomic_list_concat(Rows, /, Text).

cells_row(Cells, Row) :-
    is_list(Cells),
    maplist(char_cell, Chars, Cells),
    atom_chars(Row, Chars).

% Rows as atoms or strings, or dashes for empty squares.
loose_text(Board, Text) :-
    ground(Board),
    is_list(Board),
    maplist(loose_row, Board, Rows),
    atomic_list_concat(Rows, /, Text).

loose_row(Loose, Row) :-
    format(atom(Written), '~w', [Loose]),
    atom_chars(Written, Chars),
    findall(Char, ( member(C, Chars), memberchk(C-Char, [w-w, b-b, '0'-(-), (-)-(-)]) ), Kept),
    Kept = [_, _|_],
    atom_chars(Row, Kept).

printed_board(Printed, Text) :-
    split_string(Printed, '\n', ' .', Lines),
    member(Line, Lines),
    once(sub_atom(Line, Start, _, _, '[[')),
    sub_atom(Line, Start, _, 0, Written),
    catch(term_to_atom(Board, Written), _, fail),
    board_text(Board, Text).

send(Format, Arguments) :-
    format(string(Text), Format, Arguments),
    split_string(Text, '\n', ' \t\r', Lines),
    atomic_list_concat(Lines, ' ', Line),
    replies(Replies),
    format(Replies, '~w~n', [Line]),
    flush_output(Replies).
