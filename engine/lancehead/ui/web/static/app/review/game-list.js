// A collection's games, each with its progress or its tally.

import { capitalised, el, fill } from "../../parts/dom.js";
import { SIDES } from "../../parts/fen.js";
import { tallyParts } from "../../parts/seat.js";
import { known, progress, resultText } from "../widgets.js";

export class GameList {
  element = el("ol.list.games.card");
  #shown = []; // each row's entry, as JSON

  // Only rows that have changed are made again, so that a click or the focus on another is not lost.
  show(entries) {
    entries.forEach((entry, index) => {
      const row = this.element.children[index] ?? this.element.appendChild(el("li", {}, el("a")));
      if (this.#shown[index] === JSON.stringify(entry)) return;
      this.#shown[index] = JSON.stringify(entry);
      if (entry.game) row.firstChild.href = `#game/${entry.game}`;
      fill(row.firstChild, el("small.number", {}, `${entry.number}`), entry.game ? cells(entry) : fault(entry));
    });
  }
}

const fault = ({ line, cause }) => el("span.fault", {}, `This game cannot be read. Line ${line}: ${cause}.`);

function cells({ headers, plies, side: own, tallies, done, failure }) {
  const player = (side) => {
    const tag = capitalised(side);
    const name = el(side === own ? "b" : "span", {}, known(headers[tag]) || tag);
    const tally = el("span.tally", {}, tallyParts(tallies?.[side]));
    return el(`span.seat.${side}`, {}, el("span.who", {}, name, el("small", {}, known(headers[`${tag}Elo`]))), tally);
  };
  const state = failure
    ? el("small.fault", {}, failure)
    : done == null
      ? el("small", {}, "Waiting")
      : progress(done, plies);
  const facts = el("span.facts", {}, el("b", {}, resultText(headers.Result)), el("small", {}, known(headers.Date)));
  return [el("span.players", {}, SIDES.map(player)), !tallies && state, facts];
}
