:- module(oska_points,
          [ must_be_points/1,           % @Points
            worth/3                     % +Points, +Topics, -Worth
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../input/refusal').
:- use_module(topics).

/** <module> What each topic is worth

Points is a list such as ['rule 2'-4]. A topic that it leaves out is worth 1.
*/

%!  must_be_points(@Points) is det.
%
%   Throws unless each pair of the list Points gives another topic a number from 0 to 1,000.

must_be_points(Points) :-
    forall(append(_, [Pair|Later], Points), must_be_pair(Pair, Later)).

must_be_pair(Pair, Later) :-
    (   \+ ( ground(Pair), Pair = _-_ )
    ->  refuse(type_error(pair, Pair), 'write points([\'rule 2\'-4])', [])
    ;   Pair = Name-_, \+ topic(_, Name)
    ->  findall(Each, topic(_, Each), Names),
        atomic_list_concat(Names, ', ', Known),
        refuse(domain_error(topic, Name), '~q is no topic; they are ~w', [Name, Known])
    ;   Pair = Name-Number, \+ ( number(Number), Number >= 0, Number =< 1000 )
    ->  refuse(domain_error(points, Number), 'the points for ~w must be a number from 0 to 1,000',
               [Name])
    ;   Pair = Name-_, member(Other, Later), subsumes_term(Name-_, Other)
    ->  refuse(domain_error(points, Other), 'the points for ~w are given twice', [Name])
    ;   true
    ).

%!  worth(+Points, +Topics, -Worth) is det.
%
%   Worth is the sum for the names in Topics. It is added up in fractions, so that 0.1 and 0.2
%   make 0.3.

worth(Points, Topics, Worth) :-
    aggregate_all(sum(rationalize(Number)),
                  ( member(Name, Topics),
                    ( memberchk(Name-Given, Points) -> Number = Given ; Number = 1 ) ),
                  Sum),
    ( integer(Sum) -> Worth = Sum ; Worth is float(Sum) ).
