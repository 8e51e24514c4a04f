:- module(oska_text,
          [ side_name/2,                % ?Side, ?Name
            board_lines/2,              % +Board, -Lines
            board_text/2,               % ?Board, ?Text
            line_text/2,                % +Moves, -Text
            value_words/2,              % +Value, -Words
            ending_words/3,             % +Outcome, +Reason, -Words
            table_lines/2,              % +Rows, -Lines
            print_table/1,              % +Rows
            side_by_side/2              % +Drawings, -Lines
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module('../engine/edits').
:- use_module('../engine/sources').
:- use_module('../logic/board').
:- use_module('../logic/score').

/** <module> Boards, moves, values and tables, as text
*/

%!  side_name(?Side, ?Name) is nondet.
%
%   Players call Side by this Name.

side_name(w, 'White').
side_name(b, 'Black').

%!  board_lines(+Board, -Lines) is det.
%
%   Lines draw Board, with a dot for an empty square. A cell may also be a
%   square's number.

board_lines(Board, Lines) :-
    Board = [Top|_],
    length(Top, Size),
    maplist(row_line(Size), Board, Lines).

row_line(Size, Row, Line) :-
    length(Row, Length),
    Indent is 2*(Size - Length),
    maplist(cell_text, Row, Cells),
    atomics_to_string(Cells, Padded),
    split_string(Padded, "", " ", [Text]),
    format(string(Line), '~*c~w', [Indent, 0'\s, Text]).

cell_text(Cell, Text) :-
    ( Cell == 0 -> Mark = '.' ; Mark = Cell ),
    format(string(Text), '~w~t~4|', [Mark]).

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

%!  line_text(+Moves, -Text) is det.
%
%   Text lists Moves as players write them.

line_text(Moves, Text) :-
    maplist(move_text, Moves, Texts),
    atomic_list_concat(Texts, ' ', Text).

%!  value_words(+Value, -Words) is det.
%
%   Words is "wins in 7", "loses in 4", or an estimate with its sign.

value_words(Value, Words) :-
    (   proven(Value, Result, Plies)
    ->  memberchk(Result-Verb, [win-wins, loss-loses]),
        format(string(Words), '~w in ~d', [Verb, Plies])
    ;   Value > 0
    ->  format(string(Words), '+~w', [Value])
    ;   format(string(Words), '~w', [Value])
    ).

%!  ending_words(+Outcome, +Reason, -Words) is det.
%
%   Words is a sentence on how a game ended. Under edited rules it only names the rule.

ending_words(Outcome, Reason, Words) :-
    (   usual_rules
    ->  once(cause(Outcome, Reason, Cause))
    ;   rule_clause(ending(_, _, Reason), _, Rule), Rule \== none
    ->  format(atom(Cause), 'rule ~w of the edited game ends it', [Rule])
    ;   Cause = 'the edited rules end the game'
    ),
    (   side_name(Outcome, Name)
    ->  format(string(Words), '~w wins: ~w.', [Name, Cause])
    ;   format(string(Words), 'Draw: ~w.', [Cause])
    ).

cause(draw, deadlock, 'neither side can move').
cause(draw, both_home, 'both sides are home with equal numbers').
cause(_, captured, 'every enemy piece is captured').
cause(_, home, 'all its remaining pieces are home').
cause(Winner, both_home, Cause) :-
    side_name(Winner, Name),
    format(atom(Cause), 'both sides are home, and ~w has more pieces', [Name]).

%!  table_lines(+Rows, -Lines) is det.
%
%   Lines show Rows, which are equally long lists of texts, in columns.

table_lines([First|Rows], Lines) :-
    maplist(string_length, First, Widths0),
    foldl(widen, Rows, Widths0, Widths),
    maplist(table_line(Widths), [First|Rows], Lines).

%!  print_table(+Rows) is det.
%
%   Print the lines of table_lines/2.

print_table(Rows) :-
    table_lines(Rows, Lines),
    maplist(writeln, Lines).

%!  side_by_side(+Drawings, -Lines) is det.
%
%   Lines draw each pair Title-Board, as many in a row as fit in 80 columns.

side_by_side(Drawings, Lines) :-
    Drawings = [_-[Top|_]|_],
    length(Top, Size),
    Width is max(4*Size + 1, 17),
    Across is max(1, 80//(Width + 2)),
    length(First, Across),
    (   append(First, [Next|Others], Drawings)
    ->  side_by_side(First, Above),
        side_by_side([Next|Others], Below),
        append(Above, [""|Below], Lines)
    ;   findall([Title|Drawn],
                ( member(Title-Board, Drawings), board_lines(Board, Drawn) ),
                [Column|Columns]),
        findall(Line,
                ( nth0(N, Column, _),
                  maplist(nth0(N), [Column|Columns], Row),
                  findall(Width, member(_, Row), Widths),
                  table_line(Widths, Row, Line) ),
                Lines)
    ).

widen(Row, Widths0, Widths) :-
    maplist(wider, Row, Widths0, Widths).

wider(Text, Width0, Width) :-
    string_length(Text, Length),
    Width is max(Width0, Length).

table_line(Widths, Row, Line) :-
    maplist(padded, Widths, Row, Cells),
    atomics_to_string(Cells, Whole),
    string_codes(Whole, Codes),
    once(( append(Kept, Spaces, Codes), maplist(=(0'\s), Spaces) )),
    string_codes(Line, Kept).

padded(Width, Text, Padded) :-
    format(string(Padded), '~w~t~*|  ', [Text, Width]).
