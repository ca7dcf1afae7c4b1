"""What a result shows, said once for the terminal, Jupyter and the report alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

# How a column's numbers are written.
RATE, POINTS, NUMBER, WHOLE = "rate", "points", "number", "whole"


@dataclass(frozen=True)
class Dots:
    """One estimate for each row, with its interval."""

    label: str
    value: str
    axis: str
    reference: float | None = None
    most_rows: int = 45


@dataclass(frozen=True)
class Curves:
    """A line for each group, with its interval as a band."""

    x: str
    value: str
    axis: str
    group: str | None = None
    reference: float | None = None
    x_axis: str | None = None


@dataclass(frozen=True)
class Heat:
    row: str
    column: str
    value: str
    axis: str
    centre: float
    row_axis: str | None = None
    column_axis: str | None = None


@dataclass(frozen=True)
class Section:
    name: str  # of its files
    title: str
    table: pd.DataFrame
    # For each column that is not a label. `low` and `high` bound the first of them.
    formats: Mapping[str, str] = field(default_factory=dict)
    chart: Dots | Curves | Heat | None = None
    text: str = ""
    # A main section is shown in the terminal and in Jupyter too.
    is_main: bool = False

    @property
    def value_format(self) -> str:
        return next(iter(self.formats.values()), NUMBER)


def written(value: float, style: str) -> str:
    if pd.isna(value):
        return "–"
    if style == RATE:
        return f"{value:.1%}" if value in (0, 1) or 0.001 <= value <= 0.999 else f"{value:.3%}"
    if style == POINTS:
        return f"{100 * value:+.1f}" if abs(value) >= 0.001 else f"{100 * value:+.2f}"
    if style == WHOLE or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.2f}" if abs(value) >= 0.1 or value == 0 else f"{value:.2g}"


def with_interval(value: float, low: float, high: float, style: str) -> str:
    unit = " points" if style == POINTS else ""
    return f"{written(value, style)}{unit} ({written(low, style)} to {written(high, style)})"


def as_text(section: Section) -> pd.DataFrame:
    """The table as people read it, with the interval in one column."""
    table, columns = section.table, {}
    for name in table.columns:
        heading = str(name).replace("_", " ")
        if name == "low":
            style = section.value_format
            bounds = zip(table["low"], table["high"], strict=True)
            columns["95% interval"] = [
                "–" if pd.isna(low) else f"{written(low, style)} to {written(high, style)}"
                for low, high in bounds
            ]
        elif name in section.formats:
            columns[heading] = [written(value, section.formats[name]) for value in table[name]]
        elif table[name].dtype == bool:
            columns[heading] = ["yes" if value else "" for value in table[name]]
        elif name != "high":
            columns[heading] = [str(value) for value in table[name]]
    return pd.DataFrame(columns)


def is_numeric(section: Section, heading: str) -> bool:
    return heading == "95% interval" or heading.replace(" ", "_") in section.formats
