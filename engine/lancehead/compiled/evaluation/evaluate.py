"""The evaluation: the sum of every feature's count times its weight, tapered by phase and scaled if drawish."""

from lancehead.compiled.board.bitboards import Bitboard
from lancehead.compiled.board.pieces import BLACK, KING, PAWN, WHITE, other
from lancehead.compiled.board.position import Position
from lancehead.compiled.evaluation.army import Army, credit, muster
from lancehead.compiled.evaluation.endgames import can_mate_bare_king, lead_scale, score_mating, winning_scale
from lancehead.compiled.evaluation.features import FEATURE_COUNT, TEMPO
from lancehead.compiled.evaluation.few_pieces import score_ending
from lancehead.compiled.evaluation.king import score_king_attack
from lancehead.compiled.evaluation.material import score_material
from lancehead.compiled.evaluation.pairs import Pairs, score_pairs
from lancehead.compiled.evaluation.passers import score_passers
from lancehead.compiled.evaluation.pawns import score_pawns_and_king
from lancehead.compiled.evaluation.pieces import score_pieces
from lancehead.compiled.evaluation.scores import ENDING_PHASE, FULL_PHASE, FULL_SCALE, game_phase, taper
from lancehead.compiled.evaluation.threats import score_threats
from lancehead.compiled.evaluation.trace import Trace
from lancehead.compiled.evaluation.unpaired import score_unpaired
from lancehead.compiled.intrinsics import local, prefetch, scramble, shift_right
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.memory import I32, U32, Array, Struct, sized

PAWN_CACHE_SIZE = 1 << 15


class PawnEntry(Struct):
    check: U32
    score: I32  # White's less Black's
    passed_pawns: Bitboard


class Evaluator(Struct):
    pawn_cache: Array[PawnEntry] = sized(PAWN_CACHE_SIZE)  # clear it whenever the weights change
    weights: Array[I32] = sized(FEATURE_COUNT)
    pairs: Pairs
    trace: Trace


@entry
def evaluate(evaluator: Evaluator, position: Position) -> int:
    """The score for the side to move."""
    white, black = local(Army), local(Army)
    # The pairs come first, so that their cells arrive from memory while the rest is counted.
    by_pairs = score_pairs(evaluator.pairs, position) if evaluator.pairs.is_used else 0
    is_mating = _score_features(evaluator, position, white, black, tracing=False)
    lead = white.score - black.score + (0 if is_mating else by_pairs)
    score = taper(lead if position.side == WHITE else -lead, game_phase(position))
    return score * (FULL_SCALE if is_mating else scale_for(evaluator, position, score)) // (FULL_PHASE * FULL_SCALE)


@inline
def scale_for(evaluator: Evaluator, position: Position, tapered: int) -> int:
    """How much to believe of the mover's lead, unless a bare king is being mated."""
    scale = winning_scale(position, position.side if tapered >= 0 else other(position.side))
    if not evaluator.pairs.is_used:
        return scale
    return scale * lead_scale(abs(tapered) // FULL_PHASE, game_phase(position)) // FULL_SCALE


@entry
def trace_features(evaluator: Evaluator, position: Position) -> None:
    """List in `evaluator.trace` the named features that `evaluate` counts."""
    trace, white, black = evaluator.trace, local(Army), local(Army)
    trace.is_mating = _score_features(evaluator, position, white, black, tracing=True)
    trace.lengths[WHITE], trace.lengths[BLACK], trace.phase = white.term_count, black.term_count, game_phase(position)


@inline
def prefetch_pawn_entry(evaluator: Evaluator, position: Position) -> None:
    prefetch(evaluator.pawn_cache[_pawns_and_kings_key(position) & PAWN_CACHE_SIZE - 1])


@inline
def _score_features(evaluator: Evaluator, position: Position, white: Army, black: Army, tracing: bool) -> bool:
    """Returns whether a bare king is being mated."""
    _enlist(white, evaluator, position, WHITE, tracing)
    _enlist(black, evaluator, position, BLACK, tracing)
    if can_mate_bare_king(position, WHITE):
        score_mating(position, white, black)
    elif can_mate_bare_king(position, BLACK):
        score_mating(position, black, white)
    else:
        _score_pawns_and_kings(evaluator, position, white, black)
        score_pieces(position, white, black)
        score_pieces(position, black, white)
        _score_with_attack_maps(position, white, black)
        _score_with_attack_maps(position, black, white)
        if game_phase(position) <= ENDING_PHASE:
            score_ending(position, white, black)
            score_ending(position, black, white)
        if not evaluator.pairs.is_used:
            score_unpaired(position, white, black)
            score_unpaired(position, black, white)
        return False
    return True


@inline
def _enlist(army: Army, evaluator: Evaluator, position: Position, color: int, tracing: bool) -> None:
    army.weights, army.terms, army.tracing = evaluator.weights, evaluator.trace.terms[color], tracing
    muster(army, position, color)


@inline
def _pawns_and_kings_key(position: Position) -> int:
    pawns, kings = position.by_type[PAWN], position.by_type[KING]
    return scramble(scramble(scramble(pawns) ^ kings) ^ (pawns | kings) & position.by_color[WHITE])


@inline
def _score_pawns_and_kings(evaluator: Evaluator, position: Position, white: Army, black: Army) -> None:
    """Must come first, while the scores hold nothing else."""
    key = _pawns_and_kings_key(position)
    cached = local(PawnEntry) if white.tracing else evaluator.pawn_cache[key & PAWN_CACHE_SIZE - 1]
    if cached.check == shift_right(key, 32) and not white.tracing:
        white.score = cached.score
        white.passed_pawns, black.passed_pawns = cached.passed_pawns & white.pawns, cached.passed_pawns & black.pawns
    else:
        score_pawns_and_king(white, black)
        score_pawns_and_king(black, white)
        cached.check, cached.score = shift_right(key, 32), white.score - black.score
        cached.passed_pawns = white.passed_pawns | black.passed_pawns


@inline
def _score_with_attack_maps(position: Position, us: Army, them: Army) -> None:
    score_material(position, us, them)
    score_king_attack(position, us, them)
    score_threats(position, us, them)
    score_passers(position, us, them)
    credit(us, TEMPO, us.to_move)
