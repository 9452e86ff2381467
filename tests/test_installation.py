import subprocess
import sys
from pathlib import Path

from uci_process import UciProcess

CHECKOUT = Path(__file__).parent.parent


def test_an_installed_wheel_plays_from_anywhere_and_writes_nothing_into_itself(compiled, tmp_path):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target"]
    subprocess.run([*pip, site, CHECKOUT], check=True)
    assert (site / "lancehead" / "py.typed").exists()
    elsewhere.mkdir()
    (elsewhere / "chess.py").write_text("raise SystemExit('the working directory must not be on the path')")
    before = {path: path.stat().st_mtime for path in site.rglob("*")}

    where = [sys.executable, "-P", "-c", "import lancehead; print(lancehead.__file__)"]
    assert str(site) in subprocess.check_output(where, env={"PYTHONPATH": str(site)}, text=True)
    with UciProcess([site / "bin" / "lancehead"], cwd=elsewhere, PYTHONPATH=site) as engine:
        assert "book move" in engine.go("setoption name OwnBook value true", "go movetime 100")[0]
        assert "score mate" in engine.go("position fen 8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "go depth 2")[-2]
    assert {path: path.stat().st_mtime for path in site.rglob("*")} == before
