:- module(oska_host, []).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(calling).
:- use_module(guard).
:- use_module(loading).

/** <module> Put one Prolog submission behind the line protocol, for `pyoska check`

It runs in a process of its own, whose time and memory Python limits. Its
arguments, notes and failures are those of pyoska's python_host.py.
*/

:- public main/0, run_directive/4.

%!  main is det.
%
%   Load the submission, and answer requests until there are no more.

main :-
    current_prolog_flag(argv, [File, Player, _, MovesFile, Generator, _, _|Skip]),
    set_prolog_flag(argv, [swipl]),
    set_stream(user_input, alias(requests)),
    set_stream(user_output, alias(replies)),
    set_stream(replies, encoding(utf8)),
    prompt(_, ''),
    open_string("", NoKeyboard),
    set_stream(NoKeyboard, alias(user_input)),
    open_null_stream(Nowhere),
    set_stream(Nowhere, alias(user_output)),
    without_halt(( functions(File-Player, MovesFile-Generator, Skip, Functions),
                   send(ready, []),
                   serve(Functions) )).

functions(File-Player, MovesFile-Generator, Skip, Functions) :-
    load(File, Skip, Module),
    (   ( Generator == '' ; MovesFile == File ; offer(Module, moves, Generator, Generator, _) )
    ->  MovesModule = Module
    ;   load(MovesFile, Skip, MovesModule)
    ),
    findall(Request-(In:Name),
            ( member(Request-In-Wanted, [play-Module-Player, moves-MovesModule-Generator]),
              Wanted \== '',
              offer(In, Request, Wanted, Name, Source),
              file_directory_name(File, Folder),
              ( sub_atom(Source, 0, _, _, Folder) -> Shown = Source ; Shown = File ),
              send('!offers ~w ~w ~w', [Request, Name, Shown]) ),
            Functions).

load(File, Skip, Module) :-
    load_program(File, run_directive(Skip), Module, Notes),
    send_notes(Notes),
    forall(current_module(oska_position), send('!uses-our-library', [])).

% Python is told which top-level goal runs, so that the next start can skip one that never ends.
run_directive(Skip, Statement, Goal, Outcome) :-
    (   member(Place, Skip), atom_concat(Place, ': ', Start), sub_atom(Statement, 0, _, _, Start)
    ->  Outcome = true
    ;   send('!at ~w', [Statement]),
        guarded(none, Goal, Outcome, Printed),
        write(Printed),
        send('!at', [])
    ).

serve(Functions) :-
    read_string(requests, "\n", "\r", _, Line),
    (   atomic_list_concat([Request, Text, Side|More], ' ', Line)
    ->  ( More = [Digits] -> atom_number(Digits, Depth) ; Depth = 1 ),
        board_text(Board, Text),
        memberchk(Request-Function, Functions),
        function_answer(Function, none, question(Request, Board, Side, Depth), answer(Result, Notes)),
        send_notes(Notes),
        send_result(Result),
        serve(Functions)
    ;   true
    ).

send_notes(Notes) :-
    forall(member(Kind-Detail, Notes), send('!~w ~w', [Kind, Detail])).

send_result(failure(Kind, Detail)) :-
    send('?~w ~w', [Kind, Detail]).
send_result(boards(Boards)) :-
    maplist(board_text, Boards, Texts),
    atomic_list_concat(Texts, ' ', Line),
    send('~w', [Line]).

send(Format, Arguments) :-
    format(string(Text), Format, Arguments),
    normalize_space(replies, Text),
    nl(replies),
    flush_output(replies).
