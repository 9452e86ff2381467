"""The checks of a sentence's positional clauses: trades, pawns, the king, and the places of the pieces."""

from collections.abc import Callable

import chess
from review_claims import claim, find
from review_sentences import Subject, Verdict, lead, passed, positions, worth


def _row(square: chess.Square, side: chess.Color) -> int:
    """From 1 to 8, as the side sees it."""
    return chess.square_rank(square) + 1 if side else 8 - chess.square_rank(square)


def _rows(board: chess.Board, owner: chess.Color, viewer: chess.Color, *files: int) -> list[int]:
    return [_row(pawn, viewer) for pawn in board.pieces(chess.PAWN, owner) if chess.square_file(pawn) in files]


def _passers(board: chess.Board, owner: chess.Color, letter: str) -> list[chess.Square]:
    file = chess.FILE_NAMES.index(letter)
    stoppers = _rows(board, not owner, owner, file - 1, file, file + 1)
    pawns = [pawn for pawn in board.pieces(chess.PAWN, owner) if chess.square_file(pawn) == file]
    return [pawn for pawn in pawns if all(row <= _row(pawn, owner) for row in stoppers)]


def _king(board: chess.Board, side: chess.Color) -> chess.Square:
    return find(board, side, "the king")


def _sufferer(verdict: Verdict, move: Subject) -> chess.Color:
    """An error weakens its own side, and a good move the other."""
    return move.side if verdict.better and move.line == verdict.played and not move.ply else not move.side


def _appears(move: Subject, has: Callable[[chess.Board], object]) -> bool:
    return not has(move.before) and any(map(has, move.boards[1:5]))


def _is_traded(move: Subject) -> bool:
    return move.moves[1].to_square == move.end and worth(move.before, move.start) == worth(move.before, move.end)


@claim(r"trades (\w+)s on SQUARE")
def trades_alike(_: Verdict, move: Subject, name: str, square: str) -> bool:
    return move.end == find(move.before, not move.side, f"the {name} on {square}") and _is_traded(move)


@claim("trades PIECE for PIECE")
def trades(_: Verdict, move: Subject, given: str, taken: str) -> bool:
    squares = find(move.before, move.side, given), find(move.before, not move.side, taken)
    return squares == (move.start, move.end) and _is_traded(move)


@claim("trades off PIECE, an attacker of the king")
def trades_an_attacker(_: Verdict, move: Subject, piece: str) -> bool:
    king = _king(move.before, move.side)
    is_attacker = any(chess.square_distance(king, square) == 1 for square in move.before.attacks(move.end))
    return move.end == find(move.before, not move.side, piece) and is_attacker and _is_traded(move)


@claim(r"offers a trade of (\w+)s on SQUARE")
def offers_a_trade(_: Verdict, move: Subject, name: str, square: str) -> bool:
    is_named = move.end == find(move.after, move.side, f"the {name} on {square}")
    return is_named and _is_traded(Subject(move.before, move.moves, 1))


@claim(r"a trade that \S+ avoids")
def is_avoided(verdict: Verdict, move: Subject) -> bool:
    return all({each.from_square, each.to_square} != {move.start, move.end} for each in verdict.better[:3])


@claim("while (ahead|behind) in material")
def stands(_: Verdict, move: Subject, how: str) -> bool:
    return lead(move.before, move.side) * (1 if how == "ahead" else -1) > 0


@claim("takes (back )?on SQUARE( with the wrong piece)?")
def takes_on(verdict: Verdict, move: Subject, back: str | None, square: str, wrongly: str | None) -> bool:
    is_capture = move.before.is_capture(move.moves[0]) and chess.square_name(move.end) == square
    is_wrong = not wrongly or (verdict.better[0].to_square == move.end and verdict.better[0].from_square != move.start)
    return is_capture and is_wrong and (not back or move.before.peek().to_square == move.end)


@claim("gives SIDE a passed FILE-pawn")
def gives_a_passed_pawn(_: Verdict, move: Subject, side: str, letter: str) -> bool:
    return _appears(move, lambda board: _passers(board, side == "White", letter))


@claim("leaves (an isolated|doubled|doubled, isolated) FILE-pawns?")
def leaves_weak_pawns(verdict: Verdict, move: Subject, how: str, letter: str) -> bool:
    side, file = _sufferer(verdict, move), chess.FILE_NAMES.index(letter)

    def has(board: chess.Board) -> bool:
        is_isolated = not _rows(board, side, side, file - 1, file + 1)
        return len(_rows(board, side, side, file)) == 1 + ("doubled" in how) and is_isolated == ("isolated" in how)

    return _appears(move, has)


@claim("leaves SIDE with the bishop pair")
def leaves_the_bishop_pair(_: Verdict, move: Subject, name: str) -> bool:
    side = name == "White"
    return _appears(move, lambda board: _bishops(board, not side) < 2 <= _bishops(board, side))


def _bishops(board: chess.Board, side: chess.Color) -> int:
    return len(board.pieces(chess.BISHOP, side))


def _is_lever(board: chess.Board, move: chess.Move) -> bool:
    after = positions(board, [move])[1]
    is_advance = board.piece_type_at(move.from_square) == chess.PAWN and not board.is_capture(move)
    return is_advance and bool(after.attacks(move.to_square) & after.pieces(chess.PAWN, after.turn))


@claim("the pawn break")
def names_a_break(verdict: Verdict, _: Subject) -> bool:
    move = verdict.subject_at(len(verdict.sentence))
    return _is_lever(move.before, move.moves[0])


@claim("strikes at PIECE")
def strikes(_: Verdict, move: Subject, pawn: str) -> bool:
    return move.piece == chess.PAWN and find(move.after, not move.side, pawn) in move.after.attacks(move.end)


@claim("prepares the pawn break SAN")
def prepares_a_break(_: Verdict, move: Subject, san: str) -> bool:
    return move.boards[2].san(move.moves[2]) == san and _is_lever(move.boards[2], move.moves[2])


@claim("(makes a|pushes the) passed FILE-pawn")
def runs_a_pawn(_: Verdict, move: Subject, verb: str, letter: str) -> bool:
    was_passed = move.start in _passers(move.before, move.side, chess.square_name(move.start)[0])
    return move.end in _passers(move.after, move.side, letter) and was_passed == (verb == "pushes the")


@claim("covers the path of the passed FILE-pawn")
def covers_a_path(_: Verdict, move: Subject, letter: str) -> bool:
    covered = [square for square in (move.end, *move.after.attacks(move.end)) if chess.square_name(square)[0] == letter]
    pawns = _passers(move.after, not move.side, letter)
    return any(_row(square, move.side) < _row(pawn, move.side) for square in covered for pawn in pawns)


@claim("gains space (?:in|on) the (centre|queenside|kingside)")
def gains_space(_: Verdict, move: Subject, where: str) -> bool:
    files = {"centre": "cdef", "queenside": "abc", "kingside": "fgh"}[where]
    return move.piece == chess.PAWN and _row(move.end, move.side) >= 4 and chess.square_name(move.end)[0] in files


@claim("weakens the king by moving the FILE-pawn")
def weakens_the_king(_: Verdict, move: Subject, letter: str) -> bool:
    is_near = chess.square_distance(move.start, _king(move.before, move.side)) <= 2
    return move.piece == chess.PAWN and chess.square_name(move.start)[0] == letter and is_near


@claim("breaks up the pawns in front of the king")
def breaks_up_the_shelter(_: Verdict, move: Subject) -> bool:
    king = _king(move.before, not move.side)
    gone = move.before.pieces(chess.PAWN, not move.side) - move.boards[2].pieces(chess.PAWN, not move.side)
    return any(chess.square_distance(king, pawn) <= 2 for pawn in gone)


@claim("gives up the right to castle|costs SIDE the right to castle")
def loses_castling(_: Verdict, move: Subject, name: str | None) -> bool:
    side = name == "White" if name else move.side
    steps = zip(move.boards, move.moves, strict=False)
    has_castled = any(board.is_castling(each) and board.turn == side for board, each in steps)
    return _appears(move, lambda board: not board.has_castling_rights(side)) and not has_castled


@claim("stops SIDE from castling")
def stops_castling(_: Verdict, move: Subject, name: str) -> bool:
    could, can = (any(map(board.is_castling, board.legal_moves)) for board in (passed(move.before), move.after))
    return could and not can and move.after.turn == (name == "White")


@claim("gets the king out of the centre")
def castles(_: Verdict, move: Subject) -> bool:
    return move.before.is_castling(move.moves[0])


@claim("starts a run of checks against the king")
def checks_again_and_again(_: Verdict, move: Subject) -> bool:
    return all(move.boards[ply].is_check() for ply in (1, 3, 5))


@claim("drives the king to SQUARE")
def drives_the_king(_: Verdict, move: Subject, square: str) -> bool:
    return move.after.is_check() and chess.square_name(_king(move.boards[2], not move.side)) == square


@claim("brings another piece to bear on the king")
def joins_an_attack(_: Verdict, move: Subject) -> bool:
    ring = move.after.attacks(_king(move.after, not move.side))
    attackers = {each for square in ring for each in move.after.attackers(move.side, square)}
    return move.end in attackers and len(attackers) > 1


@claim("(takes|heads for) the outpost on SQUARE")
def has_an_outpost(_: Verdict, move: Subject, verb: str, name: str) -> bool:
    square = chess.parse_square(name)
    ply = 0 if verb == "takes" else move.moves.index(chess.Move(move.end, square))
    file, row = chess.square_file(square), _row(square, move.side)
    is_safe = all(each <= row for each in _rows(move.boards[ply + 1], not move.side, move.side, file - 1, file + 1))
    return move.moves[ply].to_square == square and move.piece in (chess.KNIGHT, chess.BISHOP) and row >= 5 and is_safe


@claim("gives up control of SQUARE")
def gives_up_a_square(_: Verdict, move: Subject, name: str) -> bool:
    square = chess.parse_square(name)
    return square in move.before.attacks(move.start) and square not in move.after.attacks(move.end)


def _scope(board: chess.Board, square: chess.Square) -> int:
    """The piece's moves to squares where no lesser enemy can take it, nor any enemy for nothing."""
    side, count = board.color_at(square), 0
    for target in board.attacks(square) - chess.SquareSet(board.occupied_co[bool(side)]):
        after = board.copy(stack=False)
        after.set_piece_at(target, after.remove_piece_at(square))
        takers = [worth(after, each) for each in after.attackers(not side, target)]
        guards = after.attackers(bool(side), target)
        is_lost = takers and (min(takers) < worth(after, target) or len(takers) > len(guards))
        count += not is_lost or worth(board, target) >= worth(board, square)
    return count


@claim("(?:strands|shuts in) PIECE, which has (no|only one) safe move")
def strands(_: Verdict, move: Subject, piece: str, how_many: str) -> bool:
    return _scope(move.after, find(move.after, move.side, piece)) <= (how_many != "no")


@claim("puts the knight on the edge of the board, on SQUARE")
def goes_to_the_rim(_: Verdict, move: Subject, square: str) -> bool:
    return move.end == find(move.after, move.side, f"the knight on {square}") and square[0] in "ah"


@claim(r"leaves the (\w+) with less scope on SQUARE")
def has_less_scope(_: Verdict, move: Subject, name: str, square: str) -> bool:
    return _scope(move.after, find(move.after, move.side, f"the {name} on {square}")) < _scope(move.before, move.start)


@claim("gives PIECE more scope")
def has_more_scope(_: Verdict, move: Subject, piece: str) -> bool:
    return _scope(move.after, move.end) > _scope(move.before, find(move.before, move.side, piece))


@claim("develops PIECE")
def develops(_: Verdict, move: Subject, piece: str) -> bool:
    return move.start == find(move.before, move.side, piece) and _row(move.start, move.side) == 1


@claim("brings the rook to the seventh rank")
def reaches_the_seventh(_: Verdict, move: Subject) -> bool:
    return move.piece == chess.ROOK and _row(move.end, move.side) == 7


@claim("gets into the enemy camp on SQUARE")
def invades(_: Verdict, move: Subject, square: str) -> bool:
    return chess.square_name(move.end) == square and _row(move.end, move.side) >= 6


@claim("takes the (half-)?open FILE-file")
def takes_a_file(_: Verdict, move: Subject, half: str | None, letter: str) -> bool:
    file = chess.FILE_NAMES.index(letter)
    own, other = (_rows(move.after, color, color, file) for color in (move.side, not move.side))
    return move.piece == chess.ROOK and chess.square_file(move.end) == file and not own and bool(other) == bool(half)


@claim("puts the rook behind the passed FILE-pawn")
def gets_behind(_: Verdict, move: Subject, letter: str) -> bool:
    pawns = [(pawn, owner) for owner in chess.COLORS for pawn in _passers(move.after, owner, letter)]
    is_behind = any(_row(move.end, owner) < _row(pawn, owner) for pawn, owner in pawns)
    return move.piece == chess.ROOK and chess.square_name(move.end)[0] == letter and is_behind


@claim("cuts off the king along the FILE-file")
def cuts_off(_: Verdict, move: Subject, letter: str) -> bool:
    king = chess.square_name(_king(move.after, not move.side))[0]
    beyond = [each for each in chess.FILE_NAMES if king < letter < each or each < letter < king]
    is_between = any(_passers(move.after, move.side, each) for each in beyond)
    return move.piece == chess.ROOK and chess.square_name(move.end)[0] == letter and is_between


@claim("takes the opposition(?: on SQUARE)?")
def takes_the_opposition(_: Verdict, move: Subject, square: str | None) -> bool:
    other = _king(move.after, not move.side)
    gaps = sorted(abs(axis(move.end) - axis(other)) for axis in (chess.square_file, chess.square_rank))
    return move.piece == chess.KING and gaps == [0, 2] and square in (None, chess.square_name(move.end))


@claim("reaches SQUARE, a key square of PIECE")
def reaches_a_key_square(_: Verdict, move: Subject, square: str, piece: str) -> bool:
    pawn = find(move.after, move.side, piece)
    ahead = _row(move.end, move.side) - _row(pawn, move.side)
    is_beside = abs(chess.square_file(move.end) - chess.square_file(pawn)) <= 1
    is_far_enough = ahead == 2 or (ahead >= 0 and _row(move.end, move.side) >= 6)
    return move.end == find(move.after, move.side, f"the king on {square}") and is_beside and is_far_enough


def _off_centre(square: chess.Square) -> int:
    return int(abs(chess.square_file(square) - 3.5) + abs(chess.square_rank(square) - 3.5))


@claim("takes the king (towards|away from) (?:the centre(?:, to SQUARE)?|the passed FILE-pawn|PIECE)")
def walks(_: Verdict, move: Subject, way: str, square: str | None, letter: str | None, piece: str | None) -> bool:
    if letter or piece:
        pawns = [find(move.after, not move.side, piece)] if piece else []
        pawns += [pawn for owner in chess.COLORS for pawn in _passers(move.after, owner, letter)] if letter else []
        changes = [chess.square_distance(move.end, pawn) - chess.square_distance(move.start, pawn) for pawn in pawns]
    else:
        changes = [_off_centre(move.end) - _off_centre(move.start)]
    return move.piece == chess.KING and any(change < 0 if way == "towards" else change > 0 for change in changes)
