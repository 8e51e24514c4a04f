:- module(oska_loading,
          [ load_program/4,             % +File, :Runner, -Module, -Notes
            offer/5                     % +Module, +Request, +Wanted, -Name, -File
          ]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(guard).

/** <module> Load a student's file into a module of its own

The student may have the same file loaded already, and that copy is left as it
is. A file that declares a module is loaded again, as make/0 would load it. The
file may be written in CILOG, and may use library(oska).
*/

:- meta_predicate load_program(+, 3, -, -).
:- thread_local loading/2, loaded/2, noted/1, later/2, redefined/1, renamed/2.
:- multifile user:file_search_path/2, user:message_hook/3, user:prolog_load_file/2, system:term_expansion/2.
:- public directive/2.

%!  load_program(+File, :Runner, -Module, -Notes) is det.
%
%   Module has the predicates of File. Notes has a pair Kind-Detail for each
%   thing to report. Each top-level goal is run by call(Runner, Statement, Goal,
%   Outcome), where Statement is its place and text, and Outcome is as in guarded/4.

load_program(File, Runner, Module, Notes) :-
    gensym(program_, Module),
    set_module(Module:base(system)),
    retractall(noted(_)),
    retractall(renamed(_, _)),
    retractall(loaded(_, _)),
    setup_call_cleanup(asserta(loading(Module, Runner)),
                       guarded(none, load_and_start(Module:File), Outcome, Printed),
                       retractall(loading(Module, _))),
    ( Outcome = failure(_, Detail) -> assertz(noted('load-error'-Detail)) ; true ),
    ( Printed == "" -> true ; assertz(noted(prints-"")) ),
    findall(Note, retract(noted(Note)), Notes).

load_and_start(File) :-
    load_files(File, [if(changed)]),
    forall(retract(later(Statement, Goal)), directive(Statement, Goal)).

%!  offer(+Module, +Request, +Wanted, -Name, -File) is semidet.
%
%   Module answers Request with the predicate Name, from File. That is the Wanted
%   name, or else the shortest that contains it, and has the right arity.

offer(Module, Request, Wanted, Name, File) :-
    memberchk(Request-Arity, [play-4, moves-3]),
    letters(Wanted, Letters),
    findall(Length-Near,
            ( current_predicate(Module:Near/Arity),
              letters(Near, Own),
              once(sub_atom(Own, _, _, _, Letters)),
              \+ ( Near \== Wanted,
                   functor(Head, Near, Arity),
                   predicate_property(Module:Head, imported_from(oska)) ),
              ( Near == Wanted -> Length = 0 ; atom_length(Near, Length) ) ),
            Found),
    sort(Found, [_-Name|_]),
    functor(Goal, Name, Arity),
    ( predicate_property(Module:Goal, file(File)) -> true ; File = none ).

letters(Name, Letters) :-
    downcase_atom(Name, Lower),
    atomic_list_concat(Parts, '_', Lower),
    atomic_list_concat(Parts, Letters).

user:file_search_path(library, Folder) :-
    our_folder(Folder).

our_folder(Folder) :-
    module_property(oska_loading, file(File)),
    absolute_file_name('../../..', Folder, [relative_to(File)]).

ours(File) :-
    our_folder(Folder),
    sub_atom(File, 0, _, _, Folder).

% Errors are noted, and warnings, such as those on singleton variables, are left out.
user:message_hook(_, Level, Lines) :-
    loading(_, _),
    (   Level == error
    ->  with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
        normalize_space(string(Detail), Text),
        assertz(noted('load-error'-Detail))
    ;   Level == warning
    ).

% This takes over the loading of the student's own files, and fails for any other.
user:prolog_load_file(Into:Spec, Options) :-
    loading(Module, _),
    absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
    (   ours(File), source_location(User, _), \+ ours(User)
    ->  assertz(noted('uses-our-library'-"")),
        fail
    ;   ( Spec = library(_) ; ours(File) ; current_prolog_flag(home, Home), sub_atom(File, 0, _, _, Home) )
    ->  fail
    ;   source_text(File, Text), begins_a_module(Text, Name)
    ->  \+ loaded(File, Module),
        assertz(loaded(File, Module)),
        load_module(Into:File, Name, Options)
    ;   load_copy(File, Into)
    ).

opened(File, In) :-
    open(File, read, In, [encoding(utf8), bom(true)]),
    ( peek_char(In, #) -> skip(In, 0'\n) ; true ).

source_text(File, Text) :-
    setup_call_cleanup(opened(File, In), read_string(In, _, Text), close(In)).

% Reading a term from a stream would make Prolog forget which file it is loading.
begins_a_module(Text, Name) :-
    catch(term_string(First, Text, [subterm_positions(Position)]), error(_, _), fail),
    (   subsumes_term((:- encoding(_)), First)
    ->  arg(2, Position, FullStop),
        Next is FullStop + 1,
        sub_string(Text, Next, _, 0, Rest),
        begins_a_module(Rest, Name)
    ;   subsumes_term((:- module(_, _)), First),
        First = (:- module(Name, _))
    ).

% If another file has taken the module's Name, as an older version may, its path names it instead.
load_module(Into:File, Name, Options) :-
    exclude(subsumes_term(if(_)), Options, Others),
    (   current_module(Name), module_property(Name, file(Other)), Other \== File
    ->  assertz(renamed(Name, File)),
        load_files(Into:File, [module(File)|Others])
    ;   load_files(Into:File, Others)
    ).

requalified(Qualified, File:Goal) :-
    nonvar(Qualified),
    Qualified = Name:Goal,
    atom(Name),
    renamed(Name, File).

% A plain file can be in only one module, so it is read as a stream under another name.
load_copy(File, Module) :-
    (   loaded(File, Module)
    ->  true
    ;   assertz(loaded(File, Module)),
        source_text(File, Text),
        (   sub_string(Text, _, _, _, "<-")
        ->  maplist(call, [op(1199, xfx, Module:(<-)), op(950, xfy, Module:(&)), op(900, fy, Module:(~))])
        ;   true
        ),
        atomic_list_concat([File, Module], #, Name),
        setup_call_cleanup(opened(File, In), load_files(Module:Name, [stream(In)]), close(In))
    ).

% Top-level goals go through directive/2, and declarations stay as they are.
expansion(Term, Module, Expanded) :-
    ( Term = (:- Goal) ; Term = (?- Goal) ),
    !,
    callable(Goal),
    functor(Goal, Name, _),
    \+ memberchk(Name, [module, use_module, reexport, ensure_loaded, consult, '[|]', include, dynamic,
                        encoding, discontiguous, table, op, set_prolog_flag, style_check,
                        if, else, elif, endif]),
    statement(Goal, Statement),
    (   Goal = initialization(_, main)
    ->  Expanded = []
    ;   ( Goal = initialization(Later) ; Goal = initialization(Later, _) )
    ->  assertz(later(Statement, Module:Later)),
        Expanded = []
    ;   Expanded = (:- oska_loading:directive(Statement, Module:Goal))
    ).
% CILOG has few built-in predicates, so a program in it may define its own length/2.
expansion(Term, Module, (Head :- Body)) :-
    current_op(1199, xfx, Module:(<-)),
    ( Term = <-(Head, Goals) -> true ; Head = Term, Goals = true ),
    callable(Head),
    \+ memberchk(Head, [(_ :- _), (_ --> _), (_ => _), _:_, begin_of_file, end_of_file]),
    functor(Head, Name, Arity),
    (   current_predicate(system:Name/Arity), \+ redefined(Module:Name/Arity)
    ->  redefine_system_predicate(Module:Head),
        assertz(redefined(Module:Name/Arity))
    ;   true
    ),
    cilog_goal(Goals, Body).

cilog_goal(Goal, Prolog) :-
    (   compound(Goal),
        Goal =.. [Name|Goals],
        memberchk(Name-Connective, [(&)-(','), (~)-(\+)])
    ->  maplist(cilog_goal, Goals, Parts),
        Prolog =.. [Connective|Parts]
    ;   subsumes_term(_ \= _, Goal)
    ->  Goal = (X \= Y),
        Prolog = dif(X, Y)              % CILOG waits until both sides are known
    ;   Prolog = Goal
    ).

statement(Goal, Statement) :-
    source_location(File, Line),
    file_base_name(File, Name),
    copy_term(Goal, Shown),
    numbervars(Shown, 0, _, [singletons(true)]),
    format(atom(Statement), '~w, line ~d: `~W`',
           [Name, Line, Shown, [quoted(true), numbervars(true), max_depth(6)]]).

directive(Statement, Goal) :-
    once(loading(_, Runner)),
    call(Runner, Statement, Goal, Outcome),
    (   ( Outcome == false -> Cause = "it failed" ; Outcome = failure(_, Cause) )
    ->  format(string(Detail), '~w was skipped: ~w', [Statement, Cause]),
        assertz(noted('runs-on-load'-Detail))
    ;   true
    ).

system:term_expansion(Term, Expanded) :-
    loading(_, _),
    nonvar(Term),
    prolog_load_context(module, Module),
    module_property(Module, class(user)),
    \+ ( source_location(File, _), ours(File) ),
    ( renamed(_, _) -> mapsubterms(requalified, Term, Own) ; Own = Term ),
    ( expansion(Own, Module, Expanded) -> true ; Own \== Term, Expanded = Own ).
