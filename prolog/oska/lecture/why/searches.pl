:- module(oska_why_searches,
          [ print_best/3,               % +Board, +Side, +Lines
            print_terms/3               % +Board, +Mover, +Side
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../../logic/board').
:- use_module('../../logic/evaluate').
:- use_module('../../logic/rules').
:- use_module('../text').

/** <module> Show why a search finds one move best
*/

%!  print_best(+Board, +Side, +Lines) is det.
%
%   Print the Lines of every move, as best_play/5 finds them, and where the best one's value
%   comes from.

print_best(Board, Side, Lines) :-
    findall([Text, Words, Played],
            ( member(Value-line([Move|Later], _), Lines),
              move_text(Move, Text),
              value_words(Value, Words),
              line_text([Move|Later], Played) ),
            Rows),
    print_table([[move, value, line]|Rows]),
    Lines = [_-line(BestLine, _)|_],
    foldl(after_move, BestLine, Board-Side, End-Mover),
    Rows = [[First, _, Moves]|_],
    format('~n~w is best. If both sides play their best, the line ~w leads here:~n~n',
           [First, Moves]),
    board_lines(End, Drawing),
    maplist(writeln, Drawing),
    nl,
    (   ending(End, Outcome, Reason)
    ->  ending_words(Outcome, Reason, Ending),
        writeln(Ending)
    ;   side_name(Mover, Name),
        format('~w is then to move, and the evaluator multiplies each count by its weight:~n~n',
               [Name]),
        print_terms(End, Mover, Side)
    ).

after_move(Move, Board-Side, Next-Enemy) :-
    once(move(Board, Side, Move, Next)),
    opponent(Side, Enemy).

%!  print_terms(+Board, +Mover, +Side) is det.
%
%   Print the evaluator's terms for the unfinished Board, where Mover is to move, and
%   the value that they give for Side.

print_terms(Board, Mover, Side) :-
    terms(Board, Mover, Terms),
    opponent(Mover, Waiter),
    side_name(Mover, MoverName),
    side_name(Waiter, WaiterName),
    findall([Name, Own, Theirs, Meaning],
            ( feature(Name, _, _, Meaning),
              product(Terms, Name, Mover, Own),
              product(Terms, Name, Waiter, Theirs) ),
            Rows),
    print_table([[feature, MoverName, WaiterName, 'what is counted']|Rows]),
    aggregate_all(sum(Share), member(term(_, Mover, _, _, Share), Terms), Plus),
    aggregate_all(sum(-Share), member(term(_, Waiter, _, _, Share), Terms), Minus),
    ( Side == Mover -> Sums = Plus - Minus ; Sums = Minus - Plus ),
    Value is Sums,
    value_words(Value, Words),
    side_name(Side, Name),
    format('~n~w has ~w points and ~w has ~w, so the value for ~w is ~w.~n',
           [MoverName, Plus, WaiterName, Minus, Name, Words]).

product(Terms, Name, Side, Text) :-
    member(term(Name, Side, Count, Weight, _), Terms),
    Product is Count*Weight,
    format(string(Text), '~w x ~w = ~w', [Count, Weight, Product]).
