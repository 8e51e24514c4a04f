:- module(oska_recording,
          [ recorded/4,                 % +Modules, +Board, :Goal, -Notes
            place/2                     % :Head, -Place
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, clumped/2, last/2, member/2, same_length/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(loading, [students/1]).

/** <module> Record the calls of a student's predicates, by wrapping each of them

A frame is frame(Id, Head, Board, Failed), where Board is `none` if no argument is
one, and Failed is the chain of frames that failed inside it. The stack lists the
frames of the calls that are running, innermost first.
*/

:- meta_predicate recorded(+, +, 0, -), place(:, -).
:- thread_local entered/4, returned/2, trouble/3.
:- public observed/3.

% A search of the small positions that are watched takes a few thousand calls.
most_calls(100_000).
% They are watched to depth 4, so even a search twice as deep holds fewer boards than this at once.
most_boards(11).

%!  recorded(+Modules, +Board, :Goal, -Notes) is det.
%
%   Run Goal, which asks about Board. Notes has scored-Text for each call that gave
%   a number for a board of that shape, and trouble-Text for what went wrong.

recorded(Modules, Board, Goal, Notes) :-
    findall(Module:Head, own_predicate(Modules, Module:Head), Heads),
    flag(oska_calls, _, 0),
    Top = frame(0, top, none, []),
    setup_call_cleanup(
        forall(member(Head, Heads), wrap_predicate(Head, oska_record, Call, oska_recording:observed(Board, Head, Call))),
        ( b_setval(oska_stack, [Top]), catch(Goal, error(_, _), true) -> true ; failed_goal(Top) ),
        forall(member(Head, Heads), unwrap_predicate(Head, oska_record))),
    findall(scored-Text, scored(Text), Scored),
    sort(Scored, Different),
    findall(trouble-Text, ( once(trouble(Cause, Where, Words)), atomic_list_concat([Cause, Where, Words], ' | ', Text) ), Troubles),
    append(Troubles, Different, Notes),
    maplist(retractall, [entered(_, _, _, _), returned(_, _), trouble(_, _, _)]).

own_predicate(Modules, Module:Head) :-
    member(Module, Modules),
    current_predicate(_, Module:Head),
    \+ ( member(Property, [imported_from(_), dynamic, multifile, tabled]), predicate_property(Module:Head, Property) ),
    predicate_property(Module:Head, file(File)),
    students(File).

observed(Given, Head, Call) :-
    b_getval(oska_stack, Stack),
    flag(oska_calls, Before, Before + 1),
    Id is Before + 1,
    ( most_calls(Most), Id > Most -> endless(Stack) ; true ),
    Head = _:Goal,
    Goal =.. [_|Arguments],
    ( member(Board, Arguments), is_board(Given, Board) -> true ; Board = none ),
    Frame = frame(Id, Head, Board, []),
    ( Board == none -> Open = [] ; include(var, Arguments, Open), enter(Frame, Stack) ),
    b_setval(oska_stack, [Frame|Stack]),
    ( Board \== none, is_too_deep(Frame, Stack) -> endless([Frame|Stack]) ; true ),
    (   catch(Call, Error, raised(Frame, Error))
    *-> b_setval(oska_stack, Stack),
        ( include(number, Open, [Value]) -> assertz(returned(Id, Value)) ; true )
    ;   failed(Frame, Stack),
        fail
    ).

is_board(Given, Board) :-
    is_list(Board), maplist(is_list, Board), maplist(same_length, Given, Board), ground(Board).

is_too_deep(frame(_, _:Goal, _, _), Stack) :-
    functor(Goal, Name, Arity), functor(Same, Name, Arity),
    aggregate_all(set(Board), member(frame(_, _:Same, Board, _), Stack), Boards),
    most_boards(Most),
    length(Boards, Most).

enter(frame(Id, Head, Board, _), Stack) :-
    ( member(frame(Outer, _, Held, _), Stack), Held \== none -> true ; Outer = 0 ),
    Head = Module:Goal,
    functor(Goal, Name, Arity), functor(General, Name, Arity),
    assertz(entered(Id, Outer, Module:General, Board)).

% The words are those that explaining/watching.pl reads.
scored(Text) :-
    returned(Id, Value),
    entered(Id, Outer, Head, _),
    call_words(Id, Own),
    around(Outer, Around),
    place(Head, Where),
    format(string(Text), '~w ~w ~w ~w', [Own, Value, Around, Where]).

around(Id, Words) :-
    (   returned(Id, _) -> call_words(Id, Words)
    ;   entered(Id, Outer, _, _) -> around(Outer, Words)
    ;   Words = "none none"
    ).

call_words(Id, Words) :-
    entered(Id, _, _:Goal, Board),
    functor(Goal, Name, Arity),
    maplist(atomics_to_string, Board, Rows),
    atomic_list_concat(Rows, /, Text),
    format(string(Words), '~w/~d ~w', [Name, Arity, Text]).

%!  place(:Head, -Place) is det.
%
%   Place says where the predicate begins, as in "mine.pl, line 40".

place(Head, Place) :-
    (   predicate_property(Head, file(File)), predicate_property(Head, line_count(Line))
    ->  file_base_name(File, Name),
        format(string(Place), '~w, line ~d', [Name, Line])
    ;   Place = "an unknown place"
    ).

% Note in the caller's frame that this call failed, together with the calls that failed inside it. A later
% failure replaces an earlier one, unless only the earlier one was inside the search's recursion.
failed(frame(_, Head, Board, Inner), [Caller|Stack]) :-
    (   Board \== none, Head = _:Goal, functor(Goal, Name, Arity),
        member(frame(_, _:Same, _, _), [Caller|Stack]), functor(Same, Name, Arity)
    ->  Chain = [recursive-Head|Inner]
    ;   Chain = [plain-Head|Inner]
    ),
    arg(4, Caller, Earlier),
    ( memberchk(recursive-_, Earlier), \+ memberchk(recursive-_, Chain) -> true ; nb_setarg(4, Caller, Chain) ).

failed_goal(frame(_, _, _, Chain)) :-
    (   findall(Tail, ( append(_, Tail, Chain), ( Tail == Chain ; Tail = [recursive-_|_] ) ), Tails),
        last(Tails, [_-Head|Inner])
    ->  findall(Text, limit(3, ( member(_-Each, [first-Head|Inner]), goal_words(Each, Text) )), [Outer|Calls]),
        atomic_list_concat(Calls, ', and in that it was ', Words),
        (   Calls == []
        ->  note(failed_goal, Head, '~w failed.', [Outer])
        ;   note(failed_goal, Head, '~w failed. The last call in it to fail was ~w.', [Outer, Words])
        )
    ;   true
    ).

endless(Stack) :-
    findall(Name/Arity, ( member(frame(_, _:Goal, Board, _), Stack), functor(Goal, Name, Arity),
                          ( Board \== none -> true ; \+ memberchk(frame(_, _, [_|_], _), Stack) ) ), Boarded),
    findall(Name/Arity, ( member(frame(_, _:Goal, _, _), Stack), functor(Goal, Name, Arity) ), Every),
    length(Stack, Height),
    ( Height > 1000 -> Names = Every ; Names = Boarded ),
    msort(Names, Sorted),
    clumped(Sorted, Counts),
    aggregate_all(max(Count, Each), member(Each-Count, Counts), max(Deep, Name/Arity)),
    once(( member(frame(_, Head, _, _), Stack), Head = _:Goal, functor(Goal, Name, Arity) )),
    goal_words(Head, Words),
    note(endless, Head, '`~w` had not stopped when it was ~D calls deep in itself, at ~w.', [Name/Arity, Deep, Words]),
    throw(error(ends(timeout, "it does not end"), _)).

raised(frame(_, Head, _, _), Error) :-
    ( trouble(_, _, _) -> true ; goal_words(Head, Words), note(error_raised, Head, 'The error was raised in ~w.', [Words]) ),
    throw(Error).

goal_words(Head, Words) :-
    Head = _:Goal,
    place(Head, Where),
    copy_term(Goal, Shown, _),
    numbervars(Shown, 0, _, [singletons(true)]),
    format(string(Words), '`~W` (~w)', [Shown, [quoted(true), numbervars(true), max_depth(12)], Where]).

note(Cause, Head, Format, Arguments) :-
    place(Head, Where),
    format(string(Words), Format, Arguments),
    assertz(trouble(Cause, Where, Words)).
