"""What a coach would tell a player to do about a weak part of their game. Each kind of error has its own advice."""

from lancehead.coach.kinds import Advice

BY_PHASE = {
    "opening": Advice("The opening", "After each game, find your first marked move and learn the better line."),
    "endgame": Advice("The endgame", "Replay your endings against the engine, from just before the first error."),
}
FOR_THE_CLOCK = Advice(
    "Time trouble", "Move faster in quiet positions, so as to keep a quarter of your time for the end."
)
FOR_AN_OPENING = Advice("", "Go through the first dozen moves of these games, and learn the better lines.")
