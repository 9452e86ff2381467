from dataclasses import replace

import pytest

from lancehead.errors import InputError
from lancehead.lab.tuning.record import Plan, Tuning, open_record, read_tuning
from lancehead.lab.tuning.spsa import Parameter

PARAMETERS = Parameter("a", 10, 0, 20, 2.0), Parameter("b", 0, -9, 9, 1.5)
PLAN = Plan(PARAMETERS, 0.1, {"hash": "1"}, "9 nodes", "", "", 0, {"evaluation": "ours"})
PAIRS = [(0, (1, -1), 2), (2, (1, 1), -1), (1, (-1, 1), 0)]


def finish(path, plan=PLAN):
    with open_record(path, plan, resume=True) as record:
        for pair in PAIRS:
            if pair[0] not in record.tuning.played:
                record.append(*pair)
        return record.tuning


@pytest.fixture
def path(tmp_path):
    finish(path := tmp_path / "search.tune")
    return path


def test_the_format_and_its_meaning_are_fixed(path):
    lines = path.read_text().splitlines()
    assert [lines[0], *lines[2:]] == ["lancehead-tuning 2", "1 +2 +-", "3 -1 ++", "2 +0 -+"]
    second = 0.1 / 1.001**0.602
    assert read_tuning(path).spsa.values == pytest.approx([10 + 2 * (0.2 - second), 1.5 * (-0.2 - second)])


@pytest.mark.parametrize("padding", [b"", b"\0" * 9])
def test_a_file_cut_anywhere_resumes_to_the_same_end(path, padding):
    whole, values = path.read_bytes(), read_tuning(path).spsa.values
    for length in (0, 5, 19, 60, *range(len(PLAN.head()) - 2, len(whole) + 1)):
        path.write_bytes(whole[:length] + padding)
        assert finish(path).spsa.values == values
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("tuning 2", "tuning 3", "version 2, not '3'"),
        ("lancehead-tuning", "notes", "this is not a tuning"),
        ('"rate"', '"pace"', "line 2: the plan is damaged"),
        ("2.0]", '"2"]', "line 2: the plan is damaged"),
        ("2.0]", "NaN]", "line 2: the plan is damaged"),
        ("3 -1 ++", "3 -1 +", "line 4: this is not the result"),
        ("3 -1 ++", "3 -5 ++", "line 4: this is not the result"),
        ("3 -1 ++", "1 -1 ++", "line 4: pair 1 is there twice"),
        ("0 -+\n", "0 -+\nmy notes", "line 6"),
        ("0 -+\n", "0 -+\n2026-12-01", "line 6"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(path, old, new, cause):
    path.write_text(text := path.read_text().replace(old, new))
    for read in (read_tuning, finish):
        with pytest.raises(InputError, match=cause):
            read(path)
    assert path.read_text() == text


def test_an_editors_spaces_and_line_ends_change_nothing(path):
    values = read_tuning(path).spsa.values
    path.write_bytes(path.read_bytes().removesuffix(b"2 +0 -+\n").replace(b"\n", b" \r\n") + b"\r\n  ")
    assert finish(path).spsa.values == read_tuning(path).spsa.values == values


def test_other_settings_are_named(path):
    with pytest.raises(InputError, match=r"other settings \(parameters, seed\)"):
        finish(path, replace(PLAN, seed=1, parameters=PLAN.parameters[:1]))
    assert read_tuning(path).games == 6


def test_a_long_history_is_thinned_evenly():
    tuning = Tuning(PLAN)
    for number in range(3001):
        tuning.add(number, (1, 1), 0)
    assert [games for games, _ in tuning.history()] == [*range(0, 6001, 8), 6002]
