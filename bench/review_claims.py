"""Reads a review's sentence as a stranger would, and checks it on the board. It imports nothing of Lancehead's."""

import re
from collections import Counter
from collections.abc import Iterator

import chess

WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 99}
NUMBERS = {"a": 1, "the": 1, "two": 2, "three": 3, "four": 4}
MOVE = r"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?)[+#]?"
QUOTED_LINE = re.compile(rf"\d+\.(?:\.\.)?{MOVE}(?: (?:\d+\.)?{MOVE})*")
PIECE = re.compile(r"the (pawn|knight|bishop|rook|queen|king)(?: on ([a-h][1-8]))?")
TRADE = re.compile(r"(?:[Ll]oses|wins|winning|takes back) ((?:a|the|two|three|four|material)\b.*?)(?: to \d|\.$)")


def lead(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(WORTH[chess.piece_name(piece.piece_type)] * (1 if piece.color == side else -1) for piece in pieces)


def positions(board: chess.Board, moves: list[chess.Move]) -> list[chess.Board]:
    boards = [board.copy()]
    for move in moves:
        boards.append(boards[-1].copy())
        boards[-1].push(move)
    return boards


def claimed_pieces(sentence: str) -> Counter[int] | None:
    """By worth: how many change hands, less those that come back. Empty if it says only that material does."""
    if hung := re.match(r"Hangs the (\w+)", sentence):
        return Counter({WORTH[hung[1]]: 1})
    if not (trade := TRADE.search(sentence)):
        return Counter() if re.search(r"promot(e|es|ion)\b", sentence) else None
    pieces: Counter[int] = Counter()
    for sign, words in zip((1, -1), trade[1].split(" for "), strict=False):
        for number, name in re.findall(r"\b(a|the|two|three|four) (pawn|knight|bishop|rook|queen|exchange)", words):
            pieces.update({5: sign, 3: -sign} if name == "exchange" else {WORTH[name]: sign * NUMBERS[number]})
    return pieces


def claimed_pawns(sentence: str) -> int | None:
    pieces = claimed_pieces(sentence)
    return None if pieces is None else sum(worth * count for worth, count in pieces.items()) or 2


def quoted_moves(sentence: str, boards: list[chess.Board], moves: list[chess.Move]) -> int | None:
    """The plies of the line up to the last move that the sentence quotes. None if the line has no such moves."""
    if not (quote := QUOTED_LINE.search(sentence)):
        return 0
    for first in (0, 1):
        for last in range(first + 1, len(moves) + 1):
            if boards[first].variation_san(moves[first:last]).replace(". ", ".") == quote[0]:
                return last
    return None


def faults_on_the_board(
    sentence: str, board: chess.Board, moves: list[chess.Move], winner: chess.Color, start: int = 0
) -> Iterator[str]:
    """`moves` is the line that the review gives in support. Pieces are counted from ply `start`."""
    boards = positions(board, moves)
    if (plies := quoted_moves(sentence, boards, moves)) is None:
        yield "the quoted moves are not the line's"
        return
    if (pieces := claimed_pieces(sentence)) is not None and not _changes_hands(pieces, boards[start:], winner):
        yield "the line does not win those pieces"
    if sentence.startswith("Hangs") and any(reply.to_square == moves[1].to_square for reply in boards[2].legal_moves):
        yield "the piece was defended"
    if sentence.startswith("Hangs") and lead(boards[2], winner) <= lead(boards[start], winner):
        yield "the piece was traded"
    if sentence.startswith("Ignores"):
        passed = positions(board, [chess.Move.null()])[1]
        if board.is_check() or not passed.is_legal(moves[1]):
            yield "there was no such threat"
    if (clause := sentence.partition(", which ")[2]) and not _is_on_the_board(clause, *boards[plies - 1 : plies + 1]):
        yield "the tactic is not on the board"
    if not _is_feature_there(sentence, boards, winner):
        yield "the line does not end so"


def _changes_hands(pieces: Counter[int], boards: list[chess.Board], winner: chess.Color) -> bool:
    def census(board: chess.Board) -> Counter[int]:
        counts: Counter[int] = Counter()
        for piece in board.piece_map().values():
            counts[WORTH[chess.piece_name(piece.piece_type)]] += 1 if piece.color == winner else -1
        return counts

    gains = [lead(board, winner) - lead(boards[0], winner) for board in boards]
    wanted = census(boards[0])
    wanted.update(pieces)
    is_reached = any(census(board) == wanted for board in boards) or not pieces
    return is_reached and gains[-1] >= max(sum(worth * count for worth, count in pieces.items()) - 1, 1)


def _is_on_the_board(clause: str, before: chess.Board, after: chess.Board) -> bool:
    side, landing = before.turn, after.peek().to_square
    clause = re.split(r", (?:winning|and loses) ", clause)[0]
    if clause.startswith(("wins", "takes back", "promotes", "leads to the promotion")):
        return True  # the pieces are counted elsewhere
    named = [_square_of(after, not side, *piece) for piece in PIECE.findall(clause)]
    if None in named:
        return False
    squares = [square for square in named if square is not None]
    if clause.startswith("forks"):
        return len(set(squares)) == 2 and all(square in after.attacks(landing) for square in squares)
    if clause.startswith(("pins", "skewers")):
        return landing in _sliders_through(after, side, *squares)
    if clause.startswith(("attacks", "uses the pin")):
        is_involved = squares[0] in after.attacks(landing) or landing in after.attacks(squares[0])
        return is_involved and bool(_sliders_through(after, side, *squares))
    if clause.startswith("uncovers"):
        [target] = squares or after.pieces(chess.KING, not side)
        return bool(after.attackers(side, target) - before.attackers(side, target) - {landing})
    if clause.startswith("removes"):
        return landing in before.attackers(not side, squares[0])
    if clause.startswith("traps"):
        flights = [move for move in after.legal_moves if move.from_square == squares[0]]
        is_met = (positions(after, [move])[1].is_attacked_by(side, move.to_square) for move in flights)
        return after.is_attacked_by(side, squares[0]) and all(is_met)
    passed = positions(after, [chess.Move.null()])[1]
    return clause.startswith("threatens mate") and any(passed.san(move).endswith("#") for move in passed.legal_moves)


def _square_of(board: chess.Board, color: chess.Color, name: str, square: str) -> chess.Square | None:
    squares = list(board.pieces(chess.PIECE_NAMES.index(name), color))
    if square:
        return chess.parse_square(square) if chess.parse_square(square) in squares else None
    return squares[0] if len(squares) == 1 else None


def _sliders_through(board: chess.Board, side: chess.Color, front: chess.Square, rear: chess.Square) -> chess.SquareSet:
    lifted = board.copy(stack=False)
    lifted.remove_piece_at(front)
    return (lifted.attackers(side, rear) - board.attackers(side, rear)) & board.attackers(side, front)


def _is_feature_there(sentence: str, boards: list[chess.Board], winner: chess.Color) -> bool:
    end, loser = boards[-1], not winner
    if "talemate" in sentence:
        return end.is_stalemate()
    if re.search("repetition|perpetual", sentence):
        return end.is_repetition(2)
    if "lost pawn ending" in sentence:
        return end.occupied == end.kings | end.pawns
    if "bishop pair" in sentence:
        return any(
            len(each.pieces(chess.BISHOP, loser)) < 2 <= len(each.pieces(chess.BISHOP, winner)) for each in boards
        )
    if "unable to castle" in sentence:
        return not end.has_castling_rights(loser)
    if not (letter := re.search(r"\b([a-h])-(?:pawn|file)", sentence)):
        return True
    file = chess.FILE_NAMES.index(letter[1])
    return any(_has_pawn_feature(sentence, board, file, loser) for board in boards[1:])


def _has_pawn_feature(sentence: str, board: chess.Board, file: int, loser: chess.Color) -> bool:
    def ranks(color: chess.Color, *files: int) -> list[int]:
        """Counted from the loser's side."""
        pawns = [square for square in board.pieces(chess.PAWN, color) if chess.square_file(square) in files]
        return [chess.square_rank(square if loser else chess.square_mirror(square)) for square in pawns]

    if "passed" in sentence:
        stoppers = ranks(loser, file - 1, file, file + 1)
        return any(all(stopper >= rank for stopper in stoppers) for rank in ranks(not loser, file))
    if "isolated" in sentence:
        return len(ranks(loser, file)) == 1 + ("doubled" in sentence) and not ranks(loser, file - 1, file + 1)
    return not ranks(loser, file)
