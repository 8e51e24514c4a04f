:- module(oska_matches,
          [ schedule/3,                 % +Count, +Options, -Pairings
            play_game/4,                % +Run, +Pairing, +Players, +Options
            results/4                   % +Run, +Names, -Standings, -Games
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, subset/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../../dispatch').
:- use_module('../../input/refusal').
:- use_module('../../logic/board').
:- use_module('../../logic/rules').
:- use_module('../../text').
:- use_module('../running/calling').
:- use_module('../stored').
:- use_module(chance).
:- use_module(players).

/** <module> The referee of matches

Each game is stored as it ends, under a Run that names this match. So several
threads can share the work, and Ctrl-C loses no finished game.
*/

:- dynamic played/3.

%!  schedule(+Count, +Options, -Pairings) is det.
%
%   Every two of Count players meet on the same openings, once with each colour.
%   A pairing is [Number, White, Black, Opening], and these all count from 1.

schedule(Count, Options, Pairings) :-
    openings(Options, Openings),
    findall([White, Black, Opening],
            ( between(1, Count, One), between(One, Count, Other), One < Other,
              nth1(Opening, Openings, _),
              member(White-Black, [One-Other, Other-One]) ),
            Games),
    findall([Number|Game], nth1(Number, Games, Game), Pairings).

openings(Options, Openings) :-
    subset([size(Size), games(Games), seed(Seed)], Options),
    (   Games >= 2, Games mod 2 =:= 0
    ->  Wanted is Games//2
    ;   refuse(domain_error(games, Games),
               'games come in pairs, so their number must be even and from 2, not ~d', [Games])
    ),
    remembered(different_openings(Size, Wanted, Seed), Openings),
    length(Openings, Found),
    (   Found =:= Wanted
    ->  true
    ;   Most is 2*Found,
        refuse(domain_error(games, Games), 'size ~d has openings for only about ~D games', [Size, Most])
    ).

% Short random starts that all end in different positions, so that no game counts twice.
different_openings(Size, Wanted, Seed, Openings) :-
    start(Size, Start),
    Tries is min(200 + 30*Wanted, 30_000),
    findall(opening(Moves, Board, Side),
            limit(Wanted,
                  distinct(Board-Side,
                           ( between(1, Tries, Try),
                             ( Size =:= 3 -> Plies = 2 ; drawn(Seed-Try, [2, 3, 4], Plies) ),
                             opening(Plies, Seed-Try, Start-w, Moves, Board-Side) ))),
            Openings).

opening(Plies, Seed, Board-Side, Moves, End) :-
    (   Plies > 0, choice(random, Board, Side, Seed-Plies, Move-Next)
    ->  Moves = [Move|Later],
        opponent(Side, Enemy),
        Fewer is Plies - 1,
        opening(Fewer, Seed, Next-Enemy, Later, End)
    ;   Moves = [], End = Board-Side
    ).

%!  play_game(+Run, +Pairing, +Players, +Options) is det.
%
%   Play and store one game of the schedule. Players is [White, Black].

play_game(Run, [Number, White, Black, Opening], [First, Second], Options) :-
    openings(Options, Openings),
    nth1(Opening, Openings, opening(Start, Board, Side)),
    option(seed(Seed), Options),
    play(Board, Side, [w-First, b-Second], Seed-Number, [], Later, Result),
    length(Start, Drawn),
    append(Start, Later, Moves),
    maplist(move_text, Moves, Texts),
    assertz(played(Run, Number, game(White, Black, [opening(Drawn), moves(Texts)|Result]))).

% Moved lists the sides that have made a move of their own.
play(Board, Side, Players, Seed, Moved, Moves, Result) :-
    answerer(Part),
    (   ending_by(Part, Board, [Outcome, Reason])
    ->  ending_words(Outcome, Reason, Words),
        Moves = [], Result = [outcome(Outcome), forfeit(false), reason(Words)]
    ;   memberchk(Side-Player, Players),
        choice(Player, Board, Side, Seed-Board, Choice),
        opponent(Side, Enemy),
        (   Choice = Move-Next
        ->  Moves = [Move|Later],
            ( Move == pass -> Now = Moved ; Now = [Side|Moved] ),
            play(Next, Enemy, Players, Seed, Now, Later, Result)
        ;   Choice = failure(Kind, Detail, _),
            board_text(Board, Text),
            format(string(Words), '~w on ~w: ~w', [Kind, Text, Detail]),
            memberchk(Enemy-Other, Players),
            % A player that has not yet moved must manage the position that its opponent failed on.
            (   ( memberchk(Enemy, Moved) ; choice(Other, Board, Side, Seed, _-_) )
            ->  Outcome = Enemy
            ;   Outcome = void
            ),
            Moves = [], Result = [outcome(Outcome), forfeit(true), reason(Words)]
        )
    ).

%!  results(+Run, +Names, -Standings, -Games) is det.
%
%   Standings has a row for each of Names that has played, best first, and Games
%   has the games so far. Those are then dropped.

results(Run, Names, Standings, Games) :-
    findall(Number-[white(White), black(Black)|Fields],
            ( retract(played(Run, Number, game(W, B, Fields))),
              nth1(W, Names, White),
              nth1(B, Names, Black) ),
            Numbered),
    keysort(Numbered, InOrder),
    pairs_values(InOrder, Games),
    findall(Points-Standing, ( member(Name, Names), standing(Name, Names, Games, Points, Standing) ), Scored),
    sort(1, @>=, Scored, Sorted),
    pairs_values(Sorted, Standings).

standing(Name, Names, Games, Points, Standing) :-
    findall(Other-Won-Forfeit,
            ( member(Game, Games), earned(Name, Game, Other, Won), option(forfeit(Forfeit), Game) ),
            Own),
    length(Own, Count),
    Count > 0,
    findall(Other-Sum, ( member(Other, Names), Other \== Name, points(Own, Other, Sum) ), Against),
    points(Own, _, Points),
    aggregate_all(count, member(_-0.0-true, Own), Forfeits),
    wilson(Points, Count, Low, High),
    Standing = [name(Name), games(Count), points(Points), low(Low), high(High), forfeits(Forfeits),
                against(Against)].

earned(Name, [white(White), black(Black)|Fields], Other, Won) :-
    memberchk(Name-Side-Other, [White-w-Black, Black-b-White]),
    option(outcome(Outcome), Fields),
    memberchk(Outcome-Won, [Side-1.0, draw-0.5, _-0.0]).

points(Own, Other, Points) :-
    aggregate_all(sum(Won), member(Other-Won-_, Own), Sum),
    Points is float(Sum).
