:- module(oska_make_questions, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [last/2, member/2, nth1/3, subtract/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../prolog/oska/course/marking/labelling').
:- use_module('../prolog/oska/course/marking/lookahead').
:- use_module('../prolog/oska/course/marking/questions').
:- use_module('../prolog/oska/course/seeded').
:- use_module('../prolog/oska/engine/dispatch').
:- use_module('../prolog/oska/logic/diagonals').
:- use_module('../prolog/oska/logic/rules').
:- use_module(question_boards).

/** <module> Print prolog/oska/course/positions.txt, the questions of the checker

The choices are a seeded sample. Positions come one after another from random games,
and each goes to the first family that it fits and that is not yet full. No program
is run here, and our evaluator is not used, so the result is the same on every machine.
*/

:- public main/0.
:- dynamic taken/2, wanted/5.           % a family that is not yet full, and how many it lacks

%   family(?Topic, ?Size, ?Depth, ?Trait, ?Count)
%
%   The trait `any` takes every position on which some move is wrong. The others make
%   sure of cases that are rare. Half of each family is turned round for Black.

family(Topic, Size, Depth, Trait, Count) :-
    between(4, 6, Size),
    (   between(1, 2, Depth),
        member(Topic-Trait-Count, [5-win-8, 6-win-6, 6-loss-8, 7-win-4, 7-loss-4])
    ;   between(2, 6, Depth),
        ( Size-Depth == 6-6 -> Few = 4 ; Few = 12 ),    % few of those trees are small enough
        member(Topic-Trait-Count, [9-any-6, 9-last_ply-Few])
    ;   between(3, 6, Depth),
        member(Topic-Trait-Count, [4-any-6])
    ).
family(6, 4, 2, undone, 12).
family(7, 4, 3, any, 8).
family(9, Size, 2, lopsided, 8) :- between(6, 8, Size).
family(4, 4, Depth, blocked(Who, Result), Count) :-
    member(Depth-Who-Result-Count,
           [ 3-player-wins-6, 3-player-loses-6, 4-player-wins-6, 4-player-stops-6,
             3-enemy-wins-6, 3-enemy-loses-6, 4-enemy-wins-6, 4-enemy-loses-6, 3-enemy-stops-4,
             5-enemy-stops-14 ]).
family(4, 4, Depth, choice_after_pass, Count) :- member(Depth-Count, [3-8, 4-20]).
family(Topic, 4, Depth, no_choice(Ending, Plies), 4) :-
    (   member(Topic-Depth-Ending, [6-1-home, 9-2-home]), Plies = Depth
    ;   Topic-Ending = 4-deadlock, member(Depth-Plies, [1-1, 2-1, 2-2, 3-2, 4-3])
    ).

trait(any, Tree, _, Right) :-
    has_a_wrong_move(Tree, Right).
trait(win, Tree, _, Right) :-
    Tree = node(_, Side, _, Branches),
    memberchk(_-node(_, _, Side-_, _), Branches),
    has_a_wrong_move(Tree, Right).
trait(loss, Tree, _, Right) :-
    Tree = node(_, Side, _, Branches),
    \+ memberchk(_-node(_, _, Side-_, _), Branches),
    has_a_wrong_move(Tree, Right).
% Without the last ply, at least half of the moves that seem right are wrong.
trait(last_ply, Tree, Depth, Right) :-
    Less is Depth - 1,
    right_moves(Tree, Less, Seeming),
    mostly_wrong(Seeming, Right).
% If play went on after the win, the enemy would get home too.
trait(undone, Tree, _, [Move]) :-
    Tree = node(_, Side, _, Branches),
    Branches = [_, _|_],
    memberchk(Move-node(End, Enemy, Side-_, _), Branches),
    advance(End, Enemy, _, Later),
    ending(Later, Enemy, _).
% White is so far behind that an evaluator may score that worse than a loss.
trait(lopsided, Tree, _, Right) :-
    Tree = node(Board, _, _, _),
    aggregate_all(sum(Rows),
                  ( piece(Board, w, Square), rows_to_go(Board, w, Square, Rows) ),
                  Steps),
    Steps >= 24,
    has_a_wrong_move(Tree, Right).
% The choice would change if that side's being blocked ended the game or the search.
trait(blocked(Who, Result), Tree, Depth, Right) :-
    Tree = node(_, Player, _, _),
    ( Who == player -> Side = Player ; opponent(Player, Side) ),
    opponent(Side, Other),
    memberchk(Result-Ending, [wins-(Side-blocked), loses-(Other-blocked), stops-none]),
    ended_at_pass(Side, Ending, _-Tree, _-Ended),
    right_moves(Ended, Depth, Seeming),
    mostly_wrong(Seeming, Right).
% After a pass the other side has a good move and a bad one, and the first choice depends on that.
trait(choice_after_pass, Tree, Depth, Right) :-
    member(Kept, [first, last]),
    one_reply(Kept, _-Tree, _-Narrow),
    right_moves(Narrow, Depth, Seeming),
    mostly_wrong(Seeming, Right).
% Every move leads to the same result, which a search must still get through.
trait(no_choice(Reason, Plies), Tree, _, Right) :-
    Tree = node(_, Side, _, Branches),
    \+ has_a_wrong_move(Tree, Right),
    forall(member(_-Below, Branches), ( ends_after(Below, Plies, Winner-Reason), Winner \== Side )).

ends_after(node(_, _, Ending, _), 1, Ending).
ends_after(node(_, _, _, Branches), Plies, Ending) :-
    member(_-Below, Branches),
    Fewer is Plies - 1,
    ends_after(Below, Fewer, Ending).

piece(Board, Side, Square) :-
    diagonal(Side, [Square], Board-[Side], _).

has_a_wrong_move(node(_, _, _, Branches), Right) :-
    member(Move-_, Branches),
    \+ memberchk(Move, Right).

mostly_wrong(Seeming, Right) :-
    subtract(Seeming, Right, Wrong),
    maplist(length, [Seeming, Wrong], [All, Count]),
    2*Count >= All.

ended_at_pass(Blocked, Ending, Move-node(Board, Side, Own, Branches), Move-Node) :-
    (   Side == Blocked, Branches = [pass-_]
    ->  Node = node(Board, Side, Ending, [])
    ;   maplist(ended_at_pass(Blocked, Ending), Branches, Ended),
        Node = node(Board, Side, Own, Ended)
    ).

one_reply(Kept, Move-node(Board, Side, Ending, All), Move-node(Board, Side, Ending, Branches)) :-
    (   Move == pass, All = [First|_]
    ->  ( Kept == first -> Some = [First] ; last(All, Last), Some = [Last] )
    ;   Some = All
    ),
    maplist(one_reply(Kept), Some, Branches).

main :-
    forall(family(Topic, Size, Depth, Trait, Count),
           assertz(wanted(Size, Depth, Topic, Trait, Count))),
    forall(sampled_position(Position), take(Position)),
    forall(wanted(Size, Depth, Topic, Trait, Lacking),
           format(user_error, 'The family ~q lacks ~d.~n', [Topic/Size/Depth/Trait, Lacking])),
    findall(Item, ( choice_item(Item) ; move_item(Item) ), Items),
    maplist(keyed, Items, Keyed),
    sort(1, @<, Keyed, Sorted),
    pairs_values(Sorted, Ordered),
    forall(member(Item, Ordered), ( item_line(Item, Line), writeln(Line) )).

take(Position) :-
    Position = [Top|_]-_,
    length(Top, Size),
    (   \+ taken(_, Position),
        between(1, 6, Depth),
        once(wanted(Size, Depth, _, _, _)),
        most_nodes(Depth, Most),
        play_tree(current, Position, Depth, Most, Tree),
        Tree = node(_, _, _, [Move-_|_]), Move \== pass,
        choice_topic(Tree, Depth, Topic),
        once(wanted(Size, Depth, Topic, _, _)),
        right_moves(Tree, Depth, Right),
        wanted(Size, Depth, Topic, Trait, Lacking),
        trait(Trait, Tree, Depth, Right)
    ->  assertz(taken(family(Topic, Size, Depth, Trait), Position)),
        retract(wanted(Size, Depth, Topic, Trait, Lacking)),
        Fewer is Lacking - 1,
        ( Fewer > 0 -> assertz(wanted(Size, Depth, Topic, Trait, Fewer)) ; true )
    ;   true
    ).

choice_item(Item) :-
    family(Topic, Size, Depth, Trait, _),
    findall(Position, taken(family(Topic, Size, Depth, Trait), Position), Positions),
    nth1(Number, Positions, Taken),
    ( Number mod 2 =:= 1 -> Side = w ; Side = b ),
    ( Taken = _-Side -> Position = Taken ; turned(Taken, Position) ),
    play_tree(current, Position, Depth, 1000, Tree),
    right_moves(Tree, Depth, Right),
    (   Item = item(Topic, Position, Depth, Right)
    % It is first asked at depth 1, so a remembered answer shows.
    ;   Depth == 3, Trait == last_ply,
        move_topic(Position, Own),
        Item = item(Own, Position, 1, any)
    ).

move_item(item(Topic, Position, Depth, any)) :-
    move_board(Use, Depth, Made),
    ( Position = Made ; turned(Made, Position) ),
    Position = Board-Side,
    board_moves(Board, Side, Moves),
    opponent(Side, Enemy),
    % Or a lost game would be tested too.
    once(( member(_-Next, Moves), \+ board_ending(Next, Enemy, _) )),
    move_topic(Position, Own),
    (   Use == opening
    ->  ( Topic = running ; Depth > 1, Topic = 9 )
    ;   ( Use == blocked -> Own == 8 ; Own \== 8 ),
        Topic = Own
    ).

% The simplest come first, and each position is followed by its twin for the other colour.
% But for the openings, a position is asked only once at each depth, as a choice if it is one.
keyed(Item, key(Size, Depth, Pieces, ForWhite, Side, Runs)-Item) :-
    Item = item(Topic, Board-Side, Depth, _),
    ( Topic == running -> Runs = true ; Runs = false ),
    Board = [Top|_],
    length(Top, Size),
    piece_count(Board, Pieces),
    ( Side == w -> ForWhite = Board ; turned(Board-Side, ForWhite-_) ).

piece_count(Board, Pieces) :-
    aggregate_all(count, ( member(Row, Board), member(Cell, Row), Cell \== 0 ), Pieces).
