"""A review as annotated PGN."""

from collections.abc import Iterator

import chess
import chess.pgn
from chess.engine import PovScore

from lancehead.coach.judgement import Judgement
from lancehead.coach.scores import TABLEBASE_WIN, centipawns, is_tablebase, score_text
from lancehead.coach.wording import line_text
from lancehead.formats.pgn.comments import comments_of, set_comments
from lancehead.review import stored
from lancehead.review.openings import Opening, opening_of, tagged_name
from lancehead.review.record import Review, ReviewedMove
from lancehead.review.remarks import VERSION_TAG, copy_of, is_our_line

_MOVE_NAGS = set(range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1))


def review_pgn(review: Review, *, with_record: bool = True) -> str:
    """The annotated game as text. With its record, `stored.read_review` can make the review of it again."""
    game = annotated(review)
    if with_record:
        game.headers[VERSION_TAG] = stored.VERSION
        set_comments(game, [stored.record_command(review), *comments_of(game)])
    return game.accept(chess.pgn.StringExporter(columns=80))


def annotated(review: Review) -> chess.pgn.Game:
    """A copy of the game with the review's scores, marks, sentences and lines."""
    game = copy_of(review.game)
    _add_tags(game.headers, review.opening)
    nodes = [game, *game.mainline()]
    remarks = list(_score_remarks(review.scores))
    if departure := review.opening.departure:
        remarks[departure.ply].append(f"Lancehead: {departure.claim}.")
    for move in review.moves:
        if judgement := move.judgement:
            remarks[move.ply].append(_verdict(nodes[move.ply], judgement))
            if better := judgement.better:
                nodes[move.ply - 1].add_line(better.moves, comment=f"Lancehead: {score_text(better.pov_score)}")
    afterwords = [_add_proof(nodes, move, move.judgement) for move in review.moves if move.judgement]
    remarks[-1] += list(filter(None, afterwords))[-1:]
    for ply, node in enumerate(nodes):
        set_comments(node, [*remarks[ply], *comments_of(node)])
    return game


def beginning_of(game: chess.pgn.Game) -> str:
    """How `review_pgn` will begin for this game, whatever its review finds."""
    tags = chess.pgn.Game({name: value for name, value in game.headers.items() if name != VERSION_TAG})
    _add_tags(tags.headers, opening_of(game))
    tags.headers[VERSION_TAG] = stored.VERSION
    return tags.accept(chess.pgn.StringExporter()).partition("\n\n")[0] + "\n\n{ [%lancehead "


def _add_tags(headers: chess.pgn.Headers, opening: Opening) -> None:
    headers.setdefault("Annotator", "Lancehead")
    if not (tagged_name(headers) or "FEN" in headers) and opening.book_plies:
        headers["Opening"] = opening.name


def _score_remarks(scores: list[PovScore]) -> Iterator[list[str]]:
    """Other programs need a number in `[%eval]`, even for a tablebase win."""
    for ply, score in enumerate(scores):
        if not is_tablebase(score.white()):
            yield [f"[%eval {score_text(score).removeprefix('+')}]"]
            continue
        command = f"[%eval {'-' if centipawns(score.white()) < 0 else ''}{TABLEBASE_WIN / 100:.2f}]"
        is_news = not ply or score_text(score) != score_text(scores[ply - 1])
        yield [command, f"Lancehead: {score_text(score)}."] if is_news else [command]


def _verdict(node: chess.pgn.GameNode, judgement: Judgement) -> str:
    """A person's own mark stands. The verdict shows the symbol only if it is ours."""
    text, better = f"Lancehead: {judgement.mark.name}", judgement.better
    if not node.nags & _MOVE_NAGS:
        node.nags.add(judgement.mark.nag)
        text += f" ({judgement.mark.symbol})"
    text += f". {judgement.claim}." if judgement.claim else ","
    return f"{text} {better.board.san(better.moves[0])} was better." if better else text


def _add_proof(nodes: list[chess.pgn.GameNode], move: ReviewedMove, judgement: Judgement) -> str | None:
    """Add the line that bears out the claim, from where it leaves the game, and return any remark for the last move.

    lichess would merge a variation that begins with the move played into the game. For the same reason, what goes on
    past the game's end can only be a comment.
    """
    ply, rest, score = move.ply - 1, list(judgement.played.moves), score_text(judgement.played.pov_score)
    while rest and ply + 1 < len(nodes) and nodes[ply + 1].move == rest[0]:
        ply, rest = ply + 1, rest[1:]
    if not (rest and judgement.claim):
        return None
    if nodes[ply].is_end():
        return f"Lancehead: play might go {line_text(nodes[ply].board(), rest)} ({score})."
    # If the opponent missed the punishment, it is there already as their better line.
    if not any(line.move == rest[0] and is_our_line(line) for line in nodes[ply].variations[1:]):
        nodes[ply].add_line(rest, comment=f"Lancehead: {score}, the line behind {move}")
    return None
