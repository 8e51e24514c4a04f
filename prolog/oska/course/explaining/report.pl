:- module(oska_report,
          [ report_text/2,              % +Report, -Text
            finding_text/2,             % +Finding, -Text
            remark_lines/2,             % +Report, -Lines
            note_lines/2,               % +Report, -Lines
            unchecked_words/1           % -Words
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, subset/2]).
:- use_module(library(option), [option/2]).
:- use_module('../../engine/edits').
:- use_module('../../logic/board').
:- use_module('../../lecture/text').
:- use_module('../marking/kinds').
:- use_module('../marking/lookahead').
:- use_module('../marking/topics').

/** <module> The letter: the text of a report, which a student reads

It has the mark, the first fault in full, and a line for each other fault and remark.
*/

% A letter fits on one screen, and that of a program with no fault is read at a glance.
most_lines([], 3).
most_lines([_|_], 45).

%!  report_text(+Report, -Text) is det.
%
%   Text is the letter. If it would be too long, its last lines are joined into one.

report_text(Report, Text) :-
    option(faults(Faults), Report),
    heading(Report, Heading),
    note_lines(Report, Notes),
    fault_lines(Faults, Told),
    findall(Line, unchecked_line(Report, Line), Unchecked),
    remark_lines(Report, Remarks),
    append([[Heading|Notes], Told, Unchecked, Remarks], All),
    most_lines(Faults, Most),
    Kept is Most - 1,
    (   length(First, Kept), append(First, [One, Two|More], All)
    ->  atomic_list_concat([One, Two|More], ' ', Last),
        append(First, [Last], Lines)
    ;   Lines = All
    ),
    atomic_list_concat(Lines, '\n', Whole),
    string_concat(Whole, "\n", Text).

heading(Report, Line) :-
    subset([name(Title), faults(Faults), positions(Positions), score(Score), max_score(Most)],
           Report),
    length(Faults, Count),
    memberchk(Count-Format, [0-'no faults~i', 1-'~d fault', _-'~d faults']),
    (   Score == none
    ->  format(string(Line), '== ~w: not marked', [Title])
    ;   format(string(Verdict), Format, [Count]),
        format(string(Line), '== ~w: ~w in ~D positions, ~w of ~w points',
               [Title, Verdict, Positions, Score, Most])
    ).

%!  note_lines(+Report, -Lines) is det.
%
%   Lines has one line if there is anything to say about the game, the points or the files.

note_lines(Report, Lines) :-
    findall(Sentence, note(Report, Sentence), Sentences),
    ( Sentences == [] -> Lines = [] ; atomic_list_concat(Sentences, ' ', Line), Lines = [Line] ).

note(_, "The game is changed, and this mark is for the changed rules.") :-
    \+ usual_rules.
note(_, Sentence) :-
    added_rule(Rule),
    rule_sentence(Rule, Sentence).
note(Report, Sentence) :-
    option(points(Points), Report),
    findall(Part,
            ( member(Name-Worth, Points),
              Worth \== 1,
              format(string(Part), '~w for ~w', [Worth, Name]) ),
            [First|Parts]),
    atomic_list_concat([First|Parts], ', ', Worths),
    format(string(Sentence), 'The points are ~w, and 1 for any other topic.', [Worths]).
note(Report, Sentence) :-
    option(files([player(One), movegen(Other)]), Report),
    One \== Other,
    format(string(Sentence), 'The player is in ~w, and the move generator in ~w.', [One, Other]).
note(Report, Sentence) :-
    option(version(Version), Report), Version \== none,
    option(faults(Faults), Report),
    once(( member([kind(Kind)|_], Faults),
           memberchk(Kind, [crash, 'load-error', 'runs-on-load']) )),
    format(string(Sentence), 'It was run with ~w.', [Version]).

rule_sentence(Rule, Sentence) :-
    rule_words(Rule, Words),
    format(string(Sentence), 'Rule ~d: ~w', [Rule, Words]).

fault_lines([], []).
fault_lines([First|Others], Lines) :-
    findall(Line, full_line(First, Line), Full),
    maplist(short_line('FAULT'), Others, Short),
    (   Others == []
    ->  Later = []
    ;   Later = ["Mend that first, and check again. It may be the cause of these too:"|Short]
    ),
    append([[""|Full], [""], Later], All),
    ( append(Lines, [""], All) -> true ; Lines = All ).

unchecked_line(Report, Line) :-
    option(unchecked([Topic|Topics]), Report),
    \+ option(score(none), Report),
    atomic_list_concat([Topic|Topics], ', ', Names),
    unchecked_words(Words),
    format(string(Line), 'No points for ~w: ~w', [Names, Words]).

%!  unchecked_words(-Words) is det.
%
%   Words say why a topic with no fault earns no point.

unchecked_words("a missing function or another fault left too few questions to test this.").

%!  remark_lines(+Report, -Lines) is det.
%
%   Lines has one for each remark that a student can act on.

remark_lines(Report, Lines) :-
    option(remarks(Remarks), Report),
    findall(Line,
            ( member(Remark, Remarks),
              \+ ( option(kind(Kind), Remark), kind(Kind, tally, _) ),
              short_line(remark, Remark, Line) ),
            Lines).

short_line(Label, Finding, Line) :-
    subset([kind(Kind), topic(Topic), message(Message), detail(Detail), reproduce(Call)], Finding),
    sub_string(Message, 0, _, 1, Words),                    % without its full stop
    findall(Part,
            (   format(string(Part), '~w ~w: ~w', [Label, Kind, Words])
            ;   Label == 'FAULT', Kind \== 'not-marked', format(string(Part), ' (~w)', [Topic])
            ;   ( Detail == "" -> Part = "." ; string_concat(": ", Detail, Part) )
            ;   Label == remark, Call \== none, string_concat(" - try: ", Call, Part)
            ),
            Parts),
    atomic_list_concat(Parts, Line).

%!  finding_text(+Finding, -Text) is det.
%
%   Text tells of one fault in full.

finding_text(Finding, Text) :-
    findall(Line, full_line(Finding, Line), Lines),
    atomic_list_concat(Lines, '\n', Text).

full_line(Finding, Line) :-
    short_line('FAULT', Finding, Line).
full_line(Finding, Indented) :-
    line(Finding, Line),
    string_concat("  ", Line, Indented).

line(Finding, Line) :-
    option(topic(Name), Finding),
    topic(Rule, Name),
    rule_sentence(Rule, Line).
line(Finding, Line) :-
    subset([topic(Topic), count(Count), asked(Asked), file(File), pattern(Pattern)], Finding),
    Count \== none, Topic \== interface,
    ( File == none -> Who = 'It' ; Who = File ),
    format(string(Wrong), '~w is wrong on ~D of the ~D positions that were asked on this topic.',
           [Who, Count, Asked]),
    member(Line, [Wrong|Pattern]).
line(Finding, Line) :-
    subset([board(Board), side(Side), depth(Depth), expected([_|_])], Finding),
    side_name(Side, Name),
    ( Depth == none -> At = '' ; atom_concat(' at depth ', Depth, At) ),
    format(string(Opening), 'Here ~w is to move~w. Each row is numbered by its first square.',
           [Name, At]),
    foldl(first_square, Board, Numbers, 1, _),
    findall(Column, drawing(Finding, Column), Columns),
    findall([Number|Cells],
            ( nth1(N, [''|Numbers], Number), maplist(nth1(N), Columns, Cells) ),
            Rows),
    table_lines(Rows, Lines),
    member(Line, [Opening|Lines]).
line(Finding, Line) :-
    option(proof(Proof), Finding),
    member(Line, Proof).
line(Finding, Line) :-
    member(Field-Title,
           [ values([First|Others])-"What your program did, and what the rules say:",
             checks([First|Others])-"Things to check, as they are the usual causes:" ]),
    option(Field, Finding),
    ( Line = Title ; member(Each, [First|Others]), string_concat("  ", Each, Line) ).
line(Finding, Line) :-
    option(reproduce(Call), Finding),
    Call \== none,
    string_concat("Try: ", Call, Line).

first_square(Row, First, First, Next) :-
    length(Row, Length),
    Next is First + Length.

% A drawing is a title and a line for each row. It is narrow, so that three fit on a phone.
drawing(Finding, [Title|Lines]) :-
    subset([kind(Kind), board(Given), side(Side), expected([Right|_]), got(Got)], Finding),
    legal(question(play, Given, Side, 1), Legal),
    (   Title = given, Board = Given
    ;   Got = [Board], \+ ( option(depth(none), Finding), memberchk(_-Board, Legal) ),
        titled(gave, Board, Legal, Title)
    ;   Board = Right,
        ( kind(Kind, choice, _) -> Word = right ; Word = legal ),
        titled(Word, Board, Legal, Title)
    ),
    Given = [Top|_],
    maplist(narrow_row(Top), Board, Lines).

titled(Word, Board, Legal, Title) :-
    (   memberchk(Move-Board, Legal)
    ->  move_text(Move, Text), atomic_list_concat([Word, Text], ' ', Title)
    ;   Title = Word
    ).

narrow_row(Top, Row, Line) :-
    maplist(length, [Top, Row], [Size, Length]),
    Indent is Size - Length,
    findall(Mark, ( member(Cell, Row), ( Cell == 0 -> Mark = '.' ; Mark = Cell ) ), Marks),
    atomic_list_concat(Marks, ' ', Cells),
    format(string(Line), '~*c~w  ', [Indent, 0'\s, Cells]).    % the spaces keep the boards apart
