"""Writes a study into `results/` as a page of findings, with its tables and main plots."""

import shutil
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.reporting.layout import Exhibit, as_text
from experiments.reporting.pages import as_csv
from experiments.reporting.plots import draw, png

RESULTS = Path(__file__).parent
MOST_ROWS_SHOWN = 60


def markdown(table: pd.DataFrame) -> str:
    rows = [
        list(table.columns),
        ["---"] * len(table.columns),
        *table.astype(str).to_numpy().tolist(),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def write_page(name: str, title: str, paragraphs: list[str], exhibits: list[Exhibit]) -> None:
    folder = RESULTS / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    parts, others = [f"# {title}", *paragraphs], []
    for exhibit in exhibits:
        (folder / f"{exhibit.name}.csv").write_text(as_csv(exhibit.table), encoding="utf-8")
        if not exhibit.is_main:
            others.append(f"[{exhibit.title}]({exhibit.name}.csv)")
            continue
        parts += [f"## {exhibit.title}", exhibit.text]
        if exhibit.chart:
            (folder / f"{exhibit.name}.png").write_bytes(png(draw(exhibit), dpi=110))
            parts.append(f"![{exhibit.title}]({exhibit.name}.png)")
        parts.append(markdown(as_text(exhibit).head(MOST_ROWS_SHOWN)))
    if others:
        parts += ["## More tables", "\n".join(f"- {link}" for link in others)]
    (folder / "README.md").write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")


def publish(name: str, result: Any) -> None:
    findings = "\n".join(f"- {finding}" for finding in result.findings)
    paragraphs = [findings, *result.notes, f"Made by `{result.command}`"]
    write_page(name, result._title(), paragraphs, result._exhibits())
