// What the analysis of each position says, and which moves it proves to be mistakes.

import { ask } from "./server.js";

const RANK = { loss: 0, draw: 1, win: 2 };
const analyses = new Map();

const keyOf = ({ board, side }) => `${board} ${side}`;

export const analysisOf = (position) => analyses.get(keyOf(position));

export async function analyse(position, signal) {
  const { board, side } = position;
  if (!analysisOf(position)) analyses.set(keyOf(position), await ask("analysis", { board, side }, signal));
}

// The move that led to positions[ply], if it provably gave away a win or a draw.
export function mistakeAt(positions, ply) {
  const before = positions[ply - 1];
  const values = before && analysisOf(before)?.moves;
  const played = values?.find(({ move }) => move === positions[ply].move);
  if (RANK[played?.result] < RANK[values?.[0].result]) return { ply, side: before.side, played, best: values[0] };
}

// The loser's last mistake is the one that lost. Until someone has lost, it is your last.
export async function losingMove({ positions, you }, signal) {
  const sides = { w: "b", b: "w" }[positions.at(-1).winner] ?? you;
  for (let ply = positions.length - 1; ply > 0; ply--) {
    const before = positions[ply - 1];
    if (!sides.includes(before.side) || before.legal.length < 2) continue;
    await analyse(before, signal);
    const mistake = mistakeAt(positions, ply);
    if (mistake) return mistake;
  }
}
