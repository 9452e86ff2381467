"""Checks a review against Stockfish: does each error have a cause, is every sentence true, and would
lichess give the same marks?

    lancehead analyse games.pgn --json > review.json
    python bench/review_truth.py review.json

It shares no code with the coach, and knows only the sentences and their lines.
"""

import argparse
import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import chess
import chess.engine
import review_positions  # noqa: F401  (it declares checks)
from review_claims import CHANGE, GAIN, claimed_pawns, faults_on_the_board
from review_sentences import MOVE, Verdict, lead, passed, positions
from tqdm import tqdm

MATE = 10_000
PLIES = 8  # a line is counted at its first quiet position from here on
MARKS = {"inaccuracy": 0.05, "mistake": 0.1, "blunder": 0.15}  # lichess's, in winning chances
ERROR = MARKS["inaccuracy"]
APPEAL = 20  # times the nodes, for a sentence that Stockfish disputes


class Opinion(NamedTuple):
    value: int  # in centipawns, or MATE less the moves to it
    moves: list[chess.Move]

    @property
    def chances(self) -> float:
        return 1 / (1 + math.exp(-0.00368208 * self.value))


class Referee:
    def __init__(self, engine: chess.engine.SimpleEngine, nodes: int) -> None:
        self.engine, self.nodes = engine, nodes

    def ask(self, board: chess.Board, side: chess.Color, share: float = 1, among: Any = None) -> Opinion:
        if board.is_game_over():
            return Opinion((-MATE if board.turn == side else MATE) * board.is_checkmate(), [])
        info = self.engine.analyse(board, chess.engine.Limit(nodes=int(self.nodes * share)), root_moves=among)
        return Opinion(info["score"].pov(side).score(mate_score=MATE), info["pv"])

    def after(self, board: chess.Board, moves: list[chess.Move], side: chess.Color) -> Opinion:
        opinion = self.ask(positions(board, moves)[-1], side)
        return Opinion(opinion.value, moves + opinion.moves)

    def gains(self, board: chess.Board, moves: list[chess.Move], side: chess.Color, plies: int = PLIES) -> int:
        """The pawns that `side` is up on `board` when the line, played on if need be, has come to rest."""
        end, moves = board.copy(), list(moves)
        for ply in range(40):
            moves += self.ask(end, side, 0.1).moves if ply == len(moves) else []
            if ply == len(moves):
                break
            move = moves[ply]
            if ply >= plies and not (end.is_check() or end.is_capture(move) or end.gives_check(move) or move.promotion):
                break
            end.push(move)
        return lead(end, side) - lead(board, side)


def lichess_grade(best: Opinion, played: Opinion) -> int:
    """From 0 for no mark to 3 for a blunder. A mate that is allowed or lost is graded by the other score."""
    for mate, other in ((-played.value, -best.value), (best.value, played.value)):
        if mate > MATE / 2 > other:
            return 1 if other > 999 else 2 if other > 700 else 3
    return sum(best.chances - played.chances >= threshold for threshold in MARKS.values())


def objections(referee: Referee, verdict: Verdict) -> Iterator[str]:
    """What Stockfish has against the sentence."""
    board, side = verdict.board, verdict.board.turn
    played = referee.after(board, [verdict.move], side)
    quotes_a_reply = any(each.last and each.last.line == verdict.played for each in verdict.quotations())
    if not verdict.better:
        yield from _doubts_of_praise(referee, board, played, verdict.sentence)
    elif (better := referee.after(board, verdict.better[:1], side)).value <= played.value:
        yield f"the better move is no better: {better.value} against {played.value}"
    elif quotes_a_reply and (punished := referee.after(board, verdict.played[:2], side)).value >= better.value:
        yield f"the reply does no harm: {punished.value} against {better.value}"
    if not verdict.sentence.startswith("Offers") or "mate" in verdict.sentence:
        for doubts in (_doubts_of_a_result, _doubts_of_a_gain, _doubts_of_a_threat, _doubts_of_an_answer):
            yield from doubts(referee, verdict)


def _doubts_of_a_result(referee: Referee, verdict: Verdict) -> Iterator[str]:
    value = referee.after(verdict.board, verdict.evidence[:1], verdict.winner).value
    words = verdict.sentence.partition("meets the threat")[0]
    if mate := re.search(r"mate in (\d+)|forced mate", words):
        length = MATE - value + (verdict.winner == verdict.board.turn)
        if value < MATE / 2 or (mate[1] and length != int(mate[1])):
            yield f"it finds {f'mate in {length}' if value > MATE / 2 else 'no mate'}"
    elif re.search(r"draw|perpetual|[Ss]talemate", words) and abs(value) > 100:
        yield f"it scores the draw as {value}"
    elif re.search(r"lost (pawn )?ending|tablebase loss|wins by force", words) and value < 200:
        yield f"it scores the win as {value}"


def _doubts_of_a_gain(referee: Referee, verdict: Verdict) -> Iterator[str]:
    words, board, moves = verdict.sentence.partition("meets the threat")[0], verdict.board, verdict.evidence
    if not (change := CHANGE.search(words)) and not re.search(r"promot(e|es|ion)\b", words):
        return
    pawns = claimed_pawns(change[1] if change else "material")
    quoted = [each.last.ply + 1 for each in verdict.quotations() if each.last and each.last.line == moves]
    opinion = referee.after(board, moves[: max(1 if verdict.winner == board.turn else 2, *quoted, 0)], verdict.winner)
    gain = max(referee.gains(board, opinion.moves, verdict.winner, plies) for plies in (PLIES, len(moves)))
    gain -= lead(positions(board, moves)[verdict.uncounted], verdict.winner) - lead(board, verdict.winner)
    if gain < max(pawns - 1, 1) and opinion.value < MATE / 2:
        yield f"its line wins {gain}, not {pawns}: {board.variation_san(opinion.moves[:12])}"


def _doubts_of_a_threat(referee: Referee, verdict: Verdict) -> Iterator[str]:
    if made := re.search(rf"threatens (?:to win ({GAIN})|a mating attack) with ({MOVE})", verdict.sentence):
        board, gain, san = passed(verdict.subject_at(made.start()).after), made[1], made[2]
    elif met := re.search(rf"meets the threat of ({MOVE})(.*)", verdict.sentence):
        board, gain, san = passed(verdict.board), (change := CHANGE.search(met[2])) and change[1], met[1]
        gain = "material" if "promot" in met[2] else gain
    else:
        return
    opinion = referee.after(board, [board.parse_san(san)], board.turn)
    if opinion.value < MATE / 2:
        won = max(referee.gains(board, opinion.moves, board.turn, plies) for plies in (PLIES // 2, PLIES))
        if not gain or won < max(claimed_pawns(gain) - 1, 1):
            yield f"the threat wins {won}: {board.variation_san(opinion.moves[:8])}"


def _doubts_of_an_answer(referee: Referee, verdict: Verdict) -> Iterator[str]:
    """These clauses rest on how the other side answers, which must be no error."""
    if clause := re.search("costs .* castle|drives|gains time|picks up|run of checks|offers a trade", verdict.sentence):
        move = verdict.subject_at(clause.start())
        best, given = (referee.after(move.before, move.moves[:plies], not move.side) for plies in (1, 2))
        if best.moves[:2] != given.moves[:2] and best.chances - given.chances >= ERROR:
            yield f"{move.after.san(best.moves[1])} is a better answer: {best.value} against {given.value}"


def _doubts_of_praise(referee: Referee, board: chess.Board, played: Opinion, sentence: str) -> Iterator[str]:
    if played.chances < 0.35:
        yield f"the move scores only {played.value}"
    if "only move" in sentence:
        second = referee.ask(board, board.turn, among=[move for move in board.legal_moves if move != played.moves[0]])
        if played.chances - second.chances < ERROR:
            yield f"{board.san(second.moves[0])} scores {second.value} against {played.value}"


def check_sentence(referee: Referee, verdict: Verdict, tally: Counter[str]) -> Iterator[str]:
    faults = list(faults_on_the_board(verdict))
    doubts = [] if faults else list(objections(referee, verdict))
    tally.update(sentences=1, false=bool(faults), disputed=bool(doubts))
    yield from (*(f"board: {why}" for why in faults), *(f"Stockfish: {why}" for why in doubts))
    if doubts:
        upheld = list(objections(Referee(referee.engine, APPEAL * referee.nodes), verdict))
        tally["upheld"] += bool(upheld)
        yield f"with {APPEAL} times the nodes: {'; '.join(upheld) or 'it agrees with the sentence'}"


def check_game(referee: Referee, game: dict[str, Any], tally: Counter[str]) -> Iterator[str]:
    board = chess.Board(game["fen"], chess960="960" in game["tags"].get("Variant", ""))
    moves = [chess.Move.from_uci(entry["uci"]) for entry in game["moves"]]
    for before, move, entry in zip(positions(board, moves), moves, game["moves"], strict=False):
        mark = entry["verdict"] and entry["verdict"]["mark"]
        ours = [*MARKS].index(mark) + 1 if mark in MARKS else 0
        best = referee.ask(before, before.turn)
        theirs = 0 if best.moves[:1] == [move] else lichess_grade(best, referee.after(before, [move], before.turn))
        tally.update({f"ours {ours}", f"theirs {theirs}", *([f"apart {abs(ours - theirs)}"] if ours or theirs else [])})
        if not entry["verdict"]:
            continue
        verdict = Verdict.read(before, move, entry["verdict"])
        tally[f"no cause {ours}"] += verdict.sentence.endswith(" was better.")
        if found := list(check_sentence(referee, verdict, tally)):
            place = f"game {game['number']}, {before.variation_san([move])} {verdict.sentence} [{before.fen()}]"
            yield "\n    ".join([place, *found])


def summary(tally: Counter[str]) -> Iterator[str]:
    def share(part: int, whole: int) -> str:
        return f"{part} of {whole}, or {part / max(whole, 1):.1%}"

    def total(name: str, *grades: int) -> int:
        return sum(tally[f"{name} {grade}"] for grade in grades)

    yield f"errors with no cause: {share(total('no cause', 1, 2, 3), total('ours', 1, 2, 3))}"
    yield f"mistakes and blunders with no cause: {share(total('no cause', 2, 3), total('ours', 2, 3))}"
    yield f"sentences that are false on the board: {share(tally['false'], tally['sentences'])}"
    yield f"sentences that Stockfish disputes: {share(tally['disputed'], tally['sentences'])}"
    yield f"and still with {APPEAL} times the nodes: {share(tally['upheld'], tally['sentences'])}"
    for who, name in (("the review", "ours"), ("lichess's rules on Stockfish's scores", "theirs")):
        yield f"marks by {who}: " + ", ".join(f"{mark} {total(name, n)}" for n, mark in enumerate(MARKS, 1))
    marked = total("apart", 0, 1, 2, 3)
    yield f"of the moves that either marks, the same mark: {share(total('apart', 0), marked)}"
    yield f"at most one grade apart: {share(total('apart', 0, 1), marked)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("review", type=Path, help="the output of `lancehead analyse --json`")
    parser.add_argument("--stockfish", default="stockfish", help="its command")
    parser.add_argument("--nodes", type=int, default=50_000, help="for each position")
    args = parser.parse_args()
    tally: Counter[str] = Counter()
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
        for game in tqdm(json.loads(args.review.read_text(encoding="utf-8"))["games"], unit="game", disable=None):
            for finding in check_game(Referee(engine, args.nodes), game, tally):
                tqdm.write(finding)
    print("\n".join(summary(tally)))


if __name__ == "__main__":
    main()
