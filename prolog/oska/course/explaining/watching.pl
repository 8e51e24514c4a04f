:- module(oska_watching,
          [ watched_causes/3            % :Program, +Trials, -Causes
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [max_list/2, member/2, min_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../../logic/board').
:- use_module('../../logic/rules').
:- use_module('../../text').
:- use_module('../marking/models').
:- use_module('../marking/questions').
:- use_module('../marking/wrong_moves').
:- use_module('../stored').
:- use_module(records).

/** <module> Say what a student's search was seen to do, by the boards that it scored

Each clause of seen/5 compares the record of a few small searches with the logic.
A *view* is view(Searches, Scorers, Wrong), as records.pl and wrong_moves.pl give those.
*/

:- meta_predicate watched_causes(2, +, -).

% These positions have White to move, and are also turned round. In the first two, nothing happens.
position(quiet, "-w--/---/--/---/---b", Depth) :- between(1, 4, Depth).
position(quiet, "w-w-/---/--/---/-b-b", Depth) :- between(1, 3, Depth).
position(blocked(1), "wbbw/-b-/--/---/----", 3).
position(blocked(2), "----/---/w-/---/wwwb", 4).
position(over(1), "----/---/--/-w-/---b", 2).
position(over(2), "w--w/-b-/--/---/----", 3).

%!  watched_causes(:Program, +Trials, -Causes) is det.
%
%   Causes has cause(Name, Place, Words) for each different thing that was seen to be wrong.

watched_causes(Program, Trials, Causes) :-
    findall(Fault, ( member(trial(_, _, _, Faults, _), Trials), member(Fault, Faults) ), All),
    wrong_moves(All, Wrong),
    call(Program, restart, _),          % so that a memo of earlier answers hides no board
    findall(Label-Search, ( watched(All, Wrong, Label, Question), watched_search(Program, Question, Search) ), Searches),
    findall(Search, member(quiet-Search, Searches), Quiet),
    scorers(Quiet, Scorers),
    findall(Cause-(Side-Place-Words),
            ( member(Label-Search, Searches),
              Search = search(question(_, _, Side, _), _, _),
              once(seen(Label, Search, view(Searches, Scorers, Wrong), Cause, (Name-Place)-Format-Arguments)),
              format(string(Who), '`~w` (~w)', [Name, Place]),
              format(string(Words), Format, [Who|Arguments]) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(cause, Groups, Causes).

cause(Name-Cases, cause(Name, Place, Words)) :-
    Cases = [Side-Place-First|_],
    (   member(Other-_-_, Cases), Other \== Side
    ->  Words = First
    ;   side_name(Side, Colour),
        format(string(Words), '~w This was seen only when it played ~w.', [First, Colour])
    ).

% We count plies by how far the pieces have come, so a wrong jump would pass for two.
watched(Faults, _, Label, question(play, Board, Side, Depth)) :-
    include(subsumes_term(fault('wrong-jump', _, _, _, _)), Faults, Jumps),
    wrong_moves(Jumps, Wrong),
    position(Label, Text, Depth),
    board_text(White, Text),
    either_colour(White, Board, Side),
    \+ holds_a_wrong_move(Wrong, question(play, Board, Side, Depth)).
% For each ending and colour, one question that it got wrong, cut down so that the game ends on the last ply.
watched(Faults, Wrong, ending, question(play, Board, Side, Depth)) :-
    distinct(Side-Depth-Rules,
             ( member(fault(_, Asked, chosen(Move), _, _), Faults),
               Asked = question(play, Board, Side, Given),
               once(( between(1, 2, Depth), Depth =< Given, \+ permits([], question(play, Board, Side, Depth)-Move) )),
               \+ holds_a_wrong_move(Wrong, Asked),
               touched(question(play, Board, Side, Depth), Rules),
               \+ memberchk(4, Rules) )).

%   seen(+Label, +Search, +View, -Cause, -Words): Words is Function-Format-Arguments.

seen(quiet, Search, view(_, Scorers, _), wrong_side_moves,
     Function-'The sides do not take turns. ~w scored a board on which ~w had made ~d moves, and ~w had made ~d.'-
     [Name, Own, Other, Enemy]) :-
    scored_after(Search, Scorers, Function, Own-Enemy),
    Own =\= Enemy, Own =\= Enemy + 1,
    Search = search(question(_, _, Side, _), _, _),
    opponent(Side, Opponent),
    maplist(side_name, [Side, Opponent], [Name, Other]).
% We call a search too shallow only if we know its evaluator. Otherwise it may score the last boards inline.
seen(quiet, Search, view(_, Scorers, _), Cause,
     Function-'~w scored boards ~w ahead, when the player was asked for depth ~d.'-[Ahead, Depth]) :-
    Search = search(question(_, _, _, Depth), _, _),
    deepest(Search, Scorers, Function, Plies),
    ( Plies > Depth -> Cause = too_deep ; Plies < Depth, Scorers \= scorers(none, _), Cause = too_shallow ),
    ( Plies =:= 1 -> Ahead = '1 ply' ; atom_concat(Plies, ' plies', Ahead) ).
% An evaluator need not be asked about a finished game, so there we take the values from the search itself.
seen(Label, Search, view(_, scorers(Evaluator, Searchers), Wrong), not_minimax,
     Function-'Its choice is not the minimax of the values from ~w, whichever side they are for. On ~w, with ~w to \c
               move at depth ~d, it chose ~w. These are the values of the last boards after each move: ~w.'-
     [Rows, Name, Depth, Chosen, Table]) :-
    Search = search(Question, Move, _),
    Question = question(_, Board, Side, Depth),
    Move \== none, Depth =< 3,
    \+ holds_a_wrong_move(Wrong, Question),
    ( Label == quiet, Scorer = Evaluator ; Label == ending, member(Scorer, Searchers) ),
    Function = Scorer-_,
    once(last_score(Search, Function, _, _)),
    \+ is_minimax(Search, Scorer, _),
    \+ ( scorer(scorers(Evaluator, Searchers), Any), deepest(Search, scorers(Any, []), _, Plies), Plies > Depth ),
    board_text(Board, Rows), side_name(Side, Name), move_text(Move, Chosen),
    findall(Row, values_row(Search, Scorer, Row), Listed),
    atomic_list_concat(Listed, '; ', Table).
seen(blocked(Plies), Search, view(Searches, Scorers, Wrong), stops_when_blocked,
     Function-'~w scored no board beyond a blocked side. Check that this side passes, and that the game is not \c
               taken to be over. Try ~w.'-[Case]) :-
    Search = search(Question, Move, _),
    Question = question(_, _, Side, Depth),
    Move \== none,
    \+ holds_a_wrong_move(Wrong, Question),
    forall(after(Question, Plies, Board, Mover), legal(question(_, Board, Mover, _), [pass-_])),
    deepest(Search, Scorers, Function, Plies),
    once(( member(quiet-Free, Searches), Free = search(question(_, _, Side, Depth), _, _),
           deepest(Free, Scorers, _, Reached), Reached >= Depth )),
    case_words(Question, Case).
seen(over(Plies), Search, view(_, Scorers, _), plays_on,
     Function-'~w scored boards that come after the game is over. Test for a winner before making moves. Try ~w.'-[Case]) :-
    arg(1, Search, Question),
    forall(after(Question, Plies, Board, _), ending(Board, _, _)),
    deepest(Search, Scorers, Function, Reached),
    Reached > Plies,
    case_words(Question, Case).
% The search is right about its own values, so the value of the ending must be to blame.
seen(ending, Search, view(Searches, Scorers, Wrong), Cause,
     Function-'~w gave ~w to ~w, where ~w It gave ~w to ~w, where the game goes on. ~w Try ~w.'-
     [Value, Rows, Ending, Usual, UsualRows, Verdict, Case]) :-
    Search = search(Question, Move, Scores),
    Move \== none, \+ permits([], Question-Move),
    \+ ( member(quiet-Quiet, Searches), seen(quiet, Quiet, view(Searches, Scorers, Wrong), _, _),
         Quiet = search(question(_, _, _, Depth), _, _), arg(4, Question, Depth) ),
    scorer(Scorers, Name), Function = Name-_,
    is_minimax(Search, Name, Sign),
    arg(3, Question, Side),
    last_score(Search, Function, End, Value), once(ending(End, Winner, Reason)), opponent(Winner, _),
    last_score(Search, Function, Other, Usual), \+ ending(Other, _, _),
    ( Winner == Side -> Sign*Value =< Sign*Usual ; Sign*Value >= Sign*Usual ),
    (   forall(( member(score(Function, Any, Size, _), Scores), last_score(Search, Function, Any, _), \+ ending(Any, _, _) ),
               abs(Value) > 2*abs(Size) + 1)
    ->  Cause = wrong_view(Reason),
        Verdict = 'So this ending stands out, but it chose as if it were good for the side that has lost. Check who \c
                   is found to be the winner, whose view the value takes, and where the search takes the maximum.'
    ;   Cause = ending_unseen(Reason),
        Verdict = 'So this ending does not stand out. A win must be worth more than any game that goes on.'
    ),
    ending_words(Winner, Reason, Ending),
    maplist(board_text, [End, Other], [Rows, UsualRows]),
    case_words(Question, Case).

case_words(question(_, Board, Side, Depth), Words) :-
    board_text(Board, Rows),
    side_name(Side, Name),
    format(string(Words), '~w with ~w to move, at depth ~d', [Rows, Name, Depth]).

scorer(scorers(Evaluator, Searchers), Name) :-
    member(Name, [Evaluator|Searchers]).

% Board, with Mover to move, comes after this many plies of right play.
after(question(_, Start, Side, _), Plies, Board, Mover) :-
    meets(question(play, Start, Side, Plies), Board, Mover, 0).

last_score(search(Question, _, Scores), Function, Board, Value) :-
    arg(4, Question, Depth),
    after(Question, Depth, Board, _),
    memberchk(score(Function, Board, Value, _), Scores).

% Function scored a board after this many moves, and no function scored a later one.
deepest(Search, Scorers, Function, Plies) :-
    aggregate_all(max(Own + Enemy), scored_after(Search, Scorers, _, Own-Enemy), Plies),
    once(( scored_after(Search, Scorers, Function, Own-Enemy), Own + Enemy =:= Plies )).

% On a board that Function scored, the side to move at the root had made Own moves, and the other Enemy.
scored_after(search(question(_, Start, Side, _), _, Scores), Scorers, Name-Place, Own-Enemy) :-
    opponent(Side, Other),
    scorer(Scorers, Name),
    member(score(Name-Place, Board, _, _), Scores),
    moves_made(Start, Side, Board, Own),
    moves_made(Start, Other, Board, Enemy).

% Side's pieces, if they were alone on the board, would need Count moves to stand as on Board.
moves_made(Start, Side, Board, Count) :-
    maplist(alone(Side), [Start, Board], [From, To]),
    remembered(reachable(Side, From), Pairs),
    memberchk(To-Count, Pairs).

alone(Side, Board, Own) :-
    maplist(maplist(own_cell(Side)), Board, Own).

own_cell(Side, Cell, Own) :-
    ( Cell == Side -> Own = Side ; Own = 0 ).

reachable(Side, Start, Pairs) :-
    findall(Board-Count, ( between(0, 4, Count), moved(Count, Side, Start, Board) ), Pairs).

moved(0, _, Board, Board).
moved(Count, Side, Start, Board) :-
    Count > 0,
    Fewer is Count - 1,
    advance(Start, Side, _, Next),
    moved(Fewer, Side, Next, Board).

% With the function's values taken times Sign, no move is sure to be better than the one that was chosen.
% A board that it did not score, as after pruning, may be worth anything.
is_minimax(search(Question, Move, Scores), Name, Sign) :-
    legal(Question, Legal),
    memberchk(Move-Chosen, Legal),
    member(Sign, [1, -1]),
    backed_up(Scores-Name-Sign, 1.0e308, max, Question, Chosen, Most),
    \+ ( member(_-Next, Legal), backed_up(Scores-Name-Sign, -1.0e308, max, Question, Next, Least), Least > Most ).

% The move to Board was made by the side that takes the max or the min, as Turn says.
backed_up(Values, Unknown, Turn, question(_, _, Side, Depth), Board, Value) :-
    opponent(Side, Enemy),
    Fewer is Depth - 1,
    Question = question(play, Board, Enemy, Fewer),
    (   Fewer > 0, legal(Question, Legal), Legal \== []
    ->  memberchk(Turn-Reply, [max-min, min-max]),
        findall(Each, ( member(_-Next, Legal), backed_up(Values, Unknown, Reply, Question, Next, Each) ), All),
        ( Reply == max -> max_list(All, Value) ; min_list(All, Value) )
    ;   Values = Scores-Name-Sign, Fewer =:= 0, memberchk(score(Name-_, Board, Given, _), Scores)
    ->  Value is Sign*Given
    ;   Value = Unknown
    ).

values_row(search(Question, _, Scores), Name, Row) :-
    Question = question(_, _, Side, Depth),
    legal(Question, Legal),
    member(Move-Next, Legal),
    opponent(Side, Enemy),
    Fewer is Depth - 1,
    findall(Value,
            ( after(question(play, Next, Enemy, Fewer), Fewer, Board, _), memberchk(score(Name-_, Board, Value, _), Scores) ),
            Values),
    move_text(Move, Text),
    format(string(Row), '~w gives ~w', [Text, Values]).
