"""Openings for when the user gives none: main lines, varied once they run out so that games do not repeat."""

import random

import chess

from lancehead.piece_values import PIECE_VALUES

VARIED_PLIES = 4
LINES = (
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6",  # Ruy Lopez
    "e4 e5 Nf3 Nc6 Bb5 Nf6 d3 Bc5 c3 O-O",  # Berlin
    "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6",  # Italian
    "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nxc6 bxc6 Bd3 d5",  # Scotch
    "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5 Bd3 Be7",  # Petroff
    "e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 Bb4 O-O O-O d3 d6",  # Four Knights
    "e4 e5 Nc3 Nf6 g3 d5 exd5 Nxd5 Bg2 Nxc3 bxc3 Bd6",  # Vienna
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",  # Najdorf
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7",  # Dragon
    "e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6 Nc3 Qc7",  # Taimanov
    "e4 c5 Nf3 Nc6 Bb5 g6 O-O Bg7 Re1 e5",  # Rossolimo
    "e4 c5 c3 Nf6 e5 Nd5 d4 cxd4 Nf3 e6 cxd4 d6",  # Alapin
    "e4 c5 Nc3 Nc6 g3 g6 Bg2 Bg7 d3 d6",  # Closed Sicilian
    "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3 Ne7",  # Winawer
    "e4 e6 d4 d5 Nd2 Nf6 e5 Nfd7 Bd3 c5 c3 Nc6",  # French Tarrasch
    "e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Bd7",  # French Advance
    "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6",  # Caro-Kann
    "e4 c6 d4 d5 e5 Bf5 Nf3 e6 Be2 Nd7",  # Caro-Kann Advance
    "e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6 Nf3 c6",  # Scandinavian
    "e4 d6 d4 Nf6 Nc3 g6 Nf3 Bg7 Be2 O-O",  # Pirc
    "e4 Nf6 e5 Nd5 d4 d6 Nf3 g6 Bc4 Nb6 Bb3 Bg7",  # Alekhine
    "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O",  # Queen's Gambit Declined
    "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7",  # Exchange
    "d4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5 O-O a6",  # Queen's Gambit Accepted
    "d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5 e3 e6 Bxc4 Bb4",  # Slav
    "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6 e3 Nbd7",  # Semi-Slav
    "d4 d5 Bf4 Nf6 e3 c5 c3 Nc6 Nd2 e6",  # London
    "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5",  # Nimzo-Indian
    "d4 Nf6 c4 e6 Nf3 b6 g3 Bb7 Bg2 Be7",  # Queen's Indian
    "d4 Nf6 c4 e6 g3 d5 Bg2 Be7 Nf3 O-O",  # Catalan
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5",  # King's Indian
    "d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7",  # Gruenfeld
    "d4 Nf6 c4 c5 d5 e6 Nc3 exd5 cxd5 d6 Nf3 g6",  # Benoni
    "d4 f5 g3 Nf6 Bg2 g6 Nf3 Bg7 O-O O-O c4 d6",  # Dutch
    "c4 e5 Nc3 Nf6 Nf3 Nc6 g3 d5 cxd5 Nxd5 Bg2 Nb6",  # English
    "c4 c5 Nc3 Nc6 g3 g6 Bg2 Bg7 Nf3 e6",  # Symmetrical English
    "Nf3 d5 c4 e6 g3 Nf6 Bg2 Be7 O-O O-O b3 c5",  # Reti
    "Nf3 d5 g3 Nf6 Bg2 c6 O-O Bg4 d3 Nbd7",  # King's Indian Attack
    "b3 e5 Bb2 Nc6 e3 Nf6 Bb5 Bd6",  # Larsen
    "f4 d5 Nf3 g6 e3 Bg7 Be2 Nf6 O-O O-O",  # Bird
)


def builtin_opening(pair: int, seed: int) -> chess.Board:
    lines = random.Random(seed).sample(LINES, len(LINES))
    board = chess.Board()
    for san in lines[pair % len(lines)].split():
        board.push_san(san)
    if pair >= len(lines):
        generator = random.Random(f"{seed} {pair}")
        for _ in range(VARIED_PLIES):
            moves = sorted(board.legal_moves, key=chess.Move.uci)
            generator.shuffle(moves)
            board.push(next((move for move in moves if _is_harmless(board, move)), moves[0]))
    return board


def _is_harmless(board: chess.Board, move: chess.Move) -> bool:
    """A quiet move that keeps the king at home and leaves nothing to be taken for free."""
    if board.is_capture(move) or board.piece_type_at(move.from_square) == chess.KING:
        return False
    after = board.copy(stack=False)
    after.push(move)
    return not after.is_check() and not any(_wins_material(after, reply) for reply in after.generate_legal_captures())


def _wins_material(board: chess.Board, capture: chess.Move) -> bool:
    victim, attacker = (
        board.piece_type_at(square) or chess.PAWN for square in (capture.to_square, capture.from_square)
    )
    return PIECE_VALUES[victim] > PIECE_VALUES[attacker] or not board.is_attacked_by(not board.turn, capture.to_square)
