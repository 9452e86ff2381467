// A player's place at the board: name, rating, captured pieces, accuracy and clock.

import { capitalised, el, fill } from "./dom.js";
import { opposite, piecesOf } from "./fen.js";

const TRADE_VALUES = { q: 9, r: 5, b: 3, n: 3, p: 1 };
const HURRY_SECONDS = 10;

export class Seat {
  #who = el("span.who");
  #material = el("span.material");
  #tally = el("span.tally");
  #clock = el("time");

  constructor(side) {
    this.side = side;
    this.element = el(`.seat.${side}`, {}, this.#who, this.#material, this.#tally, this.#clock);
  }

  showPlayer(headers) {
    const tag = this.side === "white" ? "White" : "Black";
    const [name, elo] = [headers[tag], headers[`${tag}Elo`]].map((text = "") => text.replace(/^[?-]+$/, ""));
    fill(this.#who, el("b", {}, name || tag), elo && el("small", {}, elo));
  }

  // The kinds of piece that this side has more of, and its lead in pawns.
  showMaterial(fen) {
    const pieces = [...piecesOf(fen).values()];
    const count = (side, kind) => pieces.filter((piece) => piece === side[0] + kind).length;
    const surplus = Object.keys(TRADE_VALUES).map((kind) => [
      kind,
      count(this.side, kind) - count(opposite(this.side), kind),
    ]);
    const lead = surplus.reduce((sum, [kind, more]) => sum + more * TRADE_VALUES[kind], 0);
    const icons = surplus.map(([kind, more]) => Array.from({ length: more }, () => el(`i.w${kind}`)));
    fill(this.#material, icons, lead > 0 && `+${lead}`);
  }

  showTally(tally) {
    fill(this.#tally, tallyParts(tally));
  }

  showClock(seconds, isRunning = false) {
    this.#clock.textContent = seconds == null ? "" : clockText(Math.max(seconds, 0));
    this.#clock.className = isRunning ? `running ${seconds < HURRY_SECONDS ? "hurry" : ""}` : "";
  }
}

// A side's errors and accuracy in a reviewed game.
export function tallyParts(tally) {
  if (!tally) return [];
  const errors = tally.marks.map(
    ({ mark, count }) =>
      count > 0 && el(`span.${mark.look}`, { title: capitalised(mark.name) }, `${count}`, el("i", {}, mark.symbol)),
  );
  return [errors, el("b", { title: `Accuracy. The average loss is ${tally.loss} centipawns.` }, `${tally.accuracy}%`)];
}

function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  const tenths = seconds < HURRY_SECONDS ? `.${Math.floor((10 * seconds) % 10)}` : "";
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(rest)}${tenths}`;
}
