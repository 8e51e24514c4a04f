:- module(oska_refusal,
          [ refuse/3,                   % +Error, +Format, +Arguments
            refusal/3,                  % @Ball, -Error, -Message
            must_have_type/2,           % +Type, @Value
            error_words/2,              % +Ball, -Words
            interruption/1,             % @Ball
            must_be_closure/1,          % @Closure
            must_be_defined/2           % :Closure, +Added
          ]).
:- set_module(base(system)).
:- use_module(library(error), [must_be/2]).

/** <module> Errors that say what to do
*/

:- meta_predicate must_be_defined(:, +).
:- multifile prolog:message//1, user:prolog_exception_hook/4, prolog:prolog_exception_hook/5.
:- thread_local debugger_kept_off/0.
:- dynamic user:prolog_exception_hook/4, prolog:prolog_exception_hook/5.

%!  refuse(+Error, +Format, +Arguments) is erroneous.
%
%   Throw the ISO Error, with a message that says what to do about it. Its context
%   has an empty stack, so the toplevel adds none, and prints the error as one line.

refuse(Error, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(Error, context(prolog_stack([]), Message))).

% The toplevel starts the debugger on an error that nobody catches, unless the flag debug_on_error
% is off. So for a refusal we turn that off, until the message is printed a moment later.
% SWI-Prolog 9.0 calls the first of these hooks, and later versions call the second.
user:prolog_exception_hook(Ball, _, _, none) :- keep_debugger_off(Ball), fail.
prolog:prolog_exception_hook(Ball, _, _, none, _) :- keep_debugger_off(Ball), fail.

keep_debugger_off(Ball) :-
    refusal(Ball, _, _),
    current_prolog_flag(break_level, _),
    current_prolog_flag(debug_on_error, true),
    set_prolog_flag(debug_on_error, false),
    assertz(debugger_kept_off).

prolog:message(unhandled_exception(Ball)) -->
    { retract(debugger_kept_off),
      set_prolog_flag(debug_on_error, true)
    },
    prolog:message(Ball).
prolog:message(Ball) -->
    { refusal(Ball, Error, Message),
      error_words(error(Error, _), Words)
    },
    ( { Message == '' } -> ['~w'-[Words]] ; ['~w (~w)'-[Words, Message]] ).

%!  refusal(@Ball, -Error, -Message) is semidet.
%
%   Ball was thrown by refuse/3.

refusal(Ball, Error, Message) :-
    Refusal = error(Error, context(prolog_stack([]), Message)),
    subsumes_term(Refusal, Ball),
    Refusal = Ball.

%!  must_have_type(+Type, @Value) is det.
%
%   As must_be/2, but the error is thrown by refuse/3.

must_have_type(Type, Value) :-
    catch(must_be(Type, Value), error(Error, _), refuse(Error, '', [])).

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
    must_have_type(callable, Closure),
    (   Closure = Name/Arity, integer(Arity)
    ->  refuse(type_error(closure, Closure), 'write just ~q, with no arity', [Name])
    ;   true
    ).

%!  must_be_defined(:Closure, +Added) is det.
%
%   Throws unless Closure, with so many arguments Added, calls a predicate that exists.

must_be_defined(Qualified, Added) :-
    strip_module(Qualified, Module, Closure),
    must_be_closure(Closure),
    functor(Closure, Name, Given),
    Arity is Given + Added,
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, defined)
    ->  true
    ;   refuse(existence_error(procedure, Name/Arity), 'load the file that defines it', [])
    ).
