:- module(oska_summaries,
          [ print_ratings/2,            % +Ratings, +Options
            print_match/3               % +Standings, +Games, +Options
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, clumped/2, member/2, nth1/3]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../logic/board').
:- use_module('../../logic/rules').
:- use_module('../../lecture/text').
:- use_module(chance).
:- use_module(rating).

/** <module> Ratings and the results of matches, as text
*/

%!  print_ratings(+Ratings, +Options) is det.
%
%   Rank the players, and compare them. For a lone one, draw its plainest mistakes.

print_ratings([], _) :-
    !.
print_ratings(Ratings, Options) :-
    Ratings = [Best|_],
    option(size(Size), Options),
    option(depth(Depth), Options),
    rated_positions(Size, Positions),
    length(Positions, All),
    format('Size ~d, depth ~d: how often the move keeps the result of perfect play,~n',
           [Size, Depth]),
    format('on ~D positions where the choice matters.~n~n', [All]),
    findall(Row, rating_row(Ratings, All, Row), Rows),
    print_table([['', player, score, '95% margin', 'no legal move', 'as White', 'as Black']|Rows]),
    forall(( member([name(Name), _, positions(Count)|_], Ratings), Count < All ),
           format('~n~w was stopped after ~D of them.~n', [Name, Count])),
    findall(Name, ( member([name(Name)|Fields], Ratings), option(our_search(true), Fields) ), Lone),
    atomic_list_concat(Lone, ', ', Listed),
    (   Lone == []
    ->  true
    ;   format('~nRated as an evaluator alone, under our search: ~w~n', [Listed])
    ),
    maplist(print_failures, Ratings),
    (   Ratings = [_]
    ->  option(mistakes(Mistakes), Best),
        forall(limit(3, ( member(Mistake, Mistakes), option(failure(none), Mistake) )),
               print_mistake(Mistake))
    ;   length(Ratings, Players), Players =< 6
    ->  forall(( member([name(Name)|Fields], Ratings),
                 option(against_next(Next), Fields),
                 Next \== none ),
               print_comparison(Name, Next))
    ;   format('~nWith --csv or --json, each player is also compared with the next.~n')
    ).

rating_row(Ratings, _, [Rank, Short, Percent, Within, Failed, AsWhite, AsBlack]) :-
    nth1(Rank, Ratings, [name(Name), score(Score), _, margin(Margin), mistakes(Mistakes)|Others]),
    option(white(White), Others), option(black(Black), Others),
    maplist(percent(1), [White, Black], [AsWhite, AsBlack]),
    shortened(Name, Short),
    percent(1, Score, Percent),
    margin_text(Margin, Within),
    aggregate_all(count, ( member(Mistake, Mistakes), option(played(none), Mistake) ), Count),
    format(string(Failed), '~D', [Count]).
rating_row([Rating|_], All, ['', '(our engine)', Percent, Within, 0, '', '']) :-
    option(engine(Score), Rating),
    Score \== none,
    percent(1, Score, Percent),
    margin(Score, All, Margin),
    margin_text(Margin, Within).
rating_row([Rating|_], _, ['', '(random moves)', Percent, '', '', '', '']) :-
    option(random(Score), Rating),
    percent(1, Score, Percent).

margin_text(Margin, Text) :-
    percent(1, Margin, Percent),
    string_concat("+/- ", Percent, Text).

percent(Decimals, Share, Text) :-
    (   Share == none
    ->  Text = ""
    ;   Percent is 100.0*Share,
        format(string(Text), '~*f%', [Decimals, Percent])
    ).

print_failures([name(Name)|Fields]) :-
    option(mistakes(Mistakes), Fields),
    findall(Kind, ( member(Mistake, Mistakes), failure_kind(Mistake, Kind) ), Kinds),
    (   member(First, Mistakes), failure_kind(First, Asked), Asked \== "not-asked"
    ->  msort(Kinds, Sorted),
        clumped(Sorted, Counts),
        findall(Part,
                ( member(Kind-Count, Counts), format(string(Part), '~D ~w', [Count, Kind]) ),
                Parts),
        atomic_list_concat(Parts, ', ', Listed),
        First = [board(Board), side(Side), _, _, failure(Failure)],
        board_text(Board, Text),
        format('~n~w: counted as misses: ~w.~nFor one, on ~w with ~w to move, ~w~n',
               [Name, Listed, Text, Side, Failure]),
        (   memberchk("not-asked", Kinds)
        ->  format('After 10 time-outs or failed starts as one side, it was not \c
                    asked again as that side.~n')
        ;   true
        )
    ;   true
    ).

failure_kind(Mistake, Kind) :-
    option(failure(Failure), Mistake),
    Failure \== none,
    split_string(Failure, ":", "", [Kind|_]).

print_comparison(Name,
                 [name(Next), only_this(One), only_next(Other), chance(Chance), better(Better)]) :-
    (   One + Other =:= 0
    ->  format('~n~w and ~w are right on the same positions.~n', [Name, Next])
    ;   (   Better == true
        ->  format('~n~w is better than ~w.~n', [Name, Next])
        ;   format('~n~w and ~w are too close to call.~n', [Name, Next])
        ),
        ( Chance < 0.001 -> Often = "under 0.1%" ; percent(1, Chance, Often) ),
        format('Where only one of them is right, the count is ~D to ~D.~n', [One, Other]),
        format('Equal players differ that much in ~w of ratings.~n', [Often]),
        format('Which of two equally valued moves a player takes counts too.~n')
    ).

print_mistake([board(Board), side(Side), played(Played), good(Good)|_]) :-
    foreseen(Board, Side, Values),
    aggregate_all(max(Value, Move),
                  ( member(Move, Good), ( memberchk(Move-Value, Values) -> true ; Value = 0 ) ),
                  max(Most, Right)),
    (   memberchk(Played-Lost, Values), Lost < 0
    ->  value_words(Lost, Bad), Plain = "does not lose"
    ;   Bad = "gives the result away", Plain = "keeps it"
    ),
    ( Most =:= 0 -> Kept = Plain ; value_words(Most, Kept) ),
    format('~n~w ~w, and ~w ~w.~n', [Played, Bad, Right, Kept]),
    side_name(Side, Name),
    atom_concat(Name, ' to move', Turn),
    findall(Title-Next,
            ( member(Word-Text, [played-Played, right-Right]),
              move(Board, Side, Move, Next), move_text(Move, Text),
              atomic_list_concat([Word, Text], ' ', Title) ),
            Drawings),
    side_by_side([Turn-Board|Drawings], Lines),
    maplist(writeln, Lines).

%!  print_match(+Standings, +Games, +Options) is det.
%
%   Print the standings and the forfeits. The points against each opponent are
%   printed too, if they fit in width/1 columns.

print_match([], _, _) :-
    !.
print_match(Standings, Games, Options) :-
    option(size(Size), Options),
    option(depth(Depth), Options),
    option(games(Each), Options),
    option(scheduled(Scheduled), Options),
    format('Size ~d, depth ~d, ~D games between each two players.~n', [Size, Depth, Each]),
    length(Games, Played),
    (   Played < Scheduled
    ->  format('It was stopped after ~D of ~D games.~n~n', [Played, Scheduled])
    ;   nl
    ),
    findall(Rank, nth1(Rank, Standings, _), Ranks),
    findall(Row-Against, standing_row(Standings, Row, Against), Rows),
    Table = [['', player, points, score, '95% interval']-Ranks|Rows],
    findall(Whole, ( member(Row-More, Table), append(Row, More, Whole) ), Wide),
    table_lines(Wide, Lines),
    option(width(Width), Options, 80),
    (   forall(member(Line, Lines), ( string_length(Line, Length), Length =< Width ))
    ->  print_table(Wide)
    ;   findall(Row, member(Row-_, Table), Narrow),
        print_table(Narrow),
        format('~nThe points against each opponent do not fit; --json has them.~n')
    ),
    (   Standings = [[name(Name), _, points(Points), low(Low)|_], _], Points > 0
    ->  (   Low > 0.5
        ->  format('~n~w is stronger.~n', [Name])
        ;   format('~nToo close to call; try more games.~n')
        )
    ;   true
    ),
    forall(member([name(Player)|_], Standings), print_forfeits(Player, Games)),
    aggregate_all(count, ( member(Game, Games), option(outcome(void), Game) ), Void),
    (   Void > 0
    ->  format('In ~D of those games the opponent could not move either, and won nothing.~n',
               [Void])
    ;   true
    ).

standing_row(Standings, [Rank, Short, Fraction, Percent, Interval], Cells) :-
    nth1(Rank, Standings,
         [name(Name), games(Count), points(Points), low(Low), high(High), _, against(Against)]),
    shortened(Name, Short),
    points_text(Points, Text),
    atomic_list_concat([Text, Count], /, Fraction),
    maplist(percent(0), [Points/Count, Low, High], [Percent, From, To]),
    atomic_list_concat([From, To], ' to ', Interval),
    findall(Cell,
            ( member([name(Other)|_], Standings),
              ( memberchk(Other-Won, Against) -> points_text(Won, Cell) ; Cell = '.' ) ),
            Cells).

points_text(Points, Text) :-
    ( Points =:= round(Points) -> Text is round(Points) ; Text = Points ).

% The side that forfeits is the one to move after the last of the Moves.
print_forfeits(Name, Games) :-
    findall(Reason,
            ( member([white(White), black(Black), _, moves(Moves), _, forfeit(true),
                      reason(Reason)],
                     Games),
              length(Moves, Plies),
              ( Plies mod 2 =:= 0 -> Name = White ; Name = Black ) ),
            Reasons),
    length(Reasons, Count),
    (   Reasons = [First|_]
    ->  format('~w forfeited ~D, first by ~w~n', [Name, Count, First])
    ;   true
    ).

shortened(Name, Short) :-
    (   string_length(Name, Length), Length > 40
    ->  sub_string(Name, 0, 19, _, Start),
        sub_string(Name, _, 19, 0, End),
        atomic_list_concat([Start, End], '..', Short)
    ;   Short = Name
    ).
