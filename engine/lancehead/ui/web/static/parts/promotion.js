// Asks which piece a pawn becomes.

import { el } from "./dom.js";
import { squaresOf } from "./fen.js";

const PROMOTIONS = { q: "Queen", n: "Knight", r: "Rook", b: "Bishop" };

// Resolves to one of `moves`, which differ only in the new piece, or to null if the person backs out.
export function choosePromotion(board, moves) {
  const [file, rank] = squaresOf(moves[0].uci)[1];
  return new Promise((resolve) => {
    const finish = (move) => {
      veil.remove();
      resolve(move);
    };
    const moveTo = (letter) => moves.find((move) => move.uci.endsWith(letter));
    const choices = Object.entries(PROMOTIONS).map(([letter, name], index) => {
      const [color, row] = rank === "8" ? ["w", 8 - index] : ["b", 1 + index];
      return el(`button.${color}${letter}.${file}${row}`, {
        "aria-label": name,
        onclick: () => finish(moveTo(letter)),
      });
    });
    const onkeydown = (event) => {
      event.stopPropagation();
      if (event.key === "Escape" || event.key in PROMOTIONS) finish(moveTo(event.key) ?? null);
    };
    const onpointerdown = (event) => event.target === veil && finish(null);
    const veil = el(".promotion", { role: "dialog", "aria-label": "Promote to", onkeydown, onpointerdown }, choices);
    veil.classList.toggle("flipped", board.side === "black");
    board.element.after(veil);
    choices[0].focus({ preventScroll: true });
  });
}
