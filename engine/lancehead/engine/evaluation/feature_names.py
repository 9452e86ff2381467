"""What a chess player would call each feature. Features that share a name are added up in an explanation."""

import itertools
from collections.abc import Iterator
from functools import cache

import chess

from lancehead.compiled.evaluation.registry import Feature

_PLACEMENT, _MOBILITY = "{piece} placement", "{piece} mobility"
_NAMES = {
    _PLACEMENT: ("square", "near_own_king", "near_enemy_king"),
    _MOBILITY: ("mobility",),
    "doubled pawns": ("doubled",),
    "isolated pawns": ("isolated",),
    "backward pawns": ("backward",),
    "connected pawns": ("supported", "phalanx"),
    "passed pawns": ("passed", "passed_connected", "passed_beside", "passed_against", "pawn_race"),
    "potential passed pawns": ("candidate",),
    "kings near passed pawns": ("passed_own_king", "passed_enemy_king", "passed_outruns_king"),
    "passed pawns' freedom to advance": ("passed_advance", "passed_clear_path"),
    "rook behind a passed pawn": ("passed_rook_behind",),
    "{piece} outposts": ("outpost", "outpost_in_reach"),
    "{piece} sheltered by a pawn": ("behind_pawn",),
    "pawns in the bishops' way": ("bishop_own_pawns", "bishop_stuck_pawns"),
    "files for the rooks": ("rook_file",),
    "pawn shield": ("shelter",),
    "pawn storm": ("storm",),
    "open lines to the king": ("open_lines",),
    "escape squares for the king": ("king_escapes",),
    "pressure on the king": ("pressure",),
    "weak squares near the king": ("weak_zone_squares",),
    "{piece} checks": ("safe_check",),
    "control of the king's flank": ("flank_attacks", "flank_defences"),
    "attacks on {piece}s": ("threat",),
    "attacks by queen or king": ("royal_threat",),
    "pieces under attack": ("men_attacked",),
    "undefended pieces": ("hanging",),
    "threats by pawn pushes": ("pawn_push_threat",),
    "chances to harass the queen": ("queen_harassed",),
    "pins": ("pinned",),
    "discovered attacks": ("discovery",),
    "having the move": ("tempo", "kings_facing"),
    "enough force to mate": ("mating_force",),
    "king driven to the edge": ("mating_edge",),
    "king driven to the right corner": ("mating_corner",),
    "kings close together": ("mating_approach",),
}
_BY_FEATURE = {feature: name for name, features in _NAMES.items() for feature in features}


def readable_names(feature: Feature) -> Iterator[str]:
    """One for each of the feature's weights. A feature that is not listed here goes by its own name."""
    name = _BY_FEATURE.get(feature.name, feature.name.replace("_", " "))
    for labels in itertools.product(*(axis.labels for axis in feature.axes)):
        piece = next((label for label in labels if label in chess.PIECE_NAMES), "piece")
        yield _for_piece(name, piece)


def placement_name(piece_type: chess.PieceType) -> str:
    return _for_piece(_PLACEMENT, chess.piece_name(piece_type))


@cache
def measured_piece(name: str) -> chess.PieceType | None:
    """The kind of piece, if this is something that each one of that kind has."""
    for piece_type in chess.PIECE_TYPES:
        if name in (_for_piece(measure, chess.piece_name(piece_type)) for measure in (_PLACEMENT, _MOBILITY)):
            return piece_type
    return None


def _for_piece(name: str, piece: str) -> str:
    return name.format(piece=piece).capitalize()
