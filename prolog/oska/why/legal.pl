:- module(oska_why_legal,
          [ verdict_on_move/5           % +Board, +Side, @Given, -Verdict, -Lines
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, last/2, member/2, nth1/3, same_length/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../input/boards').
:- use_module('../input/refusal').
:- use_module('../input/written_moves').
:- use_module('../logic/board').
:- use_module('../logic/diagonals').
:- use_module('../logic/rules').
:- use_module('../text').
:- use_module(proofs).

/** <module> Say why a move is legal, or which rule it breaks

proofs.pl finds the conditions, and this file puts them into words. A condition
that it has no words for, as after an edit of the rules, is shown as Prolog.
*/

%!  verdict_on_move(+Board, +Side, @Given, -Verdict, -Lines) is det.
%
%   The Given move or next board is `legal` or `illegal`, and Lines say why.

verdict_on_move(Board, Side, Given, Verdict, Lines) :-
    (   given_move(Board, Side, Given, Move, Next)
    ->  explained(move(Board, Side, Move, Next), Verdict, Lines)
    ;   Verdict = illegal,
        Lines = ["No move leads to that board. Rule 3: a turn moves exactly one of the side's own pieces."]
    ).

% A board stands for the move of the one piece that is in a new place.
given_move(Board, Side, Given, Move, Next) :-
    (   is_list(Given)
    ->  must_be_board(Given),
        Next = Given,
        (   \+ maplist(same_length, Board, Next)
        ->  refuse(domain_error(oska_board, Next), 'the two boards have different sizes', [])
        ;   move(Board, Side, Move, Next)
        ->  true
        ;   Next == Board
        ->  Move = pass
        ;   findall(Square, leaves(Board, Next, Side, Square), [From]),
            findall(Square, leaves(Next, Board, Side, Square), [To]),
            move_between(Board, From, To, Move)
        )
    ;   read_move(Board, Given, Move),
        must_be_whole(Move)
    ).

leaves(Board, Next, Side, Square) :-
    holds(Board, Square, Side),
    \+ holds(Next, Square, Side).

holds(Board, Square, Cell) :-
    append(Board, Cells),
    nth1(Square, Cells, Cell).

must_be_whole(Move) :-
    (   ( Move == pass ; compound(Move), move_ends(Move, From, To), integer(From), integer(To) )
    ->  true
    ;   refuse(domain_error(oska_move, Move), 'give a move such as 4-7, or the next board', [])
    ).

explained(Goal, Verdict, [Opening|Reasons]) :-
    Goal = move(Board, Side, Move, _),
    (   proof(Goal, Conditions)
    ->  Verdict = legal,
        findall(Rule-Words, ( member(Rule-Condition, Conditions), true_words(Condition, Words) ), Pairs),
        group_pairs_by_key(Pairs, Rules),
        maplist(rule_line, Rules, Reasons),
        move_text(Move, Text),
        format(string(Opening), '~w is legal.', [Text])
    ;   Verdict = illegal,
        Reasons = [],
        objection(Goal, Board, Rule, Words),
        rule_line(Rule-[Words], Reason),
        move_text(Move, Text),
        ( move(Board, Side, Move, _) -> Fault = 'does not lead to that board' ; Fault = 'is not legal' ),
        format(string(Opening), '~w ~w. ~w', [Text, Fault, Reason])
    ).

objection(Goal, Board, Rule, Words) :-
    (   ending(Board, _, _)
    ->  Rule = 12,
        Words = 'the game is over'-[]
    ;   failure(Goal, 3, Rule-Condition),
        once(false_words(Condition, Words))
    ).

rule_line(Rule-Phrases, Line) :-
    maplist(phrase_text, Phrases, Texts),
    atomic_list_concat(Texts, '; ', Joined),
    format(string(Line), 'Rule ~d: ~w.', [Rule, Joined]).

phrase_text(Format-Arguments, Text) :-
    format(string(Text), Format, Arguments).

%   true_words(+Condition, -Phrase) is nondet.
%
%   Phrase is a pair Format-Arguments that says part of what Condition means.

true_words(Condition, Phrase) :-
    (   Condition = diagonal(_, Squares, _-Cells, _)
    ->  (   nth1(Place, Squares, Square), nth1(Place, Cells, Cell),
            cell_words(Square, Cell, Phrase, _)
        ;   reach_words(Squares, can, Phrase)
        )
    ;   Condition = when(_, Delayed)
    ->  true_words(Delayed, Phrase)
    ;   Condition \= opponent(_, _),
        once(words(Condition, true, Phrase))
    ).

%   false_words(+Condition, -Phrase) is multi.
%
%   The first Phrase says best why Condition does not hold.

false_words(diagonal(_, Squares, Board-_, _), 'the squares run from 1 to ~d'-[Count]) :-
    append(Board, Cells),
    length(Cells, Count),
    member(Square, Squares),
    integer(Square),
    \+ between(1, Count, Square).
false_words(diagonal(_, [From|_], Board-[Cell|_], _), Phrase) :-
    \+ holds(Board, From, Cell),
    cell_words(From, Cell, _, Phrase).
false_words(diagonal(Side, Squares, Board-_, _), Phrase) :-
    \+ diagonal(Side, Squares, Board-_, _),
    reach_words(Squares, cannot, Phrase).
false_words(diagonal(Side, Squares, Board-Cells, _), Phrase) :-
    diagonal(Side, Squares, Board-_, _),
    nth1(Place, Squares, Square), nth1(Place, Cells, Cell),
    \+ holds(Board, Square, Cell),
    cell_words(Square, Cell, _, Phrase).
false_words(diagonal(Side, Squares, Before, Next-Cells), 'square ~d should then ~w'-[Square, State]) :-
    diagonal(Side, Squares, Before, Right-Cells),
    holds(Right, Square, Cell),
    \+ holds(Next, Square, Cell),
    ( side_name(Cell, Name) -> format(atom(State), 'hold ~w\'s piece', [Name]) ; State = 'be empty' ).
false_words(when(_, Condition), Phrase) :-
    false_words(Condition, Phrase).
false_words(\+ Condition, 'it is ruled out, because ~w'-[Text]) :-
    proof(Condition, Conditions),
    findall(Part, ( member(_-Goal, Conditions), cause_text(Goal, Part) ), Parts),
    Parts \== [],
    atomic_list_concat(Parts, ' and ', Text).
false_words(Condition, Phrase) :-
    words(Condition, false, Phrase).

% A move that a negation forbids is named, and its own conditions are not.
cause_text(Goal, Text) :-
    (   Goal = diagonal(Side, Squares, _, _)
    ->  Squares = [From|_], last(Squares, To),
        ( Squares = [_, _] -> Mark = (-) ; Mark = x ),
        side_name(Side, Name),
        format(string(Text), '~w can play ~d~w~d', [Name, From, Mark, To])
    ;   Goal \= (_ = _),
        true_words(Goal, Phrase),
        phrase_text(Phrase, Text)
    ).

cell_words(Square, 0, 'square ~d is empty'-[Square], 'square ~d is not empty'-[Square]).
cell_words(Square, Side, '~w has a piece on ~d'-[Name, Square], '~w has no piece on ~d'-[Name, Square]) :-
    side_name(Side, Name).

reach_words([From|Squares], Verb, 'the piece on ~d ~w reach ~d along a forward diagonal'-[From, Verb, To]) :-
    last([From|Squares], To).

words(racing(_, Side), true, '~w still has a piece to bring home'-[Name]) :- side_name(Side, Name).
words(blocked(_, Side), true, '~w has no step or jump'-[Name]) :- side_name(Side, Name).
words(\+ blocked(_, Side), true, '~w can move'-[Name]) :- side_name(Side, Name).
words(blocked(Board, Side), false, 'only a side with no move may pass, and ~w can play ~w'-[Name, Text]) :-
    side_name(Side, Name),
    listed_moves(Board, Side, [Move-_|_]),
    move_text(Move, Text).
words(Condition, Truth, 'the condition `~W` is ~w'-[Shown, Style, Truth]) :-
    mapsubterms(named_board, Condition, Named),
    copy_term(Named, Shown, _),
    numbervars(Shown, 0, _, [singletons(true)]),
    Style = [quoted(true), numbervars(true), spacing(next_argument)].

named_board(Term, '$VAR'('Board')) :- subsumes_term([[_, _|_], [_|_]|_], Term).
