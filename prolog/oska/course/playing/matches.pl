:- module(oska_matches,
          [ schedule/3,                 % +Count, +Options, -Pairings
            play_game/4,                % +Run, +Pairing, +Players, +Options
            results/4                   % +Run, +Names, -Standings, -Games
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, sum_list/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../../engine/budget').
:- use_module('../../engine/dispatch').
:- use_module('../../input/refusal').
:- use_module('../../logic/board').
:- use_module('../../logic/rules').
:- use_module('../../lecture/text').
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

% Drawing the openings for more games than this would take minutes.
most_games(60_000).

openings(Options, Openings) :-
    option(size(Size), Options),
    option(games(Games), Options),
    option(seed(Seed), Options),
    most_games(Most),
    (   between(2, Most, Games), Games mod 2 =:= 0
    ->  Wanted is Games//2
    ;   refuse(domain_error(games, Games),
               'games come in pairs, so their number must be even and from 2 to ~D, not ~d',
               [Most, Games])
    ),
    % A game of size 3 is half over after four plies.
    ( Size =:= 3 -> Plies = 2 ; Plies = 4 ),
    remembered(enough_openings(Size, Wanted, Seed, Plies, 0), Openings).

% The openings are equally long and end in different positions, so none leads into another.
% If too few are found, it tries longer ones. Most is the number found at the length before, and it
% gives up when a longer length finds no more than that.
enough_openings(Size, Wanted, Seed, Plies, Most, Openings) :-
    start(Size, Start),
    Tries is 200 + 4*Wanted,
    findall(opening(Moves, Board, Side),
            limit(Wanted,
                  distinct(Board-Side,
                           ( between(1, Tries, Try),
                             check_in,
                             opening(Plies, Seed-Try, Start-w, Moves, Board-Side) ))),
            Different),
    length(Different, Found),
    (   Found =:= Wanted
    ->  Openings = Different
    ;   Found > Most
    ->  Longer is Plies + 1,
        enough_openings(Size, Wanted, Seed, Longer, Found, Openings)
    ;   Games is 2*Wanted,
        Possible is 2*Most,
        refuse(domain_error(games, Games), 'size ~d has openings for only about ~D games',
               [Size, Possible])
    ).

% Fails if the random moves end the game.
opening(Plies, Seed, Board-Side, Moves, End) :-
    \+ board_ending(Board, _, _),
    (   Plies > 0
    ->  choice(random, Board, Side, Seed-Plies, Move-Next),
        Moves = [Move|Later],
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
    play(Board, Side, [w-First, b-Second], Seed-Number, [], [], Later, Result),
    length(Start, Drawn),
    append(Start, Later, Moves),
    maplist(move_text, Moves, Texts),
    assertz(played(Run, Number, game(White, Black, [opening(Drawn), moves(Texts)|Result]))).

% Moved lists the sides that have made a move of their own, and Seen the positions so far.
% A position can come again only under edited rules. As in draughts, the third time is a draw.
play(Board, Side, Players, Seed, Moved, Seen, Moves, Result) :-
    (   board_ending(Board, Outcome, Reason)
    ->  ending_words(Outcome, Reason, Words),
        Moves = [], Result = [outcome(Outcome), forfeit(false), reason(Words)]
    ;   include(==(Board-Side), Seen, [_, _])
    ->  Moves = [],
        Result = [outcome(draw), forfeit(false), reason("Draw: a position came up three times.")]
    ;   memberchk(Side-Player, Players),
        choice(Player, Board, Side, Seed-Board, Choice),
        opponent(Side, Enemy),
        (   Choice = Move-Next
        ->  Moves = [Move|Later],
            ( Move == pass -> Now = Moved ; Now = [Side|Moved] ),
            play(Next, Enemy, Players, Seed, Now, [Board-Side|Seen], Later, Result)
        ;   Choice = failure(Kind, Detail, _),
            board_text(Board, Text),
            format(string(Words), '~w on ~w: ~w', [Kind, Text, Detail]),
            memberchk(Enemy-Other, Players),
            % If the opponent has not yet moved, it wins only if it can move in this position
            % itself.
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
    findall(Points-Standing,
            ( member(Name, Names), standing(Name, Names, Games, Points, Standing) ),
            Scored),
    sort(1, @>=, Scored, Sorted),
    pairs_values(Sorted, Standings).

standing(Name, Names, Games, Points, Standing) :-
    findall((Other-Moves)-Won,
            ( member(Game, Games), earned(Name, Game, Other, Won), option(moves(Moves), Game) ),
            Own),
    length(Own, Count),
    Count > 0,
    findall(Other-Sum, ( member(Other, Names), Other \= Name, points(Own, Other, Sum) ), Against),
    points(Own, _, Points),
    aggregate_all(count, ( member(Game, Games), forfeited(Name, Game) ), Forfeits),
    interval(Own, Low, High),
    Standing = [name(Name), games(Count), points(Points), low(Low), high(High), forfeits(Forfeits),
                against(Against)].

% Two players may make the very same moves with the colours swapped. Such a pair of games
% counts as one, with the mean of their points.
interval(Own, Low, High) :-
    keysort(Own, Sorted),
    group_pairs_by_key(Sorted, Different),
    aggregate_all(sum(Sum/Count),
                  ( member(_-Won, Different), sum_list(Won, Sum), length(Won, Count) ),
                  Points),
    length(Different, Trials),
    wilson(Points, Trials, Low, High).

forfeited(Name, Game) :-
    option(forfeit(true), Game),
    earned(Name, Game, _, Won),
    Won =:= 0.

earned(Name, [white(White), black(Black)|Fields], Other, Won) :-
    memberchk(Name-Side-Other, [White-w-Black, Black-b-White]),
    option(outcome(Outcome), Fields),
    memberchk(Outcome-Won, [Side-1.0, draw-0.5, _-0.0]).

points(Own, Other, Points) :-
    aggregate_all(sum(Won), member((Other-_)-Won, Own), Sum),
    Points is float(Sum).
