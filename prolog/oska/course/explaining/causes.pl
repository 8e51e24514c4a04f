:- module(oska_causes,
          [ trouble/5,                  % :Program, +About, +Fault, -Words, -Fields
            seen_finding/5              % :Program, +About, +Trials, +Deep, -Fields
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../logic/board').
:- use_module('../../text').
:- use_module('../marking/models').
:- use_module(watching).

/** <module> Ask a host what happened inside the program, and point to the place

Only our own hosts can be asked. All of this comes after the mark has been decided.
*/

:- meta_predicate trouble(2, +, +, -, -), seen_finding(2, +, +, +, -).

%!  trouble(:Program, +About, +Fault, -Words, -Fields) is semidet.
%
%   The program gave no answer. Words say which goal failed, raised the error or
%   did not end, and Fields are its cause/1 and place/1. Python's errors name their own place.

trouble(Program, About, fault(_, Question, Said, [_|_], []), Words, Fields) :-
    (   option(language(prolog), About)
    ->  \+ ( Said = failed(Topic, _), Topic \== running ),
        prolog_trouble(Program, Question, Words, Fields)
    ;   Said = failed(_, Text),
        split_string(Text, "()", "", Parts),
        once(append(_, [Place, ""], Parts)),
        sub_string(Place, _, _, _, ", line ")
    ->  Words = '', Fields = [place(Place)]
    ).

prolog_trouble(Program, Question, Words, [cause(Cause), place(Where)]) :-
    call(Program, watch(Question), answer(_, Notes, _)),
    memberchk(trouble-Text, Notes),
    atomic_list_concat([Cause, Place|Parts], ' | ', Text),
    atomic_list_concat(Parts, ' | ', Words),
    atom_string(Place, Where).

%!  seen_finding(:Program, +About, +Trials, +Deep, -Fields) is nondet.
%
%   Fields are those of a remark. A search is watched only if it gave some wrong
%   answer, or if Deep is `true` because it seems to look too far. So a right program is not.

seen_finding(Program, About, Trials, Deep, [kind(watched), message(Words), cause(Cause), place(Place)]) :-
    \+ option(language(command), About),
    once(( Deep == true ; member(trial(question(play, _, _, _), _, _, [_|_], _), Trials) )),
    \+ ( member(trial(question(play, _, _, _), _, _, _, Notes), Trials), memberchk(ended-_, Notes) ),
    (   option(language(prolog), About),
        once(start(4, Start)),
        prolog_trouble(Program, question(play, Start, w, 1), Endless, [cause(endless), place(Place)]),
        Cause = endless,
        format(string(Words), 'The search runs on past its depth. Asked for depth 1, ~w', [Endless])
    ;   watched_causes(Program, Trials, Causes),
        member(cause(Name, Where, Words), Causes),
        term_to_atom(Name, Cause),
        atom_string(Where, Place)
    ).
% A few questions are enough to see whether Prolog can backtrack into the player.
seen_finding(Program, About, Trials, _, [kind('second-answer'), detail(Words), cause(second_answer), place(Place)]) :-
    option(language(prolog), About),
    once(( member(Topic, [6, 5, 9]), between(1, 2, Depth),
           limit(2, ( member(trial(Question, Topic, [First], _, _), Trials), Question = question(play, Board, Side, Depth) )),
           call(Program, again(Question), answer(boards([After]), Notes, _)),
           legal(Question, Legal),
           \+ memberchk(First-After, Legal) )),
    memberchk(place-Place, Notes),
    ( memberchk(Move-After, Legal) -> move_text(Move, Second) ; board_text(After, Second) ),
    move_text(First, Text), board_text(Board, Rows), side_name(Side, Name),
    format(string(Words), 'On ~w with ~w to move, at depth ~d, it answers ~w and then ~w (~w).',
           [Rows, Name, Depth, Text, Second, Place]).
