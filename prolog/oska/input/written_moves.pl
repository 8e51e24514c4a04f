:- module(oska_written_moves,
          [ read_move/3,                % +Board, @Written, -Move
            move_between/5              % +Board, +From, ?Sign, +To, -Move
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../logic/board').
:- use_module('../logic/rules').
:- use_module(refusal).

/** <module> Read a move as players write it
*/

%!  read_move(+Board, @Written, -Move) is det.
%
%   Move is the term for Written, which may be a pair such as 4-7, or text such
%   as '6x10' or "pass". Anything else but text or a number is a term already.

read_move(Board, Written, Move) :-
    (   \+ atomic(Written), \+ subsumes_term(_-_, Written)
    ->  Move = Written
    ;   written(Written, Read)
    ->  ( Read = move(From, Sign, To) -> move_between(Board, From, Sign, To, Move) ; Move = pass )
    ;   refuse(domain_error(oska_move, Written),
               'write a move as 4-7, \'6x10\', pass, step(From, To) or jump(From, Over, To)', [])
    ).

written(From-To, move(From, -, To)) :-
    integer(From), integer(To).
written(Text, Read) :-
    atomic(Text),
    string_lower(Text, Lower),
    (   split_string(Lower, "", " ", ["pass"])
    ->  Read = pass
    ;   member(Sign, [-, x]),
        split_string(Lower, Sign, " ", Words),
        maplist(number_string, [From, To], Words),
        integer(From), integer(To),
        Read = move(From, Sign, To)
    ).

%!  move_between(+Board, +From, ?Sign, +To, -Move) is det.
%
%   Move is the move from From to To that the rules allow on Board, or else one
%   that they allow on some board. Among several, it is one that players write with
%   this Sign. If the rules have no such move, it is a step.

move_between(Board, From, Sign, To, Move) :-
    Board = [Top|_],
    length(Top, Size),
    (   ( ground(Board), Where = Board ; shape(Size, Where) ),
        findall(Each, ( advance(Where, _, Each, _), move_ends(Each, From, To) ), [First|Others])
    ->  (   member(Move, [First|Others]), move_text(Move, Text), has_sign(Text, Sign)
        ->  true
        ;   Move = First
        )
    ;   Move = step(From, To)
    ).

has_sign(Text, Sign) :-
    atom(Sign),
    sub_atom(Text, _, _, _, Sign).
