// Steps through a tree on a table, with its moves, the coach's verdicts and a review's graph.

import { iconButton } from "./buttons.js";
import { el, fill } from "./dom.js";
import { SIDES, moveName, turnOf } from "./fen.js";
import { Graph } from "./graph.js";
import { MoveList } from "./move-list.js";
import { Table } from "./table.js";
import { lineFrom, pathTo, sketchOf } from "./tree.js";
import { verdictDrawing, verdictParts } from "./verdict.js";

export class Viewer {
  tree = null;
  node = null;
  card = el("section.verdict", { "aria-live": "polite" });
  graphSlot = el(".graph");
  moves = new MoveList((node) => this.go(node));
  #graph = null;
  #markButton = iconButton("mark", "Next marked move (N)", () => this.#nextMark());
  #onGo;
  #idleCard;

  // `idleCard` gives the card's content for a node that has no verdict.
  constructor({ onGo, onMove, idleCard = plainCard }) {
    this.#onGo = onGo;
    this.#idleCard = idleCard;
    this.table = new Table(onMove);
    this.keys = {
      ArrowLeft: () => this.go(this.node.sketch?.nodes[0] === this.node ? this.owner : this.node.parent),
      ArrowRight: () => this.go(this.node.children[0]),
      Home: () => this.go(this.tree.root),
      End: () => this.go(lineFrom(this.node).at(-1)),
      Escape: () => this.go(this.owner),
      b: () => this.go(sketchOf(this.owner, "better")[0]),
      w: () => this.go(sketchOf(this.owner, "played")[0]),
      n: () => this.#nextMark(),
      f: () => this.table.flip(),
    };
    this.controls = el(
      ".controls",
      {},
      iconButton("first", "Go to the start", this.keys.Home),
      iconButton("back", "Previous move", this.keys.ArrowLeft),
      iconButton("forward", "Next move", this.keys.ArrowRight),
      iconButton("last", "Go to the end", this.keys.End),
      this.#markButton,
      iconButton("flip", "Flip the board (F)", this.keys.f),
    );
    this.#markButton.hidden = true;
    this.table.panel.append(this.card, this.moves.element, this.graphSlot, this.controls);
  }

  // The node in the tree that is being talked about, while the board may be some way into one of its lines.
  get owner() {
    return this.node.sketch?.owner ?? this.node;
  }

  load(tree) {
    this.tree = tree;
    this.table.showPlayers(tree.headers);
    this.moves.show(tree);
  }

  // Hangs a review's scores and verdicts on the moves of the game.
  addReview({ moves: [start, ...moves], tallies }) {
    const nodes = [Object.assign(this.tree.root, start)];
    for (const { uci, ...facts } of moves) {
      const node = nodes.at(-1).children.find((child) => child.uci === uci);
      if (!node) break;
      nodes.push(Object.assign(node, facts, { isReviewed: true }));
    }
    for (const side of SIDES) this.table.seats[side].showTally(tallies[side]);
    this.#markButton.hidden = false;
    if (nodes.length > 1) this.#graph = new Graph(nodes, (node) => this.go(node));
    fill(this.graphSlot, this.#graph?.element);
    this.redraw();
  }

  go(node) {
    if (!node || node === this.node) return;
    this.node = node;
    this.table.show(node);
    this.table.element.classList.toggle("sketching", Boolean(node.sketch));
    this.#showClocks();
    this.#annotate();
    this.#onGo(node);
  }

  // After a change to the tree, or a new verdict.
  redraw() {
    this.moves.show(this.tree);
    if (this.node) this.#annotate();
  }

  #annotate() {
    const { node, owner } = this;
    const chances = node.chances ?? owner.verdict?.[node.sketch?.name ?? "played"]?.chances;
    if (chances != null) this.table.showChances(chances);
    this.table.board.draw("verdict", node.verdict ? verdictDrawing(node) : {});
    this.card.className = `verdict ${owner.verdict?.mark.look ?? ""}`;
    fill(this.card, owner.verdict ? verdictParts(owner, node, (each) => this.go(each)) : this.#idleCard(node));
    this.moves.point(owner);
    this.#graph?.point(node);
  }

  #showClocks() {
    const path = pathTo(this.owner);
    for (const side of SIDES) {
      this.table.seats[side].showClock(path.findLast((move) => turnOf(move.fen) !== side)?.clock);
    }
  }

  #nextMark() {
    const isMarked = (node) => node.verdict?.mark.symbol;
    this.go(lineFrom(this.owner).slice(1).find(isMarked) ?? lineFrom(this.tree.root).find(isMarked));
  }
}

function plainCard(node) {
  return el("h3", {}, node.parent ? moveName(node) : "The start", el("small", {}, node.score));
}
