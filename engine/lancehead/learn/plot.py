"""Draws the loss of a training run. It imports matplotlib, which is optional."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from lancehead.files.plots import save_figure
from lancehead.learn.training import Point


def plot_losses(history: Sequence[Point], path: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes, millions = figure.subplots(), [point.positions / 1e6 for point in history]
    axes.plot(millions, [point.training for point in history], label="Training")
    axes.plot(millions, [point.held_out for point in history], label="Held out")
    axes.set(xlabel="Million positions seen", ylabel="Loss", yscale="log")
    axes.grid(which="both", alpha=0.3)
    axes.legend()
    save_figure(figure, path)
