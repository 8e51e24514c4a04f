% Opens SWI-Prolog with all of Oska loaded, and prints long answers whole. Run it as
%
%     swipl docs/repl.pl

:- prolog_load_context(directory, Tools),
   absolute_file_name('../prolog', Library, [relative_to(Tools)]),
   asserta(user:file_search_path(library, Library)).

:- use_module(library(oska)).
:- use_module(library(oska/course)).
:- use_module(library(oska/tree)).
:- use_module(library(oska/search/frontier)).

:- set_prolog_flag(answer_write_options, [quoted(true), portray(true)]).
