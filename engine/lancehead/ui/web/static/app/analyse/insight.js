// What can be shown of a position on request: the threat, each piece's worth, and the evaluation's groups.

import { el, fill } from "../../parts/dom.js";
import { findingDrawing } from "../../parts/verdict.js";
import { post, succession } from "../api.js";
import { toggle } from "../widgets.js";

const LEAST_SCALE = 100; // centipawns that fill a bar, unless a group has more

const inPawns = (centipawns) => (centipawns > 0 ? "+" : "") + (centipawns / 100).toFixed(2);

export class Insight {
  #threat = el("p.threat");
  #groups = el(".groups");
  #position = null;
  #nextSignal;
  element = el("section.insight", {}, this.#threat, this.#groups);

  constructor(board, signal) {
    const chip = (...words) => toggle("chip", ...words, () => this.show(this.#position));
    this.board = board;
    this.#nextSignal = succession(signal);
    this.threat = chip("threat", "Threat", "What the side to move must look out for (T)");
    this.worth = chip("worth", "Piece worth", "What each side would lose without each piece, in pawns");
    this.groups = chip("groups", "Evaluation", "What the evaluation is made of");
    this.chips = [this.threat, this.worth, this.groups].map((each) => each.element);
  }

  clear() {
    this.show(null);
  }

  // The old words stay, dimmed, until the new ones come, so that the panel does not jump.
  async show(position) {
    const signal = this.#nextSignal();
    const [threat, worth, groups] = [this.threat, this.worth, this.groups].map((each) => each.input.checked);
    this.#position = position;
    this.#threat.hidden = !threat;
    this.#groups.hidden = !groups;
    this.element.classList.add("stale");
    for (const layer of ["threat", "worth"]) this.board.draw(layer);
    if (!position) return;
    const evaluation = (worth || groups) && (await post("position/evaluation", position, signal));
    if (worth) this.#showWorths(evaluation.worths);
    if (groups) this.#showGroups(evaluation);
    if (threat) this.#showThreat(await post("position/threat", position, signal));
    this.element.classList.remove("stale");
  }

  #showThreat(finding) {
    this.#threat.textContent = finding?.sentence ?? "The coach sees no threat.";
    if (finding) this.board.draw("threat", findingDrawing(finding));
  }

  #showWorths(worths) {
    const label = ([square, worth]) => ({ square, text: (worth / 100).toFixed(1), look: "worth" });
    this.board.draw("worth", { labels: Object.entries(worths).map(label) });
  }

  #showGroups({ groups, score }) {
    const shown = groups.filter((group) => group.net).sort((one, other) => Math.abs(other.net) - Math.abs(one.net));
    const scale = Math.max(LEAST_SCALE, ...shown.map((group) => Math.abs(group.net)));
    const row = ({ name, net, features }) => {
      const bar = el(`i.${net > 0 ? "white" : "black"}`);
      bar.style.width = `${(50 * Math.abs(net)) / scale}%`;
      const parts = Object.entries(features).filter(([, part]) => part);
      const summary = el("summary", {}, el("span", {}, name), el("span.bar", {}, bar), el("b", {}, inPawns(net)));
      return el(
        "details",
        {},
        summary,
        parts.map(([feature, part]) => el("p", {}, feature, el("span", {}, inPawns(part)))),
      );
    };
    fill(this.#groups, el("p.total", {}, "For White, before any search", el("b", {}, score)), shown.map(row));
  }
}
