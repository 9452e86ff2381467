// Arrows, in a space where a square is one unit wide and a1's centre is the origin.

import { svg } from "./dom.js";
import { coordinatesOf } from "./fen.js";

const SHAFT = 0.085;
const HEAD = 0.24;
const HEAD_LENGTH = 0.38;
const TAIL_GAP = 0.28;
const TIP_GAP = 0.08;

export const arrowLayer = () => svg("svg", { class: "arrows", viewBox: "-.5 -7.5 8 8", "aria-hidden": true });

// An arrow from a square to itself is a ring.
export function arrowShape({ from, to, color }) {
  const [[file, rank], [toFile, toRank]] = [from, to].map(coordinatesOf);
  if (from === to) return svg("circle", { class: color, cx: file, cy: -rank, r: 0.45 });
  const tip = Math.hypot(toFile - file, toRank - rank) - TIP_GAP;
  const neck = tip - HEAD_LENGTH;
  const degrees = (Math.atan2(rank - toRank, toFile - file) * 180) / Math.PI;
  return svg("path", {
    class: color,
    d: `M${TAIL_GAP} ${-SHAFT}H${neck}V${-HEAD}L${tip} 0L${neck} ${HEAD}V${SHAFT}H${TAIL_GAP}z`,
    transform: `translate(${file} ${-rank}) rotate(${degrees})`,
    "data-move": from + to,
  });
}

export const arrowFor = (move, color) => ({ from: move.uci.slice(0, 2), to: move.uci.slice(2, 4), color });
