// Counts down between the server's readings of the clocks. The server alone says when a flag has fallen.

import { SIDES } from "../../parts/fen.js";

const TICK_MILLISECONDS = 100;

export class Clocks {
  #readings = {};
  #running = null; // the side
  #since = 0;

  constructor(seats, onEmpty, signal) {
    this.seats = seats;
    const timer = setInterval(() => {
      this.draw();
      if (this.#running && this.#left(this.#running) <= 0) onEmpty();
    }, TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  set(readings, running) {
    this.#readings = readings;
    this.#running = readings[running] == null ? null : running;
    this.#since = performance.now();
  }

  stop() {
    this.set(Object.fromEntries(SIDES.map((side) => [side, this.#left(side)])), null);
  }

  draw() {
    for (const side of SIDES) this.seats[side].showClock(this.#left(side), side === this.#running);
  }

  #left(side) {
    return side === this.#running
      ? this.#readings[side] - (performance.now() - this.#since) / 1000
      : this.#readings[side];
  }
}
