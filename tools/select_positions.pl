:- module(oska_select_positions, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../prolog/oska/text').
:- use_module('../prolog/oska/course/checking/mistakes').
:- use_module('../prolog/oska/course/checking/models').
:- use_module('../prolog/oska/course/stored').
:- use_module('../prolog/oska/logic/board').
:- use_module('../prolog/oska/logic/diagonals').
:- use_module('../prolog/oska/logic/evaluate', [estimate/3]).
:- use_module('../prolog/oska/logic/rules').
:- set_prolog_flag(optimise, true).

/** <module> Print prolog/oska/course/positions.txt, the positions that the checker asks about

Thousands of random positions with small trees are tried. One at a time, the
position is kept that does most for what is still needed:

  - Each known mistake must lead to wrong moves, with each of some common evaluators.
  - Each two mistakes must lead to different moves, so that they can be told apart.

No submission is run here, so the tests' programs play no part in the choice.
*/

:- public main/0.

main :-
    set_random(seed(0)),
    findall(Mistake, ( mistake(Mistake, _, _, _) ; between(4, 7, Rule), Mistake = unsure(Rule) ), Mistakes),
    findall(Candidate, ( pool(Kind, Count), limit(Count, candidate(Kind, Mistakes, Candidate)) ), Candidates),
    findall(Need-1.0, need(Mistakes, Need), Needs),
    kept(Needs, Candidates, Choices),
    forall(member(Question, Choices), write_position(choice, Question)),
    write_others.

write_others :-
    set_random(seed(0)),
    forall(other_position(Label, Question), write_position(Label, Question)).

write_position(Label, question(_, Board, w, Depth)) :-
    board_text(Board, Text),
    format('~w ~w ~d~n', [Label, Text, Depth]).

pool(plain, 2500).
pool(pass, 1200).
pool(both_home, 2000).
pool(large, 2000).

% Answers has a term for each mistake: the moves that it permits, and how often each evaluator errs.
candidate(Kind, Mistakes, candidate(Question, Tags, Answers)) :-
    distinct(Question, ( random_question(Kind, Size, Question), suits(Kind, Question) )),
    permitted([], Question, Right),
    legal(Question, Legal),
    ( Kind == both_home -> true ; \+ same_length(Right, Legal) ),
    findall(Evaluator-Values,
            ( evaluator(Evaluator), move_values(Evaluator, none, Question, Values) ),
            Tastes),
    maplist(answer(Question, Right, Tastes), Mistakes, List),
    Answers =.. [answers|List],
    findall(Tag, tag(Question, Size, Tag), Tags),
    forget.

tag(_, _, any).
tag(question(_, _, _, Depth), 4, depth(Depth)).
tag(Question, Size, level(Size)) :-      % neither side is far ahead
    permitted([], Question, Right),
    permitted([small_win], Question, Right).
tag(Question, _, apart) :-               % no two pieces touch, so a wrong jump changes nothing
    \+ ( meets(Question, Board, Side, Left), Left > 0, opponent(Piece, _),
         diagonal(Side, [_, _], Board-[Side, Piece], _-[_, _]) ).

answer(Question, Right, Tastes, Mistake, answer(Permitted, Errors)) :-
    permitted([Mistake], Question, Permitted),
    findall(Evaluator-Error,
            (   Mistake == small_win
            ->  small_win(Evaluator, Name, Win),
                move_values(Name, Win, Question, Values),
                error(Values, Permitted, Right, Error)
            ;   member(Evaluator-Values, Tastes),
                error(Values, Permitted, Right, Error)
            ),
            Errors).

% The share of wrong moves among the permitted ones that look best.
error(Values, Permitted, Right, Error) :-
    aggregate_all(max(Value), ( member(Move-Value, Values), memberchk(Move, Permitted) ), Best),
    findall(Move, ( member(Move-Best, Values), memberchk(Move, Permitted) ), Chosen),
    subtract(Chosen, Right, Wrong),
    length(Chosen, All),
    length(Wrong, Count),
    Error is Count/All.

need(Mistakes, shows(N, Evaluator, any)) :-
    nth1(N, Mistakes, Mistake),
    ( Mistake == small_win -> small_win(Evaluator, _, _) ; evaluator(Evaluator) ).
need(Mistakes, shows(N, flat, Tag)) :-
    (   member(Mistake, [misses([home], any), misses([captured], any)]),
        between(5, 8, Size),
        Tag = level(Size)
    ;   member(Mistake, [unsure(4), unsure(5), misses([home], any), unsure(7)]),
        between(1, 4, Depth),
        Tag = depth(Depth)
    ;   member(Mistake, [at_most(1), at_most(2), wrong_side(any, all)]), Tag = apart
    ),
    nth1(N, Mistakes, Mistake).
need(Mistakes, differs(N, M)) :-
    nth1(N, Mistakes, One),
    nth1(M, Mistakes, Other),
    N =\= M,
    \+ memberchk(unsure(_), [One, Other]).

% A need is met by four wrong moves, or by answers that are e^10 times as likely under the true mistake.
gain(shows(N, Evaluator, Tag), candidate(_, Tags, Answers), Gain) :-
    arg(N, Answers, answer(_, Errors)),
    memberchk(Evaluator-Error, Errors),
    ( memberchk(Tag, Tags) -> Gain is Error/4 ; Gain = 0 ).
gain(differs(N, M), candidate(_, _, Answers), Gain) :-
    arg(N, Answers, answer(True, _)),
    arg(M, Answers, answer(Rival, _)),
    (   True == Rival
    ->  Gain = 0
    ;   subtract(True, Rival, Refuting),
        maplist(length, [True, Rival, Refuting], [T, R, F]),
        Gain is (log(R/T)*(T - F) + 4*F)/T/10
    ).

kept(Needs, Candidates, Questions) :-
    length(Needs, Open),
    length(Candidates, All),
    Count is min(All, 400_000 // max(1, Open)),
    random_permutation(Candidates, Mixed),
    length(Sample, Count),
    append(Sample, _, Mixed),
    aggregate_all(max(Worth, Candidate),
                  ( member(Candidate, Sample), worth(Needs, Candidate, Worth) ),
                  max(Most, Best)),
    (   Most >= 0.25
    ->  Best = candidate(Question, _, _),
        Questions = [Question|Others],
        findall(Need-Left,
                ( member(Need-Was, Needs), gain(Need, Best, Gain), Left is Was - Gain, Left > 0.01 ),
                Still),
        selectchk(Best, Candidates, Fewer),
        kept(Still, Fewer, Others)
    ;   Questions = [],
        format(user_error, '~D needs are not wholly met.~n', [Open])
    ).

% It matters more that a mistake shows than that it can be named.
worth(Needs, Candidate, Worth) :-
    foldl(add_worth(Candidate), Needs, 0, Worth).

add_worth(Candidate, Need-Left, Worth0, Worth) :-
    gain(Need, Candidate, Gain),
    ( Need = shows(_, _, _) -> Weight = 3 ; Weight = 1 ),
    Worth is Worth0 + Weight*max(0, min(Left, Gain)).

% A trap has one step that proves good a ply beyond its depth, and that no evaluator would choose.
other_position(trap, Question) :-
    between(1, 3, Depth),
    Question = question(_, _, _, Depth),
    limit(7, ( random_question(plain, _, Question), suits(plain, Question), is_trap(Question) )).
other_position(edge, Question) :-
    member(Kind-Least, [blocked-1, before_deadlock-2, lost-2]),
    between(Least, 3, Depth),
    Question = question(_, _, _, Depth),
    limit(2, edge(Kind, Question)).
other_position(game, question(play, Board, w, Depth)) :-
    between(4, 8, Size),
    start(Size, Start),
    (   Board = Start, between(1, 3, Depth), Size + Depth =< 9
    ;   Depth = 1, limit(30, ( repeat, in_random_game(Start, w, Board), maybe(0.3) ))
    ).

edge(blocked, Question) :-
    random_question(plain, _, Question),
    legal(Question, [pass-_]).
edge(lost, Question) :-
    random_question(plain, _, Question),
    legal(Question, [_, _|_]),
    forced(Question, loss).
edge(before_deadlock, question(play, Board, w, _)) :-
    random_question(plain, _, question(_, Deadlock, _, 1)),
    \+ advance(Deadlock, _, _, _),
    once(ending(Deadlock, _, deadlock)),
    shape(4, Board),
    once(move(Board, w, step(_, _), Deadlock)).

is_trap(Question) :-
    permitted([], Question, Right),
    Right = [_, _, _|_],
    permitted([deeper], Question, [Move]),
    Move = step(_, _),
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
random_question(Kind, Size, question(play, Board, w, Depth)) :-
    repeat,
    ( Kind == large -> random_between(5, 8, Size), Deepest = 3 ; Size = 4, Deepest = 4 ),
    ( var(Depth) -> random_between(1, Deepest, Depth) ; true ),
    shape(Size, Board),
    reverse(Board, Reversed),
    once(( add_pieces(w, Reversed), add_pieces(b, Board) )),
    term_variables(Board, Empty),
    maplist(=(0), Empty).

add_pieces(Side, FromHome) :-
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

suits(Kind, Question) :-
    legal(Question, [_, _|_]),
    findall(Board, limit(100, meets(Question, Board, _, _)), Boards),
    \+ length(Boards, 100),
    findall(Reason, ( member(Board, Boards), ending(Board, _, Reason) ), Reasons),
    Reasons \== [],
    \+ memberchk(deadlock, Reasons),
    ( Kind == both_home -> memberchk(both_home, Reasons) ; true ),
    ( Kind == pass -> meets_a_pass(Question) ; true ).

evaluator(Name) :- member(Name, [flat, race, material, advance, ours]).

small_win(Name-Win, Name, Win) :- member(Name-Win, [race-10, race-20, race-30, advance-10, advance-20]).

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
    (   Depth > 0, move_values(Evaluator, Win, Question, Values), Values \== []
    ->  aggregate_all(max(V), member(_-V, Values), Value)
    ;   Win \== none, ending(Board, Outcome, _)
    ->  memberchk(Outcome-Sign, [Side-1, draw-0, _-(-1)]),
        Value is Sign*Win
    ;   Evaluator == ours
    ->  estimate(Board, Side, Value)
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
