// A puzzle in the report. There may be thousands, so each gets a real board only as it comes into view.

import { Attempt } from "../parts/attempt.js";
import { Board } from "../parts/board.js";
import { turnOf } from "../parts/fen.js";
import { Hand } from "../parts/hand.js";
import { moveEntry } from "../parts/move-entry.js";

const puzzleWatcher = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => begin(entry.target)),
  { rootMargin: "100%" },
);

export const setUpPuzzle = (figure) => puzzleWatcher.observe(figure);

function begin(figure) {
  puzzleWatcher.unobserve(figure);
  const exercise = JSON.parse(figure.querySelector("script").textContent);
  const output = figure.querySelector("output");
  const say = (look, text) => Object.assign(output, { className: look, value: text });
  const onMove = (move) => {
    if (!attempt.accepts(move)) return say("blunder", `Not ${move.san}. Try again.`);
    attempt.play(move);
    say("good", attempt.isSolved ? "Solved." : "Yes. And now?");
    if (attempt.isSolved) figure.querySelector("details").open = true;
  };
  const board = new Board();
  const hand = new Hand(board, onMove);
  const show = (position) => {
    hand.allow([]);
    board.show(position);
  };
  board.side = turnOf(exercise.position.fen);
  figure.querySelector(".frame").replaceChildren(board.element, moveEntry(hand, onMove));
  const attempt = new Attempt(exercise, { hand, show });
}
