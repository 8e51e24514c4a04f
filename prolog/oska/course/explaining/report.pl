:- module(oska_report,
          [ report_text/2,              % +Report, -Text
            finding_text/3,             % +Label, +Finding, -Text
            unchecked_words/1           % -Words
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [append/3, member/2, nth1/3, subset/2]).
:- use_module(library(option), [option/2]).
:- use_module('../../control/edits').
:- use_module('../../control/sources').
:- use_module('../../logic/board').
:- use_module('../../text').
:- use_module('../marking/kinds').
:- use_module('../marking/models').

/** <module> The text of a report, which a student reads
*/

%!  report_text(+Report, -Text) is det.
%
%   Text has the mark, and then each fault and remark.

report_text(Report, Text) :-
    findall(Line, heading(Report, Line), Lines),
    atomic_list_concat(Lines, '\n', Heading),
    findall(Part,
            ( member(Field-Label, [faults(Findings)-'FAULT', remarks(Findings)-remark]),
              option(Field, Report), member(Finding, Findings), finding_text(Label, Finding, Part) ),
            Parts),
    atomic_list_concat([Heading|Parts], '\n\n', Whole),
    string_concat(Whole, "\n", Text).

heading(Report, Line) :-
    subset([name(Title), faults(Faults), positions(Positions), score(Score), max_score(Most)], Report),
    length(Faults, Count),
    (   Count =:= 0
    ->  Verdict = 'no faults'
    ;   Count =:= 1
    ->  Verdict = '1 fault'
    ;   atom_concat(Count, ' faults', Verdict)
    ),
    (   Score == none
    ->  format(string(Line), '== ~w: not marked', [Title])
    ;   format(string(Line), '== ~w: ~w in ~D positions, ~w of ~w points',
               [Title, Verdict, Positions, Score, Most])
    ).
heading(Report, Line) :-
    option(points(Points), Report),
    findall(Part, ( member(Name-Worth, Points), Worth \== 1, format(string(Part), '~w for ~w', [Worth, Name]) ), [Part1|Parts]),
    atomic_list_concat([Part1|Parts], ', ', Worths),
    format(string(Line), 'The points are ~w, and 1 for any other topic.', [Worths]).
heading(Report, Line) :-
    option(files([One, Other]), Report),
    \+ ( arg(1, One, File), arg(1, Other, File) ),
    member(Field, [One, Other]),
    Field =.. [Role, Own],
    format(string(Line), '~w: ~w', [Role, Own]).
heading(Report, Line) :-
    option(unchecked([Topic|Topics]), Report),
    atomic_list_concat([Topic|Topics], ', ', Names),
    unchecked_words(Words),
    format(string(Line), 'No points for ~w: ~w', [Names, Words]).
heading(Report, Line) :-
    option(faults([First, _|_]), Report),
    option(kind(Kind), First),
    format(string(Line), 'Mend the first fault, ~w, before the others, since it may cause or hide them.', [Kind]).

%!  unchecked_words(-Words) is det.
%
%   Words say why a topic with no fault earns no point.

unchecked_words("a missing function or another fault left too few questions to test this.").

%!  finding_text(+Label, +Finding, -Text) is det.
%
%   Text begins with Label, and goes on with indented lines.

finding_text(Label, Finding, Text) :-
    subset([kind(Kind), message(Message)], Finding),
    format(string(First), '~w ~w: ~w', [Label, Kind, Message]),
    findall(Indented,
            ( line(Finding, Line), ( Line == "" -> Indented = "" ; string_concat("  ", Line, Indented) ) ),
            Lines),
    atomic_list_concat([First|Lines], '\n', Text).

line(Finding, Detail) :-
    option(detail(Detail), Finding),
    \+ string_length(Detail, 0).
line(Finding, Line) :-
    subset([topic(Topic), count(Count), asked(Asked), file(File)], Finding),
    Topic \== none,
    findall(Part,
            (   Count \== none, format(string(Part), 'on ~D of ~D positions', [Count, Asked])
            ;   File \== none, format(string(Part), 'in ~w', [File])
            ),
            [Some|Parts]),
    atomic_list_concat([Some|Parts], ', ', Where),
    format(string(Line), 'Seen ~w.', [Where]).
line(Finding, Line) :-
    option(topic(Name), Finding),
    topic(Rule, Name, Meaning),
    integer(Rule),
    (   \+ usual_rules, findall(Comment, rule_comment(Rule, Comment), [First|Others])
    ->  atomic_list_concat([First|Others], ' ', Words)
    ;   Words = Meaning
    ),
    format(string(Line), 'Rule ~d: ~w', [Rule, Words]).
line(Finding, Line) :-
    option(expected([_|_]), Finding),
    findall(Drawing, drawing(Finding, Drawing), Drawings),
    side_by_side(Drawings, Lines),
    append([""|Lines], [""], Spaced),
    member(Line, Spaced).
line(Finding, Line) :-
    option(proof(Proof), Finding),
    member(Line, Proof).
line(Finding, Line) :-
    \+ option(topic(none), Finding),
    option(reproduce(Call), Finding),
    Call \== none,
    string_concat("Try: ", Call, Line).

drawing(Finding, squares-Numbered) :-
    option(board(Board), Finding),
    foldl(foldl(numbered), Board, Numbered, 1, _).
drawing(Finding, Title-Board) :-
    subset([board(Board), side(Side)], Finding),
    side_name(Side, Name),
    atom_concat(Name, ' to move', Title).
drawing(Finding, Title-After) :-
    subset([board(Board), side(Side), depth(Depth), expected(Expected), got(Got)], Finding),
    legal(question(play, Board, Side, 1), Legal),
    (   Got = [Made], Made \== Board, \+ memberchk(_-Made, Legal)
    ->  ( Word = 'not allowed', After = Made, N = 1 ; Word = legal, nth1(N, Expected, After) )
    ;   nth1(N, Expected, After), ( N > 1, Depth \== none -> Word = or ; Word = expected )
    ;   nth1(N, Got, After), ( N > 1, Got = [After|_] -> Word = 'and again' ; Word = 'came back' )
    ),
    N =< 3,
    (   memberchk(Move-After, Legal)
    ->  move_text(Move, Text), atomic_list_concat([Word, Text], ' ', Title)
    ;   Title = Word
    ).

numbered(_, Number, Number, Next) :-
    Next is Number + 1.
