"""Seeded random games, for property tests."""

import random

import chess


def random_boards(seed, games, plies=160, chess960=False):
    """Yield each position of some random games. Castling and en passant are favoured, being where bugs hide."""
    rng = random.Random(seed)
    for _ in range(games):
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
        while len(board.move_stack) < plies and (moves := list(board.legal_moves)):
            yield board.copy()
            weights = [20 if board.is_castling(move) or board.is_en_passant(move) else 1 for move in moves]
            board.push(rng.choices(moves, weights)[0])


def sample_boards(seed, count):
    """Unrelated positions from all stages of the game, without their history."""
    boards = list(random_boards(seed, max(4, count // 8), plies=200))
    return [board.copy(stack=False) for board in random.Random(seed).sample(boards, count)]
