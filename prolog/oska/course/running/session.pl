:- module(oska_session,
          [ session/4,                  % +Key, :Link, +Call, -Reply
            program_notes/2,            % +Key, -Notes
            end_session/1               % +Key
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module('../../lecture/text').
:- use_module(answering, [text_rows/2]).

/** <module> Ask a program over the line protocol, and start it again when it dies

A *link* carries the lines. It may be to a process (links.pl), or to one that
Python has started (bridge/judging.pl). call(Link, Order, Reply) takes these orders:

    | start(Skip) | Start it, less the top-level statements at the places Skip. |
    | ask(Line)   | Send a request. Reply is `stopped` if it is not running.    |
    | stop        | End it. Reply is `false` if it cannot be started afresh.    |

The first two reply heard(Lines, Seconds). The last line is `ready`, the answer,
or a failure `?KIND detail`. Before it come notes, `!KIND detail`. Among those,
`!version TEXT` is a host's first word, `!offers REQUEST NAME FILE` names a function,
 `!at PLACE: TEXT` says which
top-level statement is running, and `!ended` says that the process has gone.

Our own hosts also take `watch` before a request, and then send what they recorded
as notes. The Prolog host takes `again`, and gives the answer after the first.
*/

:- meta_predicate session(+, 2, +, -).
:- dynamic learnt/2.                    % what has been learnt of the program with this Key

% A program is started at most this often, to get past statements that hang or end it.
most_starts(7).

%!  session(+Key, :Link, +Call, -Reply) is det.
%
%   With its first two arguments, this is a program as check.pl describes it.

session(Key, Link, load, Reply) :-
    ( known(Key, loaded) -> Last = ready ; started(Key, Link, 1, Last, _) ),
    (   Last == ready
    ->  findall(offer(Request, Name, File),
                ( known(Key, offer(Request, Name, File)), \+ known(Key, lacks(Request)) ), Offers),
        program_notes(Key, Notes),
        Reply = loaded(Offers, Notes)
    ;   Reply = Last
    ).
% The first time-out is believed only if it happens again, on a fresh start.
session(Key, Link, ask(Question), Answer) :-
    asked(Key, Link, [], Question, First),
    (   First = answer(failure(timeout, _), _, _), \+ known(Key, slow)
    ->  asked(Key, Link, [], Question, Answer),
        ( Answer = answer(failure(timeout, _), _, _) -> learn(Key, slow) ; true )
    ;   Answer = First
    ).
session(Key, Link, watch(Question), Answer) :-
    asked(Key, Link, [watch], Question, Answer).
session(Key, Link, again(Question), Answer) :-
    asked(Key, Link, [again], Question, Answer).
session(Key, _, version, Version) :-
    ( known(Key, version(Known)) -> Version = Known ; Version = none ).
session(_, Link, restart, Fresh) :-
    call(Link, stop, Fresh).

% Last is `ready` or a failure. The machine may be to blame for a first time-out.
started(Key, Link, Starts, Last, Seconds) :-
    findall(Place, known(Key, skipped(Place)), Skip),
    call(Link, start(Skip), heard(Lines, Taken)),
    heard(Lines, Notes, Said),
    forall(member(version-Version, Notes), learn(Key, version(Version))),
    (   Said = failure(Kind, Detail)
    ->  call(Link, stop, _),
        findall(Statement, member(at-Statement, Notes), Statements),
        (   Kind == timeout, Starts =:= 1
        ->  Again = true
        ;   append(_, [Statement], Statements), most_starts(Most), Starts < Most,
            sub_atom(Statement, Before, _, _, ': ')
        ->  sub_atom(Statement, 0, Before, _, Place),
            format(string(Words), '~w was skipped: ~w (~w)', [Statement, Kind, Detail]),
            maplist(learn(Key), [skipped(Place), note('runs-on-load', Words)]),
            Again = true
        ;   Again = false
        ),
        (   Again == true
        ->  Next is Starts + 1,
            started(Key, Link, Next, Last, Seconds)
        ;   load_failure(Kind, Detail, Notes, Last), Seconds = Taken
        )
    ;   forall(member(Note, Notes), learn_from(Key, Note)),
        learn(Key, loaded),
        Last = ready, Seconds = Taken
    ).

% A host that fails before its first word has run nothing of the student's.
load_failure(Kind, Detail, Notes, failure(Named, Words)) :-
    (   memberchk(Kind, ['no-functions', 'not-marked'])
    ->  Named = Kind, Words = Detail
    ;   \+ memberchk(version-_, Notes)
    ->  Named = 'not-marked', string_concat("its process did not start: ", Detail, Words)
    ;   ( Kind == crash -> Named = 'load-error' ; Named = Kind ),
        string_concat("while loading: ", Detail, Words)
    ).

learn_from(Key, Kind-Detail) :-
    (   Kind == offers
    ->  atomic_list_concat([Request, Name|Words], ' ', Detail),
        atomic_list_concat(Words, ' ', Path),
        ( Path == none -> File = none ; atom_string(Path, File) ),
        learn(Key, offer(Request, Name, File))
    ;   ( memberchk(Kind, [at, version, place]) -> true ; learn(Key, note(Kind, Detail)) )
    ).

learn(Key, Fact) :-
    with_mutex(oska_session, ( learnt(Key, Fact) -> true ; assertz(learnt(Key, Fact)) )).

% Reading takes the lock too, or SWI-Prolog 9.0 may index a new fact twice.
known(Key, Fact) :-
    with_mutex(oska_session, findall(Fact, learnt(Key, Fact), Facts)),
    member(Fact, Facts).

asked(Key, Link, Mode, Question, Answer) :-
    Question = question(Request, Board, Side, Depth),
    board_text(Board, Text),
    ( Request == play -> Words = [play, Text, Side, Depth] ; Words = [moves, Text, Side] ),
    append(Mode, Words, All),
    atomic_list_concat(All, ' ', Line),
    (   known(Key, loaded), ( \+ known(Key, offer(Request, _, _)) ; known(Key, lacks(Request)) )
    ->  Answer = answer(not_offered, [], 0)
    ;   call(Link, ask(Line), heard(Lines, Seconds))
    ->  heard(Lines, Notes, Said),
        forall(member('wrong-name'-Detail, Notes), learn(Key, note('wrong-name', Detail))),
        result(Key, Question, Said, Result),
        Answer = answer(Result, Notes, Seconds)
    ;   started(Key, Link, 1, Last, Seconds),
        (   Last == ready
        ->  asked(Key, Link, Mode, Question, Answer)
        ;   Answer = answer(Last, [ended-""], Seconds)
        )
    ).

heard(Lines, Notes, Said) :-
    once(append(Before, [Last], Lines)),
    maplist(signed("!"), Before, Notes),
    ( signed("?", Last, Kind-Detail) -> Said = failure(Kind, Detail) ; atom_string(Last, Said) ).

signed(Sign, Line, Kind-Detail) :-
    string_concat(Sign, Rest, Line),
    atomic_list_concat([Kind|Words], ' ', Rest),
    atomic_list_concat(Words, ' ', Joined),
    atom_string(Joined, Detail).

result(Key, question(Request, Board, _, _), Said, Result) :-
    (   Said = failure(_, _)
    ->  Result = Said
    ;   Said == "skip", \+ known(Key, answers(Request))
    ->  learn(Key, lacks(Request)),
        Result = not_offered
    ;   learn(Key, answers(Request)),
        ( Said == "" -> Words = [] ; split_string(Said, " ", "", Words) ),
        (   Said == "skip"
        ->  Result = failure(malformed, "it answers on some boards, and skips others")
        ;   Request == play, Words = [_, _|_]
        ->  Result = failure(malformed, "there is more than one board")
        ;   maplist(shaped_like(Board), Words, Boards)
        ->  Result = boards(Boards)
        ;   once(( member(Word, Words), \+ shaped_like(Board, Word, _) )),
            format(string(Detail), '~w does not have the shape of the board that was given',
                   [Word]),
            Result = failure(misshapen, Detail)
        )
    ).

shaped_like(Board, Word, Rows) :-
    text_rows(Word, Rows),
    maplist(same_length, Board, Rows).

%!  program_notes(+Key, -Notes) is det.
%
%   Notes has the pairs Kind-Detail that are about the whole program.

program_notes(Key, Notes) :-
    findall(Kind-Detail, known(Key, note(Kind, Detail)), Notes).

%!  end_session(+Key) is det.
%
%   Forget what was learnt of the program.

end_session(Key) :-
    with_mutex(oska_session, retractall(learnt(Key, _))).
