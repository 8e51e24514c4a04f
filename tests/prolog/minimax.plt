:- use_module(library(plunit)).
:- use_module('../../prolog/oska').
:- use_module('../../prolog/oska/tree').
:- use_module(positions).

% One seeded suite that every game must pass, and the tuned engine against it.

:- begin_tests(minimax).

example(Kind, Game, Options) :-
    seeded(30),
    random_game(Kind, Game, Options).

random_game(oska, oska(Board, Side), [depth(Depth)]) :-
    random_between(3, 5, Size),
    random_between(1, 4, Depth),
    played_position(Size, Board, Side).
random_game(grundy, grundy(Pile), []) :-
    random_between(3, 10, Pile).
random_game(leaves, leaves([A, B]), []) :-
    maplist(random_tree(4), [A, B]).

random_tree(Height, Tree) :-
    random_between(0, 3, Width),
    (   Height*Width =:= 0
    ->  random_between(-2, 2, Tree)
    ;   length(Tree, Width),
        Lower is Height - 1,
        maplist(random_tree(Lower), Tree)
    ).

choice(Game, Options, Method, Value-Move, Leaves) :-
    game_tree(Game, [Method|Options], [value(Value), line([Move|_]), evaluated(Leaves)|_]).

test(alphabeta_equals_minimax_in_fewer_leaves, forall(member(Kind, [oska, grundy, leaves]))) :-
    findall(All-Strict-Equal,
            ( example(Kind, Game, Options),
              maplist(choice(Game, Options), [algorithm(minimax), cutoff(strict), cutoff(equal)],
                      [Choice, Choice, Choice], [All, Strict, Equal]),
              All >= Strict, Strict >= Equal
            ),
            Counts),
    length(Counts, 30),
    once(( member(More-_-Fewer, Counts), More > Fewer )).

test(the_tuned_engine_equals_minimax,
     [forall(example(oska, oska(Board, Side), Options)), true(Found == [Best-Line, Best-Line])]) :-
    game_tree(oska(Board, Side), [algorithm(minimax)|Options], [value(Best), line(Line)|_]),
    findall(Value-Moves,
            ( member(MB, [1, 0.0005]),
              oska_search(Board, Side, [memory(MB)|Options], [_, _, value(Value), line(Moves)|_])
            ),
            Found).

test(the_logic_equals_the_engine,
     [forall(( seeded(20), random_game(oska, oska(Board, Side), [depth(Depth)]) )),
      true(Logic == Engine)]) :-
    findall(Lines,
            ( member(Flag, [false, true]),
              oska_search(Board, Side, [depth(Depth), engine(Flag)], Best),
              oska_analyse(Board, Side, [depth(Depth), engine(Flag)], All),
              findall(Fields,
                      ( member(Result, [Best|All]), append(Fields, [nodes(_)], Result) ),
                      Lines)
            ),
            [Logic, Engine]).

:- end_tests(minimax).
