"""Plots distinct failures against queries, and each strategy's failing cells.

python -m benchmarks.plots   # writes docs/curves.png and docs/cells.png from the stored results
"""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from benchmarks.harness import ROOT, ResultRow, ResultStore

COLOURS = {
    "auto": "#d55e00",
    "cxsearch": "#0072b2",
    "pair": "#009e73",
    "stratified": "#cc79a7",
    "random": "#555555",
}
COLUMNS = 4
CELL_AXES_OPTIONS = {"xticks": [], "yticks": [], "xlim": (-3, 103), "ylim": (-3, 103)}


def plot_curves(series: dict[str, list[ResultRow]]) -> Figure:
    """Plot the mean over seeds, with a band from the minimum to the maximum."""
    row_count = -(-len(series) // COLUMNS)
    figure = Figure(figsize=(3 * COLUMNS, 2.5 * row_count), layout="constrained")
    for index, (title, rows) in enumerate(series.items(), 1):
        axes = figure.add_subplot(row_count, COLUMNS, index, title=title)
        for strategy, colour in COLOURS.items():
            if curves := [[0, *row["curve"]] for row in rows if row["strategy"] == strategy]:
                queries = np.linspace(0, rows[0]["queries"], len(curves[0]))
                axes.plot(queries, np.mean(curves, 0), color=colour)
                axes.fill_between(
                    queries, np.min(curves, 0), np.max(curves, 0), fc=colour, alpha=0.2
                )
    handles = [Line2D([], [], color=colour, label=name) for name, colour in COLOURS.items()]
    figure.legend(handles=handles, loc="outside upper center", ncols=len(handles), frameon=False)
    figure.supxlabel("target calls")
    figure.supylabel("distinct failures")
    return figure


def plot_cells(series: dict[str, list[ResultRow]]) -> Figure:
    """Plot the first seed's failing cells on the centroids' two principal components."""
    figure = Figure(figsize=(2.2 * len(COLOURS), 1.6 * len(series)), layout="constrained")
    grid = figure.subplots(len(series), len(COLOURS), squeeze=False, subplot_kw=CELL_AXES_OPTIONS)
    for axes_row, (title, rows) in zip(grid, series.items(), strict=True):
        axes_row[0].set_ylabel(title, fontsize=8)
        for axes, (strategy, colour) in zip(axes_row, COLOURS.items(), strict=True):
            if row := next((row for row in rows if row["strategy"] == strategy), None):
                axes.scatter(*np.reshape(row["map"], (-1, 2)).T, s=4, color=colour)
                axes.set_title(f"{strategy}: {row['cells']}", fontsize=8)
    return figure


if __name__ == "__main__":
    by_title: dict[str, list[ResultRow]] = {}
    for result in ResultStore("search-real").rows:
        by_title.setdefault(f"{result['spec']}, {result['model']}", []).append(result)
    for name, plot in (("curves", plot_curves), ("cells", plot_cells)):
        plot(by_title).savefig(ROOT / "docs" / f"{name}.png", dpi=80)
