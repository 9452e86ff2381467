// The engine's best lines, as it thinks. The search stops when the position changes or the tab is out of sight.

import { arrowFor } from "../../parts/arrows.js";
import { button } from "../../parts/buttons.js";
import { el, fill } from "../../parts/dom.js";
import { moveButton } from "../../parts/move-list.js";
import { stream, succession } from "../api.js";
import { resultText, toggle } from "../widgets.js";

export class EngineLines {
  #score = el("b.score");
  #status = el("small.status");
  #deeper = button("Go deeper", () => this.#run(true), { look: "link", hidden: true });
  #list = el("ol");
  #position = null;
  #lines = [];
  #nextSignal;

  constructor(table, onMoves, signal) {
    Object.assign(this, { table, onMoves });
    this.#nextSignal = succession(signal);
    this.switch = toggle("switch", "engine", "Engine", "The engine (E)", () => this.#run());
    const top = el("header", {}, this.#score, this.#status, this.#deeper, this.switch.element);
    this.element = el("section.engine", {}, top, this.#list);
    document.addEventListener("visibilitychange", () => this.#run(), { signal });
  }

  search(position) {
    this.#position = position;
    this.#run();
  }

  clear() {
    this.search(null);
  }

  showEnding({ result, reason }) {
    this.#score.textContent = resultText(result);
    this.#status.textContent = reason;
  }

  playBest() {
    if (this.#lines.length) this.onMoves(this.#lines[0].moves.slice(0, 1));
  }

  async #run(isEndless = false) {
    const signal = this.#nextSignal();
    this.#deeper.hidden = true;
    this.element.classList.remove("thinking");
    if (!isEndless) this.#show({ lines: [] });
    if (!this.#position || !this.switch.input.checked || document.hidden) return;
    this.element.classList.add("thinking");
    for await (const report of stream("position/lines", { ...this.#position, is_endless: isEndless }, signal)) {
      this.#show(report);
    }
    this.element.classList.remove("thinking");
    this.#deeper.hidden = isEndless;
  }

  #show({ lines, depth }) {
    this.#status.textContent = lines.length ? `Depth ${depth}` : "";
    this.#score.textContent = lines[0]?.score ?? "";
    if (JSON.stringify(lines) === JSON.stringify(this.#lines)) return; // a button that is replaced loses its click
    this.#lines = lines;
    fill(
      this.#list,
      lines.map((line) => this.#row(line)),
    );
    this.#point(lines[0]);
    if (lines.length) this.table.showChances(lines[0].chances);
  }

  #row(line) {
    const moves = line.moves.map((move, index) =>
      moveButton(move, () => this.onMoves(line.moves.slice(0, index + 1)), index === 0),
    );
    const hovering = { onpointerenter: () => this.#point(line), onpointerleave: () => this.#point(this.#lines[0]) };
    return el("li", hovering, el(`b.${line.chances < 50 ? "black" : "white"}`, {}, line.score), el("span", {}, moves));
  }

  #point(line) {
    this.table.board.draw("engine", { arrows: line ? [arrowFor(line.moves[0], "blue")] : [] });
  }
}
