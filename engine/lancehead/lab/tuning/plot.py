"""Draws the path of each parameter. It imports matplotlib, which is optional."""

import math
from pathlib import Path

from matplotlib.figure import Figure

from lancehead.files.plots import save_figure
from lancehead.lab.tuning.record import Tuning
from lancehead.lab.tuning.report import PLOT_TITLE

_MOST_COLUMNS = 5
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN = 3.4, 2.1, 0.6  # inches


def plot_parameters(tuning: Tuning, path: Path) -> None:
    """Each panel shows at least one step to either side, so that mere jitter looks as small as it is."""
    parameters, history = tuning.plan.parameters, tuning.history()
    columns = min(len(parameters), _MOST_COLUMNS)
    rows = math.ceil(len(parameters) / columns)
    width, height = columns * _PANEL_WIDTH + _MARGIN, rows * _PANEL_HEIGHT + _MARGIN
    figure = Figure(figsize=(width, height))
    across, up = _MARGIN / width, _MARGIN / height  # by hand, as automatic layout takes seconds for so many panels
    figure.subplots_adjust(across, up, 1 - across / 2, 1 - up / 2, wspace=0.25, hspace=0.5)
    figure.supxlabel("Games", y=up / 10)
    for index, (name, start, _, _, step) in enumerate(parameters):
        axes = figure.add_subplot(rows, columns, index + 1)
        axes.axhspan(start - step, start + step, color="0.93")
        axes.axhline(start, color="0.6", linewidth=0.8)
        axes.plot([games for games, _ in history], [values[index] for _, values in history], linewidth=1.2)
        axes.set_title(name, fontsize=10, y=1)
        axes.locator_params(nbins=4)
    save_figure(figure, path, PLOT_TITLE)
