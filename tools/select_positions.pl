:- module(oska_select_positions, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(library(solution_sequences), [call_nth/2, distinct/2, limit/2]).
:- use_module('../prolog/oska/text').
:- use_module('../prolog/oska/course/marking/mistakes').
:- use_module('../prolog/oska/course/marking/models').
:- use_module('../prolog/oska/course/stored').
:- use_module('../prolog/oska/logic/board').
:- use_module('../prolog/oska/logic/diagonals').
:- use_module('../prolog/oska/logic/evaluate', [estimate/3]).
:- use_module('../prolog/oska/logic/rules').
:- set_prolog_flag(optimise, true).

/** <module> Print prolog/oska/course/positions.txt, the positions that the checker asks about

Each rule about choosing has several families of questions. For each family,
random positions with small trees are drawn until there are many that touch no
other rule. Those are kept on which the known mistakes of that rule do most to
make a wrong move, with each of some common evaluators.

No submission is run here, so the tests' programs play no part in the choice.
*/

:- public main/0.

%   family(?Topic, ?Touched, ?Boards, ?Depth, ?Count)
%
%   The tree touches just these rules, as touched/2 lists them: 3 stands for a jump.
%   On rules 5 to 7, beyond depth 1, the game ends before the last ply. So a search one ply short is still right.

family(6, [3, 6], small, 1, 8).
family(6, [3, 6], small, 2, 20).
family(6, [3, 6], small, 3, 14).
family(6, [3, 6], large, 2, 8).
family(5, [3, 5], small, 1, 6).
family(5, [3, 5], small, 2, 12).
family(5, [3, 5], small, 3, 14).
family(5, [3, 5], large, 2, 4).
family(7, [3, 6, 7], nearly_home, 1, 6).
family(7, [3, 6, 7], nearly_home, 2, 24).
family(7, [3, 6, 7], nearly_home, 4, 4).
family(9, Touched, small, Depth, Count) :-
    member(Touched, [[3, 6], [3, 5]]),
    member(Depth-Count, [2-7, 3-12, 4-12]).
family(9, [3, 6, 7], nearly_home, 2, 6).
family(9, Touched, large, Depth, 3) :-
    member(Touched, [[3, 6], [3, 5]]),
    between(1, 2, Depth).
family(4, [3, 4, 6], nearly_home, 4, 15).
family(4, [3, 4, 5], small, 3, 13).
family(4, [3, 4, 5], small, 4, 9).

% Each question is the best of about this many that would do.
candidates_for_each(15).
% A larger tree would slow the check, and would hold a wrong move more often.
most_boards(70).

main :-
    forall(family(Topic, Touched, Boards, Depth, Count),
           ( set_random(seed(0)),
             chosen(Topic, Touched, Boards, Depth, Count, Questions),
             forall(member(Question, Questions), write_position(Topic, Question)) )),
    forall(member(Label, [trap, edge, game]),
           ( set_random(seed(0)),
             forall(other_position(Label, Question), write_position(Label, Question)) )).

write_position(Label, question(_, Board, w, Depth)) :-
    board_text(Board, Text),
    format('~w ~w ~d~n', [Label, Text, Depth]),
    flush_output.

chosen(Topic, Touched, Boards, Depth, Count, Questions) :-
    candidates_for_each(Each),
    Wanted is Each*Count,
    Question = question(_, _, _, Depth),
    findall(candidate(Question, Jumps, Errors),
            limit(Wanted, ( distinct(Question, ( limit(100_000, random_question(Boards, Question)),
                                                 suits(Topic, Touched, Question) )),
                            errors(Topic, Question, Errors),
                            different_jumps(Question, Jumps) )),
            Candidates),
    length(Candidates, Found),
    format(user_error, 'rule ~w, ~w, ~w, depth ~w: ~D candidates~n', [Topic, Touched, Boards, Depth, Found]),
    Candidates = [candidate(_, _, First)|_],
    findall(1, member(_, First), Needs),
    length(Questions, Count),
    foldl(best, Questions, Needs-Candidates, _).

suits(Topic, Touched, Question) :-
    forget,
    legal(Question, [_, _|_]),
    \+ ( meets(Question, Board, Side, Left), other_rule(Touched, Board, Side, Left) ),
    most_boards(Most),
    \+ call_nth(meets(Question, _, _, _), Most),
    touched(Question, Touched),
    (   Topic == 4
    ->  once(( member(Result, [stops, loses]), may_err([blocked(any, Result)], Question) ))
    ;   Topic == 7, arg(4, Question, 4)
    ->  may_err([tie(w)], Question)     % a draw now is wrong only beside a win later
    ;   may_err([unsure(Topic)], Question)
    ),
    forall(isolated(Topic, Touched, Question, Mistake), \+ may_err([Mistake], Question)),
    ( Topic == 9, arg(4, Question, Depth), Depth > 1 -> only_at_the_horizon(Question) ; true ).

% This rejects most positions long before their whole tree has been seen.
other_rule(Touched, Board, Side, Left) :-
    (   ending(Board, _, Reason)
    ->  \+ ( memberchk(Reason-Rule, [captured-5, home-6, both_home-7]), memberchk(Rule, Touched) )
    ;   \+ memberchk(3, Touched), Left > 0, advance(Board, Side, jump(_, _, _), _)
    ).

only_at_the_horizon(Question) :-
    \+ ( meets(Question, Board, _, Left), Left > 0, ending(Board, _, _) ).

% These mistakes belong to other topics, and must not make the answer wrong.
isolated(Topic, _, _, small_win) :-
    Topic \== 9.
isolated(_, Touched, question(_, _, _, Depth), one_piece_home) :-
    \+ memberchk(6, Touched),
    Depth =< 2.                         % in a deeper tree, some piece nearly always gets home
isolated(Topic, _, question(_, _, _, Depth), Mistake) :-
    memberchk(Topic, [5, 6, 7]),
    between(2, 3, Depth),
    member(Mistake, [cuts_too_soon, shallower, no_ending_at_horizon, wrong_side(enemy, horizon),
                     wrong_side(player, horizon), always(max), always(min), always(swapped), at_most(2)]).

may_err(Model, Question) :-
    (   Model == [unsure(9)], arg(4, Question, 1)
    ->  may_err([no_ending_at_horizon], Question)
    ;   permitted([], Question, Right),
        permitted(Model, Question, Permitted),
        \+ subtract(Permitted, Right, [])
    ).

% For each mistake of the topic and each evaluator, the share of its likely choices that are wrong.
% Some wins at depth 3 should begin with a step, so that always capturing is told from other mistakes.
errors(Topic, Question, Errors) :-
    ( Topic \== 9, Topic \== 4, arg(4, Question, 3) -> may_err([at_most(1)], Question) ; true ),
    permitted([], Question, Right),
    findall(Values,
            ( evaluator(Name),
              ( Evaluator = Name ; Topic == 4, Evaluator = stops_when_blocked(Name) ),
              move_values(Evaluator, none, Question, Values) ),
            Tastes),
    findall(Error,
            ( (   mistake(Mistake, Topic, _, _)
              ;   Mistake = unsure(Topic)
              ;   Topic == 9, arg(4, Question, 3), member(Where, [root, all]), Mistake = must_capture(Where)
              ),
              permitted([Mistake], Question, Permitted),
              (   Mistake == small_win
              ->  small_win(Name, Win), move_values(Name, Win, Question, Values)
              ;   member(Values, Tastes)
              ),
              error(Values, Permitted, Right, Error) ),
            Errors).

% The share of wrong moves among the permitted ones that look best.
error(Values, Permitted, Right, Error) :-
    aggregate_all(max(Value), ( member(Move-Value, Values), memberchk(Move, Permitted) ), Best),
    findall(Move, ( member(Move-Best, Values), memberchk(Move, Permitted) ), Chosen),
    subtract(Chosen, Right, Wrong),
    length(Chosen, All),
    length(Wrong, Count),
    Error is Count/All.

% Each wrong move halves what more of its kind are worth, so the needs that are met least count most.
best(Question, Needs0-Candidates0, Needs-Candidates) :-
    aggregate_all(max(Worth, Each), ( member(Each, Candidates0), worth(Needs0, Each, Worth) ), max(_, Best)),
    Best = candidate(Question, _, Errors),
    selectchk(Best, Candidates0, Candidates),
    maplist(halved, Needs0, Errors, Needs).

% A tree with few jumps is less often set aside for a wrong one.
worth(Needs, candidate(_, Jumps, Errors), Worth) :-
    foldl(add_worth, Needs, Errors, 0, Sum),
    Worth is Sum/(1 + Jumps).

different_jumps(Question, Count) :-
    Jump = jump(_, _, _),
    aggregate_all(count,
                  distinct(Jump, ( meets(Question, Board, Side, Left), Left > 0, move(Board, Side, Jump, _) )),
                  Count).

add_worth(Need, Error, Worth0, Worth) :-
    Worth is Worth0 + Need*Error.

halved(Need0, Error, Need) :-
    Need is Need0 * 0.5**Error.

% A trap has one step that proves good a ply beyond its depth, and that no evaluator would choose.
other_position(trap, Question) :-
    between(1, 3, Depth),
    Question = question(_, _, _, Depth),
    limit(7, distinct(Question, ( random_question(small, Question), forget, is_trap(Question) ))).
other_position(edge, Question) :-
    member(Kind-Least-Count, [blocked-1-4, deadlock(1)-2-2, deadlock(2)-2-3, deadlock(3)-3-3, lost-2-2]),
    between(Least, 4, Depth),
    Question = question(_, _, _, Depth),
    limit(Count, distinct(Question, ( random_question(nearly_home, Question), forget, edge(Kind, Question) ))).
% Two thirds of the squares are full.
other_position(edge, question(play, Board, w, Depth)) :-
    member(Size-Depth, [4-1, 4-2, 4-3, 5-1, 5-2, 6-1]),
    between(1, 4, _),
    shape(Size, Board),
    maplist(maplist([Cell]>>random_member(Cell, [0, w, b])), Board).
other_position(game, question(play, Board, w, Depth)) :-
    between(4, 8, Size),
    start(Size, Start),
    (   Board = Start, between(1, 3, Depth), Size + Depth =< 9
    ;   Depth = 1, limit(10, ( repeat, in_random_game(Start, w, Board), maybe(0.3) ))
    ).

edge(blocked, Question) :-
    legal(Question, [pass-_]).
edge(lost, Question) :-
    legal(Question, [_, _|_]),
    forced(Question, loss).
% Whatever is played, the game ends in a deadlock after this many plies.
edge(deadlock(Plies), question(_, Board, Side, _)) :-
    ends_in_deadlock(Plies, Board, Side).

ends_in_deadlock(Plies, Board, Side) :-
    (   Plies =:= 0
    ->  ending(Board, _, deadlock)
    ;   listed_moves(Board, Side, Moves),
        Moves = [First-_|_], First \== pass,
        opponent(Side, Enemy),
        Fewer is Plies - 1,
        forall(member(_-Next, Moves), ends_in_deadlock(Fewer, Next, Enemy))
    ).

is_trap(Question) :-
    legal(Question, [_, _, _|_]),
    most_boards(Most),
    \+ call_nth(meets(Question, _, _, _), Most),
    permitted([], Question, Right),
    Right = [_, _, _|_],
    permitted([deeper], Question, [Move]),
    Move = step(_, _),
    Question = question(_, Board, Side, Depth),
    Further is Depth + 1,
    touched(question(play, Board, Side, Further), Rules),
    subtract(Rules, [3, 5, 6], []),
    forall(( evaluator(Evaluator), Evaluator \== flat ),
           ( move_values(Evaluator, none, Question, Values),
             error(Values, Right, [Move], Error),
             Error >= 0.5 )).

in_random_game(Board, w, Board).
in_random_game(Board, Side, Later) :-
    listed_moves(Board, Side, Moves),
    random_member(_-Next, Moves),
    opponent(Side, Enemy),
    in_random_game(Next, Enemy, Later).

% Endlessly, a few pieces a side, which are likelier to stand near home.
random_question(Boards, question(play, Board, w, _)) :-
    repeat,
    ( Boards == large -> random_between(5, 8, Size) ; Size = 4 ),
    shape(Size, Board),
    reverse(Board, Reversed),
    once(( add_pieces(Boards, w, Reversed), add_pieces(Boards, b, Board) )),
    term_variables(Board, Empty),
    maplist(=(0), Empty).

add_pieces(nearly_home, Side, [Home|Rows]) :-
    random_between(0, 3, Count),
    length(Arrived, Count),
    maplist(add_piece(Side, [Home], 1, 1), Arrived),
    length(Rows, Height),
    random_member(Runners, [[_], [_], [_, _]]),
    maplist(add_piece(Side, Rows, Height, 1), Runners).
add_pieces(_, Side, FromHome) :-
    random_between(1, 4, Count),
    length(FromHome, Rows),
    random_member(Power, [0.5, 1, 2]),
    length(Pieces, Count),
    maplist(add_piece(Side, FromHome, Rows, Power), Pieces).

add_piece(Side, FromHome, Rows, Power, _) :-
    Distance is floor(Rows * random_float**Power),
    nth0(Distance, FromHome, Row),
    random_member(Cell, Row),
    ignore(Cell = Side).

evaluator(Name) :- member(Name, [flat, race, mobile, material, advance, ours]).

small_win(Name, Win) :- member(Name-Win, [race-10, race-20, race-30, advance-10, advance-20]).

% The value of each move by plain minimax. Win is what a win scores, or `none` to estimate it like any board.
move_values(Evaluator, Win, question(_, Board, Side, Depth), Values) :-
    opponent(Side, Enemy),
    Fewer is Depth - 1,
    legal(question(play, Board, Side, Depth), Moves),
    findall(Move-Value,
            ( member(Move-Next, Moves),
              value(Evaluator, Win, question(play, Next, Enemy, Fewer), Reply),
              Value is -Reply ),
            Values).

value(Evaluator, Win, Question, Value) :-
    Question = question(_, Board, Side, Depth),
    (   Evaluator = stops_when_blocked(Name), ( Depth =:= 0 ; legal(Question, Moves), memberchk(Moves, [[], [pass-_]]) )
    ->  value(Name, Win, question(play, Board, Side, 0), Value)
    ;   Depth > 0, move_values(Evaluator, Win, Question, Values), Values \== []
    ->  aggregate_all(max(V), member(_-V, Values), Value)
    ;   Win \== none, ending(Board, Outcome, _)
    ->  memberchk(Outcome-Sign, [Side-1, draw-0, _-(-1)]),
        Value is Sign*Win
    ;   Evaluator == ours
    ->  estimate(Board, Side, Value)
    ;   Evaluator == mobile
    ->  value(race, Win, Question, Lead),
        aggregate_all(sum(Sign), ( advance(Board, Mover, _, _), ( Mover == Side -> Sign = 1 ; Sign = -1 ) ), Freedom),
        Value is 2*Lead + Freedom
    ;   opponent(Side, Enemy),
        maplist(side_total(Evaluator, Board), [Side, Enemy], [Own, Other]),
        Value is Own - Other
    ).

side_total(Evaluator, Board, Side, Total) :-
    append(Board, Cells),
    length(Board, Rows),
    aggregate_all(sum(Worth),
                  ( nth1(Square, Cells, Side),
                    rows_to_go(Board, Side, Square, ToGo),
                    memberchk(Evaluator-Worth,
                              [flat-0, race-(-ToGo), material-1, advance-(Rows - 1 - ToGo)]) ),
                  Total).
