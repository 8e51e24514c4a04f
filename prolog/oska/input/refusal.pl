:- module(oska_refusal,
          [ refuse/3,                   % +Error, +Format, +Arguments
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

%!  must_be_closure(@Closure) is det.
%
%   Throws unless Closure can be given to call/N.

must_be_closure(Closure) :-
    must_be(callable, Closure),
    (   Closure = Name/Arity, integer(Arity)
    ->  refuse(type_error(closure, Closure), 'write just ~q, with no arity', [Name])
    ;   true
    ).
