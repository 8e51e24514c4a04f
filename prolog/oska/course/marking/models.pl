:- module(oska_models,
          [ permitted/3,                % +Model, +Question, -Moves
            permits/2,                  % +Model, +Choice
            legal/2,                    % +Question, -Moves
            forced/2,                   % +Question, ?Result
            meets/4,                    % +Question, -Board, -Side, -PliesLeft
            touched/2,                  % +Question, -Rules
            depth_searched/3            % +Model, +Given, -Depth
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../engine/dispatch').
:- use_module('../../logic/rules').
:- use_module('../../logic/score').
:- use_module('../stored').
:- use_module(mistakes).
:- set_prolog_flag(optimise, true).

/** <module> Which moves a search may choose, if it makes certain mistakes

A Model is a list of variations from mistakes.pl, and `[]` is the right search.
A Question is question(Request, Board, Side, Depth).

We do not know the student's evaluator. So every estimate counts as 0, between
a loss at -1 and a win at 1, and a value that is in doubt is a range Low-High.
A move is permitted if, at its highest, it is worth as much as every other move
at its lowest. With one winning move and two others, only the first is permitted.
*/

%!  permitted(+Model, +Question, -Moves) is det.
%
%   Model may choose any of Moves, under some reading of the handouts.

permitted(Model, Question, Moves) :-
    remembered(all_permitted(Model, Question), Moves).

all_permitted(Model, Question, Moves) :-
    findall(Move, may_choose(Model, Question, Move), Found),
    sort(Found, Moves).

%!  permits(+Model, +Choice) is semidet.
%
%   Choice is Question-Move, and Model may choose that Move.

permits(Model, Choice) :-
    remembered(is_permitted(Model, Choice), true).

is_permitted(Model, Question-Move, Answer) :-
    ( ( legal(Question, [_]) ; may_choose(Model, Question, Move) ) -> Answer = true ; Answer = false ).

may_choose(Mistakes, question(_, Board, Side, Given), Move) :-
    nb_setval(oska_met_a_pass, false),
    reading(Reading),
    % The cost of a pass can matter only if the first reading met one.
    ( memberchk(free_pass, Reading) -> nb_getval(oska_met_a_pass, true) ; true ),
    append(Mistakes, Reading, Model),
    varied(Model, depth, Given, Depth),
    Root = node(Board, Side, Side, 0, Depth),
    moves(Model, Root, Moves),
    (   member(Assured, [1, 0]),
        member(Best, Moves),
        move_reaches(Model, low, Assured, Root, Best)
    ->  member(Move-Next, Moves),
        move_reaches(Model, high, Assured, Root, Move-Next)
    ;   member(Move-_, Moves)
    ).

% With each range taken at its End, `low` or `high`, the move is worth Least or more.
move_reaches(Model, End, Least, Node, Move-Next) :-
    Node = node(_, Side, Player, Ply, Left),
    opponent(Side, Enemy),
    varied(Model, turn(Node, Move), Enemy, Turn),
    varied(Model, cost(Move), 1, Cost),
    Later is Ply + 1,
    Fewer is Left - Cost,
    Child = node(Next, Turn, Player, Later, Fewer),
    continuation(Model, Child, Continuation),
    reaches(Continuation, Model, End, Least, Child).

reaches(stop(Ending), Model, End, Least, Node) :-
    Node = node(_, _, Player, _, _),
    score(Ending, Player, Usual),
    varied(Model, score(Node, Ending), Usual, Low-High),
    ( End == low -> Low >= Least ; High >= Least ).
reaches(moves(Moves), Model, End, Least, Node) :-
    ( Node = node(_, Player, Player, _, _) -> Usual = max ; Usual = min ),
    varied(Model, best(Node), Usual, Best),
    (   memberchk(Best-End, [max-_, either-high])
    ->  once(( member(Move, Moves), move_reaches(Model, End, Least, Node, Move) ))
    ;   forall(member(Move, Moves), move_reaches(Model, End, Least, Node, Move))
    ).

score(none, _, 0-0).
score(Outcome-_, Player, Range) :-
    memberchk(Outcome-Range, [Player-(1-1), draw-(0-0), nobody-(0-0), unknown-(-1-1), _-(-1 - -1)]).

continuation(Model, Node, Continuation) :-
    Node = node(Board, Side, Player, Ply, Left),
    remembered(usual_ending(Board), Usual),
    varied(Model, ending(Node), Usual, Ending),
    (   ( Left =:= 0 ; Ending \== none, varied(Model, stops, true, true) )
    ->  Continuation = stop(Ending)
    ;   moves(Model, Node, Moves), Moves \== []
    ->  Continuation = moves(Moves)
    ;   opponent(Side, Enemy), moves(Model, node(Board, Enemy, Player, Ply, Left), [])
    ->  ( Ending == none -> Continuation = stop(draw-deadlock) ; Continuation = stop(Ending) )
    ;   varied(Model, blocked(Node), pass, Blocked),
        (   Blocked == pass
        ->  nb_setval(oska_met_a_pass, true),
            Continuation = moves([pass-Board])
        ;   Blocked == stop(none)
        ->  Continuation = stop(Ending)
        ;   Continuation = Blocked
        )
    ).

usual_ending(Board, Ending) :-
    ( board_ending(Board, Outcome, Reason) -> Ending = Outcome-Reason ; Ending = none ).

moves(Model, Node, Moves) :-
    Node = node(Board, Side, _, _, _),
    remembered(advances(Board, Side), Usual),
    varied(Model, moves(Node), Usual, Moves).

% A search that misses the end of a game goes on moving the pieces.
advances(Board, Side, Moves) :-
    (   remembered(usual_ending(Board), none)
    ->  legal(question(_, Board, Side, _), Listed),
        exclude(=(pass-_), Listed, Moves)
    ;   findall(Move-Next, advance(Board, Side, Move, Next), Moves)
    ).

varied([], _, Result, Result).
varied([Variation|Model], Step, Usual, Result) :-
    ( change(Variation, Step, Usual, New) -> true ; New = Usual ),
    varied(Model, Step, New, Result).

%!  legal(+Question, -Moves) is det.
%
%   Moves has a pair Move-Next for each legal answer, a forced pass included.

legal(question(_, Board, Side, _), Moves) :-
    remembered(board_moves(Board, Side), Moves).

%!  forced(+Question, ?Result) is semidet.
%
%   The side to move has a `win` or a `loss` by force, within the depth.

forced(question(play, Board, Side, Depth), Result) :-
    best_play(line, Board, Side, [depth(Depth)], found([Value-_], _, _)),
    proven(Value, Result, _).

%!  meets(+Question, -Board, -Side, -PliesLeft) is multi.
%
%   The right search meets Board with Side to move, if its passes are free.

meets(question(_, Board, Side, Depth), Board, Side, Depth).
meets(Question, Board, Side, Left) :-
    Question = question(Request, _, Mover, Depth),
    Depth > 0,
    legal(Question, Moves),
    opponent(Mover, Enemy),
    member(Move-Next, Moves),
    ( Move == pass -> Fewer = Depth ; Fewer is Depth - 1 ),
    meets(question(Request, Next, Enemy, Fewer), Board, Side, Left).

%!  touched(+Question, -Rules) is det.
%
%   The tree of Question has a jump (3), a side with no move (4), an ending by
%   rule 5, 6 or 7, or a blocked side at its root (8).

touched(Question, Rules) :-
    remembered(all_touched(Question), Rules).

all_touched(Question, Rules) :-
    findall(Rule,
            (   legal(Question, [pass-_]), Rule = 8
            ;   meets(Question, Board, Side, Left),
                remembered(usual_ending(Board), Ending),
                touches(Ending, Board, Side, Left, Rule)
            ),
            Found),
    sort(Found, Rules).

touches(none, Board, Side, Left, 3) :-
    Left > 0,
    legal(question(_, Board, Side, _), Moves),
    memberchk(jump(_, _, _)-_, Moves).
touches(none, Board, _, _, 4) :-
    opponent(Side, _),
    \+ advance(Board, Side, _, _).
touches(_-Reason, _, _, _, Rule) :-
    ( memberchk(Reason-Rules, [captured-[5], both_home-[6, 7], deadlock-[4]]) -> member(Rule, Rules) ; Rule = 6 ).

%!  depth_searched(+Model, +Given, -Depth) is det.
%
%   Model looks Depth plies ahead when it is Given a depth.

depth_searched(Model, Given, Depth) :-
    varied(Model, depth, Given, Found),
    Depth = Found.
