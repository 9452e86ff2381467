"""For each `idea` detector: a line with its clause, and a line much like it of which nothing may be said."""

import pytest

from coaching import step_of
from lancehead.coach import kinds  # noqa: F401  (it loads the detectors)
from lancehead.coach.registry import IDEAS

DETECTORS = {detect.__name__: detect for detect in IDEAS}
HOLE = "6k1/pp4pp/3p4/4p3/4P3/2N5/PP4PP/5NK1 w"
NO_HOLE = "6k1/ppp3pp/3p4/4p3/4P3/2N5/PP4PP/5NK1 w"
CASTLED = "r2q1rk1/ppp2ppp/5n2/6B1/8/3B4/PPP2PPP/R2Q1RK1 w"
ROOKS = "r5k1/pp3ppp/2p5/8/8/8/PP3PPP/R5K1 w"
ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5"

# name: (start, line, clause), (start, line)
EXAMPLES = {
    "takes_something": (
        ("e4 e5 Nf3 f5 d3 d6 d4", "fxe4 Ng5", "takes the pawn on e4 and attacks the knight on f3"),
        ("e4 d5", "exd5 Qxd5"),
    ),
    "forks": (
        ("e4 e5 Nf3 Nc6 Bc4 Nf6 Nc3 Nxe4 Nxe4", "d5 Bd3 dxe4", "forks the bishop on c4 and the knight on e4"),
        ("e4 e5 Nf3 Nc6 Bc4 Nf6 Nc3", "d5 exd5"),
    ),
    "uncovers_an_attack": (
        ("6k1/8/8/3q4/8/3B4/2P5/K2R4 w", "Bf1 Qe5+", "uncovers an attack on the queen"),
        ("6k1/8/8/3q4/8/3B4/2P5/K3R3 w", "Bf1 Qd4+"),
    ),
    "pins_or_skewers": (
        ("d4 d5 c4 e6 Nc3 Nf6", "Bg5 Be7", "pins the knight on f6 to the queen"),
        ("d4 d5 c4 e6 Nc3 Be7 Nf3 Nf6", "Bg5 O-O"),
    ),
    "goes_on_to_take": (
        ("e4 e5 Nf3 Nc6 Bb5 h6", "Bxc6 dxc6 Nxe5 Nf6", "picks up the pawn on e5 after 4...dxc6 5.Nxe5"),
        ("e4 e5 Nf3 Nc6 Bb5 d6", "Bxc6+ bxc6 Nxe5 dxe5"),
    ),
    "gains_a_tempo": (
        ("e4 d5 exd5 Qxd5", "Nc3 Qa5", "gains time by attacking the queen"),
        ("e4 e5 Nf3 Nc6", "Bb5 Nd4"),
    ),
    "attacks_a_piece": (("e4 Nf6", "e5 d6", "attacks the knight on f6"), ("e4 e5 Nf3 Nc6", "Bb5 a6")),
    "attacks_a_pawn": (("e4 e5", "Nf3 Nc6", "attacks the pawn on e5"), ("e4 e5 d3 d6", "Nf3 Nc6")),
    "makes_a_threat": (
        ("r3k3/8/8/8/8/2N5/P7/4K3 w", "Nd5 Kd7", "threatens to win a rook with Nc7+", "Nc7+ Kd7 Nxa8 Kd6"),
        ("r3k3/8/8/8/8/2N5/P7/4K3 w", "Nd5 Kd7", "a4 Rxa4 Kd2"),
    ),
    "rescues_something": (("e4 e5 Nf3", "Nc6 Bb5", "saves the pawn on e5"), ("e4 e5 Nf3", "a6 Nxe5")),
    "threatens_mate": (("e4 e5 Bc4 Nc6", "Qh5 g6", "threatens Qxf7#"), ("e4 e5", "Qh5 Nc6")),
    "takes_away_castling": (
        ("d4 d6 c4 e5 dxe5 dxe5", "Qxd8+ Kxd8", "costs Black the right to castle"),
        ("e4 d5 exd5 Nf6", "Bb5+ Bd7 Bxd7+ Qxd7"),
    ),
    "breaks_open_the_shelter": (
        (CASTLED, "Bxf6 gxf6", "breaks up the pawns in front of the king"),
        (CASTLED, "Bxf6 Qxf6"),
    ),
    "hunts_the_king": (
        ("6k1/8/8/8/8/8/8/1Q2K3 w", "Qb3+ Kg7 Qc3+ Kg6 Qd3+ Kg5", "starts a run of checks against the king"),
        ("6k1/8/8/8/8/8/8/1Q2K3 w", "Qb3+ Kg7 Kf2 Kg6 Qd3+ Kg5"),
    ),
    "drives_the_king": (("e4 f5 exf5 d5", "Qh5+ Kd7", "drives the king to d7"), ("e4 f5 exf5 d5", "Qh5+ g6")),
    "joins_the_attack": (
        (CASTLED.replace("5n2", "8"), "Qh5 g6", "brings another piece to bear on the king"),
        (CASTLED.replace("5n2", "8"), "Qe2 g6"),
    ),
    "castles": ((ITALIAN, "O-O Nf6", "gets the king out of the centre"), (ITALIAN, "Kf1 Nf6")),
    "stops_castling": (
        ("4k2r/5ppp/8/8/8/8/8/2B1K3 w k", "Ba3 h6", "stops Black from castling"),
        ("4k2r/5ppp/8/8/8/8/8/2B1K3 w k", "Bb2 O-O"),
    ),
    "runs_a_passed_pawn": (
        ("6k1/8/8/1p6/2P5/8/8/6K1 w", "c5 Kf7", "makes a passed c-pawn"),
        ("6k1/1p6/8/8/2P5/8/8/6K1 w", "c5 Kf7"),
    ),
    "breaks": (("e4 e6 d4 d5 e5", "c5 c3", "strikes at the pawn on d4"), ("e4 e6 d4 d5 e5", "c6 c3")),
    "prepares_a_break": ((ITALIAN, "c3 Nf6 d4", "prepares the pawn break d4"), (ITALIAN, "a3 Nf6 d4")),
    "stops_a_passed_pawn": (
        ("6k1/8/8/8/8/1p6/8/4K2R w", "Rh2 Kf7", "covers the path of the passed b-pawn"),
        ("6k1/8/8/8/8/1p6/8/4K2R w", "Rh5 b2"),
    ),
    "gains_space": (("", "d4 Nf6", "gains space in the centre"), ("", "d3 Nf6")),
    "takes_an_outpost": ((HOLE, "Nd5 Kf7", "takes the outpost on d5"), (NO_HOLE, "Nd5 c6")),
    "takes_an_outpost_with_a_threat": (
        (
            "6k1/pp4pp/1q1p4/4p3/4P3/2N5/PP4PP/7K w",
            "Nd5 Qd8",
            "takes the outpost on d5 and attacks the queen",
        ),
        (HOLE, "Nd5 Kf7"),
    ),
    "heads_for_an_outpost": ((HOLE, "Ne3 Kf7 Ned5", "heads for the outpost on d5"), (NO_HOLE, "Ne3 Kf7 Ned5")),
    "reaches_the_seventh_rank": (
        (ROOKS.replace("R5K1", "3R2K1"), "Rd7 Rb8", "brings the rook to the seventh rank"),
        ("8/8/8/5k2/8/8/8/3R2K1 w", "Rd7 Ke6"),
    ),
    "takes_a_file": ((ROOKS, "Rd1 Kf8", "takes the open d-file"), (ROOKS, "Rb1 Kf8")),
    "invades": (
        (ROOKS.replace("R5K1", "3R2K1"), "Rd6 Kf8", "gets into the enemy camp on d6"),
        (ROOKS.replace("R5K1", "3R2K1"), "Rd4 Kf8"),
    ),
    "develops": (("", "Nf3 d5", "develops the knight on g1"), ("Nf3 d5", "Ne5 Nf6")),
    "activates_a_piece": (
        ("6k1/8/8/8/8/8/8/N5K1 w", "Nc2 Kf7", "gives the knight on a1 more scope"),
        ("6k1/8/8/8/8/8/2N5/6K1 w", "Na1 Kf7"),
    ),
    "trades_to_advantage": (
        ("r6k/6Rr/7P/8/8/8/8/1K2Q3 b", "Rxg7 hxg7+ Kxg7", "trades off the rook on g7, an attacker of the king"),
        ("e4 e5 Nf3 Nc6 d4 exd4 Nxd4", "Nxd4 Qxd4"),
    ),
    "trades": (("e4 e5 Nf3 Nc6 d4 exd4 Nxd4", "Nxd4 Qxd4", "trades knights on d4"), ("e4 d5", "exd5 Qxd5")),
    "offers_a_trade": (
        ("d4 d5 Bf4 e6 e3", "Bd6 Bxd6 Qxd6", "offers a trade of bishops on d6"),
        ("d4 d5 Bf4 e6 e3", "Be7 Nf3 Nf6"),
    ),
    "reaches_a_key_square": (
        ("8/4k3/8/8/3K4/4P3/8/8 w", "Ke5 Kf7", "reaches e5, a key square of the pawn on e3"),
        ("8/4k3/8/8/3K4/4P3/8/8 w", "Ke4 Ke6"),
    ),
    "takes_the_opposition": (
        ("8/8/8/4k3/8/8/4PK2/8 w", "Ke3 Kd5", "takes the opposition on e3"),
        ("8/8/8/4k3/8/8/4PK2/7R w", "Ke3 Kd5"),
    ),
    "gets_behind_a_passed_pawn": (
        ("6k1/8/8/P7/8/8/8/3R2K1 w", "Ra1 Kf7", "puts the rook behind the passed a-pawn"),
        ("8/3R4/6k1/P7/8/8/8/6K1 w", "Ra7 Kf6"),
    ),
    "cuts_off_the_king": (
        ("8/6k1/8/2P5/8/8/8/K6R w", "Re1 Kf7", "cuts off the king along the e-file"),
        ("8/6k1/8/2P5/8/8/8/K6R w", "Rb1 Kf7"),
    ),
    "activates_the_king": ((ROOKS, "Kf1 Kf8", "takes the king towards the centre"), (ITALIAN, "Ke2 Nf6")),
}


def test_every_detector_has_examples():
    assert EXAMPLES.keys() == DETECTORS.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_idea_is_named_and_is_true_on_the_board(name, faults_of):
    start, moves, clause, *threat = EXAMPLES[name][0]
    step = step_of(start, moves, threat="".join(threat))
    assert str(DETECTORS[name](step).clause) == clause
    assert not faults_of(f"{clause}.", step.line)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_move_much_like_it_has_no_such_idea(name):
    start, moves, *threat = EXAMPLES[name][1]
    assert DETECTORS[name](step_of(start, moves, threat="".join(threat))) is None
