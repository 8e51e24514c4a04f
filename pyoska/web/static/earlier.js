// The games that were left. The browser's history forgets what lay ahead once you go back and do
// something new, so they are kept here too, in the browser's own storage.

const KEY = "oska earlier games";
const MOST = 50;
let kept = []; // This stands in for the storage where a browser forbids it.

// Newest first. Each has its `address`, a `title`, and its `line`: the first position and the moves.
export function earlierGames() {
  try {
    kept = JSON.parse(localStorage.getItem(KEY)) ?? kept;
  } catch {}
  return kept;
}

// A game that is left again moves to the top of the list.
export function keep(game) {
  kept = [game, ...earlierGames().filter(({ line }) => line !== game.line)].slice(0, MOST);
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {}
}
