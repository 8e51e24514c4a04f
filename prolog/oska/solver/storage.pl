:- module(oska_storage,
          [ library_bytes/2,            % +Name, -Bytes
            save_library/2              % +Name, +Codes
          ]).
:- use_module('../input/refusal').
:- autoload(library(sha), [hash_atom/2, sha_hash/3]).

/** <module> The files that hold the libraries

A file is one line of text, `oska NAME 1 DIGEST`, and then its bytes. The 1 is
the version of the format, and DIGEST is the SHA-256 of the bytes, in hex.
*/

:- dynamic in_memory/2.
:- volatile in_memory/2.

%!  library_bytes(+Name, -Bytes) is det.
%
%   Bytes is an atom with the bytes of the library Name. They are read and
%   checked when they are first wanted, and kept.
%
%   @error existence_error(oska_library, File) if it is missing or damaged.

library_bytes(Name, Bytes) :-
    (   in_memory(Name, Known)
    ->  Bytes = Known
    ;   library_file(Name, File),
        (   catch(read_library(File, Header, Bytes), error(_, _), fail)
        ->  ( header(Name, Bytes, Header) -> true ; unusable(File, 'is damaged') )
        ;   unusable(File, 'is missing, or cannot be read')
        ),
        assertz(in_memory(Name, Bytes))
    ).

read_library(File, Header, Bytes) :-
    setup_call_cleanup(
        open(File, read, In, [encoding(octet), type(binary)]),
        ( read_string(In, "\n", "", _, Header), read_string(In, _, Rest) ),
        close(In)),
    atom_string(Bytes, Rest).

unusable(File, Fault) :-
    refuse(existence_error(oska_library, File),
           'the library ~w ~w; install Oska again, or solve without the library', [File, Fault]).

%!  save_library(+Name, +Codes) is det.
%
%   Replace the library Name, in one step, with the bytes in the list Codes.

save_library(Name, Codes) :-
    library_file(Name, File),
    atom_concat(File, '.new', Draft),
    atom_codes(Bytes, Codes),
    header(Name, Bytes, Header),
    setup_call_cleanup(
        open(Draft, write, Out, [encoding(octet), type(binary)]),
        format(Out, '~w\n~w', [Header, Bytes]),
        close(Out)),
    rename_file(Draft, File).

% The first call loads library(sha), which a time limit must not leave half done.
header(Name, Bytes, Header) :-
    sig_atomic(( sha_hash(Bytes, Hash, [algorithm(sha256), encoding(octet)]),
                 hash_atom(Hash, Digest) )),
    format(string(Line), 'oska ~w 1 ~w', [Name, Digest]),
    Header = Line.

library_file(Name, File) :-
    module_property(oska_storage, file(Source)),
    file_directory_name(Source, Folder),
    format(atom(File), '~w/~w.bin', [Folder, Name]).
