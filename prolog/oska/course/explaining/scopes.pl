:- module(oska_scopes,
          [ scopes/3,                   % +Seen, +Asked, -Scopes
            within/2,                   % +Scopes, +Question
            scope_words/2               % +Scope, -Words
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module('../../text').
:- use_module('../marking/models').
:- use_module('../marking/questions').

/** <module> Notice that a fault shows only from some size, at some depths, or for one side
*/

%!  scopes(+Seen, +Asked, -Scopes) is det.
%
%   Each of Scopes holds for all the questions Seen, and for so few of those
%   Asked that this would happen by chance less than one time in fifty.

scopes(Seen, Asked, Scopes) :-
    length(Seen, Count),
    length(Asked, All),
    findall(Scope,
            ( Count >= 3,
              shared(Seen, Scope),
              ( Scope == lost -> Inside = 1 ; include(within([Scope]), Asked, In), length(In, Inside) ),
              (Inside/All)**min(Count, 100) < 0.02 ),
            Scopes).

shared(Seen, Scope) :-
    maplist(question_size, Seen, All),
    sort(All, [Least|Larger]),
    Least > 4,
    length(Seen, Count),
    ( Larger == [], Count >= 10 -> Scope = size(Least) ; Scope = from_size(Least) ).
shared(Seen, depths(Depths)) :-
    findall(Depth, member(question(_, _, _, Depth), Seen), All),
    sort(All, Depths).
shared(Seen, Scope) :-
    member(Scope, [side(w), side(b), lost]),
    forall(member(Question, Seen), within([Scope], Question)).

%!  within(+Scopes, +Question) is semidet.
%
%   All of Scopes hold for Question.

within(Scopes, Question) :-
    forall(member(Scope, Scopes), holds(Scope, Question)).

holds(size(Size), Question) :- question_size(Question, Size).
holds(from_size(Least), Question) :- question_size(Question, Size), Size >= Least.
holds(depths(Depths), question(_, _, _, Depth)) :- memberchk(Depth, Depths).
holds(side(Side), question(_, _, Side, _)).
holds(lost, Question) :- forced(Question, loss).

%!  scope_words(+Scope, -Words) is det.
%
%   Words follow "It shows".

scope_words(Scope, Words) :-
    once(words(Scope, Format, Argument)),
    format(string(Words), Format, [Argument]).

words(size(Size), 'only on size ~w', Size).
words(from_size(Size), 'only from size ~w', Size).
words(depths([Depth]), 'only at depth ~w', Depth).
words(depths(Depths), 'only from depth ~w', Least) :-
    Depths = [Least|_], last(Depths, 4), length(Depths, Count), Count =:= 5 - Least.
words(depths([1, 2, 3]), 'only up to depth ~w', 3).
words(depths(Depths), 'only at depths ~w', Text) :- atomic_list_concat(Depths, ' and ', Text).
words(side(Side), 'only when it plays ~w', Name) :- side_name(Side, Name).
words(lost, 'only where ~w', 'every move loses').
