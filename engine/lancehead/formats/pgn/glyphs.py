"""Annotation symbols, and the numbers (NAGs) that the PGN standard and ChessBase give them."""

import chess

_SYMBOLS = {
    1: "!", 2: "?", 3: "!! ‼", 4: "?? ⁇", 5: "!? ⁉", 6: "?! ⁈", 7: "□ ◻", 10: "=", 13: "∞ ~",
    14: "+= +/= ⩲", 15: "=+ =/+ ⩱", 16: "+/- ±", 17: "-/+ ∓", 18: "+- +--", 19: "-+ --+",
    22: "⨀ ⊙ ʘ", 26: "○", 32: "⟳ ↻", 36: "↑", 40: "→", 44: "=/∞ =∞ ∞/= ⯹ ©", 132: "⇆ ⇄", 138: "⨁ ⊕",
    140: "∆ Δ △", 141: "∇ ▽", 142: "⌓ ≥ >=", 143: "≤ <=", 145: "RR", 146: "N TN",
    239: "⇔ ⟺", 240: "⇗", 241: "⊞", 242: "⟫ ≫", 243: "⟪ ≪", 244: "✕", 245: "⊥",
}  # fmt: skip
GLYPHS = {symbol: number for number, symbols in _SYMBOLS.items() for symbol in symbols.split()}
BEFORE_THE_MOVE = range(140, 146)  # such as "with the idea" and "better is"

# These numbers speak of White, and the next of Black. A symbol speaks of the mover, or for zugzwang of the opponent.
_OF_THE_MOVER = (26, 32, 36, 40, 132, 138)
_ZUGZWANG = 22


def glyph_number(text: str, mover: chess.Color) -> int:
    """The number of a symbol, or of `$14`, that follows a move."""
    if (number := GLYPHS.get(text)) is None:
        return int(text[1:])
    is_of_black = number == _ZUGZWANG if mover == chess.WHITE else number in _OF_THE_MOVER
    return number + is_of_black
