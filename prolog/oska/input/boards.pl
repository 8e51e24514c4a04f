:- module(oska_boards,
          [ must_be_query/3,            % ?Board, @Side, ?Next
            is_board/1,                 % @Board
            must_be_position/2,         % @Board, @Side
            must_be_board/1,            % @Board
            must_be_side/1,             % @Side
            must_be_size/1,             % @Size
            must_be_outline/1,          % ?Board
            must_be_outlines/2          % ?Board, ?Next
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(error), [is_of_type/2]).
:- use_module(library(lists), [append/2, last/2, member/2, nth1/3]).
:- use_module('../logic/board').
:- use_module(refusal).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Check a user's board, and say what is wrong with it
*/

%!  must_be_query(?Board, @Side, ?Next) is semidet.
%
%   Throws unless all that is known of these fits a query of oska/4. If one of the
%   boards shows its size, this is as must_be_outlines/2.

must_be_query(Board, Side, Next) :-
    (   ( shows_size(Board) ; shows_size(Next) )
    ->  must_be_outlines(Board, Next)
    ;   must_be_rows(Board),
        must_be_rows(Next)
    ),
    ( var(Side) -> true ; must_be_side(Side) ).

%!  is_board(@Board) is semidet.
%
%   Board has the shape of a board, and holds only pieces and empty squares.

is_board(Board) :-
    ground(Board),
    once(blank_board(Board)),
    forall(( member(Row, Board), member(Cell, Row) ), memberchk(Cell, [0, w, b])).

%!  must_be_position(@Board, @Side) is det.
%
%   Throws unless Board is a whole board, and Side is a side.

must_be_position(Board, Side) :-
    must_be_board(Board),
    must_be_side(Side).

%!  must_be_side(@Side) is det.
%
%   Throws unless Side is `w` or `b`.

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
    must_have_type(integer, Size),
    (   size(Size)
    ->  true
    ;   refuse(domain_error(oska_size, Size), 'sizes run from 3 to 26', [])
    ).

%!  must_be_board(@Board) is det.
%
%   Throws unless Board is a board with nothing unknown.

must_be_board(Board) :-
    (   ground(Board)
    ->  must_be_outline(Board)
    ;   is_list(Board), nth1(Number, Board, Row), is_list(Row), nth1(Square, Row, Cell), var(Cell)
    ->  refuse(instantiation_error, 'row ~d, square ~d is a variable; write w, b or 0',
               [Number, Square])
    ;   refuse(instantiation_error,
               'the board must have no variables in it; oska_start/2 makes one', [])
    ).

%!  must_be_outline(?Board) is det.
%
%   Throws unless Board shows its size, and all that is known of it fits that
%   size. It then has all its rows, whose cells may still be unknown.

must_be_outline(Board) :-
    (   whole_board(Board)
    ->  true
    ;   must_fit_a_size(Board)
    ).

% Nearly every board is well formed and has nothing unknown. This accepts those in few steps.
whole_board(Board) :-
    ground(Board),
    once(blank_board(Board)),
    append(Board, Cells),
    sort(Cells, Contents),
    memberchk(Contents, [[0, b, w], [b, w]]).

% There is a fact for each size, with a variable for each cell.
term_expansion(blank_boards, Facts) :-
    findall(blank_board(Board), ( size(Size), shape(Size, Board) ), Facts).

blank_boards.

must_fit_a_size(Board) :-
    must_be_rows(Board),
    board_size(Board, Size),
    row_lengths(Size, Lengths),
    foldl(must_have_length, Board, Lengths, 1, _),
    (   member(Row, Board), member(Cell, Row), Cell \== 0
    ->  true
    ;   refuse(domain_error(oska_board, Board), 'the board has no pieces', [])
    ).

%!  must_be_outlines(?Board, ?Next) is semidet.
%
%   As must_be_outline/1, where one of the two boards shows the size of both.
%   Fails if their sizes differ. After a whole Board, Next is only an answer to
%   be matched, and is not looked at.

must_be_outlines(Board, Next) :-
    (   ground(Board)
    ->  must_be_outline(Board)
    ;   ( shows_size(Board) -> First = Board, Second = Next ; First = Next, Second = Board ),
        must_be_outline(First),
        board_size(First, Size),
        ( shows_size(Second) -> true ; shape(Size, Second) ),
        must_be_outline(Second),
        shape(Size, Second)
    ).

shows_size(Board) :-
    (   \+ is_list(Board), is_of_type(list_or_partial_list, Board)
    ->  outer_length(Board, _)
    ;   true
    ).

must_be_list(List, Format, Arguments) :-
    (   is_of_type(list_or_partial_list, List)
    ->  true
    ;   refuse(type_error(list, List), Format, Arguments)
    ).

known_part(List, Known) :-
    (   nonvar(List), List = [First|Rest]
    ->  Known = [First|Others],
        known_part(Rest, Others)
    ;   Known = []
    ).

must_be_rows(Board) :-
    must_be_list(Board, 'the board must be a list of rows', []),
    known_part(Board, Rows),
    forall(nth1(Number, Rows, Row), must_be_row(Row, Number)).

must_be_row(Row, Number) :-
    must_be_list(Row, 'row ~d must be a list of w, b and 0', [Number]),
    known_part(Row, Cells),
    forall(( nth1(Square, Cells, Cell), \+ memberchk(Cell, [0, w, b]) ),
           refuse(domain_error(oska_cell, Cell), 'row ~d, square ~d must be w, b or 0',
                  [Number, Square])).

% If the top and bottom rows are equally long, that is the size. Otherwise the number of rows
% gives it.
board_size(Board, Size) :-
    known_part(Board, Known),
    length(Known, Rows),
    (   outer_length(Board, Size),
        size(Size)
    ->  Needed is 2*Size - 3,
        (   length(Board, Needed)
        ->  true
        ;   refuse(domain_error(oska_board, Board),
                   'a board of size ~d needs ~d rows, not ~d', [Size, Needed, Rows])
        )
    ;   \+ is_list(Board)
    ->  refuse(instantiation_error,
               'the size of the board is unknown; give its first row or its number \c
                of rows, as oska_start/2 does',
               [])
    ;   size(Size), Rows =:= 2*Size - 3
    ->  true
    ;   refuse(domain_error(oska_board, Board),
               'a board needs an odd number of rows from 3 to 49 (sizes 3 to 26), not ~d', [Rows])
    ).

outer_length(Board, Length) :-
    known_part(Board, [Top|_]),
    is_list(Top),
    length(Top, Length),
    (   is_list(Board)
    ->  last(Board, Bottom),
        is_list(Bottom),
        length(Bottom, Length)
    ;   true
    ).

must_have_length(Row, Needed, Number, Next) :-
    (   length(Row, Needed)
    ->  Next is Number + 1
    ;   known_part(Row, Cells),
        length(Cells, Length),
        ( Length =:= 1 -> Squares = square ; Squares = squares ),
        refuse(domain_error(oska_row, Row),
               'row ~d has ~d ~w and needs ~d', [Number, Length, Squares, Needed])
    ).
