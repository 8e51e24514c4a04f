:- module(oska_kinds,
          [ topic/3,                    % ?Topic, ?Name, ?Meaning
            kind/3                      % ?Kind, ?Topic, ?Message
          ]).

/** <module> The topics that carry points, and every kind of finding
*/

%!  topic(?Topic, ?Name, ?Meaning) is nondet.
%
%   Topic is `interface`, `running` or the number of a rule, and reports call it Name.

topic(interface, interface, "The functions have the names, arguments and results that the handout asks for.").
topic(running, running, "The program loads and answers, within the limits and without crashing.").
topic(1, 'rule 1', "A piece steps one square diagonally forward onto an empty square.").
topic(2, 'rule 2', "A piece jumps straight over an adjacent enemy onto an empty square, and removes it.").
topic(3, 'rule 3', "A turn is one step or one jump. Captures are optional, and jumps never chain.").
topic(4, 'rule 4', "A side with no move loses its turn. It may not pass otherwise.").
topic(5, 'rule 5', "A side wins by capturing every enemy piece.").
topic(6, 'rule 6', "A side wins when all its remaining pieces are home, even by the enemy's capture.").
topic(7, 'rule 7', "If both sides are home at once, more pieces win, and equal numbers draw.").
topic(8, 'rule 8', "A blocked side answers with the unchanged board, or with nothing.").
topic(9, 'rule 9', "Minimax looks ahead to the given depth.").

%!  kind(?Kind, ?Topic, ?Message) is nondet.
%
%   A finding of this Kind costs the point for Topic, which is `none` for a
%   remark. Message gives the symptom, and claims no cause. A letter lists its
%   faults in this order, which is the best one in which to mend them.

kind('load-error', running, "It cannot be loaded without errors.").
kind('no-functions', interface, "There is no function to check.").
kind('missing-function', interface, "A function that is required is missing.").
kind('wrong-name', interface, "A function's name is not quite the one asked for.").
kind('wrong-argument', interface, "It needs rows as lists of characters, not as strings.").
kind('wrong-result', interface, "The answer is not in the form asked for.").
kind('printed-answer', interface, "It prints its answer and returns nothing.").
kind('runs-on-load', interface, "Loading it runs code that fails or does not end.").
kind(malformed, interface, "The answer is not a board of the right shape.").
kind('duplicate-move', interface, "The same move is listed twice.").
kind('not-marked', running, "The checker itself failed here, so this has no mark yet. Mark it by hand.").
kind(crash, running, "It crashes.").
kind(exits, running, "It ends the process in place of answering.").
kind('reads-input', running, "It waits for keyboard input.").
kind(timeout, running, "It does not answer in time.").
kind(memory, running, "It takes too much memory.").
kind('missing-step', 1, "A legal step is missing.").
kind('overlooked-step', 1, "It passes where its only move is a step. It may lack that move, or take the game to be over.").
kind('wrong-step', 1, "A step goes where it may not, or leaves the wrong board.").
kind('backward-move', 1, "A piece moves backward, or wraps round to the other end.").
kind('wrong-side', 1, "It moves an enemy piece.").
kind('missing-jump', 2, "A legal jump is missing.").
kind('overlooked-jump', 2, "It passes where its only move is a jump. It may lack that move, or take the game to be over.").
kind('wrong-jump', 2, "A jump does not exist, lands wrongly or takes the wrong piece.").
kind('forced-capture', 3, "When a capture is possible, it leaves out the steps or never chooses one.").
kind('chained-jump', 3, "One turn captures more than one piece.").
kind('several-plies', 3, "The board is more than one move ahead.").
kind('illegal-move', 3, "No legal move leads to the board that came back.").
kind('moves-when-blocked', 8, "It moves an enemy piece when its own side is blocked.").
kind('crash-when-blocked', 8, "It crashes when a side is blocked.").
kind('fails-when-blocked', 8, "It gives no proper answer when a side is blocked.").
kind('missed-home-win', 6, "It chooses wrongly where a side can win by getting home.").
kind('capture-gives-win', 6, "It chooses wrongly where a capture lets the enemy win by being home.").
kind('missed-capture-win', 5, "It chooses wrongly where a side's last piece can be taken.").
kind('both-home', 7, "It chooses wrongly where both sides can be home at once.").
kind('missed-forced-win', 9, "It throws away a win that is forced within the depth.").
kind('avoidable-loss', 9, "Its move loses by force within the depth, and another does not.").
kind('too-deep', 9, "It seems to look too far ahead, deeper than it is told.").
kind('needless-pass', 4, "It passes, or gives no board, although it can move.").
kind('fails-in-pass', 4, "It gives no proper answer when its search meets a blocked side.").
kind('pass-in-search', 4, "It chooses wrongly where its search meets a blocked side.").
kind(watched, none, "This was seen by watching its search.").
kind('second-answer', none, "On backtracking it gives a second, different move. A cut or once/1 may be missing.").
kind(warnings, none, "The compiler warns about it. A singleton variable is often a mistyped name.").
kind(prints, none, "It prints while it loads or plays.").
kind('not-a-list', none, "It returns a tuple, set or generator where the handout has a list.").
kind('missing-import', none, "It imports a module that is not installed here, and was checked without it.").
kind('one-function', none, "It offers only one of the two functions.").
kind('several-files', none, "Other players or uploads were passed over.").
kind('uses-our-library', none, "It loads this project's own library, so the answers may not be its own.").
kind('set-aside', none, "Some wrong answers were not counted, since another fault may be their cause.").
kind('cut-short', none, "Not every position was tried.").
