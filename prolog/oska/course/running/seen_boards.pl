:- module(oska_seen_boards,
          [ argument_board/3            % +Given, +Arguments, -Board
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [append/2, member/2, same_length/2]).

/** <module> Recognise a board among the arguments of a student's predicate

There is one rule, which hosts/python_watcher.py shares. A value is a board if it
flattens into as many cells as the given board has, and holds a piece. That covers
rows, lists of lists and one text. The value may lie up to two deep inside another term.
*/

%!  argument_board(+Given, +Arguments, -Board) is semidet.
%
%   Board is the first of Arguments, or of their parts, that is a board like Given.
%   A call that takes a list of boards loops over them, and is about none of them.

argument_board(Given, Arguments, Board) :-
    \+ ( ( Arguments = [Boards|_] ; member(Boards, Arguments), Boards \== [] ),
         is_list(Boards),
         forall(member(Each, Boards), as_board(Given, Each, _)) ),
    once(( between(0, 2, Depth),
           member(Argument, Arguments),
           part(Depth, Argument, Value),
           as_board(Given, Value, Board) )).

part(0, Value, Value).
part(Depth, Term, Value) :-
    Depth > 0,
    compound(Term), \+ is_list(Term),
    Less is Depth - 1,
    arg(_, Term, Inner),
    part(Less, Inner, Value).

as_board(Given, Value, Board) :-
    ground(Value),
    cells(2, Value, Cells),
    maplist(same_length, Given, Board),
    append(Board, Cells),
    once(( member(Piece, [w, b]), memberchk(Piece, Cells) )).

cells(Levels, Value, Cells) :-
    (   is_list(Value)
    ->  Levels > 0,
        Less is Levels - 1,
        maplist(cells(Less), Value, Parts),
        append(Parts, Cells)
    ;   ( atom(Value) ; string(Value) ), string_length(Value, Length), Length > 1
    ->  Levels > 0,
        string_chars(Value, Chars),
        convlist(symbol, Chars, Cells)
    ;   atomic(Value),
        ( atom_string(Char, Value), symbol(Char, Cell) -> Cells = [Cell] ; Cells = [0] )
    ).

symbol(Char, Cell) :-
    downcase_atom(Char, Small),
    memberchk(Small-Cell, [w-w, b-b, (-)-0, '0'-0, '.'-0, '_'-0]).
