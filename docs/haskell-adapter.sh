#!/bin/sh
# Puts a Haskell player behind pyoska's line protocol:
#
#     pyoska check class/ --command "sh $PWD/haskell-adapter.sh {}"
#
# The argument is a file, or a folder to look in. The player is the function that is named oska, or
# oska_ and a team's suffix, of type [String] -> Char -> Int -> [String]. The file needs no main
# and no module header: GHC interprets it, and evaluates the loop below among its definitions.

names() { sed -n "s/^\(oska\(_[A-Za-z0-9']*\)\{0,1\}\)[ 	:].*/\1/p" "$1"; }

file=$(find "$1" -type f -name '*.hs' ! -name '.*' | sort | while IFS= read -r candidate; do
  [ -n "$(names "$candidate")" ] && printf '%s\n' "$candidate"
done | head -n 1)

answer_every_play() {
  while read -r request _; do
    if [ "$request" = play ]; then printf '%s\n' "$1"; else echo skip; fi
  done
  exit
}

[ -n "$file" ] || answer_every_play skip

# Helpers may be named oska_something too, so a definition with the player's type comes first.
player=$(tr -d ' \t\r' <"$file" | sed 's/\[Char\]/String/g' | sed -n \
  "s/^\(oska[A-Za-z0-9_']*\)::\[String\]->Char->Int\(eger\)\{0,1\}->\[String\]\(--.*\)\{0,1\}$/\1/p" |
  head -n 1)
player=${player:-$(names "$file" | head -n 1)}

cd "$(dirname "$file")" || exit
set -- ghc -v0 -w -ignore-dot-ghci -main-is None "./$(basename "$file")"
errors=$("$@" -e '' 2>&1 </dev/null) ||
  answer_every_play "?crash it does not compile: $(printf %s "$errors" | tr -s '\n ' ' ' | cut -c1-300)"

exec "$@" \
  -e 'import qualified Prelude as P' \
  -e 'System.IO.hSetBuffering System.IO.stdout System.IO.LineBuffering' \
  -e "let { swap a b = P.map (\\c -> if c P.== a then b else c);
            answer [\"play\", board, [side], depth] = swap ' ' '/' (P.unwords
              ($player (P.words (swap '/' ' ' board)) side (P.fromInteger (P.read depth))));
            answer _ = \"skip\";
            reply line = Control.Exception.catch
              (Control.Exception.evaluate (P.length text) P.>> P.putStrLn text)
              (\\e -> P.putStrLn (\"?crash \" P.++ swap '\\n' ' '
                (P.show (e :: Control.Exception.SomeException))))
              where text = answer (P.words line) }
      in P.getContents P.>>= P.mapM_ reply P.. P.lines"
