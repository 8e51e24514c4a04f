// The lists: of moves, of their values, and of earlier games.

import { listed, moveLabel } from "./names.js";

export const $ = (id) => document.getElementById(id);

// A button that is off keeps its place, and the keyboard's focus.
export const enable = (button, on) => button.setAttribute("aria-disabled", !on);
export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

// Buttons are kept from one drawing to the next, so that a click or the focus on one is not lost.
function buttons(list, count) {
  while (list.children.length < count) list.append($("entry").content.cloneNode(true));
  const spare = [...list.children].slice(count);
  if (spare.some((entry) => entry.contains(document.activeElement))) list.focus({ preventScroll: true });
  for (const entry of spare) entry.remove();
  return [...list.querySelectorAll("button")];
}

// The second half of a double click would land on whatever the first half has put there.
export function onPick(list, action) {
  list.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button && isEnabled(button) && event.detail < 2) action(button.value);
  });
}

// `mistakes` has an entry, or undefined, for each position.
export function showMoves(positions, ply, mistakes) {
  const list = $("moves");
  const shown = list.querySelector("[aria-current=step]");
  const entries = buttons(list, Math.max(positions.length - 1, 0));
  entries.forEach((button, index) => {
    const mistake = mistakes[index + 1];
    const { side } = positions[index];
    button.parentNode.className = side;
    button.parentNode.dataset.number = side === "w" || !index ? moveLabel(positions, index + 1) : "";
    button.value = index + 1;
    button.firstChild.textContent = positions[index + 1].move;
    button.lastChild.textContent = mistake ? " ??" : "";
    button.className = mistake ? "blunder" : "";
    button.title = mistake ? `gave away a ${mistake.best.result}` : "";
    button.setAttribute("aria-current", index + 1 === ply && "step");
  });
  const current = entries[ply - 1];
  if (current !== shown && !current?.matches(":focus")) reveal(list, current ?? entries[0]);
  const marked = mistakes.filter(Boolean).map((mistake) => mistake.ply);
  $("legend").textContent = marked.length ? `?? at ${listed(positions, marked)}` : "";
}

// Scroll the list alone, and only if this move or the next is out of sight.
function reveal(list, button) {
  const top = (button?.offsetTop ?? 0) - list.scrollTop;
  if (top < 0 || top + 2 * button?.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 2;
}

export function showValues(analysis, waiting, canPlay) {
  const basis = analysis?.depth ? `estimates, depth ${analysis.depth}` : "exact, counted in plies";
  $("certainty").textContent = analysis ? basis : waiting ? "thinking…" : "";
  buttons($("values"), analysis?.moves.length ?? 0).forEach((button, index) => {
    const { move, result, text } = analysis.moves[index];
    button.value = button.firstChild.textContent = move;
    Object.assign(button.lastChild, { textContent: text, className: result ?? "estimate" });
    enable(button, canPlay);
  });
}

export function showEarlier(games) {
  buttons($("games"), games.length).forEach((button, index) => {
    button.value = games[index].address;
    button.firstChild.textContent = games[index].title;
    button.lastChild.textContent = games[index].time;
  });
}
