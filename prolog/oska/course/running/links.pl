:- module(oska_links,
          [ file_link/3,                % +Setup, +Seconds, -Link
            function_link/4,            % +Functions, +Offers, +Seconds, -Link
            stop_links/0
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module(answering).
:- use_module(clock).
:- use_module(host).
:- use_module(loading, [students/1]).

/** <module> The links of session.pl that Prolog makes itself
*/

:- thread_local child/4, consulted/4.
:- public in_place/5, interrupt/5.

%!  function_link(+Functions, +Offers, +Seconds, -Link) is det.
%
%   Link calls loaded predicates in this Prolog. offers/4 gives the first two arguments.

function_link(Functions, Offers, Seconds, oska_links:in_place(Functions, Lines, Seconds)) :-
    append(Offers, ["ready"], Lines).

in_place(Functions, Offers, Limit, Order, Reply) :-
    (   Order = start(_)
    ->  Reply = heard(Offers, 0)
    ;   Order = ask(Request)
    ->  thread_self(Me),
        statistics(cputime, Before),
        no_usage(Usage),
        with_readings(interrupt(Me, Limit), Usage, answer_lines(Functions, Request, Lines)),
        statistics(cputime, After),
        Seconds is After - Before,
        Reply = heard(Lines, Seconds)
    ;   Reply = false
    ).

interrupt(Thread, Limit, Seconds, Usage0, Usage) :-
    usage_after(Seconds, Usage0, Usage),
    (   late(Usage, Limit, Kind-Detail)
    ->  thread_signal(Thread,
                      (   current_prolog_flag(oska_guarded, true)
                      ->  throw(error(ends(Kind, Detail), _))
                      ;   true
                      ))
    ;   true
    ).

%!  file_link(+Setup, +Seconds, -Link) is det.
%
%   Link runs the program that Setup describes, as in load_lines/5, in a swipl of
%   its own. Where there are no processes, as in a browser, it is consulted here.

%!  stop_links is det.
%
%   End every program that this thread has started.

:- if(( current_prolog_flag(threads, true), exists_source(library(process)) )).
:- use_module(library(process),
              [process_create/3, process_group_kill/2, process_kill/2, process_wait/2]).
:- public process/5.

file_link(Setup, Seconds, oska_links:process(Id, Setup, Seconds)) :-
    gensym(process, Id).

stop_links :-
    forall(child(Id, _, _, _), stop(Id, _)).

process(Id, Setup, Limit, start(Skip), Reply) :-
    stop(Id, _),
    Setup =.. [_|Words],
    arg(4, Setup, File),
    file_directory_name(File, Folder),
    module_property(oska_host, file(Host)),
    append(Words, Skip, More),
    ( current_prolog_flag(windows, true) -> OwnGroup = false ; OwnGroup = true ),
    swipl(Swipl),
    Arguments = ['-q', '-f', none, '-g', 'oska_host:main', Host, --, timed, 1000|More],
    Options = [stdin(pipe(To)), stdout(pipe(From)), stderr(null), cwd(Folder), detached(OwnGroup),
               process(Pid)],
    catch(sig_atomic(( process_create(Swipl, Arguments, Options),
                       assertz(child(Id, Pid, To, From)) )),
          error(_, _), true),
    (   child(Id, _, _, _)
    ->  set_stream(From, encoding(octet)),
        Loading is max(2, Limit),       % as START_UP in classroom/run/link.py
        listen(Id, From, Loading, Reply)
    ;   Reply = heard(["?not-marked swipl could not be started"], 0)
    ).
process(Id, _, Limit, ask(Request), Reply) :-
    (   child(Id, _, To, From)
    ->  catch(( format(To, '~w~n', [Request]), flush_output(To) ), error(_, _), true),
        listen(Id, From, Limit, Reply)
    ;   Reply = stopped
    ).
process(Id, _, _, stop, true) :-
    stop(Id, _).

% The flag may name the window, swipl-win, or a program that Prolog is embedded in.
swipl(Swipl) :-
    current_prolog_flag(executable, Running),
    (   absolute_file_name(swipl, Beside,
                           [relative_to(Running), extensions([exe, '']), access(execute),
                                          file_errors(fail)])
    ->  Swipl = Beside
    ;   Swipl = path(swipl)
    ).

% Seconds is the CPU time, so that a busy machine gives the same report. So that a program that
% sleeps is not free, it is at least a twentieth of the time on the clock.
listen(Id, From, Limit, heard(Lines, Seconds)) :-
    get_time(Before),
    no_usage(Usage),
    lines(link(Id, From, Limit), Usage, All),
    get_time(After),
    (   select(Took, All, Lines), string_concat("!took ", Digits, Took)
    ->  number_string(Milliseconds, Digits),
        Seconds is max(Milliseconds/1000, (After - Before)/20)
    ;   Lines = All, Seconds is After - Before
    ).

lines(Link, Usage0, Lines) :-
    Link = link(Id, From, Limit),
    (   host_line(From, Line)
    ->  (   string_concat("!busy ", Digits, Line)
        ->  number_string(Seconds, Digits),
            usage_after(Seconds, Usage0, Usage),
            (   late(Usage, Limit, Failure)
            ->  stop(Id, _), note_line(?, Failure, Last), Lines = ["!ended", Last]
            ;   lines(Link, Usage, Lines)
            )
        ;   sub_string(Line, 0, _, _, "!")
        ->  ( sub_string(Line, 0, _, _, "!at") -> no_usage(Usage) ; Usage = Usage0 ),
            Lines = [Line|Others],
            lines(Link, Usage, Others)
        ;   Lines = [Line]
        )
    ;   stop(Id, Status),
        ended(Status, Failure),
        Lines = ["!ended", Failure]
    ).

% Fails once the host has gone.
host_line(From, Line) :-
    read_string(From, "\n", "\r", End, Raw),
    End \== -1,
    (   string_concat("oska-host ", Encoded, Raw)
    ->  string_codes(Encoded, Bytes),
        string_bytes(Line, Bytes, utf8)
    ;   host_line(From, Line)
    ).

ended(exit(0), "?exits it exited with status 0") :- !.
ended(exit(Status), Line) :- format(string(Line), '?crash it exited with status ~d', [Status]).
ended(killed(Signal), Line) :- format(string(Line), '?crash it was ended by signal ~w', [Signal]).

% Windows has no process groups, and there process_group_kill/2 would end this very Prolog.
stop(Id, Status) :-
    (   retract(child(Id, Pid, To, From))
    ->  sig_atomic(( (   current_prolog_flag(windows, true)
                     ->  true
                     ;   catch(process_group_kill(Pid, kill), error(_, _), true)
                     ),
                     catch(process_kill(Pid, kill), error(_, _), true),
                     process_wait(Pid, Status),
                     close(To, [force(true)]), close(From, [force(true)]) ))
    ;   true
    ).

:- else.

:- public file_in_place/4.

file_link(Setup, Seconds, oska_links:file_in_place(Setup, Seconds)).

% Programs would overwrite each other in `user`, so only one is loaded at a time. Our own oska/4
% would pass for the student's, so `user` does without its imports from library(oska) meanwhile.
file_in_place(Setup, Limit, Order, Reply) :-
    (   Order = start(Skip)
    ->  stop_links,
        findall(Name/Arity,
                ( predicate_property(user:Head, imported_from(oska)), functor(Head, Name, Arity) ),
                Ours),
        forall(member(Import, Ours), abolish(user:Import)),
        findall(File, source_file(File), Before),
        load_lines(Setup, Skip, atom, Functions, Lines),
        findall(File, ( source_file(File), students(File), \+ memberchk(File, Before) ), Files),
        assertz(consulted(Setup, Functions, Files, Ours)),
        Reply = heard(Lines, 0)
    ;   consulted(Setup, Functions, _, _)
    ->  in_place(Functions, [], Limit, Order, Reply)
    ;   Reply = stopped
    ).

stop_links :-
    forall(retract(consulted(_, _, Files, Ours)),
           ( maplist(unload_file, Files), forall(member(Import, Ours), user:import(oska:Import)) )).

:- endif.
