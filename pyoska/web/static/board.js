// Draws a position, and turns clicks, drags and keys into one of the moves that the server listed.

const HALF = 50; // half of a square's diagonal
const SLIP = 8; // pixels that a click may slide before it is a drag
const BADGES = { win: "W", loss: "L", draw: "D" };

const ends = (move) => (move ?? "").split(/[-x]/).map(Number).filter(Boolean);
const squareOf = (node) => Number(node?.closest(".square")?.dataset.square);
const diamond = ({ x, y }, r) => `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;

function add(parent, tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function layOut(board) {
  const rows = board.split("/");
  return rows
    .flatMap((row, r) => [...row].map((piece, k) => ({
      piece,
      isEndRow: r === 0 || r === rows.length - 1,
      isHome: r === { w: rows.length - 1, b: 0 }[piece],
      x: HALF * (2 * k + 1 - row.length),
      y: HALF * (r - (rows.length - 1) / 2),
    })))
    .map((square, index) => ({ ...square, number: index + 1 }));
}

export class Board {
  #selected = null;
  #cursor = 1;
  #press = null; // the square that the pointer went down on, where, and how far it has been dragged

  // `onMove` gets a listed move, and `onMiss` two squares that make no such move. `onPick` gets
  // the square that is picked first, and whether a move begins there. `onCancel` hears of a deselection.
  constructor(svg, { onMove, onMiss, onPick, onCancel }) {
    Object.assign(this, { svg, onMove, onMiss, onPick, onCancel });
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    svg.addEventListener("pointerup", (event) => this.#up(event));
    svg.addEventListener("pointercancel", (event) => this.#up(event));
    // A finger on a piece drags the piece, and not the page.
    svg.addEventListener("touchstart", (event) => event.target.closest(".w, .b") && event.preventDefault());
    // A screen reader's click comes with no pointer.
    svg.addEventListener("click", (event) => event.pointerType || event.detail || this.#pick(squareOf(event.target)));
    svg.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.#draw()).observe(svg);
  }

  // `view` holds position, the last move that was no pass, the position previous to that move,
  // playable (moves) and values (of moves). Without one, the board is empty.
  show(view) {
    if (view?.position.board !== this.view?.position.board || !view?.playable.length) this.#selected = this.#press = null;
    this.view = view;
    this.#draw();
  }

  focus() {
    this.svg.querySelector(`[data-square="${this.#cursor}"]`)?.focus({ preventScroll: true });
  }

  #draw() {
    const { svg, view } = this;
    if (!view) return svg.replaceChildren();
    const focused = svg.contains(document.activeElement);
    this.squares = layOut(view.position.board);
    this.#cursor = Math.min(this.#cursor, this.squares.length);
    const [w, h] = ["x", "y"].map((axis) => Math.abs(this.squares[0][axis]) + HALF + 10);
    svg.setAttribute("viewBox", `${-w} ${-h} ${2 * w} ${2 * h}`);
    svg.style.setProperty("--pixel", 1 / svg.getScreenCTM().a);
    svg.replaceChildren();
    add(svg, "path", { class: "frame", d: this.squares.map((s) => diamond(s, HALF)).join("") });
    for (const square of this.squares) this.#drawSquare(square);
    for (const value of view.values) this.#drawBadge(value);
    if (this.#press?.point && this.#selected) this.#drawLifted(this.#press);
    if (focused) this.focus();
  }

  #drawSquare(square) {
    const { move, previous } = this.view;
    const { piece, number, x, y } = square;
    const [from, to] = ends(move);
    const before = previous?.board.replaceAll("/", "")[number - 1] ?? "-";
    const target = this.#moveTo(number);
    const movable = this.#canMove(number);
    const marks = {
      square: true,
      [piece]: piece !== "-",
      home: square.isEndRow,
      moved: number === from || number === to,
      captured: piece === "-" && before !== "-" && number !== from,
      selected: number === this.#selected,
      lifted: number === this.#selected && this.#press?.point,
      active: movable || target,
    };
    const words = [
      `Square ${number}`, { w: "White", b: "Black", "-": "empty" }[piece],
      marks.selected && "selected", movable && "can move", target && `play ${target}`,
      marks.captured && "just captured",
    ];
    const group = add(this.svg, "g", {
      class: Object.keys(marks).filter((name) => marks[name]).join(" "),
      role: "button",
      tabindex: number === this.#cursor ? 0 : -1,
      "aria-label": words.filter(Boolean).join(", "),
      "data-square": number,
    });
    const circle = (name, r) => add(group, "circle", { class: name, cx: x, cy: y, r });
    add(group, "path", { class: "tile", d: diamond(square, HALF) });
    add(group, "path", { class: "focus", d: diamond(square, HALF - 6) });
    if (piece !== "-") {
      circle("piece", 27);
      circle("groove", 19);
    }
    if (target) circle("target", 18);
    else if (number === from) circle("trail", 20);
    if (marks.captured) add(group, "path", { class: "cross", d: `M${x - 10} ${y - 10}l20 20m0-20l-20 20` });
    add(group, "text", { class: "number", x, y }, number);
  }

  #drawLifted({ number, point }) {
    const group = add(this.svg, "g", { class: `ghost ${this.squares[number - 1].piece}` });
    add(group, "circle", { class: "piece", cx: point.x, cy: point.y, r: 27 });
  }

  // A badge sits on the edge by which the piece would leave its square.
  #drawBadge({ move, result }) {
    const [from, to] = ends(move).map((number) => this.squares[number - 1]);
    if (!from || !result) return;
    const [x, y] = ["x", "y"].map((axis) => from[axis] + Math.sign(to[axis] - from[axis]) * HALF / 2);
    const badge = add(this.svg, "g", { class: `badge ${result}`, "aria-hidden": true });
    add(badge, "circle", { cx: x, cy: y, r: 10 });
    add(badge, "text", { x, y }, BADGES[result]);
  }

  #canMove(number) {
    return this.view?.playable.some((move) => ends(move)[0] === number);
  }

  #moveTo(number) {
    return this.view.playable.find((move) => ends(move).join() === `${this.#selected},${number}`);
  }

  // A blocked piece may be selected too, so that the next square can be explained.
  #select(number) {
    const square = this.squares[number - 1];
    const canMove = this.#canMove(number);
    const isInPlay = square.piece === this.view.position.side && !square.isHome && this.view.playable.length;
    this.#selected = canMove || isInPlay ? number : null;
    this.onPick(square, canMove);
  }

  // After a miss, only a piece that can move is left selected.
  #tryMove(number) {
    const [from, move] = [this.#selected, this.#moveTo(number)];
    this.#selected = move ? null : [from, number].find((square) => this.#canMove(square)) ?? null;
    if (move) this.onMove(move);
    else this.onMiss(from, number);
  }

  #pick(number) {
    if (!number) return;
    this.#cursor = number;
    const from = this.#selected;
    if (number === from) {
      this.#selected = null;
      this.onCancel();
    } else if (!from || (this.#canMove(from) && this.#canMove(number))) this.#select(number);
    else this.#tryMove(number);
    this.#draw();
  }

  #down(event) {
    const number = squareOf(event.target);
    if (!number || event.button || !event.isPrimary) return;
    this.#press = { number, x: event.clientX, y: event.clientY };
    this.svg.setPointerCapture(event.pointerId); // the squares are drawn afresh under the pointer
  }

  #drag({ clientX: x, clientY: y, isPrimary }) {
    const press = this.#press;
    if (!press || !isPrimary || this.squares[press.number - 1].piece === "-") return;
    if (!press.point && Math.hypot(x - press.x, y - press.y) < SLIP) return;
    if (!press.point) this.#select(press.number);
    press.point = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM().inverse());
    this.#draw();
  }

  #up({ clientX: x, clientY: y, isPrimary, type }) {
    const press = this.#press;
    if (!press || !isPrimary) return;
    this.#press = null;
    const number = type === "pointerup" && squareOf(document.elementFromPoint(x, y));
    if (!press.point && number === press.number) return this.#pick(number);
    if (!press.point && number) this.#select(press.number); // An empty square was dragged.
    else if (this.#selected && number && number !== press.number) this.#tryMove((this.#cursor = number));
    this.#draw();
  }

  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const number = squareOf(event.target);
    if (!number) return;
    const step = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (step) {
      const here = this.squares[number - 1];
      const [x, y] = [here.x + step[0] * HALF, here.y + step[1] * HALF];
      const row = this.squares.filter((square) => square.y === y);
      row.sort((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x) || Math.abs(a.x) - Math.abs(b.x));
      this.#cursor = row[0]?.number ?? number;
      this.#draw();
    } else if (event.key === "Enter" || event.key === " ") this.#pick(number);
    else if (event.key === "Escape") this.#pick(this.#selected);
    else return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
}
