// The layout of every page with a board: two seats, the evaluation bar, the board, and a panel beside them.

import { Board } from "./board.js";
import { el } from "./dom.js";
import { SIDES, opposite } from "./fen.js";
import { Hand } from "./hand.js";
import { moveEntry } from "./move-entry.js";
import { Pencil } from "./pencil.js";
import { Seat } from "./seat.js";

export class Table {
  board = new Board();
  seats = { white: new Seat("white"), black: new Seat("black") };
  panel = el(".panel");
  #pencil = new Pencil(this.board);
  #meter = el(".meter", { role: "meter", "aria-label": "White's winning chances", hidden: true }, el("div"));

  constructor(onMove) {
    this.hand = new Hand(this.board, onMove);
    this.entry = moveEntry(this.hand, onMove);
    const surface = el(".surface", {}, this.#meter, el(".frame", {}, this.board.element));
    this.element = el(".table", {}, this.seats.black.element, surface, this.seats.white.element, this.panel);
  }

  turnTo(side) {
    this.board.side = side;
    this.element.classList.toggle("turned", side === "black");
  }

  flip() {
    this.turnTo(opposite(this.board.side));
  }

  showPlayers(headers) {
    for (const side of SIDES) this.seats[side].showPlayer(headers);
  }

  // No move can be made until `hand` is told the legal ones.
  show(position) {
    this.hand.allow([]);
    this.#pencil.wipe();
    this.#meter.classList.add("stale");
    this.board.show(position);
    for (const side of SIDES) this.seats[side].showMaterial(position.fen);
  }

  // White's, in per cent. There is no bar until it is given some.
  showChances(chances) {
    this.#meter.hidden = false;
    this.#meter.classList.remove("stale");
    this.#meter.ariaValueNow = chances;
    this.#meter.style.setProperty("--chances", `${chances}%`);
  }
}
