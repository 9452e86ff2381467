"""Every feature that the evaluation counts. Each has a middlegame and an endgame weight.

To add one, declare it at the end, `credit` it where it is found, and fit the weights again. Users' weight files refer
to these names and labels, so once released they keep their meaning. Ranks count from a side's own end of the board.
"""

from lancehead.compiled.board.pieces import KNIGHT, PAWN, QUEEN
from lancehead.compiled.evaluation.registry import Axis, Group, either, feature_count, numbered

_NAMES = ("pawn", "knight", "bishop", "rook", "queen", "king")
_ANY_PIECE = Axis(_NAMES, PAWN, gradual=False)
_NOT_KING = Axis(_NAMES[:5], PAWN, gradual=False)
_OFFICER = Axis(_NAMES[1:5], KNIGHT, gradual=False)
_MINOR = Axis(_NAMES[1:3], KNIGHT)
_RANK = Axis([f"rank{rank}" for rank in range(1, 9)])
_PAWN_RANK = Axis(_RANK.labels[1:7], 1)
_PAWN_RANK_OR_NONE = Axis(("none", *_PAWN_RANK.labels))
_FILE = Axis("abcdefgh")
_FILE_PAIR = Axis(("ah", "bg", "cf", "de"))
_DISTANCE = numbered("distance", 0, 7)
_RANKS_AHEAD = numbered("ahead", -7, 7)
_FILES_APART = numbered("apart", 0, 7)
_ATTACKERS = numbered("attackers", 0, 4)
_QUEEN = either("queenless", "with_queen")
_TURN = either("waiting", "to_move")

IMBALANCE = Group("Imbalance")  # an explanation shows what these add to the traditional values
MATERIAL = IMBALANCE.table("material", _NOT_KING)
PAWN_COUNT = IMBALANCE.table("pawn_count", numbered("pawns", 0, 8))
VALUE_BY_ENEMY_PAWNS = IMBALANCE.table("value_by_enemy_pawns", _OFFICER, numbered("pawns", 0, 8))
PAIR = IMBALANCE.table("pair", _OFFICER)
PIECE_LEAD = IMBALANCE.table("piece_lead", _QUEEN, numbered("minors", -3, 3), numbered("rooks", -2, 2))

# Files are mirrored so that a side's own king is always on e to h.
PLACEMENT = Group("Placement")
SQUARE = PLACEMENT.table("square", _ANY_PIECE, either("opposite_wings", "same_wing"), _RANK, _FILE)
NEAR_OWN_KING = PLACEMENT.table("near_own_king", _NOT_KING, _RANKS_AHEAD, _FILES_APART)
NEAR_ENEMY_KING = PLACEMENT.table("near_enemy_king", _NOT_KING, _RANKS_AHEAD, _FILES_APART)

_mobility = Group("Mobility")
MOBILITY = _mobility.table("mobility", _OFFICER, numbered("squares", 0, 27))
CONTESTED_SQUARES = _mobility.single("contested_squares")
SAFE_PAWN_PUSHES = _mobility.single("safe_pawn_pushes")

_pawns = Group("Pawn structure")
DOUBLED = _pawns.table("doubled", _FILE_PAIR)
ISOLATED = _pawns.table("isolated", either("opposed", "open_file"), _FILE_PAIR)
BACKWARD = _pawns.table("backward", either("opposed", "open_file"), _PAWN_RANK)
SUPPORTED = _pawns.table("supported", either("opposed", "open_file"), _PAWN_RANK)
PHALANX = _pawns.table("phalanx", _PAWN_RANK)

_passers = Group("Passed pawns")
PASSED = _passers.table("passed", _PAWN_RANK, _FILE_PAIR)
CANDIDATE = _passers.table("candidate", _PAWN_RANK)
PASSED_CONNECTED = _passers.table("passed_connected", _PAWN_RANK)
PASSED_OWN_KING = _passers.table("passed_own_king", _PAWN_RANK, _DISTANCE)
PASSED_ENEMY_KING = _passers.table("passed_enemy_king", _PAWN_RANK, _DISTANCE)
PASSED_ADVANCE = _passers.table(
    "passed_advance", either("free", "blocked"), either("unopposed", "attacked"), either("alone", "helped"), _PAWN_RANK
)
PASSED_CLEAR_PATH = _passers.table("passed_clear_path", _PAWN_RANK)
PASSED_ROOK_BEHIND = _passers.table("passed_rook_behind", _PAWN_RANK)
PASSED_OUTRUNS_KING = _passers.table("passed_outruns_king", either("pieces", "pawn_ending"), _PAWN_RANK)

_pieces = Group("Pieces")
OUTPOST = _pieces.table("outpost", either("loose", "supported"), _MINOR)
OUTPOST_IN_REACH = _pieces.table("outpost_in_reach", _MINOR)
BEHIND_PAWN = _pieces.table("behind_pawn", _MINOR)
BISHOP_OWN_PAWNS = _pieces.table("bishop_own_pawns", numbered("pawns", 0, 8))
BISHOP_STUCK_PAWNS = _pieces.single("bishop_stuck_pawns")
ROOK_FILE = _pieces.table("rook_file", either("own_pawn", "no_own_pawn"), either("enemy_pawn", "no_enemy_pawn"))
CASTLING_RIGHTS = _pieces.table("castling_rights", numbered("rights", 0, 2))

_shelter = Group("King shelter")
SHELTER = _shelter.table("shelter", either("next_file", "king_file"), _FILE_PAIR, _PAWN_RANK_OR_NONE)
STORM = _shelter.table("storm", either("free", "blocked"), _FILE_PAIR, _PAWN_RANK_OR_NONE)
OPEN_LINES = _shelter.table("open_lines", either("enemy_queenless", "enemy_queen"), numbered("squares", 0, 20))
KING_ESCAPES = _shelter.table("king_escapes", either("enemy_queenless", "enemy_queen"), numbered("squares", 0, 8))

_attack = Group("King attack")
WEAK_ZONE_SQUARES = _attack.table("weak_zone_squares", _QUEEN, _ATTACKERS)
SAFE_CHECK = _attack.table("safe_check", _QUEEN, _OFFICER, _ATTACKERS)
FLANK_ATTACKS = _attack.table("flank_attacks", _QUEEN, _ATTACKERS)
FLANK_DEFENCES = _attack.table("flank_defences", _QUEEN, _ATTACKERS)
PRESSURE = _attack.table("pressure", _QUEEN, numbered("level", 0, 39))

_threats = Group("Threats")
THREAT = _threats.table("threat", _TURN, Axis([f"by_{name}" for name in _NAMES[:4]], PAWN, gradual=False), _NOT_KING)
ROYAL_THREAT = _threats.table("royal_threat", _TURN, Axis(("by_queen", "by_king"), QUEEN), either("pawn", "piece"))
HANGING = _threats.table("hanging", _TURN, either("pawn", "piece"))
PAWN_PUSH_THREAT = _threats.table("pawn_push_threat", _TURN)
QUEEN_HARASSED = _threats.table("queen_harassed", _TURN, Axis(_NAMES[1:4], KNIGHT))
PINNED = _threats.table("pinned", _TURN, _ANY_PIECE)
DISCOVERY = _threats.table("discovery", _TURN, _ANY_PIECE)

_tempo = Group("Tempo")
TEMPO = _tempo.single("tempo")

MATING = Group("Mating a bare king")
MATING_FORCE = MATING.single("mating_force")
MATING_EDGE = MATING.single("mating_edge")
MATING_CORNER = MATING.single("mating_corner")
MATING_APPROACH = MATING.single("mating_approach")

VERSION_1_COUNT = feature_count()  # a file of that version knows none of the features below

_FORCE = Axis(("nothing", *_NAMES[1:5], "queen_and_more", "two_pieces", "more_pieces"), gradual=False)
MATCHUP = IMBALANCE.table("matchup", _FORCE, _FORCE, numbered("extra_pawns", 0, 3))
PASSED_BESIDE = _passers.table("passed_beside", _FORCE, _PAWN_RANK)
PASSED_AGAINST = _passers.table("passed_against", _FORCE, _PAWN_RANK)
PAWN_RACE = _passers.table("pawn_race", _PAWN_RANK_OR_NONE, _PAWN_RANK_OR_NONE)
KINGS_FACING = _tempo.table(
    "kings_facing", either("pieces", "pawn_ending"), numbered("apart", 0, 3), numbered("ahead", -3, 3)
)
PIECES_ATTACKED = _threats.table("men_attacked", _TURN, numbered("pieces", 0, 2), numbered("pawns", 0, 2))

FEATURE_COUNT = feature_count()
