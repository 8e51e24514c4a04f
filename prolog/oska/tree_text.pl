:- module(oska_tree_text,
          [ tree_rows/4,                % +Game, +Result, -Rows, -Summary
            move_name/3                 % +Game, +Move, -Name
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module(board).
:- use_module(score).
:- use_module(search/minimax).

/** <module> A searched tree, put in words
*/

%!  tree_rows(+Game, +Result, -Rows, -Summary) is det.
%
%   Rows has a row(Depth, Name, Chosen, Tree, Label, Text) for each node of a
%   Result of game_tree/3, parents first. Name is the move that leads there,
%   Chosen is `true` on the chosen line, Label lists the words that describe
%   the node, and Text is its line in the drawing. Summary is a list of lines.

tree_rows(Game, Result, Rows, [Outcome, Effort]) :-
    option(tree(Tree), Result),
    phrase(rows(Tree, Game, 0, '', true, '', ''), Rows),
    option(value(Value), Result),
    option(line(Line), Result),
    value_text(Game, Value, ValueText),
    maplist(move_name(Game), Line, Names),
    atomic_list_concat(['line:'|Names], ' ', LineText),
    format(atom(Outcome), 'value: ~w; chosen (*) ~w', [ValueText, LineText]),
    option(evaluated(Evaluated), Result),
    option(minimax_evaluated(All), Result),
    (   All == unknown
    ->  format(atom(Effort), 'leaves evaluated: ~D; plain minimax: too many to count', [Evaluated])
    ;   format(atom(Effort), 'leaves evaluated: ~D; plain minimax: ~D', [Evaluated, All])
    ).

rows(Tree, Game, Depth, Name, Chosen, Stem, Indent) -->
    { label(Tree, Game, Label),
      atomic_list_concat(Label, '  ', Words),
      (   Depth =:= 0
      ->  Text = Words
      ;   ( Chosen == true -> Mark = (*) ; Mark = (-) ),
          format(atom(Text), '~w~w ~w: ~w', [Stem, Mark, Name, Words])
      )
    },
    [row(Depth, Name, Chosen, Tree, Label, Text)],
    (   { Tree = node(Turn, _, _, Branches) }
    ->  { Below is Depth + 1,
          ( Chosen == true -> best_branch(Turn, Branches, Best) ; Best = none )
        },
        branches(Branches, Game, Below, Best, Indent)
    ;   []
    ).

branches([], _, _, _, _) --> [].
branches([Move-Tree|Branches], Game, Depth, Best0, Indent0) -->
    { move_name(Game, Move, Name),
      ( Best0 == Move-Tree -> Chosen = true, Best = none ; Chosen = false, Best = Best0 ),
      ( Branches == [] -> Fork = '`-', Bar = '    ' ; Fork = '|-', Bar = '|   ' ),
      atom_concat(Indent0, Fork, Stem),
      atom_concat(Indent0, Bar, Indent)
    },
    rows(Tree, Game, Depth, Name, Chosen, Stem, Indent),
    branches(Branches, Game, Depth, Best, Indent0).

%!  move_name(+Game, +Move, -Name) is det.
%
%   Name is how Move is written in Game.

move_name(Game, Move, Name) :-
    (   Game = oska(_, _)
    ->  move_text(Move, Name)
    ;   Game = grundy(_)
    ->  atomic_list_concat(Move, ',', Piles),
        atomic_list_concat(['(', Piles, ')'], Name)
    ;   Game = leaves(_)
    ->  atom_concat(#, Move, Name)
    ;   format(atom(Name), '~w', [Move])
    ).

label(pruned, _, [pruned]).
label(leaf(_, Value), Game, [Words]) :-
    value_text(Game, Value, Text),
    atom_concat('leaf ', Text, Words).
label(node(Turn, Value, Window, Branches), Game, [Words|Bounds]) :-
    upcase_atom(Turn, Level),
    value_text(Game, Value, Text),
    relation(node(Turn, Value, Window, Branches), Relation),
    atomic_list_concat([Level, Relation, Text], ' ', Words),
    (   Window = window(Alpha0-Beta0, Alpha-Beta)
    ->  bound_text(alpha, Alpha0, Alpha, AlphaText),
        bound_text(beta, Beta0, Beta, BetaText),
        Bounds = [AlphaText, BetaText]
    ;   Bounds = []
    ).

% A value at or past the window's edge is only a bound if pruning hid something.
relation(Tree, Relation) :-
    (   Tree = node(_, Value, window(Alpha-Beta, _), _),
        ( Value =< Alpha -> Bound = (<=) ; Value >= Beta, Bound = (>=) ),
        has_pruned(Tree)
    ->  Relation = Bound
    ;   Relation = (=)
    ).

has_pruned(pruned).
has_pruned(node(_, _, _, Branches)) :-
    member(_-Tree, Branches),
    has_pruned(Tree).

bound_text(Name, Before, After, Text) :-
    maplist(edge_text, [Before, After], [First, Last]),
    (   Before =:= After
    ->  format(atom(Text), '~w ~w', [Name, First])
    ;   format(atom(Text), '~w ~w -> ~w', [Name, First, Last])
    ).

edge_text(Number, Text) :-
    (   Number =:= inf
    ->  Text = '+inf'
    ;   Number =:= -inf
    ->  Text = '-inf'
    ;   Text = Number
    ).

value_text(Game, Value, Text) :-
    (   Game = oska(_, _),
        proven(Value, Result, Plies)
    ->  ( Result == win -> Winner = 'MAX' ; Winner = 'MIN' ),
        format(atom(Text), '~w (~w wins in ~d)', [Value, Winner, Plies])
    ;   Text = Value
    ).
