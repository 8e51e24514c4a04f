:- module(oska_findings,
          [ note_finding/3,             % +File, +Note, -Finding
            blame_finding/5             % :Program, +About, +Trials, +Blame, -Finding
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../../logic/board').
:- use_module('../../logic/evaluate', [estimate/3]).
:- use_module('../../logic/minimax').
:- use_module('../../logic/rules').
:- use_module('../../logic/score').
:- use_module('../../text').
:- use_module(judge).
:- use_module(kinds).
:- use_module(mistakes).
:- use_module(models).
:- use_module(questions).
:- use_module(scopes).

/** <module> A finding: one fault or remark, with the simplest example of it and a way to try that

A finding is an option list, with the fields that docs/checking.md lists.
*/

:- meta_predicate blame_finding(2, +, +, +, -).

%!  note_finding(+File, +Note, -Finding) is det.
%
%   Finding is about the whole program, and has no example. Note is Kind-Detail.

note_finding(File, Kind-Detail, Finding) :-
    atom_string(Detail, Text),
    finding(Kind, [detail(Text), file(File)], Finding).

finding(Kind, Given, Finding) :-
    once(kind(Kind, Topic, Message)),
    ( topic(Topic, Name, _) -> true ; Name = none ),
    maplist(field(Given),
            [ kind(Kind), topic(Name), message(Message), detail(""), board(none), side(none), depth(none),
              expected([]), got([]), reproduce(none), count(none), asked(none), file(none),
              cause(none), proof([]) ],
            Finding).

field(Given, Default, Field) :-
    functor(Default, Name, 1),
    functor(Field, Name, 1),
    ( memberchk(Field, Given) -> true ; Field = Default ).

%!  blame_finding(:Program, +About, +Trials, +Blame, -Finding) is nondet.
%
%   There is one Finding for each file in which Blame showed. About is as in
%   check/4, with offers(Offers) too. The example is asked again, on a fresh start.

blame_finding(_, About, _, blame(Kind, evidence(Detail), _), Finding) :-
    !,
    file(About, play, File),
    note_finding(File, Kind-Detail, Finding).
blame_finding(Program, About, Trials, blame(Kind, Cause, All), Finding) :-
    setof(Own, Fault^( member(Fault, All), from_file(About, Own, Fault) ), Files),
    member(File, Files),
    include(from_file(About, File), All, Faults),
    example(Kind, Faults, Example),
    Example = fault(_, Question, Said, Expected, Got),
    Question = question(Request, Board, Side, Depth),
    setof(Seen, Any^( member(Any, Faults), arg(2, Any, Seen) ), Seens),
    findall(Asked,
            ( member(trial(Asked, _, _, _), Trials),
              arg(1, Asked, R),
              memberchk(question(R, _, _, _), Seens) ),
            Askeds),
    maplist(length, [Seens, Askeds], [Count, Total]),
    memberchk(trial(Question, _, _, Notes), Trials),
    findall(Sentence, sentence(Program, Cause, Example, Seens, Askeds, Sentence), Sentences),
    atomic_list_concat(Sentences, ' ', Detail),
    ( Said = chosen(Move) -> proof(Question, Move, Expected, Proof) ; Proof = [] ),
    ( Kind == 'wrong-argument' -> Form = [] ; Form = Notes ),
    reproduction(About, Question, Form, Reproduce),
    pairs_values(Expected, Boards),
    Fields = [ detail(Detail), board(Board), side(Side), expected(Boards), got(Got), reproduce(Reproduce),
               count(Count), asked(Total), file(File), proof(Proof) | More ],
    findall(Field,
            (   Request == play, Field = depth(Depth)
            ;   mistake_words(Cause, Words), term_to_atom(Cause, Name),
                member(Field, [message(Words), cause(Name)])
            ),
            More),
    finding(Kind, Fields, Finding).

from_file(About, File, fault(_, question(Request, _, _, _), _, _, _)) :-
    file(About, Request, File).

file(About, Request, File) :-
    option(offers(Offers), About),
    ( memberchk(offer(Request, _, Own), Offers) -> File = Own ; File = none ).

sentence(_, _, fault(_, _, Said, _, _), _, _, Said) :-
    Said \= chosen(_),
    \+ string_length(Said, 0).
% Most questions are at depth 1, and only the stored choices test a search. A cause says its own depths.
sentence(_, Cause, fault(_, _, Said, _, _), Seen, Asked, Sentence) :-
    ( Said = chosen(_) -> stored(choice, Among) ; Among = Asked ),
    scopes(Seen, Among, All),
    ( Cause \== none -> Idle = depths(_) ; Said = chosen(_) -> Idle = none ; Idle = depths([1|_]) ),
    exclude(subsumes_term(Idle), All, Scopes),
    Scopes \== [],
    maplist(scope_words, Scopes, Words),
    atomic_list_concat(Words, ', and ', Text),
    format(string(Sentence), '(It shows ~w.)', [Text]).
sentence(_, one_of_several, fault(Kind, _, _, _, _), _, _, Sentence) :-
    kind(Kind, 9, _),
    Sentence = "(It was not seen to look ahead. Check that it searches, and that it tries every move.)".
sentence(_, follows, _, _, _, "(This may follow from the fault under rule 1, so it costs no point.)").
sentence(Program, _, fault(Kind, Question, _, Expected, Got), _, _, Sentence) :-
    Expected \== [],
    \+ memberchk(Kind, [timeout, memory]),
    call(Program, restart, true),
    call(Program, ask(Question), answer(boards(Boards), Notes, _)),
    judged(Question, boards(Boards), Notes, trial(_, Made, [], _)),
    Boards \== Got,
    forall(member(Move, Made), ( arg(1, Question, moves) ; permits([], Question-Move) )),
    Sentence = "(It was right on a fresh start, so this depends on earlier calls or on chance.)".

% The line after the move that was played, and the line after the best move that was permitted.
proof(Question, Played, Good, [Wrong, Right]) :-
    legal(Question, Legal),
    memberchk(Played-After, Legal),
    line(Question, Played-After, _-Wrong),
    maplist(line(Question), Good, Lines),
    sort(1, @>=, Lines, [_-Right|_]).

line(question(_, _, Side, Depth), First, Value-Text) :-
    move_line(listed_moves, estimate, Side, Depth, First, Value, Line),
    pairs_keys(Line, [Move|Moves]),
    move_text(Move, Name),
    line_text([Move|Moves], Played),
    last(Line, _-End),
    (   proven(Value, _, _)
    ->  value_words(Value, Words)
    ;   format(string(Words), 'forces no win or loss at depth ~d', [Depth])
    ),
    ( ending(End, Outcome, Reason) -> ending_words(Outcome, Reason, Last) ; Last = "The game goes on." ),
    format(string(Text), '~w ~w: ~w. ~w', [Name, Words, Played, Last]).

% One line in the program's own language that asks Question.
reproduction(About, question(Request, Board, Side, Depth), Notes, Text) :-
    option(language(Language), About),
    option(offers(Offers), About),
    memberchk(offer(Request, Name, _), Offers),
    ( Request == play -> More = [Depth] ; More = [] ),
    board_text(Board, Slashed),
    (   Language == prolog
    ->  atomic_list_concat([Side|More], ', ', Others),
        (   Request == play
        ->  Format = '~q(~w, ~w, Move).'
        ;   Format = 'findall(Move, ~q(~w, ~w, Move), Answers).'
        ),
        Arguments = [Name, Board, Others]
    ;   Language == python
    ->  split_string(Slashed, "/", "", Strings),
        ( memberchk('as-lists'-_, Notes) -> maplist(string_chars, Strings, Rows) ; Rows = Strings ),
        python_text(Rows, List),
        python_text(Side, Quoted),
        atomic_list_concat([List, Quoted|More], ', ', Inside),
        (   memberchk('not-a-list'-Type, Notes), \+ string_length(Type, 0)
        ->  Format = 'list(~w(~w))'
        ;   Format = '~w(~w)'
        ),
        Arguments = [Name, Inside]
    ;   atomic_list_concat([Request, Slashed, Side|More], ' ', Line),
        option(command(Command), About, ''),
        Format = 'echo \'~w\' | ~w',
        Arguments = [Line, Command]
    ),
    format(string(Text), Format, Arguments).

python_text(Value, Text) :-
    (   is_list(Value)
    ->  maplist(python_text, Value, Texts),
        atomic_list_concat(Texts, ', ', Inside),
        format(string(Text), '[~w]', [Inside])
    ;   format(string(Text), '\'~w\'', [Value])
    ).
