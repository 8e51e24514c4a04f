:- module(oska_examples,
          [ example_fields/3,           % +About, +Trial, -Fields
            usual_causes/4              % +Topic, +Kind, +Question, -Checks
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, selectchk/3]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../engine/dispatch').
:- use_module('../../lecture/why/legal').
:- use_module('../../logic/board').
:- use_module('../../logic/rules').
:- use_module('../../logic/score').
:- use_module('../../lecture/text').
:- use_module('../marking/judge').
:- use_module('../marking/kinds').
:- use_module('../marking/lookahead').

/** <module> One wrong answer: what the rules say of it, how to try it again, and what to check
*/

%!  example_fields(+About, +Trial, -Fields) is det.
%
%   Fields are those of a finding that show the wrong answer in Trial. The board
%   that is best compared with that answer comes first in expected/1.

example_fields(About, trial(_, Question, _, wrong(Kind, Detail, Good, Got), Notes), Fields) :-
    Question = question(Request, Board, Side, Depth),
    kind(Kind, Class, _),
    once(proof(Class, Question, Good, Got, Expected, Proof)),
    pairs_values(Expected, Boards),
    option(offers(Offers), About),
    memberchk(offer(Request, Name, File), Offers),
    ( Kind == 'wrong-argument' -> Form = [] ; Form = Notes ),
    reproduction(About, Name, Question, Form, Reproduce),
    ( Request == play -> Plies = Depth ; Plies = none ),
    ( memberchk(place-Place, Notes) -> true ; Place = none ),
    Fields = [ detail(Detail), board(Board), side(Side), depth(Plies), expected(Boards), got(Got),
               reproduce(Reproduce), file(File), proof(Proof), place(Place) ].

% A legal move is judged by the line after it, and the line after the best of the right moves.
proof(_, Question, Good, [After], [Best-Next|Others], [Wrong, Right]) :-
    Question = question(play, Board, Side, Depth),
    legal(Question, Legal),
    memberchk(Played-After, Legal),
    best_play(all, Board, Side, [depth(Depth)], found(Lines, _, _)),
    member(Value-line([Best|Later], _), Lines),
    selectchk(Best-Next, Good, Others),
    memberchk(Worth-line([Played|Replies], _), Lines),
    line_words(Question, Worth, [Played|Replies], Wrong),
    line_words(Question, Value, [Best|Later], Right).
proof(board, Question, Good, [After], Expected, Proof) :-
    Question = question(_, Board, Side, _),
    legal(Question, Legal),
    \+ memberchk(_-After, Legal),
    After \== Board,
    findall(Count-(Move-Next),
            ( member(Move-Next, [none-Board|Good]),
              differing_squares(Next, After, Squares), length(Squares, Count) ),
            Distances),
    keysort(Distances, [_-(Nearest-Near)|_]),
    ( selectchk(Nearest-Near, Good, Others) -> Expected = [Nearest-Near|Others] ; Expected = Good ),
    difference_words(Nearest-Near, After, Words),
    (   Nearest == none, differing_squares(Board, After, [_, _]),
        catch(verdict_on_move(Board, Side, After, _, [Why]), error(_, _), fail),
        sub_atom(Why, _, _, _, 'is not legal')
    ->  Proof = [Words, Why]
    ;   Proof = [Words]
    ).
proof(_, _, Good, _, Good, []).

line_words(question(_, Board, Side, Depth), Value, [Move|Moves], Words) :-
    move_text(Move, Name),
    line_text([Move|Moves], Played),
    foldl(after_move, [Move|Moves], Board-Side, End-_),
    (   proven(Value, _, _)
    ->  value_words(Value, Result)
    ;   format(string(Result), 'forces no win or loss at depth ~d', [Depth])
    ),
    (   ending(End, Outcome, Reason)
    ->  ending_words(Outcome, Reason, Last)
    ;   Last = "The game goes on."
    ),
    (   Moves == []
    ->  format(string(Words), '~w ~w. ~w', [Name, Result, Last])
    ;   format(string(Words), '~w ~w: ~w. ~w', [Name, Result, Played, Last])
    ).

after_move(Move, Board-Side, Next-Enemy) :-
    once(move(Board, Side, Move, Next)),
    opponent(Side, Enemy).

% Near is the board after Move, or the given board if Move is `none`.
difference_words(Move-Near, After, Words) :-
    differing_squares(Near, After, Squares),
    maplist(square_words(Move), Squares, Parts),
    atomic_list_concat(Parts, '; ', Listed),
    (   Move == none
    ->  format(string(Words), 'From the given board, ~w.', [Listed])
    ;   move_text(Move, Text),
        format(string(Words), 'Compared with the board after ~w, ~w.', [Text, Listed])
    ).

square_words(Move, Square-Right-Got, Words) :-
    (   Got == 0
    ->  side_name(Right, Name),
        format(string(Words), '~w\'s piece on ~d is missing', [Name, Square])
    ;   Right == 0, compound(Move), arg(Place, Move, Square), ( Place == 1 ; is_jump(Move) )
    ->  format(string(Words), 'the piece on ~d is still there', [Square])
    ;   side_name(Got, Name),
        format(string(Words), 'a piece of ~w\'s has appeared on ~d', [Name, Square])
    ).

% One line in the program's own language that asks Question.
reproduction(About, Name, question(Request, Board, Side, Depth), Notes, Text) :-
    option(language(Language), About),
    ( Request == play -> More = [Depth] ; More = [] ),
    board_text(Board, Slashed),
    (   Language == prolog
    ->  atomic_list_concat([Side|More], ', ', Others),
        (   Request == play
        ->  Format = '~q(~w, ~w, Move).'
        ;   Format = 'findall(Move, ~q(~w, ~w, Move), Answers).'
        ),
        Arguments = [Name, Board, Others]
    ;   Language == python
    ->  split_string(Slashed, "/", "", Strings),
        ( memberchk('as-lists'-_, Notes) -> maplist(string_chars, Strings, Rows) ; Rows = Strings ),
        python_text(Rows, List),
        python_text(Side, Quoted),
        atomic_list_concat([List, Quoted|More], ', ', Inside),
        (   memberchk('not-a-list'-Type, Notes), \+ string_length(Type, 0)
        ->  Format = 'list(~w(~w))'
        ;   Format = '~w(~w)'
        ),
        Arguments = [Name, Inside]
    ;   atomic_list_concat([Request, Slashed, Side|More], ' ', Line),
        option(command(Command), About, ''),
        Format = 'echo \'~w\' | ~w',
        Arguments = [Line, Command]
    ),
    format(string(Text), Format, Arguments).

python_text(Value, Text) :-
    (   is_list(Value)
    ->  maplist(python_text, Value, Texts),
        atomic_list_concat(Texts, ', ', Inside),
        format(string(Text), '[~w]', [Inside])
    ;   format(string(Text), '\'~w\'', [Value])
    ).

%!  usual_causes(+Topic, +Kind, +Question, -Checks) is det.
%
%   Checks are two to four questions for the student. They follow from the topic
%   and the kind of fault alone, and claim nothing about this program.

usual_causes(Topic, Kind, question(_, _, _, Depth), Checks) :-
    kind(Kind, Class, _),
    (   memberchk(Kind, [timeout, memory])
    ->  Names = [countdown, base_case, two_passes]
    ;   Kind == malformed
    ->  Names = [shape, first_move, no_moves]
    ;   memberchk(Topic-Names,
                  [4-[pass, blocked_value, two_passes, after_pass], 8-[no_moves, not_the_enemy]])
    ->  true
    ;   Class == running
    ->  Names = [bounds, sizes, no_moves]
    ;   Class == board
    ->  board_causes(Topic, Kind, Depth, Names)
    ;   memberchk(Topic-Own, [5-[captured], 6-[home, either_side], 7-[both_home, draw],
                              9-[view, countdown], _-[each_rule]]),
        ( Depth > 1 -> Search = [stop, pruning] ; Search = [win_value, view] ),
        append(Own, Search, Names)
    ),
    maplist(check, Names, Checks).

board_causes(_, 'needless-pass', Depth, [all_losing, first_move]) :- Depth > 1, !.
board_causes(_, 'needless-pass', _, [diagonal, bounds, all_losing]) :- !.
board_causes(_, 'several-plies', _, [first_move, copy]) :- !.
board_causes(1, _, _, [diagonal, bounds, copy, jump_cells]) :- !.
board_causes(2, _, _, [straight, jump_cells, captured_piece]) :- !.
board_causes(3, _, _, [optional, one_jump, jump_cells]) :- !.
board_causes(_, _, _, [each_rule, copy, first_move]).

check(diagonal,
      "Does the column shift by the right amount, both where the rows \c
       narrow and where they widen?").
check(bounds, "Is each row and column tested against both edges? An index of -1 is off the board.").
check(shape, "Is the answer a list of rows, each as long as that row of the given board?").
check(copy, "Does each move make a new board, with its first square emptied?").
check(straight, "Do the three squares of a jump lie in a straight line, also over the middle row?").
check(jump_cells,
      "Does a jump need an enemy on the middle square, and an empty square straight beyond it?").
check(captured_piece, "Is the piece that was jumped taken off the board?").
check(optional, "Are steps still listed when a jump is possible, as rule 3 says?").
check(one_jump, "Does the turn end after one jump?").
check(each_rule,
      "Does the program follow every word of the rule above, at each level of its search?").
check(sizes, "Does anything assume a board of size 4?").
check(no_moves, "What happens when the list of moves is empty?").
check(not_the_enemy, "Does a blocked side give back the same board, without moving the enemy?").
check(pass, "Does a blocked side pass, so that the search goes on with the other side to move?").
check(blocked_value,
      "Is being blocked scored as a win, a loss or the end of the game? It is none of them.").
check(two_passes, "Does the search stop when neither side can move?").
check(after_pass,
      "After a pass, are the side, the sign and the bounds changed as after any other move?").
check(captured, "Does a side with no pieces lose? It must not count as having them all home.").
check(home, "Is a side home when all its remaining pieces are on the far row, for both colours?").
check(either_side, "Are both sides tested after each move? A capture can leave the enemy home.").
check(both_home,
      "Is the case of both sides home tested before that of one, and are the pieces counted?").
check(draw, "Is a draw worth less than a win, for both sides?").
check(win_value,
      "Is a finished game tested for on the last ply too, and is a win \c
       worth more than any estimate?").
check(view,
      "Is each value for the right side, for both colours, and does no \c
       cut-off skip a move too early?").
check(stop, "Does the search stop at a finished game, and give a win more than any estimate?").
check(pruning,
      "With alpha-beta, can a move that only equals the best so far replace \c
       it? That value may be a bound.").
check(countdown,
      "Does the depth go down by one for each ply, starting from the depth that is given?").
check(base_case, "Is the test for depth 0 reached before any move is made?").
check(all_losing,
      "Is some move still chosen when every move loses, or scores below the starting best?").
check(first_move, "Is the answer the board after the first move of the best line?").
