:- module(oska_findings,
          [ note_finding/3,             % +File, +Note, -Finding
            finding/3,                  % +Kind, +Fields, -Finding
            fault_finding/6             % :Program, +About, +Trials, +Cause, +Faults, -Finding
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/2, last/2, member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../../control/edits').
:- use_module('../../logic/board').
:- use_module('../../logic/evaluate', [estimate/3]).
:- use_module('../../logic/minimax').
:- use_module('../../logic/rules').
:- use_module('../../logic/score').
:- use_module('../../text').
:- use_module('../marking/judge').
:- use_module('../marking/kinds').
:- use_module('../marking/mistakes').
:- use_module('../marking/models').
:- use_module('../marking/questions').
:- use_module(causes).
:- use_module(patterns).
:- use_module(scopes).

/** <module> A finding: one fault or remark, with the simplest example of it and a way to try that

A finding is an option list, with the fields that docs/checking.md lists.
*/

:- meta_predicate fault_finding(2, +, +, +, +, -).

%!  note_finding(+File, +Note, -Finding) is det.
%
%   Finding is about the whole program, and has no example. Note is Kind-Detail.

note_finding(File, Kind-Detail, Finding) :-
    atom_string(Detail, Text),
    finding(Kind, [detail(Text), file(File)], Finding).

%!  finding(+Kind, +Fields, -Finding) is det.
%
%   Finding has these Fields, and the usual value of each other one.

finding(Kind, Given, Finding) :-
    once(kind(Kind, Topic, Message)),
    ( topic(Topic, Name, _) -> true ; Name = none ),
    maplist(field(Given),
            [ kind(Kind), topic(Name), message(Message), detail(""), board(none), side(none), depth(none),
              expected([]), got([]), reproduce(none), count(none), asked(none), file(none),
              cause(none), proof([]), place(none) ],
            Finding).

field(Given, Default, Field) :-
    functor(Default, Name, 1),
    functor(Field, Name, 1),
    ( memberchk(Field, Given) -> true ; Field = Default ).

%!  fault_finding(:Program, +About, +Trials, +Cause, +Faults, -Finding) is nondet.
%
%   Faults are of one kind, or are all the wrong choices under one topic. There is
%   a Finding for each file in which they showed. Cause is a mistake, or `none`.
%   About is as in check/4, with offers(Offers) too.

fault_finding(Program, About, Trials, Cause, All, Finding) :-
    setof(Own, Fault^( member(Fault, All), from_file(About, Own, Fault) ), Files),
    member(File, Files),
    include(from_file(About, File), All, Faults),
    example(Faults, Example),
    Example = fault(Kind, Question, Said, Expected, Got),
    Question = question(Request, Board, Side, Depth),
    setof(Seen, Any^( member(Any, Faults), arg(2, Any, Seen) ), Seens),
    findall(Asked,
            ( member(trial(Asked, Topic, _, _, _), Trials),
              arg(1, Asked, R),
              memberchk(question(R, _, _, _), Seens),
              ( Said = chosen(_) -> choice_topic(Topic) ; true ) ),
            Askeds),
    maplist(length, [Seens, Askeds], [Count, Total]),
    memberchk(trial(Question, Tested, _, _, Notes), Trials),
    ( trouble(Program, About, Example, Trouble, Placed) -> true ; Trouble = '', Placed = [] ),
    findall(Sentence,
            ( said(Said, Trouble, Sentence) ; move_pattern(Faults, Trials, Sentence)
            ; scope_sentence(Cause, Said, Seens, Askeds, Sentence)
            ; fresh_sentence(Program, Tested, Example, Sentence) ),
            Sentences),
    atomic_list_concat(Sentences, ' ', Detail),
    ( Said = chosen(Move) -> proof(Question, Move, Expected, Proof) ; Proof = [] ),
    ( Kind == 'wrong-argument' -> Form = [] ; Form = Notes ),
    reproduction(About, Question, Form, Reproduce),
    pairs_values(Expected, Boards),
    Fields = [ detail(Detail), board(Board), side(Side), expected(Boards), got(Got), reproduce(Reproduce),
               count(Count), asked(Total), file(File), proof(Proof) | More ],
    findall(Field,
            (   Request == play, Field = depth(Depth)
            ;   member(Field, Placed)
            ;   cause_words(Cause, Words), term_to_atom(Cause, Name),
                member(Field, [message(Words), cause(Name)])
            ),
            More),
    finding(Kind, Fields, Finding).

% The words of a mistake about an ending or a pass are true only of the usual game.
cause_words(Cause, Words) :-
    once(mistake(Cause, Rule, _, _)),
    ( usual_rules -> true ; memberchk(Rule, [3, 9]) ),
    mistake_words(Cause, Mistake),
    format(string(Words), 'All its choices fit this mistake: ~w (Another bug may give the same choices.)', [Mistake]).

% The example is the easiest to follow by hand. It has the least size, depth and number of pieces,
% and does not hang on rule 7 if that can be helped.
example(Faults, Fault) :-
    findall(Hard-Squares-Depth-Pieces-Each,
            ( member(Each, Faults),
              Each = fault(_, Question, Detail, _, _),
              Question = question(_, Board, _, Depth),
              ( Detail = chosen(_), touched(Question, Rules), memberchk(7, Rules) -> Hard = 1 ; Hard = 0 ),
              append(Board, Cells),
              exclude(==(0), Cells, Filled),
              maplist(length, [Cells, Filled], [Squares, Pieces]) ),
            Keyed),
    keysort(Keyed, [_-Fault|_]).

from_file(About, File, fault(_, question(Request, _, _, _), _, _, _)) :-
    file(About, Request, File).

file(About, Request, File) :-
    option(offers(Offers), About),
    ( memberchk(offer(Request, _, Own), Offers) -> File = Own ; File = none ).

% The words of a failure end in no full stop of their own.
said(Said, Trouble, Text) :-
    (   Said = failed(_, Failure)
    ->  ( Trouble == '' -> Text = Failure ; format(string(Text), '~w. ~w', [Failure, Trouble]) )
    ;   Said \= chosen(_), member(Text, [Said, Trouble])
    ),
    \+ string_length(Text, 0).

% A named mistake tells its own depths. Most other questions are at depth 1, so that depth tells nothing.
scope_sentence(Cause, Said, Seen, Asked, Sentence) :-
    scopes(Seen, Asked, All),
    ( Cause \== none -> Idle = depths(_) ; Said = chosen(_) -> Idle = none ; Idle = depths([1|_]) ),
    exclude(subsumes_term(Idle), All, Scopes),
    Scopes \== [],
    maplist(scope_words, Scopes, Words),
    atomic_list_concat(Words, ', and ', Text),
    format(string(Sentence), '(It shows ~w.)', [Text]).

fresh_sentence(Program, Topic, fault(_, Question, Said, _, Got), Sentence) :-
    Got \== [],
    Said \= failed(_, _),
    call(Program, restart, true),
    call(Program, ask(Question), answer(boards(Boards), Notes, _)),
    Boards \== Got,
    judged(Topic-Question, boards(Boards), Notes, trial(_, _, _, [], _)),
    Sentence = "(It was right on a fresh start, so this depends on earlier calls or on chance.)".

% The line after the move that was played, and the line after the best move that was permitted.
proof(Question, Played, Good, [Wrong, Right]) :-
    legal(Question, Legal),
    memberchk(Played-After, Legal),
    line(Question, Played-After, _-Wrong),
    maplist(line(Question), Good, Lines),
    sort(1, @>=, Lines, [_-Right|_]).

line(question(_, _, Side, Depth), Move-Next, Value-Text) :-
    oska_game(listed_moves, estimate, Game),
    opponent(Side, Enemy),
    Below is Depth - 1,
    search(Game, equal, min, state(Next, Enemy, 1), Below, Value-Line, _),
    pairs_keys(Line, Moves),
    move_text(Move, Name),
    line_text([Move|Moves], Played),
    last([Move-state(Next, _, _)|Line], _-state(End, _, _)),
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
