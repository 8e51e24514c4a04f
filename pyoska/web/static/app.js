// The game on show, which lives in the address, and what each control does to it.

import { Board } from "./board.js";
import { earlierGames, keep } from "./earlier.js";
import { NAMES, asProlog, asPython, moveName, moveNumber, strengthName } from "./names.js";
import { $, enable, isEnabled, onPick, showEarlier, showMoves, showValues } from "./panels.js";
import { analyse, analysisOf, mistakeAt, review } from "./review.js";
import { ask, outline } from "./server.js";

const board = new Board($("board"), { onMove: play, onMiss: explainMiss, onPick: explainPick, onCancel: forgetReason });
// The game in the address, or null while that is not open. It holds `positions` as the server
// described them, the `ply` on show, the sides that `you` play, and the engine's `strength`.
// While it is `paused`, the engine waits to be asked: the game was just opened, or a reply failed.
let game = null;
let task = new AbortController();
let stalled = false; // the engine's last question failed
let retry;
let notices = 0; // counts what was said, so that a late explanation does not replace newer words
let reason = null; // the count of the last notice that said why a try on the board made no move

const shown = () => game.positions[game.ply];
const atEnd = () => game.ply === game.positions.length - 1;
const isYours = (position) => game.you.includes(position.side);
const isEnginesTurn = () => atEnd() && !shown().ending && !isYours(shown());
const isBlocked = (position) => position.legal[0] === "pass";
const isChoice = (position) => isYours(position) && !position.ending && !isBlocked(position);
const lastChoice = () => game.positions.slice(0, game.ply).findLastIndex(isChoice);
const upTo = (ply) => ({ ...game, positions: game.positions.slice(0, ply + 1), ply, paused: false });
const settings = () => ({ you: $("you").value, strength: $("strength").value });
const optionOf = (id, value) => [...$(id).options].find((option) => option.value === value);
const playersOf = ({ you, strength }) =>
  (you === "wb" ? "You play both sides" : `You play ${NAMES[you]} against ${strengthName(strength)}`);

// An `offer` is a button after the words, with its `label` and its `action`.
function say(text, offer) {
  if (document.activeElement === $("offer")) board.focus();
  $("notice").querySelector("span").textContent = text;
  Object.assign($("offer"), { hidden: !offer, textContent: offer?.label ?? "", onclick: (event) => counts(event) && offer.action() });
  return ++notices;
}

function forgetReason() {
  if (reason === notices) say("");
}

function openEarlier(address) {
  location.hash = address;
  revealBoard();
}

const returnTo = (address) => ({ label: "Return to it", action: () => openEarlier(address) });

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
      if ($("problem").hidden) retry = step === action ? action : unpause;
      stalled = step === carryOn;
      if (stalled && isEnginesTurn()) game.paused = true;
      showProblem(error);
      render();
    }
    if (signal.aborted || !game) return;
  }
}

async function carryOn(signal) {
  render();
  while (isEnginesTurn() && !game.paused) {
    const { legal } = shown();
    const [{ move }] = await Promise.all([
      legal.length > 1 ? ask("reply", outline(game), signal) : { move: legal[0] },
      new Promise((resolve) => setTimeout(resolve, 350)), // time to see the move before
    ]);
    game = await after(move, signal);
    forgetReason();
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
  return { ...game, positions: [...upTo(game.ply).positions, positions[1]], ply: game.ply + 1, paused: false };
}

function unpause() {
  if (isEnginesTurn()) game.paused = false;
}

// Keep the game on show under Earlier games, and tell whether it had any moves to keep.
function leave() {
  if (!game || game.positions.length < 2) return false;
  const { positions } = game;
  const { board, side, moves } = outline(game);
  const last = positions.length - 1;
  const title = `Size ${board.indexOf("/")}, up to ${moveName(positions, last)}. ${playersOf(game)}. ${positions[last].ending ?? ""}`.trim();
  const time = new Date().toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  keep({ address: addressOf({ ...game, ply: last }), line: `${[board, side, ...moves]},`, title, time });
  return true;
}

// Every change but a move at the game's end comes through here, and so can be taken back.
function replace(next, news) {
  showCopied("");
  if (!game || addressOf(next) !== addressOf(game)) {
    history.pushState(null, "", addressOf(next));
    const kept = leave() ? "is under Earlier games" : "is not lost";
    say(game ? `${news} The game as it was ${kept}.` : news, game && returnTo(addressOf(game)));
  }
  game = next;
}

function dropLater(ply, next) {
  const count = game.positions.length - 1 - ply;
  replace(next, `Took back ${count > 1 ? `${count} moves, beginning with ` : ""}${moveName(game.positions, ply + 1)}.`);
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

function whyNoMove({ number, piece, isHome }) {
  const { side, ending } = shown();
  if (ending) return "The game is over. Step back to try another move, or choose New game.";
  if (isEnginesTurn()) return `It is ${NAMES[side]}'s turn, and the engine plays ${NAMES[side]}.`;
  if (piece === "-") return `Square ${number} is empty. Pick a piece first.`;
  if (piece !== side) return `The piece on ${number} is ${NAMES[piece]}'s, and ${NAMES[side]} is to move.`;
  if (isHome) return `The piece on ${number} is home, and has no further to go.`;
  return `${NAMES[side]} has no move from ${number}. Pick a square to see why.`;
}

function explainPick(square, canMove) {
  if (canMove) forgetReason();
  else reason = say(whyNoMove(square));
}

// The page knows no rules, so the server says what is wrong with a move.
async function explainMiss(from, to) {
  const { board, side } = shown();
  const asked = (reason = say(""));
  await ask("game", { board, side, moves: [`${from}-${to}`] }).catch((error) => {
    if (asked === notices) reason = say(error.message);
  });
}

function goTo(ply) {
  if (!game?.positions[ply]) return;
  say("");
  run(() => { game.ply = ply; });
}

function cutAt(ply) {
  run(() => dropLater(ply, upTo(ply)));
}

async function newGame(signal) {
  const [size, players] = [Number($("size").value), settings()];
  await ask("players", { size, ...players }, signal);
  const { positions } = await ask("game", { size }, signal);
  say("");
  replace({ positions, ply: 0, ...players }, "New game.");
  revealBoard();
}

async function applySettings(signal) {
  const next = { ...game, ...settings(), paused: false };
  await ask("players", outline(next), signal);
  const size = shown().board.indexOf("/");
  const note = Number($("size").value) === size ? "" : `This game stays at size ${size}; another size needs New game.`;
  say(note);
  replace(next, `The players have changed. ${note}`);
}

async function findLosingMove(signal) {
  let notice;
  const { ply, verdict } = await review(game, signal, (number) => { notice = say(`Looking at move ${number}…`); })
    .finally(() => notice === notices && say(""));
  $("analyse").checked = true;
  if (ply) game.ply = ply - 1; // where the choice was still open
  const again = ply && isYours(shown()) && { label: `Play move ${moveNumber(game.positions, ply)} again`, action: () => cutAt(ply - 1) };
  say(verdict, again || undefined);
  revealBoard();
}

// On a narrow screen, the board may have been scrolled out of sight.
function revealBoard() {
  if ($("status").getBoundingClientRect().top < 0) $("status").scrollIntoView();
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
  const you = (optionOf("you", fields.you) ?? $("you")).value;
  const strength = fields.strength || $("strength").value;
  return { positions, ply: Math.min(positions.length - 1, /^\d+$/.test(ply) ? ply : Infinity), you, strength, paused: true };
}

const opponentNote = ({ opponent }) => (opponent ? ` This board cannot play as “${opponent}”, so check the strength.` : "");

// A game that is opened keeps its strength, even one that the engine then refuses.
async function adopt(analysis, signal) {
  if (!optionOf("strength", game.strength)) $("strength").add(new Option(strengthName(game.strength), game.strength));
  $("analyse").checked = analysis;
  $("size").value = shown().board.indexOf("/");
  $("you").value = game.you;
  $("strength").value = game.strength;
  render();
  await ask("players", outline(game), signal);
}

// The server reads the address, just as it reads one that is pasted.
async function openAddress(signal) {
  const before = leave() ? game : null;
  const left = before ? ["The game that you left is under Earlier games.", returnTo(addressOf(before))] : [""];
  const [latest] = game || location.hash ? [] : earlierGames();
  game = null;
  say(...left);
  const fields = location.hash ? await ask("paste", { text: location.href }, signal) : {};
  game = await gameOf({ you: "w", ...fields }, signal);
  if (before?.positions.every(({ board }, ply) => board === game.positions[ply]?.board)) say("");
  if (latest) say(`You left a game here. ${latest.title}`, returnTo(latest.address));
  if (fields.opponent) say(opponentNote(fields));
  await adopt(fields.analysis === "1", signal);
}

// `drawing` is a pasted board whose side to move is not stated. Without one, the question is hidden.
function askSide(drawing) {
  $("ask-side").hidden = !drawing;
  $("ask-side").querySelector("pre").textContent = drawing ?? "";
  if (drawing) $("load-w").focus();
}

async function loadPasted(given = $("to-move").value) {
  $("paste-problem").textContent = "";
  try {
    const fields = await ask("paste", { text: $("pasted").value, side: given });
    askSide(fields.drawing);
    if (fields.drawing) return;
    const next = await gameOf(fields);
    const { side, ending } = next.positions.at(-1);
    if (!fields.you && !ending && !next.you.includes(side)) next.you = side;
    if (!$("paste").open) return;
    $("paste").close();
    run((signal) => {
      replace(next, `Loaded.${opponentNote(fields)}`);
      return adopt(fields.analysis ? fields.analysis === "1" : $("analyse").checked, signal);
    });
    revealBoard();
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
  if (isEnginesTurn() && game.paused) return `${name} to move. For the engine's move, choose Play on from here.`;
  if (isBlocked(position)) return `${name} has no move${isYours(position) ? ": choose Pass" : ", and passes"}.`;
  if (isYours(position)) return `${passed}${name} to move${game.you === "wb" ? "" : ": your turn"}.`;
  return passed + (atEnd() ? `${name} is thinking…` : `${name} to move.`);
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
  const { positions, ply, you } = game;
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
  $("players").textContent = playersOf(game);
  $("resume").classList.toggle("primary", Boolean(isEnginesTurn() && game.paused));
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
  resume: [() => (atEnd() ? run(unpause) : cutAt(game.ply)), () => !atEnd() || (isEnginesTurn() && game.paused)],
  review: [() => run(findLosingMove), () => game.positions.length > 1],
  apply: [() => run(applySettings)],
  "copy-prolog": [() => copy(asProlog(shown()))],
  "copy-python": [() => copy(asPython(shown()))],
  "copy-record": [() => ask("record", outline(game)).then(
    ({ record }) => copy(record),
    (error) => showCopied(error.message),
  )],
};
const OTHER_BUTTONS = {
  new: () => run(newGame),
  retry: () => run(retry),
  dismiss: () => showProblem(null),
  load: () => loadPasted(),
  "load-w": () => loadPasted("w"),
  "load-b": () => loadPasted("b"),
  "show-rules": () => $("rules").showModal(),
  "show-paste": () => {
    $("paste").querySelector("form").reset();
    $("paste-problem").textContent = "";
    askSide();
    $("paste").showModal();
  },
  "show-earlier": () => {
    showEarlier(earlierGames());
    $("earlier").showModal();
  },
};
// A double click does one thing, except on the two buttons that step through the game.
const counts = (event) => event.detail < 2 || ["back", "forward"].includes(event.currentTarget.id);
for (const [id, [action]] of Object.entries(GAME_BUTTONS)) {
  $(id).addEventListener("click", (event) => game && isEnabled($(id)) && counts(event) && action());
}
for (const [id, action] of Object.entries(OTHER_BUTTONS)) $(id).addEventListener("click", (event) => counts(event) && action());
onPick($("moves"), (ply) => goTo(Number(ply)));
onPick($("values"), play);
onPick($("games"), (address) => {
  $("earlier").close();
  openEarlier(address);
});
$("analyse").addEventListener("change", () => game && run());
$("pasted").addEventListener("input", () => askSide());
addEventListener("popstate", () => run(openAddress));
addEventListener("pagehide", leave);
addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.target.closest("dialog, select")) return;
  if (event.key === "ArrowLeft") $("back").click();
  if (event.key === "ArrowRight") $("forward").click();
});
run(openAddress);
