:- module(oska_openings,
          [ known_loss/1,               % +Position
            winning_reply/2,            % +Position, -Move
            within_openings/1,          % +Position
            opening_key/2,              % +Position, -Key
            key_bytes/2                 % +Key, -Bytes
          ]).
:- use_module('../engine/geometry').
:- use_module('../engine/moves').
:- use_module('../engine/position').
:- use_module(storage).
:- set_prolog_flag(optimise, true).

/** <module> Black's winning strategy on size 5, for as long as solving is slow

size5.bin is a set of positions in which White, to move, loses. The start is one
of them. Whatever White then does, Black has a reply that leads to another, until
so few steps are left that the solver can finish.

An entry is a key in six bytes, the highest first, and the keys rise. A key is
the board read as a number in base 3, with square 1 as its lowest digit, 1 for
White and 2 for Black. Of a board and its mirror image, the lower key is kept.
*/

%!  within_openings(+Position) is semidet.
%
%   So many steps are left, for both sides together, that if Black's strategy
%   reaches Position then the library has its reply.

within_openings(Position) :-
    steps_left(Position, Own, Enemy),
    Own + Enemy >= 25.

%!  known_loss(+Position) is semidet.
%
%   The library holds Position, so that White is to move and loses.

known_loss(Position) :-
    ways(Position, way(_, _, _, _, _, 5, _), _),
    position_side(Position, w),
    opening_key(Position, Key),
    library_bytes(size5, Bytes),
    key_bytes(Key, Codes),
    atom_codes(Wanted, Codes),
    atom_length(Bytes, Length),
    Count is Length // 6,
    holds(Bytes, Wanted, 0, Count).

%!  winning_reply(+Position, -Move) is semidet.
%
%   Move is Black's first that leads to a known loss for White.

winning_reply(Position, Move) :-
    move(Position, Move, Next),
    known_loss(Next),
    !.

% Binary search among the entries from Low up to, but not including, High.
holds(Bytes, Wanted, Low, High) :-
    Low < High,
    Middle is (Low + High) // 2,
    Before is 6*Middle,
    sub_atom(Bytes, Before, 6, _, Entry),
    (   Wanted @< Entry
    ->  holds(Bytes, Wanted, Low, Middle)
    ;   Wanted @> Entry
    ->  Above is Middle + 1,
        holds(Bytes, Wanted, Above, High)
    ;   true
    ).

%!  key_bytes(+Key, -Bytes) is det.
%
%   Bytes is the list that stands for Key in the file.

key_bytes(Key, Bytes) :-
    findall(Byte, ( between(0, 5, Place), Byte is (Key >> (40 - 8*Place)) /\ 255 ), Bytes).

%!  opening_key(+Position, -Key) is det.
%
%   Key stands for Position, where White is to move, and for its mirror image.

opening_key(Position, Key) :-
    pieces(Position, White, Black),
    ways(Position, Way, _),
    mirror_image(Way, White, WhiteImage),
    mirror_image(Way, Black, BlackImage),
    board_number(Way, White, Black, Plain),
    board_number(Way, WhiteImage, BlackImage, Mirrored),
    Key is min(Plain, Mirrored).

board_number(Way, White, Black, Number) :-
    digits(White, Way, Ones),
    digits(Black, Way, Twos),
    Number is Ones + 2*Twos.

digits(Pieces, Way, Sum) :-
    (   Pieces == 0
    ->  Sum = 0
    ;   Square is 1 << msb(Pieces),
        square_number(Way, Square, Number),
        Rest is Pieces - Square,
        digits(Rest, Way, Lower),
        Sum is Lower + 3^(Number - 1)
    ).
