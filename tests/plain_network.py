"""The network as the manual describes it, by python-chess and NumPy alone."""

import chess
import numpy as np

WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 99}


def layers_of(network):
    """The piece rows, the attack rows and the output weights."""
    attacks = np.frombuffer(network.attack_rows or bytes(4 * 768 * network.width), "i1")
    rows = (np.frombuffer(network.piece_rows, "<i2"), attacks)
    outputs = np.frombuffer(network.output_weights, "i1").reshape(8, 9, 2, -1).astype(np.int64)
    return *(each.reshape(-1, 6, 2, 64, network.width).astype(np.int64) for each in rows), outputs


def inputs_of(board, king_buckets):
    """For the side to move and then the other, the indexes of its piece rows and of its attack rows."""
    sides = []
    for view in (board, board.mirror()) if board.turn else (board.mirror(), board):
        if chess.square_file(view.king(chess.WHITE)) < 4:
            view = view.transform(chess.flip_horizontal)
        pieces, attacked = [], []
        for square, piece in view.piece_map().items():
            place = (piece.piece_type - 1, int(not piece.color), square)
            pieces.append((king_buckets[view.king(chess.WHITE)], *place))
            attackers = [WORTH[view.piece_type_at(each)] for each in view.attackers(not piece.color, square)]
            if attackers and piece.piece_type != chess.KING:
                by_cheaper = min(attackers) < WORTH[piece.piece_type]
                attacked.append((view.is_attacked_by(piece.color, square) + 2 * by_cheaper, *place))
        sides.append((pieces, attacked))
    return sides


def accumulators(layers, inputs):
    piece_rows, attack_rows, _ = layers
    return np.array(
        [sum(piece_rows[i] for i in pieces) + sum(attack_rows[i] for i in attacked) for pieces, attacked in inputs]
    )


def stage_of(inputs):
    return (len(inputs[0][0]) - 1) // 4


def lead_of(inputs):
    lead = sum(WORTH[kind + 1] * (-1 if is_enemy else 1) for _, kind, is_enemy, _ in inputs[0][0])
    return min(max(lead, -4), 4)


def weighted_sum(layers, inputs):
    return (np.clip(accumulators(layers, inputs), 0, 255) ** 2 * layers[2][stage_of(inputs), 4 + lead_of(inputs)]).sum()


def plain_scores(network, boards):
    layers, scores = layers_of(network), []
    for board in boards:
        inputs = inputs_of(board, network.king_buckets)
        total = weighted_sum(layers, inputs) + network.output_biases[stage_of(inputs)]
        scores.append(total * 400 // (255 * 255 * 64))
    return scores
