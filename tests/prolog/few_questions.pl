:- module(test_few_questions, [ask_few_questions/0, ask_all_questions/0]).
:- use_module(library(lists), [nth0/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../../prolog/oska/course/marking/questions', []).

/** <module> A shorter check, for tests of how a program is found, run or reported

The questions come in pairs, one for each colour, so an odd stride keeps both colours.
*/

ask_few_questions :- flag(question_stride, _, 9).
ask_all_questions :- flag(question_stride, _, 1).

:- ask_all_questions,
   wrap_predicate(oska_questions:questions(Part, Some), few, _,
                  test_few_questions:some_questions(Part, Some)).

some_questions(Part, Some) :-
    flag(question_stride, Stride, Stride),
    oska_questions:remembered(listed(Part), All),
    findall(Asked, ( nth0(Number, All, Asked), Number mod Stride =:= 0 ), Some).
