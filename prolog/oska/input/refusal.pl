:- module(oska_refusal,
          [ refuse/3,                   % +Error, +Format, +Arguments
            error_words/2,              % +Ball, -Words
            interruption/1,             % @Ball
            must_be_closure/1           % @Closure
          ]).
:- use_module(library(error), [must_be/2]).

/** <module> Errors that say what to do
*/

%!  refuse(+Error, +Format, +Arguments) is erroneous.
%
%   Throw the ISO Error, with a message that says what to do about it.

refuse(Error, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(Error, context(_, Message))).

%!  error_words(+Ball, -Words) is det.
%
%   Words is one line that says what was thrown. Some errors cannot be worded
%   without their context, so that is kept, unless it is only the caller's name.

error_words(Ball, Words) :-
    (   subsumes_term(error(_, context(_, _)), Ball)
    ->  Ball = error(Formal, context(_, Message)),
        Error = error(Formal, context(_, Message))
    ;   Error = Ball
    ),
    (   subsumes_term(error(_, _), Error),
        catch(message_to_string(Error, Text), error(_, _), fail)
    ->  split_string(Text, "\n", " :", [Words|_])
    ;   format(string(Words), '~W', [Ball, [quoted(true), max_depth(8)]])
    ).

%!  interruption(@Ball) is semidet.
%
%   Ball comes from outside, to stop all work, and must be thrown on.

interruption('$aborted').
interruption(unwind(_)).
interruption(time_limit_exceeded).
interruption(time_limit_exceeded(_)).
interruption(inference_limit_exceeded).

%!  must_be_closure(@Closure) is det.
%
%   Throws unless Closure can be given to call/N.

must_be_closure(Closure) :-
    must_be(callable, Closure),
    (   Closure = Name/Arity, integer(Arity)
    ->  refuse(type_error(closure, Closure), 'write just ~q, with no arity', [Name])
    ;   true
    ).
