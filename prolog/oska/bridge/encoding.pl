:- module(oska_encoding,
          [ encoded/2                   % +Reply, -Text
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- autoload(library(memfile),
            [free_memory_file/1, memory_file_to_string/2, new_memory_file/1, open_memory_file/3]).
:- if(exists_source(library(json))).
:- autoload(library(json), [json_write/3]).
:- else.
:- autoload(library(http/json), [json_write/3]).
:- endif.
:- use_module('../lecture/text', [board_text/2]).

/** <module> The one encoder of all that Prolog says to Python

Whatever a user wrote, such as a name or the words of an error, must be a
string. Atoms are our own words, and `none`, `true` and `false` among them
become JSON's constants.
*/

%!  encoded(+Reply, -Text) is det.
%
%   Text is Reply as JSON. A list of Name(Value) terms becomes an object, and a
%   pair becomes an array. In boards(List), each board becomes an array of rows.

% The library would take longer to write boards than a shallow search takes to find one.
% They need no escapes, so Prolog's own way of writing lists of strings is JSON too.
encoded(boards(Boards), Text) :-
    !,
    maplist(maplist(atomics_to_string), Boards, Rows),
    format(string(Written), '~q', [Rows]),
    split_string(Written, "0", "", Parts),
    atomic_list_concat(Parts, -, Text).
% On Windows the library writes an emoji as two halves. A memory file takes those, and
% with_output_to/2 does not.
encoded(Reply, Text) :-
    json(Reply, JSON),
    new_memory_file(File),
    setup_call_cleanup(open_memory_file(File, write, Out), json_write(Out, JSON, [width(0)]),
                       close(Out)),
    memory_file_to_string(File, Text),
    free_memory_file(File).

json(Term, JSON) :-
    (   Term == []
    ->  JSON = []
    ;   number(Term), abs(Term) < inf
    ->  JSON = Term
    ;   atom(Term), memberchk(Term-JSON, [none - @(null), true - @(true), false - @(false)])
    ->  true
    ;   Term = Key-Value
    ->  json([Key, Value], JSON)
    ;   maplist(member_json, Term, Members)
    ->  JSON = json(Members)
    ;   is_list(Term)
    ->  maplist(json, Term, JSON)
    ;   format(string(JSON), '~w', [Term])
    ).

member_json(Field, Name = JSON) :-
    compound(Field),
    compound_name_arguments(Field, Name, [Value]),
    (   Name == board, Value \== none
    ->  board_text(Value, JSON)
    ;   memberchk(Name, [expected, got])
    ->  maplist(board_text, Value, JSON)
    ;   json(Value, JSON)
    ).
