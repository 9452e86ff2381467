// The moves of a tree: the main line in two columns, with comments and variations between its rows.

import { el, fill } from "./dom.js";
import { numberBefore, turnOf } from "./fen.js";
import { lineFrom } from "./tree.js";

const isWhites = (move) => turnOf(move.fen) === "black";

// A move in running text. Black's has a number only where a line begins or resumes.
export function moveButton(move, onClick, hasNumber = false) {
  const number = hasNumber || isWhites(move) ? numberBefore(move.fen) : "";
  return el("button.move", { tabIndex: -1, onclick: () => onClick(move) }, number + move.san);
}

export class MoveList {
  element = el(".moves", { "aria-label": "Moves", role: "group" });
  #buttons = new WeakMap();
  #onClick;

  constructor(onClick) {
    this.#onClick = onClick;
    new ResizeObserver(() => this.#centre()).observe(this.element);
  }

  show(tree) {
    const cells = [tree.root.comment && el(".aside", {}, commentOf(tree.root))];
    let isRowOpen = false;
    for (const node of lineFrom(tree.root).slice(1)) {
      if (!isRowOpen) cells.push(el("span.number", {}, `${parseInt(numberBefore(node.fen))}`));
      if (!isRowOpen && !isWhites(node)) cells.push(el("span.gap", {}, "…"));
      cells.push(this.#marked(node, el("button.move", { tabIndex: -1, onclick: () => this.#onClick(node) }, node.san)));
      const aside = [commentOf(node), ...this.#variationsTo(node)].filter(Boolean);
      if (aside.length) cells.push(el(".aside", {}, aside));
      isRowOpen = isWhites(node) && !aside.length;
    }
    const result = tree.headers.Result?.replace("*", "").replaceAll("1/2", "½");
    fill(this.element, cells, result && el("p.result", {}, result));
  }

  point(node) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#buttons.get(node)?.setAttribute("aria-current", "true");
    this.#centre();
  }

  // Only the list scrolls, never the page: on a phone the board must stay where it is.
  #centre() {
    const current = this.element.querySelector("[aria-current]");
    this.element.scrollTop = current ? current.offsetTop - (this.element.clientHeight - current.offsetHeight) / 2 : 0;
  }

  #variationsTo(node) {
    const others = node.parent.children[0] === node ? node.parent.children.slice(1) : [];
    return others.map((first) => el(".variation", {}, this.#line(first)));
  }

  #line(first) {
    let hasNumber = true;
    return lineFrom(first).map((node) => {
      const move = this.#marked(node, moveButton(node, this.#onClick, hasNumber));
      const aside = [commentOf(node), ...this.#variationsTo(node)].filter(Boolean);
      hasNumber = aside.length > 0;
      return [node.preface && el("span.comment", {}, node.preface), move, aside];
    });
  }

  #marked(node, move) {
    const mark = node.verdict?.mark;
    move.append(mark?.symbol || node.glyphs || "");
    if (mark?.symbol) move.classList.add("marked", mark.look);
    this.#buttons.set(node, move);
    return move;
  }
}

const commentOf = (node) => node.comment && el("span.comment", {}, node.comment);
