:- module(oska_lineup,
          [ lineup/5                    % +Context, +Specs, +Options, -Names, -Players
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../../engine/edits').
:- use_module('../../input/options').
:- use_module('../../input/refusal').
:- use_module('../marking/kinds').
:- use_module('../running/programs').

/** <module> From the players that a Prolog user names to those of players.pl
*/

%!  lineup(+Context, +Specs, +Options, -Names, -Players) is det.
%
%   Specs is a player or a list of them, as the module Context names them.
%   Names are all different.
%
%   @error If a player cannot be called, with the cause.

lineup(Outer, Given, Options, Names, Players) :-
    (   own_depth(Given, _, _)
    ->  Context = Outer, Specs = Given
    ;   strip_module(Outer:Given, Context, Specs)
    ),
    (   Specs == []
    ->  refuse(domain_error(players, Specs), 'name at least one player', [])
    ;   is_list(Specs)
    ->  List = Specs
    ;   List = [Specs]
    ),
    maplist(named_player(Context, Options), List, Repeated, Players),
    foldl(unique, Repeated, Names, [], _).

unique(Given, Name, Taken, [Name|Taken]) :-
    once(( (   Name = Given
           ;   between(2, inf, Number), format(atom(Name), '~w (~d)', [Given, Number])
           ),
           \+ memberchk(Name, Taken) )).

named_player(Context, Options, Given, Name, Player) :-
    (   own_depth(Given, Plain, Depth)
    ->  must_be_depth(Depth),
        strip_module(Context:Plain, Module, Spec),
        format(atom(Name), '~w:~d', [Spec, Depth]),
        player(Module:Spec, [depth(Depth)|Options], Player)
    ;   strip_module(Context:Given, Module, Spec),
        format(atom(Name), '~w', [Spec]),
        player(Module:Spec, Options, Player)
    ).

% Given is the player Plain with a Depth after it. Prolog reads module:mine:2 as module:(mine:2).
own_depth(Given, Plain, Depth) :-
    nonvar(Given),
    Given = Left:Right,
    (   number(Right)
    ->  Plain = Left, Depth = Right
    ;   own_depth(Right, Inner, Depth),
        Plain = Left:Inner
    ).

player(Module:Spec, Options, Player) :-
    option(depth(Depth), Options),
    (   Spec == engine
    ->  Player = engine([depth(Depth)])
    ;   Spec == random
    ->  Player = random
    ;   Spec == perfect
    ->  must_be_usual_rules('perfect play'),
        (   option(size(Size), Options), Size > 4
        ->  refuse(domain_error(oska_size, Size),
                   'perfect play takes both sides only on sizes 3 and 4', [])
        ;   Player = perfect([])
        )
    ;   Player = program(Program, Depth),
        (   subsumes_term(evaluator(_), Spec)
        ->  Spec = evaluator(Evaluator),
            evaluating(Module:Evaluator, Options, Program)
        ;   atom(Spec), current_predicate(Module:Spec/3), \+ current_predicate(Module:Spec/4)
        ->  refuse(domain_error(player, Spec), 'for an evaluator, write evaluator(~q)', [Spec])
        ;   playing(Module:Spec, Options, Program)
        )
    ).

playing(Spec, Options, Program) :-
    program(Spec, play, Options, Program, About),
    option(name(Name), About),
    call(Program, load, Loaded),
    (   Loaded = failure(_, Cause)
    ->  refuse(existence_error(player, Name), '~w', [Cause])
    ;   Loaded = loaded(Offers, Notes),
        forall(( member(Kind-Detail, Notes), kind(Kind, Class, _), Class \== none ),
               print_message(warning, format('~w: ~w', [Name, Detail]))),
        Offers \== []
    ->  true
    ;   option(wanted([play-Wanted]), About),
        refuse(existence_error(player, Name), 'it defines neither ~q/4 nor evaluate/3', [Wanted])
    ).

evaluating(Evaluator, Options, Program) :-
    must_be_defined(Evaluator, 3),
    option(timeout(Seconds), Options),
    evaluator_program(Evaluator, Seconds, Program).
