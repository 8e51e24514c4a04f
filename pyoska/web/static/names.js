// What sides, moves and strengths are called, and how a position is written as code.

export const NAMES = { w: "White", b: "Black" };

// Moves are numbered as in the record: White's move and Black's reply share a number.
// These are all about the move that led to positions[ply], and give 4, "4..." and "Black's 12x6 at move 4".
export const moveNumber = (positions, ply) => Math.ceil((ply + (positions[0].side === "b")) / 2);
export const moveLabel = (positions, ply) => moveNumber(positions, ply) + (positions[ply - 1].side === "b" ? "..." : ".");
export const moveName = (positions, ply) =>
  `${NAMES[positions[ply - 1].side]}'s ${positions[ply].move} at move ${moveNumber(positions, ply)}`;

// Move numbers in words, such as "move 2" or "moves 1 to 4, 7".
export function listed(positions, plies) {
  const runs = [];
  for (const number of new Set(plies.map((ply) => moveNumber(positions, ply)))) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1).push(number);
    else runs.push([number]);
  }
  const words = runs.map((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run.join(", ")));
  return `${runs.flat().length > 1 ? "moves" : "move"} ${words.join(", ")}`;
}

// These ask for the best move, or for the outcome if the game is over.
export function asProlog({ board, side, ending }) {
  const rows = `[${board.replaceAll("-", "0").split("/").map((row) => `[${[...row]}]`)}]`;
  const query = ending ? `oska_outcome(${rows}, Outcome)` : `oska(${rows}, ${side}, 3, Move)`;
  return `% This needs library(oska) loaded, as \`make repl\` does.\n${query}.`;
}

export function asPython({ board, side, ending }) {
  const rows = `['${board.replaceAll("/", "', '")}']`;
  return `import pyoska; print(pyoska.${ending ? `outcome(${rows})` : `oska(${rows}, '${side}', 3)`})`;
}

export function strengthName(strength) {
  if (/^[\d.]+s$/.test(strength)) return `${parseFloat(strength)} second${strength === "1s" ? "" : "s"}`;
  return { random: "Random", perfect: "Perfect" }[strength] ?? `Depth ${strength}`;
}
