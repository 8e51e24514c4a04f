:- module(oska_written_moves,
          [ read_move/3,                % +Board, @Written, -Move
            move_between/4              % +Board, +From, +To, -Move
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../logic/board').
:- use_module('../logic/diagonals').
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
    ;   written(Written, Squares)
    ->  ( Squares = From-To -> move_between(Board, From, To, Move) ; Move = pass )
    ;   refuse(domain_error(oska_move, Written),
               'write a move as 4-7, \'6x10\', pass, step(From, To) or jump(From, Over, To)', [])
    ).

written(From-To, From-To) :-
    integer(From), integer(To).
written(Text, Squares) :-
    atomic(Text),
    string_lower(Text, Lower),
    split_string(Lower, "-x", " ", Words),
    (   Words == ["pass"]
    ->  Squares = pass
    ;   maplist(number_string, [From, To], Words),
        written(From-To, Squares)
    ).

%!  move_between(+Board, +From, +To, -Move) is det.
%
%   Move is the move from From to To that the rules allow on Board. If there is
%   none, it is a jump if one square lies between them, and otherwise a step.

move_between(Board, From, To, Move) :-
    Board = [Top|_],
    (   ground(Board), advance(Board, _, Allowed, _), move_ends(Allowed, From, To)
    ->  Move = Allowed
    ;   length(Top, Size),
        shape(Size, Blank),
        diagonal(_, [From, Over, To], Blank-_, _)
    ->  Move = jump(From, Over, To)
    ;   Move = step(From, To)
    ).
