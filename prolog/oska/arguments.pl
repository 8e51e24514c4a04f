:- module(oska_arguments,
          [ checked_position/3,         % @Board, @Side, -Position
            must_be_closure/1,          % @Closure
            must_be_size/1,             % @Size
            must_be_options/2,          % +Names, @Options
            refuse/3                    % +Error, +Format, +Arguments
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(ordsets), [ord_subset/2]).
:- use_module(board).

/** <module> Check users' arguments, and say what is wrong with them
*/

%!  checked_position(@Board, @Side, -Position) is det.
%
%   Position is Board with Side to move.
%
%   @error An ISO error whose message names the fault.

checked_position(Board, Side, Position) :-
    must_be_board(Board),
    must_be_side(Side),
    board_position(Board, Side, Position).

%!  refuse(+Error, +Format, +Arguments) is erroneous.
%
%   Throw the ISO Error, with a message that says what to do about it.

refuse(Error, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(Error, context(_, Message))).

must_be_side(Side) :-
    (   var(Side)
    ->  refuse(instantiation_error,
               'write the side as w or b: a capital letter is a variable', [])
    ;   memberchk(Side, [w, b])
    ->  true
    ;   refuse(domain_error(oska_side, Side), 'the side is w or b', [])
    ).

%!  must_be_size(@Size) is det.
%
%   Throws unless Size is a size of board.

must_be_size(Size) :-
    must_be(integer, Size),
    (   between(3, 26, Size)
    ->  true
    ;   refuse(domain_error(oska_size, Size), 'sizes run from 3 to 26', [])
    ).

%!  must_be_closure(@Closure) is det.
%
%   Throws unless Closure can be given to call/N.

must_be_closure(Closure) :-
    must_be(callable, Closure),
    (   Closure = Name/Arity, integer(Arity)
    ->  refuse(type_error(closure, Closure), 'write just ~q, with no arity', [Name])
    ;   true
    ).

must_be_board(Board) :-
    (   var(Board)
    ->  refuse(instantiation_error, 'the board is unbound; oska_start/2 makes one', [])
    ;   must_be_list(Board, 'the board', rows)
    ),
    foldl(must_be_row, Board, 1, _),
    board_size(Board, Size),
    row_lengths(Size, Lengths),
    foldl(must_have_length, Board, Lengths, 1, _),
    (   member(Row, Board), member(Cell, Row), Cell \== 0
    ->  true
    ;   refuse(domain_error(oska_board, Board), 'the board has no pieces', [])
    ).

must_be_list(List, Name, Items) :-
    (   is_list(List)
    ->  true
    ;   \+ \+ catch(must_be(list_or_partial_list, List), error(_, _), fail)
    ->  refuse(instantiation_error, '~w must be a whole list of ~w', [Name, Items])
    ;   refuse(type_error(list, List), '~w must be a list of ~w', [Name, Items])
    ).

must_be_row(Row, Number, Next) :-
    (   is_list(Row), sort(Row, Kinds), ord_subset(Kinds, [0, b, w])
    ->  true
    ;   format(atom(Name), 'row ~d', [Number]),
        must_be_list(Row, Name, 'w, b and 0'),
        foldl(must_be_cell(Number), Row, 1, _)
    ),
    Next is Number + 1.

must_be_cell(Row, Cell, Number, Next) :-
    (   var(Cell)
    ->  refuse(instantiation_error,
               'row ~d, square ~d is a variable; write w, b or 0', [Row, Number])
    ;   memberchk(Cell, [w, b, 0])
    ->  Next is Number + 1
    ;   refuse(domain_error(oska_cell, Cell),
               'row ~d, square ~d must be w, b or 0', [Row, Number])
    ).

% Outer rows that agree tell the size. Otherwise the number of rows does.
board_size(Board, Size) :-
    length(Board, Rows),
    (   Board = [Top|_], last(Board, Bottom),
        length(Top, Size), length(Bottom, Size),
        between(3, 26, Size)
    ->  Needed is 2*Size - 3,
        (   Rows =:= Needed
        ->  true
        ;   refuse(domain_error(oska_board, Board),
                   'a board of size ~d needs ~d rows, not ~d', [Size, Needed, Rows])
        )
    ;   between(3, 26, Size), Rows =:= 2*Size - 3
    ->  true
    ;   refuse(domain_error(oska_board, Board),
               'a board needs an odd number of rows from 3 to 49 (sizes 3 to 26), not ~d',
               [Rows])
    ).

must_have_length(Row, Needed, Number, Next) :-
    length(Row, Length),
    (   Length =:= Needed
    ->  Next is Number + 1
    ;   ( Length =:= 1 -> Squares = square ; Squares = squares ),
        refuse(domain_error(oska_row, Row),
               'row ~d has ~d ~w and needs ~d', [Number, Length, Squares, Needed])
    ).

%!  must_be_options(+Names, @Options) is det.
%
%   Throws unless Options is a list of well-formed options among Names.

must_be_options(Names, Options) :-
    must_be(list, Options),
    maplist(must_be_option(Names), Options).

must_be_option(Names, Option) :-
    must_be(nonvar, Option),
    (   compound(Option),
        compound_name_arguments(Option, Name, [Value]),
        memberchk(Name, Names)
    ->  must_be_value(Name, Value)
    ;   atomic_list_concat(Names, '(_), ', Known),
        refuse(domain_error(option, Option), 'the options are ~w(_)', [Known])
    ).

must_be_value(Name, Value) :-
    option_type(Name, Type, Words),
    (   catch(of_type(Type, Value), error(Error, _),
              refuse(Error, '~w must be ~w', [Name, Words]))
    ->  true
    ;   refuse(domain_error(Name, Value), '~w must be ~w', [Name, Words])
    ).

option_type(depth, count, 'a whole number from 1').
option_type(limit, count, 'a whole number from 1').
option_type(time, amount, 'a positive number of seconds').
option_type(memory, amount, 'a positive number of MB').
option_type(distance, one_of([true, false]), 'true or false').
option_type(algorithm, one_of([minimax, alphabeta]), 'minimax or alphabeta').
option_type(cutoff, one_of([strict, equal]), 'strict or equal').

of_type(count, Value) :-
    must_be(integer, Value),
    Value > 0.
of_type(amount, Value) :-
    must_be(number, Value),
    Value > 0,
    Value < inf.
of_type(one_of(Values), Value) :-
    must_be(atom, Value),
    memberchk(Value, Values).
