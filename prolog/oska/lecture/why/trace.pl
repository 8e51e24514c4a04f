:- module(oska_trace,
          [ print_trace/3               % +Board, +Side, +Depth
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../../engine/dispatch').
:- use_module('../../input/refusal').
:- use_module('../../logic/board').
:- use_module('../../logic/minimax').
:- use_module('../../logic/rules').
:- use_module('../../logic/score').
:- use_module('../text').
:- use_module('../trees/sizes').
:- use_module('../trees/values').

/** <module> Tell the steps of a search, by reading the tree that it returns
*/

%!  print_trace(+Board, +Side, +Depth) is semidet.
%
%   Search as oska/4 does, and print each list of moves, each score and each value
%   that is backed up. Side is MAX, and all values are for it. Fails if the game is over.
%
%   @error domain_error(tree_size, Limit) if the tree has over Limit nodes.

print_trace(Board, Side, Depth) :-
    textbook_game(Board, Side, [], Whole-State),
    usual_limit(Limit),
    limited(Limit, Whole, Game),
    catch(search(Game, equal, max, State, Depth, Best, Tree), too_large,
          refuse(domain_error(tree_size, Limit),
                 'the tree has over ~D nodes; lower the depth', [Limit])),
    Best = Value-[Move-_|_],
    print_node(Tree, Side, Board, Side, 0),
    move_text(Move, Text),
    worth(Value, Side, Worth),
    say(0, 'best   ~w: ~w', [Text, Worth]).

print_node(leaf(_, Value), Max, Board, _, Ply) :-
    board_text(Board, Rows),
    worth(Value, Max, Worth),
    say(Ply, 'score  ~w: ~w', [Rows, Worth]).
print_node(node(Turn, _, _, Branches), Max, Board, Side, Ply) :-
    board_text(Board, Rows),
    side_name(Side, Name),
    upcase_atom(Turn, Level),
    pairs_keys(Branches, Moves),
    line_text(Moves, Listed),
    say(Ply, 'moves  ~w, ~w (~w) to move: ~w', [Rows, Name, Level, Listed]),
    forall(( member(Move-Tree, Branches), Tree \== pruned ),
           print_branch(Move-Tree, Max, Board, Side, Ply)),
    (   findall(Move, member(Move-pruned, Branches), [First|Others])
    ->  line_text([First|Others], Pruned),
        say(Ply, 'prune  ~w, since alpha has reached beta', [Pruned])
    ;   true
    ).

print_branch(Move-Tree, Max, Board, Side, Ply) :-
    once(move(Board, Side, Move, Next)),
    opponent(Side, Enemy),
    Below is Ply + 1,
    print_node(Tree, Max, Next, Enemy, Below),
    move_text(Move, Text),
    tree_value(Tree, Value),
    value_relation(Tree, Relation),
    memberchk(Relation-Bound, [(=)-'', (<=)-'at most ', (>=)-'at least ']),
    worth(Value, Max, Worth),
    say(Ply, 'value  ~w: ~w~w', [Text, Bound, Worth]).

worth(Value, Side, Worth) :-
    (   proven(Value, Result, Plies)
    ->  format(string(Words), 'a ~w on ply ~d', [Result, Plies])
    ;   value_words(Value, Words)
    ),
    side_name(Side, Name),
    format(string(Worth), '~w for ~w', [Words, Name]).

say(Ply, Format, Arguments) :-
    Indent is 4*Ply,
    format('~*c~@~n', [Indent, 0'\s, format(Format, Arguments)]).
