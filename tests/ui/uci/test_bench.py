"""`bench`, on the command line and at the prompt."""

import re
import subprocess

import pytest

from lancehead.ui.cli.main import main
from uci_process import COMMAND, UciProcess

pytestmark = pytest.mark.usefixtures("compiled")


def nodes(output):
    return int(re.fullmatch(r"(\d+) nodes \d+ nps", output.splitlines()[-1])[1])


def typed(*lines):
    return nodes(subprocess.check_output(COMMAND, input="\n".join((*lines, "quit\n")), text=True))


@pytest.fixture
def bench(capsys):
    def run(*arguments):
        assert main(["bench", *arguments]) == 0
        return nodes(capsys.readouterr().out)

    return run


def test_the_count_is_the_same_however_it_is_asked_for(bench):
    assert bench("5") == bench("--depth", "5") == typed("go depth 3", "bench 5") > bench("4")


def test_options_and_parameters_apply(bench):
    unpruned = bench("5", "--option", "use_pruning=false", "--option", "MultiPV=2")
    assert unpruned == typed("setoption name use_pruning value false", "setoption name MultiPV value 2", "bench 5")
    assert unpruned > bench("5", "--option", "MultiPV=2") > bench("5")


def test_a_bad_option_is_one_line(capsys):
    assert main(["bench", "--option", "Nonsense=1"]) == 1
    assert capsys.readouterr().err == "lancehead: there is no option 'Nonsense'\n"


def test_at_the_prompt_it_refuses_a_bad_depth_and_obeys_stop():
    with UciProcess() as engine:
        engine.send("bench deep")
        assert "from 1 to 100, not 'deep'" in engine.until("info string")[0]
        assert engine.ask("bench 100") == []
        engine.send("stop")
        assert engine.until("info string") == ["info string bench was stopped"]
