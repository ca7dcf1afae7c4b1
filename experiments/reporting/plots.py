"""The lab's three kinds of plot, in one style. They are narrow, so that a phone can show them."""

import io
import textwrap
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from experiments.reporting.layout import POINTS, RATE, Curves, Dots, Heat, Section, written
from sim import svg

WIDTH = 5.4  # inches
LABEL_WIDTH = 24  # characters
COLOURS = [svg.BLUE, svg.ORANGE, svg.GREEN, svg.PURPLE, svg.RED, svg.SKY]
MARKERS = "os^Dv<"
MOST_MARKED = 16
MOST_WRITTEN_CELLS = 49
STYLE: Any = {
    "font.size": 11,
    "axes.titlesize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e3e3e3",
    "legend.frameon": False,
    "text.parse_math": False,  # a policy's name is never a formula
}


class Plot(Figure):
    """A figure that Jupyter shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return png(self, dpi=100)


def png(figure: Figure, dpi: int = 150) -> bytes:
    content = io.BytesIO()
    with matplotlib.rc_context(STYLE):
        figure.savefig(content, format="png", dpi=dpi, metadata={"Software": None})
    return content.getvalue()


def draw(section: Section) -> Figure:
    with matplotlib.rc_context(STYLE):
        figure = Plot(figsize=(WIDTH, 3.8), layout="constrained")
        axes = figure.add_subplot()
        figure.suptitle(textwrap.fill(section.title, 52), fontweight="bold", fontsize=12)
        match section.chart:
            case Dots() as chart:
                _dots(figure, axes, section, chart)
            case Curves() as chart:
                _curves(figure, axes, section, chart)
            case Heat() as chart:
                _heat(figure, axes, section, chart)
    return figure


def _wrapped(label: object, width: int = LABEL_WIDTH) -> str:
    return textwrap.fill(str(label), width, max_lines=3, placeholder="…")


def _ticks(style: str) -> FuncFormatter:
    def tick(value: float, _: object) -> str:
        if style in (RATE, POINTS):
            number = round(100 * value, 6) + 0.0
            return f"{number:g}%" if style == RATE else f"{number:+g}" if number else "0"
        return f"{value:,.10g}" if abs(value) < 10_000 else f"{value / 1000:,.10g}k"

    return FuncFormatter(tick)


def _errors(table: pd.DataFrame, value: str) -> Any:
    values, low, high = (table[name].to_numpy(float) for name in (value, "low", "high"))
    return np.nan_to_num(np.clip([values - low, high - values], 0, None))


def _dots(figure: Figure, axes: Axes, section: Section, chart: Dots) -> None:
    table = section.table.head(chart.most_rows)
    labels = [_wrapped(label) for label in table[chart.label]]
    lines = max((label.count("\n") + 1 for label in labels), default=1)
    figure.set_figheight(1.3 + len(table) * (0.12 + 0.17 * lines))
    rows = np.arange(len(table))
    errors = _errors(table, chart.value) if "low" in table else None
    axes.errorbar(table[chart.value], rows, xerr=errors, fmt="o", color=COLOURS[0], capsize=3, ms=5)
    if chart.reference is not None:
        axes.axvline(chart.reference, color=svg.FAINT, linestyle="--", linewidth=1)
    axes.set_yticks(rows, labels)
    axes.set_ylim(len(table) - 0.4, -0.6)
    axes.set_xlabel(textwrap.fill(chart.axis, 36))
    axes.xaxis.set_major_formatter(_ticks(section.value_format))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    axes.grid()


def _curves(figure: Figure, axes: Axes, section: Section, chart: Curves) -> None:
    table = section.table
    is_numeric = pd.api.types.is_numeric_dtype(table[chart.x]) and table[chart.x].dtype != bool
    steps = list(dict.fromkeys(table[chart.x]))
    groups = list(table.groupby(chart.group, sort=False)) if chart.group else [("", table)]
    lines = []
    for index, (_, rows) in enumerate(groups):
        rows = rows.sort_values(chart.x) if is_numeric else rows
        x = (
            rows[chart.x].to_numpy()
            if is_numeric
            else [steps.index(step) for step in rows[chart.x]]
        )
        colour, marker = COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)]
        every = max(len(rows) // MOST_MARKED, 1)
        lines += axes.plot(x, rows[chart.value], color=colour, marker=marker, ms=4, markevery=every)
        low, high = rows["low"].to_numpy(float), rows["high"].to_numpy(float)
        axes.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
    if chart.reference is not None:
        axes.axhline(chart.reference, color=svg.FAINT, linestyle="--", linewidth=1)
    if is_numeric:
        is_whole = pd.api.types.is_integer_dtype(table[chart.x])
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=is_whole))
        axes.xaxis.set_major_formatter(_ticks(""))
    else:
        width = max(48 // len(steps), 6)
        axes.set_xticks(range(len(steps)), [_wrapped(step, width) for step in steps])
    axes.set_xlabel(chart.x_axis or chart.x)
    axes.set_ylabel(textwrap.fill(chart.axis, 34))
    axes.yaxis.set_major_formatter(_ticks(section.value_format))
    axes.grid()
    if chart.group:
        names = [_wrapped(name, 22) for name, _ in groups]
        figure.legend(lines, names, loc="outside lower center", ncols=2)
        figure.set_figheight(3.8 + 0.25 * ((len(groups) + 1) // 2))


def _heat(figure: Figure, axes: Axes, section: Section, chart: Heat) -> None:
    table = section.table
    rows = list(dict.fromkeys(table[chart.row]))
    columns = list(dict.fromkeys(table[chart.column]))
    columns = rows if set(columns) == set(rows) else columns
    cells = np.full((len(rows), len(columns)), np.nan)
    half_widths = cells.copy()
    for cell in table.astype(dict.fromkeys([chart.value, "low", "high"], float)).to_dict("records"):
        place = rows.index(cell[chart.row]), columns.index(cell[chart.column])
        cells[place], half_widths[place] = cell[chart.value], (cell["high"] - cell["low"]) / 2
    figure.set_figheight(min(3.4 + 0.4 * len(rows), 7))
    # Differences within the noise must not get strong colours.
    reach = max(np.nanmax(np.abs(cells - chart.centre)), 2 * np.nan_to_num(half_widths).max(), 1e-3)
    # Purple and orange stay apart for colour-blind readers.
    norm = CenteredNorm(chart.centre, reach)
    image = axes.imshow(cells, cmap="PuOr_r", norm=norm, aspect="auto")
    size = 10 if len(rows) <= 8 else 8
    axes.set_yticks(range(len(rows)), [_wrapped(row, 16) for row in rows], fontsize=size)
    names = [_wrapped(column, 16) for column in columns]
    is_slanted = max(map(len, names)) * len(names) > 30
    slant: Any = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
    axes.set_xticks(range(len(columns)), names, fontsize=size, **slant)
    axes.set_ylabel(chart.row_axis or chart.row)
    axes.set_xlabel(chart.column_axis or chart.column)
    style = section.value_format
    for (row, column), value in np.ndenumerate(cells if cells.size <= MOST_WRITTEN_CELLS else []):
        if not np.isnan(value):
            ink = "white" if abs(value - chart.centre) > 0.6 * reach else "black"
            spread = half_widths[row, column] * (100 if style in (RATE, POINTS) else 1)
            words = written(value, style) + ("" if np.isnan(spread) else f"\n±{spread:.1f}")
            axes.text(column, row, words, ha="center", va="center", color=ink, fontsize=8.5)
    figure.colorbar(image, location="bottom", label=chart.axis, format=_ticks(style), aspect=30)
