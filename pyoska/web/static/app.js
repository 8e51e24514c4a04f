// The game on show, which lives in the address, and what each control does to it.

import { Board } from "./board.js";
import { $, enable, isEnabled, onPick, showMoves, showValues } from "./panels.js";
import { analyse, analysisOf, losingMove, mistakeAt } from "./review.js";
import { ask, outline } from "./server.js";

const NAMES = { w: "White", b: "Black" };
const LOOKING = "Looking for the losing move…";

const board = new Board($("board"), play);
// The game in the address, or null while that is not open. It holds `positions` as the server
// described them, the `ply` on show, the sides that `you` play, and the engine's `strength`.
let game = null;
let task = new AbortController();
let stalled = false; // the engine's last question failed
let retry;

const shown = () => game.positions[game.ply];
const atEnd = () => game.ply === game.positions.length - 1;
const isYours = (position) => game.you.includes(position.side);
const isBlocked = (position) => position.legal[0] === "pass";
const isChoice = (position) => isYours(position) && !position.ending && !isBlocked(position);
const lastChoice = () => game.positions.slice(0, game.ply).findLastIndex(isChoice);
const upTo = (ply) => ({ ...game, positions: game.positions.slice(0, ply + 1), ply });
const settings = () => ({ you: $("you").value, strength: $("strength").value });
const optionOf = (id, value) => [...$(id).options].find((option) => option.value === value);
const say = (text) => { $("notice").textContent = text; };

// Do one thing, and then whatever the game needs next. A newer task drops this one's answers.
async function run(action = () => {}) {
  task.abort();
  task = new AbortController();
  const { signal } = task;
  stalled = false;
  showProblem(null);
  for (const step of [action, carryOn]) {
    try {
      await step(signal);
    } catch (error) {
      if (signal.aborted) return;
      if ($("problem").hidden) retry = step === action ? action : undefined;
      stalled = step === carryOn;
      showProblem(error);
      render();
    }
    if (signal.aborted || !game) return;
  }
}

async function carryOn(signal) {
  render();
  while (atEnd() && !shown().ending && !isYours(shown())) {
    const { legal } = shown();
    const [{ move }] = await Promise.all([
      legal.length > 1 ? ask("reply", outline(game), signal) : { move: legal[0] },
      new Promise((resolve) => setTimeout(resolve, 350)), // time to see the move before
    ]);
    game = await after(move, signal);
    render();
  }
  for (const position of $("analyse").checked ? [shown(), ...game.positions] : []) {
    if (position.ending || analysisOf(position)) continue;
    await analyse(position, signal);
    render();
  }
}

async function after(move, signal) {
  const { board, side } = shown();
  const { positions } = await ask("game", { board, side, moves: [move] }, signal);
  return { ...game, positions: [...upTo(game.ply).positions, positions[1]], ply: game.ply + 1 };
}

// Every change but a move at the game's end comes through here, and so can be taken back.
function replace(next, news) {
  if (game && addressOf(next) === addressOf(game)) return;
  history.pushState(null, "", addressOf(next));
  game = next;
  say(`${news} Your browser's Back button returns to the game as it was.`);
}

function dropLater(ply, next) {
  const count = game.positions.length - 1 - ply;
  replace(next, `Dropped ${count} ${count === 1 ? "move" : "moves"}.`);
}

function play(move) {
  if (!game) return;
  run(async (signal) => {
    const next = await after(move, signal);
    if (!atEnd()) return dropLater(game.ply, next);
    game = next;
    say("");
  });
}

function goTo(ply) {
  if (game?.positions[ply]) run(() => { game.ply = ply; });
}

function cutAt(ply) {
  run(() => dropLater(ply, upTo(ply)));
}

async function keepPromise(wanted, signal) {
  const { refusal } = await ask("promise", wanted, signal);
  if (refusal) throw new Error(refusal);
}

async function newGame(signal) {
  const [size, players] = [Number($("size").value), settings()];
  await keepPromise({ size, ...players }, signal);
  const { positions } = await ask("game", { size }, signal);
  replace({ positions, ply: 0, ...players }, "New game.");
}

async function applySettings(signal) {
  const next = { ...game, ...settings() };
  await keepPromise(outline(next), signal);
  replace(next, "The players have changed.");
}

async function findLosingMove(signal) {
  say(LOOKING);
  const mistake = await losingMove(game, signal).finally(() => $("notice").textContent === LOOKING && say(""));
  $("analyse").checked = true;
  if (!mistake) return say("No move is proven to have lost this game.");
  const { ply, side, played, best } = mistake;
  game.ply = ply - 1;
  say(`${NAMES[side]} gave away a ${best.result} with move ${ply}: ${played.move} ${played.text}, while ${best.move} ${best.text}.`);
  $("board").scrollIntoView({ block: "nearest" });
}

function addressOf(game) {
  const { board, side, moves, you, strength } = outline(game);
  const fields = { board, side, moves, ply: game.ply, you, strength, analysis: Number($("analyse").checked) };
  return `#${Object.entries(fields).map((pair) => pair.join("=")).join("&")}`;
}

// The game that an address's fields describe. What they leave unsaid is as the settings stand.
async function gameOf(fields, signal) {
  const { board, side, moves, ply } = fields;
  const { positions } = await ask("game", { board, side, moves: moves ? moves.split(",") : [] }, signal);
  const [you, strength] = ["you", "strength"].map((id) => (optionOf(id, fields[id]) ?? $(id)).value);
  return { positions, ply: Math.min(positions.length - 1, /^\d+$/.test(ply) ? ply : Infinity), you, strength };
}

// A game that is opened keeps its strength, even one that the engine then refuses.
async function adopt(analysis, signal) {
  $("analyse").checked = analysis;
  $("size").value = shown().board.indexOf("/");
  $("you").value = game.you;
  $("strength").value = game.strength;
  render();
  await keepPromise(outline(game), signal);
}

async function openAddress(signal) {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  game = null;
  say("");
  game = await gameOf({ you: "w", ...fields }, signal);
  await adopt(fields.analysis === "1", signal);
}

async function loadPasted() {
  try {
    const fields = await ask("paste", { text: $("pasted").value, side: $("to-move").value });
    const next = await gameOf(fields);
    const { side, ending } = next.positions.at(-1);
    if (!fields.you && !ending && !next.you.includes(side)) next.you = side;
    if (!$("paste").open) return;
    $("paste").close();
    run((signal) => {
      replace(next, "Loaded.");
      return adopt(fields.analysis ? fields.analysis === "1" : $("analyse").checked, signal);
    });
    $("board").scrollIntoView({ block: "nearest" });
  } catch (error) {
    $("paste-problem").textContent = error.message;
  }
}

async function copy(text) {
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  showCopied(`${copied ? "Copied" : "Copy this"}: ${text}`, copied);
}

function showCopied(text, done) {
  Object.assign($("copied"), { textContent: text, className: done ? "done" : "" });
}

function showProblem(error) {
  if ($("problem").contains(document.activeElement)) board.focus();
  $("problem").hidden = !error;
  $("problem").querySelector("span").textContent = error?.message ?? "";
  $("retry").hidden = !error?.passing;
}

function statusOf(position) {
  if (position.ending) return position.ending;
  const name = NAMES[position.side];
  const passed = position.move === "pass" ? `${NAMES[game.positions[game.ply - 1].side]} had no move, and passed. ` : "";
  if (isBlocked(position)) return `${name} has no move${isYours(position) ? ": choose Pass" : ", and passes"}.`;
  if (isYours(position)) return `${passed}${name} to move${game.you === "wb" ? "" : ": your turn"}.`;
  return passed + (atEnd() && !stalled ? `${name} is thinking…` : `${name} to move.`);
}

function renderNothing() {
  board.show(null);
  showMoves([], 0, []);
  showValues(undefined, false);
  $("status").textContent = "The game in this address is not open.";
  $("players").textContent = "";
}

function render() {
  for (const [id, [, when]] of Object.entries(GAME_BUTTONS)) enable($(id), game && (!when || when()));
  if (!game) return renderNothing();
  const { positions, ply, you, strength } = game;
  const position = shown();
  const analysing = $("analyse").checked;
  const analysis = analysing ? analysisOf(position) : undefined;
  const canPlay = isYours(position) || !atEnd();
  const moved = positions.slice(0, ply + 1).findLastIndex(({ move }) => move !== "pass");
  board.show({
    position,
    move: positions[moved].move,
    previous: positions[moved - 1],
    playable: canPlay ? position.legal : [],
    values: analysis?.moves ?? [],
  });
  showMoves(positions, ply, analysing ? positions.map((_, index) => mistakeAt(positions, index)) : []);
  showValues(analysis, analysing && !position.ending && !stalled, canPlay);
  $("status").textContent = statusOf(position);
  $("players").textContent =
    you === "wb" ? "You play both sides" : `You play ${NAMES[you]} against ${optionOf("strength", strength).text}`;
  $("review").classList.toggle("primary", atEnd() && position.winner in NAMES && !you.includes(position.winner));
  if (location.hash !== addressOf(game)) history.replaceState(null, "", addressOf(game));
}

// What each button does to an open game, and when it can.
const GAME_BUTTONS = {
  first: [() => goTo(0), () => game.ply > 0],
  back: [() => goTo(game.ply - 1), () => game.ply > 0],
  forward: [() => goTo(game.ply + 1), () => !atEnd()],
  last: [() => goTo(game.positions.length - 1), () => !atEnd()],
  undo: [() => cutAt(lastChoice()), () => lastChoice() >= 0],
  pass: [() => (atEnd() ? play("pass") : goTo(game.ply + 1)), () => isBlocked(shown()) && isYours(shown())],
  resume: [() => cutAt(game.ply), () => !atEnd()],
  review: [() => run(findLosingMove), () => game.positions.length > 1],
  apply: [() => run(applySettings)],
  "copy-prolog": [() => copy(shown().prolog)],
  "copy-python": [() => copy(shown().python)],
  "copy-record": [() => ask("record", outline(game)).then(
    ({ record }) => copy(record),
    (error) => showCopied(error.message),
  )],
};
const OTHER_BUTTONS = {
  new: () => run(newGame),
  retry: () => run(retry),
  dismiss: () => showProblem(null),
  load: loadPasted,
  "show-rules": () => $("rules").showModal(),
  "show-paste": () => {
    $("paste-problem").textContent = "";
    $("paste").showModal();
  },
};
for (const [id, [action]] of Object.entries(GAME_BUTTONS)) {
  $(id).addEventListener("click", () => game && isEnabled($(id)) && action());
}
for (const [id, action] of Object.entries(OTHER_BUTTONS)) $(id).addEventListener("click", action);
onPick($("moves"), (ply) => goTo(Number(ply)));
onPick($("values"), play);
$("analyse").addEventListener("change", () => game && run());
addEventListener("popstate", () => run(openAddress));
addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.target.closest("dialog, select")) return;
  if (event.key === "ArrowLeft") $("back").click();
  if (event.key === "ArrowRight") $("forward").click();
});
run(openAddress);
