"""The release took any unambiguous start of a flag. If a new flag spoils one, list it in cli/abbreviations.py."""

from functools import cache

import pytest

from lancehead.ui.cli import main
from lancehead.ui.cli.abbreviations import spelt_out


def abbreviations(flag, flags):
    starts = (flag[:length] for length in range(len("--x"), len(flag)))
    return [start for start in starts if sum(other.startswith(start) for other in flags) == 1]


def test_every_abbreviation_means_the_flag_that_it_meant(promised, capsys, monkeypatch):
    monkeypatch.setattr(main, "build_parser", cache(main.build_parser))

    def complaints(command, word):
        """One of the two names the flag that was understood: for lacking a value, or for having one."""
        for attempt in (word, f"{word}=x"):
            with pytest.raises(SystemExit):
                main.main([*command.split(), attempt, "--no-such-flag"])
        return capsys.readouterr()

    for command, listed in promised["flags"].items():
        for flag in (flags := ["--help", *listed.split()]):
            expected = complaints(command, flag)
            for word in abbreviations(flag, flags):
                assert complaints(command, word) == expected, f"{command} {word}"


def test_values_newer_flags_and_ambiguous_words_are_left_alone():
    others = ["--nodes1", "--n", "--po", "--names=--no", "--", "--no"]
    assert spelt_out(["match", "--node=5", *others]) == ["match", "--nodes=5", *others]
