import pytest

from lancehead.formats.pgn.torn import is_torn_game

BEGINNING = b'[Event "Ours"]'
GAME = BEGINNING + b'\n[Result "1/2-1/2"]\n\n1. e4 $2 {Not 1-0 yet} ( 1. d4 )\n1... e5 2. O-O+ {[%eval 0.1]} 1/2-1/2'


@pytest.mark.parametrize("padding", [b"", b"\0\0"])
def test_every_start_of_a_game_is_torn_but_the_whole(padding):
    assert all(is_torn_game(GAME[:length] + padding, BEGINNING) for length in range(len(GAME)))
    assert not any(is_torn_game(GAME + end + padding, BEGINNING) for end in (b"", b"\n", b"\n\n"))


@pytest.mark.parametrize(
    "rest",
    [
        b"my notes",
        GAME[:-9].replace(b"Ours", b"Mine"),
        GAME[:-7] + b"*",
        GAME[:-7] + b"stopped here",
        GAME[:-7] + b"\n\n1. d4",
        GAME[:-12] + b"\n\nmy notes",
        BEGINNING + b"\nmy notes",
    ],
)
def test_nothing_that_a_person_wrote_is(rest):
    assert not is_torn_game(rest, BEGINNING)
