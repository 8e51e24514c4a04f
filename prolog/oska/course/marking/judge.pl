:- module(oska_judge,
          [ judged/4,                   % +Asked, +Result, +Notes, -Trial
            made_move/2,                % +Trial, -Move
            differing_squares/3,        % +Board, +Other, -Squares
            is_jump/1                   % +Move
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3, select/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../../logic/rules').
:- use_module('../../lecture/text').
:- use_module(kinds).
:- use_module(lookahead).

/** <module> Whether one answer is right

A trial is trial(Topic, Question, Boards, Verdict, Notes), where Boards came back.
Verdict is `right`, unasked(Why), or wrong(Kind, Detail, Expected, Got). Expected has
pairs Move-Next, and Got has the boards at fault. Kind says only what was seen.
*/

%!  judged(+Asked, +Result, +Notes, -Trial) is det.
%
%   Asked is a question of questions/2, and Result and Notes are the program's answer.

judged(asked(Topic, Question, Right), Result, Notes0,
       trial(Topic, Question, Boards, Verdict, Notes)) :-
    legal(Question, Legal),
    (   Result = failure('not-marked', Detail)
    ->  Boards = [], Verdict = unasked(failed(Detail)), Notes = []
    ;   Topic == running, \+ ( Result = failure(Failure, _), kind(Failure, running, _) )
    ->  Boards = [], Verdict = right, Notes = []    % any answer shows that it runs
    ;   Result = failure(Failure, Detail)
    ->  ( Failure == misshapen -> board_kind(Topic, malformed, Kind) ; Kind = Failure ),
        Boards = [], Verdict = wrong(Kind, Detail, Legal, []), Notes = Notes0
    ;   Legal = [pass-_], ( Result == boards([]) ; memberchk('printed-answer'-_, Notes0) )
    ->  Boards = [], Verdict = right, Notes = []    % whatever it printed, it returned nothing
    ;   Result = boards(Boards),
        (   wrong(Topic, Question, Legal, Right, Boards, Wrong)
        ->  Verdict = Wrong
        ;   Verdict = right
        ),
        ( twice(Legal, Boards) -> Notes = ['duplicate-move'-""|Notes0] ; Notes = Notes0 )
    ).

% The first clause that fits says what is wrong.
wrong(Topic, Question, Legal, _, Boards, wrong(Kind, "", Legal, [After])) :-
    member(After, Boards),
    \+ memberchk(_-After, Legal),
    once(illegal(Question, Legal, After, Topic, Kind)).
wrong(_, question(play, _, _, _), Legal, _, [],
      wrong('needless-pass', "it gave no board", Legal, [])).
wrong(_, question(moves, _, _, _), Legal, _, Boards, wrong(Kind, Detail, Missing, Boards)) :-
    exclude(among(Boards), Legal, Missing),
    pairs_keys(Missing, [Move|Moves]),
    (   Boards \== [], exclude(is_jump, Legal, Missing)
    ->  Kind = 'forced-capture'
    ;   functor(Move, Name, _),
        memberchk(Name-Kind, [step-'missing-step', jump-'missing-jump', _-'missing-move'])
    ),
    line_text([Move|Moves], Names),
    format(string(Detail), 'it left out ~w', [Names]).
wrong(Topic, Question, Legal, Right, [After], wrong(Kind, "", Good, [After])) :-
    Right \== any,
    findall(Move-Next, ( member(Move-Next, Legal), memberchk(Move, Right) ), Good),
    \+ memberchk(_-After, Good),
    Question = question(_, _, Side, _),
    once(choice_kind(Topic, Side, After, Kind)).

among(Boards, _-After) :-
    memberchk(After, Boards).

twice(Legal, Boards) :-
    select(After, Boards, Others), memberchk(After, Others), memberchk(_-After, Legal).

illegal(question(_, Board, _, _), _, Board, _, 'needless-pass').
illegal(question(_, Board, Side, _), Legal, After, _, Kind) :-
    opponent(Side, Enemy),
    advance(Board, Enemy, _, After),
    ( Legal = [pass-_] -> Kind = 'moves-when-blocked' ; Kind = 'wrong-side' ).
illegal(question(_, Board, Side, _), _, After, _, 'chained-jump') :-
    chain(Board, Side, _, After, Jumps),
    Jumps > 1.
illegal(question(play, Board, Side, Depth), _, After, _, 'several-plies') :-
    Depth > 1,
    play_tree(current, Board-Side, Depth, 500, Tree),
    tree_node(Tree, node(After, _, _, _)).
illegal(_, _, _, Topic, Kind) :-
    board_kind(Topic, 'illegal-move', Kind).

chain(Board, _, _, Board, 0).
chain(Board, Side, From, After, Jumps) :-
    advance(Board, Side, jump(From, _, To), Next),
    chain(Next, Side, To, After, Later),
    Jumps is Later + 1.

board_kind(Topic, Otherwise, Kind) :-
    memberchk(Topic-Kind, [1-'wrong-step', 2-'wrong-jump', _-Otherwise]).

choice_kind(6, Side, After, 'capture-gives-win') :-
    opponent(Side, Enemy),
    ending(After, Enemy, home).
choice_kind(Topic, _, _, Kind) :-
    memberchk(Topic-Kind, [ 4-'pass-in-search', 5-'missed-capture-win', 6-'missed-home-win',
                            7-'both-home', _-'wrong-choice' ]).

%!  made_move(+Trial, -Move) is nondet.
%
%   The answer holds this legal Move, which is no pass.

made_move(trial(_, Question, Boards, _, _), Move) :-
    legal(Question, Legal),
    member(Move-After, Legal),
    Move \== pass,
    memberchk(After, Boards).

%!  differing_squares(+Board, +Other, -Squares) is det.
%
%   Squares has a term Number-Cell-OtherCell for each square where the boards differ.

differing_squares(Board, Other, Squares) :-
    append(Board, Cells),
    append(Other, OtherCells),
    findall(Number-Cell-OtherCell,
            ( nth1(Number, Cells, Cell), nth1(Number, OtherCells, OtherCell), Cell \== OtherCell ),
            Squares).

%!  is_jump(+Move) is semidet.
%
%   Move, or the pair Move-Next, is a jump.

is_jump(Move) :-
    ( Move = Bare-_ -> functor(Bare, jump, _) ; functor(Move, jump, _) ).
