// Moves the pieces, by dragging or by two clicks. It is told the legal moves, and only matches gestures to them.

import { squaresOf } from "./fen.js";
import { choosePromotion } from "./promotion.js";

export class Hand {
  moves = [];
  #board;
  #onMove;
  #from = null; // the selected square
  #drag = null;

  constructor(board, onMove) {
    this.#board = board;
    this.#onMove = onMove;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => event.button === 0 && this.#press(event));
    element.addEventListener("pointermove", (event) => this.#follow(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", () => this.#letGo());
    // A finger that has no piece may still scroll the page.
    element.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), { passive: false });
  }

  allow(moves) {
    this.moves = moves;
    this.#letGo();
    this.#select(null);
    this.#board.element.classList.toggle("live", moves.length > 0);
    this.#board.element.parentNode?.querySelector(".promotion")?.remove();
  }

  #press(event) {
    const square = this.#board.squareAt(event);
    if (this.#movesTo(square).length) return this.#play(this.#movesTo(square));
    const wasSelected = square === this.#from;
    this.#select(this.moves.some((move) => move.uci.startsWith(square)) ? square : null);
    if (!this.#from) return;
    this.#drag = { piece: this.#board.pieceAt(square), wasSelected };
    this.#board.element.setPointerCapture(event.pointerId);
  }

  #follow(event) {
    if (!this.#drag) return;
    const [x, y] = this.#board.pointOf(event).map((place) => 100 * (Math.max(0, Math.min(place, 8)) - 0.5));
    this.#drag.piece.classList.add("held");
    this.#drag.piece.style.translate = `${x}% ${y}%`;
    const square = this.#board.squareAt(event);
    this.#board.draw("hover", { squares: { hovered: this.#movesTo(square).length ? [square] : [] } });
  }

  #release(event) {
    if (!this.#drag) return;
    const square = this.#board.squareAt(event);
    const { wasSelected } = this.#drag;
    const moves = square === this.#from ? [] : this.#movesTo(square);
    this.#letGo();
    if (moves.length) this.#play(moves);
    else if (square !== this.#from || wasSelected) this.#select(null);
  }

  #letGo() {
    this.#drag?.piece.classList.remove("held");
    this.#drag?.piece.removeAttribute("style");
    this.#drag = null;
    this.#board.draw("hover");
  }

  #select(square) {
    this.#from = square;
    const targets = this.moves.filter((move) => move.uci.startsWith(square)).flatMap(targetsOf);
    const occupied = targets.filter((target) => this.#board.pieceAt(target));
    const empty = targets.filter((target) => !occupied.includes(target));
    const squares = { selected: square ? [square] : [], target: [...new Set(empty)], capture: [...new Set(occupied)] };
    this.#board.draw("hand", { squares });
  }

  #movesTo(square) {
    return this.moves.filter((move) => move.uci.startsWith(this.#from) && targetsOf(move).includes(square));
  }

  async #play(moves) {
    this.#select(null);
    const move = moves.length > 1 ? await choosePromotion(this.#board, moves) : moves[0];
    if (move) this.#onMove(move);
  }
}

// Castling has two gestures: the king to his new square, and the king onto the rook.
const targetsOf = (move) => move.targets ?? [squaresOf(move.uci)[1]];
