:- module(oska_calling,
          [ function_answer/4,          % :Function, +Seconds, +Question, -Answer
            board_text/2                % ?Board, ?Text
          ]).
:- use_module(library(apply), [convlist/3, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(guard).

/** <module> Ask a student's predicate one question, and find the boards in its answer
*/

:- meta_predicate function_answer(:, +, +, -).

%!  function_answer(:Function, +Seconds, +Question, -Answer) is det.
%
%   Answer is answer(Result, Notes). Result is boards(Boards) or failure(Kind,
%   Detail), and Notes has a pair Kind-Detail for each slip in its form.

function_answer(Function, Seconds, Question, answer(Result, Notes)) :-
    guarded(Seconds, results(Question, Function, Found), Outcome, Printed),
    Question = question(_, Given, _, _),
    (   Outcome = failure(_, _)
    ->  Result = Outcome, Notes = []
    ;   ( Found == [] ; Found = [Unbound], var(Unbound) ),
        printed_board(Printed, Given, Board)
    ->  Result = boards([Board]), Notes = ['printed-answer'-""]
    ;   maplist(loose_board(Given), Found, Boards)
    ->  Result = boards(Boards),
        findall(Note, note(Found, Boards, Printed, Note), Notes)
    ;   ( Found = [Shown] -> true ; Shown = Found ),
        numbervars(Shown, 0, _, [singletons(true), attvar(bind)]),
        format(string(Detail), '~W', [Shown, [quoted(true), numbervars(true), max_depth(20)]]),
        Result = failure(malformed, Detail), Notes = []
    ).

results(question(play, Board, Side, Depth), Player, Found) :-
    findall(Next, ( once(call(Player, Board, Side, Depth, Next)), Next \== [] ), Found).
% A move generator gives a list of boards, or one board at a time on backtracking.
results(question(moves, Board, Side, _), Generator, Found) :-
    findall(Next, limit(500, ( call(Generator, Board, Side, Next), ( board_list(Next) -> ! ; true ) )), All),
    ( All = [List], board_list(List) -> Found = List ; Found = All ).

board_list(Term) :-
    ( Term == [] -> true ; subsumes_term([[[_|_]|_]|_], Term) ).

note(Found, Boards, _, 'wrong-result'-Detail) :-
    once(( member(Loose, Found), \+ memberchk(Loose, Boards) )),
    format(string(Detail), '~q is not a list of lists of w, b and 0', [Loose]).
note(_, _, Printed, prints-"") :-
    Printed \== "".

% Board has the shape of Given. In Loose, a row may be text, and an empty square a dash.
loose_board(Given, Loose, Board) :-
    ground(Loose),
    maplist(loose_row, Given, Loose, Board).

loose_row(Given, Loose, Row) :-
    format(atom(Written), '~w', [Loose]),
    atom_chars(Written, Chars),
    convlist(loose_cell, Chars, Row),
    same_length(Given, Row).

loose_cell(Char, Cell) :-
    ( Char == '0' -> Cell = 0 ; char_cell(Char, Cell) ).

printed_board(Printed, Given, Board) :-
    split_string(Printed, "\n", " .", Lines),
    member(Line, Lines),
    once(sub_string(Line, Start, _, _, "[[")),
    sub_string(Line, Start, _, 0, Written),
    catch(term_string(Loose, Written), error(_, _), fail),
    loose_board(Given, Loose, Board).

%!  board_text(+Board, -Text) is det.
%!  board_text(-Board, +Text) is det.
%
%   Text has the rows of Board with slashes between them, as in "www/--/bbb".

board_text(Board, Text) :-
    (   var(Board)
    ->  split_string(Text, "/", "", Rows),
        maplist(string_chars, Rows, Chars),
        maplist(maplist(char_cell), Chars, Board)
    ;   maplist(maplist(cell_char), Board, Chars),
        maplist(string_chars, Rows, Chars),
        atomic_list_concat(Rows, /, Text)
    ).

char_cell(w, w).
char_cell(b, b).
char_cell(-, 0).

cell_char(Cell, Char) :-
    ( Cell == 0 -> Char = (-) ; Char = Cell ).
