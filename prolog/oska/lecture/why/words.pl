:- module(oska_why_words,
          [ true_words/3,               % +Condition, +Goal, -Words
            false_words/3,              % +Condition, +Goal, -Words
            square_holds/3              % +Board, ?Square, ?Cell
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../../logic/board').
:- use_module('../../logic/diagonals').
:- use_module('../../logic/rules').
:- use_module('../text').
:- use_module(proofs).

/** <module> The conditions of the rules, in words

Goal is the move(Board, Side, Move, Next) that is being explained. A condition
that has no words here, as after an edit of the rules, is shown as Prolog.
*/

%!  true_words(+Condition, +Goal, -Words) is nondet.
%
%   Words say one part of what Condition means.

true_words(Condition, Goal, Words) :-
    (   Condition = diagonal(Way, Squares, Board-Cells, _), Goal = move(Board, Side, _, _)
    ->  (   nth1(Place, Squares, Square), nth1(Place, Cells, Cell),
            cell_phrase(Square, Cell, Phrase, _)
        ;   reach_phrase(Side, Way, Squares, can, Phrase)
        )
    ;   Condition \= opponent(_, _),
        once(phrase_for(Condition, true, Phrase))
    ),
    text(Phrase, Words).

%!  false_words(+Condition, +Goal, -Words) is multi.
%
%   Words say why Condition does not hold. The first answer is the most helpful one.

false_words(Condition, move(Board, Side, _, _), Words) :-
    (   Condition = diagonal(Way, Squares, Board-Cells, After),
        diagonal_fault(Board, Side, Way, Squares, Cells, After, Phrase)
    ;   phrase_for(Condition, false, Phrase)
    ),
    text(Phrase, Words).

text(Format-Arguments, Words) :-
    format(string(Words), Format, Arguments).

diagonal_fault(Board, _, _, Squares, _, _, 'the squares run from 1 to ~d'-[Count]) :-
    append(Board, Cells),
    length(Cells, Count),
    member(Square, Squares),
    integer(Square),
    \+ between(1, Count, Square).
diagonal_fault(Board, _, _, [From|_], [Cell|_], _, Phrase) :-
    \+ square_holds(Board, From, Cell),
    cell_phrase(From, Cell, _, Phrase).
diagonal_fault(Board, Side, Way, Squares, _, _, Phrase) :-
    ground(Squares),
    \+ diagonal(Way, Squares, Board-_, _),
    reach_phrase(Side, Way, Squares, cannot, Phrase).
diagonal_fault(Board, Side, Way, [From, Over, To], [Side, Enemy, _], _,
               '~w cannot jump over its own piece on ~d'-[Name, Over]) :-
    opponent(Side, Enemy),
    diagonal(Way, [From, Over, To], Board-[Side, Side, _], _),
    side_name(Side, Name).
diagonal_fault(Board, _, Way, Squares, Cells, _, Phrase) :-
    diagonal(Way, Squares, Board-_, _),
    nth1(Place, Squares, Square), nth1(Place, Cells, Cell),
    \+ square_holds(Board, Square, Cell),
    cell_phrase(Square, Cell, _, Phrase).
diagonal_fault(Board, _, Way, Squares, Cells, Next-New,
               'square ~d should then ~w'-[Square, State]) :-
    diagonal(Way, Squares, Board-Cells, Right-New),
    square_holds(Right, Square, Cell),
    \+ square_holds(Next, Square, Cell),
    (   side_name(Cell, Name)
    ->  format(atom(State), 'hold ~w\'s piece', [Name])
    ;   State = 'be empty'
    ).

%!  square_holds(+Board, ?Square, ?Cell) is nondet.
%
%   The square with this number holds Cell.

square_holds(Board, Square, Cell) :-
    append(Board, Cells),
    nth1(Square, Cells, Cell).

cell_phrase(Square, 0, 'square ~d is empty'-[Square], 'square ~d is not empty'-[Square]).
cell_phrase(Square, Side, '~w has a piece on ~d'-[Name, Square],
            '~w has no piece on ~d'-[Name, Square]) :-
    side_name(Side, Name).

% The diagonal runs forward for Way, which an edit of the rules may make the enemy of Side.
reach_phrase(Side, Way, [From|Squares], Verb,
             'the piece on ~d ~w reach ~d along a ~w diagonal~w'
             - [From, Verb, To, Direction, How]) :-
    once(append(Between, [To], Squares)),
    ( Way == Side -> Direction = forward ; Direction = backward ),
    (   Verb == can
    ->  How = ''
    ;   Between == []
    ->  How = ' in one step'
    ;   atomic_list_concat(Between, ' and ', Passed),
        atom_concat(' by way of ', Passed, How)
    ).

phrase_for(never(_, Goal), Truth, Phrase) :-
    phrase_for(\+ Goal, Truth, Phrase).
phrase_for(when(_, Goal), Truth, Phrase) :-
    phrase_for(Goal, Truth, Phrase).
phrase_for(\+ ending(_, Outcome, Reason), Truth, Words-[]) :-
    var(Outcome), var(Reason),
    memberchk(Truth-Words, [true-'the game is not over', false-'the game is over']).
phrase_for(\+ Goal, false, 'it is ruled out, because ~w'-[Text]) :-
    proof(Goal, Conditions),
    findall(Words, ( member(_-Condition, Conditions), cause_words(Condition, Words) ), Parts),
    Parts \== [],
    atomic_list_concat(Parts, ' and ', Text).
phrase_for(blocked(_, Side), true, '~w has no step or jump'-[Name]) :-
    side_name(Side, Name).
phrase_for(blocked(Board, Side), false,
           'only a side with no move may pass, and ~w can play ~w'-[Name, Text]) :-
    side_name(Side, Name),
    listed_moves(Board, Side, [Move-_|_]),
    move_text(Move, Text).
phrase_for(Condition, Truth, 'the condition `~W` is ~w'-[Shown, Style, Truth]) :-
    mapsubterms(named_board, Condition, Named),
    copy_term(Named, Shown, _),
    numbervars(Shown, 0, _, [singletons(true)]),
    Style = [quoted(true), numbervars(true), spacing(next_argument)].

% Words say why a goal under \+ holds. If that is because some move is possible, they only name
% the move.
cause_words(Condition, Words) :-
    (   Condition = diagonal(_, [From|Squares], Board-[Side|_], _),
        append(_, [To], Squares),
        advance(Board, Side, Move, _),
        move_ends(Move, From, To)
    ->  side_name(Side, Name),
        move_text(Move, Text),
        text('~w can play ~w'-[Name, Text], Words)
    ;   Condition \= (_ = _),
        Condition \= opponent(_, _),
        once(phrase_for(Condition, true, Phrase)),
        text(Phrase, Words)
    ).

named_board(Term, '$VAR'('Board')) :- subsumes_term([[_, _|_], [_|_]|_], Term).
