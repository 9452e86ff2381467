// White's winning chances through a reviewed game, with a dot for each mark and the time that each side had left.

import { el, svg } from "./dom.js";
import { SIDES, moveName, turnOf } from "./fen.js";

export class Graph {
  #nodes;
  #cursor = el(".cursor");

  // `nodes` are the start and every move of the game.
  constructor(nodes, onClick) {
    this.#nodes = nodes;
    const plies = nodes.length - 1;
    const curve = nodes.map((node, ply) => `${ply},${100 - node.chances}`);
    const picture = svg(
      "svg",
      {
        viewBox: `0 0 ${plies} 100`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": "White's winning chances",
      },
      svg("polygon", { points: `0,100 ${curve.join(" ")} ${plies},100` }),
      svg("path", { d: `M0 50H${plies}` }),
    );
    const dots = nodes.map((node, ply) => node.verdict?.mark.symbol && dot(node, ply / plies, onClick));
    const scrub = (event) => {
      const box = picture.getBoundingClientRect();
      const node = nodes[Math.round(((event.clientX - box.left) / box.width) * plies)];
      if (event.buttons === 1 && node && !event.target.matches("button")) onClick(node);
    };
    const chart = el(".chart", { title: "White's winning chances" }, picture, dots);
    this.element = el("div", { onpointerdown: scrub, onpointermove: scrub }, chart, clockChart(nodes), this.#cursor);
  }

  // The cursor stays where a variation left the game.
  point(node) {
    while (!this.#nodes.includes(node)) node = node.sketch?.owner ?? node.parent;
    this.#cursor.style.left = `${(100 * this.#nodes.indexOf(node)) / (this.#nodes.length - 1)}%`;
  }
}

function dot(node, share, onClick) {
  const { look, symbol } = node.verdict.mark;
  const element = el(`button.${look}`, { title: moveName(node) + symbol, tabIndex: -1, onclick: () => onClick(node) });
  Object.assign(element.style, { left: `${100 * share}%`, bottom: `${node.chances}%` });
  return element;
}

function clockChart(nodes) {
  const most = Math.max(...nodes.map((node) => node.clock ?? 0));
  const curve = (side) => {
    const isReading = (node) => node.clock != null && turnOf(node.fen) !== side;
    const points = nodes.map((node, ply) => (isReading(node) ? `${ply},${100 - (100 * node.clock) / most}` : ""));
    return svg("polyline", { class: side, points: points.join(" ") });
  };
  const frame = { viewBox: `0 0 ${nodes.length - 1} 100`, preserveAspectRatio: "none" };
  return most > 0 && el(".clocks", { title: "Time left; Black's line is dashed" }, svg("svg", frame, SIDES.map(curve)));
}
