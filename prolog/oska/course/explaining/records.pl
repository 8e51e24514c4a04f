:- module(oska_records,
          [ watched_search/3,           % :Program, +Question, -Search
            scorers/2                   % +Searches, -Scorers
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module('../../logic/rules').
:- use_module('../marking/models').
:- use_module('../running/answering', [text_rows/2]).

/** <module> Read a host's record of a search, and tell which functions score the boards

A search is search(Question, Move, Scores), where Move is the legal move that was
chosen, or `none`. A score is score(Function, Board, Value, Outer): a call of
Function gave Value for Board. A function is Name-Place. Outer is the nearest call
round it that also gave a number, as Name-Board, or `none`.
*/

:- meta_predicate watched_search(2, +, -).

%!  watched_search(:Program, +Question, -Search) is semidet.
%
%   Ask Question while the host records. Fails if no number was given for any board.

watched_search(Program, Question, search(Question, Move, Scores)) :-
    call(Program, watch(Question), answer(Result, Notes, _)),
    legal(Question, Legal),
    ( Result = boards([After]), memberchk(Chosen-After, Legal) -> Move = Chosen ; Move = none ),
    findall(Score, ( member(scored-Text, Notes), score(Text, Score) ), Scores),
    Scores \== [].

score(Text, score(Name-Place, Board, Value, Outer)) :-
    split_string(Text, " ", "", [Name, Rows, Digits, OuterName, OuterRows|Words]),
    text_rows(Rows, Board),
    number_string(Value, Digits),
    ( text_rows(OuterRows, OuterBoard) -> Outer = OuterName-OuterBoard ; Outer = none ),
    atomic_list_concat(Words, ' ', Place).

%!  scorers(+Searches, -Scorers) is det.
%
%   Scorers is scorers(Evaluator, Searchers). A searcher is the name of a function
%   that leads to a number for a later board. The evaluator is the one outermost
%   function that does not, and that gives each board one value. It must also be
%   named like an evaluator, or have its values returned by a searcher. If there is
%   no such function, or more than one, Evaluator is `none`.

scorers(Searches, scorers(Evaluator, Searchers)) :-
    findall(Name-Outer-Later,
            ( member(search(_, _, Scores), Searches),
              member(score(Name-_, Board, _, Outer-OuterBoard), Scores),
              ( is_later(OuterBoard, Board) -> Later = true ; Later = false ) ),
            Found),
    sort(Found, Calls),
    searchers(Calls, [], Searchers),
    findall(Name, is_outermost(Searches, Searchers, Name), All),
    sort(All, Outermost),
    include(gives_one_value(Searches), Outermost, Candidates),
    include(is_named_so, Candidates, Named),
    include(is_returned(Searches), Candidates, Returned),
    include(is_named_so, Returned, Both),
    ( member([Only], [Both, Returned, Named]) -> Evaluator = Only ; Evaluator = none ).

% A move generator may hand on a board with a piece lifted off, and that is no later board.
is_later(Board, Later) :-
    Board \== Later,
    once(advance(Board, _, _, Later)).

searchers(Calls, Known, Searchers) :-
    (   member(Inner-Outer-Later, Calls), \+ memberchk(Outer, Known), ( Later == true ; memberchk(Inner, Known) )
    ->  searchers(Calls, [Outer|Known], Searchers)
    ;   Searchers = Known
    ).

is_outermost(Searches, Searchers, Name) :-
    member(search(_, _, Scores), Searches),
    member(score(Name-_, _, _, Outer), Scores),
    \+ memberchk(Name, Searchers),
    ( Outer = Caller-_ -> memberchk(Caller, Searchers) ; true ).

gives_one_value(Searches, Name) :-
    \+ ( member(search(_, _, Scores), Searches),
         findall(Board-Value, member(score(Name-_, Board, Value, _), Scores), Pairs),
         sort(Pairs, Values), sort(1, @<, Pairs, Boards),
         \+ same_length(Values, Boards) ).

is_named_so(Name) :-
    string_lower(Name, Lower),
    once(( member(Word, [eval, heur, static, util, score]), sub_string(Lower, _, _, _, Word) )).

% Where the search went no further, it returned the function's value or its negation, and not always 0.
is_returned(Searches, Name) :-
    findall(Value-Returned,
            ( member(search(question(_, _, _, _), _, Scores), Searches),
              member(score(Name-_, Board, Value, Caller-Board), Scores),
              \+ ( member(score(_, Later, _, Caller-Board), Scores), Later \== Board ),
              memberchk(score(Caller-_, Board, Returned, _), Scores) ),
            Pairs),
    once(( member(Some-_, Pairs), Some =\= 0 )),
    forall(member(Value-Returned, Pairs), abs(Returned) =:= abs(Value)).
