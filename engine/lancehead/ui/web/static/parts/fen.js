// Reads what a FEN spells out. The rules of chess are the server's: every move arrives with the FEN after it.

export const FILES = "abcdefgh";
export const SIDES = ["white", "black"];
export const opposite = (side) => (side === "white" ? "black" : "white");
export const turnOf = (fen) => (fen.split(" ")[1] === "w" ? "white" : "black");
export const squaresOf = (uci) => (uci && uci !== "0000" ? [uci.slice(0, 2), uci.slice(2, 4)] : []);

// The file and the rank, from 0.
export const coordinatesOf = (square) => [FILES.indexOf(square[0]), square[1] - 1];

// A map from squares to pieces, as in "e1" to "wk".
export function piecesOf(fen) {
  const letters = [
    ...fen
      .split(" ")[0]
      .replace(/\d/g, (gap) => "-".repeat(gap))
      .replace(/[/~]/g, ""),
  ];
  const pieces = new Map();
  letters.forEach((letter, index) => {
    const square = FILES[index % 8] + (8 - (index >> 3));
    if (letter !== "-") pieces.set(square, (letter < "a" ? "w" : "b") + letter.toLowerCase());
  });
  return pieces;
}

// The first field of a FEN, from such a map.
export function placementOf(pieces) {
  const letterOf = ([color, kind] = "b-") => (color === "w" ? kind.toUpperCase() : kind);
  const ranks = [..."87654321"].map((rank) => [...FILES].map((file) => letterOf(pieces.get(file + rank))).join(""));
  return ranks.join("/").replace(/-+/g, (gap) => gap.length);
}

// The number of the move that led to `fen`, as in "12." or "12...".
export function numberBefore(fen) {
  const number = Number(fen.split(" ")[5]);
  return turnOf(fen) === "black" ? `${number}.` : `${number - 1}...`;
}

export const moveName = (move) => numberBefore(move.fen) + move.san;
