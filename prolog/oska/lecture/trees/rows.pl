:- module(oska_tree_rows,
          [ tree_rows/4,                % +Game, +Result, -Rows, -Summary
            row_text/3,                 % +Game, +Row, -Text
            move_name/3                 % +Game, +Move, -Name
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../../logic/board').
:- use_module('../../logic/score').
:- use_module(sizes).
:- use_module(values).

/** <module> A searched tree as rows of text, one for each node
*/

%!  tree_rows(+Game, +Result, -Rows, -Summary) is det.
%
%   Rows has a row(Depth, Name, Move, Chosen, Tree, Label, Stem) for each node
%   of a Result of game_tree/3, parents first. Name is '' until homework.pl
%   names the node. Move leads to it, Chosen is `true` on the chosen line, and
%   Label lists the words that describe it. Stem is the drawing of branches
%   that begins its line. Summary is a list of lines.

tree_rows(Game, Result, Rows, [Outcome, Effort|Caveats]) :-
    option(tree(Tree), Result),
    aggregate_all(count, subtree(Tree, dropped), Dropped),
    aggregate_all(count,
                  ( subtree(Tree, node(_, _, _, Branches)), extended(Game, Branches, _) ),
                  Extended),
    (   Dropped + Extended =:= 0
    ->  View = view(Game, whole),
        Caveats = []
    ;   View = view(Game, selective),
        format(atom(Caveat), 'moves dropped: ~D; extended: ~D; so the value proves nothing',
               [Dropped, Extended]),
        Caveats = [Caveat]
    ),
    phrase(rows(Tree, View, 0, '', [], true, '', ''), Rows),
    option(value(Value), Result),
    option(line(Line), Result),
    value_text(View, Value, ValueText),
    maplist(move_name(Game), Line, Names),
    atomic_list_concat(['line:'|Names], ' ', LineText),
    format(atom(Outcome), 'value: ~w; chosen (*) ~w', [ValueText, LineText]),
    option(evaluated(Evaluated), Result),
    option(minimax_evaluated(All), Result),
    ( All == unknown -> Plain = 'too many to count' ; format(atom(Plain), '~D', [All]) ),
    format(atom(Effort), 'leaves evaluated: ~D; plain minimax: ~w', [Evaluated, Plain]).

% Past the horizon of a search that follows captures, the first move is `stop`.
extended(oska(_, _), [stop-_|Captures], Move) :-
    member(Move-_, Captures).

rows(Tree, View, Depth, Move, Notes, Chosen, Stem, Indent) -->
    { label(Tree, View, Described),
      append(Described, Notes, Label)
    },
    [row(Depth, '', Move, Chosen, Tree, Label, Stem)],
    (   { Tree = node(_, Value, _, Branches) }
    ->  { Below is Depth + 1,
          ( Chosen == true -> chosen(Value, Branches, Best) ; Best = none )
        },
        branches(Branches, Branches, View, Below, Best, Indent)
    ;   []
    ).

% A node's value comes from the first branch that has it.
chosen(Value, Branches, Move-Tree) :-
    once(( member(Move-Tree, Branches), tree_value(Tree, Own), Own =:= Value )).

branches([], _, _, _, _, _) --> [].
branches([Move-Tree|Branches], All, View, Depth, Best0, Indent0) -->
    { View = view(Game, _),
      move_name(Game, Move, Name),
      ( extended(Game, All, Move) -> Notes = [extended] ; Notes = [] ),
      ( Best0 == Move-Tree -> Chosen = true, Best = none ; Chosen = false, Best = Best0 ),
      ( Branches == [] -> Fork = '`-', Bar = '    ' ; Fork = '|-', Bar = '|   ' ),
      atom_concat(Indent0, Fork, Stem),
      atom_concat(Indent0, Bar, Indent)
    },
    rows(Tree, View, Depth, Name, Notes, Chosen, Stem, Indent),
    branches(Branches, All, View, Depth, Best, Indent0).

%!  row_text(+Game, +Row, -Text) is det.
%
%   Text is Row's line in the drawing. A named node needs no branch number.

row_text(Game, row(Depth, Name, Move, Chosen, _, Label, Stem), Text) :-
    ( Game = leaves(_), Name \== '' -> Parts = [Name] ; exclude(==(''), [Name, Move], Parts) ),
    atomic_list_concat(Parts, ' ', Title),
    atomic_list_concat(Label, '  ', Words),
    ( Depth =:= 0 -> Mark = '' ; Chosen == true -> Mark = '* ' ; Mark = '- ' ),
    ( Title == '' -> Text = Words ; format(atom(Text), '~w~w~w: ~w', [Stem, Mark, Title, Words]) ).

%!  move_name(+Game, +Move, -Name) is det.
%
%   Name is how Move is written in Game.

move_name(Game, Move, Name) :-
    (   Game = oska(_, _), Move \== stop
    ->  move_text(Move, Name)
    ;   Game = grundy(_)
    ->  atomic_list_concat(Move, ',', Piles),
        atomic_list_concat(['(', Piles, ')'], Name)
    ;   Game = leaves(_)
    ->  atom_concat(#, Move, Name)
    ;   format(atom(Name), '~w', [Move])
    ).

label(pruned, _, [pruned]).
label(dropped, _, [dropped]).
label(leaf(_, Value), View, [Words]) :-
    value_text(View, Value, Text),
    atom_concat('leaf ', Text, Words).
label(node(Turn, Value, Window, Branches), View, [Words|Bounds]) :-
    upcase_atom(Turn, Level),
    value_text(View, Value, Text),
    value_relation(node(Turn, Value, Window, Branches), Relation),
    atomic_list_concat([Level, Relation, Text], ' ', Words),
    (   Window = window(Alpha0-Beta0, Alpha-Beta)
    ->  bound_text(alpha, Alpha0, Alpha, AlphaText),
        bound_text(beta, Beta0, Beta, BetaText),
        Bounds = [AlphaText, BetaText]
    ;   Bounds = []
    ).

bound_text(Name, Before, After, Text) :-
    maplist(edge_text, [Before, After], [First, Last]),
    (   Before =:= After
    ->  format(atom(Text), '~w ~w', [Name, First])
    ;   format(atom(Text), '~w ~w -> ~w', [Name, First, Last])
    ).

edge_text(Number, Text) :-
    (   member(Text, [+inf, -inf]), Number =:= Text
    ->  true
    ;   Text = Number
    ).

value_text(view(Game, Extent), Value, Text) :-
    (   Game = oska(_, _),
        proven(Value, Result, Plies)
    ->  ( Result == win -> Winner = 'MAX' ; Winner = 'MIN' ),
        (   Extent == whole
        ->  format(atom(Text), '~w (~w wins in ~d)', [Value, Winner, Plies])
        ;   format(atom(Text), '~w (looks won for ~w)', [Value, Winner])
        )
    ;   Text = Value
    ).
