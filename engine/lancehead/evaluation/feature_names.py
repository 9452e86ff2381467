"""What a chess player would call each feature. Features that share a name are added up in an explanation."""

import itertools
from collections.abc import Iterator

import chess

from lancehead.compiled.evaluation.registry import Feature

_NAMES = {
    "{piece}s": ("material", "value_by_enemy_pawns"),
    "pawns": ("pawn_count",),
    "{piece} pair": ("pair",),
    "piece imbalance": ("piece_lead",),
    "{piece} placement": ("square", "near_own_king", "near_enemy_king"),
    "{piece} mobility": ("mobility",),
    "doubled pawns": ("doubled",),
    "isolated pawns": ("isolated",),
    "backward pawns": ("backward",),
    "connected pawns": ("supported", "phalanx"),
    "passed pawns": ("passed", "passed_connected"),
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
    "undefended men": ("hanging",),
    "threats by pawn pushes": ("pawn_push_threat",),
    "chances to harass the queen": ("queen_harassed",),
    "pins": ("pinned",),
    "discovered attacks": ("discovery",),
    "having the move": ("tempo",),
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
        yield name.format(piece=piece).capitalize()
