:- module(oska_causes,
          [ watched/4,                  % :Program, +About, +Fault0, -Fault
            second_answer/4             % :Program, +About, +Trials, -Remark
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../logic/board').
:- use_module('../../lecture/text').
:- use_module('../marking/kinds').
:- use_module('../marking/lookahead').
:- use_module('../marking/topics').
:- use_module(findings).
:- use_module(own_values).

/** <module> Ask a host what happened inside the program

Only our own hosts can be asked. All of this comes after the mark has been decided.
*/

:- meta_predicate watched(2, +, +, -), second_answer(2, +, +, -).

%!  watched(:Program, +About, +Fault0, -Fault) is det.
%
%   Fault has what the program was seen to do when it was asked the example of
%   Fault0 again. It gets a fresh start, so that a memo of earlier answers hides no board.

watched(Program, About, Fault0, Fault) :-
    (   example_question(Fault0, Question),
        option(language(Language), About),
        option(kind(Kind), Fault0),
        kind(Kind, Class, _),
        memberchk(Language-Class, [prolog-running, _-board, _-choice])
    ->  call(Program, restart, Fresh),
        ( Language == command -> Call = ask(Question) ; Call = watch(Question) ),
        call(Program, Call, answer(Result, Notes, _)),
        findall(Field,
                ( \+ was_cut_short(Class, Notes),
                  seen(Fault0, Question, Fresh-Result, Notes, Field) ),
                Fields),
        with_fields(Fields, Fault0, Fault)
    ;   Fault = Fault0
    ).

% The host stops watching after so many calls. If the program did answer when it was not watched,
% that shows only that it makes many calls.
was_cut_short(Class, Notes) :-
    Class \== running,
    memberchk(trouble-Text, Notes),
    sub_atom(Text, 0, _, _, endless).

example_question(Fault, Question) :-
    option(board(Board), Fault), Board \== none,
    option(side(Side), Fault),
    option(depth(Depth), Fault),
    (   Depth == none
    ->  Question = question(moves, Board, Side, 1)
    ;   Question = question(play, Board, Side, Depth)
    ).

seen(Fault, _, _, Notes, Field) :-
    memberchk(trouble-Text, Notes),
    atomic_list_concat([Cause, Where|Parts], ' | ', Text),
    atomic_list_concat(Parts, ' | ', Words),
    option(proof(Proof), Fault),
    atom_string(Words, Line),
    append(Proof, [Line], Longer),
    atom_string(Where, Place),
    member(Field, [cause(Cause), place(Place), proof(Longer)]).
seen(Fault, Question, Fresh-boards(Boards), Notes, Field) :-
    Question = question(play, _, _, _),
    option(got(Got), Fault),
    (   Boards == Got
    ->  option(topic(Name), Fault),
        \+ ( topic(Topic, Name),
             is_move_topic(Topic),
             option(kind(Kind), Fault),
             kind(Kind, board, _) ),
        option(file(File), Fault),
        own_values(Question, File, Notes, Fields),
        member(Field, Fields)
    ;   Fresh == true,
        Field = values(["On a fresh start it gave another answer, so this depends on \c
                         earlier calls or on chance."])
    ).

%!  second_answer(:Program, +About, +Trials, -Remark) is semidet.
%
%   Prolog can backtrack into the player, and get another move. A few questions are enough to tell.

second_answer(Program, About, Trials, Remark) :-
    option(language(prolog), About),
    once(( member(Topic, [6, 5, 9]), between(1, 2, Depth),
           Question = question(play, Board, Side, Depth),
           limit(2, member(trial(Topic, Question, [First], _, _), Trials)),
           call(Program, again(Question), answer(boards([Second]), Notes, _)),
           Second \== First )),
    memberchk(place-Place, Notes),
    answer_words(Question, First, One),
    answer_words(Question, Second, Other),
    board_text(Board, Rows),
    side_name(Side, Name),
    format(string(Detail), 'on ~w with ~w to move, at depth ~d, it answers ~w and then ~w (~w)',
           [Rows, Name, Depth, One, Other, Place]),
    finding('second-answer', [detail(Detail), cause(second_answer), place(Place)], Remark).

answer_words(Question, After, Words) :-
    legal(Question, Legal),
    ( memberchk(Move-After, Legal) -> move_text(Move, Words) ; board_text(After, Words) ).
