#!/bin/sh
# Puts a Haskell player behind pyoska's line protocol:
#
#     pyoska check class/ --command "sh $PWD/haskell-adapter.sh {}"
#
# The argument is a file, or a folder to look in. The player is the function that --player-name
# gives, or else oska, or oska_ and a team's suffix. Its type is [String] -> Char -> Int -> [String].
# The file needs no main and no module header: GHC interprets it, and evaluates the loop below among
# its definitions.

answer_every_play() {
  while read -r request _; do
    if [ "$request" = play ]; then printf '%s\n' "$1"; else echo skip; fi
  done
  exit
}

# Each of these prints the names that a file defines: with the player's type, and with any type.
typed() {
  tr -d ' \t\r' <"$1" | sed 's/\[Char\]/String/g' |
    sed -n -E "s/^([a-z][A-Za-z0-9_']*)::\[String\]->Char->Int(eger)?->\[String\](--.*)?$/\1/p"
}
defined() { sed -n -E "s/^([a-z][A-Za-z0-9_']*)[[:space:]:].*/\1/p" "$1"; }

# look LISTER GREP-ARGUMENTS: set file and player to the first name that matches, or else fail.
look() {
  lister=$1
  shift
  while IFS= read -r file; do
    [ -n "$file" ] && player=$($lister "$file" | grep -m 1 "$@") && return
  done <<END
$files
END
  return 1
}

# Helpers may be named oska_something too, so a definition with the player's type comes first.
files=$(find "$1" -type f -name '*.hs' ! -name '.*' | sort)
wanted=${PYOSKA_PLAYER:-"oska(_.*)?"}
note=
if ! look typed -x -E "$wanted" && ! look defined -x -E "$wanted"; then
  look typed -i -F -e oska -e "${PYOSKA_PLAYER:-oska}" || answer_every_play skip
  note="!wrong-name $player should be ${PYOSKA_PLAYER:-oska_ and the name of the team}\\n"
fi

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
              (Control.Exception.evaluate (P.length text) P.>> P.putStrLn (\"$note\" P.++ text))
              (\\e -> P.putStrLn (\"?crash \" P.++ swap '\\n' ' '
                (P.show (e :: Control.Exception.SomeException))))
              where text = answer (P.words line) }
      in P.getContents P.>>= P.mapM_ reply P.. P.lines"
