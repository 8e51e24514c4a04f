:- module(oska_stored_results,
          [ stored_value/2,             % +Position, -Value
            endgame_index/2,            % +Position, -Index
            within_openings/1,          % +Position
            known_loss/1,               % +Position
            winning_reply/2,            % +Position, -Move
            key_bytes/2,                % +Key, -Bytes
            opening_key/2,              % +Position, -Key
            save_library/2              % +Name, +Codes
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../geometry').
:- use_module('../moves').
:- use_module('../position').
:- use_module('../../input/refusal').
:- use_module('../../logic/score').
:- autoload(library(sha), [hash_atom/2, sha_hash/3]).
:- set_prolog_flag(optimise, true).

/** <module> Look a position up in the libraries of stored results

size4.bin has the perfect-play value of every size 4 position with up to four
pieces a side.

size5.bin is Black's winning strategy on size 5: a set of positions in which
White, to move, loses. The start is one of them. Whatever White then does, Black
has a reply that leads to another, until so few steps are left that the solver
can finish.

A file is one line of text, `oska NAME 1 DIGEST`, and then its bytes. The 1 is
the version of the format, and DIGEST is the SHA-256 of the bytes, in hex.
*/

:- dynamic in_memory/2.
:- volatile in_memory/2.

%!  stored_value(+Position, -Value) is semidet.
%
%   Value is that of Position under perfect play. Fails if it is not stored. Its byte is
%   0 for a draw, 2P+1 if the side to move wins in P plies, and 2P+2 if it loses in P.

stored_value(Position, Value) :-
    endgame_index(Position, Index),
    library_bytes(size4, Bytes),
    Place is Index + 1,
    string_code(Place, Bytes, Byte),
    Plies is (Byte - 1) // 2,
    (   Byte =:= 0
    ->  result_value(draw, Plies, Value)
    ;   Byte mod 2 =:= 1
    ->  result_value(win, Plies, Value)
    ;   result_value(loss, Plies, Value)
    ).

%!  endgame_index(+Position, -Index) is semidet.
%
%   Position's byte comes after Index others. Fails if it has none.
%
%   The board is turned so that the mover goes down, and its squares count from 0.
%   Positions are in order of the mover's number of pieces, the rank of their
%   squares, the enemy's number of pieces, and the rank of its squares among those
%   left free. The *rank* of squares A < B < ... is C(A,1) + C(B,2) + ..., which
%   numbers all sets of one size without a gap.

endgame_index(Position, Index) :-
    ways(Position, way(Left, _, Squares, _, _, 4, _), _),
    pieces(Position, Own, Enemy),
    Owned is popcount(Own),
    Enemies is popcount(Enemy),
    max(Owned, Enemies) =< 4,
    Free is Squares - Own,
    rank(Own, Squares, Left, OwnRank),
    rank(Enemy, Free, Left, EnemyRank),
    once(block(Owned, Enemies, Start, Stride)),
    Index is Start + OwnRank*Stride + EnemyRank.

% Rank is that of Pieces among Squares. Those count from the mover's own end of the board.
rank(Pieces, Squares, Way, Rank) :-
    (   Pieces == 0
    ->  Rank = 0
    ;   (   Way > 0
        ->  Bit is msb(Pieces),
            Number is popcount(Squares /\ ((1 << Bit) - 1))
        ;   Bit is lsb(Pieces),
            Number is popcount(Squares >> Bit) - 1
        ),
        Count is popcount(Pieces),
        choose(Number, Count, Sets),
        Rest is Pieces - (1 << Bit),
        rank(Rest, Squares, Way, Lower),
        Rank is Lower + Sets
    ).

% There are Sets ways to choose K of N things. That is C(N,K).
choose(N, K, Sets) :-
    (   K =:= 0
    ->  Sets = 1
    ;   Fewer is K - 1,
        choose(N, Fewer, Smaller),
        Sets is Smaller*(N - Fewer) // K
    ).

% For each number of Pieces below Limit, there are Sets ways to put them on so many Squares.
sets(Limit, Squares, Pieces, Sets) :-
    between(1, Limit, Above),
    Pieces is Above - 1,
    choose(Squares, Pieces, Sets).

% block(Owned, Enemies, Start, Stride): with these numbers of pieces, the entries
% begin at Start, and those for the mover's next rank are Stride further on.
term_expansion(blocks, Facts) :-
    findall(block(Owned, Enemies, Start, Stride),
            ( between(0, 4, Owned),
              between(0, 4, Enemies),
              aggregate_all(sum(A*B),
                            ( sets(Owned, 16, Fewer, A), sets(5, 16 - Fewer, _, B) ),
                            Earlier),
              aggregate_all(sum(B), sets(Enemies, 16 - Owned, _, B), Within),
              aggregate_all(sum(B), sets(5, 16 - Owned, _, B), Stride),
              Start is Earlier + Within
            ),
            Facts).

blocks.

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
%   Bytes are the six that stand for Key in the file, the highest first. There the keys rise.

key_bytes(Key, Bytes) :-
    findall(Byte, ( between(0, 5, Place), Byte is (Key >> (40 - 8*Place)) /\ 255 ), Bytes).

%!  opening_key(+Position, -Key) is det.
%
%   Key is the board of Position, where White is to move, as a number in base 3. Square 1
%   is its lowest digit, with 1 for White and 2 for Black. A board and its mirror image
%   both get the lower of their two numbers.

opening_key(Position, Key) :-
    pieces(Position, White, Black),
    ways(Position, Way, _),
    maplist(mirror_image(Way), [White, Black], Images),
    maplist(digits(Way), [White, Black|Images], [Ones, Twos, ImageOnes, ImageTwos]),
    Key is min(Ones + 2*Twos, ImageOnes + 2*ImageTwos).

digits(Way, Pieces, Sum) :-
    (   Pieces == 0
    ->  Sum = 0
    ;   Square is 1 << msb(Pieces),
        square_number(Way, Square, Number),
        Rest is Pieces - Square,
        digits(Way, Rest, Lower),
        Sum is Lower + 3^(Number - 1)
    ).

%   library_bytes(+Name, -Bytes) is det.
%
%   Bytes is an atom with the bytes of the library Name. They are read and
%   checked when they are first wanted, and kept.
%
%   @error existence_error(oska_library, File) if it is missing or damaged.

library_bytes(Name, Bytes) :-
    (   in_memory(Name, Known)
    ->  Bytes = Known
    ;   library_file(Name, File),
        (   catch(read_library(File, Header, Bytes), error(_, _), fail)
        ->  ( header(Name, Bytes, Header) -> true ; unusable(File, 'is damaged') )
        ;   unusable(File, 'is missing, or cannot be read')
        ),
        assertz(in_memory(Name, Bytes))
    ).

read_library(File, Header, Bytes) :-
    setup_call_cleanup(
        open(File, read, In, [encoding(octet), type(binary)]),
        ( read_string(In, "\n", "", _, Header), read_string(In, _, Rest) ),
        close(In)),
    atom_string(Bytes, Rest).

unusable(File, Fault) :-
    refuse(existence_error(oska_library, File),
           'the library ~w ~w; install Oska again, or solve without the library', [File, Fault]).

%!  save_library(+Name, +Codes) is det.
%
%   Replace the library Name, in one step, with the bytes in the list Codes.

save_library(Name, Codes) :-
    library_file(Name, File),
    atom_concat(File, '.new', Draft),
    atom_codes(Bytes, Codes),
    header(Name, Bytes, Header),
    setup_call_cleanup(
        open(Draft, write, Out, [encoding(octet), type(binary)]),
        format(Out, '~w\n~w', [Header, Bytes]),
        close(Out)),
    rename_file(Draft, File).

% The first call loads library(sha), which a time limit must not leave half done.
header(Name, Bytes, Header) :-
    sig_atomic(( sha_hash(Bytes, Hash, [algorithm(sha256), encoding(octet)]),
                 hash_atom(Hash, Digest) )),
    format(string(Line), 'oska ~w 1 ~w', [Name, Digest]),
    Header = Line.

library_file(Name, File) :-
    module_property(oska_stored_results, file(Source)),
    file_directory_name(Source, Folder),
    format(atom(File), '~w/~w.bin', [Folder, Name]).
