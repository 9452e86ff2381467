import re
import sys

import pytest

from uci_process import COMMAND, UciProcess

pytestmark = pytest.mark.usefixtures("compiled")
SET = "setoption name Debug Log File value"


def logged(path, direction):
    return re.findall(rf"^\d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{{3}} \[\d+\] {direction} (.*)$", path.read_text(), re.M)


def test_both_directions_are_appended_at_once_until_the_name_is_emptied(tmp_path):
    (path := tmp_path / "my log.txt").write_text("an earlier run\n")
    commands = ["uci", "position startpos", "d", "nonsense", "go depth 3"]
    with UciProcess() as engine:
        said = engine.go(f"{SET} {path}", *commands)
        assert logged(path, ">>") == commands and sorted(logged(path, "<<")) == sorted(said)
        engine.go(f"{SET} <empty>", "go depth 1")
    assert path.read_text().startswith("an earlier run\n") and path.read_text().endswith(f"{SET} <empty>\n")


def test_a_bad_name_is_told_and_the_old_log_goes_on(tmp_path):
    with UciProcess() as engine:
        engine.send(f"{SET} {tmp_path / 'log'}")
        for name, cause in ((tmp_path, "not an ordinary file"), (tmp_path / "no" / "log", "No such file")):
            [message] = engine.ask(f"{SET} {name}")
            assert "Debug Log File is unchanged" in message and cause in message
    assert logged(tmp_path / "log", "<<").count("readyok") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it needs ulimit")
def test_a_log_that_cannot_grow_is_told_once_and_the_engine_plays_on(tmp_path):
    with UciProcess(["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", *COMMAND], PYTHONDONTWRITEBYTECODE=1) as engine:
        said = engine.go(f"{SET} {tmp_path / 'log'}", "uci", "go depth 3") + engine.go("go depth 3")
    assert sum("the debug log has ended" in line for line in said) == 1 and "0000" not in said[-1]
