// The coach's verdict on a move: in words with its two lines, and as a drawing on the board.

import { arrowFor } from "./arrows.js";
import { capitalised, el } from "./dom.js";
import { moveName, squaresOf } from "./fen.js";
import { moveButton } from "./move-list.js";
import { sketchOf } from "./tree.js";

// `current` is the node on the board, which may be a move of one of the lines.
export function verdictParts(node, current, onClick) {
  const { mark, sentence, chances, better, is_after_move: isAfterMove } = node.verdict;
  const titles = { played: better && isAfterMove ? "Why" : "Then", better: "Better" };
  const line = (name) => {
    const moves = sketchOf(node, name).map((move, index) => {
      const each = moveButton(move, onClick, index === 0);
      if (move === current) each.setAttribute("aria-current", "true");
      return each;
    });
    const title = el("button.title", { onclick: () => onClick(sketchOf(node, name)[0]) }, titles[name]);
    return (
      moves.length && el(`p.line.${name}`, {}, title, el("span", {}, moves, el("small", {}, node.verdict[name].score)))
    );
  };
  const heading = el(
    "h3",
    {},
    el("button.move", { onclick: () => onClick(node), title: "Back to this move" }, moveName(node) + mark.symbol),
    el("span.tag", {}, capitalised(mark.name)),
    chances && el("small", { title: "Winning chances" }, `${chances[0]}% → ${chances[1]}%`),
  );
  return [heading, el("p.sentence", {}, sentence), line("played"), line("better")];
}

export const findingDrawing = ({ squares = [], arrows = [] }) => ({ squares: { noted: squares }, arrows });

export function verdictDrawing({ verdict, uci }) {
  const { mark, better } = verdict;
  const { squares, arrows } = findingDrawing(verdict);
  return {
    squares,
    arrows: better ? [arrowFor(better.moves[0], "green"), ...arrows] : arrows,
    labels: mark.symbol ? [{ square: squaresOf(uci)[1], text: mark.symbol, look: `badge.${mark.look}` }] : [],
  };
}
