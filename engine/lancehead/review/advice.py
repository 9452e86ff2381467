"""What a coach would tell a player to do about each weakness."""

from typing import NamedTuple

from lancehead.coach.marks import Kind


class Advice(NamedTuple):
    title: str
    text: str


_LOOSE_PIECES = Advice(
    "Keep your pieces safe",
    "Before you move, count the attackers and defenders of the square that you go to, and of whatever that "
    "piece was guarding.",
)
_DOUBLE_ATTACKS = Advice(
    "See your opponent's tactics",
    "Notice your undefended pieces, and any two that share a line or a knight's fork. Then try each check and "
    "capture that your move allows.",
)
_CHANCES = Advice(
    "Take what is offered",
    "On every turn look at all your checks, captures and threats first, above all just after an enemy piece has moved.",
)
_TECHNIQUE = Advice(
    "Endgame technique",
    "Before the last pieces come off, count the pawn race and find where each king gets to. When ahead, look "
    "out for stalemate and perpetual check.",
)

BY_KIND = {
    Kind.ALLOWED_MATE: Advice(
        "Guard your king", "Look at every check that your opponent will have, and at where your king can go after each."
    ),
    Kind.MISSED_MATE: Advice(
        "Finish the attack",
        "When the enemy king is short of squares, try every check, even those that give up a piece. Drill mates "
        "in one and two.",
    ),
    Kind.IGNORED_THREAT: Advice(
        "Ask what the last move threatens",
        "Imagine that you pass, and find your opponent's best move. Only then go on with your own plan.",
    ),
    Kind.POSITIONAL: Advice(
        "Avoid lasting weaknesses",
        "Before a pawn move or a trade, picture the pawns and the king's shelter that it leaves.",
    ),
    **dict.fromkeys((Kind.HUNG_PIECE, Kind.LOSING_TRADE, Kind.TRAPPED_PIECE), _LOOSE_PIECES),
    **dict.fromkeys((Kind.FORK, Kind.PIN, Kind.SKEWER, Kind.DISCOVERED_ATTACK, Kind.COMBINATION), _DOUBLE_ATTACKS),
    **dict.fromkeys((Kind.MISSED_CAPTURE, Kind.MISSED_TACTIC), _CHANCES),
    **dict.fromkeys((Kind.PROMOTION, Kind.STALEMATE, Kind.REPETITION, Kind.ENDING), _TECHNIQUE),
}
BY_PHASE = {
    "opening": Advice("The opening", "After each game, find your first marked move and learn the better line."),
    "endgame": Advice("The endgame", "Replay your endings against the engine, from just before the first error."),
}
FOR_THE_CLOCK = Advice(
    "Time trouble", "Move faster in quiet positions, so as to keep a quarter of your time for the end."
)
FOR_AN_OPENING = Advice("", "Go through the first dozen moves of these games, and learn the better lines.")
