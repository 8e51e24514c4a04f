// The move list and the analysis list.

export const $ = (id) => document.getElementById(id);

const RANK = { loss: 0, draw: 1, win: 2 };

function item(texts, onClick) {
  const button = document.createElement("button");
  for (const text of texts) button.appendChild(document.createElement("span")).textContent = text;
  button.addEventListener("click", onClick);
  const entry = document.createElement("li");
  entry.append(button);
  return entry;
}

// Replacing the entries must not take the keyboard's place in the list away.
function fill(list, entries) {
  const focused = [...list.children].findIndex((entry) => entry.contains(document.activeElement));
  list.replaceChildren(...entries);
  entries[focused]?.firstChild.focus();
}

function gaveAway(move, analysis) {
  const best = analysis?.moves[0].result;
  const played = analysis?.moves.find((value) => value.move === move).result;
  return RANK[played] < RANK[best] ? `gave away a ${best}` : null;
}

export function showMoves(positions, ply, analysisOf, goTo) {
  const entries = positions.slice(1).map(({ move }, index) => {
    const blunder = gaveAway(move, analysisOf(positions[index]));
    const entry = item([blunder ? `${move} ??` : move], () => goTo(index + 1));
    entry.dataset.ply = `${index + 1}.`;
    if (blunder) Object.assign(entry.firstChild, { className: "blunder", title: blunder });
    if (index + 1 === ply) entry.firstChild.setAttribute("aria-current", "step");
    return entry;
  });
  fill($("moves"), entries);
  $("legend").textContent = $("moves").querySelector(".blunder") ? "?? gave away the result" : "";
  $("moves").scrollTop = (entries[ply - 1]?.offsetTop ?? 0) - $("moves").clientHeight / 2;
}

export function showValues(analysis, waiting, canPlay, play) {
  const basis = analysis?.depth ? `estimates, depth ${analysis.depth}` : "exact, counted in plies";
  $("certainty").textContent = analysis ? basis : waiting ? "thinking…" : "";
  fill($("values"), (analysis?.moves ?? []).map(({ move, result, text }) => {
    const entry = item([move, text], () => play(move));
    entry.firstChild.lastChild.className = result ?? "estimate";
    entry.firstChild.disabled = !canPlay;
    return entry;
  }));
}
