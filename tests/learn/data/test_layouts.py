from contextlib import ExitStack

import numpy as np
import pytest

from lancehead.errors import InputError
from lancehead.learn.data import corpus as corpus_module
from lancehead.learn.data.layouts import PAGED, RECORD
from lancehead.learn.data.record_file import HEADER_SIZE, open_writer

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture
def plain(records):
    return np.fromfile(records, RECORD, offset=HEADER_SIZE)


def test_pages_give_back_every_byte_even_of_unrelated_positions(plain):
    shuffled = np.random.default_rng(1).permutation(plain)
    shuffled["game"], shuffled["result"] = 7, 200
    for records in (plain, shuffled, plain[:1]):
        assert PAGED.unpack(PAGED.pack(records, 0)).tobytes() == records.tobytes()


def test_random_bytes_are_no_page():
    random = np.random.default_rng(1)
    for _ in range(300):
        with pytest.raises(InputError, match="damaged"):
            PAGED.unpack(np.frombuffer(random.bytes(PAGED.unit.itemsize), PAGED.unit))


def test_an_epoch_over_both_layouts_brings_each_record_once(records, plain, tmp_path, monkeypatch):
    with open_writer(paged := tmp_path / "paged", PAGED, {}, resume=False) as writer:
        writer.append(plain[plain["game"] < 50])
        writer.append(plain[plain["game"] >= 50])
    monkeypatch.setattr(corpus_module, "_BUFFER", 3000)
    with ExitStack() as files:
        whole = corpus_module.open_corpus([paged, records], None, files)
        kept, held_out = whole.split()
        epoch = np.concatenate([kept.buffer(number, 1, family=8) for number in range(kept.buffer_count())])
        rest = held_out.first(10**6)
    assert (len(whole), len(kept), len(held_out)) == (2 * len(plain), len(epoch), len(rest))
    assert np.array_equal(np.sort(np.append(epoch["occupied"], rest["occupied"])), np.sort(plain["occupied"]).repeat(2))
