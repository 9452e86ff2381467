"""The network's score."""

from lancehead.compiled.board.pieces import other
from lancehead.compiled.board.position import Position
from lancehead.compiled.evaluation.endgames import known_ending_scale
from lancehead.compiled.evaluation.scores import FULL_SCALE
from lancehead.compiled.intrinsics import CACHE_LINE, prefetch, starting_at
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.network.accumulators import Accumulators, accumulate
from lancehead.compiled.network.layers import OUTPUT_SCALE, ROW_SCALE, SCORE_UNIT, Network, output_for, stage_for
from lancehead.compiled.vectors import clipped_square_dot


@inline
def evaluate_by_network(network: Network, accumulators: Accumulators, position: Position, ply: int) -> int:
    """The network is unsure of fortresses and of too little force, so the known endings still apply."""
    score = network_score(network, accumulators, position, ply)
    return score * known_ending_scale(position, position.side if score >= 0 else other(position.side)) // FULL_SCALE


@entry
def network_score(network: Network, accumulators: Accumulators, position: Position, ply: int) -> int:
    """For the side to move."""
    width = network.width
    weights = starting_at(network.output_weights, 2 * output_for(position) * width)
    for start in range(0, 2 * width, CACHE_LINE):  # they arrive while the accumulators are made
        prefetch(starting_at(weights, start))
    sums = accumulate(network, accumulators, position, ply).sums
    ours, theirs = sums[position.side], sums[other(position.side)]
    total = clipped_square_dot(ours, ROW_SCALE, weights, width)
    total += clipped_square_dot(theirs, ROW_SCALE, starting_at(weights, width), width)
    return (total + network.output_biases[stage_for(position)]) * SCORE_UNIT // (ROW_SCALE * ROW_SCALE * OUTPUT_SCALE)
