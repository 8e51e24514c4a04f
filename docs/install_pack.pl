:- module(oska_install_pack, []).
:- use_module(library(filesex)).
:- use_module(library(lists), [member/2]).

/** <module> Install the pack oska for this user, with nothing but SWI-Prolog

    swipl docs/install_pack.pl

A pack is a folder in SWI-Prolog's folder of packs. This copies there what a
Prolog user needs. It leaves out the Makefile, which pack_install/1 would
try to run.
*/

:- initialization(install, main).

install :-
    module_property(oska_install_pack, file(Script)),
    absolute_file_name('..', Checkout, [relative_to(Script)]),
    absolute_file_name(user_app_data('.'), Data, [file_type(directory), access(write)]),
    directory_file_path(Data, 'pack/oska', Pack),
    (   exists_directory(Pack)
    ->  format(user_error, 'The pack is already in ~w. To replace it, first run \c
                            pack_remove(oska) in SWI-Prolog.~n', [Pack]),
        halt(1)
    ;   make_directory_path(Pack),
        forall(member(Name, [prolog, docs, 'README.md', 'pack.pl']), copy(Name, Checkout, Pack)),
        format('Installed in ~w. Load it with use_module(library(oska)).~n', [Pack])
    ).

copy(Name, Checkout, Pack) :-
    directory_file_path(Checkout, Name, From),
    directory_file_path(Pack, Name, To),
    (   exists_directory(From)
    ->  copy_directory(From, To)
    ;   copy_file(From, To)
    ).
