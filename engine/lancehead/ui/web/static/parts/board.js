// Draws a position. A piece is an <i> whose classes give its picture and its square, as in "wk e1".

import { arrowLayer, arrowShape } from "./arrows.js";
import { el, fill } from "./dom.js";
import { FILES, coordinatesOf, piecesOf, squaresOf } from "./fen.js";

export class Board {
  #pieces = new Map(); // elements by square
  #layers = new Map();
  #under = el(".layer");
  #over = el(".layer.over");
  #arrows = arrowLayer();
  element = el(".board", { role: "img" }, this.#under, this.#arrows, this.#over);

  get side() {
    return this.element.classList.contains("flipped") ? "black" : "white";
  }

  // The side at the bottom.
  set side(side) {
    this.element.classList.toggle("flipped", side === "black");
  }

  pieceAt(square) {
    return this.#pieces.get(square);
  }

  show({ fen, uci, check }) {
    this.#place(piecesOf(fen));
    this.element.setAttribute("aria-label", `The position ${fen}`);
    this.draw("move", { squares: { last: squaresOf(uci), check: check ? [check] : [] } });
  }

  // Replaces one named layer. `squares` lists squares by their look; `labels` are {square, text, look}.
  draw(name, { squares = {}, arrows = [], labels = [] } = {}) {
    this.#layers.set(name, { squares, arrows, labels });
    const layers = [...this.#layers.values()];
    const tiles = layers.flatMap((layer) => Object.entries(layer.squares));
    const all = layers.flatMap((layer) => layer.arrows).sort((one, other) => isEngines(other) - isEngines(one));
    const distinct = new Map(all.map((arrow) => [arrow.from + arrow.to, arrow])); // the later of two twins stays
    const label = ({ square, text, look }) => el(`b.${square}.${look}`, {}, el("span", {}, text));
    fill(
      this.#under,
      tiles.map(([look, list]) => list.map((square) => el(`b.${look}.${square}`))),
    );
    fill(this.#arrows, [...distinct.values()].map(arrowShape));
    fill(
      this.#over,
      layers.map((layer) => layer.labels.map(label)),
    );
  }

  // Where a pointer is, in squares from the top left corner.
  pointOf({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    return [(8 * (clientX - box.left)) / box.width, (8 * (clientY - box.top)) / box.height];
  }

  squareAt(event) {
    const [column, row] = this.pointOf(event).map(Math.floor);
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
    return this.side === "white" ? FILES[column] + (8 - row) : FILES[7 - column] + (row + 1);
  }

  // Each newcomer takes over the nearest like piece that has left its square, so that CSS slides it there.
  #place(wanted) {
    const gone = [...this.#pieces].filter(([square, piece]) => !piece.classList.contains(wanted.get(square)));
    for (const [square] of gone) this.#pieces.delete(square);
    for (const [square, name] of wanted) {
      if (this.#pieces.has(square)) continue;
      gone.sort(([one], [other]) => distance(one, square) - distance(other, square));
      const index = gone.findIndex(([, piece]) => piece.classList.contains(name));
      const piece = index < 0 ? this.element.appendChild(el("i")) : gone.splice(index, 1)[0][1];
      piece.className = `${name} ${square}`;
      this.#pieces.set(square, piece);
    }
    for (const [, piece] of gone) piece.remove();
  }
}

const isEngines = (arrow) => arrow.color === "blue";

function distance(one, other) {
  const [[file, rank], [otherFile, otherRank]] = [one, other].map(coordinatesOf);
  return Math.hypot(file - otherFile, rank - otherRank);
}
