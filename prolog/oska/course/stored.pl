:- module(oska_stored,
          [ data_lines/2,               % +Name, -Lines
            remembered/2,               % :Goal, -Result
            forget/0
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(readutil), [read_file_to_string/3]).

/** <module> The files of positions, and results that need to be worked out only once
*/

:- meta_predicate remembered(1, -).
:- dynamic known/3.

%!  data_lines(+Name, -Lines) is det.
%
%   Lines has the words of each line of the file Name, in this folder.

data_lines(Name, Lines) :-
    module_property(oska_stored, file(Here)),
    absolute_file_name(Name, File, [relative_to(Here)]),
    read_file_to_string(File, Text, []),
    split_string(Text, "\n", "\r", Rows),
    findall(Words, ( member(Row, Rows), Row \== "", split_string(Row, " ", "", Words) ), Lines).

%!  remembered(:Goal, -Result) is det.
%
%   As call(Goal, Result) for a ground Goal. The result is kept for all
%   threads, since every student of a class is asked the same questions.

remembered(Goal, Result) :-
    term_hash(Goal, Hash),
    (   known(Hash, Goal, Found)
    ->  true
    ;   once(call(Goal, Found)),
        assertz(known(Hash, Goal, Found))
    ),
    Result = Found.

%!  forget is det.
%
%   Drop all that was remembered, as the rules may have been edited since.

forget :-
    retractall(known(_, _, _)).
