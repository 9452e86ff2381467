"""Where a line leads, in words."""

from lancehead.coach.analyst import Analyst
from lancehead.coach.lines import Line
from lancehead.coach.scores import centipawns, is_tablebase, score_text
from lancehead.coach.theory import why_it_is_drawn
from lancehead.coach.wording import line_text
from lancehead.engine.evaluation.explanation import in_pawns

_NOTABLE = 10  # centipawns of one group of features
_DISAGREEMENT = 150  # centipawns
_PASSING = "Tempo"  # having the move says only where the line was cut
_GROUPS = 3


def outlook(analyst: Analyst, line: Line) -> str:
    """How play may go, and on a second line why it is drawn or what counts most, if either can be said."""
    followed = analyst.follow(line)
    line = followed.shown()
    text = f"Play may go {line_text(line.board, line.moves)} ({score_text(line.pov_score)}; scores are for White)."
    if why := why_it_is_drawn(followed):
        return f"{text}\nThat is a draw: {why}."
    if line.score.is_mate() or is_tablebase(line.score) or (end := line.end()).is_game_over():
        return text
    explanation = analyst.engine.explain(end)
    counted, searched = centipawns(explanation.score.white()), centipawns(line.pov_score.white())
    if not searched or (abs(counted - searched) > _DISAGREEMENT and counted * searched < counted**2 / 2):
        return text  # the search has seen through the features, so they would mislead
    groups = sorted((group for group in explanation.groups if group.name != _PASSING), key=lambda each: -abs(each.net))
    parts = ", ".join(f"{group.name} {in_pawns(group.net)}" for group in groups[:_GROUPS] if abs(group.net) >= _NOTABLE)
    return f"{text}\nWhat counts most after that: {parts}." if parts else text
