:- module(oska_own_values,
          [ own_values/4                % +Question, +File, +Notes, -Fields
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../logic/rules').
:- use_module('../../lecture/text').
:- use_module('../marking/lookahead').
:- use_module('../running/answering', [text_rows/2]).

/** <module> List the numbers that a program gave for boards, beside what the rules say of them

A row is row(Path, Function, Place, Value, Facts). Path has the moves that lead to
its board, or is unknown(Board). Nothing is concluded from the values.
*/

% So many rows fit in a letter beside the rest of its first fault.
most_rows(10).
% The boards of a question are few. Beyond so many, we stop looking for a way to one.
most_reached(4000).

%!  own_values(+Question, +File, +Notes, -Fields) is semidet.
%
%   Notes are a host's record of Question. Fields are values(Lines), and cause/1 and
%   place/1 if some board lies where no search should go. Fails if no board was seen.

own_values(Question, File, Notes, [values(Lines)|Fields]) :-
    Question = question(_, Start, Side, Depth),
    % Enough for a search that takes a ply to mean both sides' moves.
    Plies is 2*Depth + 2,
    maplist(reached(Start-Side, Plies), [lawful, past_the_end, out_of_turn], Ways),
    findall(Row, ( member(scored-Text, Notes), row(Text, Ways, Depth, Row) ), All),
    include(is_telling(All), All, [One|More]),
    findall(Row, unscored(Question, [One|More], Row), Rows0, [One|More]),
    msort(Rows0, Rows),
    chosen(Rows, Shown),
    maplist(row_cells(File), Shown, Table),
    table_lines(Table, Listed),
    length(Rows, Count), length(Shown, Some),
    (   Count > Some
    ->  Others is Count - Some,
        format(string(Last), '(and ~D more)', [Others]),
        append(Listed, [Last], Lines)
    ;   Lines = Listed
    ),
    (   member(row(_, _, Place, _, Facts), Rows), member(Cause-_, Facts), Cause \== none
    ->  Fields = [cause(Cause), place(Place)]
    ;   Fields = []
    ).

row(Text, Ways, Depth, row(Path, Function, Place, Value, Facts)) :-
    split_string(Text, " ", "", [Rows, Value, Function|Words]),
    atomic_list_concat(Words, ' ', Joined),
    atom_string(Joined, Place),
    text_rows(Rows, Board),
    (   member(Way-Paths, Ways), get_assoc(Board, Paths, Backwards-Side)
    ->  reverse(Backwards, Path),
        findall(Fact, fact(Way, Board-Side, Path, Depth, Fact), Facts)
    ;   Path = unknown(Board),
        Facts = [none-"no play reaches this board"]
    ).

% If the boards after some first moves got numbers, the other first moves are listed too.
unscored(Question, Rows, row([Move], none, "", "", [])) :-
    memberchk(row([_], _, _, _, _), Rows),
    legal(Question, Legal),
    member(Move-_, Legal),
    Move \== pass,
    \+ memberchk(row([Move], _, _, _, _), Rows).

% Each fact is Cause-Words.
fact(past_the_end, _, _, _, plays_on-"the game was already over").
fact(out_of_turn, _, _, _, wrong_side_moves-"no play reaches it: the sides did not take turns").
fact(lawful, Board-Side, _, _, none-Words) :-
    (   ending(Board, Outcome, _)
    ->  side_name(Side, Next),
        (   side_name(Outcome, Name)
        ->  format(string(Words), '~w has won, and ~w is next', [Name, Next])
        ;   Words = "the game is drawn"
        )
    ;   \+ advance(Board, Side, _, _),
        side_name(Side, Name),
        string_concat(Name, " is blocked", Words)
    ).
fact(lawful, _, Path, Depth, too_deep-"deeper than was asked") :-
    exclude(==(pass), Path, Moves),
    length(Moves, Plies),
    Plies > Depth.

% A move generator's helpers give numbers for half-made boards, which no play reaches. So such
% a board is listed only if its function also gave a number for a board after a move.
is_telling(Rows, row(Path, Function, _, _, _)) :-
    (   Path = [_|_]
    ->  true
    ;   memberchk(row([_|_], Function, _, _, _), Rows)
    ).

% The boards after the first move come first, and then those of which the rules say something.
chosen(Rows, Shown) :-
    findall(Rank-Row,
            ( member(Row, Rows),
              Row = row(Path, _, _, _, Facts),
              ( is_list(Path) -> length(Path, Plies) ; Plies = 99 ),
              ( Plies =:= 1 -> Rank = 0-0 ; Facts \== [] -> Rank = 1-Plies ; Rank = 2-Plies ) ),
            Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Ordered),
    most_rows(Most),
    findall(Row, limit(Most, member(Row, Ordered)), Best),
    msort(Best, Shown).

row_cells(File, row(Path, Function, Place, Value, Facts), [Moves, Call, Said]) :-
    (   Path = unknown(Board) -> board_text(Board, Moves)
    ;   Path == [] -> Moves = "(given)"
    ;   line_text(Path, Moves)
    ),
    file_base_name(File, Name),
    ( string_concat(Name, Rest, Place), string_concat(", ", Line, Rest) -> true ; Line = Place ),
    (   Function == none
    ->  Call = "no number was seen"
    ;   format(string(Call), '~w, from ~w, gave ~w', [Function, Line, Value])
    ),
    pairs_values(Facts, Words),
    atomic_list_concat(Words, '; ', Said).

% Paths maps each board to the shortest way to it, as Backwards-SideToMove.
reached(Start-Side, Plies, Way, Way-Paths) :-
    empty_assoc(Empty),
    most_reached(Most),
    spread([Start-([]-Side)], Way, Plies, Empty-Most, Paths).

spread(Level, Way, Plies, Paths0-Room0, Paths) :-
    foldl(add_new, Level, Paths0-[], Paths1-New),
    length(New, Count),
    Room is Room0 - Count,
    (   Plies > 0, Room > 0, New \== []
    ->  reverse(New, Found),
        findall(Next, ( member(Entry, Found), onward(Way, Entry, Next) ), Below),
        Fewer is Plies - 1,
        spread(Below, Way, Fewer, Paths1-Room, Paths)
    ;   Paths = Paths1
    ).

add_new(Board-Entry, Paths0-New0, Paths-New) :-
    (   get_assoc(Board, Paths0, _)
    ->  Paths-New = Paths0-New0
    ;   put_assoc(Board, Paths0, Entry, Paths),
        New = [Board-Entry|New0]
    ).

onward(Way, Board-(Path-Side), Next-(Longer-After)) :-
    ( Way == lawful -> \+ ending(Board, _, _) ; true ),
    (   Way == out_of_turn
    ->  opponent(Mover, _), Before = Path
    ;   advance(Board, Side, _, _)
    ->  Mover = Side, Before = Path
    ;   opponent(Side, Mover), Before = [pass|Path]
    ),
    advance(Board, Mover, Move, Next),
    opponent(Mover, After),
    Longer = [Move|Before].
