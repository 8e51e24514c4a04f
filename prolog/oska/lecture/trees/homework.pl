:- module(oska_homework,
          [ random_tree/2,              % +Seed, -Tree
            sheet_rows/7                % +Sheet, +Game, +Options, +Whole, +Result, -Rows, -Summary
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- autoload(library(sha), [sha_hash/3]).
:- use_module('../exercises', []).
:- use_module('../../logic/minimax').
:- use_module(rows).
:- use_module(sizes).

/** <module> Trees for homework: a tree for each student, its question and its answer
*/

%!  random_tree(+Seed, -Tree) is det.
%
%   Tree has twelve different leaves from 1 to 20, and has a cut-off whoever
%   moves first. The numbers are shuffled by a hash of the text Seed, because
%   library(random) does not give the same numbers on every machine.

random_tree(Seed, Tree) :-
    Tree = [[[A,B],[C,D]], [[E,F],[G,H]], [[I,J],[K,L]]],
    between(1, inf, Attempt),
    format(string(Text), '~w ~d', [Seed, Attempt]),
    sha_hash(Text, Bytes, [algorithm(sha256)]),
    findall(Byte-Number, ( nth1(Number, Bytes, Byte), Number =< 20 ), Pairs),
    keysort(Pairs, Shuffled),
    pairs_values(Shuffled, [A,B,C,D,E,F,G,H,I,J,K,L|_]),
    Game = game(oska_exercises:tree_move, oska_exercises:tree_leaf),
    forall(member(First, [max, min]),
           ( search(Game, strict, First, Tree, 3, _, Searched), subtree(Searched, pruned) )),
    !.

%!  sheet_rows(+Sheet, +Game, +Options, +Whole, +Result, -Rows, -Summary) is det.
%
%   As tree_rows/4, but Rows has every node of the Whole tree, each with a name.
%   Whole is plain minimax's result of game_tree/3, and Result is that for Options.
%   If Sheet is `question`, only the leaves have values. If it is `answer`, the
%   nodes that were searched are as in Result, and the others are marked pruned.

sheet_rows(Sheet, Game, Options, Whole, Result, Rows, Summary) :-
    tree_rows(Game, Whole, All, _),
    maplist(unanswered, All, Question),
    name_rows(Question),
    (   Sheet == question
    ->  Rows = Question,
        task(Options, Task),
        Summary = ['Find the value of A. Search the children of each node in the order shown.',
                   Task]
    ;   tree_rows(Game, Result, Searched, [_|Effort]),
        answered(Question, Searched, Rows),
        option(value(Value), Result),
        findall(Name, member(row(_, Name, _, true, _, _, _), Rows), Line),
        findall(Name,
                ( member(row(_, Name, _, _, _, Label, _), Rows), memberchk(pruned, Label) ),
                Cut),
        maplist(listed, [Line, Cut], [Chosen, Pruned]),
        format(atom(Outcome), 'value: ~w; chosen (*) line: ~w; pruned: ~w',
               [Value, Chosen, Pruned]),
        Summary = [Outcome|Effort]
    ).

task(Options, Task) :-
    (   option(algorithm(minimax), Options)
    ->  Task = 'Use minimax.'
    ;   option(cutoff(equal), Options)
    ->  Task = 'Use alpha-beta, and mark the nodes that it prunes. Prune when beta <= alpha.'
    ;   Task = 'Use alpha-beta, and mark the nodes that it prunes. Prune when beta < alpha.'
    ).

listed(Names, Text) :-
    ( Names == [] -> Text = none ; atomic_list_concat(Names, ' ', Text) ).

unanswered(row(Depth, _, Move, _, Tree0, Label0, Stem),
           row(Depth, _, Move, false, Tree, Label, Stem)) :-
    (   Tree0 = node(Turn, _, _, _)
    ->  Tree = unsearched(Turn),
        upcase_atom(Turn, Level),
        Label = [Level]
    ;   Tree-Label = Tree0-Label0
    ).

% The nodes are named level by level, as Prolog names variables: A to Z, then A1 and so on.
name_rows(Rows) :-
    maplist(depth_name, Rows, Pairs),
    keysort(Pairs, ByLevel),
    pairs_values(ByLevel, Names),
    foldl(name_node, Names, 0, _).

name_node(Name, Number, Next) :-
    format(atom(Name), '~W', ['$VAR'(Number), [numbervars(true)]]),
    Next is Number + 1.

depth_name(row(Depth, Name, _, _, _, _, _), Depth-Name).

% Walk through the rows of the whole tree and those of the search together. Both have parents first.
% The search has no rows below a pruned branch, so there the two depths differ, and the node is
% pruned too.
answered([], [], []).
answered([row(Depth, Name, Move, _, Tree, Label0, Stem)|Question], Searched0, [Row|Rows]) :-
    (   Searched0 = [row(Depth, _, _, Chosen, Found, Words, _)|Searched]
    ->  true
    ;   Found = pruned, Searched = Searched0
    ),
    (   Found == pruned
    ->  append(Label0, [pruned], Label),
        Row = row(Depth, Name, Move, false, Tree, Label, Stem)
    ;   Row = row(Depth, Name, Move, Chosen, Found, Words, Stem)
    ),
    answered(Question, Searched, Rows).
