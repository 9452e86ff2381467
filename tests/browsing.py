"""Uses a board on a page as a person does."""

import chess


def centre(board, name):
    square, box = chess.parse_square(name), board.bounding_box()
    if "flipped" in board.get_attribute("class"):
        square = 63 - square
    x, y = chess.square_file(square) + 0.5, 7.5 - chess.square_rank(square)
    return box["x"] + x * box["width"] / 8, box["y"] + y * box["height"] / 8


def ready(scope):
    """The board in a page or a part of it, once it takes moves."""
    board = scope.locator(".board.live").first
    board.scroll_into_view_if_needed()
    return board


def drag(scope, uci):
    board = ready(scope)
    mouse, (start, end) = board.page.mouse, (centre(board, name) for name in (uci[:2], uci[2:4]))
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=2)
    mouse.up()


def click(scope, uci):
    board = ready(scope)
    for point in [centre(board, name) for name in (uci[:2], uci[2:4])]:
        board.page.mouse.click(*point)


def shown(scope):
    """The pieces that are drawn, as the first field of a FEN."""
    board = chess.BaseBoard.empty()
    for name, square in scope.locator(".board").first.evaluate(
        "b => [...b.querySelectorAll('i')].map(i => [...i.classList])"
    ):
        board.set_piece_at(chess.parse_square(square), chess.Piece(chess.PIECE_SYMBOLS.index(name[1]), name[0] == "w"))
    return board.board_fen()


def after(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for san in moves.split():
        board.push_san(san)
    return board.board_fen()


def is_in_view(locator):
    box, window = locator.bounding_box(), locator.page.viewport_size
    fits = (-1 <= box[edge] <= window[size] - box[size] + 1 for edge, size in (("x", "width"), ("y", "height")))
    return all(fits)
