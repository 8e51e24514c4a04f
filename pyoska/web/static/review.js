// What the analysis of each position says, and which moves it proves to be mistakes.

import { NAMES, listed, moveNumber } from "./names.js";
import { ask } from "./server.js";

const RANK = { loss: 0, draw: 1, win: 2 };
const OTHER = { w: "b", b: "w" };
const analyses = new Map();

const keyOf = ({ board, side }) => `${board} ${side}`;

export const analysisOf = (position) => analyses.get(keyOf(position));

export async function analyse(position, signal) {
  const { board, side } = position;
  if (!analysisOf(position)) analyses.set(keyOf(position), await ask("analysis", { board, side }, signal));
}

// The values of the move that led to positions[ply], and of the best move that was open then.
function choiceAt(positions, ply) {
  const values = (ply > 0 && analysisOf(positions[ply - 1])?.moves) || [];
  return { played: values.find(({ move }) => move === positions[ply].move), best: values[0] };
}

// That choice, if it provably gave away a win or a draw.
export function mistakeAt(positions, ply) {
  const { played, best } = choiceAt(positions, ply);
  if (RANK[played?.result] < RANK[best?.result]) return { ply, played, best };
}

// The side that is proven to lose from this position, if either is.
async function loserFromTheStart(position, signal) {
  await analyse(position, signal);
  const { moves } = analysisOf(position);
  if (moves.every(({ result }) => result === "loss")) return position.side;
  if (moves[0].result === "win") return OTHER[position.side];
}

// The loser's last mistake is the one that lost. Until someone has lost, it is your last.
// This gives its `ply`, if there is one, and a `verdict` in words. `onMove` hears of the progress.
export async function review({ positions, you }, signal, onMove) {
  const sides = OTHER[positions.at(-1).winner] ?? you;
  const moverAt = (ply) => positions[ply - 1].side;
  const choices = [...positions.keys()].filter((ply) => ply && sides.includes(moverAt(ply)) && positions[ply - 1].legal.length > 1);
  for (const ply of choices.toReversed()) {
    onMove(moveNumber(positions, ply));
    await analyse(positions[ply - 1], signal);
  }
  const unsolved = choices.filter((ply) => Object.values(choiceAt(positions, ply)).some((value) => !value?.result));
  const doubt = unsolved.length ? ` The engine could not solve ${listed(positions, unsolved)}.` : "";
  const mistakes = choices.filter((ply) => mistakeAt(positions, ply));
  const ply = mistakes.pop();
  if (!ply) {
    const loser = await loserFromTheStart(positions[0], signal);
    const verdict = sides.includes(loser)
      ? `${NAMES[loser]} was lost from the start: with perfect play, ${NAMES[OTHER[loser]]} wins whatever ${NAMES[loser]} does.`
      : "No move is proven to have lost this game.";
    return { verdict: verdict + doubt };
  }
  const { played, best } = mistakeAt(positions, ply);
  const name = NAMES[moverAt(ply)];
  const earlier = mistakes.filter((other) => moverAt(other) === moverAt(ply));
  const also = earlier.length ? ` ${name} also went wrong earlier, at ${listed(positions, earlier)}.` : "";
  const cause = `${name} gave away a ${best.result} at move ${moveNumber(positions, ply)}: ${played.move} ${played.text}, while ${best.move} ${best.text}.`;
  return { ply, verdict: cause + also + doubt };
}
