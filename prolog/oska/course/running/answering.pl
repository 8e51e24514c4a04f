:- module(oska_answering,
          [ offers/4,                   % +Modules, +Wanted, -Functions, -Lines
            answer_lines/3,             % +Functions, +Request, -Lines
            note_line/3,                % +Sign, +Note, -Line
            text_rows/2                 % +Text, -Rows
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [convlist/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(filesex), [relative_file_name/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, same_length/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [call_nth/2, distinct/2, limit/2]).
:- use_module(guard).
:- use_module(loading, [program_modules/1]).
:- use_module(recording).

/** <module> Answer the requests of the line protocol with a student's predicates

This file and those that it loads run beside the student's program. They use
nothing else of the library, since a submission may hold its own copy of that.
*/

%!  offers(+Modules, +Wanted, -Functions, -Lines) is det.
%
%   Wanted has pairs Request-Name. Functions has a pair Request-Closure for each
%   that one of Modules defines, and Lines announce those. If no predicate has
%   that very name, capitals and underscores may differ. For the player, the
%   shortest name that contains it will do too.

offers(Modules, Wanted, Functions, Lines) :-
    findall((Request-(Module:Name))-Line,
            ( member(Request-Right, Wanted),
              findall(Offer, offer(Modules, Request, Right, Offer), Found),
              sort(Found, [_-_-(Module:Head)|_]),
              functor(Head, Name, _),
              (   predicate_property(Module:Head, file(Path))
              ->  relative_file_name(Path, '*', File)
              ;   File = none
              ),
              format(string(Line), '!offers ~w ~w ~w', [Request, Name, File]) ),
            Pairs),
    pairs_keys_values(Pairs, Functions, Lines).

% Sorting puts the very name first, then shorter names, then earlier modules. A student who loads
% library(oska) also has our oska/4 and oska_move/4, which must not pass for the student's own.
offer(Modules, Request, Right, Length-Rank-(Module:Head)) :-
    memberchk(Request-Arity, [play-4, moves-3]),
    nth1(Rank, Modules, Module),
    current_predicate(Module:Name/Arity),
    maplist(letters, [Right, Name], [Letters, Own]),
    ( Request == play -> sub_atom(Own, _, _, _, Letters) ; Own == Letters ),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(oska)),
    ( Name == Right -> Length = 0 ; atom_length(Name, Length) ).

letters(Name, Letters) :-
    downcase_atom(Name, Lower),
    atomic_list_concat(Parts, '_', Lower),
    atomic_list_concat(Parts, Letters).

%!  answer_lines(+Functions, +Request, -Lines) is det.
%
%   Lines answer the line Request. The random numbers are seeded, so the same program
%   always gives the same answers.

answer_lines(Functions, Request, Lines) :-
    split_string(Request, " ", "", Words),
    (   Words = [Mode|Plain], memberchk(Mode, ["watch", "again"])
    ->  true
    ;   Mode = plain, Plain = Words
    ),
    Plain = [Word, Text|Others],
    maplist(word_value, [Word|Others], [Name|Arguments]),
    text_rows(Text, Board),
    memberchk(Name-Function, Functions),
    seed(Text),
    guarded(run(Mode, Arguments, Board, Function, Found, Seen), Outcome, Printed),
    (   Outcome \== true
    ->  Notes = [], note_line(?, Outcome, Last)
    ;   ( Found == [] ; Found = [Unbound], var(Unbound) ), printed_board(Printed, Board, Shown)
    ->  Notes = ['printed-answer'-""], board_word(Shown, Last)
    ;   ( maplist(is_rows, Found) -> Boards = Found ; maplist(loose_board(Board), Found, Boards) )
    ->  findall(Note, note(Found, Boards, Printed, Note), Notes),
        maplist(board_word, Boards, Texts),
        atomic_list_concat(Texts, ' ', Last)
    ;   ( Found = [Shown] -> true ; Shown = Found ),
        numbervars(Shown, 0, _, [singletons(true), attvar(bind)]),
        format(string(Detail), '~W', [Shown, [quoted(true), numbervars(true), max_depth(20)]]),
        Notes = [], note_line(?, malformed-Detail, Last)
    ),
    ( var(Seen) -> All = Notes ; append(Seen, Notes, All) ),
    maplist(note_line(!), All, Before),
    append(Before, [Last], Lines).

word_value(Word, Value) :-
    ( number_string(Value, Word) -> true ; atom_string(Value, Word) ).

% Seeding takes longer than most answers, so it is left out if no number has been drawn since.
seed(Text) :-
    (   catch(random_property(state(State)), error(_, _), fail), nb_current(oska_seeded, State)
    ->  true
    ;   term_hash(Text, Seed),
        set_random(seed(Seed)),
        forall(catch(random_property(state(Now)), error(_, _), fail), nb_setval(oska_seeded, Now))
    ).

run(plain, Arguments, Board, Function, Found, []) :-
    results(Arguments, Board, Function, Found).
run("watch", Arguments, Board, Function, Found, Seen) :-
    program_modules(Modules),
    Function = Own:_,
    sort([Own|Modules], Watched),
    ( Arguments = [_, Depth] -> true ; Depth = 1 ),
    recorded(Watched, Board, Depth,
             ( results(Arguments, Board, Function, Found), Found \== [] ),
             Seen),
    ignore(Found = []).
% The answer is the player's next different one on backtracking, if that comes soon.
run("again", [Side, Depth], Board, Player, Found, [place-Place]) :-
    Player = Module:Name,
    functor(Head, Name, 4),
    place(Module:Head, Place),
    Most = 200_000,                     % inferences, which is some ten times a first answer
    (   call_with_inference_limit(call_nth(distinct(Next, call(Player, Board, Side, Depth, Next)),
                                           2),
                                  Most, Result),
        Result \== inference_limit_exceeded
    ->  Found = [Next]
    ;   Found = []
    ).

results([Side, Depth], Board, Player, Found) :-
    findall(Next, ( once(call(Player, Board, Side, Depth, Next)), Next \== [] ), Found).
% A move generator gives a list of boards, or one board at a time on backtracking.
results([Side], Board, Generator, Found) :-
    findall(Next,
            limit(500, ( call(Generator, Board, Side, Next), ( board_list(Next) -> ! ; true ) )),
            All),
    ( All = [List], board_list(List) -> Found = List ; Found = All ).

board_list(Term) :-
    ( Term == [] -> true ; subsumes_term([[[_|_]|_]|_], Term) ).

note(Found, Boards, _, 'wrong-result'-Detail) :-
    once(( member(Loose, Found), \+ memberchk(Loose, Boards) )),
    format(string(Detail), '~q is not a list of lists of w, b and 0', [Loose]).
note(_, _, Printed, prints-"") :-
    Printed \== "".

%!  note_line(+Sign, +Note, -Line) is det.
%
%   Line says the pair Kind-Detail after Sign, which is `!` for a note and `?` for
%   a failure. It has nothing that a terminal would obey, and not the program's folder.

note_line(Sign, Kind-Detail, Line) :-
    working_directory(Folder, Folder),
    format(atom(Whole), '~w~w ~w', [Sign, Kind, Detail]),
    ( Folder == (/) -> Parts = [Whole] ; atomic_list_concat(Parts, Folder, Whole) ),
    atomic_list_concat(Parts, Short),
    normalize_space(codes(Codes), Short),
    maplist(printable, Codes, Printable),
    string_codes(Line, Printable).

printable(Code, Shown) :-
    ( ( Code < 32 ; between(127, 159, Code) ) -> Shown = 0'? ; Shown = Code ).

% Rows of cells go to the judge even if their shape is wrong, as that may be the fault of one move.
is_rows(Rows) :-
    ground(Rows), Rows = [_, _|_],
    maplist(maplist(is_cell), Rows).

is_cell(w).
is_cell(b).
is_cell(0).

% Board has the shape of Given. In Loose, a row may be text, and an empty square a dash.
loose_board(Given, Loose, Board) :-
    ground(Loose),
    maplist(loose_row, Given, Loose, Board).

loose_row(Given, Loose, Row) :-
    format(atom(Written), '~w', [Loose]),
    atom_chars(Written, Chars),
    convlist(cell, Chars, Row),
    same_length(Given, Row).

cell(w, w).
cell(b, b).
cell('0', 0).
cell(-, 0).

printed_board(Printed, Given, Board) :-
    split_string(Printed, "\n", " .", Lines),
    member(Line, Lines),
    once(sub_string(Line, Start, _, _, "[[")),
    sub_string(Line, Start, _, 0, Written),
    catch(term_string(Loose, Written), error(_, _), fail),
    loose_board(Given, Loose, Board).

board_word(Board, Word) :-
    maplist(atomics_to_string, Board, Rows),
    atomic_list_concat(Rows, /, Word).

%!  text_rows(+Text, -Rows) is semidet.
%
%   Text has Rows of cells with slashes between them, such as "w0w/--/bbb".

text_rows(Text, Rows) :-
    split_string(Text, "/", "", Parts),
    maplist(string_chars, Parts, Chars),
    maplist(maplist(cell), Chars, Rows).
