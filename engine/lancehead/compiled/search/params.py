"""The search's constants. They are data, so `setoption name NAME value N` tries another value without compiling.

Margins are in evaluation units, depths in plies, and reductions in 1024ths of a ply.
"""

from typing import Any, NamedTuple

from lancehead.compiled.memory import I32, Struct


class Tunable(NamedTuple):
    default: int
    low: int
    high: int


def tunable(default: int, low: int, high: int) -> Any:
    return Tunable(default, low, high)


def switch() -> Any:
    """A whole technique, to turn off for a test or a measurement."""
    return Tunable(1, 0, 1)


class Params(Struct):
    use_table: bool = switch()
    use_killers: bool = switch()
    use_quiescence: bool = switch()
    use_singular: bool = switch()
    use_null_move: bool = switch()
    use_reductions: bool = switch()
    use_pruning: bool = switch()
    use_correction: bool = switch()

    aspiration_depth: I32 = tunable(4, 1, 100)
    aspiration_window: I32 = tunable(9, 4, 100)
    aspiration_swing: I32 = tunable(12_000, 2000, 40_000)  # a squared score over this widens the window
    aspiration_growth: I32 = tunable(50, 25, 150)  # percent, after each miss

    reverse_futility_depth: I32 = tunable(9, 0, 16)
    reverse_futility_margin: I32 = tunable(49, 20, 200)
    reverse_futility_per_doubt: I32 = tunable(25, 0, 128)  # 64ths of the correction
    razoring_depth: I32 = tunable(4, 0, 8)
    razoring_margin: I32 = tunable(310, 50, 800)
    null_move_depth: I32 = tunable(3, 1, 8)
    null_move_reduction: I32 = tunable(4614, 1024, 8192)
    null_move_reduction_per_depth: I32 = tunable(326, 0, 700)
    null_move_reduction_per_lead: I32 = tunable(5, 0, 20)
    null_move_lead_limit: I32 = tunable(3072, 1024, 6144)
    verification_depth: I32 = tunable(14, 4, 100)
    mating_net_depth: I32 = tunable(2, 0, 100)
    decided_score: I32 = tunable(350, 200, 20_000)
    hunted_flights: I32 = tunable(1, 0, 8)
    probcut_depth: I32 = tunable(5, 5, 100)
    probcut_margin: I32 = tunable(162, 50, 500)
    probcut_margin_per_ply: I32 = tunable(130, 30, 1000)
    table_probcut_margin: I32 = tunable(280, 100, 1000)
    unguided_depth: I32 = tunable(7, 2, 100)  # for the internal iterative reduction
    hindsight_margin: I32 = tunable(50, 0, 1000)

    late_move_count: I32 = tunable(3, 1, 12)
    late_move_share: I32 = tunable(48, 28, 76)  # 64ths of the count, when the evaluation stands still
    late_move_share_per_improvement: I32 = tunable(32, 0, 128)  # for 64 units
    futility_depth: I32 = tunable(9, 0, 16)
    futility_margin: I32 = tunable(35, 0, 400)
    futility_margin_per_depth: I32 = tunable(34, 20, 250)
    futility_per_history: I32 = tunable(3, 0, 16)  # for 1024 points of history
    history_pruning_margin: I32 = tunable(6190, 500, 20000)
    quiet_exchange_margin: I32 = tunable(17, 5, 100)
    noisy_exchange_margin: I32 = tunable(107, 30, 250)
    exchange_per_history: I32 = tunable(7, 0, 32)  # for 1024 points of history
    capture_futility_depth: I32 = tunable(6, 0, 16)
    capture_futility_margin: I32 = tunable(144, 0, 600)
    capture_futility_margin_per_depth: I32 = tunable(114, 20, 400)
    quiescence_futility_margin: I32 = tunable(290, 0, 500)
    quiescence_move_count: I32 = tunable(2, 1, 32)

    singular_depth: I32 = tunable(6, 4, 12)
    singular_margin: I32 = tunable(8, 4, 64)  # sixteenths for each ply of depth
    exact_singular_margin: I32 = tunable(4, 2, 64)
    double_extension_margin: I32 = tunable(2, 0, 100)
    triple_extension_margin: I32 = tunable(25, 20, 1000)
    double_extension_limit: I32 = tunable(8, 0, 16)
    evident_depth: I32 = tunable(7, 0, 16)  # these two are for the low-depth extension
    evident_margin: I32 = tunable(25, 0, 150)

    reduction_base: I32 = tunable(1031, 0, 2048)
    reduction_growth: I32 = tunable(442, 200, 800)
    reduction_if_noisy: I32 = tunable(-1090, -3072, 0)
    reduction_if_pv: I32 = tunable(-761, -2048, 0)
    reduction_if_was_pv: I32 = tunable(-670, -2048, 0)
    reduction_if_cut_node: I32 = tunable(2300, 0, 3072)
    reduction_if_not_improving: I32 = tunable(400, 0, 2048)
    reduction_if_table_move_noisy: I32 = tunable(733, 0, 2048)
    reduction_if_check: I32 = tunable(-200, -2048, 0)
    reduction_if_killer: I32 = tunable(-649, -2048, 0)
    reduction_if_easily_refuted: I32 = tunable(766, 0, 2048)
    reduction_if_seen_as_deep: I32 = tunable(-662, -2048, 0)
    reduction_if_pv_has_faded: I32 = tunable(899, 0, 2048)
    reduction_per_history: I32 = tunable(89, 0, 400)  # for 1024 points of history
    reduction_per_doubt: I32 = tunable(6, 0, 32)  # less, for each unit of the correction
    reduction_per_flight: I32 = tunable(1536, 0, 3072)  # of the enemy king, in a won game
    deeper_margin: I32 = tunable(29, 0, 200)
    shallower_margin: I32 = tunable(8, 0, 50)

    check_ordering_bonus: I32 = tunable(9113, 0, 40_000)
    danger_ordering_weight: I32 = tunable(22, 0, 64)  # of the value of a piece that flees a cheaper piece, or meets one
    capture_ordering_weight: I32 = tunable(15, 4, 48)  # of the victim's value, against the history
    good_capture_allowance: I32 = tunable(39, 0, 200)
    history_bonus_per_depth: I32 = tunable(300, 50, 600)
    history_bonus_offset: I32 = tunable(90, 0, 500)
    history_bonus_limit: I32 = tunable(2800, 500, 4000)
    history_penalty_share: I32 = tunable(88, 16, 128)  # these shares are 64ths of the bonus
    history_penalty_decay: I32 = tunable(4, 0, 32)  # of the penalty, lost with each further move
    history_fail_low_share: I32 = tunable(39, 0, 128)
    history_table_share: I32 = tunable(39, 0, 128)
    history_second_look_share: I32 = tunable(56, 0, 128)
    history_per_evaluation_gain: I32 = tunable(9, 0, 30)
    history_evaluation_offset: I32 = tunable(1, -50, 150)
    correction_rate: I32 = tunable(18, 2, 32)  # 64ths of the error, for each ply of depth
    pawn_correction_weight: I32 = tunable(55, 0, 200)
    piece_correction_weight: I32 = tunable(58, 0, 200)
    minor_correction_weight: I32 = tunable(31, 0, 200)
    major_correction_weight: I32 = tunable(22, 0, 200)
    move_correction_weight: I32 = tunable(73, 0, 200)

    # The clock's are in percent, but for the first two.
    clock_horizon: I32 = tunable(26, 10, 50)  # the moves that the time must last for, when the control does not say
    clock_late_horizon: I32 = tunable(16, 8, 50)  # the same, from move 40 on
    clock_soft_share: I32 = tunable(75, 40, 130)  # of an even share: an iteration begun just inside it runs well past
    clock_hard_share: I32 = tunable(375, 150, 800)
    clock_if_settled: I32 = tunable(80, 40, 120)
    clock_if_unsettled: I32 = tunable(110, 0, 250)  # more, fading with each iteration that keeps the best move
    clock_if_contested: I32 = tunable(210, 150, 300)
    clock_per_best_move_share: I32 = tunable(150, 50, 150)  # less, if the best move took all the nodes
    clock_per_pawn_lost: I32 = tunable(100, 0, 300)


TUNABLES: dict[str, Tunable] = vars(Params)["declared"]


def default_params() -> Params:
    params = Params()
    for name, declared in TUNABLES.items():
        setattr(params, name, declared.default)
    return params
