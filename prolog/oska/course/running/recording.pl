:- module(oska_recording,
          [ recorded/5,                 % +Modules, +Board, +Depth, :Goal, -Notes
            place/2                     % :Head, -Place
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, clumped/2, last/2, member/2, reverse/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- autoload(library(prolog_stack), [get_prolog_backtrace/3, prolog_stack_frame_property/2]).
:- use_module(loading, [students/1]).
:- use_module(seen_boards).

/** <module> Record the calls of a student's predicates, by wrapping each of them

A frame is frame(Id, Head, Board, Failed), where Board is `none` if the call takes
none, and Failed is the chain of frames that failed inside it. The stack lists the
frames of the calls that are running, innermost first.
*/

:- meta_predicate recorded(+, +, +, 0, -), place(:, -).
:- thread_local returned/5, trouble/3.
:- public observed/3.

% A right search of the small positions that are watched takes far fewer calls than this.
most_calls(Depth, Calls) :- Calls is 4000*Depth*Depth.
% Even a search that goes twice as deep as it should holds fewer boards than this at once.
most_boards(Depth, Boards) :- Boards is 2*Depth + 4.

%!  recorded(+Modules, +Board, +Depth, :Goal, -Notes) is det.
%
%   Run Goal, which asks about Board at Depth. Notes has scored-Text for each board
%   that a call gave a number for, and trouble-Text for what went wrong.

recorded(Modules, Board, Depth, Goal, Notes) :-
    findall(Module:Head, own_predicate(Modules, Module:Head), Heads),
    flag(oska_calls, _, 0),
    Top = frame(0, top, none, []),
    current_prolog_flag(last_call_optimisation, Usual),     % with it, a caller's line would be lost
    setup_call_cleanup(
        ( set_prolog_flag(last_call_optimisation, false), maplist(wrap(Board-Depth), Heads) ),
        ( b_setval(oska_stack, [Top]), catch(Goal, error(_, _), true) -> true ; failed_goal(Top) ),
        (   set_prolog_flag(last_call_optimisation, Usual),
            forall(member(Head, Heads), unwrap_predicate(Head, oska_record)) )),
    findall(scored-Text, scored(Text), Scored),
    findall(trouble-Text,
            ( once(trouble(Cause, Where, Words)),
              atomic_list_concat([Cause, Where, Words], ' | ', Text) ),
            Troubles),
    append(Troubles, Scored, Notes),
    maplist(retractall, [returned(_, _, _, _, _), trouble(_, _, _)]).

% A predicate with no arguments has no board, and unwrapping one can later crash SWI-Prolog 9.0.
own_predicate(Modules, Module:Head) :-
    member(Module, Modules),
    current_predicate(_, Module:Head),
    compound(Head),
    \+ ( member(Property, [imported_from(_), dynamic, multifile, tabled, transparent]),
         predicate_property(Module:Head, Property) ),
    predicate_property(Module:Head, file(File)),
    students(File).

wrap(Asked, Head) :-
    wrap_predicate(Head, oska_record, Call, oska_recording:observed(Asked, Head, Call)).

observed(Given-Depth, Head, Call) :-
    b_getval(oska_stack, Stack),
    flag(oska_calls, Before, Before + 1),
    Id is Before + 1,
    ( most_calls(Depth, Most), Id > Most -> endless(Stack) ; true ),
    Head = _:Goal,
    Goal =.. [_|Arguments],
    ( argument_board(Given, Arguments, Found) -> Board = Found ; Board = none ),
    Frame = frame(Id, Head, Board, []),
    include(is_open, Arguments, Open),
    b_setval(oska_stack, [Frame|Stack]),
    ( Board \== none, is_too_deep(Frame, Stack, Depth) -> endless([Frame|Stack]) ; true ),
    (   catch(Call, Error, raised(Frame, Error))
    *-> b_setval(oska_stack, Stack),
        ( Board \== none, only_number(Open, Value) -> keep(Frame, Value) ; true )
    ;   failed(Frame, Stack),
        fail
    ).

is_open(Argument) :-
    \+ ground(Argument).

% A search often gives its value in a pair, together with a move.
only_number(Results, Value) :-
    findall(Number,
            ( member(Result, Results),
              ( Number = Result ; compound(Result), \+ is_list(Result), arg(_, Result, Number) ),
              number(Number) ),
            [Value]).

% Of the calls for one board we keep that with the most calls inside it, which is the outermost.
keep(frame(Id, Head, Board, _), Value) :-
    flag(oska_calls, Now, Now),
    Inside is Now - Id,
    (   returned(Board, Most, _, _, _), Most >= Inside
    ->  true
    ;   retractall(returned(Board, _, _, _, _)),
        get_prolog_backtrace(30, Frames, [goal_depth(0), show_lines(true)]),
        assertz(returned(Board, Inside, Head, Value, Frames))
    ).

% The words are those that explaining/own_values.pl reads.
scored(Text) :-
    limit(500, returned(Board, _, Head, Value, Frames)),
    Head = _:Goal,
    functor(Goal, Name, Arity),
    maplist(atomics_to_string, Board, Rows),
    atomic_list_concat(Rows, /, Slashed),
    (   member(Frame, Frames),
        catch(prolog_stack_frame_property(Frame, location(File:Line)), error(_, _), fail),
        integer(Line), students(File)
    ->  line_place(File, Line, Where)
    ;   Where = "the checker"
    ),
    format(string(Text), '~w ~w ~w/~d ~w', [Slashed, Value, Name, Arity, Where]).

is_too_deep(frame(_, _:Goal, _, _), Stack, Depth) :-
    functor(Goal, Name, Arity), functor(Same, Name, Arity),
    aggregate_all(set(Board), member(frame(_, _:Same, Board, _), Stack), Boards),
    most_boards(Depth, Most),
    length(Boards, Most).

%!  place(:Head, -Place) is det.
%
%   Place says where the predicate begins, as in "mine.pl, line 40".

place(Head, Place) :-
    (   predicate_property(Head, file(File)), predicate_property(Head, line_count(Line))
    ->  line_place(File, Line, Place)
    ;   Place = "an unknown place"
    ).

line_place(File, Line, Place) :-
    file_base_name(File, Name),
    format(string(Place), '~w, line ~d', [Name, Line]).

% Note in the caller's frame that this call failed, together with the calls that failed inside
% it. A later failure replaces an earlier one, unless only the earlier one was inside the
% search's recursion.
failed(frame(_, Head, Board, Inner), [Caller|Stack]) :-
    (   Board \== none, Head = _:Goal, functor(Goal, Name, Arity),
        member(frame(_, _:Same, _, _), [Caller|Stack]), functor(Same, Name, Arity)
    ->  Chain = [recursive-Head|Inner]
    ;   Chain = [plain-Head|Inner]
    ),
    arg(4, Caller, Earlier),
    (   memberchk(recursive-_, Earlier), \+ memberchk(recursive-_, Chain)
    ->  true
    ;   nb_setarg(4, Caller, Chain)
    ).

failed_goal(frame(_, _, _, Chain)) :-
    (   findall(Tail,
                ( append(_, Tail, Chain), ( Tail == Chain ; Tail = [recursive-_|_] ) ),
                Tails),
        last(Tails, [_-Head|Inner])
    ->  findall(Text, limit(3, ( member(_-Each, [first-Head|Inner]), goal_words(Each, Text) )),
                [Outer|Calls]),
        atomic_list_concat(Calls, ', and in that it was ', Words),
        (   Calls == []
        ->  note(failed_goal, Head, '~w failed.', [Outer])
        ;   note(failed_goal, Head, '~w failed. The last call in it to fail was ~w.',
                 [Outer, Words])
        )
    ;   true
    ).

% We name the predicate that is on the stack most often, and show its first calls, which are the
% shortest.
endless(Stack) :-
    length(Stack, Height),
    ( Height < 1000, memberchk(frame(_, _, [_|_], _), Stack) -> Takes = [_|_] ; true ),
    reverse(Stack, Oldest),
    findall(Name/Arity,
            ( member(frame(_, _:Goal, Takes, _), Oldest), functor(Goal, Name, Arity) ),
            Names),
    msort(Names, Sorted),
    clumped(Sorted, Counts),
    aggregate_all(max(Count, Each), member(Each-Count, Counts), max(Deep, Name/Arity)),
    findall(Head,
            limit(4,
                  ( member(frame(_, Head, _, _), Oldest),
                    Head = _:Goal,
                    functor(Goal, Name, Arity) )),
            [First|Later]),
    maplist(brief_goal, [First|Later], Texts),
    atomic_list_concat(Texts, ', then ', Calls),
    place(First, Where),
    note(endless, First,
         '`~w` (~w) was ~D calls deep in itself when we stopped it. It began with ~w.',
         [Name/Arity, Where, Deep, Calls]),
    throw(error(ends(timeout, "it does not end"), _)).

raised(frame(_, Head, _, _), Error) :-
    (   trouble(_, _, _)
    ->  true
    ;   goal_words(Head, Words),
        note(error_raised, Head, 'The error was raised in ~w.', [Words])
    ),
    throw(Error).

goal_words(Head, Words) :-
    Head = _:Goal,
    place(Head, Where),
    written_goal(Goal, Text),
    format(string(Words), '~w (~w)', [Text, Where]).

brief_goal(_:Goal, Text) :-
    mapsubterms(named_board, Goal, Brief),
    written_goal(Brief, Text).

named_board(Term, '$VAR'('Board')) :-
    subsumes_term([[_, _, _|_], [_, _|_], [_, _|_]|_], Term).

written_goal(Goal, Text) :-
    copy_term(Goal, Shown, _),
    numbervars(Shown, 0, _, [singletons(true)]),
    format(string(Text), '`~W`', [Shown, [quoted(true), numbervars(true), max_depth(14)]]).

note(Cause, Head, Format, Arguments) :-
    place(Head, Where),
    format(string(Words), Format, Arguments),
    assertz(trouble(Cause, Where, Words)).
