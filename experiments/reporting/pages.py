"""Self-contained HTML pages, and the files of a report."""

import base64
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from experiments.disk import write_whole
from experiments.reporting.layout import Section, as_text, is_numeric
from experiments.reporting.result import Result

MOST_OPEN_ROWS = 12  # a longer table starts folded, if a plot shows it
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    return jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


def _picture(section: Section) -> bytes | None:
    from experiments.reporting.plots import draw, png

    return png(draw(section)) if section.chart and not section.table.empty else None


def _shown(section: Section, picture: bytes | None) -> dict[str, Any]:
    table = as_text(section)
    return {
        "title": section.title,
        "text": section.text,
        "picture": base64.b64encode(picture).decode() if picture else None,
        "columns": [(heading, is_numeric(section, heading)) for heading in table.columns],
        "rows": table.to_numpy().tolist(),
        "is_folded": bool(picture) and len(table) > MOST_OPEN_ROWS,
    }


def result_fragment(result: Result) -> str:
    """The findings and the main sections, for a notebook's cell."""
    main = [section for section in result._sections() if section.is_main]
    shown = [_shown(section, _picture(section)) for section in main]
    return render("result.html", title=result._title(), result=result, sections=shown)


def as_csv(table: pd.DataFrame) -> str:
    """A spreadsheet would run a cell that starts like a formula, so it gets a leading quote."""

    def defused(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    return table.map(defused).to_csv(index=False, lineterminator="\n", float_format="%.6g")


def write_report(result: Result, folder: Path) -> Path:
    """`report.html`, and each plot and table on its own under `report/`."""
    shown = []
    for section in result._sections():
        picture = _picture(section)
        if picture:
            write_whole(folder / "report" / f"{section.name}.png", picture)
        write_whole(folder / "report" / f"{section.name}.csv", as_csv(section.table))
        shown.append(_shown(section, picture))
    page = render("report.html", title=result._title(), result=result, sections=shown)
    write_whole(folder / "report.html", page)
    return folder / "report.html"
