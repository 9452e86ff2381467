import subprocess
import sys

from lancehead.files import progress

JOB = """
from lancehead.files.progress import announce, progress_bar
with progress_bar(5, "game", done=2) as bar:
    bar.update()
    announce("a notice")
assert bar.n == 3
"""


def test_without_a_front_end_nothing_is_drawn():
    job = subprocess.run([sys.executable, "-c", JOB], capture_output=True)
    assert (job.returncode, job.stdout, job.stderr) == (0, b"", b"")


def test_a_front_end_hears_the_bars_and_the_notices(monkeypatch):
    heard = []

    class Listener(progress.Display):
        def bar(self, style, total, unit, done, label):
            heard.append((style, total, unit))
            return progress.Bar(done)

        def line(self, text):
            heard.append(text)

    monkeypatch.setattr(progress, "_display", progress.current_display())  # restored afterwards
    progress.show_on(Listener())
    exec(JOB)
    assert heard == [("main", 5, "game"), "lancehead: a notice"]
