// Sets up a position by hand. The server says whether it can be played, and drops castling rights that cannot hold.

import { Board } from "../../parts/board.js";
import { button } from "../../parts/buttons.js";
import { capitalised, el } from "../../parts/dom.js";
import { SIDES, placementOf, piecesOf, turnOf } from "../../parts/fen.js";
import { dialog } from "../messages.js";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const KINDS = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

// `open` is given the FEN, and rejects if it is impossible.
export function showEditor(fen, open) {
  const board = new Board();
  const fault = el("p.fault", { role: "alert" });
  let pieces = null;
  const setUp = (placement) => {
    pieces = piecesOf(placement);
    board.show({ fen: placement });
  };
  board.element.onclick = (event) => {
    const square = board.squareAt(event);
    const piece = form.elements.piece.value;
    if (pieces.get(square) === piece) pieces.delete(square);
    else pieces.set(square, piece);
    setUp(placementOf(pieces));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = new FormData(form);
    const rest = `${fields.get("turn")} ${fields.getAll("right").join("") || "-"} - 0 1`;
    open(`${placementOf(pieces)} ${rest}`).catch((error) => (fault.textContent = error.message));
  };
  const form = el(
    "form.editor",
    { onsubmit },
    el(".frame", {}, board.element),
    el(".options", {}, palette(), turnChoice(fen), castlingChoice(fen)),
    el(
      ".choices",
      {},
      fault,
      button("Clear", () => setUp("8/8/8/8/8/8/8/8")),
      button("Starting position", () => setUp(START)),
      el("button.primary", {}, "Analyse"),
    ),
  );
  setUp(fen);
  dialog("Set up a position", form).classList.add("wide");
}

function palette() {
  const option = (side, [kind, name]) => {
    const value = side[0] + kind;
    const input = el("input", { type: "radio", name: "piece", value, checked: value === "wk" });
    input.ariaLabel = `${side} ${name}`;
    return el("label", {}, input, el(`i.${value}`));
  };
  const rows = SIDES.map((side) =>
    el(
      ".segments",
      {},
      Object.entries(KINDS).map((kind) => option(side, kind)),
    ),
  );
  return [rows, el("small", {}, "Click a square to put this piece there, and again to take it off.")];
}

function turnChoice(fen) {
  const input = (side) => el("input", { type: "radio", name: "turn", value: side[0], checked: side === turnOf(fen) });
  return el(
    ".segments",
    {},
    SIDES.map((side) => el("label", {}, input(side), `${capitalised(side)} to move`)),
  );
}

function castlingChoice(fen) {
  const input = (value) =>
    el("input", { type: "checkbox", name: "right", value, checked: fen.split(" ")[2].includes(value) });
  return el(
    ".rights",
    {},
    Object.entries(RIGHTS).map(([value, name]) => el("label", {}, input(value), name)),
  );
}
