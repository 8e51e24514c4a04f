:- module(oska_kinds,
          [ kind/3                      % ?Kind, ?Class, ?Message
          ]).
:- set_module(base(system)).

/** <module> Every kind of finding
*/

%!  kind(?Kind, ?Class, ?Message) is nondet.
%
%   Message says what was seen, and claims no cause. The Class is `running` if the
%   program gave no answer, `board` for an answer that is not legal, `choice` for a
%   legal move that is wrong, `interface` for a slip in a name or a form, and `none`
%   for a remark. A `tally` is a remark that only the JSON report shows.

kind('not-marked', running, "This has no mark yet, through no fault of the program.").
kind('load-error', running, "It cannot be loaded without errors.").
kind(crash, running, "It crashes.").
kind(exits, running, "It ends the process in place of answering.").
kind('reads-input', running, "It waits for keyboard input.").
kind(timeout, running, "It does not answer in time.").
kind(memory, running, "It takes too much memory.").
kind(malformed, board, "The answer is not a board of the right shape.").
kind('wrong-step', board, "Where only steps are legal, it makes a board that no step leads to.").
kind('wrong-jump', board, "Where only jumps are legal, it makes a board that no jump leads to.").
kind('illegal-move', board, "No legal move leads to the board that came back.").
kind('missing-step', board, "A legal step is missing.").
kind('missing-jump', board, "A legal jump is missing.").
kind('missing-move', board, "A legal move is missing.").
kind('wrong-side', board, "It moves an enemy piece.").
kind('needless-pass', board, "It passes although it can move.").
kind('forced-capture', board, "Where it can capture, it gives no step.").
kind('chained-jump', board, "One turn makes more than one jump.").
kind('several-plies', board, "The board is more than one move ahead.").
kind('moves-when-blocked', board, "It moves an enemy piece when its own side is blocked.").
kind('missed-home-win', choice, "It chooses wrongly where a move leaves one side home.").
kind('capture-gives-win', choice, "It makes a capture that lets the enemy win by being home.").
kind('missed-capture-win', choice, "It chooses wrongly where it can take the last enemy piece.").
kind('both-home', choice, "It chooses wrongly where a move leaves both sides home.").
kind('wrong-choice', choice,
     "It chooses wrongly where a win or a loss is forced within the depth.").
kind('pass-in-search', choice, "It chooses wrongly where its search meets a blocked side.").
kind('no-functions', interface, "There is no function to check.").
kind('missing-function', interface, "A function that is required is missing.").
kind('wrong-name', interface, "A function's name is not quite the one asked for.").
kind('wrong-argument', interface, "It needs rows as lists of characters, not as strings.").
kind('wrong-result', interface, "The answer is not in the form asked for.").
kind('printed-answer', interface, "It prints its answer and returns nothing.").
kind('runs-on-load', interface, "Loading it runs code that fails or does not end.").
kind('duplicate-move', interface, "The same move is listed twice.").
kind('second-answer', none, "On backtracking it gives a second, different move.").
kind(warnings, none, "The compiler warns about it.").
kind(prints, none, "It prints while it loads or plays.").
kind('not-a-list', none, "It returns a tuple, set or generator where the handout has a list.").
kind('missing-import', none,
     "It imports a module that is not installed here, and was checked without it.").
kind('one-function', none, "It offers only one of the two functions.").
kind('several-files', none, "Other players or uploads were passed over.").
kind('uses-our-library', none,
     "It loads this project's own library, so the answers may not be its own.").
kind('set-aside', tally,
     "Some questions were left out, since their trees hold a move that it gets wrong.").
kind('cut-short', tally, "Not every question was asked.").
