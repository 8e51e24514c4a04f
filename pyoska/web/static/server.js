// Questions to the server.

import { strengthName } from "./names.js";

const GONE = "The server does not answer. Start it again with “pyoska serve”; this page's address holds your game.";

// The server words its refusals as the command line does. Here they are sentences, in the menu's terms.
function asSentence(message) {
  const capitalised = message.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());
  return capitalised.replace(/(?<=try a time such as )\S+/, strengthName).replace(/(?<![.?])$/, ".");
}

// An error is `passing` if the same question may yet get an answer.
export async function ask(question, body, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  const response = await fetch(`api/${question}`, { ...options, body: JSON.stringify(body) }).catch(() => null);
  const answer = await response?.json().catch(() => ({ error: response.statusText || GONE }));
  signal?.throwIfAborted();
  if (response && !answer.error) return answer;
  throw Object.assign(new Error(asSentence(answer?.error ?? GONE)), { passing: response?.status !== 400 });
}

// A game, as the server takes it.
export function outline({ positions, you, strength }) {
  const { board, side } = positions[0];
  return { board, side, moves: positions.slice(1).map((position) => position.move), you, strength };
}
