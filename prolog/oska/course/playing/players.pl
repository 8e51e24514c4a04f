:- module(oska_players,
          [ choice/5                    % +Player, +Board, +Side, +Seed, -Choice
          ]).
:- set_module(base(system)).
:- use_module('../../engine/dispatch').
:- use_module('../../lecture/text').
:- use_module('../seeded').
:- autoload('../../engine/solver/solutions', [solution/4]).

/** <module> How each kind of player chooses a move

A player is `random`, perfect(Options) or engine(Options), with the options of
oska_solve/4 or oska_search/4, or program(Program, Depth), as in check.pl.
*/

%!  choice(+Player, +Board, +Side, +Seed, -Choice) is det.
%
%   Choice is a legal Move-Next on the unfinished Board, or failure(Kind, Detail,
%   Notes). A forced pass is made for the player. Seed is any ground term.

choice(Player, Board, Side, Seed, Choice) :-
    board_moves(Board, Side, Moves),
    (   Moves = [pass-_]
    ->  Moves = [Choice]
    ;   once(chosen(Player, Board, Side, Seed, Moves, Choice))
    ).

chosen(random, _, _, Seed, Moves, Choice) :-
    drawn(Seed, Moves, Choice).
% Beyond size 4, it would take too long to find the quickest win.
chosen(perfect(Options), Board, Side, Seed, _, Choice) :-
    ( Board = [[_, _, _, _, _|_]|_] -> Distance = false ; Distance = true ),
    solution(Board, Side, [distance(Distance)|Options], solution(_, _, Best)),
    drawn(Seed, Best, Choice).
chosen(engine(Options), Board, Side, _, _, Move-Next) :-
    best_play(line, Board, Side, Options, found([_-line([Move|_], Next)], _, _)).
chosen(program(Program, Depth), Board, Side, _, Moves, Choice) :-
    call(Program, ask(question(play, Board, Side, Depth)), answer(Result, Notes, _)),
    (   Result = boards([Next]), memberchk(Move-Next, Moves)
    ->  Choice = Move-Next
    ;   failure(Result, Kind, Detail),
        Choice = failure(Kind, Detail, Notes)
    ).

failure(failure(misshapen, Detail), malformed, Detail).
failure(failure(Kind, Detail), Kind, Detail).
failure(not_offered, 'no-functions', "it has no player").
failure(boards([]), 'illegal-move', "it answered nothing").
failure(boards([Board]), 'illegal-move', Detail) :-
    board_text(Board, Text),
    string_concat("it answered ", Text, Detail).
