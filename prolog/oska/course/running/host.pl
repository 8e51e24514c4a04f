:- module(oska_host,
          [ load_lines/5                % +Setup, +Skip, :Announce, -Functions, -Lines
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2, select/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(answering).
:- use_module(clock).
:- use_module(guard).
:- use_module(loading).
:- use_module(recording, [place/2]).
:- autoload('../../engine/dispatch', [best_play/5]).
:- if(exists_source(library(process))).
:- autoload(library(process), [process_group_kill/2]).
:- else.
:- dynamic process_group_kill/2.
:- endif.

/** <module> Put one Prolog program behind the line protocol, in a swipl of its own

session.pl describes the lines. The program, and any process that it starts, may
print to the same pipe. So each of our lines begins with a tag, and whoever reads
the pipe drops all others.
*/

:- meta_predicate load_lines(+, +, 1, -, -).
:- public main/0, announce/1, pass_on/3, searched/5.
:- dynamic functions/1, is_timed/0.

% Timing is `timed` if whoever started this process cannot read its CPU time from outside.
main :-
    current_prolog_flag(argv, [Timing, Megabytes, Use, Player, Generator, File, MovesFile|Skip]),
    atom_number(Megabytes, Memory),
    prepare(Memory),
    Work = without_halt(( start(setup(Use, Player, Generator, File, MovesFile), Skip), serve )),
    ( Timing == timed -> assertz(is_timed), with_readings(pass_on, none, Work) ; call(Work) ),
    stop.

% A browser's worker has no pipe to read, so it calls prepare/1, start/2 and answer/1 itself.
% Growing a stack copies it, so the stacks may take half of the memory.
prepare(Megabytes) :-
    Bytes is round(Megabytes*1_000_000/2),
    set_prolog_flag(stack_limit, Bytes),
    set_prolog_flag(argv, [swipl]),
    set_stream(user_input, alias(requests)),
    open_string("", NoKeyboard),
    set_stream(NoKeyboard, alias(user_input)),
    set_stream(user_output, alias(replies)),
    set_stream(replies, encoding(utf8)),
    prompt(_, ''),
    leash(-all), visible(-all),         % so that a forgotten `:- trace.` waits for nobody
    wrap_predicate(system:abort, oska, _, throw(error(ends(exits, "it called abort"), _))).

start(Setup, Skip) :-
    current_prolog_flag(version_data, swi(Major, Minor, Patch, _)),
    format(string(Version), '!version SWI-Prolog ~d.~d.~d', [Major, Minor, Patch]),
    send(Version),
    load_lines(Setup, Skip, announce, Functions, Lines),
    assertz(functions(Functions)),
    nodebug,
    ( current_module(oska_position), arg(1, Setup, check) -> send("!uses-our-library") ; true ),
    maplist(send, Lines).

answer(Request) :-
    functions(Functions),
    answer_lines(Functions, Request, Lines),
    set_clock(idle),
    (   is_timed
    ->  statistics(runtime, [_, Milliseconds]), note_line(!, took-Milliseconds, Took), send(Took)
    ;   true
    ),
    maplist(send, Lines).

%!  load_lines(+Setup, +Skip, :Announce, -Functions, -Lines) is det.
%
%   Consult a program, as consult_program/4 does, and find its Functions. If
%   Setup's first argument is `play`, a lone evaluate/3 plays under our search.
%   A program that defines nothing, and only loads our library, plays with our oska/4.

load_lines(setup(Use, Player, Generator, File, MovesFile), Skip, Announce, Functions, Lines) :-
    ( Use == play -> Wanted = [play-Player] ; Wanted = [play-Player, moves-Generator] ),
    set_random(seed(0)),
    consult_program([File, MovesFile], Skip, Announce, All),
    (   select(failed(Failure), All, Notes)
    ->  note_line(?, Failure, Last)
    ;   Notes = All, Last = "ready"
    ),
    maplist(note_line(!), Notes, Noted),
    program_modules(Modules),
    offers(Modules, Wanted, Found, Offered),
    (   Use == play, \+ memberchk(play-_, Found), current_predicate(user:evaluate/3)
    ->  Functions = [play-(oska_host:searched(user:evaluate))],
        Offers = ["!offers play evaluate none"]
    ;   predicate_property(user:oska(_, _, _, _), imported_from(oska)),
        \+ ( member(Module, Modules), source_file(Module:_, Own), students(Own) )
    ->  offers([oska], Wanted, Functions, Offers)
    ;   Functions = Found, Offers = Offered
    ),
    append([Noted, Offers, [Last]], Lines).

searched(Evaluator, Board, Side, Depth, Next) :-
    catch(best_play(line, Board, Side, [depth(Depth), evaluator(Evaluator)],
                    found([_-line(_, Next)], _, _)),
          error(Formal, context(_, Words)),
          evaluator_error(Evaluator, Formal, Words)).

% Words begin with "the evaluator", and say what it did on which board.
evaluator_error(Module:Closure, Formal, Words) :-
    (   Formal \= resource_error(_), atom(Words), atom_concat('the evaluator', What, Words)
    ->  functor(Closure, Name, Given), Arity is Given + 3, functor(Head, Name, Arity),
        place(Module:Head, Place),
        format(string(Detail), '`~q/~d` (~w)~w', [Name, Arity, Place, What]),
        (   Formal = ends(Kind, Cause)
        ->  throw(error(ends(Kind, Cause), _))
        ;   throw(error(ends(crash, Detail), _))
        )
    ;   throw(error(Formal, _))
    ).

announce(Statement) :-
    set_clock(running),
    note_line(!, at-Statement, Line),
    send(Line).

serve :-
    repeat,
    set_clock(idle),
    read_string(requests, "\n", "\r", End, Request),
    (   End == -1
    ->  !
    ;   set_clock(running),
        answer(Request),
        fail
    ).

% Writing fails once the parent has gone, which is how a busy program learns of that.
pass_on(Seconds, State, State) :-
    format(string(Line), '!busy ~3f', [Seconds]),
    catch(send(Line), error(_, _), stop).

send(Line) :-
    format(replies, '~noska-host ~w~n', [Line]),
    flush_output(replies).

% Outside Windows, the host leads a process group, which holds all that the program has started.
stop :-
    current_prolog_flag(pid, Pid),
    catch(process_group_kill(Pid, kill), error(_, _), true),
    halt.
