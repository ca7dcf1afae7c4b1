"""What every study returns."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

from experiments.reporting.layout import Section
from sim.errors import known
from sim.files import Document

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plain(value: Any) -> Any:
    """JSON has neither NumPy's numbers nor NaN."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


class Result:
    """A study's answer. Each field of its JSON is an attribute, and each table a DataFrame."""

    kind: ClassVar[str]
    tables: ClassVar[tuple[str, ...]]

    def __init__(self, fields: Document, folder: Path | None = None) -> None:
        self._fields: Document = plain(fields)
        self.folder = folder

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"the result of {self.kind} has no '{name}'")
        value = self._fields[name]
        return pd.DataFrame(value) if name in self.tables else value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def to_dict(self) -> Document:
        """What `--json` prints."""
        document: Document = plain(self._fields)
        return document

    def plot(self, name: str | None = None) -> "Figure":
        """One of the report's plots, by default the first."""
        from experiments.reporting.plots import draw

        drawn = {section.name: section for section in self._sections() if section.chart}
        return draw(drawn[known(name or next(iter(drawn), "none"), drawn, "plot")])

    def _title(self) -> str:
        raise NotImplementedError

    def _sections(self) -> list[Section]:
        raise NotImplementedError

    def __repr__(self) -> str:
        from experiments.reporting.terminal import as_string

        return as_string(self)

    def _repr_html_(self) -> str:
        from experiments.reporting.pages import result_fragment

        return result_fragment(self)
