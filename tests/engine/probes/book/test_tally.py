import io
import random
import struct
from collections import Counter

from lancehead.engine.probes.book import tally
from lancehead.engine.probes.book.tally import Tally


def entries(counted, min_games=1):
    stream = io.BytesIO()
    size = counted.write_book(stream, min_games)
    found = list(struct.iter_unpack(">QHH4x", stream.getvalue()))
    assert size == (len(found), len({key for key, _, _ in found}))
    return found


def test_weights_shrink_together_and_never_to_zero():
    counted = Tally()
    for choice in [(9, 1, 1), (9, 2, 500_000), (9, 3, 1_000_000), (4, 1, 30)]:
        counted.add(*choice)
    assert entries(counted) == [(4, 1, 30), (9, 3, 65535), (9, 2, 32767), (9, 1, 1)]


def test_many_batches_add_up_as_a_counter_does(monkeypatch):
    monkeypatch.setattr(tally, "_MIN_BATCH_BYTES", 2000)
    rng, counted, games, points = random.Random(0), Tally(), Counter(), Counter()
    keys = [0, 2**64 - 1, *(rng.getrandbits(64) for _ in range(300))]
    for _ in range(3000):
        pair, earned = (rng.choice(keys), rng.randrange(1, 5)), rng.choice([0, 10, 20])
        counted.add(*pair, earned)
        games[pair] += 1
        points[pair] += earned
    expected = [(*pair, max(1, points[pair])) for pair in games if games[pair] >= 3]
    assert entries(counted, 3) == sorted(expected, key=lambda entry: (entry[0], -entry[2], entry[1]))
