// The analysis board. A game from Review opens on it too, with its graph and marks.

import { notePlace } from "../../parts/address.js";
import { el } from "../../parts/dom.js";
import { moveName } from "../../parts/fen.js";
import { Tree } from "../../parts/tree.js";
import { Viewer } from "../../parts/viewer.js";
import { get, pause, post, succession } from "../api.js";
import { toggle } from "../widgets.js";
import { Autosave } from "./autosave.js";
import { EngineLines } from "./engine-lines.js";
import { Heading } from "./heading.js";
import { Insight } from "./insight.js";
import { MoveTools } from "./move-tools.js";
import { openText } from "./opener.js";

const SETTLE_MILLISECONDS = 120; // a position that is only passed through is not searched
const PIXELS_A_MOVE = 50;

export async function analysePage([id = "new", place], signal) {
  return new AnalysePage(await get(`analyses/${id}`, signal), place, signal);
}

export async function gamePage([id, place], signal) {
  return new AnalysePage({ ...(await get(`games/${id}`, signal)), isGame: true }, place, signal);
}

class AnalysePage {
  #nextSignal;
  #rolled = 0;

  constructor(opened, place, signal) {
    Object.assign(this, { opened, place, signal, tree: new Tree(opened.tree) });
    this.#nextSignal = succession(signal);
    this.autosave = new Autosave(this.tree, opened, () => this.#notePlace());
    this.viewer = new Viewer({
      onGo: () => this.#examine(),
      onMove: (move) => this.#play([move]),
      idleCard: (node) => this.#idleCard(node),
    });
    const { table, card, graphSlot, moves, controls } = this.viewer;
    this.lines = new EngineLines(table, (moves) => this.#play(moves), signal);
    this.insight = new Insight(table.board, signal);
    this.coach = toggle("chip", "coach", "Coach", "Judge each move", () => {
      this.viewer.redraw();
      this.#examine();
    });
    this.tools = new MoveTools(this.viewer, (node) => this.#changed(node));
    this.heading = new Heading(this.viewer, opened, signal);
    const chips = el(".chips", {}, this.coach.element, this.insight.chips);
    table.panel.append(
      el(".pane.notes", {}, this.heading.element, card, chips, this.insight.element, graphSlot),
      el(".pane", {}, this.lines.element, moves.element, this.tools.element, controls),
    );
    table.element.classList.add("analysis");
    table.turnTo(opened.side ?? "white");
    table.showChances(50);
    this.element = table.element;
  }

  // None until there is a position to act on.
  get keys() {
    if (!this.viewer.node) return {};
    return {
      ...this.viewer.keys,
      ArrowUp: () => this.#switchLine(-1),
      ArrowDown: () => this.#switchLine(1),
      " ": () => this.lines.playBest(),
      Enter: () => this.viewer.table.entry.focus(),
      e: () => this.lines.switch.input.click(),
      t: () => this.insight.threat.input.click(),
    };
  }

  async start() {
    const onPaste = (event) => event.target.closest("input, textarea") || openText(event.clipboardData.getData("text"));
    addEventListener("paste", onPaste, { signal: this.signal });
    this.viewer.table.board.element.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    this.viewer.load(this.tree);
    await this.heading.loadReview();
    this.viewer.go(this.tree.nodeAt(this.place));
  }

  // The wheel steps through the moves, unless the page has to scroll. A touchpad sends many small turns.
  #roll(event) {
    if (event.ctrlKey || document.documentElement.scrollHeight > innerHeight) return;
    event.preventDefault();
    if (Math.abs((this.#rolled += event.deltaY)) < PIXELS_A_MOVE) return;
    this.keys[this.#rolled > 0 ? "ArrowRight" : "ArrowLeft"]?.();
    this.#rolled = 0;
  }

  #switchLine(step) {
    const siblings = this.viewer.node.parent?.children ?? [];
    this.viewer.go(siblings[siblings.indexOf(this.viewer.node) + step]);
  }

  #play(moves) {
    const size = this.tree.nodes.length;
    const node = this.tree.add(this.viewer.node, moves);
    if (this.tree.nodes.length === size) this.viewer.go(node);
    else this.#changed(node);
  }

  #changed(node) {
    this.viewer.go(node);
    this.viewer.redraw();
    this.tools.update();
    this.#notePlace();
    this.autosave.save();
  }

  #notePlace() {
    const page = this.opened.isGame ? `game/${this.opened.game}` : `analyse/${this.autosave.id ?? "new"}`;
    if (!this.signal.aborted) notePlace(`#${page}/${this.tree.placeOf(this.viewer.node)}`);
  }

  async #examine() {
    const { node, table } = this.viewer;
    const position = this.tree.positionOf(node);
    const signal = this.#nextSignal();
    this.#notePlace();
    this.tools.update();
    this.lines.clear();
    this.insight.clear();
    const { legal, ending, opening } = await post("position/moves", position, signal);
    table.hand.allow(legal);
    this.heading.showOpening(opening);
    if (ending) table.showChances(ending.chances);
    if (ending && !legal.length) this.lines.showEnding(ending);
    await pause(SETTLE_MILLISECONDS, signal);
    if (legal.length) this.lines.search(position);
    await this.#judge(node, position, signal);
    this.insight.show(position);
  }

  async #judge(node, position, signal) {
    if (node.verdict || !this.#isToJudge(node)) return;
    node.verdict = await post("position/verdict", position, signal);
    this.viewer.redraw();
  }

  #isToJudge(node) {
    return this.coach.input.checked && node.parent && !node.sketch && node.uci !== "0000";
  }

  #idleCard(node) {
    const heading = node.parent && el("h3", {}, moveName(node));
    if (this.#isToJudge(node)) return [heading, el("p.quiet.waiting", {}, "The coach is looking")];
    if (node.parent) return heading;
    const [title, text] = node.children.length
      ? ["The start", "Step through the moves with the arrow keys, or try your own on the board."]
      : ["Make a move", "The coach will say what it does, and what it allows. You can also paste a FEN or a game."];
    return [el("h3", {}, title), el("p.quiet", {}, text)];
  }
}
