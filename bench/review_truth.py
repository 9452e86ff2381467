"""Checks a review against Stockfish: are the grave errors named, and is every sentence true?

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
from review_claims import claimed_pawns, faults_on_the_board, lead, positions, quoted_moves
from tqdm import tqdm

MATE = 10_000
PLIES = 8  # a line is counted at its first quiet position from here on
ERROR = 0.1  # in winning chances
APPEAL = 20  # times the nodes, for a sentence that Stockfish disputes
PIECE = 2  # in pawns: a knight for a pawn, or the exchange


class Opinion(NamedTuple):
    value: int  # in centipawns, or MATE less the moves to it
    moves: list[chess.Move]

    @property
    def chances(self) -> float:
        return 1 / (1 + math.exp(-self.value / 200))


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


def grave_error(referee: Referee, board: chess.Board, move: chess.Move) -> str | None:
    side = board.turn
    best = referee.ask(board, side)
    played = referee.after(board, [move], side)
    is_error = best.moves[0] != move and best.chances - played.chances >= ERROR
    is_mated = played.value + MATE <= (5 if is_error else 3)
    if is_mated and referee.after(board, best.moves[:1], side).value > -MATE / 2:
        return "allows mate"
    if is_error and (lost := -referee.gains(board, played.moves, side)) >= PIECE:
        return "loses a piece" if referee.gains(board, best.moves, side) + lost >= PIECE else None
    return None


def names_it(error: str, sentence: str) -> bool:
    if re.match("Allows (a forced )?mate", sentence):
        return True
    is_loss = sentence.startswith(("Loses", "Hangs", "Ignores", "Lets"))
    return error == "loses a piece" and is_loss and (claimed_pawns(sentence) or 0) >= PIECE


def objections(
    referee: Referee, board: chess.Board, move: chess.Move, verdict: dict[str, Any]
) -> Iterator[tuple[str, str]]:
    """Who objects to the sentence, and why."""
    sentence, side = verdict["sentence"], board.turn
    is_miss = sentence.startswith("Misses")
    winner = side if is_miss or not verdict["better"] else not side
    played = referee.after(board, [move], side)
    if verdict["better"]:
        better = referee.after(board, [chess.Move.from_uci(verdict["better"]["uci"][0])], side)
        if better.value <= played.value:
            yield "Stockfish", f"the better move is no better: {better.value} against {played.value}"
    else:
        yield from (("Stockfish", why) for why in _doubts_of_praise(referee, board, played, sentence))
    if not verdict["line"] or sentence.startswith("Offers"):
        return
    moves = list(map(chess.Move.from_uci, verdict["better" if is_miss else "line"]["uci"]))
    start = int(_both_take_back(board, move, verdict))
    yield from (("board", why) for why in faults_on_the_board(sentence, board, moves, winner, start))
    quoted = moves[: max(quoted_moves(sentence, positions(board, moves), moves) or 0, 1 if is_miss else 2)]
    if mate := re.search(r"mate in (\d+)|forced mate", sentence):
        opinion = referee.after(board, moves[:1], winner)
        length = MATE - opinion.value + (winner == side)
        if opinion.value < MATE / 2 or (mate[1] and length != int(mate[1])):
            yield "Stockfish", f"it finds {f'mate in {length}' if opinion.value > MATE / 2 else 'no mate'}"
    elif pawns := claimed_pawns(sentence):
        opinion = referee.after(board, quoted, winner)
        gain = max(referee.gains(board, opinion.moves, winner, plies) for plies in (PLIES, len(moves)))
        gain -= lead(positions(board, moves)[start], winner) - lead(board, winner)
        if gain < max(pawns - 1, 1) and opinion.value < MATE / 2:
            yield "Stockfish", f"its line wins {gain}, not {pawns}: {board.variation_san(opinion.moves[:12])}"


def _both_take_back(board: chess.Board, move: chess.Move, verdict: dict[str, Any]) -> bool:
    """If the choice was only how to take back, the piece that is taken is no part of the claim."""
    if not (verdict["better"] and board.move_stack):
        return False
    earlier = board.copy(stack=1)
    squares = {move.to_square, board.peek().to_square, chess.Move.from_uci(verdict["better"]["uci"][0]).to_square}
    return len(squares) == 1 and earlier.is_capture(earlier.pop())


def _doubts_of_praise(referee: Referee, board: chess.Board, played: Opinion, sentence: str) -> Iterator[str]:
    if played.chances < 0.3 or ("mate" in sentence and played.value < MATE / 2):
        yield f"the move scores only {played.value}"
    if "only move" in sentence:
        second = referee.ask(board, board.turn, among=[move for move in board.legal_moves if move != played.moves[0]])
        if played.chances - second.chances < ERROR:
            yield f"{board.san(second.moves[0])} scores {second.value} against {played.value}"


def check_game(referee: Referee, game: dict[str, Any], tally: Counter[str]) -> Iterator[str]:
    board = chess.Board(game["fen"], chess960="960" in game["tags"].get("Variant", ""))
    moves = [chess.Move.from_uci(entry["uci"]) for entry in game["moves"]]
    boards = positions(board, moves)
    glances = [referee.ask(each, each.turn, 0.1) for each in boards]
    for board, move, entry, before, after in zip(boards, moves, game["moves"], glances, glances[1:], strict=False):
        sentence = entry["verdict"]["sentence"] if entry["verdict"] else ""
        place = f"game {game['number']}, {board.variation_san([move])} {sentence} [{board.fen()}]"
        is_suspect = before.chances + after.chances - 1 >= ERROR / 2 or after.value >= MATE - 5
        if is_suspect and (error := grave_error(referee, board, move)):
            tally.update([error, f"{error}, named"] if names_it(error, sentence) else [error])
            if not names_it(error, sentence):
                yield f"not named, {error}: {place}"
        if sentence:
            found = list(objections(referee, board, move, entry["verdict"]))
            tally.update({"sentences", *(who for who, _ in found)})
            yield from (f"{who}: {why}: {place}" for who, why in found)
            if any(who == "Stockfish" for who, _ in found):
                deeper = Referee(referee.engine, APPEAL * referee.nodes)
                upheld = [why for who, why in objections(deeper, board, move, entry["verdict"]) if who == "Stockfish"]
                tally["upheld"] += bool(upheld)
                yield f"    with {APPEAL} times the nodes: {'; '.join(upheld) or 'it agrees with the sentence'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("review", type=Path, help="the output of `lancehead analyse --json`")
    parser.add_argument("--stockfish", default="stockfish", help="its command")
    parser.add_argument("--nodes", type=int, default=50_000, help="for a verdict; every move is screened with a tenth")
    args = parser.parse_args()
    tally: Counter[str] = Counter()
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
        for game in tqdm(json.loads(args.review.read_text(encoding="utf-8"))["games"], unit="game", disable=None):
            for finding in check_game(Referee(engine, args.nodes), game, tally):
                tqdm.write(finding)
    for error in ("loses a piece", "allows mate"):
        print(f"{error}: {tally[f'{error}, named']} of {tally[error]} named")
    print(f"of {tally['sentences']} sentences, {tally['board']} are false on the board")
    print(f"and Stockfish disputes {tally['Stockfish']}, and {tally['upheld']} of those with {APPEAL} times the nodes")


if __name__ == "__main__":
    main()
