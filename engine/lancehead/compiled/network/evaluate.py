"""The network's score."""

from lancehead.compiled.board.pieces import other
from lancehead.compiled.board.position import Position
from lancehead.compiled.evaluation.endgames import known_ending_scale
from lancehead.compiled.evaluation.scores import FULL_SCALE
from lancehead.compiled.intrinsics import starting_at
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.network.accumulators import Accumulators, accumulate
from lancehead.compiled.network.layers import ONE, OUTPUT_ONE, SCORE_UNIT, Network, output_for
from lancehead.compiled.vectors import clipped_square_dot


@inline
def evaluate_by_network(network: Network, accumulators: Accumulators, position: Position) -> int:
    """The network is unsure of fortresses and of too little force, so the known endings still apply."""
    score = network_score(network, accumulators, position)
    return score * known_ending_scale(position, position.side if score >= 0 else other(position.side)) // FULL_SCALE


@entry
def network_score(network: Network, accumulators: Accumulators, position: Position) -> int:
    """For the side to move."""
    width, output = network.width, output_for(position)
    ours = accumulate(network, accumulators, position, position.side)
    theirs = accumulate(network, accumulators, position, other(position.side))
    weights = starting_at(network.output_weights, 2 * output * width)
    total = clipped_square_dot(ours, ONE, weights, width)
    total += clipped_square_dot(theirs, ONE, starting_at(weights, width), width)
    return (total + network.output_biases[output]) * SCORE_UNIT // (ONE * ONE * OUTPUT_ONE)
