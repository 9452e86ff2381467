"""Checks each clause of a sentence on the board. Words that no check knows make the sentence false."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

import chess
from review_sentences import MOVE, QUOTED_LINE, WORTH, Subject, Verdict, lead, passed, positions, worth

NUMBERS = {"a": 1, "the": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_COUNT = rf"(?:{'|'.join(NUMBERS)}) (?:pawn|knight|bishop|rook|queen|exchange)s?(?: on [a-h][1-8])?"
_COUNTS = rf"{_COUNT}(?:(?:, | and ){_COUNT})*"
GAIN = rf"(?:material|(?:at least )?{_COUNTS}(?: for {_COUNTS})?)"
CHANGE = re.compile(rf"\b(?:loses|drops|hangs|wins|winning|takes back) ({GAIN})", re.IGNORECASE)
_SLOTS = {
    "PIECE": r"(the (?:pawn|knight|bishop|rook|queen|king)(?: on [a-h][1-8])?)",
    "SQUARE": "([a-h][1-8])",
    "FILE": "([a-h])",
    "SIDE": "(White|Black)",
    "SAN": f"({MOVE})",
    "GAIN": f"({GAIN})",
}
_JOINING_WORDS = {
    "misses",
    "allows",
    "prepares",
    "which",
    "and",
    "to",
    "after",
    "it",
    "where",
    "was",
    "better",
    "right",
}
_JOINING_PHRASES = "in the line that starts with|starting with|in all|the only move that (holds|keeps a clear \\w+)"

Check = Callable[..., object]
CHECKS: list[tuple[re.Pattern[str], Check]] = []


def claim(words: str) -> Callable[[Check], Check]:
    """The check gets the verdict, the move that the clause is about, and the words in each slot."""

    def declare(check: Check) -> Check:
        CHECKS.append((re.compile(r"\b" + re.sub("|".join(_SLOTS), lambda slot: _SLOTS[slot[0]], words)), check))
        return check

    return declare


def faults_on_the_board(verdict: Verdict) -> Iterator[str]:
    text = verdict.sentence[0].lower() + verdict.sentence[1:]
    if not all(each.last for each in verdict.quotations()) and not text.startswith("offers"):
        yield "the quoted moves are not the line's"
        return
    found = [(match, check) for pattern, check in CHECKS for match in pattern.finditer(text)]
    rest = text
    for match, check in found:
        if any(other is not match and _lies_within(match, other) for other, _ in found):
            continue
        rest = rest[: match.start()] + " " * len(match[0]) + rest[match.end() :]
        try:
            is_true = check(verdict, verdict.subject_at(match.start()), *match.groups())
        except (ValueError, IndexError):  # no such piece or move, or the line is too short to show it
            is_true = False
        if not is_true:
            yield f'"{match[0]}" is not so'
    rest = re.sub(_JOINING_PHRASES, " ", QUOTED_LINE.sub(" ", rest))
    if unknown := set(re.findall(r"\w+", rest)) - _JOINING_WORDS:
        yield f"nothing checks {sorted(unknown)}"


def _lies_within(inner: re.Match[str], outer: re.Match[str]) -> bool:
    return outer.start() <= inner.start() and inner.end() <= outer.end() and len(outer[0]) > len(inner[0])


def find(board: chess.Board, color: chess.Color, piece: str) -> chess.Square:
    """The square of "the knight on f6" or "the queen". ValueError if there is no such piece, or several."""
    _, name, *place = piece.split()
    squares = board.pieces(chess.PIECE_NAMES.index(name), color)
    [square] = [each for each in squares if not place or chess.square_name(each) == place[-1]]
    return square


def claimed_pieces(gain: str) -> Counter[int]:
    """By worth: how many change hands, less those that come back. Empty for "material"."""
    pieces: Counter[int] = Counter()
    for sign, words in zip((1, -1), gain.split(" for "), strict=False):
        for number, name in re.findall(rf"\b({'|'.join(NUMBERS)}) (pawn|knight|bishop|rook|queen|exchange)", words):
            pieces.update({5: sign, 3: -sign} if name == "exchange" else {WORTH[name]: sign * NUMBERS[number]})
    return pieces


def claimed_pawns(gain: str) -> int:
    return sum(value * count for value, count in claimed_pieces(gain).items()) or 2


def _census(board: chess.Board, side: chess.Color) -> Counter[int]:
    counts: Counter[int] = Counter()
    for square, piece in board.piece_map().items():
        counts[worth(board, square)] += 1 if piece.color == side else -1
    return counts


@claim("(?:loses|drops|wins|winning|takes back) GAIN")
def changes_hands(verdict: Verdict, _: Subject, gain: str) -> bool:
    boards = positions(verdict.board, verdict.evidence)[verdict.uncounted :]
    wanted = _census(boards[0], verdict.winner)
    wanted.update(pieces := claimed_pieces(gain))
    if " on " in gain:
        square = chess.parse_square(gain[-2:])
        moves = verdict.evidence[verdict.uncounted :]
        takings = [board for board, move in zip(boards, moves, strict=False) if move.to_square == square]
        if not any(board.turn == verdict.winner and worth(board, square) in pieces for board in takings):
            return False
    is_reached = not pieces or any(_census(board, verdict.winner) == wanted for board in boards)
    kept = lead(boards[-1], verdict.winner) - lead(boards[0], verdict.winner)
    return is_reached and kept >= max(claimed_pawns(gain) - 1, 1)


@claim("hangs PIECE")
def hangs(verdict: Verdict, move: Subject, piece: str) -> bool:
    square = find(move.after, move.side, piece)
    is_free = move.moves[1].to_square == square and all(each.to_square != square for each in move.boards[2].legal_moves)
    return is_free and changes_hands(verdict, move, piece)


@claim("ignores the threat of")
def was_threatened(verdict: Verdict, move: Subject) -> bool:
    return not move.before.is_check() and passed(move.before).is_legal(move.moves[1])


@claim(r"meets the threat of SAN.*")
def meets_a_threat(_: Verdict, move: Subject, san: str) -> object:
    return passed(move.before).parse_san(san)  # Stockfish says what it would have won


@claim(r"(?:finds |forces )?mate in (\d)(?:: SAN)?|a forced mate|wins by force")
def mates(verdict: Verdict, _: Subject, length: str | None, san: str | None) -> bool:
    """Stockfish checks the length too."""
    boards = positions(verdict.board, verdict.evidence)
    if not length:
        return True
    is_named = not san or boards[-2].san(verdict.evidence[-1]) == san
    return is_named and boards[-1].is_checkmate() and boards[-1].turn != verdict.winner


@claim(r"offers PIECE(?: to force|, soundly: .*)")
def offers(_: Verdict, move: Subject, piece: str) -> bool:
    return any(each.to_square == find(move.after, move.side, piece) for each in move.after.legal_moves)


@claim("(?:lets PIECE promote|leads to the promotion of PIECE|promotes)")
def promotes(verdict: Verdict, _: Subject, *pawns: str | None) -> bool:
    boards = positions(verdict.board, verdict.evidence)
    own = [move for board, move in zip(boards, verdict.evidence, strict=False) if board.turn == verdict.winner]
    if not (pawn := pawns[0] or pawns[1]):
        return bool(own[0].promotion)
    square = find(verdict.board, verdict.winner, pawn)
    for move in own:
        if move.from_square == square:
            square = move.to_square
            if move.promotion:
                return True
    return False


@claim("takes PIECE( with check)?")
def takes(_: Verdict, move: Subject, piece: str, check: str | None) -> bool:
    return move.end == find(move.before, not move.side, piece) and (not check or move.after.is_check())


@claim("picks up PIECE")
def picks_up(_: Verdict, move: Subject, piece: str) -> bool:
    for ply in range(2, len(move.moves) - 1, 2):
        board, square = move.boards[ply], move.moves[ply].to_square
        name = chess.piece_name(board.piece_type_at(square) or chess.KING)
        if piece in (f"the {name}", f"the {name} on {chess.square_name(square)}"):
            return lead(move.boards[ply + 2], move.side) > lead(move.before, move.side)
    return False


@claim("forks PIECE and PIECE")
def forks(_: Verdict, move: Subject, *pieces: str) -> bool:
    return len({find(move.after, not move.side, piece) for piece in pieces} & set(move.after.attacks(move.end))) == 2


def _sliders_through(board: chess.Board, side: chess.Color, front: str, rear: str) -> chess.SquareSet:
    first, second = find(board, not side, front), find(board, not side, rear)
    lifted = board.copy(stack=False)
    lifted.remove_piece_at(first)
    return (lifted.attackers(side, second) - board.attackers(side, second)) & board.attackers(side, first)


@claim("pins PIECE to PIECE")
@claim("skewers PIECE and PIECE")
def lines_up(_: Verdict, move: Subject, front: str, rear: str) -> bool:
    return move.end in _sliders_through(move.after, move.side, front, rear)


@claim("attacks PIECE while it is pinned to PIECE")
@claim("uses the pin of PIECE to PIECE")
def uses_a_pin(_: Verdict, move: Subject, front: str, rear: str) -> bool:
    square = find(move.after, not move.side, front)
    is_involved = square in move.after.attacks(move.end) or move.end in move.after.attacks(square)
    return is_involved and bool(_sliders_through(move.after, move.side, front, rear))


@claim("loses PIECE, which is pinned to PIECE")
def loses_a_pinned_piece(verdict: Verdict, move: Subject, front: str, rear: str) -> bool:
    return bool(_sliders_through(move.after, not move.side, front, rear)) and changes_hands(verdict, move, front)


@claim("uncovers (?:check|an attack on PIECE)")
def uncovers(_: Verdict, move: Subject, piece: str | None) -> bool:
    target = find(move.after, not move.side, piece or "the king")
    return bool(move.after.attackers(move.side, target) - move.before.attackers(move.side, target) - {move.end})


@claim("removes a defender of PIECE")
def removes_a_defender(_: Verdict, move: Subject, piece: str) -> bool:
    return move.end in move.before.attackers(not move.side, find(move.after, not move.side, piece))


@claim("traps PIECE")
def traps(_: Verdict, move: Subject, piece: str) -> bool:
    square = find(move.after, not move.side, piece)
    flights = [each for each in move.after.legal_moves if each.from_square == square]
    is_met = (positions(move.after, [each])[1].is_attacked_by(move.side, each.to_square) for each in flights)
    return move.after.is_attacked_by(move.side, square) and all(is_met)


@claim("(attacks|drives away|gains time by attacking) PIECE")
def attacks(_: Verdict, move: Subject, verb: str, piece: str) -> bool:
    square = find(move.after, not move.side, piece)
    return square in move.after.attacks(move.end) and (verb == "attacks" or move.moves[1].from_square == square)


@claim("leaves PIECE hanging")
def leaves_hanging(_: Verdict, move: Subject, piece: str) -> bool:
    square = find(move.after, move.side, piece)
    takers, guards = (move.after.attackers(color, square) for color in (not move.side, move.side))
    is_dearer = any(worth(move.after, each) < worth(move.after, square) for each in takers)
    return len(takers) > len(guards) or is_dearer


@claim("saves PIECE")
def saves(_: Verdict, move: Subject, piece: str) -> bool:
    """It was attacked, and it moves, or has a defender more or an attacker less."""
    square = find(move.before, move.side, piece)
    before, after = (
        [len(board.attackers(color, square)) for color in (move.side, not move.side)] for board in move.boards[:2]
    )
    is_backed = square in move.after.attacks(move.end) or before[0] - before[1] < after[0] - after[1]
    return before[1] > 0 and (move.start == square or is_backed or move.after.is_check())


@claim("threatens (?:mate|SAN)")
def threatens_mate(_: Verdict, move: Subject, san: str | None) -> bool:
    board = passed(move.after)
    return any(name.endswith("#") and san in (None, name) for name in map(board.san, board.legal_moves))


@claim("threatens (?:to win GAIN|a mating attack) with SAN")
def threatens(_: Verdict, move: Subject, gain: str | None, san: str) -> object:
    return passed(move.after).parse_san(san)  # Stockfish says what it wins


@claim("stalemates SIDE|allows stalemate")
def stalemates(verdict: Verdict, move: Subject, _: str | None) -> bool:
    return move.boards[-1].is_stalemate()


@claim("allows (a draw by repetition|perpetual check)")
def repeats(_: Verdict, move: Subject, how: str) -> bool:
    is_checked = all(board.is_check() for board in move.boards[2::2][-2:])
    return move.boards[-1].is_repetition(2) and (is_checked or "check" not in how)


@claim("allows a draw by the fifty-move rule")
def reaches_fifty_moves(_: Verdict, move: Subject) -> bool:
    return move.boards[-1].halfmove_clock >= 100


@claim("leads to a known draw: .*|leaves a (?:lost|drawn) ending of king and pawn against king")
@claim("turns a tablebase win into a loss|leads to a tablebase loss|(?:gives up|keeps) a tablebase win")
def is_a_small_ending(_: Verdict, move: Subject) -> bool:
    """Stockfish checks the result."""
    return len(move.boards[-1].piece_map()) <= 7


@claim(r"keeps the draw\W+(.*)")
def keeps_the_draw(_: Verdict, move: Subject, why: str) -> bool:
    """Stockfish checks the result."""
    end = move.boards[-1]
    if "lone king" in why:
        return any(len(board.piece_map()) == 3 and board.pawns for board in move.boards)
    if "stalemate" in why or "checks" in why:
        return end.is_stalemate() if "stalemate" in why else end.is_repetition(2)
    return len(end.piece_map()) <= 7


@claim("allows a trade into a lost pawn ending")
def reaches_a_pawn_ending(_: Verdict, move: Subject) -> bool:
    return any(board.occupied == board.kings | board.pawns for board in move.boards[1:])
