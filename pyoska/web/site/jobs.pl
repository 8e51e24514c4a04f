:- module(oska_jobs, []).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, include/3, maplist/2]).
:- use_module(library(lists), [append/3, member/2, select/4]).
:- use_module(library(option), [option/2]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- user:use_module('../../../prolog/oska').
:- use_module('../../../prolog/oska').
:- use_module('../../../prolog/oska/engine/edits').
:- use_module('../../../prolog/oska/input/boards').
:- use_module('../../../prolog/oska/input/refusal').
:- use_module('../../../prolog/oska/lecture/text').
:- autoload('../../../prolog/oska/course/check', [check/4]).
:- autoload('../../../prolog/oska/course/explaining/report', [report_text/2]).
:- autoload('../../../prolog/oska/course/marking/questions', [questions/2]).
:- autoload('../../../prolog/oska/course/playing/rating',
            [rate_player/5, rated_positions/2, ratings/4]).
:- autoload('../../../prolog/oska/course/playing/summaries', [print_ratings/2]).
:- autoload('../../../prolog/oska/course/running/source_text',
            [defined/2, file_terms/2, loaded_names/2]).
:- autoload('../../../prolog/oska/course/running/session', [session/4]).
:- if(current_prolog_flag(emscripten, true)).
:- use_module(library(wasm), [(:=)/2, await/2]).
:- else.
:- dynamic (:=)/2, await/2.             % so that check/0 can read this file outside a browser
:- endif.
:- op(700, xfx, :=).

/** <module> What the page's workers ask of Prolog
*/

:- public job/3, link/2, python_value/3.
:- multifile user:file_search_path/2.

user:file_search_path(library, '/oska/prolog').

% A query with endless answers ends after this many.
most_answers(20).

% Ending is `done` or `failed`, and Words are one line for the page.
job(Job, Ending, Words) :-
    catch(( once(run(Job, Text)), Ending = done ),
          Ball,
          ( Ending = failed,
            ( refusal(Ball, _, Text), Text \== '' -> true ; error_words(Ball, Text) ) )),
    format('~N'),
    atom_string(Words, Text).

run(query(Text), Words) :-
    read_query(Text, Goal, Bindings),
    most_answers(Most),
    wrap_predicate(system:halt(_), oska, _,
                   oska_refusal:refuse(halt, 'There is no need to halt here.', [])),
    (   call_nth(( call_nth(user:Goal, Count),
                   print_answer(Count, Bindings),
                   nb_setval(answered, true) ),
                 Most)
    ->  format(string(Words), 'These are the first ~d answers.', [Most])
    ;   ( nb_current(answered, true) -> true ; format('~Nfalse.') ),
        Words = "Done."
    ).
run(main_files(Names, Player, Generator), "Done.") :-
    working_directory(_, '/submission'),
    include(is_source, Names, Files),
    (   member(Wanted, [oska/4, movegen/3, evaluate/3]), main_file(Files, Wanted, Player)
    ->  true
    ;   Files = [Player|_]
    ),
    (   \+ ( loads(Files, Player, Part), defines(Part, movegen/3) ),
        main_file(Files, movegen/3, Generator)
    ->  true
    ;   Generator = Player
    ).
run(check(Language, File, Require, Lists), Words) :-
    wanted(Language, Wanted),
    findall(Topic-Worth, member([Topic, Worth], Lists), Points),
    session(page, link, load, Loaded),
    aggregate_all(count, question_for(Loaded, Require), Total),
    _ := expect(Total),
    check(session(page, link),
          [name(File), path(File), language(Language), file(File), wanted(Wanted)],
          [require(Require), points(Points)], Report),
    option(faults(Faults), Report),
    (   Faults = [First|_], option(reproduce(Line), First), Line \== none
    ->  _ := offerLine(#(Line))
    ;   true
    ),
    (   Faults \== [], obstacle(Obstacle)
    ->  format(string(Words), 'There is no mark here, because ~w.', [Obstacle]),
        format('~w So a fault below may not be yours. To be sure, use pyoska check.~n', [Words]),
        once(select(score(_), Report, score(none), Unmarked)),
        write_letter(Unmarked)
    ;   write_letter(Report),
        option(score(Score), Report), option(max_score(Most), Report),
        (   memberchk([kind('no-functions')|_], Faults), usual_rules
        ->  Advice = ". If it is a lone evaluator, press Rate."
        ;   Advice = ""
        ),
        format(string(Words), '~w of ~w points~w', [Score, Most, Advice])
    ).
run(rate(File), Words) :-
    must_be_usual_rules(rating),
    session(page, link, load, Loaded),
    must_play(Loaded, File),
    Options = [size(4), depth(3), seed(0)],
    rated_positions(4, Positions),
    length(Positions, Total),
    _ := expect(Total),
    rate_player(page-1, program(oska_session:session(page, oska_jobs:link), 3), [w, b], Options,
                true),
    rate_player(page-0, engine([depth(3)]), [w, b], Options, true),
    ratings(page, [File], Options, [Rating]),
    option(mistakes(Mistakes), Rating),
    findall(Failure,
            ( member(Mistake, Mistakes), option(failure(Failure), Mistake), Failure \== none ),
            Failures),
    length(Failures, Failed),
    (   Failed > 0, obstacle(Obstacle)
    ->  refuse(resource_error(browser), 'There is no rating here, because ~w.', [Obstacle])
    ;   2*Failed > Total
    ->  Failures = [First|_],
        must_play(failure(_, First), File)
    ;   print_ratings([Rating], Options),
        option(score(Score), Rating),
        format(string(Words), 'It keeps the result of perfect play in ~1f% of the positions.',
               [100*Score])
    ).
run(try(Line, File), "That is your program's answer.") :-
    session(page, link, load, Loaded),
    ( Loaded = failure(_, _) -> must_play(Loaded, File) ; true ),
    atom_concat('try ', Line, Request),
    link(ask(Request), heard(Lines, _)),
    once(append(Notes, [Last], Lines)),
    forall(( member(Note, Notes), atom_concat('!output ', Printed, Note) ), writeln(Printed)),
    ( atom_concat(?, Failure, Last) -> writeln(Failure) ; writeln(Last) ).
run(search(Text, Side, Depth), After) :-
    board_text(Board, Text),
    oska_search(Board, Side, [depth(Depth), evaluator(python_value)], [board(Next)|_]),
    board_text(Next, After).

question_for(loaded(Offers, _), Require) :-
    (   Require \== movegen, memberchk(offer(play, _, _), Offers)
    ->  ( Part = play ; memberchk(offer(moves, _, _), Offers), Part = moves )
    ;   Part = moves_alone
    ),
    questions(Part, Questions),
    member(_, Questions).

% This browser may be to blame for a fault.
obstacle(Words) :-
    Words := obstacle(#(why)),
    \+ atom_length(Words, 0).

write_letter(Report) :-
    report_text(Report, Letter),
    write(Letter).

python_value(Board, Side, Value) :-
    board_text(Board, Text),
    atom_string(Side, Mover),
    atom_string(Text, Rows),
    Value := score(Rows, Mover).

link(Order, Reply) :-
    Order =.. Words,
    Promise := link(#(Words)),
    await(Promise, Heard),
    (   Heard = [Lines, Seconds]
    ->  Reply = heard(Lines, Seconds)
    ;   ( Order == stop -> Reply = true ; Reply = stopped )
    ).

wanted(python, [play-oskaplayer, moves-movegen]).
wanted(prolog, [play-oska, moves-movegen]).

must_play(failure(_, Cause), File) :-
    refuse(existence_error(player, File), '~w cannot play: ~w', [File, Cause]).
must_play(loaded(Offers, Notes), File) :-
    forall(( member(Kind-Detail, Notes), memberchk(Kind, ['load-error', 'runs-on-load']) ),
           format('~w~n~n', [Detail])),
    (   memberchk(offer(play, _, _), Offers)
    ->  true
    ;   must_play(failure(_, "it has no player and no evaluator"), File)
    ).

% The prompt and the last full stop may be there or not.
read_query(Text, Goal, Bindings) :-
    atom_concat(Text, '\n. ', Closed),
    open_string(Closed, In),
    catch(read_term(In, Term, [variable_names(Bindings), module(user)]),
          error(syntax_error(Cause), stream(_, _, _, Place)),
          refuse_syntax(Cause, Closed, Place)),
    (   catch(read(In, Next), error(_, _), fail), Next \== end_of_file
    ->  refuse(syntax_error(several_queries), 'Ask one query at a time: join goals with commas.',
               [])
    ;   ( subsumes_term(?-(_), Term) -> Term = ?-(Goal) ; Goal = Term )
    ),
    (   nonvar(Goal), comma_list(Goal, Goals), member(Each, Goals), Each == trace
    ->  refuse(existence_error(tracer, trace),
               'This page has no tracer. Try oska_trace(Board, Side, Depth).', [])
    ;   true
    ).

refuse_syntax(Cause, Text, Place) :-
    sub_atom(Text, 0, Place, _, Before),
    sub_atom(Text, Place, _, 0, Rest),
    ( atom_concat(After, '\n. ', Rest) -> true ; After = '' ),
    format('~w <<here>> ~w~n', [Before, After]),
    error_words(error(syntax_error(Cause), _), Words),
    refuse(syntax_error(Cause), '~w', [Words]).

% Each board is drawn under its variable. Goals that still wait, such as dif/2, come last.
print_answer(Count, Named) :-
    ( Count > 1 -> format('~N~nor~n~n') ; format('~N') ),
    copy_term(Named, Bindings, Waiting),
    maplist(name_variable, Bindings),
    include(is_shown, Bindings, Shown),
    numbervars(Shown-Waiting, 0, _, [functor_name('$VAR'), singletons(true)]),
    forall(member(Name = Value, Shown),
           ( format('~w = ~q~n', [Name, Value]),
             catch(( must_be_board(Value), oska_print(Value), nl ), error(_, _), true) )),
    forall(member(Goal, Waiting), format('~q~n', [Goal])),
    ( Shown-Waiting == []-[] -> writeln('true.') ; true ).

is_shown(Name = Value) :-
    Value \== '$VAR'(Name),
    \+ sub_atom(Name, 0, _, _, '_').

name_variable(Name = Value) :-
    ignore(Value = '$VAR'(Name)).

is_source(Name) :-
    downcase_atom(Name, Lower),
    file_name_extension(_, Extension, Lower),
    memberchk(Extension, [pl, pro, prolog]).

% Main is the one file that leads to a definition of Wanted, and that no other loads.
% A file of tests adds nothing to a program, so its loading does not count.
main_file(Files, Wanted, Main) :-
    findall(File,
            ( member(File, Files), once(( loads(Files, File, Part), defines(Part, Wanted) )) ),
            All),
    ( exclude(is_test, All, [One|More]) -> Leading = [One|More] ; Leading = All ),
    exclude(is_part(Files, Leading), Leading, [Main|Others]),
    (   Others = [Other|_], \+ loads(Files, Main, Other)
    ->  refuse(domain_error(one_program, Other),
               'Both ~w and ~w could be the program. Choose only one of them.', [Main, Other])
    ;   true
    ).

is_test(File) :-
    downcase_atom(File, Lower),
    split_string(Lower, "_-. ", "", Words),
    once(( memberchk("test", Words) ; memberchk("tests", Words) )).

is_part(Files, Leading, File) :-
    member(Other, Leading), loads(Files, Other, File), \+ loads(Files, File, Other).

:- table loads/3.

loads(_, File, File).
loads(Files, File, Part) :-
    loads(Files, File, Between),
    file_terms(Between, Terms),
    loaded_names(Terms, Names),
    member(Name, Names), member(Part, Files),
    file_base_name(Name, Base),
    ( Part == Base ; file_name_extension(Base, pl, Part) ).

% A name that only contains the right one will do, as it does for the host.
defines(File, Wanted/Arity) :-
    file_terms(File, Terms),
    defined(Terms, Name/Arity),
    sub_atom_icasechk(Name, _, Wanted).
