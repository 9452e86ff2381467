"""What a person sees in a move before calculating anything, as names such as "takes loose knight" or "forks"."""

from collections.abc import Iterator

import chess

from lancehead.piece_values import PIECE_VALUES, material

_FIRST_MOVES, _OPENING_MOVES = 3, 8
_OPENING_PIECES = 24  # a position that was set up may be numbered 1 with far fewer
_ENDING_PIECES = 8  # of both sides, with the kings but not the pawns
_CLEAR_LEAD = 3  # pawns
_FAR = 4  # squares


class Glance:
    """A position as its side to move takes it in. Squares are named as if that side were White."""

    def __init__(self, board: chess.Board) -> None:
        self._board, self._after, self._side = board, board.copy(stack=False), board.turn
        self._phase = _phase_of(board)
        lead = material(board, board.turn) - material(board, not board.turn)
        self._standing = "ahead" if lead >= _CLEAR_LEAD else "behind" if lead <= -_CLEAR_LEAD else "level"
        self._is_check = board.is_check()
        self._hanging = _hanging(board, board.turn)
        self._prey = _hanging(board, not board.turn)
        *_, self._own_last, self._last = None, None, *(move or None for move in board.move_stack[-2:])
        earlier = board.copy(stack=1)
        self._may_recapture = bool(self._last) and earlier.is_capture(earlier.pop())

    def traits(self, move: chess.Move) -> list[str]:
        """The names that fit a legal move. They key the fitted weights, so a new or changed one needs a new fit."""
        if self._board.is_castling(move):
            return [f"{self._phase} castles {'short' if self._board.is_kingside_castling(move) else 'long'}"]
        kind = self._board.piece_type_at(move.from_square)
        assert kind
        self._after.push(move)
        traits = [*self._shape(move, kind), *self._sequel(move, kind), *self._tactics(move, kind)]
        self._after.pop()
        return traits

    def _shape(self, move: chess.Move, kind: chess.PieceType) -> Iterator[str]:
        """Where the piece goes, which way and how far."""
        board, piece, phase = self._board, chess.piece_name(kind), self._phase
        origin, target = (at if self._side else chess.square_mirror(at) for at in (move.from_square, move.to_square))
        advance = chess.square_rank(target) - chess.square_rank(origin)
        way = "forward" if advance > 0 else "backward" if advance else "sideways"
        yield f"{phase} {piece} {way}"
        if phase == "ending":
            yield f"ending {piece} to rank {chess.square_rank(target) + 1}"
        else:
            yield f"{phase} {piece} to {chess.square_name(target)}"
            yield f"{piece} from {chess.square_name(origin)}"
        if is_in_first_moves(board):
            turn = f"{chess.COLOR_NAMES[self._side]}'s move {board.fullmove_number}"
            yield f"{turn}, {piece} to {chess.square_name(target)}"
        manner = "capture" if board.is_capture(move) else "move"
        yield f"{manner} {way}"
        yield f"{piece} {manner} of length {min(chess.square_distance(origin, target), _FAR + 1)}"
        if (king := board.king(not self._side)) is not None:
            yield f"{phase} {piece} lands {min(chess.square_distance(move.to_square, king), _FAR + 1)} from their king"
        if kind == chess.PAWN and _is_passed(board, move.to_square, self._side):
            yield f"{phase} passed pawn advances"
        if kind == chess.ROOK and not board.pieces_mask(chess.PAWN, self._side) & _file_of(move.to_square):
            yield f"{phase} rook {'along' if advance else 'onto'} an open file"
        if kind in (chess.ROOK, chess.KING) and board.castling_rights != self._after.castling_rights:
            yield f"{piece} gives up castling"
        if move.promotion:
            yield f"promotes to {chess.piece_name(move.promotion)}"

    def _sequel(self, move: chess.Move, kind: chess.PieceType) -> Iterator[str]:
        """How the move follows from the last two: attention stays where the play is."""
        piece = chess.piece_name(kind)
        if self._last:
            distance = chess.square_distance(move.to_square, self._last.to_square)
            is_recapture = self._may_recapture and not distance
            yield f"{piece} takes back" if is_recapture else f"lands {min(distance, _FAR)} from their move"
            if self._after.attacks_mask(move.to_square) & chess.BB_SQUARES[self._last.to_square]:
                yield f"{piece} attacks what moved"
        if self._own_last and move.from_square == self._own_last.to_square:
            is_return = move.to_square == self._own_last.from_square
            yield "goes back again" if is_return else f"{self._phase} {piece} moves again"
        if self._is_check:
            yield f"{piece} answers check"

    def _tactics(self, move: chess.Move, kind: chess.PieceType) -> Iterator[str]:
        """What the move takes, risks, saves and attacks."""
        board, after, piece = self._board, self._after, chess.piece_name(kind)
        victim = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
        hanging = _hanging(after, self._side)
        risk = hanging.pop(move.to_square, 0)
        is_attacked = after.is_attacked_by(not self._side, move.to_square)
        gain = (PIECE_VALUES[victim] if victim else 0) - risk
        outcome = "losing" if gain < 0 else "winning" if gain > 0 else "even"
        if not victim:
            yield f"{piece} lands {'en prise' if risk else 'attacked' if is_attacked else 'safely'}"
        else:
            yield f"takes {'guarded' if is_attacked else 'loose'} {chess.piece_name(victim)}"
            yield f"{piece} takes, {outcome}"
            if is_attacked and kind == victim:
                yield f"trades {piece}s when {self._standing}"
        if gain:
            yield f"{'wins' if gain > 0 else 'loses'} {_amount(abs(gain))}"
        if rescued := self._hanging.get(move.from_square):
            yield f"moves {_amount(rescued)} out of danger, {outcome}"
        elif board.is_attacked_by(not self._side, move.from_square):
            yield f"{piece} was attacked"
        if hanging:
            stake, is_old = max((stake, square in self._hanging) for square, stake in hanging.items())
            yield f"{'leaves' if is_old else 'exposes'} {_amount(stake)}{' with check' * after.is_check()}"
        if after.is_check():
            yield "mates" if after.is_checkmate() else f"{piece} checks{', losing' * (gain < 0)}"
        if gain >= 0:
            yield from self._threats(move, piece)

    def _threats(self, move: chess.Move, piece: str) -> Iterator[str]:
        after, enemy = self._after, not self._side
        reach = after.attacks_mask(move.to_square)
        targets = reach & after.occupied_co[enemy] & ~after.kings
        stakes = [_at_stake(after, square) for square in chess.scan_forward(targets) if square not in self._prey]
        if stake := max(stakes, default=0):
            yield f"{piece} threatens {_amount(stake)}"
            if sum(map(bool, stakes)) + after.is_check() > 1:
                yield "forks"
        elif targets:
            yield f"{piece} presses on {'a piece' if targets & ~after.pawns else 'a pawn'}"
        if (king := after.king(enemy)) is not None and (around := reach & chess.BB_KING_ATTACKS[king]):
            yield f"{self._phase} {piece} eyes their king{', backed up' * _is_backed_up(after, around, self._side)}"


def is_in_first_moves(board: chess.Board) -> bool:
    return board.fullmove_number <= _FIRST_MOVES and _phase_of(board) == "opening"


def _phase_of(board: chess.Board) -> str:
    if board.fullmove_number <= _OPENING_MOVES and board.occupied.bit_count() >= _OPENING_PIECES:
        return "opening"
    return "ending" if (board.occupied & ~board.pawns).bit_count() <= _ENDING_PIECES else "middlegame"


def _hanging(board: chess.Board, side: chess.Color) -> dict[chess.Square, int]:
    """What the side seems to stand to lose, in pawns, by square."""
    attacked = chess.BB_EMPTY
    for square in chess.scan_forward(board.occupied_co[not side]):
        attacked |= board.attacks_mask(square)
    squares = chess.scan_forward(attacked & board.occupied_co[side] & ~board.kings)
    return {square: stake for square in squares if (stake := _at_stake(board, square))}


def _at_stake(board: chess.Board, square: chess.Square) -> int:
    """The pawns that an attacked piece seems to lose, by counting heads rather than playing the exchange out."""
    owner, value = bool(board.color_at(square)), _value_on(board, square)
    attackers, guards = board.attackers_mask(not owner, square), board.attackers_mask(owner, square)
    if not guards:
        return value
    cheapest = min(_value_on(board, each) for each in chess.scan_forward(attackers))
    if cheapest > value:
        return 0
    return value if attackers.bit_count() > guards.bit_count() else value - cheapest


def _value_on(board: chess.Board, square: chess.Square) -> int:
    return PIECE_VALUES[board.piece_type_at(square) or chess.PAWN]


def _amount(pawns: int) -> str:
    return "a pawn" if pawns < 2 else "two pawns" if pawns < 3 else "a piece" if pawns < 6 else "a queen"


def _is_backed_up(board: chess.Board, squares: chess.Bitboard, side: chess.Color) -> bool:
    return any(board.attackers_mask(side, square).bit_count() > 1 for square in chess.scan_forward(squares))


def _is_passed(board: chess.Board, square: chess.Square, side: chess.Color) -> bool:
    file, rank = chess.square_file(square), chess.square_rank(square)
    return not any(
        abs(chess.square_file(other) - file) <= 1 and (chess.square_rank(other) - rank) * (1 if side else -1) > 0
        for other in board.pieces(chess.PAWN, not side)
    )


def _file_of(square: chess.Square) -> chess.Bitboard:
    return chess.BB_FILES[chess.square_file(square)]
