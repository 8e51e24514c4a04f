// The page's state, which lives in the address, and its questions to the server.

import { Board } from "./board.js";
import { $, showMoves, showValues } from "./panels.js";

const NAMES = { w: "White", b: "Black" };
const GONE = "The server does not answer. Start it again with “pyoska serve”; this page's address holds your game.";

const board = new Board($("board"), play);
const analyses = new Map();
let positions = []; // the whole game, as the server described it
let ply = 0; // the position on show
let task = new AbortController();
let retry = openAddress;

const keyOf = (position) => `${position.board} ${position.side}`;
const analysisOf = (position) => ($("analyse").checked ? analyses.get(keyOf(position)) : undefined);
const isYours = (position) => $("you").value.includes(position.side);
const isChoice = (position) => isYours(position) && position.legal.length > 0 && position.legal[0] !== "pass";
const atEnd = () => ply === positions.length - 1;

async function ask(question, body, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  const response = await fetch(`api/${question}`, { ...options, body: JSON.stringify(body) }).catch(() => null);
  const answer = await response?.json().catch(() => ({ error: response.statusText }));
  signal?.throwIfAborted();
  if (!response) throw new Error(GONE);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Do one thing, and then whatever the game needs next. A newer task drops this one's answers.
async function run(action = () => {}) {
  task.abort();
  task = new AbortController();
  const { signal } = task;
  $("problem").hidden = true;
  retry = () => run(action);
  try {
    await action(signal);
    signal.throwIfAborted();
    retry = () => run();
    await carryOn(signal);
  } catch (error) {
    if (signal.aborted) return;
    $("problem").firstChild.textContent = error.message;
    $("problem").hidden = false;
    if (!positions.length) $("status").textContent = "This address does not open a game. Mend it, or choose New game.";
  }
}

async function carryOn(signal) {
  render();
  while (atEnd() && positions[ply].legal.length && !isChoice(positions[ply])) {
    const { board, side, legal } = positions[ply];
    const [{ move }] = await Promise.all([
      legal.length > 1 ? ask("reply", { board, side, strength: $("strength").value }, signal) : { move: legal[0] },
      new Promise((resolve) => setTimeout(resolve, 350)), // time to see the move before
    ]);
    await extend(move, signal);
    render();
  }
  for (const position of [positions[ply], ...[...positions].reverse()]) {
    if (!$("analyse").checked || position.ending || analysisOf(position)) continue;
    const { board, side } = position;
    analyses.set(keyOf(position), await ask("analysis", { board, side }, signal));
    render();
  }
}

async function load(game, signal) {
  ({ positions } = await ask("game", game, signal));
  ply = positions.length - 1;
}

async function extend(move, signal) {
  const { board, side } = positions[ply];
  const answer = await ask("game", { board, side, moves: [move] }, signal);
  positions = [...positions.slice(0, ply + 1), answer.positions[1]];
  ply += 1;
}

function play(move) {
  run((signal) => extend(move, signal));
}

function goTo(target) {
  if (positions[target]) run(() => { ply = target; });
}

function cutAt(target) {
  if (!positions[target]) return;
  run(() => {
    ply = target;
    positions = positions.slice(0, ply + 1);
  });
}

function statusOf(position) {
  if (position.ending) return position.ending;
  const name = NAMES[position.side];
  if (position.legal[0] === "pass") return `${name} has no move, and passes.`;
  const passed = position.move === "pass" ? `${NAMES[positions[ply - 1].side]} had no move, and passed. ` : "";
  if (isYours(position)) return `${passed}${name} to move${$("you").value === "wb" ? "" : ": your turn"}.`;
  return passed + (atEnd() ? `${name} is thinking…` : `${name} to move.`);
}

function render() {
  const position = positions[ply];
  const size = position.board.indexOf("/");
  const analysis = analysisOf(position);
  const canPlay = isChoice(position) || (!atEnd() && position.legal[0] !== "pass");
  $("size").value = size;
  $("strength").querySelector("[value=perfect]").disabled = size > 4;
  if (size > 4 && $("strength").value === "perfect") $("strength").value = "2s";
  board.show({
    position,
    previous: positions[ply - 1],
    playable: canPlay ? position.legal : [],
    values: analysis?.moves ?? [],
  });
  showMoves(positions, ply, analysisOf, goTo);
  showValues(analysis, $("analyse").checked && !position.ending, canPlay, play);
  $("status").textContent = statusOf(position);
  $("first").disabled = $("back").disabled = ply === 0;
  $("last").disabled = $("forward").disabled = $("resume").hidden = atEnd();
  $("undo").disabled = !positions.slice(0, ply).some(isChoice);
  writeAddress();
}

function writeAddress() {
  const fields = {
    board: positions[0].board,
    side: positions[0].side,
    moves: positions.slice(1).map((position) => position.move).join(","),
    ply,
    you: $("you").value,
    strength: $("strength").value,
    analysis: Number($("analyse").checked),
  };
  history.replaceState(null, "", `#${Object.entries(fields).map((pair) => pair.join("=")).join("&")}`);
}

function openAddress() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  for (const id of ["you", "strength"]) {
    if ([...$(id).options].some((option) => option.value === fields[id])) $(id).value = fields[id];
  }
  $("analyse").checked = fields.analysis === "1";
  run(async (signal) => {
    await load({ board: fields.board, side: fields.side, moves: fields.moves ? fields.moves.split(",") : [] }, signal);
    if (/^\d+$/.test(fields.ply)) ply = Math.min(ply, Number(fields.ply));
  });
}

// The game that is replaced stays in the browser's history.
function replaceGame(fresh) {
  history.pushState(null, "");
  positions = fresh;
  ply = 0;
}

function newGame() {
  const size = Number($("size").value);
  run(async (signal) => replaceGame((await ask("game", { size }, signal)).positions));
}

async function loadPasted() {
  try {
    const answer = await ask("game", { board: $("pasted").value, side: $("to-move").value });
    $("paste").close();
    if (!isYours(answer.positions[0])) $("you").value = answer.positions[0].side;
    run(() => replaceGame(answer.positions));
  } catch (error) {
    $("paste-problem").textContent = error.message;
  }
}

async function copy(language) {
  if (!positions.length) return;
  const text = positions[ply][language];
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  $("copied").textContent = `${copied ? "Copied" : "Copy this"}: ${text}`;
}

const CLICKS = {
  first: () => goTo(0),
  back: () => goTo(ply - 1),
  forward: () => goTo(ply + 1),
  last: () => goTo(positions.length - 1),
  undo: () => cutAt(positions.slice(0, ply).findLastIndex(isChoice)),
  resume: () => cutAt(ply),
  new: newGame,
  retry: () => retry(),
  load: loadPasted,
  "copy-prolog": () => copy("prolog"),
  "copy-python": () => copy("python"),
  "show-rules": () => $("rules").showModal(),
  "show-paste": () => {
    $("paste-problem").textContent = "";
    $("paste").showModal();
  },
};
for (const [id, action] of Object.entries(CLICKS)) $(id).addEventListener("click", action);
for (const id of ["you", "strength", "analyse"]) $(id).addEventListener("change", () => positions.length && run());
$("size").addEventListener("change", newGame);
addEventListener("hashchange", openAddress);
addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.target.closest("dialog, select")) return;
  if (event.key === "ArrowLeft") CLICKS.back();
  if (event.key === "ArrowRight") CLICKS.forward();
});
openAddress();
