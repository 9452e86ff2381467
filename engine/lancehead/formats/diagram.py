"""A board as text, for any terminal."""

import chess


def diagram(board: chess.Board) -> str:
    ranks = [f"{8 - index}  {row}" for index, row in enumerate(str(board).splitlines())]
    return "\n".join([*ranks, "", f"   {' '.join(chess.FILE_NAMES)}"])
