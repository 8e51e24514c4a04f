:- module(oska_rating,
          [ rated_positions/2,          % +Size, -Positions
            rate_player/5,              % +Key, +Player, +Sides, +Options, :Tick
            ratings/4,                  % +Run, +Names, +Options, -Ratings
            foreseen/3                  % +Board, +Side, -Values
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3, aggregate_all/4]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../engine/dispatch').
:- use_module('../../engine/edits').
:- use_module('../../input/refusal').
:- use_module('../../logic/board').
:- use_module('../../logic/score').
:- use_module('../../lecture/text').
:- use_module('../stored').
:- use_module(chance).
:- use_module(players).
:- autoload('../../engine/solver/solutions', [perfect_values/4]).

/** <module> How often a player keeps the result of perfect play, where the choice matters

Each verdict is stored as it is reached, under a Run that names this rating.
So several threads can share the work, and Ctrl-C loses none of it. What is
counted is the positions' numbers, and not the clauses, because SWI-Prolog 9.0
can index a clause twice if one thread reads while another adds.
*/

:- meta_predicate rate_player(+, +, +, +, 0).
:- dynamic verdict/3, stalled/3, searched/1.

% After this many slow failures as one side, a player is not asked again as that side.
most_stalls(10).

%!  rated_positions(+Size, -Positions) is det.
%
%   Positions has position(Number, Board, Side, Good) for each line of the file
%   for Size. Good has the text of each move that keeps the result.

rated_positions(Size, Positions) :-
    (   memberchk(Size, [4, 5, 6])
    ->  must_be_usual_rules(rating),
        remembered(read_positions(Size), Positions)
    ;   refuse(domain_error(oska_size, Size), 'players are rated on size 4, 5 or 6, not ~q', [Size])
    ).

read_positions(Size, Positions) :-
    format(atom(Name), 'choices-~d.txt', [Size]),
    data_lines(Name, Lines),
    findall(position(Number, Board, Side, Good),
            ( nth1(Number, Lines, [Text, Letter|Good]),
              board_text(Board, Text),
              atom_string(Side, Letter) ),
            Positions).

%!  rate_player(+Key, +Player, +Sides, +Options, :Tick) is det.
%
%   Store Player's verdict on each position with one of Sides to move, and call
%   Tick. Key is Run-N for the Nth player, and our engine is number 0.

rate_player(Key, Player, Sides, Options, Tick) :-
    option(size(Size), Options),
    option(seed(Seed), Options),
    rated_positions(Size, Positions),
    forall(( member(Position, Positions),
             Position = position(Number, _, Side, _),
             memberchk(Side, Sides) ),
           ( judged(Key, Player, Seed, Position, Verdict),
             assertz(verdict(Key, Number, Verdict)),
             call(Tick) )),
    ( once(verdict(Key, _, kept)), is_lone_evaluator(Player) -> assertz(searched(Key)) ; true ).

is_lone_evaluator(program(Program, _)) :-
    call(Program, load, loaded(Offers, _)),
    memberchk(offer(play, evaluate, _), Offers).

judged(Key, Player, Seed, position(Number, Board, Side, Good), Verdict) :-
    (   most_stalls(Most), aggregate_all(count, Slow, stalled(Key, Side, Slow), Most)
    ->  format(string(Text), 'not-asked: it was given up as ~w after ~d failures that took time',
               [Side, Most]),
        Verdict = failed(Text)
    ;   choice(Player, Board, Side, Seed-Number, Choice),
        (   Choice = failure(Kind, Detail, Notes)
        ->  format(string(Text), '~w: ~w', [Kind, Detail]),
            Verdict = failed(Text),
            ( is_stall(Key, Kind, Notes) -> assertz(stalled(Key, Side, Number)) ; true )
        ;   Choice = Move-_,
            move_text(Move, Text),
            ( memberchk(Text, Good) -> Verdict = kept ; Verdict = played(Text) )
        )
    ).

% A stall is a failure that takes time. A process that ends must be started again, which takes time
% too. That counts only while the program has made no good move.
is_stall(_, Kind, _) :-
    memberchk(Kind, [timeout, memory]).
is_stall(Key, _, Notes) :-
    memberchk(ended-_, Notes),
    \+ verdict(Key, _, kept).

%!  ratings(+Run, +Names, +Options, -Ratings) is det.
%
%   Ratings are those of the players with these Names, best first, from the
%   verdicts so far. Those verdicts are then dropped.

ratings(Run, Names, Options, Ratings) :-
    option(size(Size), Options),
    rated_positions(Size, Positions),
    remembered(by_luck(Size), Luck),
    ( score(Run-0, Engine, _) -> true ; Engine = none ),
    findall(Score-(N-Name), ( nth1(N, Names, Name), score(Run-N, Score, _) ), Scored),
    sort(1, @>=, Scored, Sorted),
    pairs_values(Sorted, Ranked),
    findall([ name(Name), score(Score), positions(Count), margin(Margin), mistakes(Mistakes),
              size(Size),
              random(Luck), engine(Engine), against_next(Comparison), our_search(Searched),
              white(White), black(Black) ],
            ( nth1(Rank, Ranked, N-Name),
              score(Run-N, Score, Count),
              margin(Score, Count, Margin),
              maplist(score_as(Run-N, Positions), [w, b], [White, Black]),
              mistakes(Run-N, Positions, Mistakes),
              ( searched(Run-N) -> Searched = true ; Searched = false ),
              Below is Rank + 1,
              (   nth1(Below, Ranked, Next)
              ->  comparison(Run, N, Next, Comparison)
              ;   Comparison = none
              ) ),
            Ratings),
    retractall(verdict(Run-_, _, _)),
    retractall(stalled(Run-_, _, _)),
    retractall(searched(Run-_)).

score(Key, Score, Count) :-
    aggregate_all(count, Number, verdict(Key, Number, _), Count),
    Count > 0,
    aggregate_all(count, Number, verdict(Key, Number, kept), Kept),
    Score is Kept/float(Count).

% Score is `none` if the rating was stopped before Side was asked.
score_as(Key, Positions, Side, Score) :-
    findall(Verdict,
            ( member(position(Number, _, Side, _), Positions),
              once(verdict(Key, Number, Verdict)) ),
            Verdicts),
    aggregate_all(count, member(kept, Verdicts), Kept),
    length(Verdicts, Count),
    ( Count > 0 -> Score is Kept/float(Count) ; Score = none ).

by_luck(Size, Luck) :-
    rated_positions(Size, Positions),
    aggregate_all(sum(Some/All),
                  ( member(position(_, Board, Side, Good), Positions),
                    board_moves(Board, Side, Moves),
                    maplist(length, [Good, Moves], [Some, All]) ),
                  Sum),
    length(Positions, Count),
    rounded(Sum/Count, Luck).

comparison(Run, N, M-Name,
           [name(Name), only_this(One), only_next(Other), chance(Chance), better(Better)]) :-
    only_right(Run-N, Run-M, One),
    only_right(Run-M, Run-N, Other),
    mcnemar(One, Other, Chance),
    ( Chance < 0.05, One > Other -> Better = true ; Better = false ).

only_right(Key, OtherKey, Count) :-
    aggregate_all(count, Number,
                  ( verdict(OtherKey, Number, Verdict),
                    Verdict \== kept,
                    verdict(Key, Number, kept) ),
                  Count).

% The plainest come first: those whose end is nearest, and then those with the fewest pieces.
mistakes(Key, Positions, Mistakes) :-
    findall(Obscurity-[board(Board), side(Side), played(Played), good(Good), failure(Failure)],
            ( member(position(Number, Board, Side, Good), Positions),
              once(verdict(Key, Number, Verdict)),
              aggregate_all(count, ( member(Row, Board), member(Cell, Row), Cell \== 0 ), Pieces),
              (   Verdict = played(Played)
              ->  Failure = none,
                  nearest_end(Board, Side, Played, Good, Value),
                  Nearest is -Value,
                  Obscurity = 0-Nearest-Pieces
              ;   Verdict = failed(Failure),
                  Played = none,
                  Obscurity = 1-0-Pieces
              ) ),
            Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Mistakes).

% Most is the value of the quickest loss after Played or win after a Good move, or 0 if none is
% near.
nearest_end(Board, Side, Played, Good, Most) :-
    foreseen(Board, Side, Values),
    aggregate_all(max(Value),
                  (   Value = 0
                  ;   member(Played-Lost, Values), Value is -Lost
                  ;   member(Move-Value, Values), memberchk(Move, Good)
                  ),
                  Most).

%!  foreseen(+Board, +Side, -Values) is det.
%
%   Values has Text-Value for each move that wins or loses by force within six plies.

foreseen(Board, Side, Values) :-
    remembered(proven_moves(Board, Side), Values).

proven_moves(Board, Side, Values) :-
    findall(Text-Value,
            ( move_worth(Board, Side, Move, Value),
              proven(Value, _, Plies),
              Plies =< 6,
              move_text(Move, Text) ),
            Values).

% On size 4 it is ten times as quick to look the values up.
move_worth(Board, Side, Move, Value) :-
    (   Board = [[_, _, _, _]|_]
    ->  perfect_values(Board, Side, [], Values),
        member(Move-Value, Values)
    ;   best_play(all, Board, Side, [depth(6)], found(Lines, _, _)),
        member(Value-line([Move|_], _), Lines)
    ).
