import pytest


@pytest.fixture
def faults_of(script):
    """What the benchmark's checker, which shares no code with the coach, finds false in a sentence."""
    script("review_positions")
    check, verdict = script("review_claims").faults_on_the_board, script("review_sentences").Verdict

    def faults(sentence, played, better=None):
        moves = list(played.moves)
        return list(check(verdict(played.board, moves[0], sentence, moves, list(better.moves) if better else [])))

    return faults
