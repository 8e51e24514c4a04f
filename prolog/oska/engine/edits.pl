:- module(oska_edits,
          [ usual_logic/0,
            usual_rules/0,
            must_be_usual_rules/1,      % +Purpose
            must_be_usable/0,
            must_have_own_names/1       % +Moves
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../input/refusal').
:- use_module('../logic/board').
:- use_module('../logic/evaluate', []).
:- use_module('../logic/minimax', []).
:- use_module('../logic/queries', []).
:- use_module('../logic/rules', [ending/3, listed_moves/3, move/4, opponent/2]).
:- use_module(cache).
:- use_module(sources).
% The tracer does not show the steps inside this file.
:- set_prolog_flag(generate_debug_info, false).

/** <module> Notice when the logic has been edited

The engine gives the answers of one version of the logic. Whenever a file of the
logic is loaded, its clauses are reduced to a number, its fingerprint, which is
compared with the one below.

If you change the logic, and the engine to match, write the new fingerprints here:

    swipl -g oska_edits:print_fingerprints -t halt prolog/oska.pl
*/

%   usual(?Module, ?Part, ?Fingerprint)
%
%   Stored results, such as the endgames, rest on every file whose Part is `rules`.

usual(oska_board, rules, 17652659320172).
usual(oska_conditions, rules, 18157761403074).
usual(oska_diagonals, rules, 230912321527).
usual(oska_early_failure, rules, 8029057356782).
usual(oska_queries, rules, 16549878182632).
usual(oska_rules, rules, 51757527418455).
usual(oska_score, rules, 55352542328793).
usual(oska_evaluate, evaluator, 61506772463346).
usual(oska_minimax, search, 25564425044542).

:- dynamic edited/3.                    % Part, the name of its file, and `readable` or `unreadable`
:- public print_fingerprints/0.

%!  usual_logic is semidet.
%
%   No file of the logic has been edited.

usual_logic :-
    \+ edited(_, _, _).

%!  usual_rules is semidet.
%
%   The rules are unchanged, though the evaluator or the search may not be.

usual_rules :-
    \+ edited(rules, _, _).

%!  must_be_usual_rules(+Purpose) is det.
%
%   Throws if the rules were edited. Purpose names what needs the usual ones.

must_be_usual_rules(Purpose) :-
    (   edited(rules, Name, _)
    ->  refuse(permission_error(use, usual_game, Name),
               '~w is only for the usual game, and ~w has been edited', [Purpose, Name])
    ;   true
    ).

%!  must_have_own_names(+Moves) is det.
%
%   Throws if two of Moves, as listed_moves/3 gives them, have the same first
%   and last squares. Players, records and the board could not tell them apart.

must_have_own_names(Moves) :-
    (   append(_, [One-_, Other-_|_], Moves), move_ends(One, From, To), move_ends(Other, From, To)
    ->  refuse(permission_error(use, edited_game, 'rules.pl'),
               'rules.pl allows two different moves from ~w to ~w, as jumps that chain do. \c
                A move is known by its first and last squares, \c
                so this edit cannot be used',
                [From, To])
    ;   true
    ).

print_fingerprints :-
    forall(( usual(Module, Part, _), read_source(Module, Fingerprint) ),
           format('usual(~w, ~w, ~d).~n', [Module, Part, Fingerprint])).

loaded(Modules) :-
    clear_cache,
    maplist(compare_with_usual, Modules),
    refuse_if_unusable.

compare_with_usual(Module) :-
    usual(Module, Part, Usual),
    module_property(Module, file(File)),
    file_base_name(File, Name),
    ( read_source(Module, Found) -> State = readable ; State = unreadable ),
    ( retract(edited(Part, Name, _)) -> Before = edited ; Before = usual ),
    (   Found \== Usual
    ->  assertz(edited(Part, Name, State)),
        (   Before == usual
        ->  format(user_error,
                   'Oska: ~w has been edited, so the engine is off and the logic answers.~n',
                   [Name])
        ;   true
        )
    ;   Before == edited, usual_logic
    ->  format(user_error, 'Oska: the engine is on again.~n', [])
    ;   true
    ).

% Every answer of the logic needs move/4 or ending/3. So while the logic is unusable, each of
% the two is wrapped in a goal that throws the reason.
refuse_if_unusable :-
    forall(guarded(Head), ignore(unwrap_predicate(Head, oska_unusable))),
    Ball = error(_, context(_, Reason)),
    catch(must_be_usable, Ball,
          (   format(user_error, 'Oska: ~w.~n', [Reason]),
              forall(guarded(Head), wrap_predicate(Head, oska_unusable, _, throw(Ball))) )).

guarded(oska_rules:move(_, _, _, _)).
guarded(oska_rules:ending(_, _, _)).

%!  must_be_usable is det.
%
%   Throws if the logic has a syntax error, if its jumps chain, or if it leaves a
%   side with no move in a game that is not over.

must_be_usable :-
    (   edited(_, Name, unreadable)
    ->  refuse(permission_error(use, edited_game, Name),
               '~w has a syntax error; mend it and load it again', [Name])
    ;   usual_rules
    ->  true
    ;   striped(Board),
        listed_moves(Board, w, Moves),
        must_have_own_names(Moves),
        must_go_on_or_end
    ).

% Trying every board of size 3 takes a fraction of a second, and meets every usual ending.
must_go_on_or_end :-
    (   shape(3, Board),
        maplist(maplist(cell), Board),
        \+ maplist(maplist(==(0)), Board),
        \+ ending(Board, _, _),
        opponent(Side, _),
        \+ move(Board, Side, _, _)
    ->  refuse(permission_error(use, edited_game, 'rules.pl'),
               'rules.pl gives ~w no move on ~w, although the game is not over. Let that side \c
                pass, or add an ending for such a position', [Side, Board])
    ;   true
    ).

cell(Cell) :-
    member(Cell, [0, w, b]).

% White fills the top row and Black every second row, so that jumps chain here if they ever do.
striped(Board) :-
    row_lengths(6, Lengths),
    findall(Row,
            ( nth0(Number, Lengths, Length),
              length(Row, Length),
              ( Number =:= 0 -> Cell = w ; Number mod 2 =:= 1 -> Cell = b ; Cell = 0 ),
              maplist(=(Cell), Row) ),
            Board).

% The logic's files are already loaded, and make/0 or consult/1 may load them again.
:- findall(Module, usual(Module, _, _), Modules), loaded(Modules).

:- multifile system:term_expansion/2.

% Prolog calls this hook at the end of each file that it loads. It fails, so that it changes
% nothing.
system:term_expansion(end_of_file, _) :-
    prolog_load_context(module, Module),
    usual(Module, _, _),
    initialization(loaded([Module])),
    fail.
