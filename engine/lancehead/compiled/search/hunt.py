"""In a won game what is left is to find the mate. Material is a poor guide to that, and the king's room a good one."""

from lancehead.compiled.board.attacks import KING_ATTACKS
from lancehead.compiled.board.bitboards import Bitboard
from lancehead.compiled.board.position import Position, king_square
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import inline
from lancehead.compiled.search.node import Node
from lancehead.compiled.search.params import Params
from lancehead.compiled.search.state import Frame, find_threats

_USUAL_FLIGHTS, _AMPLE_FLIGHTS = 2, 4


@inline
def is_hunting(params: Params, node: Node) -> bool:
    return node.alpha >= params.decided_score


@inline
def is_hunted(params: Params, node: Node) -> bool:
    return node.beta <= -params.decided_score


@inline
def is_decided(params: Params, node: Node) -> bool:
    return is_hunting(params, node) or is_hunted(params, node)


@inline
def is_in_mating_net(params: Params, node: Node, frame: Frame) -> bool:
    """A king with hardly a move may be mated, or in zugzwang, whatever the evaluation says."""
    if is_hunted(params, node):
        return _flights(frame) <= params.hunted_flights
    return node.depth >= params.mating_net_depth and _room(frame.position) != 0 and _flights(frame) == 0


@inline
def hunting_reduction(params: Params, child: Frame) -> int:
    """Follow the moves that close in on the king, not those that leave it free. A check denies it its own square."""
    freedom = min(_flights(child), _AMPLE_FLIGHTS) - (child.position.checkers != 0)
    return params.reduction_per_flight * (freedom - _USUAL_FLIGHTS)


@inline
def _flights(frame: Frame) -> int:
    return popcount(_room(frame.position) & ~find_threats(frame))


@inline
def _room(position: Position) -> Bitboard:
    return KING_ATTACKS[king_square(position, position.side)] & ~position.by_color[position.side]
