// A field for typing a move, as in Nf3, O-O, e8=N or g1f3.

import { el } from "./dom.js";

const bare = (text) => text.replace(/[\sx+#=!?-]/g, "").replaceAll("0", "O");

// Letter case counts only where it has to: bxc3 against Bxc3.
function matching(moves, text) {
  const like = (fold) =>
    moves.filter((move) => [move.san, move.uci].some((name) => fold(bare(name)) === fold(bare(text))));
  const exact = like((name) => name);
  return exact.length ? exact : like((name) => name.toLowerCase());
}

export function moveEntry(hand, onMove) {
  const input = el("input.entry", {
    placeholder: "Type a move",
    "aria-label": "Type a move",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: false,
    oninput: () => input.setCustomValidity(""),
    onkeydown: (event) => {
      if (event.key === "Escape") input.blur();
      if (event.key !== "Enter" || !input.value) return;
      const [move, rival] = matching(hand.moves, input.value);
      if (move && !rival) {
        input.value = "";
        return onMove(move);
      }
      input.setCustomValidity(rival ? `Type ${move.san} or ${rival.san}.` : `${input.value} cannot be played here.`);
      input.reportValidity();
    },
  });
  return input;
}
