"""For each `cause` detector: errors with their sentences, and errors much like them that have some other cause."""

import chess
import pytest
from chess.engine import Cp, Mate

from coaching import case_of
from lancehead.coach.findings import Arrow
from lancehead.coach.kinds import UNEXPLAINED, advice_for, cause_of
from lancehead.coach.registry import CAUSES

DETECTORS = {detect.__name__: detect for detect in CAUSES}
PIECE, TABLEBASE = (-350, 20), 19_990
ITALIAN, SCOTCH = "e4 e5 Nf3 Nc6 Bc4 Bc5", "e4 e5 Nf3 Nc6 d4 exd4 Nxd4"
EXCHANGE, LOPEZ = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O a6"
TARRASCH = "d4 d5 c4 e6 Nc3 c5 cxd5 exd5 Nf3 Nc6 g3"
BACK_RANK = "3r2k1/p4ppp/8/8/8/Q7/4RPPP/4R1K1 w"
FORKABLE = "r3k3/7p/8/3N4/8/8/P7/4K3"
KINGS = "8/8/8/4k3/8/8/4PK2/8 w"
FACING = "8/8/4k3/p7/P7/3K4/8/8 w"
ROOK_ENDING = "3rk3/p4ppp/8/8/8/8/5PPP/3RK3 w"
CASTLED = "r2q1rk1/ppp2ppp/2n5/8/8/2N5/PPP2PPP/R2Q1RK1 w"
FORK = (f"{FORKABLE} b", "h6 Nc7+ Kd7 Nxa8 Kd6", "Kd7 a4 Kd6", PIECE)


def error(start, played, better, scores=(-80, 20), **knowledge):
    return (start, played, better, scores), knowledge


FOUND = [
    ("allows_mate", error("f3 e5", "g4 Qh4#", "e4 d5", (Mate(-1), -50)), "Allows mate in 1: Qh4#."),
    (
        "allows_a_long_mate",
        error("f3 e5", "Kf2 Qh4+ Ke3", "e4 d5", (Mate(-9), -50)),
        "Allows a forced mate, starting with 2...Qh4+.",
    ),
    (
        "misses_a_short_mate",
        error(BACK_RANK, "Qxa7 h6", "Re8+ Rxe8 Rxe8#", (900, Mate(2))),
        "Misses mate in 2: 1.Re8+ Rxe8 2.Rxe8#.",
    ),
    (
        "misses_mate",
        error(BACK_RANK, "h3 h6", "Qxa7 h6", (400, Mate(9))),
        "Misses a forced mate, starting with 1.Qxa7.",
    ),
    ("throws_away_the_win", error("7k/8/8/8/8/8/5Q2/K7 w", "Qf7", "Kb2 Kg7", (0, 900)), "Stalemates Black."),
    (
        "throws_away_the_win",
        error("6k1/RR6/8/8/8/6P1/4q1PK/8 w", "Rc7 Qh5+ Kg1 Qd1+ Kh2 Qh5+", "Rb8+ Qe8", (0, 900)),
        "Allows perpetual check after 1...Qh5+.",
    ),
    (
        "throws_away_the_win",
        error("8/5k2/8/7P/8/8/4B3/K7 w", "Kb2 Kg7", "Bc4+ Kf6", (0, 400)),
        "Leads to a known draw: the bishop is of the wrong colour, "
        "and the king holds the corner against the rook's pawn.",
    ),
    (
        "pawn_against_king",
        error(KINGS, "e3 Ke4", "Ke3 Kd5", (0, Mate(21))),
        "Leaves a drawn ending of king and pawn against king, where 1.Ke3 takes the opposition.",
    ),
    (
        "trades_into_a_lost_pawn_ending",
        error(ROOK_ENDING, "Rxd8+ Kxd8", "Ra1 Rd7", (-500, -80)),
        "Allows a trade into a lost pawn ending.",
    ),
    (
        "changes_the_tablebase_result",
        error(KINGS, "Kg2 Ke4", "Ke3 Kd5", (0, TABLEBASE)),
        "Gives up a tablebase win.",
    ),
    (
        "loses_the_fight_of_the_kings",
        error(FACING, "Ke3 Ke5 Kd3 Kd5", "Ke4 Kd6 Kd4", (-400, 0), key="Ke4"),
        "Misses 1.Ke4, which takes the opposition on e4.",
    ),
    ("piece_changes_hands", error("e4 e5 Nf3", "Qg5 Nxg5 d6 d3", "Nc6 Bb5", (-900, 0)), "Hangs the queen to 3.Nxg5."),
    (
        "piece_changes_hands",
        error("e4 e5 Nf3 Qg5", "a3 Qe7", "Nxg5 d6 d3", (50, 900)),
        "Misses 3.Nxg5, which wins the queen.",
    ),
    (
        "piece_changes_hands",
        error(LOPEZ, "a3 axb5 d3 d6", "Ba4 Be7", PIECE),
        "Ignores the threat of 5...axb5, and loses the bishop on b5.",
    ),
    ("piece_changes_hands", error(*FORK), "Loses a rook to 2.Nc7+, which forks the king and the rook on a8."),
    (
        "piece_changes_hands",
        error(f"{FORKABLE} w", "a3 Kd7", "Nc7+ Kd7 Nxa8 Kd6", (-200, 300)),
        "Misses 1.Nc7+, which forks the king and the rook on a8, winning a rook.",
    ),
    (  # the knight that is taken back is not the one that is lost
        "piece_changes_hands",
        error("3r2k1/3n2pp/8/4N3/1b6/2N5/6PP/4K2R w", "Nxd7 Rxd7 h3 Bxc3+ Ke2 Bb4", "Kf2 h6", PIECE),
        "Loses the knight on c3, which is pinned to the king, after 1...Rxd7 2.h3 Bxc3+.",
    ),
    (
        "piece_changes_hands",
        error("7k/8/1P6/8/8/8/7r/K7 b", "Rh3 b7 Kg7 b8=Q Kf6", "Rh6 b7 Rb6", (-500, 500)),
        "Lets the pawn on b6 promote, starting with 2.b7.",
    ),
    (  # the knight is pinned, not the pawn that takes its place
        "pawn_changes_hands",
        error("r1b1kb1r/ppppqppp/5n2/4n1B1/3N4/2N5/PPP1PPPP/R2QKB1R b", "h6 Nd5 Qc5 Nxf6+ gxf6 Bxf6 Rg8 c3", "c6 e4"),
        "Loses the pawn on f6 after 2.Nd5 Qc5 3.Nxf6+ gxf6 4.Bxf6.",
    ),
    (
        "pawn_changes_hands",
        error("e4 e5 Nf3 Nc6 Bc4", "Nb8 Nxe5 d5 Bb3", "Bc5 c3", (-120, 0)),
        "Drops the pawn on e5 to 4.Nxe5.",
    ),
    (  # both moves take the same pawn, so winning it is not what was missed
        "pawn_changes_hands",
        error("6k1/8/R7/8/8/1K6/p6P/7r w", "Kxa2 Rxh2+ Kb3 Kf7", "Rxa2 Kf7"),
        "Ignores the threat of 1...Rxh2+, which drives the king to b3, and loses the pawn on h2.",
    ),
    (
        "takes_with_the_wrong_piece",
        error("e4 e6 d4 d5 Nc3 dxe4 Nxe4 Nf6 Nxf6+", "gxf6 Nf3 b6", "Qxf6 Nf3 h6"),
        "Takes back on f6 with the wrong piece, and leaves doubled f-pawns.",
    ),
    (
        "takes_with_the_wrong_piece",
        error("6k1/8/R7/8/8/1K6/p6P/7r w", "Kxa2 Kf7 Kb3", "Rxa2 Kf7"),
        "Takes on a2 with the wrong piece, and leaves the pawn on h2 hanging.",
    ),
    (
        "makes_the_wrong_trade",
        error("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 bxc6 O-O d6", "Ba4 Nf6"),
        "Trades the bishop on b5 for the knight on c6, which leaves Black with the bishop pair.",
    ),
    (
        "makes_the_wrong_trade",
        error(SCOTCH, "Nxd4 Qxd4 d6", "Nf6 Nc3 Bb4"),
        "Trades knights on d4, and 5.Qxd4 gives the queen more scope.",
    ),
    (
        "weakens_the_king",
        error(CASTLED, "f3 Qd4+ Kh1", "Re1 Re8"),
        "Weakens the king by moving the f-pawn, and allows 1...Qd4+, which drives the king to h1.",
    ),
    ("gives_up_castling", error(ITALIAN, "Kf1 Nf6", "O-O Nf6"), "Gives up the right to castle."),
    (
        "strands_a_piece",
        error("e4 e5 Nf3 d6 Nc3", "Nd7 a3", "Nf6 a3"),
        "Shuts in the bishop on c8, which has no safe move.",
    ),
    (
        "gives_up_a_square",
        error("e4 e5 c3 Nc6 d3 Nf6", "c4 Nd4", "Be2 Be7"),
        "Gives up control of d4, and allows 4...Nd4, which takes the outpost on d4.",
    ),
    (
        "sidelines_a_piece",
        error("e4 e5", "Nh3 Nf6", "Nf3 Nc6"),
        "Puts the knight on the edge of the board, on h3.",
    ),
    (
        "walks_the_wrong_way",
        error("6k1/8/8/8/8/2p5/8/4K3 w", "Kf1 c2", "Kd1 Kf7"),
        "Takes the king away from the passed c-pawn.",
    ),
    (
        "leaves_a_weakness",
        error(TARRASCH, "Be7 dxc5 Bxc5 a3", "c4 Bg2"),
        "Leaves an isolated d-pawn after 7.dxc5 Bxc5.",
    ),
    (
        "misses_a_key_move",
        error("e4 e6 d4 d5 e5", "h6 Nf3 a6", "c5 c3 Nc6", key="c5"),
        "Misses the pawn break 3...c5, which strikes at the pawn on d4.",
    ),
    (
        "allows_a_key_move",
        error("6k1/ppp3pp/3p4/4p3/4P3/2N5/PP4PP/6K1 b", "c5 Nd5 Kf7", "c6 Kf2 Kf7", key="Nd5"),
        "Allows 2.Nd5, which takes the outpost on d5.",
    ),
    (
        "misses_or_allows_an_idea",
        error("e4 e5 Nf3 Nc6 Be2 Nf6 Nc3", "Nb4 a3 Nc6", "Bc5 d3"),
        "Allows 5.a3, which drives away the knight on b4.",
    ),
]

NOT_FOUND = [
    ("allows_mate", error("f3 e5", "g4 Qh4#", "e4 d5", (Mate(-1), Mate(-2)))),
    ("allows_a_long_mate", error("f3 e5", "Kf2 Qh4+ Ke3", "e4 d5", (Mate(-9), Mate(-10)))),
    ("misses_a_short_mate", error(BACK_RANK, "Qxa7 h6", "Re8+ Rxe8 Rxe8#", (Mate(3), Mate(2)))),
    ("misses_mate", error(BACK_RANK, "h3 h6", "Qxa7 h6", (400, 900))),
    ("throws_away_the_win", error("8/5k2/8/7P/8/8/3B4/K7 w", "Kb2 Kg7", "Bc3 Kg8", (0, 400))),
    ("throws_away_the_win", error("", "e4 e5 d3 d6 " + "Nf3 Nf6 Ng1 Ng8 " * 2, "d4 d5", (0, 100))),
    ("pawn_against_king", error(KINGS, "Kf3 Kf5", "Ke3 Kd5", verdict=TABLEBASE)),
    ("trades_into_a_lost_pawn_ending", error(ROOK_ENDING, "Rxd8+ Kxd8", "Ra1 Rd7", (-100, 0))),
    ("changes_the_tablebase_result", error(KINGS, "Kg2 Ke4", "Ke3 Kd5", (0, 300))),
    ("loses_the_fight_of_the_kings", error(FACING, "Ke3 Ke5 Kd3 Kd5", "Ke4 Kd6 Kd4", (-400, 0))),
    # The better line loses the same bishop.
    ("piece_changes_hands", error(LOPEZ, "a3 axb5 d3 d6", "d4 axb5 dxe5 Nxe4", (-450, -300))),
    # The move played wins the same queen.
    ("piece_changes_hands", error("4k3/4q3/8/8/8/8/4R3/3KR3 w", "Kc1 Kd7 Rxe7+ Kd6 Kb1", "Rxe7+ Kd8 Kc1", (700, 900))),
    # The scores say that the knight was paid for.
    ("piece_changes_hands", error(ITALIAN, "Nxe5 Nxe5 Be2 d6", "c3 Nf6", (-10, 40))),
    ("pawn_changes_hands", error("e4 d5", "exd5 Qxd5 Nc3", "Nc3 d4")),
    # A pawn was on offer, but other moves do as well, and only the check punishes this one.
    ("pawn_changes_hands", error("e4 d5 a3 f6 a4 h6 h3", "e6 Qh5+ Ke7", "dxe4 Be2 Nc6 Kf1", key="Qh5+")),
    ("takes_with_the_wrong_piece", error(EXCHANGE, "Nf6 Ba4", "dxc6 O-O")),
    ("makes_the_wrong_trade", error(SCOTCH, "Nxd4 Qxd4 d6", "d6 Nc3 Nxd4 Qxd4")),
    ("weakens_the_king", error(CASTLED, "f3 Qd4+ Kh1", "Re1 Re8", is_disliked=False)),
    ("weakens_the_king", error(CASTLED, "h3 Re8 Re1", "Re1 Re8")),
    ("gives_up_castling", error(ITALIAN, "Kf1 Nf6", "Ke2 Nf6")),
    ("strands_a_piece", error("", "f3 e5", "e4 e5")),  # the bishop had no move before, either
    ("gives_up_a_square", error(ITALIAN, "Nh4 d6", "c3 Nf6")),
    ("sidelines_a_piece", error("e4 e5", "Nh3 Nf6", "Nf3 Nc6", is_disliked=False)),
    ("walks_the_wrong_way", error("6k1/8/8/8/8/2p5/8/4K3 w", "Kd1 Kf7", "Ke2 Kf7")),
    ("leaves_a_weakness", error(TARRASCH, "Be7 dxc5 Bxc5 a3", "c4 Bg2", PIECE)),
    ("misses_a_key_move", error("e4 e6 d4 d5 e5", "h6 Nf3 a6", "c5 c3 Nc6")),
    # The better move allows the same knight to the same square.
    ("allows_a_key_move", error("6k1/pp4pp/3p4/4p3/4P3/2N5/PP4PP/6K1 b", "a6 Nd5 Kf7", "Kf7 Nd5 Ke6", key="Nd5")),
    # The break is only put off.
    ("misses_or_allows_an_idea", error("e4 e6 d4 d5 e5", "h6 Nf3 c5", "c5 c3 Nc6", key="c5")),
]


def name_of(value):
    return value if isinstance(value, str) and value in DETECTORS else ""


def test_every_detector_has_examples_and_counterexamples():
    assert {each[0] for each in FOUND} == {each[0] for each in NOT_FOUND} == DETECTORS.keys()


@pytest.mark.parametrize(("name", "example", "sentence"), FOUND, ids=name_of)
def test_a_cause_is_named_and_is_true_on_the_board(name, example, sentence, faults_of):
    case = case_of(*example[0], **example[1])
    finding = DETECTORS[name](case)
    assert finding.sentence == sentence
    assert advice_for(finding.kinds[0])
    shown = finding.line._replace(board=case.board)
    lines = (shown, case.better) if finding.ply else (case.played, shown)
    assert not faults_of(sentence, *lines)


@pytest.mark.parametrize(("name", "example"), NOT_FOUND, ids=name_of)
def test_an_error_much_like_it_has_no_such_cause(name, example):
    assert DETECTORS[name](case_of(*example[0], **example[1])) is None


def test_a_finding_is_drawn_from_its_facts():
    finding = cause_of(case_of(*FORK))
    assert (finding.kinds, finding.ply, finding.squares) == (("fork",), 1, (chess.E8, chess.A8))
    attacks = (Arrow(chess.C7, square, "yellow") for square in finding.squares)
    assert finding.arrows == (Arrow(chess.D5, chess.C7, "red"), *attacks)


def test_a_missed_tactic_has_its_motif_as_a_kind_too():
    finding = cause_of(case_of(f"{FORKABLE} w", "a3 Kd7", "Nc7+ Kd7 Nxa8 Kd6", (-200, 300)))
    assert (finding.kinds, finding.ply, finding.arrows[0].color) == (("missed tactic", "fork"), 0, "green")


def test_with_nothing_to_show_only_the_better_move_is_given():
    finding = cause_of(case_of("e4 e5", "a3 a6", "d3 d6", (Cp(-50), Cp(20))))
    assert (finding.kinds, finding.sentence) == ((UNEXPLAINED,), "2.d3 was better.")
