:- module(oska_host, []).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> Put one Prolog submission behind the line protocol

It runs in a process of its own, which holds none of library(oska). The
arguments, notes and failures are those of python_host.py, for a player alone.
*/

:- public main/0.
:- dynamic loading/1, load_error/1.
:- multifile user:message_hook/3, user:term_expansion/2.

user:message_hook(_, error, Lines) :-
    loading(_),
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    assertz(load_error(Text)).

user:term_expansion(Directive, []) :-
    loading(lenient),
    ( Directive = (:- Goal) ; Directive = (?- Goal) ),
    callable(Goal),
    functor(Goal, Name, _),
    \+ memberchk(Name, [module, use_module, ensure_loaded, consult, '[|]', include, dynamic,
                        discontiguous, table, op, set_prolog_flag, if, else, elif, endif]).

main :-
    current_prolog_flag(argv, [File, Wanted, Nearest, Mode]),
    set_prolog_flag(argv, [swipl]),
    current_input(Requests),
    current_output(Replies),
    prompt(_, ''),
    open_string('', NoKeyboard),
    set_stream(NoKeyboard, alias(user_input)),
    set_input(NoKeyboard),
    load(File, Mode, Replies),
    (   member(Name, [Wanted, Nearest]),
        ( Module = user ; source_file_property(File, module(Module)) ),
        current_predicate(Module:Name/4)
    ->  send(Replies, '!offers play ~w', [Name]),
        ( Name == Wanted -> true ; send(Replies, '!wrong-name ~w should be ~w', [Name, Wanted]) )
    ;   true
    ),
    send(Replies, ready, []),
    serve(Requests, Replies, Module:Name).

load(File, Mode, Replies) :-
    assertz(loading(Mode)),
    captured(catch(load_files(user:File, []), Error, print_message(error, Error)), Printed),
    retractall(loading(_)),
    forall(once(load_error(Text)), send(Replies, '!load-error ~w', [Text])),
    ( Printed == '' -> true ; send(Replies, '!prints', []) ).

:- meta_predicate captured(0, -).

captured(Goal, Printed) :-
    with_output_to(atom(Printed),
                   ( current_output(Out), set_stream(Out, alias(user_output)), ignore(Goal) )).

serve(Requests, Replies, Player) :-
    read_string(Requests, '\n', '', _, Line),
    (   atomic_list_concat([play, Text, Side, DepthText], ' ', Line)
    ->  atom_number(DepthText, Depth),
        atomic_list_concat(Rows, /, Text),
        maplist(row_cells, Rows, Board),
        catch(answer(Player, Board, Side, Depth, Replies), Error, crashed(Error, Replies)),
        serve(Requests, Replies, Player)
    ;   true
    ).

answer(Player, Board, Side, Depth, Replies) :-
    captured(( call(Player, Board, Side, Depth, Next), Succeeded = true ), Printed),
    (   var(Next), printed_board(Printed, Text)
    ->  send(Replies, '!printed-answer', []),
        send(Replies, '~w', [Text])
    ;   ( Printed == '' -> true ; send(Replies, '!prints', []) ),
        (   ( var(Succeeded) ; Next == [] )
        ->  send(Replies, '', [])
        ;   board_text(Next, Text)
        ->  send(Replies, '~w', [Text])
        ;   loose_text(Next, Text)
        ->  send(Replies, '!wrong-result ~q is not a list of lists of w, b and 0', [Next]),
            send(Replies, '~w', [Text])
        ;   send(Replies, '?malformed ~W', [Next, [quoted(true), max_depth(20)]])
        )
    ).

crashed(Error, Replies) :-
    (   Error = error(resource_error(_), _)
    ->  send(Replies, '?memory a stack overflowed, as in an endless recursion', [])
    ;   ( Error = error(Formal, _) -> true ; Formal = Error ),
        send(Replies, '?crash ~W', [Formal, [quoted(true), max_depth(8)]])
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

send(Replies, Format, Arguments) :-
    format(string(Text), Format, Arguments),
    normalize_space(string(Line), Text),
    format(Replies, '~w~n', [Line]),
    flush_output(Replies).
