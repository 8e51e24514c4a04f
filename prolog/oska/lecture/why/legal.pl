:- module(oska_why_legal,
          [ verdict_on_move/5           % +Board, +Side, @Given, -Verdict, -Lines
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [list_to_set/2, member/2, same_length/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../engine/edits').
:- use_module('../../input/boards').
:- use_module('../../input/refusal').
:- use_module('../../input/written_moves').
:- use_module('../../logic/board').
:- use_module('../../logic/diagonals').
:- use_module('../../logic/rules').
:- use_module(proofs).
:- use_module(words).

/** <module> Say why a move is legal, or which rule it breaks

proofs.pl finds the conditions, and words.pl puts each of them into words.
*/

%!  verdict_on_move(+Board, +Side, @Given, -Verdict, -Lines) is det.
%
%   The Given move or next board is `legal` or `illegal`, and Lines say why.

verdict_on_move(Board, Side, Given, Verdict, Lines) :-
    (   given_move(Board, Side, Given, Move, Next)
    ->  explained(move(Board, Side, Move, Next), Verdict, Lines)
    ;   Verdict = illegal,
        Lines = [Line],
        (   usual_rules
        ->  Why = " Rule 3: a turn moves exactly one of the side's own pieces."
        ;   Why = ""
        ),
        string_concat("No move leads to that board.", Why, Line)
    ).

% If a next board is Given and no legal move leads to it, Move takes the one piece that is in a
% new place.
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
            (   leaves(Board, Next, _, Taken), Taken \== From, Taken \== To
            ->  Sign = x
            ;   Sign = (-)
            ),
            move_between(Board, From, Sign, To, Move)
        )
    ;   read_move(Board, Given, Move),
        must_be_whole(Move)
    ).

leaves(Board, Next, Side, Square) :-
    opponent(Side, _),
    square_holds(Board, Square, Side),
    \+ square_holds(Next, Square, Side).

must_be_whole(Move) :-
    (   ( Move == pass ; compound(Move), move_ends(Move, From, To), integer(From), integer(To) )
    ->  true
    ;   refuse(domain_error(oska_move, Move), 'give a move such as 4-7, or the next board', [])
    ).

explained(Goal, Verdict, Lines) :-
    Goal = move(Board, Side, Move, _),
    name_of(Board, Move, Name),
    (   proof(Goal, Conditions)
    ->  Verdict = legal,
        format(string(Opening), '~w is legal.', [Name]),
        findall(Rule-Words,
                ( member(Rule-Condition, Conditions), true_words(Condition, Goal, Words) ),
                Pairs),
        rule_lines(Pairs, Reasons),
        Lines = [Opening|Reasons]
    ;   Verdict = illegal,
        (   move(Board, Side, Move, _)
        ->  Fault = 'does not lead to that board'
        ;   Fault = 'is not legal'
        ),
        format(string(Opening), '~w ~w.', [Name, Fault]),
        objections(Goal, Pairs),
        ( Pairs == [] -> Reasons = ["No rule allows such a move."] ; rule_lines(Pairs, Reasons) ),
        atomic_list_concat([Opening|Reasons], ' ', Line),
        Lines = [Line]
    ).

% A move is shown as players write it, unless that would be read as another move.
name_of(Board, Move, Name) :-
    move_text(Move, Text),
    (   move_ends(Move, From, To), integer(From), From >= 0, integer(To), To >= 0,
        read_move(Board, Text, Read), Read \= Move
    ->  format(string(Name), '~q', [Move])
    ;   Name = Text
    ).

% Each clause of the rules fails for some reason. If the move's squares do not even lie on a
% clause's diagonal, the user probably meant another clause. So that reason is given only if
% there is no other.
objections(Goal, Pairs) :-
    findall(Condition, failure(Goal, Condition), All),
    exclude(off_the_diagonal, All, Meant),
    ( Meant == [] -> Conditions = All ; Conditions = Meant ),
    findall(Rule-Words,
            ( member(Rule-Condition, Conditions), once(false_words(Condition, Goal, Words)) ),
            Pairs).

off_the_diagonal(_-diagonal(Side, Squares, Board-_, _)) :-
    \+ diagonal(Side, Squares, Board-_, _).

rule_lines(Pairs, Lines) :-
    list_to_set(Pairs, Different),
    sort(1, @=<, Different, Sorted),
    group_pairs_by_key(Sorted, Rules),
    maplist(rule_line, Rules, Lines).

rule_line(Rule-Phrases, Line) :-
    atomic_list_concat(Phrases, '; ', Joined),
    (   Rule == none
    ->  format(string(Line), 'By rules.pl: ~w.', [Joined])
    ;   format(string(Line), 'Rule ~w: ~w.', [Rule, Joined])
    ).
